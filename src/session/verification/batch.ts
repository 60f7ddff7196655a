import type { Finding } from '../../../codemods/smells/finding.js';
import { excerptOf } from '../../checks/captured-output.js';
import type { Suite } from '../../checks/suite.js';
import type { Approval } from '../approval.js';
import { failureDetails, flakyFailure } from '../gate/baseline.js';
import { coverageFailure } from '../gate/coverage.js';
import type { Ending, Job } from '../job.js';
import { patternOf, type Change } from '../plan/change.js';
import { entryOf } from '../results/entries.js';
import { sentence } from '../words.js';
import type { TestRunner, Fault } from '../test-runner.js';
import { CulpritSearch, type Objection } from './bisect.js';
import { reproduction } from './reproduce.js';

/** After the first. Each costs test runs. */
const MAX_RETRIES = 2;

function reasonOf({ problem }: Fault): string {
  return sentence(`with this change ${problem}`);
}

function holdBack(job: Job, change: Change, fault: Fault): void {
  const reason = reasonOf(fault);
  job.held.set(change.smell.finding, { code: 'reverted', reason: `Its fix was reverted. ${reason}` });
  job.planner.tries.noteRevert(change, {
    stage: fault.stage,
    message: reason,
    output: excerptOf(fault.output),
  });
}

function recordRevert(job: Job, change: Change, fault: Fault): void {
  job.reverted.set(change.smell.finding, {
    ...entryOf(change.smell),
    pattern: patternOf(change),
    reason: reasonOf(fault),
    reproduce: reproduction(job, change, fault.command),
    output: excerptOf(fault.output),
    diff: job.originals.patch(change.edits),
  });
}

/** Tests a chain of changes, drops those that fail, and plans the rest again without them. */
export class Batch {
  private readonly retries = new Map<Change['smell'], number>();
  /** For each smell, the last change that was reverted, and what it failed. */
  private readonly failures = new Map<Finding, { readonly change: Change; readonly fault: Fault }>();
  private ending: Ending | undefined;

  constructor(
    private readonly job: Job,
    private readonly runner: TestRunner,
    private readonly approval: Approval,
  ) {}

  async verify(planned: readonly Change[]): Promise<Ending> {
    const { job, runner } = this;
    let chain = planned;
    try {
      while (job.kept.length < chain.length) {
        const length = job.run.options.payload?.comprehensive ? job.kept.length + 1 : chain.length;
        const objection = await new CulpritSearch(job, runner, chain).keepUpTo(length);
        if (objection) chain = await this.answer(objection, chain);
      }
    } finally {
      // Only now, since a change that is kept after a revert may edit the lines that its patch expects.
      for (const { change, fault } of this.failures.values()) recordRevert(job, change, fault);
    }
    return (job.kept.length === 0 && this.ending) || { kind: 'done' };
  }

  /** Gives the chain to go on with. */
  private async answer(objection: Objection, chain: readonly Change[]): Promise<readonly Change[]> {
    if (objection.kind === 'fault') return this.drop(chain, objection.index, objection.fault);
    const { job, runner } = this;
    const { prerequisites } = job.run.settings;
    const files = [...(chain.at(-1)?.after.texts.keys() ?? [])];
    if (objection.kind === 'stale') {
      const need = { minimum: prerequisites.min_test_coverage, inCopy: false };
      const file = objection.coverage.get(objection.path);
      const failure = file && coverageFailure(objection.path, file, need);
      return failure ? this.shutOut([objection.path], failure, chain) : chain;
    }
    const { suite, fault } = objection;
    const failure = flakyFailure(suite);
    runner.distrust(suite);
    job.tests.passing = runner.hasTests || null;
    job.tests.failure = fault.run && failureDetails(fault.run);
    this.withdrawBlame(suite);
    if (prerequisites.require_tests_passing)
      return this.shutOut((await runner.bySuite(files)).get(suite) ?? [], failure, chain);
    job.run.warn(`${failure.problem} Changes rest on static checks alone.`);
    job.kept = [];
    return chain;
  }

  /** A prerequisite turns out not to have held for these files. That is no fault of their changes. */
  private async shutOut(
    paths: readonly string[],
    failure: { code: string; problem: string; remedy: string },
    chain: readonly Change[],
  ): Promise<Change[]> {
    const { job } = this;
    for (const path of paths)
      job.files.bar(path, { code: failure.code, reason: failure.problem, remedy: failure.remedy });
    job.run.warn(failure.problem);
    this.ending = { kind: 'shut', failures: [failure] };
    job.kept = [];
    const open = new Set(job.passFileGate(chain.map(({ smell }) => smell)));
    return this.approval.recheck(
      job.planner.start,
      chain.filter(({ smell }) => open.has(smell)),
    );
  }

  private async drop(chain: readonly Change[], index: number, fault: Fault): Promise<Change[]> {
    const { job } = this;
    const [earlier, culprit] = [chain.slice(0, index), chain[index]];
    if (!culprit) return earlier;
    holdBack(job, culprit, fault);
    if (fault.run) job.tests.failure ??= failureDetails(fault.run);
    this.failures.set(culprit.smell.finding, { change: culprit, fault });
    // Later changes can make an earlier one by a model lose its proof; what is left is then tested afresh.
    if (job.kept.length > index) job.kept = [];
    const later = await this.approval.recheck(culprit.before, chain.slice(index + 1));
    const retried = this.mayRetry(culprit)
      ? await this.approval.retry(later.at(-1)?.after ?? culprit.before, culprit)
      : [];
    return [...earlier, ...later, ...retried];
  }

  private withdrawBlame(suite: Suite): void {
    const { code, problem: reason, remedy } = flakyFailure(suite);
    for (const [finding] of [...this.failures].filter(([, { fault }]) => fault.suite === suite)) {
      this.failures.delete(finding);
      this.job.held.set(finding, { code, reason, remedy });
    }
  }

  private mayRetry({ smell, steps }: Change): boolean {
    const count = this.retries.get(smell) ?? 0;
    this.retries.set(smell, count + 1);
    const isWanted =
      this.job.run.settings.refactoring_trigger.retry_on_failure ||
      steps.some(({ source }) => source.isModel);
    return isWanted && count < MAX_RETRIES;
  }
}
