import { expect, test } from 'vitest';
import { extractChosen } from '../../../../codemods/refactorings/extract-function/chosen.js';
import { code, contextFor } from '../../../support/codemod.js';
import { changedBy } from '../merge-duplicates/support.js';

const holding = (statement) => ({
  'a.js': code`
    const seen = [];
    let offset = 0;
    function label(parts) {
      seen.push(offset++);
      return parts.join(' & ');
    }
    function show(...values) {
      return seen.push(values);
    }
    export function print(row, parts) {
      if (!row.isLive) return seen;
      if (parts.length === 0) return seen;
      ${statement}
      return seen;
    }
  `,
});
const CALLS = ["m.print({ isLive: true }, ['a', 'b'])", "m.print({ isLive: true }, [''])", 'm.print({}, [])'];

function named(files, name = 'text') {
  const choice = { lines: [13, 13], expression: 'label(parts)', name, constant: true };
  return extractChosen('a.js', [choice], contextFor(files));
}

test.each([
  ['show(row, label(parts));', 'show(row, text);'],
  ['seen.push(label(parts).length, offset);', 'seen.push(text.length, offset);'],
  ['if (label(parts) === "") show(row);', 'if (text === "") show(row);'],
  ['label(parts).split("").forEach(show);', 'text.split("").forEach(show);'],
])('an expression of `%s` becomes a constant', (statement, left) => {
  const files = holding(statement);
  expect(changedBy(named(files), files, CALLS)).toContain(`  const text = label(parts);\n  ${left}\n`);
});

test.each([
  'show(offset, label(parts));',
  'show(show(), label(parts));',
  'row.isWide && show(label(parts));',
  'row.show?.(label(parts));',
  'while (label(parts).length > offset) show();',
  'parts.forEach(() => label(parts));',
  'if (row.isWide) show(label(parts));',
])('an expression of `%s` stays, since it does not run first, once and always', (statement) => {
  expect(named(holding(statement)).problems).toEqual([expect.stringContaining('works it out once')]);
});

test('a constant may not take a name that its function uses', () => {
  expect(named(holding('show(label(parts));'), 'row').problems[0]).toContain('already in use');
});

test('a range that ends in a string hands it back with no box, though it may be empty', () => {
  const files = holding('const text = label(parts);\n  show(row, text);');
  const skipping = { 'a.js': files['a.js'].replaceAll(') return seen;', ') return;') };
  const fix = extractChosen('a.js', [{ lines: [11, 13], name: 'labelOf' }], contextFor(skipping));
  expect(changedBy(fix, skipping, CALLS)).toMatch(
    /return label\(parts\);[^]*const text = labelOf\(row, parts\);\n {2}if \(text === null\) return;/,
  );
});
