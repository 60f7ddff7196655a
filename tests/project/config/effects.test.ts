import { expect, test } from 'vitest';
import { cliJson } from '../../support/in-process.js';
import { createProject } from '../../support/project.js';
import { longFunction, nestedFunction, totalFunction, UNGATED } from '../../support/samples.js';

// The settings of the gate, the approval and the model are shown beside the runner and the model.

const LONG = longFunction('mix', 60);
const NEST = nestedFunction('ship');
const CLONE = totalFunction('cart') + totalFunction('bill');
const NEAR_CLONE =
  totalFunction('cart') + totalFunction('bill').replace('  const tax', '  sum += 1;\n  const tax');
const CONDITION = 'export const ready = (o) => (o.a && o.b && o.c && o.d && o.e ? 1 : 0);\n';
const STRINGS = "export const states = [is('in-stock'), was('in-stock'), to('in-stock'), of('in-stock')];\n";
const ALL = { refactorable_smells: { min_severity: 'suggestion' } };

function settingsWith(key, value, base = {}) {
  const [name, ...rest] = key.split('.');
  return { ...base, [name]: rest.length > 0 ? settingsWith(rest.join('.'), value, base[name]) : value };
}

/** What a command prints without the setting, and with it. */
async function bothWays({ key, value, base = {}, files, args, git = false }) {
  const results = [];
  for (const settings of [base, settingsWith(key, value, base)]) {
    results.push(
      await cliJson(createProject({ ...files, '.refactorrc.json': settings }, { git }).root, ...args),
    );
  }
  return results;
}

test.each([
  ['ignore', ['a.js'], LONG, [1, 0]],
  ['refactorable_smells.min_severity', 'critical', LONG, [1, 0]],
  ['refactorable_smells.exclude_smells', ['long_method'], LONG + NEST, [2, 1]],
  ['thresholds.long_method.lines', 60, LONG, [1, 0]],
  ['thresholds.long_method.complexity', 9, NEST, [1, 2]],
  ['thresholds.duplicate_code.lines', 13, CLONE, [1, 0]],
  ['thresholds.duplicate_code.tokens', 200, CLONE, [1, 0]],
  ['thresholds.duplicate_code.similarity', 100, NEAR_CLONE, [1, 0]],
  ['thresholds.complex_conditional.nesting_depth', 4, NEST, [1, 0]],
  ['thresholds.complex_conditional.boolean_operators', 4, CONDITION, [1, 0]],
  ['thresholds.magic_string.occurrences', 5, STRINGS, [1, 0], ALL],
])('%s: %j changes what is found', async (key, value, source, counts, base) => {
  const results = await bothWays({
    key,
    value,
    base,
    files: { 'a.js': source, 'b.js': '' },
    args: ['check'],
  });
  expect(results.map((request) => request.detected_smells.length)).toEqual(counts);
});

test.each([
  ['roi.minutes_lost_per_change', 60, LONG, [3.6, 7.2]],
  ['roi.minutes_invested.long_method', 20, LONG, [3.6, 1.8]],
  ['roi.minutes_invested.duplicate_code', 30, CLONE, [2.4, 1.2]],
  ['roi.minutes_invested.complex_conditional', 20, NEST, [4, 2]],
  ['roi.minutes_invested.magic_string', 10, STRINGS, [6, 3], ALL],
])('%s: %j changes the ROI', async (key, value, source, multipliers, base) => {
  const results = await bothWays({ key, value, base, files: { 'a.js': source }, args: ['check'] });
  expect(results.map((request) => request.detected_smells[0].roi.multiplier)).toEqual(multipliers);
});

test.each([
  ['refactorable_smells.max_smells_per_invocation', 1, [2, 1], true],
  ['refactorable_smells.min_roi_multiplier', 4.5, [2, 1], true],
  ['prerequisites.require_version_control', false, [0, 2], false],
])('%s: %j changes what is fixed', async (key, value, fixed, git) => {
  const files = { 'a.js': NEST, 'b.js': nestedFunction('deep', 5) };
  const results = await bothWays({ key, value, base: UNGATED, files, git, args: ['--yes'] });
  expect(results.map((result) => result.smells_fixed)).toEqual(fixed);
});

test('verification.test_timeout_seconds ends a suite that hangs', async () => {
  const verification = { test_command: 'node -e "setInterval(() => {}, 1000)"', test_timeout_seconds: 0.2 };
  const project = createProject({ 'a.js': NEST, '.refactorrc.json': { verification } });
  const result = await cliJson(project.root, '--yes', '--min-coverage', '0');
  expect(result.details.prerequisites).toMatchObject([{ problem: expect.stringContaining('0.2') }]);
  expect(project.read('a.js')).toBe(NEST);
});
