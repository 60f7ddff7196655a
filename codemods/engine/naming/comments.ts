import { isLoop, type Node, type Range } from '../../syntax/ast.js';
import { hasBlankLineBefore, isDirectiveComment, leadingComments } from '../../syntax/edit/trivia.js';
import { isElseIf, statementsOf } from '../../syntax/flow/jumps.js';
import { textOf, type Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { remembered } from '../../syntax/remembered.js';
import type { Region } from '../region/region.js';
import { SHARE } from './confidence.js';
import { commandIn, headingIn } from './prose.js';
import { FILLER_VERBS } from './vocabulary.js';
import { singular, spelledOut, wordsOf, type Words } from './words.js';

/** The comment that opens a region, and the statements under it. */
export interface Opening {
  readonly text: string;
  readonly nodes: readonly Node[];
}

export function commentAbove(source: Source, node: Node): string {
  const comments = leadingComments(source, node.range[0]).filter((comment) => !isDirectiveComment(comment));
  return comments
    .map(({ value }) => value.replace(/^[\s*]+/gm, ''))
    .join('\n')
    .trim();
}

/** The `if` without an `else` whose whole body these statements are. */
function guardAround(nodes: readonly Node[]): Node | undefined {
  const block = nodes[0]?.parent;
  const guard = block?.parent;
  const isLone = guard?.type === 'IfStatement' && !guard.alternate && !isElseIf(guard);
  return isLone && statementsOf(block)?.length === nodes.length ? guard : undefined;
}

/** The comment above the region, or else the one at the top of its only `if`, or above the `if` that it fills. */
export function openingOf({ source, nodes, first, shape }: Region): Opening | undefined {
  if (shape.kind === 'expression') return undefined;
  const isGuard = nodes.length === 1 && first.type === 'IfStatement' && !first.alternate;
  const inner = (isGuard && statementsOf(first.consequent)) || [];
  const guard = guardAround(nodes);
  return [nodes, inner, guard ? [guard] : []]
    .map((headed) => ({ text: headed[0] ? commentAbove(source, headed[0]) : '', nodes: headed }))
    .find(({ text }) => text !== '');
}

/** Whether the code of a node has any of these words, in the singular or the plural. */
export function mentionsAny(source: Source, node: { readonly range: Range }, words: Words): boolean {
  const code = textOf(source, node).replace(/^\s*\/\/.*/gm, '');
  const present = new Set(spelledOut(wordsOf(code)).map((word) => singular([word]).join()));
  return spelledOut(words).some((word) => word.length > 2 && present.has(singular([word]).join()));
}

/** What the statements in a node call or assign to. */
function targetsIn(source: Source, node: Node): Set<string> {
  const targets = new Set<string>();
  walk(node, (each) => {
    if (each.type !== 'ExpressionStatement') return true;
    const { expression } = each;
    const target = expression.type === 'AssignmentExpression' ? expression.left : expression;
    targets.add(textOf(source, target.type === 'CallExpression' ? target.callee : target));
    return false;
  });
  return targets;
}

/** As `if (isQuiet) args.push(…)` does after `args.push(…)`. */
function goesOnFrom(source: Source, node: Node, previous: Node | undefined): boolean {
  const [own, before] = [node, previous].map((each) => [...(each ? targetsIn(source, each) : [])]);
  return own?.length === 1 && String(own) === String(before);
}

/** A comment speaks up to the next comment, or to a block or a paragraph that does not mention its subject. */
function changesSubject(source: Source, node: Node, previous: Node | undefined, subject: Words): boolean {
  if (commentAbove(source, node) !== '') return true;
  const touchesBlock = [previous, node].some((each) => each && (each.type === 'IfStatement' || isLoop(each)));
  const isApart =
    hasBlankLineBefore(source, node.range[0]) || (touchesBlock && !goesOnFrom(source, node, previous));
  // Of `connection header`, the next paragraph may well mention another header.
  return isApart && !subject.slice(-2).every((word) => word.length < 3 || mentionsAny(source, node, [word]));
}

/** Whether a comment on `subject` speaks of all of the statements under it, and of none after them. */
export function speaksOfAll({ source }: Region, { nodes }: Opening, subject: Words): boolean {
  const [head, ...rest] = nodes;
  const last = nodes.at(-1);
  if (!head || !last) return false;
  const next = rest.find((node, index) => changesSubject(source, node, nodes[index], subject));
  const length = last.range[1] - head.range[0];
  const covers =
    !next || (commentAbove(source, next) === '' && next.range[0] - head.range[0] >= SHARE.nearlyAll * length);
  return covers && unspoken(source, last, subject) <= length;
}

/** The length of the code after `last` that the same comment still speaks of. */
function unspoken(source: Source, last: Node, subject: Words): number {
  const siblings = statementsOf(last.parent) ?? [];
  const after = siblings.slice(siblings.indexOf(last) + 1);
  const end = after.findIndex(
    (node, index) =>
      hasBlankLineBefore(source, node.range[0]) ||
      changesSubject(source, node, after[index - 1] ?? last, subject),
  );
  return ((end === -1 ? after : after.slice(0, end)).at(-1) ?? last).range[1] - last.range[1];
}

/** The noun that the author headed the region with: "Retry delay", or "Handle the retry delay". */
export const headingOf = remembered((region: Region): Words => {
  const opening = openingOf(region);
  if (!opening) return [];
  const command = commandIn(opening.text);
  const isTopic = command && FILLER_VERBS.has(command.verb) && !command.isHalf;
  const heading = isTopic ? command.noun : headingIn(opening.text);
  return heading.length > 0 && speaksOfAll(region, opening, heading) ? heading : [];
});
