import { expect, test } from 'vitest';
import { applyEdits, insertAt, shiftOffset } from '../../../../codemods/syntax/edit/edits.js';
import { styleOf } from '../../../../codemods/syntax/edit/style.js';
import { parsed } from '../../../support/codemod.js';

test('reads the habits of a file', () => {
  const standard = 'function f (a) {\r\n\tif (a) return "x"\r\n\tconst b = {a}\r\n\treturn b\r\n}\r\n';
  expect(styleOf(parsed('a.js', standard))).toMatchObject({
    eol: '\r\n',
    indent: '\t',
    semi: '',
    quote: '"',
    modern: true,
    spaceBeforeParen: true,
    bracketSpacing: false,
    bracedGuards: false,
  });
  const old = "function f(a)\n{\n    var b = {\n        a: 'x'\n    };\n    return b;\n}\n";
  expect(styleOf(parsed('a.js', old))).toMatchObject({
    eol: '\n',
    indent: '    ',
    semi: ';',
    quote: "'",
    modern: false,
    trailingComma: false,
    braceOnOwnLine: true,
  });
});

test('edits apply in any order, shift what follows, and may not overlap', () => {
  const edits = [{ range: [4, 6], text: '' }, insertAt(1, '++')];
  expect(applyEdits('abcdefg', edits)).toBe('a++bcdg');
  expect([0, 1, 6].map((offset) => shiftOffset(offset, edits))).toEqual([0, 3, 6]);
  expect(() => applyEdits('abcdefg', [...edits, insertAt(5, '!')])).toThrow('overlap');
});
