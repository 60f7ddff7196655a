import type { Check } from '../../config/settings.js';
import { isSourcePath } from '../../scan/paths.js';
import { excerptOf } from '../../verify/captured-output.js';
import type { CheckResult } from '../../verify/checks.js';
import { commandLineOf, type Suite } from '../../verify/suite.js';
import type { TestRun } from '../../verify/tests.js';
import type { Issue, Verification } from '../artifacts.js';
import type { Draft } from '../draft.js';
import { reproduction, type State } from '../state.js';
import { onBench, suitesFor, type Bench, type BenchOptions } from './bench.js';
import { findGaps } from './gaps.js';

export interface SuiteRun {
  readonly suite: Suite;
  readonly paths: readonly string[];
  readonly run: TestRun;
}

const OUTCOMES = {
  failed: 'failed',
  empty: 'ran no test',
  missing: 'was not found',
  timeout: 'timed out',
} as const;

export function whyNotPassed({ outcome }: TestRun): string | undefined {
  return outcome === 'passed' ? undefined : OUTCOMES[outcome];
}

function bug(description: string, { output }: { output: string }, command: string): Issue {
  return { type: 'bug', description, evidence: excerptOf(output), reproduce: reproduction(command) };
}

function countTests(runs: readonly SuiteRun[], ok: boolean): Verification['tests'] {
  if (runs.length === 0) return null;
  const counts = runs.map(({ run }) => run.counts);
  if (!counts.every((count) => count !== undefined)) return { total: null, passed: null, ok };
  const passed = counts.reduce((sum, count) => sum + count.passed, 0);
  return { total: counts.reduce((sum, count) => sum + count.failed, passed), passed, ok };
}

/** Runs the project's commands on the draft. They alone decide whether it passes. */
export class Examiner {
  /** What has run since the draft last changed. */
  private known:
    { patch: string; checks: Map<Check, CheckResult[]>; verification?: Verification } | undefined;

  constructor(
    readonly options: BenchOptions,
    private readonly state: State,
    private readonly draft: Draft,
    private readonly note: (line: string) => void,
  ) {}

  async runChecks(checks: readonly Check[]): Promise<CheckResult[]> {
    if (checks.length === 0) return [];
    return onBench(this.options, this.draft.edits(), (bench) => this.checkOn(bench, checks));
  }

  async examine(): Promise<Verification> {
    const known = this.knownNow();
    return (known.verification ??= await this.runAll());
  }

  private knownNow(): NonNullable<Examiner['known']> {
    const patch = this.draft.patch();
    return (this.known = this.known?.patch === patch ? this.known : { patch, checks: new Map() });
  }

  private async checkOn(bench: Bench, checks: readonly Check[]): Promise<CheckResult[]> {
    const known = this.knownNow().checks;
    for (const check of checks) if (!known.has(check)) known.set(check, await bench.check(check));
    return checks.flatMap((check) => known.get(check) ?? []);
  }

  private baselineOf(suite: Suite): State['baseline'][number] | undefined {
    return this.state.baseline.find(({ command }) => command === commandLineOf(suite));
  }

  private async testOn(bench: Bench): Promise<SuiteRun[]> {
    const kept = this.draft.paths.filter((path) => isSourcePath(path) && this.draft.read(path) !== undefined);
    const runs: SuiteRun[] = [];
    for (const { suite, paths } of suitesFor(this.options, this.draft.paths)) {
      if (this.baselineOf(suite)?.usable === false) continue;
      runs.push({
        suite,
        paths,
        run: await bench.test(
          suite,
          kept.filter((path) => paths.includes(path)),
        ),
      });
    }
    return runs;
  }

  private testBugs({ suite, run }: SuiteRun): Issue[] {
    const command = commandLineOf(suite);
    const [before, now] = [this.baselineOf(suite)?.passed ?? 0, run.counts?.passed ?? 0];
    const problem =
      whyNotPassed(run) ?? (now < before ? `passes ${now} tests, where it passed ${before}` : undefined);
    return problem ? [bug(`\`${command}\` ${problem}.`, run, command)] : [];
  }

  private async runAll(): Promise<Verification> {
    this.note('Running the tests and checks on a copy.');
    const { runs, checks } = await onBench(this.options, this.draft.edits(), async (bench) => ({
      checks: await this.checkOn(bench, this.options.settings.verification.checks),
      runs: await this.testOn(bench),
    }));
    const testBugs = runs.flatMap((run) => this.testBugs(run));
    const failed = checks.filter(({ passed }) => !passed);
    const bugs = [
      ...testBugs,
      ...failed.map((check) => bug(`The check "${check.name}" ${check.problem}.`, check, check.command)),
    ];
    return {
      tests: countTests(runs, testBugs.length === 0),
      checks: checks.map(({ name, command, passed }) => ({ name, command, passed })),
      issues: bugs.length > 0 ? bugs : await findGaps(this.options, this.draft.edits(), runs),
    };
  }
}
