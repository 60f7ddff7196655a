import type { Snapshot, Risk } from '../../../codemods/engine/contract.js';
import type { Finding, SmellType } from '../../../codemods/smells/finding.js';
import type { Ranked } from '../triage/index.js';
import { createTypeOracle } from '../../project/compiler/oracle.js';
import type { FailedFix, FixRequest, FixSource } from '../fix-source.js';
import type { StaticChecks } from './assess.js';
import { changeOf, type Change, type CheckedFix } from './change.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import { pathsOf } from '../../project/snapshot/lineage.js';
import { CODEMODS, findStep, isDeadEnd, type DeadEnd, type History } from './search.js';

export interface PlannerOptions extends Omit<StaticChecks, 'types'> {
  readonly signal: AbortSignal;
  readonly preemptibly?: FixRequest['preemptibly'];
  /** Told of each smell as its turn comes. */
  readonly onSmell?: (finding: Finding) => void;
}

/** What a fix may be: who proposes it, and how risky. */
export interface Policy {
  readonly sources: readonly FixSource[];
  readonly maxRisk: Risk;
  /** Also takes fixes that are safe but not ready. */
  readonly eager?: boolean;
  /** By smell: the source of the one fix that a user chose for it. The scan need not hold that smell. */
  readonly choices?: ReadonlyMap<Finding, FixSource>;
  /** False to do without the compiler, where a fix is only described. */
  readonly typed?: boolean;
}

interface FailedTry {
  readonly id: string;
  readonly deadEnd: DeadEnd;
  readonly snapshot: ProjectSnapshot;
}

/** Merging copies first spares fixing each of them; flattening first may leave a function short enough. */
const TURN: Record<SmellType, number> = {
  duplicate_code: 0,
  complex_conditional: 1,
  long_method: 2,
  magic_string: 3,
};
const MAX_ROUNDS = 8;

function isInside({ finding: inner }: Ranked, { finding: outer }: Ranked): boolean {
  const [a, b] = [inner.span, outer.span];
  return inner !== outer && a.path === b.path && b.range[0] <= a.range[0] && a.range[1] <= b.range[1];
}

function inWorkingOrder(smells: readonly Ranked[]): Ranked[] {
  const long = smells.filter(({ finding }) => finding.type === 'long_method');
  const depths = new Map(long.map((smell) => [smell, long.filter((other) => isInside(smell, other)).length]));
  return smells.toSorted(
    (a, b) => TURN[a.finding.type] - TURN[b.finding.type] || (depths.get(b) ?? 0) - (depths.get(a) ?? 0),
  );
}

export function orderSources(others: readonly FixSource[]): FixSource[] {
  const placed = (order: FixSource['order']): FixSource[] =>
    others.filter((source) => source.order === order);
  return [...placed('before'), CODEMODS, ...placed('after')];
}

/** Plans fixes one after another, each on the text that the last one left. Writes nothing. */
export class Planner {
  /** By the smell of the first scan: what stopped each try, and the texts that it was made on. */
  private readonly deadEnds = new Map<Finding, FailedTry[]>();
  private readonly histories = new Map<Finding, History>();
  private readonly checks: StaticChecks;
  /** The draft that the compiler sees. */
  private current: ProjectSnapshot;

  constructor(
    readonly start: ProjectSnapshot,
    private readonly options: PlannerOptions,
  ) {
    this.current = start;
    this.checks = { ...options, types: createTypeOracle(options.root, (path) => this.current.read(path)) };
  }

  get context(): Snapshot {
    this.current = this.start;
    const { read, mentions, filesWith, resolve } = this.start;
    return {
      thresholds: this.options.thresholds,
      read,
      mentions,
      filesWith,
      resolve,
      types: this.checks.types,
    };
  }

  /** `smells` come by falling ROI, which chooses the `limit` that are taken; one with no fix uses up no place. */
  async plan(smells: readonly Ranked[], limit: number, policy: Policy): Promise<Change[]> {
    const chain: Change[] = [];
    const waiting = [...smells];
    const tried: Ranked[] = [];
    while (waiting.length > 0 && chain.length < limit) {
      const batch = inWorkingOrder(waiting.splice(0, limit - chain.length));
      chain.push(...(await this.planEach(chain.at(-1)?.after ?? this.start, batch, policy)));
      tried.push(...batch);
    }
    // A later change in the same file may have cleared the way. Only codemods cost nothing to ask again.
    const planned = new Set(chain.map(({ smell }) => smell));
    for (const smell of tried.filter((other) => !planned.has(other))) {
      const snapshot = chain.at(-1)?.after ?? this.start;
      const isStuck = snapshot
        .remainsOf(smell.finding)
        .every((finding) => this.knownDeadEnd(snapshot, finding));
      if (chain.length >= limit || isStuck || policy.choices?.has(smell.finding)) continue;
      chain.push(...(await this.planEach(snapshot, [smell], { ...policy, sources: [CODEMODS] })));
    }
    return chain;
  }

