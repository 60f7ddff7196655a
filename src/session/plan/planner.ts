import { join } from 'node:path';
import type { Conventions, Snapshot } from '../../../codemods/engine/contract.js';
import type { Risk } from '../../../codemods/engine/risk.js';
import type { Finding, SmellType, Span } from '../../../codemods/smells/finding.js';
import { overlaps } from '../../../codemods/syntax/ast.js';
import { firstFailure, type Failure } from '../../checks/static/check.js';
import { isMissingPackage } from '../../project/installed.js';
import { pathsOf, spansOf } from '../../project/snapshot/lineage.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import type { FixRequest, FixSource } from '../fix-source.js';
import type { Ranked } from '../triage/index.js';
import { Assessor, type AssessorOptions, type ToolUse } from './assess.js';
import { carryOver } from './carry-over.js';
import { changeOf, type Change, type CheckedFix } from './change.js';
import { DraftChecker } from './draft-checker.js';
import {
  blankHistory,
  CODEMODS,
  findStep,
  isDeadEnd,
  NO_READY_FIX,
  type DeadEnd,
  type History,
} from './search.js';
import { Tries } from './tries.js';

export interface PlannerOptions extends AssessorOptions {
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

interface Way extends Policy {
  readonly tools: ToolUse;
  /** Does not find out why a smell has no ready fix. */
  readonly readyOnly?: boolean;
}

/** Merging copies first spares fixing each of them; the search for a long function flattens its nests as it goes. */
const TURN: Record<SmellType, number> = {
  duplicate_code: 0,
  long_method: 1,
  complex_conditional: 2,
  magic_string: 3,
};
const MAX_STEPS = 8;
/** So often, a smell whose fix fails the check of a draft gets another. Each round costs a compile and a lint. */
const MOST_RETRIES = 2;
/** After so many checks of one draft, each of its fixes is checked on its own. */
const MOST_CHECKS = 8;

/** Any other source must hear at once why its fix was turned down, and may cost money to ask again. */
function drafting(policy: Policy): Way {
  return { ...policy, tools: policy.sources.every((source) => source === CODEMODS) ? 'later' : 'now' };
}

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

function lastOf(chain: readonly Change[], base: ProjectSnapshot): ProjectSnapshot {
  return chain.at(-1)?.after ?? base;
}

function withoutFix(smells: readonly Ranked[], chain: readonly Change[], { choices }: Policy): Ranked[] {
  const planned = new Set(chain.map(({ smell }) => smell));
  return smells.filter((smell) => !planned.has(smell) && !choices?.has(smell.finding));
}

/** Whether the fix of a smell whose turn comes later may yet change its code. */
function holdsLaterSmell({ type, span }: Finding, { findings }: ProjectSnapshot): boolean {
  const isOnIt = ({ path, range }: Span): boolean => path === span.path && overlaps(range, span.range);
  return (
    type === 'long_method' &&
    findings.some((other) => TURN[other.type] > TURN[type] && spansOf(other).some(isOnIt))
  );
}

/**
 * Plans fixes one after another, each on the text that the last one left. A draft is made under the cheap checks
 * alone; the compiler and the linter then see all of it at once. Writes nothing.
 */
export class Planner {
  readonly tries = new Tries();
  private readonly conventions = new Map<string, Conventions>();
  readonly assessor: Assessor;

  constructor(
    readonly start: ProjectSnapshot,
    private readonly options: PlannerOptions,
  ) {
    this.assessor = new Assessor(options);
  }

  get context(): Snapshot {
    return this.contextOf(this.start);
  }

  /** Reads the conventions of a smell's files, which `contextOf` knows from then on. */
  async prepare(finding: Finding): Promise<void> {
    const { linter } = this.options;
    for (const path of pathsOf(finding))
      if (linter && !this.conventions.has(path))
        this.conventions.set(path, await linter.conventionsFor(path));
  }

  /**
   * The engine's view of a snapshot. Its types are estimates, since every fix is checked in full before it is kept.
   * While `isTrusted`, they find fault with nothing.
   */
  contextOf(snapshot: ProjectSnapshot, isTrusted = (): boolean => false): Snapshot {
    const estimates = this.assessor.compiler.estimatesOf(snapshot.read, this.start.read);
    const { read, mentions, filesWith, resolve } = snapshot;
    return {
      thresholds: this.options.thresholds,
      read,
      mentions,
      filesWith,
      resolve,
      isMissing: (from, name) => isMissingPackage(join(this.options.root, from), name),
      conventions: (path) => this.conventions.get(path) ?? {},
      types: {
        ...estimates,
        newErrors: (changes) => (isTrusted() ? [] : estimates.newErrors(changes)),
        keepsExportedTypes: (...question) => isTrusted() || estimates.keepsExportedTypes(...question),
      },
    };
  }

