import type { Range, TSESTree } from '../../../syntax/ast.js';
import { statementsOf } from '../../../syntax/flow/jumps.js';
import { countBooleanOperators } from '../../../smells/metrics/index.js';
import type { Comment, Source } from '../../../syntax/source.js';
import { movedText } from '../../../syntax/edit/move.js';
import {
  commentsIn,
  indentAt,
  leadingComments,
  startsLine,
  withoutGuardSemicolon,
} from '../../../syntax/edit/trivia.js';
import { armsOf, conditionIn, endsWithComment, isElseIf, soleIf, type Arm, type Body } from '../arms.js';
import { printHead } from '../condition/render.js';
import { isClumsy, join, negate } from '../condition/terms.js';
import { obstacle, type Obstacle } from '../refusals.js';
import type { Draft, Rewrite, Step } from '../step.js';
import { bodyLines, braced, commentLines, isPinned } from '../write.js';

type If = TSESTree.IfStatement;

/** The comments of a body that stand before and after the one `if` in it. */
function commentsAround(source: Source, body: Body, inner: If): [Comment[], Comment[]] {
  const end = withoutGuardSemicolon(source, inner.range)[1];
  const before = commentsIn(source, [body.range[0], inner.range[0]]);
  return [[...body.notes, ...before], commentsIn(source, [end, body.range[1]])];
}

function elseKeyword({ style, source }: Draft, indent: string): string {
  const count = (pattern: RegExp): number => source.text.match(pattern)?.length ?? 0;
  return count(/\}\s*\n\s*else\b/g) > count(/\} else\b/g) ? `${style.eol}${indent}else` : ' else';
}

/** Rewrites a ladder arm by arm, so that `before` and `after` can go inside its first and last arms. */
function ladderText(
  draft: Draft,
  ladder: If,
  indent: string,
  [before, after]: [Comment[], Comment[]],
): string {
  const { source, style } = draft;
  const deeper = indent + style.indent;
  const arms = armsOf(source, ladder);
  const texts = arms.map(({ head, body }, index) => {
    const lines = [
      ...commentLines(source, index === 0 ? before : [], deeper),
      ...bodyLines(source, body, deeper),
      ...commentLines(source, index === arms.length - 1 ? after : [], deeper),
    ];
    return (
      (head ? ` ${printHead(draft, 'if', conditionIn(source, head), indent)}` : '') +
      braced(draft, indent, lines)
    );
  });
  return texts.join(elseKeyword(draft, indent));
}

function wholeRange(source: Source, node: If): Range {
  return withoutGuardSemicolon(source, node.range);
}

function writeMerge(draft: Draft, outer: If, body: Body, inner: If): Rewrite {
  const { source, style } = draft;
  const indent = indentAt(source, outer.range[0]);
  const deeper = indent + style.indent;
  const [before, after] = commentsAround(source, body, inner);
  const goAbove = startsLine(source, outer.range[0]) && !isElseIf(outer);
  const lines = [
    ...commentLines(source, goAbove ? [] : before, deeper),
    ...armsOf(source, inner).flatMap((arm) => bodyLines(source, arm.body, deeper)),
    ...commentLines(source, after, deeper),
  ];
  const test = join('&&', [conditionIn(source, outer), conditionIn(source, inner)]);
  const merged = printHead(draft, 'if', test, indent) + braced(draft, indent, lines);
  const text = [...commentLines(source, goAbove ? before : [], indent), merged].join(style.eol + indent);
  return { edits: [{ range: wholeRange(source, outer), text }], addedStatements: 0 };
}

/** `if (a) { if (b) … }` becomes `if (a && b) …`. */
function mergeIfs(draft: Draft, outer: If, body: Body, inner: If): Step | undefined {
  const operators = countBooleanOperators(outer.test) + countBooleanOperators(inner.test) + 1;
  if (inner.alternate || operators > draft.context.thresholds.complex_conditional.boolean_operators)
    return undefined;
  return {
    pattern: 'merge_conditions',
    cost: 0.75 + 0.1 * operators,
    relief: { range: inner.range, levels: 1 },
    write: () => writeMerge(draft, outer, body, inner),
  };
}

