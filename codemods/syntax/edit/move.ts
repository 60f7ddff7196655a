import { overlaps, type Range } from '../ast.js';
import type { Source } from '../source.js';
import { walk } from '../walk.js';
import { keptApart, type Edit } from './edits.js';
import { indentAt } from './trivia.js';

/** Literals inside which a line's indentation is part of the value. */
function verbatimRanges(source: Source, range: Range): Range[] {
  const found: Range[] = [];
  walk(source.program, (node) => {
    if (node.type === 'TemplateElement' || node.type === 'Literal') found.push(node.range);
    return node === source.program || overlaps(node.range, range);
  });
  return found.filter(([start, end]) => source.text.slice(start, end).includes('\n'));
}

/**
 * The text of `range` as it reads when its first line stands at `indent` (which is not included).
 * Lines inside template and string literals stay as they are. Write `edits` at the old indentation.
 */
export function movedText(source: Source, range: Range, indent: string, edits: readonly Edit[] = []): string {
  const from = indentAt(source, range[0]);
  const verbatim = verbatimRanges(source, range);
  const shift = (text: string, offset?: number): string =>
    text.replace(/\n([ \t]*)(?![ \t\r\n])/g, (whole, old: string, at: number) => {
      const kept =
        offset !== undefined && verbatim.some(([start, end]) => start <= offset + at && offset + at < end);
      if (kept) return whole;
      return `\n${old.startsWith(from) ? indent + old.slice(from.length) : old.slice(0, indent.length)}`;
    });
  let [position, result] = [range[0], ''];
  for (const edit of keptApart(source.text, edits)) {
    result += shift(source.text.slice(position, edit.range[0]), position) + shift(edit.text);
    position = edit.range[1];
  }
  return result + shift(source.text.slice(position, range[1]), position);
}
