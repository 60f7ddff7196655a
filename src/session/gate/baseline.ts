import type { GateFailure } from '../result.js';
import { excerptOf } from '../../checks/captured-output.js';
import { configuredCoverage } from '../../checks/coverage/collect.js';
import type { Coverage, FileCoverage } from '../../checks/coverage/model.js';
import { USE_A_FILE } from '../../checks/coverage/no-data.js';
import { commandLineOf, type Suite } from '../../checks/suite.js';
import { runsNothing } from '../../checks/script.js';
import type { TestRun } from '../../checks/tests.js';
import type { Job, TestRecord } from '../job.js';
import type { TestRunner, WatchedRun } from '../test-runner.js';
import { plural } from '../words.js';

export interface Baseline {
  /** Why these tests cannot judge a change. */
  readonly failure?: GateFailure;
  /** True where the user's own settings say that there are no tests to run. */
  readonly isWaived?: boolean;
  readonly coverage: Coverage;
}

const GO_WITHOUT = 'or set prerequisites.require_tests_passing to false to rest on static checks alone';

const NO_SUITE: GateFailure = {
  code: 'no-tests',
  problem: 'There is no test command: package.json has no test script.',
  remedy: `Add one, or set verification.test_command, ${GO_WITHOUT}.`,
};

export function failureDetails({ counts, output }: TestRun): TestRecord['failure'] {
  return { failing: counts?.failed ?? null, output: excerptOf(output) };
}

export function flakyFailure(suite: Suite): GateFailure {
  return {
    code: 'tests-flaky',
    problem: `The tests are flaky: \`${commandLineOf(suite)}\` both passed and failed on the very same code, so they prove nothing.`,
    remedy: `Mend or skip the flaky tests, ${GO_WITHOUT}.`,
  };
}

function failureOf(suite: Suite, { outcome, counts }: TestRun, seconds: number): GateFailure {
  const command = `\`${commandLineOf(suite)}\``;
  const failing = counts?.failed ? ` (${plural(counts.failed, 'failing test')})` : '';
  const [code, problem, remedy] = {
    empty: ['tests-empty', `${command} ran no tests, so it proves nothing`, 'Add tests'],
    missing: [
      'tests-missing',
      `The test command ${command} was not found`,
      'Install the dependencies, or correct verification.test_command',
    ],
    timeout: [
      'tests-timeout',
      `${command} timed out after ${seconds} seconds`,
      'Raise verification.test_timeout_seconds if the tests need longer',
    ],
    failed: [
      'tests-failing',
      `The tests fail before any change: ${command}${failing}`,
      'Fix the failing tests first',
    ],
  }[outcome === 'passed' ? 'failed' : outcome] as [string, string, string];
  return { code, problem: `${problem}.`, remedy: `${remedy}, ${GO_WITHOUT}.` };
}

function unmeasured(paths: readonly string[], reason: string): Coverage {
  return new Map(
    paths.map((path): [string, FileCoverage] => [path, { kind: 'unknown', reason, remedy: USE_A_FILE }]),
  );
}

/** A failure may be the suite's, or chance, or come from measuring, which rewrites code and slows it down. */
async function secondOpinion(
  runner: TestRunner,
  suite: Suite,
  paths: readonly string[],
): Promise<WatchedRun | 'fails' | 'flaky'> {
  const plain = await runner.run(suite, {}, 'without coverage');
  if (plain.outcome !== 'passed') return 'fails';
  const passes = async (measure: readonly string[]): Promise<boolean> =>
    (await runner.run(suite, { measure }, 'again, to rule out a flaky test')).outcome === 'passed';
  return !(await passes([])) || (await passes(paths)) ? 'flaky' : plain;
}

async function measureSuite(
  job: Job,
  runner: TestRunner,
  suite: Suite,
  paths: readonly string[],
): Promise<Baseline> {
  const run = await runner.run(suite, { measure: paths }, 'before any change');
  if (run.outcome === 'passed') {
    runner.trust(suite, run, true);
    return { coverage: run.coverage };
  }
  const opinion = run.outcome === 'failed' ? await secondOpinion(runner, suite, paths) : 'fails';
  if (typeof opinion === 'object') {
    runner.trust(suite, opinion, false);
    const error = /^.*\b(error|ERROR|Error)\b.*$/m.exec(excerptOf(run.output))?.[0].trim();
    const reason = `the tests pass, but fail when coverage is measured${error ? ` (${error})` : ''}`;
    return { coverage: unmeasured(paths, reason) };
  }
  if (run.outcome !== 'empty') job.tests.failure ??= failureDetails(run);
  const seconds = job.run.settings.verification.test_timeout_seconds;
  const failure = opinion === 'flaky' ? flakyFailure(suite) : failureOf(suite, run, seconds);
  return { failure, coverage: unmeasured(paths, 'the tests did not pass') };
}

async function baselineOf(
  job: Job,
  runner: TestRunner,
  suite: Suite | undefined,
  paths: readonly string[],
): Promise<Baseline> {
  const none = unmeasured(paths, 'no tests run');
  if (!suite) return { failure: NO_SUITE, coverage: none };
  if (!suite.configured || !runsNothing(suite.command)) return measureSuite(job, runner, suite, paths);
  const failure = failureOf(suite, { outcome: 'empty', counts: undefined, output: '', coverage: none }, 0);
  return { failure, isWaived: true, coverage: none };
}

/** Runs one suite before any change, with the coverage of the files that it answers for. */
export async function runBaseline(
  job: Job,
  runner: TestRunner,
  suite: Suite | undefined,
  paths: readonly string[],
): Promise<Baseline> {
  const { root, settings } = job.run;
  const baseline = await baselineOf(job, runner, suite, paths);
  const { coverage_file: coverageFile } = settings.verification;
  if (!coverageFile) return baseline;
  const saved = configuredCoverage({
    root: runner.stage.root,
    folder: suite?.folder ?? '',
    coverageFile,
    files: paths,
    startedAt: Infinity,
  });
  if (!saved)
    job.run.warn(`The coverage file ${coverageFile} is not in ${root}, so coverage is measured instead.`);
  const chosen = (path: string, own: FileCoverage): FileCoverage =>
    own.kind === 'stale' ? own : (saved?.get(path) ?? own);
  return {
    ...baseline,
    coverage: new Map([...baseline.coverage].map(([path, own]) => [path, chosen(path, own)])),
  };
}
