import {
  isRefusal,
  type Fix,
  type NewName,
  type Refusal,
  type Snapshot,
} from '../../../codemods/engine/contract.js';
import { areAlike } from '../../../codemods/refactorings/extract-function/regions.js';
import type { Finding, Span } from '../../../codemods/smells/finding.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import type { FixSource } from '../fix-source.js';
import type { Job } from '../job.js';
import { changeOf, type Change } from '../plan/change.js';
import { isDeadEnd, type DeadEnd } from '../plan/search.js';
import type { Ranked } from '../triage/index.js';
import { Lookahead } from './lookahead.js';
import { MAX_OPTIONS, proposeOptions, type Option } from './options.js';

/** An option that has passed the static checks, as the project's formatter leaves it. */
export interface Offer extends Option {
  readonly change: Change;
}

/** Up to this many, a slight variation is better than no choice. */
const MIN_OPTIONS = 2;

function cutAlike({ pattern, names }: Fix, other: Fix): boolean {
  const isShared = ({ lines }: NewName): boolean =>
    other.names.some((name) => lines && name.lines && areAlike(lines, name.lines));
  return (
    pattern === other.pattern &&
    names.length === other.names.length &&
    names.length > 0 &&
    names.every(isShared)
  );
}

interface Way {
  /** Each option is checked in full here, so the engine need not look for type errors until there has been one. */
  readonly isTrusted: boolean;
  readonly looksAhead: boolean;
}

/** The fixes that are yet to be offered, from `next` on, if all goes well. */
function likelyFixes(
  next: Option,
  proposals: Lookahead<Option | Refusal>,
  offered: ReadonlyMap<string, Fix>,
): Fix[] {
  const hoped = new Map([...offered, [next.id, next.fix]]);
  const variations: Option[] = [];
  for (const option of hoped.size < MAX_OPTIONS ? proposals.peek() : []) {
    if (isRefusal(option) || hoped.has(option.id)) continue;
    if ([...hoped.values()].some((fix) => cutAlike(fix, option.fix))) variations.push(option);
    else if (hoped.set(option.id, option.fix).size === MAX_OPTIONS) break;
  }
  for (const { id, fix } of variations) if (hoped.size < MIN_OPTIONS) hoped.set(id, fix);
  return [...hoped.values()].slice(offered.size);
}

function lengthOf({ startLine, endLine }: Span): number {
  return endLine - startLine + 1;
}

function sourceOf(fix: Fix, isChosen: boolean): FixSource {
  return {
    name: 'codemod',
    order: 'before',
    usesCodemods: true,
    isChosen,
    async *propose() {
      yield fix;
    },
  };
}

/** The ways to fix one smell, each worked out only when it is asked for. */
export class Offers {
  readonly finding: Finding;
  /** What stood in the way of those that are not offered. */
  readonly obstacles = new Set<string>();
  /** What a person can do where the engine has no fix at all. */
  readonly steps = new Set<string>();

  constructor(
    private readonly job: Job,
    private readonly smell: Ranked,
    private readonly snapshot: ProjectSnapshot,
  ) {
    this.finding = snapshot.remainsOf(smell.finding)[0] ?? smell.finding;
  }

  get context(): Snapshot {
    return this.job.planner.contextOf(this.snapshot);
  }

  [Symbol.asyncIterator](): AsyncGenerator<Offer> {
    return this.each(new Map(), { isTrusted: this.finding.type !== 'duplicate_code', looksAhead: false });
  }

  /** The same, for a caller that will take every one. */
  all(): AsyncGenerator<Offer> {
    const isTrusted = this.finding.type !== 'duplicate_code';
    return this.each(new Map(), { isTrusted, looksAhead: isTrusted });
  }

  private async *each(offered: Map<string, Fix>, way: Way): AsyncGenerator<Offer> {
    const { planner } = this.job;
    await planner.prepare(this.finding);
    let { isTrusted } = way;
    const context = planner.contextOf(this.snapshot, () => isTrusted);
    const proposals = new Lookahead(proposeOptions(this.finding, context));
    for (const option of this.worthChecking(proposals, offered)) {
      if (way.looksAhead && !proposals.hasPeeked)
        await planner.assessor.foresee(this.snapshot, likelyFixes(option, proposals, offered));
      const offer = await this.offerOf(option);
      if (!('reason' in offer)) {
        yield offer;
        if (offered.set(option.id, option.fix).size === MAX_OPTIONS) return;
        continue;
      }
      this.obstacles.add(offer.reason);
      if (offer.code !== 'failed-types') continue;
      // Those that were worked out ahead took this one for sound, so the engine has not looked for another in its place.
      if (proposals.hasPeeked) return yield* this.each(offered, { isTrusted: false, looksAhead: false });
      isTrusted = false;
    }
  }

  /** Those that differ from what is `offered` by then, and slight variations only if that leaves no choice. */
  private *worthChecking(
    proposals: Iterable<Option | Refusal>,
    offered: ReadonlyMap<string, Fix>,
  ): Generator<Option> {
    const variations: Option[] = [];
    for (const option of proposals) {
      if (isRefusal(option)) this.noteRefusal(option);
      else if ([...offered.values()].some((fix) => cutAlike(fix, option.fix))) variations.push(option);
      else if (!offered.has(option.id)) yield option;
    }
    for (const option of variations) if (offered.size < MIN_OPTIONS && !offered.has(option.id)) yield option;
  }

  private noteRefusal({ message, steps }: Refusal): void {
    this.obstacles.add(message);
    for (const step of steps) this.steps.add(step);
  }

  private async offerOf(option: Option): Promise<Offer | DeadEnd> {
    const change = await this.check(sourceOf(option.fix, false));
    if (!isDeadEnd(change)) return { ...option, change };
    const step = change.code === 'failed-metrics' ? await this.asFirstStep(option) : undefined;
    return step ?? change;
  }

  /** Long copies merge into a long helper, and alike arms of a dispatcher become clones: more smells, until those are fixed in turn. */
  private async asFirstStep({ id, fix }: Option): Promise<Offer | undefined> {
    const concerns = [
      ...(fix.concerns ?? []),
      { message: 'the new code has smells of its own, to be fixed next' },
    ];
    const doubted = { ...fix, concerns };
    const isSmallPart = ({ type, span }: Finding): boolean =>
      type === 'long_method' && 2 * lengthOf(span) <= lengthOf(this.finding.span);
    const change = await this.check(sourceOf(doubted, true));
    if (isDeadEnd(change) || !change.after.remainsOf(this.finding).every(isSmallPart)) return undefined;
    return change.after.findings.length > this.snapshot.findings.length
      ? { id, fix: doubted, change }
      : undefined;
  }

  async check(source: FixSource): Promise<Change | DeadEnd> {
    const { job, smell, snapshot, finding } = this;
    const policy = { sources: [source], maxRisk: job.policy.maxRisk, eager: true };
    const outcome = await job.planner.attempt(snapshot, finding, policy);
    return isDeadEnd(outcome) ? outcome : changeOf(smell, snapshot, [outcome]);
  }
}
