import { isRefusal, type Fix, type NewName, type Snapshot } from '../../../codemods/engine/contract.js';
import { areAlike } from '../../../codemods/refactorings/extract-function/regions.js';
import type { Finding, Span } from '../../../codemods/smells/finding.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import type { FixSource } from '../fix-source.js';
import type { Job } from '../job.js';
import { changeOf, type Change } from '../plan/change.js';
import { isDeadEnd, type DeadEnd } from '../plan/search.js';
import type { Ranked } from '../triage/index.js';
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

  async *[Symbol.asyncIterator](): AsyncGenerator<Offer> {
    const offered = new Map<string, Fix>();
    await this.job.planner.prepare(this.finding);
    // Each option is checked in full here, so the engine need not look for type errors until there has been one.
    let isTrusted = this.finding.type !== 'duplicate_code';
    const context = this.job.planner.contextOf(this.snapshot, () => isTrusted);
    for (const option of this.worthChecking(context, offered)) {
      const offer = await this.offerOf(option);
      if ('reason' in offer) {
        isTrusted &&= offer.code !== 'failed-types';
        this.obstacles.add(offer.reason);
        continue;
      }
      yield offer;
      if (offered.set(option.id, option.fix).size === MAX_OPTIONS) return;
    }
  }

  /** Those that differ from what is `offered` by then, and slight variations only if that leaves no choice. */
  private *worthChecking(context: Snapshot, offered: ReadonlyMap<string, Fix>): Generator<Option> {
    const variations: Option[] = [];
    for (const option of proposeOptions(this.finding, context)) {
      if (isRefusal(option)) this.obstacles.add(option.message);
      else if ([...offered.values()].some((fix) => cutAlike(fix, option.fix))) variations.push(option);
      else if (!offered.has(option.id)) yield option;
    }
    for (const option of variations) if (offered.size < MIN_OPTIONS && !offered.has(option.id)) yield option;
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