  /** `smells` come by falling ROI, which chooses the `limit` that are taken; one with no fix uses up no place. */
  async plan(smells: readonly Ranked[], limit: number, policy: Policy): Promise<Change[]> {
    this.assessor.compiler.expect(smells.slice(0, limit).flatMap(({ finding }) => pathsOf(finding)));
    const chain: Change[] = [];
    const waiting = [...smells];
    let isRevised = false;
    while (waiting.length > 0 && chain.length < limit) {
      const base = lastOf(chain, this.start);
      const draft = await this.draft(base, waiting, limit - chain.length, policy);
      const checked = await this.checked(base, draft, policy);
      isRevised ||= checked !== draft;
      chain.push(...checked);
    }
    if (isRevised) {
      // A fix that was turned down may have removed other smells on its way, which are now back.
      const [base, way] = [lastOf(chain, this.start), { ...policy, sources: [CODEMODS] }];
      const draft = await this.retried(base, withoutFix(smells, chain, policy), limit - chain.length, way);
      chain.push(...(await this.checked(base, draft, way)));
    }
    await this.explainLeft(lastOf(chain, this.start), policy);
    return chain;
  }

  /** Plans an earlier change again on another snapshot. If its code has not changed, it keeps its very fix. */
  async replan(snapshot: ProjectSnapshot, change: Change, policy: Policy): Promise<Change[]> {
    const carried = carryOver(change, snapshot);
    const isSame = change.edits.every(({ path, before }) => snapshot.read(path) === before);
    const checks = this.assessor.checksFor(change.steps[0].source);
    const isSound = carried && (isSame || !(await firstFailure(checks, snapshot, carried.after)));
    return isSound ? [carried] : this.planEach(snapshot, [change.smell], policy);
  }

  /** Each fix is checked in full as it comes. */
  planEach(base: ProjectSnapshot, smells: readonly Ranked[], policy: Policy): Promise<Change[]> {
    return this.chainOf(base, smells, { ...policy, tools: 'now' });
  }

  /** One try at a finding as it stands in `snapshot`, which leaves no mark on the plan. */
  attempt(
    snapshot: ProjectSnapshot,
    finding: Finding,
    policy: Policy,
    tools: ToolUse = 'now',
  ): Promise<CheckedFix | DeadEnd> {
    return this.search(snapshot, finding, { ...policy, tools }, blankHistory());
  }

  private async explainLeft(snapshot: ProjectSnapshot, policy: Policy): Promise<void> {
    for (const [original, finding] of this.tries.unexplained(snapshot)) {
      if (this.tries.mayExplain(finding))
        await this.step(original, snapshot, finding, { ...policy, sources: [CODEMODS], tools: 'never' });
      else this.tries.note(original, { finding, snapshot, deadEnd: NO_READY_FIX });
    }
  }

  /** Takes smells from `waiting` until `limit` of them have a fix. */
  private async draft(
    base: ProjectSnapshot,
    waiting: Ranked[],
    limit: number,
    policy: Policy,
  ): Promise<Change[]> {
    const chain: Change[] = [];
    const tried: Ranked[] = [];
    while (waiting.length > 0 && chain.length < limit) {
      const smells = inWorkingOrder(waiting.splice(0, limit - chain.length));
      chain.push(...(await this.chainOf(lastOf(chain, base), smells, drafting(policy))));
      tried.push(...smells);
    }
    const left = withoutFix(tried, chain, policy);
    return [...chain, ...(await this.retried(lastOf(chain, base), left, limit - chain.length, policy))];
  }

  /** A later change to the same code may have cleared the way. Only codemods cost nothing to ask again. */
  private async retried(
    base: ProjectSnapshot,
    smells: readonly Ranked[],
    limit: number,
    policy: Policy,
  ): Promise<Change[]> {
    const chain: Change[] = [];
    for (const smell of smells) {
      const snapshot = lastOf(chain, base);
      if (chain.length < limit && this.tries.hasChanged(smell.finding, snapshot))
        chain.push(...(await this.chainOf(snapshot, [smell], drafting({ ...policy, sources: [CODEMODS] }))));
    }
    return chain;
  }

  /** The draft, with the fixes that the compiler or the linter objects to planned again, or left out. */
  private async checked(
    base: ProjectSnapshot,
    draft: readonly Change[],
    policy: Policy,
  ): Promise<readonly Change[]> {
    const checker = new DraftChecker(base, this.assessor.codemodChecks, this.options.signal);
    let chain = draft;
    for (let round = 1; round <= MOST_CHECKS; round++) {
      const verdicts = await checker.check(chain);
      if (!verdicts) return chain;
      if (verdicts.size === 0) break;
      const revised: Change[] = [];
      for (const change of chain)
        revised.push(
          ...(await this.revised(
            lastOf(revised, base),
            change,
            verdicts,
            drafting(policy),
            round <= MOST_RETRIES,
          )),
        );
      chain = revised;
    }
    // The problem could not be traced to a fix.
    return this.planEach(
      base,
      draft.map(({ smell }) => smell),
      policy,
    );
  }

