import { Distance, GAPS, MAX_GAP } from './distance.js';
import { NONE, type Forest, type Run } from './forest.js';
import { Column } from './layout.js';

/** Two units that answer to each other, with whatever gap was stepped over to reach them. */
export interface AlignedPair {
  readonly left: number;
  readonly right: number;
  readonly tokens: number;
  readonly cost: number;
}

export interface Match {
  readonly left: Run;
  readonly right: Run;
  readonly steps: readonly AlignedPair[];
  readonly similarity: number;
}

/** The share of its tokens in which a statement may differ from its counterpart. */
const TOLERANCE = 0.35;

type Direction = 'next' | 'previous';

function total(steps: readonly AlignedPair[], key: 'tokens' | 'cost'): number {
  return steps.reduce((sum, step) => sum + step[key], 0);
}

/** Grows two units that are alike into the longest two runs that are alike. */
export class Grower {
  private readonly distance: Distance;

  constructor(
    private readonly forest: Forest,
    private readonly similarity: number,
    private readonly minimumLines: number,
  ) {
    this.distance = new Distance(forest);
  }

  /** `left` comes before `right`. */
  step(left: number, right: number, gap = 0): AlignedPair | undefined {
    const { forest } = this;
    const [leftTokens, rightTokens] = [forest.tokens(left), forest.tokens(right)];
    const tokens = Math.max(leftTokens, rightTokens);
    const limit = tokens * Math.max(TOLERANCE, 1 - this.similarity);
    if (Math.abs(leftTokens - rightTokens) > limit || forest.after(left) > right) return undefined;
    const cost = this.distance.between(left, right, limit);
    return cost <= limit ? { left, right, tokens: tokens + gap, cost: cost + gap } : undefined;
  }

  grow(seed: AlignedPair): Match {
    const after = this.extend(seed, 'next', (step) => step.left >= seed.right || this.repeats(seed, step));
    const lastLeft = (after.at(-1) ?? seed).left;
    const before = this.extend(
      seed,
      'previous',
      (step) => step.right <= lastLeft || this.repeats(seed, step),
    );
    let [tokens, cost] = [seed.tokens, seed.cost];
    for (const side of [before, after])
      [tokens, cost] = [tokens + total(side, 'tokens'), cost + total(side, 'cost')];
    while (1 - cost / tokens < this.similarity && before.length + after.length > 0) {
      const dropped = this.dropWorseEnd(before, after);
      [tokens, cost] = [tokens - total(dropped, 'tokens'), cost - total(dropped, 'cost')];
    }
    const [first, last] = [before.at(-1) ?? seed, after.at(-1) ?? seed];
    return {
      left: { first: first.left, last: last.left },
      right: { first: first.right, last: last.right },
      steps: [...before.reverse(), seed, ...after],
      similarity: 1 - cost / tokens,
    };
  }

  /** Where one block stands many times in a row, each is a copy; two long halves are not. */
  private repeats(seed: AlignedPair, { left }: AlignedPair): boolean {
    const { forest } = this;
    if (forest.get(left, Column.namedSeed) !== forest.get(seed.left, Column.namedSeed)) return false;
    if (forest.parent(left) !== forest.parent(seed.right)) return false;
    if (forest.fileIndex(left) !== forest.fileIndex(seed.right)) return false;
    return (
      Math.abs(forest.get(left, Column.startLine) - forest.get(seed.left, Column.startLine)) >=
      this.minimumLines
    );
  }

  /** Takes off the outermost steps of one side, up to and with the nearest one that has a cost. */
  private dropWorseEnd(before: AlignedPair[], after: AlignedPair[]): AlignedPair[] {
    const [one, other] = [before, after].map((side) => {
      const from = Math.max(
        0,
        side.findLastIndex((step) => step.cost > 0),
      );
      const end = side.slice(from);
      return { side, from, share: end.length === 0 ? -1 : total(end, 'cost') / total(end, 'tokens') };
    });
    const worse = one && other && one.share > other.share ? one : other;
    return worse?.side.splice(worse.from) ?? [];
  }

  private extend(
    seed: AlignedPair,
    direction: Direction,
    stops: (step: AlignedPair) => boolean,
  ): AlignedPair[] {
    const steps: AlignedPair[] = [];
    let [balance, best, kept] = [0, 0, 0];
    let step = this.advance(seed, direction);
    while (step && !stops(step)) {
      steps.push(step);
      // What follows a gap must outweigh it.
      balance += step.tokens - 2 * step.cost;
      if (balance >= best) [best, kept] = [balance, steps.length];
      step = this.advance(step, direction);
    }
    return steps.slice(0, kept);
  }

  private advance(from: AlignedPair, direction: Direction): AlignedPair | undefined {
    const { forest } = this;
    const [left, right] = [forest[direction](from.left), forest[direction](from.right)];
    if (left === NONE || right === NONE) return undefined;
    return (
      this.step(left, right) ?? this.stepOverGap(this.ahead(left, direction), this.ahead(right, direction))
    );
  }

  private stepOverGap(lefts: readonly number[], rights: readonly number[]): AlignedPair | undefined {
    const passed = (units: readonly number[], count: number): number =>
      units.slice(0, count).reduce((sum, unit) => sum + this.forest.tokens(unit), 0);
    for (const [leftCount, rightCount] of GAPS) {
      const [left, right] = [lefts[leftCount], rights[rightCount]];
      if (left === undefined || right === undefined || !this.distance.sameShape(left, right)) continue;
      const step = this.step(left, right, Math.max(passed(lefts, leftCount), passed(rights, rightCount)));
      if (step) return step;
    }
    return undefined;
  }

  private ahead(unit: number, direction: Direction): number[] {
    const units: number[] = [];
    for (
      let current = unit;
      current !== NONE && units.length <= MAX_GAP;
      current = this.forest[direction](current)
    ) {
      units.push(current);
    }
    return units;
  }
}
