import type { Node, Range } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { withComments } from '../../syntax/edit/trivia.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import type { Source } from '../../syntax/source.js';
import { removeStatements } from '../extraction/place.js';
import { setOf } from '../naming/vocabulary.js';
import { wordsOf } from '../naming/words.js';

const HEADINGS = setOf('callbacks effects form handlers hooks mutations queries refs state states');

function hasHeading(source: Source, { range }: Node): boolean {
  const [word = '', other] = wordsOf(source.text.slice(withComments(source, range)[0], range[0]));
  return other === undefined && HEADINGS.has(word);
}

/** Whether one of the statements under the heading of `first` is not among those that leave. */
function headsOneThatStays(source: Source, first: Node, leaving: readonly Node[]): boolean {
  const siblings = statementsOf(first.parent) ?? [];
  const below = siblings.slice(siblings.indexOf(first) + 1);
  const end = below.findIndex((node) => node.type === 'ReturnStatement' || hasHeading(source, node));
  return [first, ...below.slice(0, end === -1 ? undefined : end)].some((node) => !leaving.includes(node));
}

/** A statement with its comments, but for a bare heading such as `STATE` that stands for code which stays. */
export function ownRange(source: Source, node: Node, leaving: readonly Node[]): Range {
  const { range } = node;
  const [start, end] = withComments(source, range);
  return [hasHeading(source, node) && headsOneThatStays(source, node, leaving) ? range[0] : start, end];
}

/** Takes statements out of their block. What follows moves up under a heading that stays. */
export function removalsOf(source: Source, statements: readonly Node[], leaving: readonly Node[]): Edit[] {
  const sorted = statements.toSorted((a, b) => a.range[0] - b.range[0]);
  const nextCode = (offset: number): number =>
    source.text.length - source.text.slice(offset).trimStart().length;
  const headed: [number, number][] = [];
  const others = sorted.filter((statement) => {
    const [start, end] = ownRange(source, statement, leaving);
    const last = headed.at(-1);
    if (last?.[1] === start) last[1] = nextCode(end);
    else if (start > withComments(source, statement.range)[0]) headed.push([start, nextCode(end)]);
    return headed.at(-1)?.[1] !== nextCode(end);
  });
  return [...headed.map((range) => ({ range, text: '' })), ...removeStatements(source, others)];
}
