import { describe, expect, it } from 'vitest';
import { outputOf } from '../../../support/cases.js';
import { applyFix } from '../../../support/codemod.js';
import { clonesIn, propose } from './support.js';

const listing = (name, kind) => `export function list${name}Amounts(rows) {
  const seenIdentifiers = new Set();
  const amounts = [];
  for (const row of rows) {
    if (row.kind !== '${kind}' || seenIdentifiers.has(row.id)) continue;
    seenIdentifiers.add(row.id);
    amounts.push(row.amount * row.count);
  }
  const ranked = amounts.sort((a, b) => a - b);
  const lowest = ranked.slice(0, 10).filter(Boolean);
  const rounded = lowest.map((amount) => Math.round(amount));
  const positive = rounded.filter((amount) => amount > 0);
  const distinct = [...new Set(positive)];
  const capped = distinct.map((amount) => Math.min(amount, 1000));
  const doubled = capped.flatMap((amount) => [amount, amount]);
  const trimmed = doubled.slice(0, -1);
  return trimmed.toReversed();
}
`;
const naming = (name, ending) => `export function rename${name}Files(paths) {
  const namesByFolder = new Map();
  while (paths.length > 0) {
    const path = paths.pop();
    const folder = clean(dirname(path));
    const known = namesByFolder.get(folder) ?? [];
    const stem = path.slice(folder.length + 1).split('.')[0];
    const lower = stem.toLowerCase().replaceAll('_', '-');
    const short = lower.length > 20 ? lower.slice(0, 20) : lower;
    const numbered = known.length > 0 ? short + known.length : short;
    const isHidden = path.includes('/.');
    const marked = isHidden ? '_'.concat(numbered) : numbered;
    known.push(marked.concat('${ending}'));
    namesByFolder.set(folder, known);
  }
  return [...namesByFolder.values()];
}
`;
const HEAD = "import { dirname } from 'node:path';\nimport { clean } from './clean.js';\n";
const project = () => ({
  'tax-report.js': `${HEAD}\n${naming('Tax', '.csv')}\nexport class Taxes {}\n\n${listing('Tax', 'tax')}`,
  'fee-report.js': `${HEAD}\n${listing('Fee', 'fee')}\nconsole.log('fees');\n\n${naming('Fee', '.txt')}`,
  'clean.js': 'export const clean = (text) => text.trim();\n',
});
const ROWS = "[{ kind: 'tax', id: 1, amount: 2, count: 3 }, { kind: 'fee', id: 1, amount: 5, count: 1 }]";

function mergedOnce(files) {
  const ending = 'clean.js' in files ? 'js' : 'cjs';
  const driver = `
    import { listTaxAmounts, renameTaxFiles } from './tax-report.${ending}';
    import { listFeeAmounts, renameFeeFiles } from './fee-report.${ending}';
    console.log(listTaxAmounts(${ROWS}), listFeeAmounts(${ROWS}), renameTaxFiles(['a/B.x']), renameFeeFiles(['c/d']));`;
  const after = applyFix(files, propose(files));
  expect(outputOf(after, driver)).toBe(outputOf(files, driver));
  return after;
}

describe('two files that are alike in several functions', () => {
  it('share one module that is named after them, and that gains the imports of each function', () => {
    const files = mergedOnce(mergedOnce(project()));
    expect(clonesIn(files)).toEqual([]);
    expect(Object.keys(files)).toEqual([...Object.keys(project()), 'report-utils.js']);
    expect(files['report-utils.js'].startsWith(`${HEAD}\nexport function listAmounts(`)).toBe(true);
    expect(files['tax-report.js']).toMatch(
      /^import \{ listAmounts, renameFiles \} from '\.\/report-utils\.js';\n\n/,
    );
  });

  const LATE = "import './setup.js';\n";
  it.each([
    ['a third file uses it', { 'other.js': "import './report-utils.js';\n" }, (text) => text],
    [
      'an import has side effects',
      { 'clean.js': "console.log('loaded');\nexport const clean = String;\n" },
      (text) => text,
    ],
    [
      'a later import sets something up',
      { 'setup.js': '' },
      (text) =>
        text
          .replace(/^import.*report-utils.*\n/m, '')
          .replace(/^/, `import { listAmounts } from './report-utils.js';\n${LATE}`),
    ],
  ])('add no import to that module where %s', (_, others, change) => {
    const first = mergedOnce(project());
    const files = mergedOnce({ ...first, 'tax-report.js': change(first['tax-report.js']), ...others });
    expect(files['report-utils.js']).toBe(first['report-utils.js']);
  });

  it('do the same in CommonJS', () => {
    const required = (text) =>
      `${text
        .replace(/import (\{.*\}) from (.*);/g, 'const $1 = require($2);')
        .replace(/^export /gm, '')
        .replace(".js'", ".cjs'")}
module.exports = { ${[...text.matchAll(/^export \w+ (\w+)/gm)].map(([, name]) => name).join(', ')} };\n`;
    const given = Object.entries(project()).map(([path, text]) => [
      path.replace('.js', '.cjs'),
      required(text),
    ]);
    const text = mergedOnce(mergedOnce(Object.fromEntries(given)))['report-utils.cjs'];
    expect(text).toContain("const { clean } = require('./clean.cjs');\n");
    expect(text).toContain('module.exports = { listAmounts, renameFiles };');
  });
});
