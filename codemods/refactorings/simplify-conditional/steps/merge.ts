import { QUERY_VERBS, setOf } from '../../../engine/naming/vocabulary.js';
import { isVerb, wordsOf } from '../../../engine/naming/words.js';
import { lastName } from '../../../syntax/function-name.js';
import { isOneOf } from '../../../syntax/kinds.js';
import { walk } from '../../../syntax/walk.js';
import { isFunction, type TSESTree } from '../../../syntax/ast.js';
import { statementsOf } from '../../../syntax/flow/jumps.js';
import { cognitiveComplexity, countBooleanOperators } from '../../../smells/metrics/index.js';
import { textOf, type Comment, type Source } from '../../../syntax/source.js';
import { nestingOf } from '../../../engine/extraction/features.js';
import type { Edit } from '../../../syntax/edit/edits.js';
import { movedText } from '../../../syntax/edit/move.js';
import { commentsIn, indentAt, leadingComments, startsLine } from '../../../syntax/edit/trivia.js';
import { pinAgainstRestructuring } from '../../../syntax/pinned/index.js';
import {
  armsOf,
  conditionIn,
  endOfBranch,
  endsWithComment,
  isElseIf,
  isTestedAgain,
  ladderRange,
  sameTests,
  soleIf,
  testsBuildFlag,
  type Arm,
  type Body,
} from '../arms.js';
import { printHead } from '../condition/render.js';
import { isEquality, isHardToRead, join, negate } from '../condition/terms.js';
import { blocked } from '../refusals.js';
import type { Blocked } from '../../../engine/candidate.js';
import type { FileContext, Rewrite } from '../step.js';
import { bodyLines, braced, commentLines, isPinned } from '../write.js';

type If = TSESTree.IfStatement;

/** In characters. A longer test is enough to read by itself. */
const LONGEST_MERGED_TEST = 80;
/** Of all tests together, where they have more than two terms. */
const LONGEST_CONDITION = 100;

/** The comments of a body that stand before and after the one `if` in it. */
function commentsAround(source: Source, body: Body, inner: If): [Comment[], Comment[]] {
  const end = ladderRange(source, inner)[1];
  const before = commentsIn(source, [body.range[0], inner.range[0]]);
  return [[...body.notes, ...before], commentsIn(source, [end, body.range[1]])];
}

function elseKeyword({ style, source }: FileContext, indent: string): string {
  const count = (pattern: RegExp): number => source.text.match(pattern)?.length ?? 0;
  const [below, spaced, tight] = [count(/\}\s*\n\s*else\b/g), count(/\} else\b/g), count(/\}else\b/g)];
  if (below > spaced + tight) return `${style.eol}${indent}else`;
  return tight > spaced ? 'else' : ' else';
}

/** Rewrites a ladder arm by arm, so that `before` and `after` can go inside its first and last arms. */
function ladderText(
  file: FileContext,
  ladder: If,
  indent: string,
  [before, after]: [Comment[], Comment[]],
): string {
  const { source, style } = file;
  const deeper = indent + style.indent;
  const arms = armsOf(source, ladder);
  const texts = arms.map(({ head, body }, index) => {
    const lines = [
      ...commentLines(source, index === 0 ? before : [], deeper),
      ...bodyLines(source, body, deeper),
      ...commentLines(source, index === arms.length - 1 ? after : [], deeper),
    ];
    return (
      (head ? ` ${printHead(file, 'if', conditionIn(source, head), indent)}` : '') +
      braced(file, indent, lines)
    );
  });
  return texts.join(elseKeyword(file, indent));
}

function writeMerge(file: FileContext, outer: If, body: Body, inner: If, further: readonly If[]): Edit {
  const { source, style } = file;
  const indent = indentAt(source, outer.range[0]);
  const deeper = indent + style.indent;
  const [before, after] = commentsAround(source, body, inner);
  const goAbove = startsLine(source, outer.range[0]) && !isElseIf(outer);
  const lines = [
    ...commentLines(source, goAbove ? [] : before, deeper),
    ...armsOf(source, further.at(-1) ?? inner).flatMap((arm) => bodyLines(source, arm.body, deeper)),
    ...commentLines(source, after, deeper),
  ];
  const test = join(
    '&&',
    [outer, inner, ...further].map((each) => conditionIn(source, each)),
  );
  const merged = printHead(file, 'if', test, indent) + braced(file, indent, lines);
  const text = [...commentLines(source, goAbove ? before : [], indent), merged].join(style.eol + indent);
  return { range: ladderRange(source, outer), text };
}

/** What every way to take out the level around `inner` has in common. */
function raising(
  inner: If,
  edit: Edit,
  levels = 1,
): Pick<Rewrite, 'edits' | 'unnests' | 'complexity' | 'addedStatements'> {
  const nesting = nestingOf(inner);
  const rise = cognitiveComplexity([inner], 1) - cognitiveComplexity([inner], 0);
  return {
    edits: [edit],
    unnests: { range: inner.range, levels },
    complexity: levels * (rise + nesting - 1),
    addedStatements: 0,
  };
}

