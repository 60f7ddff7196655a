import { expect, test } from 'vitest';
import { proposeFixes } from '../../../../codemods/refactorings/index.js';
import { detectSmells } from '../../../../codemods/smells/detect.js';
import { code, contextFor, expectRefusal, limits, parsed } from '../../../support/codemod.js';
import { firstOutcome } from './support.js';

const inPlaceOnly = true;
const NEST = 'if (ready) {\n    prepare();\n    while (more()) step();\n  }';

test.each([
  ['code-follows', `function run() {\n  ${NEST}\n  finish();\n}\n`, { inPlaceOnly }],
  [
    'declaration-cannot-move',
    `function run() {\n  ${NEST.replace('prepare();', 'using file = open();')}\n}\n`,
    { inPlaceOnly },
  ],
  ['tool-comment', `function run() {\n  /* istanbul ignore else */\n  ${NEST}\n}\n`, { inPlaceOnly }],
  ['unusual-layout', `function run() {\n  start(); ${NEST}\n}\n`, { inPlaceOnly }],
  ['grows-function', `function run() {\n  ${NEST}\n}\n`, { inPlaceOnly, lines: 6 }],
  ['too-intricate', 'for (const row of rows) {\n  for (const cell of row) show(cell);\n}\n', { inPlaceOnly }],
  ['evaluation-order', 'while (a() || b() || c() || d() || e()) step();\n', { inPlaceOnly }],
  [
    'no-worthwhile-split',
    `function sum(rows, net, tax) {
      for (const row of rows) {
        for (const cell of row) {
          for (const price of cell) {
            if (price.isFinal) return price.amount;
            net += price.net;
            tax += price.tax;
          }
        }
      }
      return net + tax;
    }\n`,
    { depth: 3 },
  ],
  ['no-honest-name', 'if (a() || b() || c() || d() || e()) x();\n', {}],
  [
    'too-many-inputs',
    'function run(a, b, c, d, e, f) {\n  while (a() || b() || c() || d() || e() || f()) step();\n}\n',
    {},
  ],
  [
    'narrowing-lost',
    'let a: any;\nif (a.b || a.c || a.d || a.e || a.f) saveAll(a.b);\n',
    { inPlaceOnly, path: 'a.ts' },
  ],
  [
    'uses-arguments',
    'function run() {\n  for (const a of list) {\n    while (arguments[0]) saveAll(a);\n  }\n}\n',
    {},
  ],
])('refuses with %s', (reason, text, options) => {
  expectRefusal(firstOutcome(text, { depth: 1, ...options }), reason);
});

test('a nest that would take dozens of steps in a large file is given up', () => {
  const branches = '  if (a) {\n    if (b) save();\n  }\n'.repeat(40);
  const text = `for (const a of list) {\n${branches}}\n// ${'a long file '.repeat(20_000)}\n`;
  expectRefusal(firstOutcome(text, { inPlaceOnly }), 'too-intricate');
});

test('the manual steps give real lines and a name', () => {
  const text = code`
    function run(user) {
      for (const row of rows) {
        for (const cell of row) {
          while (user && user.address && user.address.city || a() || b()) {
            show(cell);
          }
        }
      }
    }
  `;
  expect(firstOutcome(text, { inPlaceOnly }).steps.slice(1)).toEqual([
    expect.stringContaining('`hasCity`'),
    expect.stringContaining('Move lines 3-7 into a function'),
    expect.stringContaining('condition on line 4'),
  ]);
});

test('a nest that cannot be brought under the limit is still made shallower', () => {
  const text = 'if (a) {\n  if (b) {\n    x();\n    while (c) y();\n  }\n}\n';
  expect(firstOutcome(text, { depth: 1, inPlaceOnly }).changes[0].text).toBe(
    'if (a && b) {\n  x();\n  while (c) y();\n}\n',
  );
});

test('a suggestion, which is within the limits already, is brought one level down', () => {
  const text = 'if (a) {\n  if (b) {\n    while (c) y();\n  }\n}\n';
  const [finding] = detectSmells(parsed('a.js', text), limits());
  const [fix] = proposeFixes(finding, contextFor({ 'a.js': text }));
  expect([finding.severity, fix.changes[0].text]).toEqual([
    'suggestion',
    'if (a && b) {\n  while (c) y();\n}\n',
  ]);
});
