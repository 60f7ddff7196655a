import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  isReady,
  isRefusal,
  type Concern,
  type Fix,
  type Refusal,
  type Snapshot,
} from '../../../codemods/engine/contract.js';
import { withinRisk, type Risk } from '../../../codemods/engine/risk.js';
import { proposeFixes } from '../../../codemods/refactorings/index.js';
import type { Finding } from '../../../codemods/smells/finding.js';
import { pathsOf } from '../../project/snapshot/lineage.js';
import { UserError } from '../../project/user-error.js';
import type { FailedFix, FixRequest, FixSource } from '../fix-source.js';
import { isRejection, type Assessor, type Rejection, type ToolUse } from './assess.js';
import { signatureOf, type Obstacle, type CheckedFix } from './change.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';

export const CODEMODS: FixSource = {
  name: 'codemod',
  order: 'before',
  usesCodemods: true,
  async *propose({ finding, context, preemptibly = (work) => work() }) {
    const proposals = preemptibly(() => proposeFixes(finding, context)[Symbol.iterator]());
    const advance = (): IteratorResult<Fix | Refusal> => preemptibly(() => proposals.next());
    for (let next = advance(); !next.done; next = advance()) yield next.value;
  },
};

/** What is known of one smell from earlier tries. */
export interface History {
  readonly failures: FailedFix[];
  /** The signatures of fixes that were reverted. */
  readonly reverted: Set<string>;
  /** By signature, the fixes that the compiler or the linter turned down when they checked a draft. */
  readonly turnedDown: Map<string, Rejection>;
  /** The lint rules whose own fixes its code needs. */
  readonly rulesToFix: Set<string>;
  /** A fix of the codemods that is to be assessed again, with no need to search for it. */
  pending?: Pick<CheckedFix, 'fix' | 'before'>;
}

export function blankHistory(): History {
  return {
    failures: [],
    reverted: new Set(),
    turnedDown: new Map(),
    rulesToFix: new Set(),
  };
}

export interface Search {
  readonly snapshot: ProjectSnapshot;
  readonly finding: Finding;
  readonly sources: readonly FixSource[];
  readonly maxRisk: Risk;
  readonly eager?: boolean;
  readonly history: History;
  /** The engine's view of `snapshot`. */
  readonly context: Snapshot;
  readonly assessor: Assessor;
  readonly tools: ToolUse;
  readonly signal: AbortSignal;
  readonly preemptibly: FixRequest['preemptibly'];
}

export interface DeadEnd extends Obstacle {
  readonly steps?: readonly string[];
  /** A fix that was at hand but not allowed. */
  readonly fix?: Fix;
}

/** Of one source, for one finding. A failed static check costs no test run, but it does cost a compile. */
const MAX_PROPOSALS = 6;

const NO_FIX: DeadEnd = { code: 'no-fix', reason: 'No codemod applies to it.' };

/** The code of a smell whose fix is safe, but waits for a name or a decision. */
export const NOT_READY = 'not-ready';

export const NO_READY_FIX: DeadEnd = {
  code: 'no-ready-fix',
  reason: 'No fix for it is ready, and it is too long to work out the others in passing.',
};

/** A reason tells this many concerns. `options` lists them all. */
const MOST_CONCERNS = 3;

function summaryOf(concerns: readonly Concern[]): string {
  const names = new Set(concerns.flatMap(({ name }) => name ?? []));
  const countsNames = concerns.length > MOST_CONCERNS && names.size > 1;
  const all = [
    ...(countsNames ? [`${names.size} names need a look`] : []),
    ...concerns.filter(({ name }) => !countsNames || name === undefined).map(({ message }) => message),
  ];
  const more = all.length - MOST_CONCERNS;
  return [...all.slice(0, MOST_CONCERNS), ...(more > 0 ? [`and ${more} more`] : [])].join('; ');
}

function notReady(fix: Fix): DeadEnd {
  const concerns = summaryOf(fix.concerns ?? []);
  return { code: NOT_READY, reason: `Its fix waits for a name or a decision: ${concerns}.`, fix };
}

function signatureOfFix({ changes }: Fix, snapshot: ProjectSnapshot): string {
  return signatureOf(changes.map(({ path, text }) => ({ path, before: snapshot.read(path), after: text })));
}

export function turnedDown({ name }: FixSource, fix: Fix, { stage, message }: Rejection): DeadEnd {
  const reason = `The ${name}'s fix was turned down, because ${message}`;
  return { code: `failed-${stage}`, reason: reason.replace(/\.?$/, '.'), fix };
}

class Searcher {
  private readonly request: FixRequest;
  private readonly refusals: Refusal[] = [];
  /** In the order in which they were met. */
  readonly deadEnds: DeadEnd[] = [];

  constructor(private readonly search: Search) {
    const { finding, history, context, signal, preemptibly } = search;
    this.request = {
      finding,
      context,
      failures: history.failures,
      refusals: this.refusals,
      signal,
      preemptibly,
    };
  }

