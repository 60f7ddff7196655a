import { diffArrays } from 'diff';
import { MAX_DIFF_LINES } from './patch.js';

export interface LineChanges {
  /** Line numbers, from 1, in the old text. */
  readonly removed: readonly number[];
  /** In the new text. */
  readonly added: readonly number[];
  /** For each line that stayed, its new number by its old. */
  readonly kept: ReadonlyMap<number, number>;
  /** The new numbers of the lines that follow a removal with nothing in its place. */
  readonly afterGaps: readonly number[];
}

/** Split where the parser counts a new line, so that numbers agree with it. */
export function linesOf(text: string | undefined): string[] {
  return text === undefined ? [] : text.split(/\r\n|[\n\r\u2028\u2029]/);
}

function partsOf(before: string[], after: string[]): { count: number; added?: boolean; removed?: boolean }[] {
  const replacement = [
    { count: before.length, removed: true },
    { count: after.length, added: true },
  ];
  return diffArrays(before, after, { maxEditLength: MAX_DIFF_LINES }) ?? replacement;
}

export function changedLines(before: string | undefined, after: string | undefined): LineChanges {
  const changes = { removed: [] as number[], added: [] as number[], afterGaps: [] as number[] };
  const kept = new Map<number, number>();
  let [old, now] = [1, 1];
  const parts = partsOf(linesOf(before), linesOf(after));
  for (const [index, part] of parts.entries()) {
    for (let line = 0; line < part.count; line++) {
      if (part.added) changes.added.push(now++);
      else if (part.removed) changes.removed.push(old++);
      else kept.set(old++, now++);
    }
    if (part.removed && !parts[index + 1]?.added) changes.afterGaps.push(now);
  }
  return { ...changes, kept };
}

/** Where these lines of `before` are in `after`. One that was moved or indented is known by its text. */
export function followLines(lines: Iterable<number>, before: string, after: string): Set<number> {
  const { kept, added } = changedLines(before, after);
  const [old, now] = [linesOf(before), linesOf(after)];
  const trimmed = (all: string[], line: number): string => all[line - 1]?.trim() ?? '';
  const followed = new Set<number>();
  const lost = new Set<string>();
  for (const line of lines) {
    const place = kept.get(line);
    if (place) followed.add(place);
    else if (/\w/.test(trimmed(old, line))) lost.add(trimmed(old, line));
  }
  const moved = added.filter((line) => lost.has(trimmed(now, line)));
  // A line that was rewritten, not just moved, lives on somewhere in the new ones.
  const allFound = new Set(moved.map((line) => trimmed(now, line))).size === lost.size;
  return new Set([...followed, ...(allFound ? moved : added)]);
}
