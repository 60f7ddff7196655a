import type { Range } from '../ast.js';
import type { Hold } from './survey.js';

/** In characters: a few lines. */
const STRETCH = 256;

function stretchesOf([start, end]: Range): number[] {
  const first = Math.floor(start / STRETCH);
  return Array.from({ length: Math.floor(end / STRETCH) - first + 1 }, (_, index) => first + index);
}

/** Finds the holds that may touch a range, in their order. Long markup has thousands, and is asked about for each node. */
export function indexOf<T extends Hold>(holds: readonly T[]): (range: Range) => T[] {
  const byStretch: number[][] = [];
  for (const [index, { parts }] of holds.entries())
    for (const stretch of new Set(parts.flatMap(stretchesOf))) (byStretch[stretch] ??= []).push(index);
  return (range) => {
    const found = new Set(stretchesOf(range).flatMap((stretch) => byStretch[stretch] ?? []));
    return [...found].sort((a, b) => a - b).flatMap((index) => holds[index] ?? []);
  };
}
