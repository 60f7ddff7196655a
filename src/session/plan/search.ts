import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  isReady,
  isRefusal,
  withinRisk,
  type Fix,
  type Refusal,
  type Risk,
} from '../../../codemods/engine/contract.js';
import { proposeFixes } from '../../../codemods/refactorings/index.js';
import type { Finding } from '../../../codemods/smells/finding.js';
import { UserError } from '../../project/user-error.js';
import type { FailedFix, FixRequest, FixSource } from '../fix-source.js';
import { assess, isRejection, type StaticChecks } from './assess.js';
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
}

export interface Search {
  readonly snapshot: ProjectSnapshot;
  readonly finding: Finding;
  readonly sources: readonly FixSource[];
  readonly maxRisk: Risk;
  readonly eager?: boolean;
  readonly history: History;
  readonly checks: StaticChecks;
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

function notReady(fix: Fix): DeadEnd {
  const concerns = (fix.concerns ?? []).map(({ message }) => message).join('; ');
  return { code: NOT_READY, reason: `Its fix waits for a name or a decision: ${concerns}.`, fix };
}

function signatureOfFix({ changes }: Fix, snapshot: ProjectSnapshot): string {
  return signatureOf(changes.map(({ path, text }) => ({ path, before: snapshot.read(path), after: text })));
}

class Searcher {
  private readonly request: FixRequest;
  private readonly refusals: Refusal[] = [];
  /** In the order in which they were met. */
  readonly deadEnds: DeadEnd[] = [];

  constructor(private readonly search: Search) {
    const { snapshot, finding, history, checks, signal, preemptibly } = search;
    const context = {
      thresholds: checks.thresholds,
      read: snapshot.read,
      mentions: snapshot.mentions,
      filesWith: snapshot.filesWith,
      resolve: snapshot.resolve,
      types: checks.types,
    };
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
    const { snapshot, finding, maxRisk, history, checks } = this.search;
    if (!withinRisk(fix.risk, maxRisk)) {
      const reason = `Its fix has ${fix.risk} risk, and this run takes no more than ${maxRisk}.`;
      this.deadEnds.push({ code: 'too-risky', reason, fix });
      return undefined;
    }
    const signature = signatureOfFix(fix, snapshot);
    if (history.reverted.has(signature)) return undefined;
    const { usesCodemods, isChosen } = source;
    const outcome = await assess({ snapshot, finding, fix, isConfined: !usesCodemods, isChosen }, checks);
    if (!isRejection(outcome)) return { source, fix, signature, after: outcome };
    history.failures.push({ source: source.name, fix, ...outcome });
    const reason = `The ${source.name}'s fix was turned down, because ${outcome.message}`;
    this.deadEnds.push({ code: `failed-${outcome.stage}`, reason: reason.replace(/\.?$/, '.'), fix });
    return undefined;
  }

  private async polish(step: CheckedFix): Promise<CheckedFix> {
    const { snapshot, finding, sources, checks } = this.search;
    const fix = (await sources.find(({ polish }) => polish)?.polish?.(step.fix, this.request)) ?? step.fix;
    if (fix === step.fix) return step;
    const outcome = await assess({ snapshot, finding, fix, isConfined: false }, checks);
    return isRejection(outcome) ? step : { ...step, fix, after: outcome };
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
