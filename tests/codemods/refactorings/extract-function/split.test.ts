import { expect, test } from 'vitest';
import { typesFor } from '../../../support/cases.js';
import { applyFix, code, expectRefusal } from '../../../support/codemod.js';
import { setUp } from './support.js';

const REPORT = code`
  export function report(orders, limit) {
    let total = 0;
    for (const order of orders) {
      if (order.paid) {
        total += order.cents;
      }
    }

    const warnings = [];
    for (const order of orders) {
      if (order.cents > limit) {
        warnings.push(order.id);
      }
    }

    return { total, warnings };
  }`;

function split(text, longMethod, path = 'a.js') {
  const files = { [path]: text };
  const [outcome] = setUp(files, path, longMethod, typesFor(files)).propose();
  return outcome.kind === 'refusal' ? outcome : applyFix(files, outcome)[path];
}

test('takes no more helpers than the limit needs', () => {
  expect(split(REPORT, { lines: 12 }).match(/function/g)).toHaveLength(2);
  expect(split(REPORT, { lines: 9 })).toMatchInlineSnapshot(`
    "function computeTotal(orders) {
      let total = 0;
      for (const order of orders) {
        if (order.paid) {
          total += order.cents;
        }
      }
      return total;
    }

    function collectWarnings(orders, limit) {
      const warnings = [];
      for (const order of orders) {
        if (order.cents > limit) {
          warnings.push(order.id);
        }
      }
      return warnings;
    }

    export function report(orders, limit) {
      const total = computeTotal(orders);

      const warnings = collectWarnings(orders, limit);

      return { total, warnings };
    }
    "
  `);
});

test('a function that is only too complex is split too', () => {
  expect(split(REPORT, { complexity: 4 }).match(/function/g)).toHaveLength(2);
});

test('the next proposal is a different one', () => {
  const [first, second] = setUp({ 'a.js': REPORT }, 'a.js', { lines: 12 }).propose();
  expect(second.kind).toBe('fix');
  expect(second.changes).not.toEqual(first.changes);
});

test('an inner function that is handed out keeps its identity', () => {
  const after = split(
    code`
    export function createHandlers() {
      function onResize(event) {
        const ratio = event.width / event.height;
        const rounded = Math.round(ratio * 100) / 100;
        const label = 'ratio ' + rounded;
        show(label);
      }
      return { onResize };
    }`,
    { lines: 8 },
  );
  expect(after).toMatch(/^ {2}function onResize|^ {2}const onResize = create/m);
});

test('a function with no seam is refused, with its lines', () => {
  const calls = Array.from({ length: 4 }, (_, index) => `  a${index}();`).join('\n');
  const refusal = split(`export function f() {\n${calls}\n}\n`.replace('  a0', '  // x\n  a0'), { lines: 4 });
  expectRefusal(refusal, 'no-worthwhile-split');
  expect(refusal.steps[0]).toContain('lines 1-7');
});

test.each([
  [
    'only hands its parameters on',
    'const labels = {\nday,\nmonth,\nyear,\nhour,\n};\nshow(labels);',
    /Labels/,
  ],
  [
    'only makes a function that needs nothing from it',
    "function isOption(word) {\nconst [first] = word;\nconst isDash = first === '-';\nreturn isDash;\n}\nshow(isOption);",
    /create/,
  ],
])('no helper %s', (_, head, unwanted) => {
  const rest = Array.from({ length: 44 }, (_, index) => `f${index}();`).join('\n');
  const outcome = split(`export function run(day, month, year, hour) {\n${head}\n${rest}\n}\n`, {});
  expect(typeof outcome === 'string' ? outcome : '').not.toMatch(unwanted);
});

test('a run of like statements is not cut in two', () => {
  const fields = Array.from({ length: 6 }, (_, index) => `  page.field${index} = form.input${index};`).join(
    '\n',
  );
  const text = `export function fill(page, form) {\n  open(form);\n  lock(form);\n${fields}\n  unlock(form);\n  close(form);\n}\n`;
  expect(split(text, { lines: 10 })).toContain(fields);
});