  /** A source that throws costs this smell its fix, and the run nothing. */
  async ask(source: FixSource): Promise<CheckedFix | undefined> {
    try {
      return await this.firstThatPasses(source);
    } catch (error) {
      this.search.signal.throwIfAborted();
      if (error instanceof UserError) throw error;
      const cause = error instanceof Error ? error.message : String(error);
      this.deadEnds.push({ code: 'codemod-error', reason: `The ${source.name} broke down on it: ${cause}` });
      return undefined;
    }
  }

  private async firstThatPasses(source: FixSource): Promise<CheckedFix | undefined> {
    let proposals = 0;
    await this.heedSignals();
    const again = source === CODEMODS ? await this.reconsider() : undefined;
    if (again) return again;
    for await (const proposal of source.propose(this.request)) {
      await this.heedSignals();
      // Ready fixes come first, so there is none to wait for after this one.
      if (!isRefusal(proposal) && !this.mayTake(source, proposal)) {
        this.deadEnds.unshift(notReady(proposal));
        break;
      }
      const step = isRefusal(proposal) ? this.noteRefusal(proposal) : await this.consider(source, proposal);
      if (step) return source === CODEMODS ? this.polish(step) : step;
      if (++proposals >= MAX_PROPOSALS) break;
      await this.heedSignals();
    }
    return undefined;
  }

  private async reconsider(): Promise<CheckedFix | undefined> {
    const { history, snapshot, finding } = this.search;
    const { pending } = history;
    history.pending = undefined;
    const paths = [...pathsOf(finding), ...(pending?.fix.changes.map(({ path }) => path) ?? [])];
    if (!pending || paths.some((path) => pending.before.read(path) !== snapshot.read(path))) return undefined;
    return this.consider(CODEMODS, pending.fix);
  }

  private mayTake({ isChosen }: FixSource, fix: Fix): boolean {
    return isChosen === true || this.search.eager === true || isReady(fix);
  }

  /** Planning is synchronous work. Two turns make sure that the event loop has polled for signals in between. */
  private async heedSignals(): Promise<void> {
    await nextTurn();
    await nextTurn();
    this.search.signal.throwIfAborted();
  }

  private noteRefusal(refusal: Refusal): undefined {
    this.refusals.push(refusal);
    this.deadEnds.push({ code: refusal.reason, reason: refusal.message, steps: refusal.steps });
  }

  private async consider(source: FixSource, fix: Fix): Promise<CheckedFix | undefined> {
    const { snapshot, maxRisk, history } = this.search;
    if (!withinRisk(fix.risk, maxRisk)) {
      const reason = `Its fix has ${fix.risk} risk, and this run takes no more than ${maxRisk}.`;
      this.deadEnds.push({ code: 'too-risky', reason, fix });
      return undefined;
    }
    const signature = signatureOfFix(fix, snapshot);
    if (history.reverted.has(signature)) return undefined;
    const known = history.turnedDown.get(signature);
    const outcome = known ?? (await this.assess(source, fix));
    if (!isRejection(outcome)) return { source, signature, ...outcome };
    if (!known) history.failures.push({ source: source.name, fix, ...outcome });
    this.deadEnds.push(turnedDown(source, fix, outcome));
    return undefined;
  }

  private async assess(
    source: FixSource,
    fix: Fix,
  ): Promise<Omit<CheckedFix, 'source' | 'signature'> | Rejection> {
    const { snapshot, finding, assessor, tools, history } = this.search;
    const proposal = { snapshot, finding, fix, source, tools, rulesToFix: history.rulesToFix };
    const after = await assessor.assess(proposal);
    if (isRejection(after)) return after;
    const compared = await assessor.compare(proposal, after);
    if (isRejection(compared)) return compared;
    // The texts as tidied, so that a plan holds each only once.
    const changes = fix.changes.map(({ path, text }) => ({ path, text: after.read(path) ?? text }));
    return { fix: { ...fix, changes }, before: snapshot, after, isChecked: tools !== 'later', ...compared };
  }

  private async polish(step: CheckedFix): Promise<CheckedFix> {
    const polisher = this.search.sources.find(({ polish }) => polish);
    const fix = (await polisher?.polish?.(step.fix, this.request)) ?? step.fix;
    if (fix === step.fix) return step;
    const outcome = await this.assess(step.source, fix);
    return isRejection(outcome) ? step : { ...step, ...outcome };
  }
}

/** The first fix, from the first source that has one, that passes the static checks. */
export async function findStep(search: Search): Promise<CheckedFix | DeadEnd> {
  const searcher = new Searcher(search);
  for (const source of search.sources) {
    const step = await searcher.ask(source);
    if (step) return step;
  }
  const [first = NO_FIX, ...later] = searcher.deadEnds;
  const last = later.at(-1);
  // What a model or a transform ran into afterwards is news too.
  const isNews = last && search.sources.length > 1 && last.reason !== first.reason;
  const steps = searcher.deadEnds.find((deadEnd) => deadEnd.steps?.length)?.steps;
  return { ...first, steps, reason: isNews ? `${first.reason} ${last.reason}` : first.reason };
}

export function isDeadEnd(outcome: object): outcome is DeadEnd {
  return 'code' in outcome;
}