function operatorsIn(chain: readonly If[]): number {
  return chain.reduce((sum, { test }) => sum + countBooleanOperators(test), chain.length - 1);
}

function isChoice({ test }: If): boolean {
  const asked = test.type === 'UnaryExpression' ? test.argument : test;
  return asked.type === 'LogicalExpression' && asked.operator === '||';
}

function fitsOneCondition({ context }: FileContext, chain: readonly If[]): boolean {
  return operatorsIn(chain) <= context.thresholds.complex_conditional.boolean_operators;
}

/** The ifs inside `last` that merge too, since a chain that is half merged invites the next edit. A comment ends it. */
function furtherIfs(file: FileContext, above: readonly If[], last: If): If[] {
  const { source } = file;
  const [arm] = armsOf(source, last);
  const next = arm && soleIf(arm.body);
  if (!next || next.alternate || !fitsOneCondition(file, [...above, last, next])) return [];
  const isExplained = commentsAround(source, arm.body, next).flat().length > 0;
  const notes = armsOf(source, next).flatMap(({ body }) => body.notes);
  if (isExplained || isPinned(source, next, notes) || pinAgainstRestructuring(source, next.test.range))
    return [];
  return [next, ...furtherIfs(file, [...above, last], next)];
}

/** They move a reader on or empty a collection, wherever in a test they stand. */
const CONSUMING_VERBS = setOf('consume next pop read shift take');

/** Whether a test assigns, or calls something whose name is a command and no question. */
function doesWork(test: TSESTree.Node): boolean {
  let works = false;
  walk(test, (node) => {
    const [verb] =
      node.type === 'CallExpression' ? wordsOf(lastName(node)).filter((word) => word !== 're') : [];
    const commands = isVerb(verb) && !QUERY_VERBS.has(verb) && isAskedDirectly(node, test);
    works ||= CONSUMING_VERBS.has(verb ?? '');
    works ||= commands || node.type === 'AssignmentExpression' || node.type === 'UpdateExpression';
    return !isFunction(node);
  });
  return works;
}

function isAskedDirectly(node: TSESTree.Node, test: TSESTree.Node): boolean {
  const { parent } = node;
  return node === test || parent?.type === 'LogicalExpression' || parent?.type === 'UnaryExpression';
}

/** As `if (mode === 'a')` and `if (mode === 'b')` do. */
function asksSame(source: Source, other: TSESTree.Node | null | undefined, { test }: If): boolean {
  if (other?.type !== 'IfStatement' || !isEquality(test) || !isEquality(other.test)) return false;
  return textOf(source, test.left) === textOf(source, other.test.left);
}

/** An `if` with a comment of its own is a step of its own, and no part of the chain. */
function leavesSoleIf(source: Source, last: If): boolean {
  const [arm] = armsOf(source, last);
  const next = arm && soleIf(arm.body);
  return next?.alternate === null && leadingComments(source, next.range[0]).length === 0;
}

/** Whether the function asks both questions elsewhere too, in ifs that cannot merge. */
function partsFromTwin(source: Source, outer: If, inner: If): boolean {
  const holdsMore = ({ consequent }: If): boolean => (statementsOf(consequent)?.length ?? 0) > 1;
  return sameTests(source, outer).some(holdsMore) && isTestedAgain(source, inner);
}

/** In `n > 0 && n > 63`, one test says nothing. */
function boundsTwice(source: Source, chain: readonly If[]): boolean {
  const bounds = chain.flatMap(({ test }) =>
    test.type === 'BinaryExpression' && /^[<>]=?$/.test(test.operator) && test.right.type === 'Literal'
      ? [textOf(source, test.left) + test.operator.charAt(0)]
      : [],
  );
  return new Set(bounds).size < bounds.length;
}

/** Whether a reader would lose one test among the others. */
function buriesTest(source: Source, chain: readonly If[]): boolean {
  const lengths = chain.map(({ test }) => textOf(source, test).replace(/\s+/g, ' ').length);
  const operators = operatorsIn(chain);
  // Brackets around an `||` make it harder still.
  const longest = chain.some(isChoice) ? LONGEST_MERGED_TEST : LONGEST_CONDITION;
  return (
    // A pyramid of mostly plain tests reads as a list.
    operators > chain.length ||
    lengths.some((length) => length > LONGEST_MERGED_TEST) ||
    (operators > 1 && lengths.reduce((a, b) => a + b) > longest) ||
    chain.some(({ test }) => isOneOf(test.type, ['AssignmentExpression', 'ConditionalExpression']))
  );
}

