import type { Node, Range } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { withComments } from '../../syntax/edit/trivia.js';
import type { Source } from '../../syntax/source.js';
import { removeStatements } from '../extraction/place.js';
import { setOf } from '../naming/vocabulary.js';
import { wordsOf } from '../naming/words.js';

const HEADINGS = setOf('callbacks effects form handlers hooks mutations queries refs state states');

/** A statement with its comments, but for a bare heading such as `STATE`, which stands for those below it too. */
export function ownRange(source: Source, { range }: Node): Range {
  const [start, end] = withComments(source, range);
  const [word = '', other] = wordsOf(source.text.slice(start, range[0]));
  const isHeading = other === undefined && HEADINGS.has(word);
  return [isHeading ? range[0] : start, end];
}

/** Takes statements out of their block. What follows moves up under a heading that stays. */
export function removalsOf(source: Source, statements: readonly Node[]): Edit[] {
  const sorted = statements.toSorted((a, b) => a.range[0] - b.range[0]);
  const nextCode = (offset: number): number =>
    source.text.length - source.text.slice(offset).trimStart().length;
  const headed: [number, number][] = [];
  const others = sorted.filter((statement) => {
    const [start, end] = ownRange(source, statement);
    const last = headed.at(-1);
    if (last?.[1] === start) last[1] = nextCode(end);
    else if (start > withComments(source, statement.range)[0]) headed.push([start, nextCode(end)]);
    return headed.at(-1)?.[1] !== nextCode(end);
  });
  return [...headed.map((range) => ({ range, text: '' })), ...removeStatements(source, others)];
}
