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
