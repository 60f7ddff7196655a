import { expect, it } from 'vitest';
import { followLines } from '../../src/session/choosing/follow-lines.js';

it.each([
  ['that have moved', 'a b c', 'n n a b c', 2, [4, 4]],
  ['whose twin has gone', 'f t x g t x', 'h f call g t x', 5, [5, 5]],
  ['whose twin has moved above them', 'f t x g t x', 'h t f t x g call', 2, [4, 4]],
  ['by rank, where all around them has changed', 'a t b t c', 'n t n n t n', 4, [5, 5]],
  ['nowhere, if they have changed and their twin has not', 'f t x g t y', 'f call g t y', 2, undefined],
])('chosen lines are found %s', (_, before, now, line, expected) => {
  expect(followLines(before.split(' '), now.split(' '), [line, line])).toEqual(expected);
});
