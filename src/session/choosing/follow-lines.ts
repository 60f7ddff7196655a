import type { Lines } from '../../../codemods/refactorings/extract-function/regions.js';

/** How many lines before and after a block may help to tell it from its likes. */
const MARGINS = [0, 1, 2, 4, 8, 16, 32];

function startsOf(block: readonly string[], all: readonly string[]): number[] {
  const wanted = block.map((line) => line.trim());
  return [...all.keys()].filter((start) => wanted.every((line, at) => all[start + at]?.trim() === line));
}

/** Where some lines of `before` stand in `now`, unchanged. Of several like them, the one with the same surroundings or rank. */
export function followLines(
  before: readonly string[],
  now: readonly string[],
  [first, last]: Lines,
): Lines | undefined {
  const shifted = (by: number): Lines => [first + by, last + by];
  const sides = MARGINS.flatMap((margin) => [[margin, 0] as const, [0, margin] as const]);
  for (const [above, below] of sides) {
    const start = Math.max(0, first - 1 - above);
    const block = before.slice(start, last + below);
    const [only, other] = startsOf(block, before).length === 1 ? startsOf(block, now) : [];
    if (only !== undefined && other === undefined) return shifted(only - start);
  }
  const block = before.slice(first - 1, last);
  const [old, found] = [startsOf(block, before), startsOf(block, now)];
  const start = old.length === found.length ? found[old.indexOf(first - 1)] : undefined;
  return start === undefined ? undefined : shifted(start - first + 1);
}
