import { expect, test } from 'vitest';
import { newEarlyError } from '../../../codemods/syntax/early-errors.js';

test.each([
  ['a name declared twice', 'const a = 1; const a = 2;'],
  ['a continue outside any loop', 'function f() { continue; }'],
  ['a private name outside its class', 'function f(a) { return a.#b; }'],
])('finds %s', (_, after) => {
  expect(newEarlyError('a.js', '', after)).toEqual(expect.any(String));
  expect(newEarlyError('a.js', after, `${after}\nuse();`)).toBeUndefined();
});

test('accepts a top-level return in CommonJS', () => {
  expect(newEarlyError('a.cjs', '', 'if (done) return;')).toBeUndefined();
});