  /** A change of a draft on another snapshot. It keeps its fixes up to the first that is blamed. */
  private async revised(
    base: ProjectSnapshot,
    change: Change,
    verdicts: ReadonlyMap<CheckedFix, Failure>,
    way: Way,
    mayRetry: boolean,
  ): Promise<Change[]> {
    const { smell, steps } = change;
    const blamed = steps.find((step) => verdicts.has(step));
    const [first, ...rest] = blamed ? steps.slice(0, steps.indexOf(blamed)) : steps;
    const kept = first && carryOver(blamed ? changeOf(smell, change.before, [first, ...rest]) : change, base);
    const verdict = blamed && verdicts.get(blamed);
    const isRefuted =
      verdict !== undefined && blamed !== undefined && this.tries.learn(smell.finding, blamed, verdict);
    if (blamed ? isRefuted && !mayRetry : kept) return kept ? [kept] : [];
    const [head, ...tail] = await this.stepsFor(smell.finding, base, way, kept?.steps);
    return head ? [changeOf(smell, base, [head, ...tail])] : [];
  }

  private async chainOf(base: ProjectSnapshot, smells: readonly Ranked[], way: Way): Promise<Change[]> {
    const chain: Change[] = [];
    for (const smell of smells) {
      const snapshot = lastOf(chain, base);
      const [first, ...rest] = await this.stepsFor(smell.finding, snapshot, way);
      if (first) chain.push(changeOf(smell, snapshot, [first, ...rest]));
    }
    return chain;
  }

  /** Goes on from `taken` while fixes bring the smell down, following it into the helpers that they make. */
  private async stepsFor(
    original: Finding,
    base: ProjectSnapshot,
    way: Way,
    taken: readonly CheckedFix[] = [],
  ): Promise<CheckedFix[]> {
    this.options.onSmell?.(original);
    const choice = way.choices?.get(original);
    if (choice) {
      // A user gets what they chose, and nothing on top of it.
      const [finding = original] = base.remainsOf(original);
      const step = await this.step(original, base, finding, { ...way, sources: [choice], tools: 'now' });
      return step ? [step] : [];
    }
    const steps = [...taken];
    const stuck = new Set<string>();
    while (steps.length < MAX_STEPS) {
      const snapshot = steps.at(-1)?.after ?? base;
      const finding = snapshot.remainsOf(original).find(({ id }) => !stuck.has(id));
      if (!finding) break;
      const step = await this.step(original, snapshot, finding, way);
      if (step) steps.push(step);
      else stuck.add(finding.id);
    }
    return steps;
  }

  private async step(
    original: Finding,
    snapshot: ProjectSnapshot,
    finding: Finding,
    way: Way,
  ): Promise<CheckedFix | undefined> {
    const history = this.tries.historyOf(original);
    // The search for fixes that a run will not take is the dearest of all, and only tells why the smell is left.
    const isPutOff = way.tools === 'later' && !way.eager && holdsLaterSmell(finding, snapshot);
    const readyOnly = isPutOff || (way.tools === 'later' && !way.eager && !this.tries.mayExplain(finding));
    const outcome = await this.search(snapshot, finding, { ...way, readyOnly }, history);
    if (!isDeadEnd(outcome)) return outcome;
    const deadEnd = readyOnly && !outcome.fix ? NO_READY_FIX : outcome;
    this.tries.note(original, { finding, snapshot, deadEnd: isPutOff ? undefined : deadEnd });
    return undefined;
  }

  private async search(
    snapshot: ProjectSnapshot,
    finding: Finding,
    way: Way,
    history: History,
  ): Promise<CheckedFix | DeadEnd> {
    const { assessor, options } = this;
    const isTyped = way.typed !== false;
    if (isTyped) await this.prepare(finding);
    const typeErrors = (): number => history.failures.filter(({ stage }) => stage === 'types').length;
    // A merge finds its signature by trial. Any other fix is presumed well typed until one has proved otherwise.
    const view = this.contextOf(snapshot, () => finding.type !== 'duplicate_code' && typeErrors() === 0);
    // After a second type error, it may be the estimates that are at fault.
    const types = typeErrors() > 1 ? assessor.compiler.typesOf(snapshot.read) : view.types;
    const { readyOnly } = way;
    const context = {
      ...view,
      callerChecksTypes: true,
      readyOnly,
      takesOnlyReady: !way.eager,
      types: isTyped ? types : undefined,
    };
    const { signal, preemptibly } = options;
    const tools = isTyped ? way.tools : 'never';
    return findStep({ ...way, tools, snapshot, finding, history, context, assessor, signal, preemptibly });
  }
}
