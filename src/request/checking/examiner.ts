import type { CommandCheck } from '../../project/config/settings.js';
import { isSourcePath } from '../../project/scan/paths.js';
import { excerptOf } from '../../checks/captured-output.js';
import type { CheckResult } from '../../checks/checks.js';
import { commandLineOf, type Suite } from '../../checks/suite.js';
import type { TestRun } from '../../checks/tests.js';
import type { Issue, Verification } from '../artifacts.js';
import type { PendingFiles } from '../pending-files.js';
import { QuintChecker, type QuintReport } from './quint/index.js';
import type { Scope } from '../scope.js';
import { reproduction, type State } from '../state.js';
import { compareBehaviour, type Behaviour } from './behaviour.js';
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

function countTests(
  runs: readonly SuiteRun[],
  ok: boolean,
  quint?: QuintReport['tests'],
): Verification['tests'] {
  const ofQuint = quint?.total ? [{ passed: quint.passed, failed: quint.total - quint.passed }] : [];
  const counts = [...runs.map(({ run }) => run.counts), ...ofQuint];
  if (counts.length === 0) return null;
  const allPass = ok && quint?.passed === quint?.total;
  if (!counts.every((count) => count !== undefined)) return { total: null, passed: null, ok: allPass };
  const passed = counts.reduce((sum, count) => sum + count.passed, 0);
  return { total: counts.reduce((sum, count) => sum + count.failed, passed), passed, ok: allPass };
}

/** Runs the project's commands on the draft. They alone decide whether it passes. */
export class Examiner {
  readonly quint: QuintChecker;
  /** What has run since the draft or the plan last changed. */
  private known:
    { key: string; checks: Map<CommandCheck, CheckResult[]>; verification?: Verification } | undefined;

  constructor(
    readonly options: TestRunnerOptions,
    private readonly state: State,
    private readonly draft: PendingFiles,
    scope: Scope,
    private readonly note: (line: string) => void,
  ) {
    this.quint = new QuintChecker(options, state, draft, scope);
  }

  async runChecks(checks: readonly CommandCheck[]): Promise<CheckResult[]> {
    if (checks.length === 0) return [];
    return withTestRunner(this.options, this.draft.edits(), (runner) => this.checkOn(runner, checks));
  }

  async examine(): Promise<Verification> {
    const known = this.knownNow();
    return (known.verification ??= await this.runAll());
  }

  private knownNow(): NonNullable<Examiner['known']> {
    const key = JSON.stringify([this.draft.patch(), this.state.plan]);
    return (this.known = this.known?.key === key ? this.known : { key, checks: new Map() });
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
    const quint = await this.quint.examine();
    const behaviour = await this.compare();
    const issues = [
      ...testBugs,
      ...failed.map((check) => bug(`The check "${check.name}" ${check.problem}.`, check, check.command)),
      ...(quint?.issues ?? []),
      ...behaviour.issues,
    ];
    if (!issues.some(({ type }) => type === 'bug'))
      issues.push(...(await findGaps(this.options, this.draft.edits(), runs, quint?.exercised)));
    return {
      tests: countTests(runs, testBugs.length === 0, quint?.tests),
      checks: checks.map(({ name, command, passed }) => ({ name, command, passed })),
      invariants: quint?.invariants ?? null,
      witnesses: quint?.witnesses ?? null,
      comparison: behaviour.comparison,
      issues,
    };
  }

  private async compare(): Promise<Behaviour> {
    const isClaimed = this.state.plan?.pure_refactoring ?? false;
    if (!isClaimed && !this.state.compares) return { comparison: null, issues: [] };
    return compareBehaviour(this.options, this.draft, isClaimed);
  }
}
