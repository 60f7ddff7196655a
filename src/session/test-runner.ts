import { readSourceFile } from '../project/scan/read.js';
import { runChecks, type CheckResult } from '../checks/checks.js';
import {
  forGateOnly,
  joined,
  staleBuild,
  type Coverage,
  type FileCoverage,
} from '../checks/coverage/model.js';
import { shapeOf } from '../checks/coverage/steps.js';
import { holdsExpectations, isSnapshot } from '../checks/expectations.js';
import { commandLineOf, SuiteFinder, type Suite } from '../checks/suite.js';
import { runTests, type TestOptions, type TestRun } from '../checks/tests.js';
import { TreeState } from '../project/workspace/watch.js';
import type { Job } from './job.js';
import { pathsChanged, type Change } from './plan/change.js';
import { plural, sentence, someOf } from './words.js';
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

/** A test run, and what it did to the tree. */
export interface WatchedRun extends TestRun {
  readonly after: TreeState;
  readonly changed: readonly string[];
  /** Of those, the files that were there before it. */
  readonly rewritten: readonly string[];
}

interface Trusted {
  readonly baseline: WatchedRun;
  readonly canMeasure: boolean;
  /** The snapshots that its later runs have changed. */
  readonly snapshots: Set<string>;
}

const OUTCOMES = {
  passed: 'passed',
  failed: 'failed',
  empty: 'ran no tests',
  missing: 'could not be started',
  timeout: 'timed out',
};

/** What shows a failure even in a run of only some tests. */
function failureIn(run: WatchedRun, { baseline, snapshots }: Trusted): string | undefined {
  const failing = run.counts?.failed ? ` (${plural(run.counts.failed, 'failing test')})` : '';
  if (run.outcome !== 'passed' && run.outcome !== 'empty')
    return `the tests ${OUTCOMES[run.outcome]}${failing}`;
  if ((run.failedProcesses ?? 0) > (baseline.failedProcesses ?? Infinity))
    return 'a process of the tests failed, though the test command hides that';
  const differing = run.after.changedSince(baseline.after).filter((path) => snapshots.has(path));
  return differing.length > 0 ? `the tests rewrote what they expect, in ${someOf(differing)}` : undefined;
}

/** A change that ends the process early can pass by running less. */
function shortfallIn(run: TestRun, baseline: TestRun): string | undefined {
  if (run.outcome === 'empty') return `the tests ${OUTCOMES.empty}`;
  const [before, after] = [baseline.counts?.passed ?? 0, run.counts?.passed ?? 0];
  return after < before ? `only ${after} of the ${before} tests ran` : undefined;
}

function faultOf(suite: Suite, run: TestRun, problem: string): Fault {
  return { stage: 'tests', problem, command: commandLineOf(suite), output: run.output, suite, run };
}

/** Runs the project's tests and checks on a stage. */
export class TestRunner {
  private readonly suites: SuiteFinder;
  /** The suites that passed before any change, and so can judge one. */
  private readonly trusted = new Map<Suite, Trusted>();

  constructor(
    private readonly job: Job,
    readonly stage: Stage,
  ) {
    this.suites = new SuiteFinder(job.run.root, job.run.settings.verification.test_command);
  }

  get hasTests(): boolean {
    return this.trusted.size > 0;
  }

  /** The files that each suite answers for. In a workspace, several may answer for one. */
  bySuite(paths: readonly string[]): Promise<Map<Suite | undefined, string[]>> {
    return this.suites.bySuite(paths);
  }

  trust(suite: Suite, baseline: WatchedRun, canMeasure: boolean): void {
    this.trusted.set(suite, { baseline, canMeasure, snapshots: new Set() });
  }

  distrust(suite: Suite): void {
    this.trusted.delete(suite);
  }

  /** True when `probe` runs less than `judge` does. */
  canNarrow(suite: Suite): boolean {
    return this.trusted.size > 1 || this.trusted.get(suite)?.baseline.canPickRelated === true;
  }

