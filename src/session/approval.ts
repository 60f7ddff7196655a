import { withinRisk, type Risk } from '../../codemods/engine/risk.js';
import type { Ranked } from './triage/index.js';
import type { Job } from './job.js';
import type { OfferItem } from './options.js';
import { riskOf, signatureOf, type Change, type Obstacle } from './plan/change.js';
import type { ProjectSnapshot } from '../project/snapshot/snapshot.js';
import { pathsOf } from '../project/snapshot/lineage.js';
import { itemOf, Picking } from './picking.js';
import { NOT_READY } from './plan/search.js';
import { lowestRisk } from './run-context.js';

const WINDOW_SECONDS = 5;
const DECLINED: Obstacle = { code: 'declined', reason: 'Its fix was offered, and declined.' };
const SKIPPED: Obstacle = { ...DECLINED, reason: 'Its fix was offered, and skipped.' };
const NOT_SHOWN: Obstacle = { ...DECLINED, reason: 'The choosing ended before its turn.' };

function needsApproval(why: string): Obstacle {
  return {
    code: 'needs-approval',
    reason: `It needs approval, because ${why}.`,
    remedy: 'Run this again with --yes.',
  };
}

export function tooLittleRoiAlone({ run }: Job, { roi }: Ranked): Obstacle | undefined {
  const { min_roi_multiplier: minimum } = run.settings.refactoring_trigger.auto_invoke_conditions;
  if (roi.multiplier >= minimum) return undefined;
  return needsApproval(
    `its estimated ROI of ${roi.multiplier}x is under the ${minimum}x for unattended runs`,
  );
}

export function tooLittleCoverageAlone({ run, tests }: Job, { finding }: Ranked): Obstacle | undefined {
  const { min_test_coverage: minimum } = run.settings.refactoring_trigger.auto_invoke_conditions;
  const path = pathsOf(finding).find((file) => (tests.coverage.get(file) ?? 0) < minimum);
  return path
    ? needsApproval(`${path} does not have the ${minimum}% coverage for unattended runs`)
    : undefined;
}

/** Who has agreed to which change. What is planned again later stays within what they agreed to. */
export class Approval {
  /** Smells whose every fix is shown first, and the fixes that were accepted. */
  private readonly reviewed = new Map<Ranked, Set<string>>();
  private readonly riskAgreed = new Map<Ranked, Risk>();

  constructor(private readonly job: Job) {}

  /** The changes that go ahead; none when the user cancels. `smells` are all that passed the gate. */
  async obtain(planned: readonly Change[], smells: readonly Ranked[]): Promise<readonly Change[]> {
    const { run, planner } = this.job;
    if (run.isApproved || run.isUnattended) return planned;
    const automatic = planned.filter((change) => this.goesAheadAlone(change));
    const rest = planned.filter((change) => !automatic.includes(change));
    const isCancelled =
      automatic.length > 0 &&
      !(await run.ask((dialog, signal) => dialog.countDown(this.itemsOf(automatic), WINDOW_SECONDS, signal)));
    if (isCancelled) return this.decline(planned);
    const unplanned = smells.filter((smell) => !planned.some((change) => change.smell === smell));
    const waiting = unplanned.filter(({ finding }) => planner.tries.deadEndOf(finding)?.code === NOT_READY);
    const isWorthAsking = rest.length > 0 || (waiting.length > 0 && automatic.length === 0);
    const answer = isWorthAsking
      ? await run.ask((dialog, signal) => dialog.offer(this.itemsOf(rest), waiting.length, signal))
      : 'all';
    for (const change of planned) this.riskAgreed.set(change.smell, riskOf(change));
    if (answer === 'all') return planned;
    if (answer !== 'each') this.decline(rest);
    const chain = await this.recheck(planner.start, automatic);
    const inTurn = new Set([...rest.map(({ smell }) => smell), ...waiting, ...unplanned]);
    return answer === 'each' ? this.pickEach(chain, [...inTurn], rest) : chain;
  }

