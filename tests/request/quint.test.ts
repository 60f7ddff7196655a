import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { runTests, simulate } from '../../src/request/checking/quint/commands.js';
import { testsByMain } from '../../src/request/checking/quint/examination.js';
import { specFilesOf } from '../../src/request/checking/quint/files.js';
import { findWeakened } from '../../src/request/checking/quint/properties.js';
import { selectProperties } from '../../src/request/checking/quint/selection.js';
import { loadSpec } from '../../src/request/checking/quint/spec.js';
import { outlineResult } from '../../src/request/report/outline.js';
import { renderMarkdown } from '../../src/request/report/render.js';
import { runShell } from '../../src/checks/shell.js';
import { lastTold } from '../llm/support/model-server.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { change, plans, reports, request, rules, submits, withTools, writes } from './support.js';

const folder = join(REPOSITORY, 'fixtures/request/quint');
const BANK = Object.fromEntries(
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
);
const SAMPLING = { max_samples: 20, max_steps: 2 };

const bankWith = (...lines) => BANK['bank.qnt'].replace('  run stepTest', `  ${lines.join('\n  ')}\n$&`);
const bank = (files = {}) =>
  createProject({
    ...BANK,
    '.gitignore': 'node_modules\n',
    '.refactorrc.json': { verification: { quint: SAMPLING } },
    ...files,
  });
const property = (kind, name, more = {}) => ({ kind, name, main: null, init: null, step: null, ...more });

