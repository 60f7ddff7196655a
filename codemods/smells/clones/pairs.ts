import type { Thresholds } from '../finding.js';
import { NONE, type Forest, type Run } from './forest.js';
import { Grower, type Match, type AlignedPair } from './grow.js';
import { Column, Flag, SUGGESTION_SHARE } from './layout.js';
import { isCoincidence, isTable } from './noise.js';

type Limits = Thresholds['duplicate_code'];

export interface Pair {
  readonly left: Run;
  readonly right: Run;
  readonly similarity: number;
  /** Of the smaller copy. */
  readonly lines: number;
  readonly tokens: number;
}

/** A unit is compared with at most this many earlier ones under each seed, which keeps the search linear. */
const LEADERS = 4;

/** A stretch of earlier units that a unit has been compared with already. */
interface Visit {
  readonly start: number;
  readonly end: number;
  readonly cloned: boolean;
  readonly earlier: Visit | undefined;
}

/** A link adds at most one pair, and depends only on its two files and on earlier links between them. */
export interface Linker {
  readonly pairs: Pair[];
  link(left: number, right: number): boolean;
}

/** Lets a cache answer for links that it has seen before. */
export type WrapLinker = (search: Linker, forest: Forest) => Linker;

class PairSearch implements Linker {
  readonly pairs: Pair[] = [];
  private readonly grower: Grower;
  private readonly visits: (Visit | undefined)[];
  private readonly unlike = new Set<number>();
  private readonly minimum: Limits;

  constructor(
    private readonly forest: Forest,
    limits: Limits,
  ) {
    const [lines, tokens] = [limits.lines * SUGGESTION_SHARE, limits.tokens * SUGGESTION_SHARE];
    this.minimum = { lines, tokens, similarity: limits.similarity / 100 };
    this.grower = new Grower(forest, this.minimum.similarity, limits.lines);
    this.visits = new Array<Visit | undefined>(forest.count).fill(undefined);
  }

  /** Whether the two units are part of two copies. */
  link(left: number, right: number): boolean {
    for (let visit = this.visits[right]; visit; visit = visit.earlier) {
      if (visit.start <= left && left < visit.end) return visit.cloned;
    }
    const seed = this.grower.step(left, right);
    if (!seed) return false;
    let match: Match | undefined;
    for (const step of this.withParents(seed)) {
      match = this.grower.grow(step);
      if (this.record(match)) return this.visit(match, true);
    }
    return match ? this.visit(match, false) : false;
  }

  /** The step and the units around it for as long as those are alike, outermost first. */
  private withParents(seed: AlignedPair): AlignedPair[] {
    const { forest } = this;
    const steps: AlignedPair[] = [];
    for (let step: AlignedPair | undefined = seed; step && !forest.is(step.left, Flag.declaration);) {
      if (forest.is(step.right, Flag.declaration)) break;
      steps.unshift(step);
      step = this.parentStep(forest.parent(step.left), forest.parent(step.right));
    }
    return steps;
  }

  private parentStep(left: number, right: number): AlignedPair | undefined {
    if (left === NONE || right === NONE || left === right) return undefined;
    if (this.forest.is(left, Flag.function) !== this.forest.is(right, Flag.function)) return undefined;
    const key = left * this.forest.count + right;
    // Short units are quick to compare; long ones are compared once, or each of their statements would ask again.
    if (this.forest.get(right, Column.size) > 8) {
      if (this.unlike.has(key)) return undefined;
      this.unlike.add(key);
    }
    return this.grower.step(left, right);
  }

  private record(match: Match): boolean {
    const { forest, minimum } = this;
    const { left, right, similarity } = match;
    const tokens = Math.min(forest.tokens(left.first, left.last), forest.tokens(right.first, right.last));
    if (tokens < minimum.tokens || similarity < minimum.similarity) return false;
    const lines = Math.min(forest.codeLines(left), forest.codeLines(right));
    if (lines < minimum.lines || isTable(forest, match, minimum.tokens) || isCoincidence(forest, match))
      return false;
    this.pairs.push({ left, right, similarity, lines, tokens });
    return true;
  }

  private visit({ left, right }: Match, cloned: boolean): boolean {
    const { forest, visits } = this;
    const [start, end] = [left.first, forest.after(left.last)];
    // Two runs that are no copies may still hold copies, so a failure marks only the statements themselves.
    for (
      let unit = right.first;
      unit < forest.after(right.last);
      unit = cloned ? unit + 1 : forest.after(unit)
    ) {
      visits[unit] = { start, end, cloned, earlier: visits[unit] };
    }
    return cloned;
  }
}

/** Finds, for each seed, the latest unit that had it and was a copy of no earlier one. */
class SeedIndex {
  private readonly latest: Int32Array;
  readonly earlier: Int32Array;

  constructor(
    private readonly forest: Forest,
    readonly column: number,
  ) {
    this.latest = new Int32Array(2 ** Math.ceil(Math.log2(forest.count * 2 + 1))).fill(NONE);
    this.earlier = new Int32Array(forest.count);
  }

  /** Offers the unit to the leaders of its seed, and makes it one if none takes it. */
  add(unit: number, search: Linker): void {
    const { forest, latest, column } = this;
    const seed = forest.get(unit, column);
    if (seed === 0) return;
    const mask = latest.length - 1;
    let slot = seed & mask;
    while (latest[slot] !== NONE && forest.get(latest[slot] ?? 0, column) !== seed) slot = (slot + 1) & mask;
    let leader = latest[slot] ?? NONE;
    for (let tries = 0; leader !== NONE && tries < LEADERS; tries++) {
      if (search.link(leader, unit)) return;
      leader = this.earlier[leader] ?? NONE;
    }
    this.earlier[unit] = latest[slot] ?? NONE;
    latest[slot] = unit;
  }
}

/** Each copy, paired with an earlier one. */
export function findPairs(forest: Forest, limits: Limits, wrap: WrapLinker = (search) => search): Pair[] {
  const search = wrap(new PairSearch(forest, limits), forest);
  const named = new SeedIndex(forest, Column.namedSeed);
  const shaped = new SeedIndex(forest, Column.shapeSeed);
  for (let unit = 0; unit < forest.count; unit++) {
    named.add(unit, search);
    shaped.add(unit, search);
  }
  return search.pairs;
}
