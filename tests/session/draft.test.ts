import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { parseSettings } from '../../src/project/config/validate.js';
import { scanProject } from '../../src/project/scan/index.js';
import { OriginalFiles } from '../../src/project/snapshot/original-files.js';
import { ProjectSnapshot } from '../../src/project/snapshot/snapshot.js';
import { blame } from '../../src/session/plan/blame.js';
import { carryOver } from '../../src/session/plan/carry-over.js';
import { changeOf } from '../../src/session/plan/change.js';
import { Planner } from '../../src/session/plan/planner.js';
import { CODEMODS } from '../../src/session/plan/search.js';
import { eslintConfig, toolProject } from '../project/tools/support.js';
import { nestedFunction } from '../support/samples.js';

const settings = parseSettings({ refactorable_smells: { exclude_smells: ['duplicate_code'] } }, 'settings');

async function snapshotOf({ root }) {
  return ProjectSnapshot.of(new OriginalFiles(root), await scanProject({ root, settings, cache: false }));
}

async function plan(files, eager = true) {
  const project = toolProject(files);
  const start = await snapshotOf(project);
  const turns = [];
  const planner = new Planner(start, {
    ...project,
    thresholds: settings.thresholds,
    obstacleFor: () => undefined,
    signal: new AbortController().signal,
    onSmell: ({ subject }) => turns.push(subject),
  });
  const lints = vi.spyOn(project.linter, 'addedErrors');
  const smells = start.findings.map((finding) => ({ finding }));
  const chain = await planner.plan(smells, Infinity, { sources: [CODEMODS], maxRisk: 'medium', eager });
  const fixed = chain.map(({ smell }) => smell.finding.subject);
  return { planner, start, chain, fixed, turns, lints: lints.mock.calls.length, end: chain.at(-1)?.after };
}

const NAMES = ['first', 'second', 'third', 'fourth'];
const NESTS = NAMES.map((name) => nestedFunction(name)).join('\n');

describe('a draft', () => {
  it('is linted once, however many fixes it has', async () => {
    const { fixed, lints } = await plan({ 'eslint.config.js': eslintConfig({ eqeqeq: 2 }), 'a.js': NESTS });
    expect({ fixed, lints }).toEqual({ fixed: NAMES, lints: 1 });
  });

  it('loses the fix that breaks a rule, and no other is planned again', async () => {
    const inSecond =
      'FunctionDeclaration[id.name="second"] :matches(LogicalExpression, UnaryExpression, CallExpression)';
    const config = eslintConfig({ 'no-restricted-syntax': [2, inSecond] });
    const { planner, start, chain, fixed, turns, end } = await plan({
      'eslint.config.js': config,
      'a.js': NESTS,
    });
    expect(fixed).toEqual(['first', 'third', 'fourth']);
    expect(new Set(turns.slice(NAMES.length))).toEqual(new Set(['second']));
    expect(end.findings.map(({ subject }) => subject)).toEqual(['second']);
    expect(end.read('a.js')).toContain(nestedFunction('second'));
    expect(chain.map(({ before }) => before)).toEqual([
      start,
      ...chain.slice(0, -1).map(({ after }) => after),
    ]);
    expect(planner.tries.deadEndOf(start.findings[1])).toMatchObject({
      code: 'failed-lint',
      reason: expect.stringContaining('no-restricted-syntax'),
    });
  });

  it('plans a nest again that a fix which was turned down had removed', async () => {
    const text = nestedFunction('ship').replace("  return 'waiting';\n", `${'  use(order);\n'.repeat(50)}$&`);
    const changes = [{ path: 'a.js', text: 'export function ship(order) {\n  return order == 1;\n}\n' }];
    const { propose } = CODEMODS;
    const spy = vi.spyOn(CODEMODS, 'propose').mockImplementation(async function* (request) {
      if (request.finding.type !== 'long_method') yield* propose(request);
      else yield { kind: 'fix', pattern: 'extract_method', risk: 'low', changes, names: [], summary: '' };
    });
    onTestFinished(() => spy.mockRestore());
    const { chain } = await plan({ 'eslint.config.js': eslintConfig({ eqeqeq: 2 }), 'a.js': text });
    expect(chain.map(({ smell }) => smell.finding.type)).toEqual(['complex_conditional']);
  });

  it("gets the linter's own fixes where they mend it", async () => {
    const config = eslintConfig({ 'space-unary-ops': [2, { nonwords: true }] });
    const text = nestedFunction('ship')
      .replace(/^( +)if .*\n/gm, '$&$1  log();\n')
      .replace("  return 'waiting';\n", '');
    const { fixed, end } = await plan({ 'eslint.config.js': config, 'a.js': text });
    expect(fixed).toEqual(['ship']);
    expect(end.read('a.js')).toContain('if (! order.paid)');
  });

  it('leaves a nest alone whose fix would leave a suppression dead', async () => {
    const accepted = nestedFunction('ship', 6).replace('{\n', '{ // NOSONAR\n');
    const { planner, start, fixed } = await plan({ 'a.js': `${accepted}\n${nestedFunction('pack')}` });
    expect(fixed).toEqual(['pack']);
    expect(planner.tries.deadEndOf(start.findings[0]).reason).toContain('a comment accepts');
  });

  it('brings eslint-suppressions.json up to date in each change', async () => {
    const { chain, fixed } = await plan({
      'eslint.config.js': eslintConfig({ 'max-depth': [2, 3] }),
      'eslint-suppressions.json': { 'a.js': { 'max-depth': { count: 2 } } },
      'a.js': NAMES.slice(0, 2)
        .map((name) => nestedFunction(name))
        .join('\n'),
    });
    expect(fixed).toEqual(['first', 'second']);
    expect(chain.map(({ after }) => JSON.parse(after.read('eslint-suppressions.json')))).toEqual([
      { 'a.js': { 'max-depth': { count: 1 } } },
      {},
    ]);
  });
});