  /** Plans an earlier change again on another draft. If its file has not changed, it keeps its very fix. */
  async replan(snapshot: ProjectSnapshot, change: Change, policy: Policy): Promise<Change[]> {
    const replayed = snapshot === change.before ? change : this.replay(snapshot, change);
    return replayed ? [replayed] : this.planEach(snapshot, [change.smell], policy);
  }

  async planEach(base: ProjectSnapshot, smells: readonly Ranked[], policy: Policy): Promise<Change[]> {
    const chain: Change[] = [];
    for (const smell of smells) {
      const snapshot = chain.at(-1)?.after ?? base;
      const [first, ...rest] = await this.stepsFor(smell.finding, snapshot, policy);
      if (first) chain.push(changeOf(smell, snapshot, [first, ...rest]));
    }
    return chain;
  }

  /** One try at a finding as it stands in `draft`, which leaves no mark on the plan. */
  async attempt(
    snapshot: ProjectSnapshot,
    finding: Finding,
    policy: Policy,
    history = blankHistory(),
  ): Promise<CheckedFix | DeadEnd> {
    this.current = snapshot;
    const checks =
      policy.typed === false ? { ...this.checks, types: undefined, linter: undefined } : this.checks;
    const { signal, preemptibly } = this.options;
    return findStep({ ...policy, snapshot, finding, history, checks, signal, preemptibly });
  }

  /** What stopped the last try at a smell of the first scan. */
  deadEndOf(original: Finding): DeadEnd | undefined {
    return this.deadEnds.get(original)?.at(-1)?.deadEnd;
  }

  /** What stops a finding of `draft`, if it has been tried on the very texts that it is in now. */
  knownDeadEnd(snapshot: ProjectSnapshot, finding: Finding): DeadEnd | undefined {
    const tries = this.deadEnds.get(snapshot.originOf(finding) ?? finding) ?? [];
    const isOnSameText = (earlier: ProjectSnapshot): boolean =>
      pathsOf(finding).every((path) => earlier.read(path) === snapshot.read(path));
    return tries.findLast((attempt) => attempt.id === finding.id && isOnSameText(attempt.snapshot))?.deadEnd;
  }

  noteRevert({ smell, steps }: Change, failure: Omit<FailedFix, 'source' | 'fix'>): void {
    const history = this.historyOf(smell.finding);
    const { source, fix } = steps.findLast((step) => step.source.isModel) ?? steps[0];
    history.failures.push({ source: source.name, fix, ...failure });
    for (const { signature } of steps) history.reverted.add(signature);
  }

  /** Goes on while fixes bring the smell down, following it into the helpers that they make. */
  private async stepsFor(original: Finding, base: ProjectSnapshot, policy: Policy): Promise<CheckedFix[]> {
    const steps: CheckedFix[] = [];
    const stuck = new Set<string>();
    this.options.onSmell?.(original);
    const choice = policy.choices?.get(original);
    if (choice) return this.chosenStep(original, base, { ...policy, sources: [choice] });
    while (steps.length < MAX_ROUNDS) {
      const snapshot = steps.at(-1)?.after ?? base;
      const finding = snapshot.remainsOf(original).find(({ id }) => !stuck.has(id));
      if (!finding) break;
      const outcome = await this.attempt(snapshot, finding, policy, this.historyOf(original));
      if (isDeadEnd(outcome)) {
        this.noteDeadEnd(original, { id: finding.id, deadEnd: outcome, snapshot });
        stuck.add(finding.id);
      } else {
        steps.push(outcome);
      }
    }
    return steps;
  }

  /** A user gets what they chose, and nothing on top of it. */
  private async chosenStep(
    original: Finding,
    snapshot: ProjectSnapshot,
    policy: Policy,
  ): Promise<CheckedFix[]> {
    const [finding = original] = snapshot.remainsOf(original);
    const outcome = await this.attempt(snapshot, finding, policy, this.historyOf(original));
    if (!isDeadEnd(outcome)) return [outcome];
    this.noteDeadEnd(original, { id: finding.id, deadEnd: outcome, snapshot });
    return [];
  }

  private noteDeadEnd(original: Finding, failed: FailedTry): void {
    this.deadEnds.set(original, [...(this.deadEnds.get(original) ?? []), failed]);
  }

  /** A fix across files may lean on a helper that was taken back, so only a one-file change is carried over. */
  private replay(snapshot: ProjectSnapshot, change: Change): Change | undefined {
    const [edit, ...others] = change.edits;
    if (!edit?.after || others.length > 0 || snapshot.read(edit.path) !== edit.before) return undefined;
    if (change.smell.finding.type === 'duplicate_code' && pathsOf(change.smell.finding).length > 1)
      return undefined;
    const names = change.steps.flatMap(({ fix }) => fix.names.map(({ name }) => name));
    if (names.some((name) => snapshot.changesMention(name) && !change.before.changesMention(name)))
      return undefined;
    const after = snapshot.with([{ path: edit.path, text: edit.after }]);
    return { ...change, before: snapshot, after };
  }

  private historyOf(original: Finding): History {
    const history = this.histories.get(original) ?? blankHistory();
    this.histories.set(original, history);
    return history;
  }
}

function blankHistory(): History {
  return { failures: [], reverted: new Set() };
}
