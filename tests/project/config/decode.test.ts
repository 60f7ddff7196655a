import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText, parseJson, readTextFile } from '../../../src/project/config/decode.js';
import { UserError } from '../../../src/project/user-error.js';
import { createProject } from '../../support/project.js';

const SEEDED = { seed: 5, numRuns: 300 };

test('any JSON reads the same with a comment, in every encoding', () => {
  const encodings = [
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF${text}`),
    (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    (text) => Buffer.from(text, 'utf16le').swap16(),
  ];
  const property = fc.property(
    fc.json({ stringUnit: 'grapheme' }),
    fc.constantFrom(...encodings),
    (json, encode) => {
      expect(parseJson(decodeText(encode(`// note\r\n${json}`), 'f'), 'f')).toEqual(JSON.parse(json));
    },
  );
  fc.assert(property, SEEDED);
});

test('any bytes give a value or a clear error', () => {
  const text = fc
    .string({ unit: fc.constantFrom(...'{}[],:"\\/* \n1e-tu') })
    .map((each) => Buffer.from(each));
  const property = fc.property(fc.oneof(fc.uint8Array(), text), (bytes) => {
    try {
      expect(parseJson(decodeText(bytes, 'f'), 'f')).toBeDefined();
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
    }
  });
  fc.assert(property, SEEDED);
});

test('a __proto__ key is data, with comments as without', () => {
  const value = parseJson('// note\n{ "__proto__": { "admin": true } }', 'f');
  expect(value.admin).toBeUndefined();
  expect(Object.keys(value)).toEqual(['__proto__']);
});

test('endless nesting is refused, and does not overflow the stack', () => {
  expect(() => parseJson('['.repeat(100_000), 'f')).toThrow('f nests over 200 levels');
});

test('a file over the limit is not read', () => {
  const { root } = createProject({ big: 'x'.repeat(1024 * 1024 + 1) }, { git: false });
  expect(() => readTextFile(`${root}/big`, 'big', 1024 * 1024)).toThrow('big is over the limit of 1 MB');
});
