import type { CommandCheck } from '../../project/config/settings.js';
import { isSourcePath } from '../../project/scan/paths.js';
import { excerptOf } from '../../checks/captured-output.js';
import type { CheckResult } from '../../checks/checks.js';
import { commandLineOf, type Suite } from '../../checks/suite.js';
import type { TestRun } from '../../checks/tests.js';
import type { Issue, Verification } from '../artifacts.js';
import type { PendingFiles } from '../pending-files.js';
import { reproduction, type State } from '../state.js';
import { withTestRunner, suitesOfRequest, type TestRunner, type TestRunnerOptions } from './test-runner.js';
import { findGaps, type SuiteRun } from './gaps.js';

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
    { patch: string; checks: Map<CommandCheck, CheckResult[]>; verification?: Verification } | undefined;

  constructor(
    readonly options: TestRunnerOptions,
    private readonly state: State,
    private readonly draft: PendingFiles,
    private readonly note: (line: string) => void,
  ) {}

  async runChecks(checks: readonly CommandCheck[]): Promise<CheckResult[]> {
    if (checks.length === 0) return [];
    return withTestRunner(this.options, this.draft.edits(), (runner) => this.checkOn(runner, checks));
  }

  async examine(): Promise<Verification> {
    const known = this.knownNow();
    return (known.verification ??= await this.runAll());
  }

  private knownNow(): NonNullable<Examiner['known']> {
    const patch = this.draft.patch();
    return (this.known = this.known?.patch === patch ? this.known : { patch, checks: new Map() });
  }

  private async checkOn(runner: TestRunner, checks: readonly CommandCheck[]): Promise<CheckResult[]> {
    const known = this.knownNow().checks;
    for (const check of checks) if (!known.has(check)) known.set(check, await runner.check(check));
    return checks.flatMap((check) => known.get(check) ?? []);
  }

  private baselineOf(suite: Suite): State['baseline'][number] | undefined {
    return this.state.baseline.find(({ command }) => command === commandLineOf(suite));
  }

  private async testOn(runner: TestRunner): Promise<SuiteRun[]> {
    const kept = this.draft.paths.filter((path) => isSourcePath(path) && this.draft.read(path) !== undefined);
    const runs: SuiteRun[] = [];
    for (const { suite, paths } of await suitesOfRequest(this.options, this.draft.paths)) {
      if (this.baselineOf(suite)?.usable === false) continue;
      runs.push({
        suite,
        paths,
        run: await runner.test(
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
    const { runs, checks } = await withTestRunner(this.options, this.draft.edits(), async (runner) => ({
      checks: await this.checkOn(runner, this.options.settings.verification.checks),
      runs: await this.testOn(runner),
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