  async run(
    suite: Suite,
    scope: Pick<TestOptions, 'measure' | 'related'>,
    occasion: string,
  ): Promise<WatchedRun> {
    const { run, tests } = this.job;
    const { test_timeout_seconds: timeoutSeconds, coverage_file: coverageFile } = run.settings.verification;
    const command = commandLineOf(suite);
    const startedAt = performance.now();
    tests.runs++;
    tests.commands.add(command);
    run.progress.status(`Running \`${command}\` ${occasion}`);
    const { root, env } = this.stage;
    const { result, ...effect } = await this.watched(() =>
      runTests(suite, { root, env, ...scope, timeoutSeconds, coverageFile, signal: run.signal }),
    );
    const count =
      result.counts?.passed && result.outcome === 'passed' ? `${plural(result.counts.passed, 'test')}, ` : '';
    const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
    run.progress.note(`\`${command}\` ${OUTCOMES[result.outcome]} ${occasion} (${count}${seconds} s)`);
    return { ...result, ...effect };
  }

  /** The first of the user's checks that does not pass for these files, as the stage is now. */
  async failingCheck(paths: readonly string[]): Promise<CheckResult | undefined> {
    const { settings, signal, progress } = this.job.run;
    const { checks, test_timeout_seconds: timeoutSeconds } = settings.verification;
    for (const check of checks) {
      progress.status(`Running the check "${check.name}"`);
      const options = { cwd: this.stage.root, env: this.stage.env, timeoutSeconds, signal };
      const failed = (await this.watched(() => runChecks([check], paths, options))).result.find(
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
    const { baseline, canMeasure } = trusted;
    const run = await this.run(suite, { measure: canMeasure ? paths : [] }, occasion);
    const problem = this.failureOf(run, trusted) ?? shortfallIn(run, baseline);
    if (problem) return faultOf(suite, run, problem);
    const snapshots = run.rewritten.filter(isSnapshot);
    const doubt = run.doubt ?? (snapshots.length > 0 ? `keeps rewriting ${someOf(snapshots)}` : undefined);
    if (doubt) this.job.run.warn(`\`${commandLineOf(suite)}\` ${doubt}, so its passing is no evidence.`);
    const measured = doubt ? forGateOnly(run.coverage) : run.coverage;
    for (const path of paths) {
      const file = measured.get(path) ?? { kind: 'unknown', reason: 'it cannot be measured', remedy: '' };
      const answer = this.isStale(path, file, baseline) ? staleBuild(path) : file;
      // Said here, since another suite's coverage may yet stand in its place.
      if (answer.kind === 'stale')
        this.job.run.warn(`${sentence(answer.reason)} They prove nothing about it.`);
      coverage.set(path, joined(coverage.get(path), answer));
    }
    return undefined;
  }

  /** Puts the changes on the stage, and runs only one suite's tests for `paths`. Passing them proves nothing. */
  async probe(
    suite: Suite,
    changes: readonly Change[],
    paths: readonly string[],
  ): Promise<Fault | undefined> {
    const trusted = this.trusted.get(suite);
    if (!trusted) return undefined;
    this.stage.show(changes);
    // Without the files that a change makes, so that every probe runs the same tests.
    const related = trusted.canMeasure ? paths.filter((path) => this.job.originals.get(path)) : [];
    const run = await this.run(
      suite,
      { related },
      `for the related tests, with ${plural(changes.length, 'change')}`,
    );
    const problem = this.failureOf(run, trusted);
    return problem ? faultOf(suite, run, problem) : undefined;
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
    for (const [suite, files] of await this.bySuite(paths)) {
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
    return !now.gateOnly && shapeOf(path, old?.text ?? '') !== shapeOf(path, changed?.text ?? '');
  }

  /** A file that the baseline wrote as well changes by itself, and says nothing about a change. */
  private failureOf(run: WatchedRun, trusted: Trusted): string | undefined {
    for (const path of run.rewritten)
      if (holdsExpectations(path) && !trusted.baseline.changed.includes(path)) trusted.snapshots.add(path);
    return failureIn(run, trusted);
  }

  private async watched<Result>(
    run: () => Promise<Result>,
  ): Promise<{ result: Result } & Pick<WatchedRun, 'after' | 'changed' | 'rewritten'>> {
    const { root, repository, warn } = this.job.run;
    const before = new TreeState(root, repository, holdsExpectations);
    const result = await run();
    this.stage.assertUntouched();
    const after = new TreeState(root, repository, holdsExpectations);
    const changed = after.changedSince(before);
    if (changed.length > 0)
      warn(
        `These files changed while the tests or checks ran, and are left as they are: ${someOf(changed)}.`,
      );
    return { result, after, changed, rewritten: after.rewrittenSince(before) };
  }
}

export function isFault(outcome: Fault | Coverage): outcome is Fault {
  return 'stage' in outcome;
}
