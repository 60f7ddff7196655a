import { readSourceFile } from '../project/scan/read.js';
import { packageFinder } from '../project/scan/workspaces.js';
import { runChecks, type CheckResult } from '../checks/checks.js';
import { staleBuild, type Coverage, type FileCoverage } from '../checks/coverage/model.js';
import { shapeOf } from '../checks/coverage/steps.js';
import { commandLineOf, findSuite, type Suite } from '../checks/suite.js';
import { runTests, type TestRun } from '../checks/tests.js';
import { watchFiles } from '../project/workspace/watch.js';
import type { Job } from './job.js';
import { pathsChanged, type Change } from './plan/change.js';
import { plural, someOf } from './words.js';
import type { Stage } from './stage.js';

/** What a command had against some changes. */
export interface Fault {
  readonly stage: 'checks' | 'tests' | 'coverage';
  /** The rest of a sentence that starts "With this change". */
  readonly problem: string;
  readonly command: string;
  readonly output: string;
  readonly suite?: Suite;
  readonly run?: TestRun;
}

interface Trusted {
  readonly baseline: TestRun;
  readonly canMeasure: boolean;
}

const OUTCOMES = {
  passed: 'passed',
  failed: 'failed',
  empty: 'ran no tests',
  missing: 'could not be started',
  timeout: 'timed out',
};

/** A change that ends the process early can pass by running less. */
function problemWith(run: TestRun, baseline: TestRun): string | undefined {
  const failing = run.counts?.failed ? ` (${plural(run.counts.failed, 'failing test')})` : '';
  if (run.outcome !== 'passed') return `the tests ${OUTCOMES[run.outcome]}${failing}`;
  const [before, after] = [baseline.counts?.passed ?? 0, run.counts?.passed ?? 0];
  return after < before ? `only ${after} of the ${before} tests ran` : undefined;
}

/** Runs the project's tests and checks on a stage. */
export class TestRunner {
  private readonly packageOf: (path: string) => string;
  private readonly suites = new Map<string, Suite | undefined>();
  /** The suites that passed before any change, and so can judge one. */
  private readonly trusted = new Map<Suite, Trusted>();

  constructor(
    private readonly job: Job,
    readonly stage: Stage,
  ) {
    this.packageOf = packageFinder(job.run.root);
  }

  get hasTests(): boolean {
    return this.trusted.size > 0;
  }

  /** The files that each suite answers for. */
  bySuite(paths: readonly string[]): Map<Suite | undefined, string[]> {
    const groups = new Map<Suite | undefined, string[]>();
    for (const path of paths) {
      const suite = this.suiteOf(this.packageOf(path));
      groups.set(suite, [...(groups.get(suite) ?? []), path]);
    }
    return groups;
  }

  trust(suite: Suite, baseline: TestRun, canMeasure: boolean): void {
    this.trusted.set(suite, { baseline, canMeasure });
  }

  distrust(suite: Suite): void {
    this.trusted.delete(suite);
  }

  async run(suite: Suite, measure: readonly string[], occasion: string): Promise<TestRun> {
    const { run, tests } = this.job;
    const { test_timeout_seconds: timeoutSeconds, coverage_file: coverageFile } = run.settings.verification;
    const command = commandLineOf(suite);
    const startedAt = performance.now();
    tests.runs++;
    tests.commands.add(command);
    run.progress.status(`Running \`${command}\` ${occasion}`);
    const { root, env } = this.stage;
    const result = await this.watched(() =>
      runTests(suite, { root, env, measure, timeoutSeconds, coverageFile, signal: run.signal }),
    );
    const count =
      result.counts?.passed && result.outcome === 'passed' ? `${plural(result.counts.passed, 'test')}, ` : '';
    const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
    run.progress.note(`\`${command}\` ${OUTCOMES[result.outcome]} ${occasion} (${count}${seconds} s)`);
    return result;
  }

  /** The first of the user's checks that does not pass for these files, as the stage is now. */
  async failingCheck(paths: readonly string[]): Promise<CheckResult | undefined> {
    const { settings, signal, progress } = this.job.run;
    const { checks, test_timeout_seconds: timeoutSeconds } = settings.verification;
    for (const check of checks) {
      progress.status(`Running the check "${check.name}"`);
      const options = { cwd: this.stage.root, env: this.stage.env, timeoutSeconds, signal };
      const failed = (await this.watched(() => runChecks([check], paths, options))).find(
        ({ passed }) => !passed,
      );
      if (failed) return failed;
    }
    return undefined;
  }

  /** Undefined when the suite, as the stage is now, does as well as it did before any change. */
  async rerun(
    suite: Suite,
    paths: readonly string[],
    occasion: string,
    coverage = new Map<string, FileCoverage>(),
  ): Promise<Fault | undefined> {
    const trusted = this.trusted.get(suite);
    if (!trusted) return undefined;
    const run = await this.run(suite, trusted.canMeasure ? paths : [], occasion);
    const problem = problemWith(run, trusted.baseline);
    if (problem)
      return { stage: 'tests', problem, command: commandLineOf(suite), output: run.output, suite, run };
    for (const path of paths) {
      const file = run.coverage.get(path) ?? { kind: 'unknown', reason: 'it cannot be measured', remedy: '' };
      coverage.set(path, this.isStale(path, file, trusted.baseline) ? staleBuild(path) : file);
    }
    return undefined;
  }

  /** Puts the changes on the stage. If nothing objects, gives the coverage of each file that tests were run for. */
  async judge(changes: readonly Change[]): Promise<Fault | Coverage> {
    const paths = pathsChanged(changes);
    this.stage.show(changes);
    const check = await this.failingCheck(paths);
    if (check) {
      const { name, problem, command, output } = check;
      return { stage: 'checks', problem: `the check "${name}" ${problem}`, command, output };
    }
    const coverage = new Map<string, FileCoverage>();
    for (const [suite, files] of this.bySuite(paths)) {
      const fault =
        suite && (await this.rerun(suite, files, `with ${plural(changes.length, 'change')}`, coverage));
      if (fault) return fault;
    }
    return coverage;
  }

  /** A tool that follows a stale build's source map reports the old statements for the new text. */
  private isStale(path: string, now: FileCoverage, baseline: TestRun): boolean {
    const before = baseline.coverage.get(path);
    if (now.kind !== 'measured' || before?.kind !== 'measured' || !now.shape || now.shape !== before.shape)
      return false;
    const [old, changed] = [this.job.originals.get(path), readSourceFile(this.stage.root, path)];
    return !now.saved && shapeOf(path, old?.text ?? '') !== shapeOf(path, changed?.text ?? '');
  }

  private suiteOf(folder: string): Suite | undefined {
    if (!this.suites.has(folder)) {
      const { root, settings } = this.job.run;
      const found = findSuite(root, settings.verification.test_command, folder);
      this.suites.set(folder, found && found.folder !== folder ? this.suiteOf(found.folder) : found);
    }
    return this.suites.get(folder);
  }

  private async watched<Result>(run: () => Promise<Result>): Promise<Result> {
    const { root, repository, warn } = this.job.run;
    const changedMeanwhile = watchFiles(root, repository);
    const result = await run();
    this.stage.assertUntouched();
    const changed = changedMeanwhile();
    if (changed.length > 0)
      warn(
        `These files changed while the tests or checks ran, and are left as they are: ${someOf(changed)}.`,
      );
    return result;
  }
}

export function isFault(outcome: Fault | Coverage): outcome is Fault {
  return 'stage' in outcome;
}