/** `if (a) { if (b) … }` becomes `if (a && b) …`. */
function mergeIfs(file: FileContext, outer: If, body: Body, inner: If): Rewrite | undefined {
  if (inner.alternate || !fitsOneCondition(file, [outer, inner])) return undefined;
  const further = furtherIfs(file, [outer], inner);
  const chain = [outer, inner, ...further];
  const [, after] = commentsAround(file.source, body, inner);
  const isExplained = ({ range }: If): boolean => leadingComments(file.source, range[0]).length > 0;
  return {
    pattern: 'merge_conditions',
    ...raising(inner, writeMerge(file, outer, body, inner, further), 1 + further.length),
    traits: {
      'merged-ifs': 1,
      'build-flag': testsBuildFlag(file.source, outer),
      'pyramid-step': further.length > 0,
      'twin-left': partsFromTwin(file.source, outer, inner),
      'merged-operator': operatorsIn(chain),
      'buried-test': buriesTest(file.source, chain) || (chain.some(isExplained) && operatorsIn(chain) > 1),
      'idle-test': boundsTwice(file.source, chain),
      'odd-arm': asksSame(file.source, outer.parent, outer),
      'buried-effect': chain.slice(1).some(({ test }) => doesWork(test)),
      'half-merged': leavesSoleIf(file.source, chain.at(-1) ?? inner),
      'displaced-comment': body.notes.length + after.length > 0 || [outer, inner].every(isExplained),
    },
  };
}

function isRowOfIfs({ statements }: Body): boolean {
  return statements.length > 1 && statements.every(({ type }) => type === 'IfStatement');
}

function endsInChoice({ statements }: Body): boolean {
  const last = statements.at(-1);
  return last?.type === 'IfStatement' && last.alternate !== null;
}

/** `else { if (b) … }` becomes `else if (b) …`. */
function joinLadder(file: FileContext, previous: Arm, { node, body }: Arm, inner: If): Rewrite {
  const { source } = file;
  const indent = indentAt(source, previous.head?.range[0] ?? 0);
  const comments = commentsAround(source, body, inner);
  const ladder =
    comments.flat().length > 0
      ? ladderText(file, inner, indent, comments)
      : ` ${movedText(source, ladderRange(source, inner), indent)}`;
  const start = endOfBranch(source, previous.node);
  const keyword =
    previous.node.type === 'BlockStatement' ? elseKeyword(file, indent) : `${file.style.eol}${indent}else`;
  const goesOn = previous.head !== undefined && isElseIf(previous.head);
  return {
    pattern: 'flatten_else',
    ...raising(inner, { range: [start, node.range[1]], text: keyword + ladder }),
    traits: {
      'joined-else': 1,
      'twin-left': !goesOn && isTestedAgain(source, inner),
      'displaced-comment': comments.flat().length > 0,
      'pyramid-step': goesOn,
      'buried-effect': doesWork(inner.test),
      'peer-branches':
        !goesOn &&
        (soleIf(previous.body) !== undefined ||
          (inner.alternate !== null && (isRowOfIfs(previous.body) || endsInChoice(previous.body)))),
      // A table of its own, which the outer test would pass for a row of.
      'odd-arm':
        (goesOn ? inner.alternate?.type === 'IfStatement' : asksSame(source, inner.alternate, inner)) &&
        !asksSame(source, previous.head, inner),
    },
  };
}

/** `if (a) { if (b) … } else { c }` becomes `if (!a) { c } else if (b) …`. */
function flipToLadder(file: FileContext, head: If, [arm, last]: readonly [Arm, Arm], inner: If): Rewrite {
  const { source, style } = file;
  const test = negate(conditionIn(source, head));
  const indent = indentAt(source, head.range[0]);
  const first =
    printHead(file, 'if', test, indent) +
    braced(file, indent, bodyLines(source, last.body, indent + style.indent));
  const rest = ladderText(file, inner, indent, commentsAround(source, arm.body, inner));
  return {
    pattern: 'flatten_else',
    ...raising(inner, { range: ladderRange(source, head), text: first + elseKeyword(file, indent) + rest }),
    traits: { 'flipped-branches': 1, 'odd-arm': isElseIf(head), 'clumsy-negation': isHardToRead(test) },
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
export function mergeArm(
  file: FileContext,
  ladder: If,
  branch: TSESTree.Node,
): Rewrite | Blocked | undefined {
  const arms = armsOf(file.source, ladder);
  const index = arms.findIndex(({ node }) => node === branch);
  const [previous, arm, next] = [arms[index - 1], arms[index], arms[index + 1]];
  const inner = arm && soleIf(arm.body);
  if (!arm || !inner || isFollowedByElse(ladder)) return undefined;
  const notes = [...arms, ...armsOf(file.source, inner)].flatMap(({ body }) => body.notes);
  if (isPinned(file.source, ladder, notes) || isPinned(file.source, inner))
    return blocked('tool-comment', ladder);
  if (!arm.head) return previous && joinLadder(file, previous, arm, inner);
  const { head, body } = arm;
  // Comments above `else if` are outside what is rewritten.
  const own = { ...body, notes: body.notes.filter(({ range }) => range[0] > head.range[0]) };
  if (!next) return mergeIfs(file, head, own, inner);
  const isExplained = body.notes.length + leadingComments(file.source, head.range[0]).length > 0;
  const canFlip = !next.head && !isExplained && !endsWithComment(file.source, body);
  return canFlip ? flipToLadder(file, head, [arm, next], inner) : undefined;
}