/** `else { if (b) … }` becomes `else if (b) …`. */
function joinLadder(draft: Draft, previous: Arm, { node, body }: Arm, inner: If): Step {
  const { source } = draft;
  const write = (): Rewrite => {
    const indent = indentAt(source, previous.head?.range[0] ?? 0);
    const comments = commentsAround(source, body, inner);
    const ladder =
      comments.flat().length > 0
        ? ladderText(draft, inner, indent, comments)
        : ` ${movedText(source, wholeRange(source, inner), indent)}`;
    const [, start] = previous.node.range;
    const keyword =
      previous.node.type === 'BlockStatement'
        ? elseKeyword(draft, indent)
        : `${draft.style.eol}${indent}else`;
    return { edits: [{ range: [start, node.range[1]], text: keyword + ladder }], addedStatements: 0 };
  };
  return { pattern: 'flatten_else', cost: 0.7, relief: { range: inner.range, levels: 1 }, write };
}

/** `if (a) { if (b) … } else { c }` becomes `if (!a) { c } else if (b) …`. */
function flipToLadder(draft: Draft, head: If, [arm, last]: readonly [Arm, Arm], inner: If): Step {
  const { source, style } = draft;
  const test = negate(conditionIn(source, head));
  const write = (): Rewrite => {
    const indent = indentAt(source, head.range[0]);
    const first =
      printHead(draft, 'if', test, indent) +
      braced(draft, indent, bodyLines(source, last.body, indent + style.indent));
    const rest = ladderText(draft, inner, indent, commentsAround(source, arm.body, inner));
    return {
      edits: [{ range: wholeRange(source, head), text: first + elseKeyword(draft, indent) + rest }],
      addedStatements: 0,
    };
  };
  return {
    pattern: 'flatten_else',
    cost: isClumsy(test) ? 1.9 : 1.4,
    relief: { range: inner.range, levels: 1 },
    write,
  };
}

/** In `if (a) if (b) … else { … } else …`, only the braces keep the last `else` with the first `if`. */
function isFollowedByElse(node: TSESTree.Node): boolean {
  const { parent } = node;
  if (!parent || statementsOf(parent)) return false;
  return (
    (parent.type === 'IfStatement' && parent.consequent === node && parent.alternate !== null) ||
    isFollowedByElse(parent)
  );
}

/** The ways to take out a level where a branch holds nothing but another `if`. */
export function mergeArm(draft: Draft, ladder: If, branch: TSESTree.Node): Step | Obstacle | undefined {
  const arms = armsOf(draft.source, ladder);
  const index = arms.findIndex(({ node }) => node === branch);
  const [previous, arm, next] = [arms[index - 1], arms[index], arms[index + 1]];
  const inner = arm && soleIf(arm.body);
  if (!arm || !inner || isFollowedByElse(ladder)) return undefined;
  const notes = [...arms, ...armsOf(draft.source, inner)].flatMap(({ body }) => body.notes);
  if (isPinned(draft.source, ladder, notes) || isPinned(draft.source, inner))
    return obstacle('tool-comment', ladder);
  if (!arm.head) return previous && joinLadder(draft, previous, arm, inner);
  const { head, body } = arm;
  // Comments above `else if` are outside what is rewritten.
  const own = { ...body, notes: body.notes.filter(({ range }) => range[0] > head.range[0]) };
  if (!next) return mergeIfs(draft, head, own, inner);
  const isExplained = body.notes.length + leadingComments(draft.source, head.range[0]).length > 0;
  const canFlip = !next.head && !isExplained && !endsWithComment(draft.source, body);
  return canFlip ? flipToLadder(draft, head, [arm, next], inner) : undefined;
}
