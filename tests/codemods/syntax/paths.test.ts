import { expect, test } from 'vitest';
import { lastName } from '../../../codemods/syntax/function-name.js';
import { isCallee, isWritten } from '../../../codemods/syntax/paths.js';
import { nodesOf } from '../../../codemods/syntax/walk.js';
import { parsed } from '../../support/codemod.js';

test.each([
  ['done()', true],
  ['(done as Function)()', true],
  ['done!?.()', true],
  ['(done<string>)()', true],
  ['done`text`', true],
  ['later(done as Function)', false],
  ['tag`${done}`', false],
  ['done.call(this)', false],
  ['new done()', false],
])('whether `done` is the callee in %s', (text, expected) => {
  const nodes = nodesOf(parsed('a.ts', text));
  const uses = nodes.filter((node) => node.type === 'Identifier' && lastName(node) === 'done');
  expect(uses.map(isCallee)).toEqual([expected]);
});

test.each([
  ['(<any>a.b)++', true],
  ['(a.b satisfies number) = 1', true],
  ['delete a?.b', true],
  ['c = <any>a.b', false],
])('whether the member is written in %s', (text, expected) => {
  const members = nodesOf(parsed('a.ts', text)).filter(({ type }) => type === 'MemberExpression');
  expect(members.map(isWritten)).toEqual([expected]);
});
