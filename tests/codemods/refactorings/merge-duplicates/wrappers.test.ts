import { expect, test } from 'vitest';
import { propose } from './support.js';

const reader = (name, key) => `function ${name}(rows) {
  const seen = new Set();
  const values = [];
  for (const row of rows) {
    if (row.kind !== '${key}' || seen.has(row.id)) continue;
    seen.add(row.id);
    values.push(row.amount * row.count);
  }
  values.sort((a, b) => a - b);
  return values.slice(0, 10);
}
`;

test.each([
  ['tax', 'fee', false],
  ['7.1', '7.2', true],
])('a private wrapper stays only if its name says more than %s', (first, second, stays) => {
  const user = 'export const report = (rows) => [listTaxAmounts(rows), listFeeAmounts(rows)];\n';
  const { changes } = propose({
    'a.js': reader('listTaxAmounts', first) + reader('listFeeAmounts', second) + user,
  });
  expect(changes[0].text.includes('listTaxAmounts')).toBe(stays);
});

test('a private wrapper stays as the name of a pattern', () => {
  const matcher = (name, key) =>
    reader(name, key).replace(`row.kind !== '${key}'`, `!/${key}/.test(row.kind)`);
  const user = 'export const report = (rows) => [listTaxAmounts(rows), listFeeAmounts(rows)];\n';
  const { changes } = propose({
    'a.js': matcher('listTaxAmounts', 'tax') + matcher('listFeeAmounts', 'fee') + user,
  });
  expect(changes[0].text).toMatch(/function listTaxAmounts\(rows\) \{\s+return \w+\(rows, \/tax\/\)/);
});

test.each([
  ['/** Sums. */\n', true],
  ['', false],
])('closures that would stay only for their doc %j make a merger wait', (doc, waits) => {
  const holder = (name, rest) => {
    const closure = reader(`list${name}Amounts`, 'tax').replace('row.count', 'scale');
    return `export function make${name}(scale) {\n${rest}\n${doc.replace('Sums', name)}${closure}${rest}\n}\n`;
  };
  const { concerns = [] } = propose({
    'a.js': holder('Tax', 'if (!scale) return listTaxAmounts([]);'),
    'b.js': holder('Fee', 'for (const rows of scale.all) listFeeAmounts(rows).pop();'),
  });
  expect(concerns.some(({ message }) => message.includes('only to pass'))).toBe(waits);
});
