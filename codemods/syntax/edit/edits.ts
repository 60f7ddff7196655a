import type { Range } from '../ast.js';

export interface FileChange {
  readonly path: string;
  /** The whole new text. The file may be new. */
  readonly text: string;
}

export interface Edit {
  readonly range: Range;
  readonly text: string;
}

export function insertAt(offset: number, text: string): Edit {
  return { range: [offset, offset], text };
}

/** In the order of the text; insertions at one offset keep the order in which they were given. */
export function inOrder(edits: readonly Edit[]): Edit[] {
  const sorted = edits.toSorted((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1]);
  sorted.forEach((edit, index) => {
    const previousEnd = sorted[index - 1]?.range[1] ?? 0;
    if (edit.range[0] < previousEnd) throw new Error(`edits overlap at offset ${edit.range[0]}`);
  });
  return sorted;
}

const ENDS_WITH_KEYWORD =
  /(?<![\w$.])(await|case|default|delete|do|else|extends|in|instanceof|new|of|return|throw|typeof|void|yield)[!"'(+\-./<[`{~]$/;
const STARTS_WITH_KEYWORD = /^["')/\]`}](as|in|instanceof|satisfies)(?![\w$])/;
/** Enough to hold any of those keywords, with what is on either side of it. */
const KEYWORD_REACH = 13;

/** In order, and with a space where a word takes the place of a sign that touched a keyword, as in `return[1]`. */
export function keptApart(text: string, edits: readonly Edit[]): Edit[] {
  return inOrder(edits).map((edit) => {
    const [start, end] = edit.range;
    const before = text.slice(Math.max(0, start - KEYWORD_REACH), start + 1);
    const after = text.slice(end - 1, end + KEYWORD_REACH);
    const lead = /^[\p{ID_Continue}$]/u.test(edit.text) && ENDS_WITH_KEYWORD.test(before) ? ' ' : '';
    const trail = STARTS_WITH_KEYWORD.test(after) && /[\p{ID_Continue}$]$/u.test(edit.text) ? ' ' : '';
    return lead || trail ? { ...edit, text: lead + edit.text + trail } : edit;
  });
}

/** The text, or the part of it `within` a range, with the edits made. */
export function applyEdits(text: string, edits: readonly Edit[], within: Range = [0, text.length]): string {
  let [position, result] = [within[0], ''];
  for (const edit of keptApart(text, edits)) {
    result += text.slice(position, edit.range[0]) + edit.text;
    position = edit.range[1];
  }
  return result + text.slice(position, within[1]);
}

/** Where an offset that no edit covers comes to stand. Text inserted at the offset goes before it. */
export function shiftOffset(offset: number, edits: readonly Edit[]): number {
  const before = edits.filter((edit) => edit.range[1] <= offset);
  return before.reduce((sum, edit) => sum + edit.text.length - (edit.range[1] - edit.range[0]), offset);
}

/** Where a range comes to stand. An edit that reaches over one of its ends joins it; an insertion at an end does not. */
export function shiftRange([start, end]: Range, edits: readonly Edit[]): Range {
  const over = (offset: number): Edit | undefined =>
    edits.find(({ range }) => range[0] < offset && offset < range[1]);
  const [from, to] = [over(start)?.range[0] ?? start, over(end)?.range[1] ?? end];
  return [
    shiftOffset(from, edits),
    shiftOffset(
      to,
      edits.filter(({ range }) => range[0] < to),
    ),
  ];
}

/** The edits that take these back, on the text that they give. */
export function inverseOf(text: string, edits: readonly Edit[]): Edit[] {
  let shift = 0;
  return inOrder(edits).map(({ range, text: written }) => {
    const start = range[0] + shift;
    shift += written.length - (range[1] - range[0]);
    return { range: [start, start + written.length], text: text.slice(...range) };
  });
}

/** The edits on `text` that do what `first` do, and then `second` on the text that those give. */
export function composeEdits(text: string, first: readonly Edit[], second: readonly Edit[]): Edit[] {
  const [between, back] = [applyEdits(text, first), inverseOf(text, first)];
  const written = back.map(({ range }) => range);
  let zone: Range = [written[0]?.[0] ?? 0, written.at(-1)?.[1] ?? 0];
  const touching = second.filter(({ range }) => range[0] <= zone[1] && zone[0] <= range[1]);
  for (const { range } of touching) zone = [Math.min(zone[0], range[0]), Math.max(zone[1], range[1])];
  const growth = between.length - text.length;
  const apart = second
    .filter((edit) => !touching.includes(edit))
    .map(({ range: [start, end], text: own }): Edit => {
      const shift = start < zone[1] ? 0 : growth;
      return { range: [start - shift, end - shift], text: own };
    });
  return [...apart, { range: [zone[0], zone[1] - growth], text: applyEdits(between, touching, zone) }];
}
