import type { Goal } from '../burden.js';
import type { Candidate } from '../candidate.js';
import { hasTooManyDoubts, qualityOf } from '../quality.js';
import type { Explorer, Listed } from './explorer.js';
import { focusOn, functionAt, refocus, type Revision } from './revision.js';
import { leavesTwin, select } from './select.js';

/** Which steps one attempt may take. */
export interface Policy {
  readonly goal: Goal;
  readonly readyOnly: boolean;
  readonly checkTypes: boolean;
  /** `allows` no step that adds a function. */
  readonly inPlace: boolean;
  allows(listed: Listed): boolean;
}

/** Each round can take code that the last one made small enough, or uncovered. */
const MOST_ROUNDS = 12;
const MOST_SELECTIONS = 14;
/** How far a smell is followed into the functions that it moves to. */
const MOST_GENERATIONS = 2;

export function isInPlace({ features }: Candidate): boolean {
  return features.parts.length === 0;
}

/** Takes the best steps, round after round, for as long as they gain more than they cost. */
export class Improver {
  /** The keys of the steps that were taken. */
  readonly taken = new Set<string>();
  private readonly rejected = new Set<string>();

  constructor(
    private readonly explorer: Explorer,
    private readonly policy: Policy,
  ) {}

  improve(start: Revision, generation = 0): Revision {
    let revision = start;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const next = this.round(revision) ?? this.roundAfterPreparing(revision);
      if (!next) break;
      const uncovers = next.steps.slice(revision.steps.length).some(({ candidate }) => isInPlace(candidate));
      revision = next;
      if (!uncovers && this.policy.goal.isMetBy(this.policy.goal.measure(revision))) break;
    }
    return generation < MOST_GENERATIONS ? this.followIntoAdded(start, revision, generation) : revision;
  }

  private followIntoAdded(start: Revision, reached: Revision, generation: number): Revision {
    let revision = reached;
    for (let index = start.added.length; index < reached.added.length; index++) {
      const added = functionAt(revision.source, revision.added[index] ?? -1);
      const inner = added && focusOn(revision, added);
      if (inner && !this.policy.goal.isMetBy(this.policy.goal.measure(inner)))
        revision = refocus(revision, this.improve(inner, generation + 1)) ?? revision;
    }
    return revision;
  }

  private open(revision: Revision): Listed[] {
    const { readyOnly, inPlace, allows } = this.policy;
    return this.explorer
      .list(revision, inPlace)
      .listed.filter((listed) => !this.rejected.has(listed.key) && !this.explorer.failures.has(listed.key))
      .filter((listed) => allows(listed) && !(readyOnly && qualityOf(listed.candidate).concerns.length > 0));
  }

  /** A step that fails is struck out, and the best set is chosen anew without it. */
  private round(revision: Revision): Revision | undefined {
    for (let tries = 0; tries < MOST_SELECTIONS && !this.explorer.isSpent; tries++) {
      const open = this.open(revision).filter(({ candidate }) => !candidate.features.prepares);
      const chosen = select(
        open.map(({ candidate }) => candidate),
        this.policy.goal.measure(revision),
        this.policy.goal,
      );
      if (chosen.length === 0) return undefined;
      const winners = open.filter(({ candidate }) => chosen.includes(candidate));
      const covered = chosen.flatMap(({ ranges }) => ranges);
      const lonely = this.policy.readyOnly
        ? winners.filter(({ candidate }) => leavesTwin(candidate.twins ?? [], covered))
        : [];
      const twins = new Set(lonely.flatMap(({ candidate }) => candidate.twins ?? []).map(String));
      for (const { key, candidate } of open)
        if (candidate.twins?.some((twin) => twins.has(String(twin)))) this.rejected.add(key);
      const next =
        lonely.length === 0 && !this.dropsOneName(revision, winners) && this.takeAll(revision, winners);
      if (next) return next;
    }
    return undefined;
  }

  /** Fewer steps that are ready are better than more that wait. The named one that takes fewest lines is struck out. */
  private dropsOneName({ steps }: Revision, winners: readonly Listed[]): boolean {
    const all = [...steps, ...winners].map(({ candidate }) => candidate);
    if (!this.policy.readyOnly || !hasTooManyDoubts(all)) return false;
    const [least] = winners
      .filter(({ candidate }) => candidate.slots.length > 0)
      .toSorted((a, b) => a.candidate.features.lines - b.candidate.features.lines);
    if (least) this.rejected.add(least.key);
    return least !== undefined;
  }

  private roundAfterPreparing(revision: Revision): Revision | undefined {
    if (this.policy.goal.isMetBy(this.policy.goal.measure(revision))) return undefined;
    for (const listed of this.open(revision).filter(({ candidate }) => candidate.features.prepares)) {
      const prepared = this.takeAll(revision, [listed]);
      const next = prepared && this.round(prepared);
      if (next) return next;
    }
    return undefined;
  }

  /** In the order of the text, so that helpers read in the order of their calls. Moving a function out first shortens signatures. */
  private takeAll(start: Revision, winners: readonly Listed[]): Revision | undefined {
    const rank = ({ candidate: { ranges, slots, features } }: Listed): number =>
      ranges[0][0] - (slots.length === 0 && features.parts.length > 0 ? start.source.text.length : 0);
    let revision = start;
    for (const listed of winners.toSorted((a, b) => rank(a) - rank(b))) {
      const next = this.explorer.take(revision, listed, this.policy.checkTypes);
      if (!next) return undefined;
      if (this.policy.readyOnly && next.steps.at(-1)?.quality.concerns.length)
        return void this.rejected.add(listed.key);
      revision = next;
    }
    for (const { key } of winners) this.taken.add(key);
    return revision;
  }
}