  /** Plans these changes again on `base`, asking about each that the user wanted to see. */
  async recheck(base: ProjectSnapshot, changes: readonly Change[]): Promise<Change[]> {
    const chain: Change[] = [];
    for (const change of changes) {
      const snapshot = chain.at(-1)?.after ?? base;
      chain.push(
        ...(await this.accepted(await this.job.planner.replan(snapshot, change, this.policyFor(change)))),
      );
    }
    return chain;
  }

  /** The next-best fix for a smell whose fix was reverted, if there is one. */
  async retry(base: ProjectSnapshot, change: Change): Promise<Change[]> {
    return this.accepted(await this.job.planner.planEach(base, [change.smell], this.policyFor(change)));
  }

  private policyFor({ smell }: Change): Job['policy'] {
    const { policy } = this.job;
    return { ...policy, maxRisk: lowestRisk(policy.maxRisk, this.riskAgreed.get(smell)) };
  }

  private async accepted([change]: readonly Change[]): Promise<Change[]> {
    if (!change) return [];
    const seen = this.reviewed.get(change.smell);
    const signature = signatureOf(change.edits);
    if (!seen || seen.has(signature)) return [change];
    const isWanted = await this.job.run.ask((dialog, signal) =>
      dialog.confirm(itemOf(this.job, change), signal),
    );
    if (!isWanted) return this.decline([change]);
    seen.add(signature);
    return [change];
  }

  private decline(changes: readonly Change[]): [] {
    for (const { smell } of changes) this.job.held.set(smell.finding, DECLINED);
    return [];
  }

  private goesAheadAlone(change: Change): boolean {
    const { job } = this;
    const trigger = job.run.settings.refactoring_trigger;
    const maxRisk = lowestRisk(trigger.auto_invoke_conditions.max_risk, 'medium');
    const obstacle = tooLittleRoiAlone(job, change.smell) ?? tooLittleCoverageAlone(job, change.smell);
    return !trigger.ask_before_invoking && !obstacle && withinRisk(riskOf(change), maxRisk);
  }

  private itemsOf(changes: readonly Change[]): OfferItem[] {
    return changes
      .map((change) => itemOf(this.job, change))
      .sort((a, b) => b.smell.roi.multiplier - a.smell.roi.multiplier);
  }

  /** Each smell is shown on the text that the choices before it have left. */
  private async pickEach(
    chain: Change[],
    smells: readonly Ranked[],
    planned: readonly Change[],
  ): Promise<Change[]> {
    const { job } = this;
    const shown = new Set<Ranked>();
    for (const [index, smell] of smells.entries()) {
      const snapshot = chain.at(-1)?.after ?? job.planner.start;
      if (snapshot.remainsOf(smell.finding).length === 0) continue;
      if (this.endsAtLimit(chain)) break;
      shown.add(smell);
      const own = planned.find((change) => change.smell === smell);
      const [first] = own ? await job.planner.replan(snapshot, own, this.policyFor(own)) : [];
      const outcome = await new Picking(job, smell, snapshot, first).run({
        number: index + 1,
        count: smells.length,
      });
      if (outcome === 'quit') break;
      if (outcome !== 'skip') chain.push(this.agreeTo(outcome));
    }
    // Only now, since Ctrl-C is no answer to any of them.
    const left = planned.filter(({ smell }) => !chain.some((change) => change.smell === smell));
    for (const { smell } of left) job.held.set(smell.finding, shown.has(smell) ? SKIPPED : NOT_SHOWN);
    return chain;
  }

  private endsAtLimit(chain: readonly Change[]): boolean {
    const { settings, progress } = this.job.run;
    const { max_smells_per_invocation: limit } = settings.refactorable_smells;
    if (chain.length < limit) return false;
    progress.note(
      `That reaches the limit of ${limit} for one run. For the rest, run this again, or raise --max.`,
    );
    return true;
  }

  /** A choice is worked out again as it was made. A planned fix may come out otherwise, and is then shown again. */
  private agreeTo(change: Change): Change {
    const { smell, edits } = change;
    this.job.held.delete(smell.finding);
    this.riskAgreed.set(smell, riskOf(change));
    if (!this.job.choices.has(smell.finding)) this.reviewed.set(smell, new Set([signatureOf(edits)]));
    return change;
  }
}