test('a false invariant is repaired, and a witness that is never reached ends as an issue', async () => {
  // `late` lies beyond the first try's two steps.
  const counting = (text) =>
    text
      .replace('var balances', 'var clock: int\n  $&')
      .replace(/action init = (.*)/, "action init = all { clock' = 0, $1 }")
      .replaceAll(/balances' = balances\.move.*/g, "$&\n    clock' = clock + 1,")
      .replace("balances' = balances }", "all { balances' = balances, clock' = clock + 1 } }");
  const draft = (limit) =>
    writes({
      'bank.qnt': counting(
        bankWith(
          `val bounded = USERS.forall(user => balances.get(user) <= ${limit})`,
          'observation late = clock == 5',
          'val nobodyHas99 = USERS.forall(user => balances.get(user) != 99)',
        ),
      ),
    });
  const changes = ['bounded', 'late', 'nobodyHas99'].map((name) => change('ADD', 'bank.qnt', name));
  const named = [property('invariant', 'bounded'), property('witness', 'nobodyHas99')];
  const relabelled = [property('witness', 'bounded'), named[1]];
  const project = withTools(bank());
  let first;
  const { result, model } = await request(
    project,
    [
      plans(changes, { properties: named }),
      draft(10),
      reports(),
      () => {
        first = ['verification-report.json', 'request.patch'].map((name) =>
          project.read(`.artifacts/${name}`),
        );
        return rules('plan', changes, { properties: relabelled });
      },
      rules('implementation'),
      draft(20),
      reports(),
      ...Array(2)
        .fill([rules('implementation'), submits, reports()])
        .flat(),
    ],
    { paths: ['bank.qnt'], maxVerificationIterations: 9 },
  );

  const report = JSON.parse(first[0]);
  expect(report.invariants).toEqual({ total: 3, satisfied: 2 });
  expect(lastTold(model.requests[4])).toContain('It lacks the invariant bounded');
  expect(lastTold(model.requests[5])).toMatch(
    /The invariant bounded is violated \(module twoUsers, seed 0x.*\[State 1\]/s,
  );
  expect(result).toMatchObject({
    final_status: 'issues_found',
    agent_outputs: {
      implementer: { parse: 'passed', typecheck: 'passed' },
      verifier: {
        tests: { total: 2, passed: 2 },
        invariants: { total: 3, satisfied: 3 },
        witnesses: { total: 2, violated: 1 },
      },
    },
    issues: [
      {
        type: 'bug',
        description: expect.stringContaining('nobodyHas99 is never reached in 60 runs of 10 steps'),
        seed: '0x1',
        evidence: expect.stringContaining('[State 10]'),
        reproduce: expect.stringContaining('--max-steps=10'),
      },
    ],
  });
  expect(renderMarkdown(outlineResult(result))).toMatch(
    /✓ invariants: 3 of 3 satisfied\n- ✗ witnesses: 1 of 2/,
  );

  project.write('.artifacts/request.patch', first[1]);
  const [{ reproduce, evidence }] = report.issues;
  const local = reproduce.replace('npx quint', 'node_modules/.bin/quint');
  const again = spawnSync(local, { cwd: project.root, shell: true, encoding: 'utf8' });
  expect(again.stdout).toContain(evidence.slice(0, evidence.indexOf('[violation]') + 11));
}, 300_000);

test('a test that fails has its seed and steps, and what cannot run is never passed', async () => {
  const text = `module m {
    const N: int
    var x: int
    action init = all { false, x' = 0 }
    action step = x' = x + 1
    val small = x < 9
    run stepsTest = (x' = 0).then(step).expect(x == 2)
    run constantTest = N > 0
  }`;
  const { root } = withTools(createProject({ 'm.qnt': text }, { git: false }));
  const runner = { run: (command) => runShell(command, { cwd: root, timeoutSeconds: 100 }) };
  const main = { file: 'm.qnt', name: 'm' };
  expect(
    Object.fromEntries(await runTests(runner, main, ['stepsTest', 'constantTest', 'goneTest'], SAMPLING)),
  ).toMatchObject({
    stepsTest: { status: 'violated', seed: '0x1', output: expect.stringContaining('step => true') },
    constantTest: { status: 'not_run' },
    goneTest: { status: 'not_run' },
  });
  const outcomes = await simulate(runner, { main, init: 'init', step: 'step' }, ['small'], SAMPLING);
  expect(outcomes.get('small').status).toBe('not_run');
});

test('without Quint a request stops with the command that installs it, or reports its properties as not run', async () => {
  vi.stubEnv('PATH', process.env.PATH.replaceAll('node_modules', 'nowhere'));
  const options = { paths: ['bank.qnt'], maxVerificationIterations: 1 };
  const stopped = await request(bank(), [], options);
  expect(stopped.result.recovery_steps[0]).toContain('npm install -D @informalsystems/quint');
  const checks = [{ name: 'own', command: 'grep -q module bank.qnt' }];
  const script = [
    plans([change('ADD', 'bank.qnt', 'fine')], { properties: [property('invariant', 'fine')] }),
    writes({ 'bank.qnt': bankWith('val fine = true') }),
    reports(),
  ];
  const { result } = await request(
    bank({ '.refactorrc.json': { verification: { checks } } }),
    script,
    options,
  );
  expect(result).toMatchObject({
    final_status: 'issues_found',
    agent_outputs: { verifier: { invariants: { total: 1, satisfied: 0 } } },
  });
});

describe('reading a specification', () => {
  // Quint's own `typecheck --out`, without a process for each.
  const require = createRequire(import.meta.url);
  const { load, parse, typecheck } = require('@informalsystems/quint/dist/src/cliCommands.js');
  const { outputJson } = require('@informalsystems/quint/dist/src/cliReporting.js');

  function specOf(edits = {}) {
    const files = { ...BANK, ...edits };
    const { root } = createProject(files, { git: false });
    let json;
    const runner = {
      async run(command) {
        const [, verb, file] = command.split(' ');
        const parsed = await (await load({ input: join(root, file) })).asyncChain(parse);
        const result = verb === 'parse' ? parsed : await parsed.asyncChain(typecheck);
        json = outputJson(result.isRight() ? result.value : result.value.stage).replaceAll(`${root}/`, '');
        return { exitCode: result.isRight() ? 0 : 1, output: '' };
      },
      takeJson: () => JSON.parse(json),
    };
    const read = (path) => files[path];
    return loadSpec(runner, specFilesOf(['bank.qnt'], Object.keys(files), read), read);
  }

  async function select(edits, planned = []) {
    const classify = async (old) => new Map(old.map((definition) => [definition, 'invariant']));
    const [spec, before] = [await specOf(edits), await specOf()];
    const { properties, untried } = await selectProperties({
      spec,
      before,
      planned,
      addedTests: [],
      classify,
    });
    const where = ({ machine: { main, init }, expression }) => `${main.name} ${init} ${expression}`;
    return {
      trials: Object.fromEntries(properties.map(({ name, trials }) => [name, trials.map(where)])),
      untried: untried.map(({ problems: [{ type, description }] }) => `${type}: ${description}`),
      tests: [...testsByMain(spec, before)].map(([main, names]) =>
        [main.name, ...[...names].sort()].join(' '),
      ),
    };
  }

  test('a change reaches the files that import it, and Quint loads only the outermost', () => {
    const files = { ...BANK, 'other.qnt': '// import bank.* from "./bank"' };
    expect(specFilesOf(['ledger.qnt'], Object.keys(files), (path) => files[path])).toEqual({
      affected: ['bank.qnt', 'bank_test.qnt', 'ledger.qnt'],
      entries: ['bank_test.qnt'],
      imported: ['ledger.qnt'],
    });
  });

  test.each([
    ['val broken = 1 1', 'parse'],
    ['val broken = 1 + "one"', 'typecheck'],
  ])('%j is an error of the %s step, with its place', async (line, stage) => {
    const [error] = (await specOf({ 'bank.qnt': bankWith(line) })).errors;
    expect(error).toMatchObject({ stage, text: expect.stringMatching(/^bank.qnt:2\d: /) });
  });

  test('properties and tests run in each instance, under the name that they have there', async () => {
    const three = `module three {\n  import bank(USERS = Set("a", "b", "c"), OPENING_BALANCE = 1).* from "./bank"\n}`;
    const { trials, tests } = await select({ 'three.qnt': three }, [
      property('invariant', 'totalIsKept', { main: 'three' }),
    ]);
    expect(trials).toEqual({
      totalIsKept: ['three init totalIsKept'],
      noOverdraft: ['twoUsers Bank::init Bank::noOverdraft', 'three init noOverdraft'],
    });
    expect(tests).toEqual(['twoUsers stepTest transferTest', 'three stepTest']);
  });

  test('nothing that is added goes by unseen', async () => {
    const added = bankWith(
      'val unnamed = total(balances) > 0 and helper',
      'val helper = balances.keys().size() > 0',
      'temporal live = eventually(total(balances) == 0)',
      'run scenario = init.then(step)',
    );
    const planned = [property('witness', 'madeUp'), property('invariant', 'noOverdraft', { step: 'absent' })];
    const { untried, tests } = await select({ 'bank.qnt': added }, planned);
    expect(untried.sort()).toEqual([
      'bug: The invariant noOverdraft did not run.',
      'bug: The property unnamed did not run.',
      'bug: The witness madeUp did not run.',
      'coverage_gap: The property live did not run.',
    ]);
    expect(tests).toEqual(['twoUsers scenario stepTest transferTest']);
  });

  test('a test or property may change only where the plan says so', async () => {
    const weaker = BANK['bank.qnt']
      .replace('>= 0', '>= -99')
      .replace(/run stepTest.*/, '')
      .replace('totalIsKept =', 'totalIsKept = // as before\n');
    const [before, after] = [await specOf(), await specOf({ 'bank.qnt': weaker })];
    const weakened = (...changes) =>
      findWeakened(before, after, { changes, properties: [] }).map((line) => line.split(' ')[0]);
    expect(weakened(change('MODIFY', 'bank.qnt')).sort()).toEqual(['noOverdraft', 'stepTest']);
    expect(weakened(change('MODIFY', 'bank.qnt', 'noOverdraft'))).toEqual(['stepTest']);
  });
});
