import type { Forest } from './forest.js';
import { Column, Word, WORD_KIND } from './layout.js';

/** Told of each two words that stand in the same place. */
export type WordListener = (left: number, right: number) => void;

/** How many statements in a row one copy may have that the other lacks. */
export const MAX_GAP = 3;
/** The ways to step over a gap, as statements passed on the left and on the right, smallest first. */
export const GAPS = Array.from({ length: (MAX_GAP + 1) ** 2 }, (_, n) => {
  return [Math.floor(n / (MAX_GAP + 1)), n % (MAX_GAP + 1)] as const;
})
  .slice(1)
  .sort((a, b) => Math.max(...a) - Math.max(...b) || a[0] + a[1] - b[0] - b[1]);

function differ(left = 0, right = 0): boolean {
  return left !== right && ((left | right) & WORD_KIND) !== Word.variable;
}

/** Measures how many tokens of two units differ. The names of variables are no difference. */
export class Distance {
  constructor(
    private readonly forest: Forest,
    private readonly listener?: WordListener,
  ) {}

  /** Gives up, with some greater number, once `limit` is passed. */
  between(left: number, right: number, limit = Infinity): number {
    const { forest } = this;
    const [leftEnd, rightEnd] = [forest.after(left), forest.after(right)];
    let cost = this.betweenHeads(left, right);
    let [a, b] = [left + 1, right + 1];
    while (a < leftEnd && b < rightEnd && cost <= limit) {
      const [nextA, nextB] = this.realign(a, b, leftEnd, rightEnd);
      cost += Math.max(forest.tokensBetween(a, nextA), forest.tokensBetween(b, nextB));
      cost += this.between(nextA, nextB, limit - cost);
      [a, b] = [forest.after(nextA), forest.after(nextB)];
    }
    return cost + Math.max(forest.tokensBetween(a, leftEnd), forest.tokensBetween(b, rightEnd));
  }

  /** The nearest two children of one shape, or else the two at hand. */
  private realign(a: number, b: number, leftEnd: number, rightEnd: number): [number, number] {
    if (this.sameShape(a, b)) return [a, b];
    for (const [left, right] of GAPS) {
      if (left === right) continue;
      const [nextA, nextB] = [this.skip(a, left, leftEnd), this.skip(b, right, rightEnd)];
      if (nextA < leftEnd && nextB < rightEnd && this.sameShape(nextA, nextB)) {
        return this.inStep(a, b, leftEnd, rightEnd) ? [a, b] : [nextA, nextB];
      }
    }
    return [a, b];
  }

  private inStep(a: number, b: number, leftEnd: number, rightEnd: number): boolean {
    const [nextA, nextB] = [this.forest.after(a), this.forest.after(b)];
    return nextA < leftEnd && nextB < rightEnd && this.sameShape(nextA, nextB);
  }

  private skip(unit: number, count: number, end: number): number {
    let current = unit;
    for (let step = 0; step < count && current < end; step++) current = this.forest.after(current);
    return current;
  }

  sameShape(a: number, b: number): boolean {
    return this.forest.get(a, Column.shape) === this.forest.get(b, Column.shape);
  }

  private betweenHeads(left: number, right: number): number {
    const { forest } = this;
    const { words } = forest;
    const count = forest.get(left, Column.words);
    if (!this.sameShape(left, right) || count !== forest.get(right, Column.words)) {
      return this.betweenShapes(left, right);
    }
    const [a, b] = [forest.wordStart(left), forest.wordStart(right)];
    let cost = 0;
    for (let index = 0; index < count; index++) {
      if (differ(words[a + index], words[b + index])) cost++;
      this.listener?.(words[a + index] ?? 0, words[b + index] ?? 0);
    }
    return cost;
  }

  /** Heads of two shapes agree as far as their words do, from the start and from the end. */
  private betweenShapes(left: number, right: number): number {
    const { forest } = this;
    const { words } = forest;
    const [a, b] = [forest.wordStart(left), forest.wordStart(right)];
    const [endA, endB] = [forest.wordStart(left + 1), forest.wordStart(right + 1)];
    const shorter = Math.min(endA - a, endB - b);
    let [prefix, suffix] = [0, 0];
    while (prefix < shorter && words[a + prefix] === words[b + prefix]) prefix++;
    while (prefix + suffix < shorter && words[endA - suffix - 1] === words[endB - suffix - 1]) suffix++;
    const tokens = Math.max(forest.get(left, Column.tokens), forest.get(right, Column.tokens));
    const shared = (prefix + suffix) / Math.max(endA - a, endB - b, 1);
    return Math.max(1, Math.round(tokens * (1 - shared)));
  }
}
