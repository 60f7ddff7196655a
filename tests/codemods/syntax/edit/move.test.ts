import { expect, test } from 'vitest';
import { movedText } from '../../../../codemods/syntax/edit/move.js';
import { parsed } from '../../../support/codemod.js';

const LINES = ['if (a) {', 'if (b) {', 'c();', 'd();', '}', '}'];
const indented = (indents: string) =>
  indents
    .split('|')
    .map((indent, index) => indent.replaceAll('.', ' ').replaceAll('>', '\t') + LINES[index])
    .join('\n');

test.each([
  [
    'a tab among four spaces',
    '....|>>|............|>>>|........|>',
    '..|......|..........|..........|......|..',
  ],
  ['a tab among two spaces', '..|>>|......|>>>|....|>', '....|......|........|........|......|....'],
  ['a tab for each eight spaces', '....|>|>....|>....|>|....', '..|......|..........|..........|......|..'],
  ['spaces among tabs', '>|........|>>>|............|>>|....', '>>|>>>|>>>>|>>>>|>>>|>>'],
  ['tabs that go among spaces', '>|>>|>>>|>>>|>>|>', '....|........|............|............|........|....'],
  ['spaces that go among tabs', '....|........|............|............|........|....', '>|>>|>>>|>>>|>>|>'],
  ['spaces that align after tabs', '>|>>|>>....|>>....|>>|>', '>>|>>>|>>>....|>>>....|>>>|>>'],
])('code keeps its shape with %s', (_, before, after) => {
  const source = parsed('a.js', `function f() {\n${indented(before)}\n}\n`);
  const [indent] = /^\s*/.exec(indented(after));
  expect(indent + movedText(source, source.program.body[0].body.body[0].range, indent)).toBe(indented(after));
});
