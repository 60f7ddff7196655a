import { overlaps, type Node, type Range, type Statement, type TSESTree } from '../../syntax/ast.js';
import { alwaysLeaves } from '../../syntax/flow/completion.js';
import { containerOf } from '../../syntax/flow/jumps.js';
import { isBuildFlag } from '../../syntax/pinned/index.js';
import { walk } from '../../syntax/walk.js';
import { lineAt } from '../../syntax/lines.js';
import { textOf, type Comment, type Source } from '../../syntax/source.js';
import {
  commentsIn,
  offsetsOf,
  startsLine,
  withComments,
  withoutGuardSemicolon,
} from '../../syntax/edit/trivia.js';
import { readCondition, type Term } from './condition/terms.js';

/** What a branch holds, without its braces. */
export interface Body {
  readonly statements: readonly Node[];
  /** From the first comment or statement to the last. Empty for an empty block. */
  readonly range: Range;
  /** Comments outside `range` that belong to it: around `else`, and on the line of the opening brace. */
  readonly notes: readonly Comment[];
}

/** One branch of an `if` … `else if` … `else` ladder. */
export interface Arm {
  /** Undefined for the final `else`. */
  readonly head: TSESTree.IfStatement | undefined;
  readonly node: Statement;
  readonly body: Body;
}

export function isElseIf(node: Node): boolean {
  return node.type === 'IfStatement' && node.parent.type === 'IfStatement' && node.parent.alternate === node;
}

export type Parenthesised = TSESTree.IfStatement | TSESTree.WhileStatement | TSESTree.DoWhileStatement;

/** The inside of the parentheses around a statement's test. */
export function testRange(source: Source, node: Parenthesised): Range {
  const { test } = node;
  const isDo = node.type === 'DoWhileStatement';
  const body = node.type === 'IfStatement' ? node.consequent : node.body;
  const [open] = offsetsOf(source, '(', [isDo ? body.range[1] : node.range[0], test.range[0]]);
  const close = offsetsOf(source, ')', [test.range[1], isDo ? node.range[1] : body.range[0]]).at(-1);
  return [(open ?? test.range[0] - 1) + 1, close ?? test.range[1]];
}

export function conditionIn(source: Source, node: Parenthesised): Term {
  return readCondition(source, node.test, testRange(source, node));
}

function trimmed({ text }: Source, [from, to]: Range): Range {
  let [start, end] = [from, to];
  while (start < end && /\s/.test(text[start] ?? '')) start++;
  while (end > start && /\s/.test(text[end - 1] ?? '')) end--;
  return [start, end];
}

/** Where a branch ends. Without braces, the comment that ends its line is a part of it. */
export function endOfBranch(source: Source, node: Node): number {
  const range = withoutGuardSemicolon(source, node.range);
  return (node.type === 'BlockStatement' ? range : withComments(source, range))[1];
}

/** A ladder with all that belongs to its last branch. */
export function ladderRange(source: Source, ladder: TSESTree.IfStatement): Range {
  const last = ladder.alternate ?? ladder.consequent;
  const isElse = last === ladder.alternate && last.type === 'IfStatement';
  return [ladder.range[0], isElse ? ladderRange(source, last)[1] : endOfBranch(source, last)];
}

/** `outside` are the comments between the previous branch and this one. */
export function bodyOf(source: Source, node: Statement, outside: readonly Comment[] = []): Body {
  if (node.type !== 'BlockStatement') {
    return { statements: [node], range: [node.range[0], endOfBranch(source, node)], notes: outside };
  }
  const inside: Range = [node.range[0] + 1, node.range[1] - 1];
  const onBraceLine = commentsIn(source, [inside[0], node.body[0]?.range[0] ?? inside[1]]).filter(
    ({ range }) => lineAt(source, range[0]) === lineAt(source, inside[0]),
  );
  const range = trimmed(source, [onBraceLine.at(-1)?.range[1] ?? inside[0], inside[1]]);
  return { statements: node.body, range, notes: [...outside, ...onBraceLine] };
}

/** Statements that follow an `if`, seen as the branch that they are in effect. */
export function bodyOfRun(source: Source, start: number, statements: readonly Node[]): Body {
  const last = withoutGuardSemicolon(source, statements.at(-1)?.range ?? [start, start]);
  return { statements, range: trimmed(source, [start, withComments(source, last)[1]]), notes: [] };
}

export function armsOf(source: Source, ladder: TSESTree.IfStatement): Arm[] {
  const arms: Arm[] = [];
  let start = ladder.range[0];
  let node: Statement | null = ladder;
  for (; node?.type === 'IfStatement'; node = node.alternate) {
    const [open, close] = testRange(source, node);
    const outside = [
      ...commentsIn(source, [start, open]),
      ...commentsIn(source, [close, node.consequent.range[0]]),
    ];
    arms.push({ head: node, node: node.consequent, body: bodyOf(source, node.consequent, outside) });
    start = endOfBranch(source, node.consequent);
  }
  if (node)
    arms.push({
      head: undefined,
      node,
      body: bodyOf(source, node, commentsIn(source, [start, node.range[0]])),
    });
  return arms;
}

export function endsWithComment(source: Source, { statements, range }: Body): boolean {
  const after = commentsIn(source, [statements.at(-1)?.range[1] ?? range[0], range[1]]);
  return after.some((comment) => startsLine(source, comment.range[0]));
}

/** The one `if` that a body holds, when it holds nothing else. */
export function soleIf({ statements }: Body): TSESTree.IfStatement | undefined {
  const [only] = statements;
  return statements.length === 1 && only?.type === 'IfStatement' ? only : undefined;
}

export function isGuardClause(node: Node | undefined): node is TSESTree.IfStatement {
  return node?.type === 'IfStatement' && !node.alternate && alwaysLeaves(node.consequent);
}

/** The other ifs of the function that ask the same. They read as a pair with it, as long as they keep one shape. */
export function sameTests(source: Source, own: TSESTree.IfStatement): TSESTree.IfStatement[] {
  const question = textOf(source, own.test);
  const found: TSESTree.IfStatement[] = [];
  walk(containerOf(own), (node) => {
    const isOther = node.type === 'IfStatement' && !overlaps(node.range, own.range);
    if (isOther && textOf(source, node.test) === question) found.push(node);
  });
  return found;
}

export function isTestedAgain(source: Source, own: TSESTree.IfStatement): boolean {
  return sameTests(source, own).length > 0;
}

/** By custom such a test stands alone and unturned. This is style: what bundlers need is in the table of pinned code. */
export function testsBuildFlag(source: Source, { test }: TSESTree.IfStatement): boolean {
  return (textOf(source, test).match(/[\w$.]+/g) ?? []).some(isBuildFlag);
}
