import { NONE, type Forest, type Run } from './forest.js';
import type { Pair } from './pairs.js';

export interface Clone {
  /** In the order of paths and lines. */
  readonly copies: readonly Run[];
  /** The longest match first. */
  readonly pairs: readonly Pair[];
}

/** Two runs are the same copy when they have this share of the longer one in common. */
const SAME_COPY = 0.7;

interface Group {
  readonly copies: Run[];
  readonly pairs: Pair[];
  mergedInto?: Group;
}

interface Copy {
  readonly run: Run;
  readonly group: Group;
  /** The longer copy that this one lies in. */
  readonly outer: Copy | undefined;
}

function rootOf(group: Group): Group {
  let root = group;
  while (root.mergedInto) root = root.mergedInto;
  return root;
}

class Grouper {
  readonly groups: Group[] = [];
  /** For each unit, the shortest copy so far that holds it. */
  private readonly holders = new Map<number, Copy>();

  constructor(private readonly forest: Forest) {}

  /** Pairs must come longest first. */
  add(pair: Pair): void {
    const [left, right] = [this.known(pair.left), this.known(pair.right)];
    if (!(left && right) && this.isPartOfOneClone(pair)) return;
    const group = this.unite(left, right);
    if (!left) this.place(pair.left, group);
    if (!right) this.place(pair.right, group);
    group.pairs.push(pair);
  }

  private *around(run: Run): Generator<Copy> {
    const middle = (run.first + this.forest.after(run.last) - 1) >> 1;
    for (let copy = this.holders.get(middle); copy; copy = copy.outer) yield copy;
  }

  private common(a: Run, b: Run): number {
    const { forest } = this;
    return forest.tokensBetween(
      Math.max(a.first, b.first),
      Math.min(forest.after(a.last), forest.after(b.last)),
    );
  }

  private known(run: Run): Group | undefined {
    const { forest } = this;
    for (const copy of this.around(run)) {
      const longer = Math.max(
        forest.tokens(run.first, run.last),
        forest.tokens(copy.run.first, copy.run.last),
      );
      if (this.common(run, copy.run) >= longer * SAME_COPY) return rootOf(copy.group);
    }
    return undefined;
  }

  /** True when the two runs lie in two copies of a clone that is reported anyway. */
  private isPartOfOneClone({ left, right, tokens }: Pair): boolean {
    const holding = (run: Run): Copy[] =>
      [...this.around(run)].filter((copy) => this.common(run, copy.run) >= tokens * SAME_COPY);
    const rights = holding(right);
    return holding(left).some((a) => rights.some((b) => a !== b && rootOf(a.group) === rootOf(b.group)));
  }

  private unite(left: Group | undefined, right: Group | undefined): Group {
    if (left && right && left !== right) {
      const [kept, merged] = left.copies.length >= right.copies.length ? [left, right] : [right, left];
      for (const copy of merged.copies) kept.copies.push(copy);
      for (const pair of merged.pairs) kept.pairs.push(pair);
      return (merged.mergedInto = kept);
    }
    const group = left ?? right ?? { copies: [], pairs: [] };
    if (group.copies.length === 0) this.groups.push(group);
    return group;
  }

  private place(run: Run, group: Group): void {
    const [outer] = this.around(run);
    const copy = { run, group, outer };
    group.copies.push(run);
    for (let unit = run.first; unit < this.forest.after(run.last); unit++) this.holders.set(unit, copy);
  }
}

function withoutOverlaps(forest: Forest, runs: Run[]): Run[] {
  let end = NONE;
  return runs
    .sort((a, b) => a.first - b.first)
    .filter((run) => run.first >= end && (end = forest.after(run.last)) > 0);
}

/** Gathers the pairs that share a copy into one clone. */
export function groupPairs(forest: Forest, pairs: readonly Pair[]): Clone[] {
  const longestFirst = (a: Pair, b: Pair): number => b.tokens - a.tokens || a.right.first - b.right.first;
  const grouper = new Grouper(forest);
  for (const pair of pairs.toSorted(longestFirst)) grouper.add(pair);
  return grouper.groups
    .filter((group) => !group.mergedInto)
    .map((group) => ({
      copies: withoutOverlaps(forest, group.copies),
      pairs: group.pairs.sort(longestFirst),
    }))
    .filter(({ copies }) => copies.length > 1);
}
