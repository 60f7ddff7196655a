import { describe, expect, it } from 'vitest';
import { proposeFixes } from '../../../../codemods/refactorings/index.js';
import { changedBy, clonesIn, merged, propose, snapshotOf } from './support.js';

const fn = (head, kind = 'tax', note = '') => `${head}(rows) {
  const seen = new Set();
  const values = [];${note}
  for (const row of rows) {
    if (row.kind !== '${kind}' || seen.has(row.id)) continue;
    seen.add(row.id);
    values.push(row.amount * row.count);
  }
  return values.sort((a, b) => a - b);
}
`;
const ROWS = "[{ kind: 'tax', id: 1, amount: 2, count: 3 }, { kind: 'fee', id: 1, amount: 5, count: 1 }]";
const CALLS = [`m.listTaxAmounts(${ROWS})`, `m.listFeeAmounts(${ROWS})`];
const pair = (first, second = first) =>
  `${first}\n${fn('export function listTaxAmounts')}\n${second}\n${fn('export function listFeeAmounts', 'fee')}`;
const docIn = (text) => merged(text, CALLS).split('function listAmounts')[0];

describe('the doc comment of a shared function', () => {
  it.each([
    ['that of the copies', pair('/** Lowest first. */'), '/** Lowest first. */\n'],
    [
      'their summary, without tags that would lack a parameter',
      pair('/**\n * Lowest first.\n * @param rows the rows\n */'),
      '/**\n * Lowest first.\n */\n',
    ],
    [
      'their summary, and not that they are deprecated',
      pair('/**\n * Lowest first.\n *\n * @deprecated\n */'),
      '/**\n * Lowest first.\n */\n',
    ],
    [
      'a pointer to the copies, where theirs differ',
      pair('/** The taxes. */', '/** The fees. */'),
      '/** Shared implementation of `listTaxAmounts` and `listFeeAmounts`. */\n',
    ],
    [
      'a pointer to the copies, where theirs was pasted and fits one',
      pair('/** Lists each tax. */'),
      '/** Shared implementation of `listTaxAmounts` and `listFeeAmounts`. */\n',
    ],
    ['none, where one copy has none', pair('/** The levies. */', ''), ''],
  ])('is %s', (_, text, doc) => {
    expect(docIn(text)).toBe(doc);
  });
});

describe('a function that would only pass its arguments on', () => {
  const DOC = '/**\n * Lowest first.\n * @param rows the rows\n */\n';

  it('goes, and leaves its doc comment to the one that it would call', () => {
    const user =
      'export const all = (lists) => [listSums(lists[0]), lists.map(rankTotals), rankTotals(...lists)];\n';
    const text = merged(`${DOC}${fn('function listSums')}\n${DOC}${fn('function rankTotals')}\n${user}`, [
      `m.all([${ROWS}, []])`,
    ]);
    expect(text).toBe(`${DOC}${fn('function listSums')}\n${user.replaceAll('rankTotals', 'listSums')}`);
  });

  it('stays where it is kept as a value', () => {
    const user = 'export const all = () => new Set([listSums, rankTotals]).size;\n';
    expect(
      merged(`${fn('function listSums')}\n${fn('function rankTotals')}\n${user}`, ['m.all()']),
    ).toContain('function rankTotals');
  });

  it('stays where it is handed on before the other function exists', () => {
    const arrow = fn('export const listSums = ').replace(') {', ') => {');
    const text = `export const done = Promise.resolve(${ROWS}).then(rankTotals);\n${arrow}${fn('function rankTotals')}`;
    const files = { 'a.js': text };
    const fixes = [...proposeFixes(clonesIn(files)[0], snapshotOf(files, false))];
    expect(fixes.length).toBeGreaterThan(0);
    for (const fix of fixes) expect(changedBy(fix, files, ['m.done'])).not.toContain('then(listSums)');
  });

  const exporting = (first, second) => ({
    'a.js': `${first}${fn('export function listAmounts', 'tax', '\n  // Once for each id.')}`,
    'b.js': `${second}${fn('export function listAmounts').replace('  return', '  // Not as text.\n  return')}`,
  });

  it('is exported from the shared module, under the name that the copies had', () => {
    const text = merged(exporting(DOC, DOC), [`m.listAmounts(${ROWS})`]);
    const line = "export { listAmounts } from './list-amounts.js';\n";
    expect(text).toContain(
      `--- a.js\n${line}--- b.js\n${line}--- list-amounts.js\n${DOC}export function listAmounts(rows)`,
    );
  });

  it('waits, where it has to stay for a doc comment of its own', () => {
    const { concerns } = propose(exporting('/** For invoices. */\n', '/** For receipts. */\n'));
    expect(concerns.map(({ message }) => message).join()).toContain('only to pass their arguments on');
  });
});