it('says why a very long function has no ready fix only for the first few', async () => {
  const lines = Array.from({ length: 60 }, (_, index) => `  use(arguments[${index}]);\n\n\n\n\n\n`).join('');
  const text = NAMES.map((name) => `export function ${name}() {\n${lines}}\n`).join('');
  const { planner, start } = await plan({ 'a.js': text }, false);
  const codes = start.findings.map((finding) => planner.tries.deadEndOf(finding).code);
  expect(codes.map((code) => code === 'no-ready-fix')).toEqual([false, false, false, true]);
});

it('bisects the fixes that wrote one function, to find the one that caused a problem in it', async () => {
  const lines = ['a();', 'b();', 'broken();', 'c();', 'd();'];
  const after = (count) => ({
    read: () => `function f() {\n  use();\n${lines.slice(0, count).join('\n')}\n}\n`,
  });
  const steps = lines.map((_, index) => ({ before: after(index), after: after(index + 1) }));
  const [check, problem] = [{ stage: 'types' }, { path: 'a.js', line: 2, message: 'It is wrong.' }];
  const isBroken = ({ read }) => read().includes('broken');
  const recheck = vi.fn(async (_, first, last) =>
    isBroken(last.after) && !isBroken(first.before) ? [problem] : [],
  );
  const verdicts = await blame(steps, new Map([[check, [problem]]]), recheck);
  expect([...verdicts.keys()].map((step) => steps.indexOf(step))).toEqual([2]);
  expect(recheck).toHaveBeenCalledTimes(2);
});

describe('a change that is carried over', () => {
  const TEXT =
    "import { tax } from './tax.js';\n\nfunction a() {\n  return tax(1);\n}\n\nfunction b() {\n  return tax(2);\n}\n";

  /** Makes two changes in turn, and carries the second over to the text without the first. */
  async function carried(first, second) {
    const start = await snapshotOf(toolProject({ 'a.js': TEXT }));
    const before = start.with([{ path: 'a.js', text: first(TEXT) }]);
    const after = before.with([{ path: 'a.js', text: second(first(TEXT)) }]);
    const smell = { finding: { span: { path: 'a.js' }, others: [] } };
    return carryOver(changeOf(smell, before, [{ fix: { names: [] }, before, after }]), start)?.after.read(
      'a.js',
    );
  }
  const inA = (code) => (text) => text.replace('tax(1)', code);
  const inB = (code) => (text) => text.replace('tax(2)', code);

  it('keeps its edit when another function goes back to what it was', async () => {
    expect(await carried(inA('[\n    1,\n  ]'), inB('tax(3)'))).toBe(inB('tax(3)')(TEXT));
  });

  it.each([
    ['edits the same function', (text) => text.replace('b() {', 'b() {\n  log();'), inB('tax(3)')],
    ['calls a helper that the other added', (text) => `${text}\nfunction vat() {}\n`, inB('vat()')],
    [
      'removes an import that the other left unused',
      inA('1'),
      (text) => inB('2')(text).replace(/.*\n\n/, ''),
    ],
  ])('is planned again if it %s', async (_, first, second) => {
    expect(await carried(first, second)).toBeUndefined();
  });
});
