import { overlaps, type Range } from '../ast.js';
import type { Source } from '../source.js';
import { walk } from '../walk.js';
import { keptApart, type Edit } from './edits.js';
import { reindented } from './indentation.js';
import { styleOf } from './style.js';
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

/** Where `text` holds copies of these pieces. */
function copiesIn(text: string, pieces: readonly string[]): Range[] {
  const found: Range[] = [];
  for (const piece of pieces)
    for (let at = text.indexOf(piece); at !== -1; at = text.indexOf(piece, at + 1))
      found.push([at, at + piece.length]);
  return found;
}

/**
 * The text of `range` as it reads when its first line stands at `indent` (which is not included).
 * Lines inside template and string literals stay as they are, also where an edit copies one of those literals.
 * Write `edits` at the old indentation, `from`.
 */
export function movedText(
  source: Source,
  range: Range,
  indent: string,
  edits: readonly Edit[] = [],
  from = indentAt(source, range[0]),
): string {
  const verbatim = verbatimRanges(source, range);
  const pieces = verbatim.map((each) => source.text.slice(...each));
  const shift = (text: string, kept: readonly Range[], offset = 0): string =>
    text.replace(/\n([ \t]*)(?![ \t\r\n])/g, (whole, old: string, at: number) => {
      if (kept.some(([start, end]) => start <= offset + at && offset + at < end)) return whole;
      return `\n${reindented(source, old, from, indent)}`;
    });
  let [position, result] = [range[0], ''];
  for (const edit of keptApart(source.text, edits)) {
    result += shift(source.text.slice(position, edit.range[0]), verbatim, position);
    result += shift(edit.text, copiesIn(edit.text, pieces));
    position = edit.range[1];
  }
  return result + shift(source.text.slice(position, range[1]), verbatim, position);
}

/** The moved text on lines of its own, inside brackets that close at `indent`. */
export function movedInBrackets(
  source: Source,
  range: Range,
  indent: string,
  edits?: readonly Edit[],
): string {
  const style = styleOf(source);
  const inner = indent + style.indent;
  return `(${style.eol}${inner}${movedText(source, range, inner, edits)}${style.eol}${indent})`;
}
