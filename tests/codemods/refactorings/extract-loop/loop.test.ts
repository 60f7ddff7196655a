import { expect, test } from 'vitest';
import { qualityOf } from '../../../../codemods/engine/quality.js';
import { extractLoop } from '../../../../codemods/refactorings/extract-loop/index.js';
import { candidatesIn, examplesOf, refactor } from '../../../support/candidates.js';
import { code } from '../../../support/codemod.js';

test.each(examplesOf('endless-loops.md'))('documented example %#', ({ before, after, path }) => {
  const { candidates } = candidatesIn(extractLoop, before, { path });
  expect(candidates.every((each) => qualityOf(each).concerns.length > 0)).toBe(true);
  expect(refactor(extractLoop, before, { path })).toBe(after);
});

const scanner = ({ head = 'for (;;)', inside = '', exit = 'start = position;\nbreak;', end = '}\n' }) => code`
  export function scan(text) {
    let position = 0, line = 0, column = 0, start = 0;
    ${head} {
      const char = text[position++];
      line += lines(char);
      column += columns(char);
      ${inside}
      if (char === ',') {
        ${exit}
      }
    ${end}
    return [position, line, column, start];
  }`;

const countIn = (parts) => candidatesIn(extractLoop, scanner(parts), { typed: false }).candidates.length;

test.each([
  ['the loop has a test', { head: 'while (position < 9)' }],
  ['the loop has a label', { head: 'outer: for (;;)' }],
  ['another `break` skips them', { inside: 'if (!char) break;' }],
  ['they read a variable of the loop', { exit: 'start = char.length;\nbreak;' }],
  ['they read its counter', { head: 'for (let round = 0; ; round++)', exit: 'start = round;\nbreak;' }],
  ['a closure in them does', { exit: 'start = () => char;\nbreak;' }],
  ['they may go round again', { exit: 'start = position;\nif (more()) continue;\nbreak;' }],
  ['a `finally` runs after them', { exit: 'try {\nstart = position;\nbreak;\n} finally {\nlog(start);\n}' }],
  ['a `catch` guards them', { exit: 'try {\nstart = read();\nbreak;\n} catch {}' }],
  ['a resource is released after them', { inside: 'using lock = open();' }],
  ['a build flag guards them', { exit: 'if (__DEV__) {\nstart = position;\nbreak;\n}' }],
  ['code follows the loop on its line', { end: '} log(start);' }],
])('the last steps stay in the loop where %s', (_, parts) => {
  expect([countIn({}), countIn(parts)]).toEqual([1, 0]);
});

test('a loop that can move as it is keeps its last steps', () => {
  expect(countIn({ exit: 'line = position;\nbreak;' })).toBe(0);
});
