import { hasTwin } from '../../../engine/extraction/twins.js';
import { isInert } from '../../../engine/region/values.js';
import type { TraitCounts } from '../../../engine/weights.js';
import { nestingDepth } from '../../../smells/metrics/index.js';
import { isLoop, rangeOf, type Node, type TSESTree } from '../../../syntax/ast.js';
import { commentsIn, leadingComments, startsLine, withComments } from '../../../syntax/edit/trivia.js';
import { alwaysLeaves } from '../../../syntax/flow/completion.js';
import { nextSibling, statementsOf, targetOf } from '../../../syntax/flow/jumps.js';
import { isOneOf } from '../../../syntax/kinds.js';
import { codeLines } from '../../../syntax/lines.js';
import { textOf, type Comment, type Source } from '../../../syntax/source.js';
import { ancestorsOf } from '../../../syntax/walk.js';
import { endsWithComment, isTestedAgain, testsBuildFlag, type Arm, type Body } from '../arms.js';
import { lexicalsOf } from '../clashes.js';
import { exitTraits, type Exit } from '../exits.js';

// Whether a ladder reads better with one arm out of its braces.

/** Taking one arm of a ladder out of its braces, once every other way through the ladder leaves early. */
export interface Lift {
  readonly ladder: TSESTree.IfStatement;
  readonly arm: Arm;
  readonly earlier: readonly Arm[];
  /** What runs when the arm's own test fails, and so goes into the guard. */
  readonly otherwise: Body | undefined;
  /** True when that is the code after the ladder. */
  readonly takesFollowers: boolean;
  readonly exit: Exit | undefined;
  /** The branches, the guard among them, that need the exit added. */
  readonly open: readonly (Body | undefined)[];
}

/** An `if` with a longer body than this is a case of its own, and no guard. */
const MOST_GUARD_LINES = 6;
/** From this many lines, to unindent an arm is worth a guard in an odd place. */
const LONG_ARM = 20;
/** Under this many lines, a last branch is not worth an exit in the one above it. */
const SHORT_ARM = 10;
const BULK_OF_BLOCK = 0.65;
/** After more steps than this, an `if` is one more step, however long it is. */
const MOST_PRELUDE = 3;
/** From this many times the length of another branch, a branch is the main path. */
const LONGER_THAN_GUARD = 4;

/** The comments above a lone `if` tell of its body, which a guard would come between. */
export function headingOf(source: Source, { ladder, earlier, otherwise }: Lift): Comment[] {
  const isLone = earlier.length === 0 && !otherwise && statementsOf(ladder.parent) !== undefined;
  return isLone && startsLine(source, ladder.range[0]) ? leadingComments(source, ladder.range[0]) : [];
}

function tellsOfTest({ value }: Comment): boolean {
  return /\b(if|when|unless|this check|don't|do not|skip|ignore)\b/i.test(value);
}

/** A heading that states the test or would run into the next, or a remark below the ladder on what happens when it fails. */
function displacesComment(source: Source, lift: Lift): boolean {
  const { ladder, arm } = lift;
  const end = nextSibling(ladder) ? ladder.range[1] : ladder.parent.range[1];
  const isRemarked = commentsIn(source, [withComments(source, ladder.range)[1], end]).length > 0;
  const heading = headingOf(source, lift);
  const statesTest = heading.some(tellsOfTest);
  const [first] = arm.body.statements;
  const meetsAnother = heading.length > 0 && !!first && leadingComments(source, first.range[0]).length > 0;
  // Above the guard, what was said of the first branch would be said of its opposite.
  const above = arm.head === ladder ? leadingComments(source, ladder.range[0]) : [];
  const headsGuard = lift.takesFollowers ? above.length > 0 : above.some(tellsOfTest);
  // At the foot of a branch that has left, a comment introduces the next.
  const isIntroduced = lift.earlier.some(
    ({ body }) => body.statements.some(alwaysLeaves) && endsWithComment(source, body),
  );
  return statesTest || meetsAnother || headsGuard || isIntroduced || (arm.head !== undefined && isRemarked);
}

/** A check with its own way out, after a guard clause and declarations only: what is left of a pyramid of checks. */
export function isPyramidStep(ladder: TSESTree.IfStatement): boolean {
  const siblings = statementsOf(ladder.parent) ?? [];
  const previous = siblings
    .slice(0, siblings.indexOf(ladder))
    .findLast(({ type }) => type !== 'VariableDeclaration');
  const followsGuard =
    previous?.type === 'IfStatement' && !previous.alternate && alwaysLeaves(previous.consequent);
  const { alternate } = ladder;
  return (
    followsGuard && alternate !== null && alternate.type !== 'IfStatement' && alwaysLeaves(ladder.consequent)
  );
}

/** A long arm is worth a guard inside another branch, unless that branch is one of a pair. */
function exitsFromBranch(source: Source, { ladder: { parent }, arm, open }: Lift): boolean {
  const owner = parent.type === 'BlockStatement' ? parent.parent : parent;
  if (open.length === 0 || !isOneOf(owner.type, ['IfStatement', 'SwitchCase', 'CatchClause'])) return false;
  return !isLong(source, arm) || (owner.type === 'IfStatement' && owner.alternate !== null);
}

/** Whether the statement before a ladder compares the same value, in the same way, with something else. */
function asksAlike(source: Source, previous: Node | undefined, { test }: TSESTree.IfStatement): boolean {
  const other = previous?.type === 'IfStatement' ? previous.test : undefined;
  if (test.type !== 'BinaryExpression' || other?.type !== 'BinaryExpression') return false;
  return other.operator === test.operator && textOf(source, other.left) === textOf(source, test.left);
}

/** Whether the ladder, like the checks above it, is one more way to the same answer, and its guard would give the other. */
function findsAlike(source: Source, previous: Node | undefined, { arm, exit, otherwise }: Lift): boolean {
  const last = previous?.type === 'IfStatement' ? statementsOf(previous.consequent)?.at(-1) : undefined;
  const result = last?.type === 'ReturnStatement' && last.argument ? textOf(source, last) : undefined;
  if (result === undefined || !/^return (true|false)\b/.test(result)) return false;
  const fallback = exit?.text ?? (otherwise ? textOf(source, otherwise) : '');
  return textOf(source, arm.node).includes(result) && !fallback.includes(result);
}

/** In the last round there is nothing to `continue` with. */
function continuesLastRound(source: Source, { earlier, exit }: Lift): boolean {
  const asksIfLast = ({ head }: Arm): boolean => !!head && /length - 1$/.test(textOf(source, head.test));
  return exit?.text.startsWith('continue') === true && earlier.some(asksIfLast);
}

function liftsExit({ arm, exit }: Lift): boolean {
  const last = arm.body.statements.at(-1);
  if (last?.type === 'BreakStatement' && isLoop(targetOf(last))) return true;
  const goesRound = last?.type === 'ContinueStatement' && exit?.text.startsWith('break') === true;
  const isFind = last?.type === 'ReturnStatement' && exit?.text.startsWith('continue') === true;
  return (
    arm.head !== undefined &&
    (isFind || goesRound || last?.type === 'ThrowStatement' || last?.type === 'BreakStatement')
  );
}

function isOptionalStep(node: Node | undefined): boolean {
  return node?.type === 'IfStatement' && !alwaysLeaves(node.consequent);
}

/** Of a row of steps that each may do something, the last is no precondition for the rest of its block. */
function isLateGuard(source: Source, lift: Lift): boolean {
  const { ladder, arm, otherwise, earlier } = lift;
  const siblings = statementsOf(ladder.parent) ?? [ladder];
  const before = siblings.slice(0, siblings.indexOf(ladder));
  const work = before.filter((node) => node.type === 'ExpressionStatement' || isLoop(node));
  const followsWork = work.length > (isLong(source, arm) ? MOST_PRELUDE : 1);
  const hasPeer =
    before.some(isOptionalStep) || before.filter(({ type }) => type === 'ExpressionStatement').length > 1;
  const share = codeLines(source, arm.node.range) / codeLines(source, rangeOf(siblings));
  const previous = siblings[siblings.indexOf(ladder) - 1];
  const followsCase =
    previous?.type === 'IfStatement' && codeLines(source, previous.range) > MOST_GUARD_LINES;
  const isOneOfARow =
    arm.head !== undefined &&
    (asksAlike(source, previous, ladder) ||
      findsAlike(source, previous, lift) ||
      hasTwin(source, ladder) ||
      (lift.exit?.repeats === 'value' && isOptionalStep(previous) && !isLong(source, arm)) ||
      (isTestedAgain(source, ladder) && !isLong(source, arm)) ||
      (followsCase && share < BULK_OF_BLOCK && !(ladder.alternate && alwaysLeaves(ladder.alternate))));
  return (
    earlier.length === 0 &&
    (isOneOfARow || (!otherwise && (followsWork || (hasPeer && share < BULK_OF_BLOCK))))
  );
}

function isLong(source: Source, { body }: Arm): boolean {
  return codeLines(source, body.range) >= LONG_ARM;
}

function picksOneValue({ head }: Arm): boolean {
  const test = head?.test;
  return test?.type === 'BinaryExpression' && test.operator.startsWith('=') && test.right.type === 'Literal';
}

function onlyReturns(body: Body | undefined): boolean {
  return body?.statements.length === 1 && body.statements[0]?.type === 'ReturnStatement';
}

/** Whether a branch that does work of its own is moved or given an exit, for one that is not much longer. */
function partsPeers(source: Source, { arm, otherwise, open, exit, takesFollowers }: Lift): boolean {
  const changed = [...open, otherwise].flatMap((body) => (body ? [codeLines(source, body.range)] : []));
  const longest = Math.max(0, ...changed);
  const lines = codeLines(source, arm.body.range);
  const works =
    arm.head !== undefined &&
    otherwise !== undefined &&
    otherwise.statements.some(({ type }) => type === 'ExpressionStatement');
  // What followed the ladder was the usual result, unless it is as short as a way out.
  const isGuardLike = open.length === 0 && longest <= (takesFollowers ? 2 : MOST_GUARD_LINES);
  const liftsSpecialCase =
    otherwise !== undefined && (takesFollowers || open.includes(otherwise)) && picksOneValue(arm);
  const repeatsResult = exit?.repeats === 'value' && (open.some(Boolean) || exit.text.startsWith('throw'));
  const spellsOutNothing = open.some(Boolean) && exit?.text.startsWith('return undefined') === true;
  const isPairOfResults = arm.head !== undefined && [arm.body, otherwise].every(onlyReturns);
  return (
    repeatsResult ||
    spellsOutNothing ||
    liftsSpecialCase ||
    isPairOfResults ||
    (arm.head === undefined && open.length > 0 && lines < SHORT_ARM) ||
    (works && (lines <= MOST_GUARD_LINES || (open.length > 0 && longest >= MOST_GUARD_LINES))) ||
    (works && open.length > 0 && otherwise.statements.length > 1 && lines < LONG_ARM) ||
    (!isGuardLike && LONGER_THAN_GUARD * longest > lines)
  );
}

/** After a row of special cases that each give an answer, the usual one comes last, and is no guard. */
function liftsOverDefault({ ladder, otherwise, takesFollowers }: Lift): boolean {
  const siblings = statementsOf(ladder.parent) ?? [];
  const answers = (node: Node | undefined): boolean =>
    node?.type === 'ReturnStatement' && node.argument !== null && !isInert(node.argument);
  const isCase = (node: Node): boolean =>
    node.type === 'IfStatement' && answers(statementsOf(node.consequent)?.at(-1) ?? node.consequent);
  const followsCase = siblings.slice(0, siblings.indexOf(ladder)).some(isCase);
  return takesFollowers && followsCase && answers(otherwise?.statements.at(-1));
}

/** Where the first branch leaves, dropping the `else` keeps a test of several terms as it was written. */
function turnsTestForCase(source: Source, { arm, otherwise, takesFollowers }: Lift): boolean {
  const isCase = otherwise !== undefined && codeLines(source, otherwise.range) > MOST_GUARD_LINES;
  return isCase && !takesFollowers && arm.head?.test.type === 'LogicalExpression' && alwaysLeaves(arm.node);
}

/** Whether a branch that stays in its braces declares a name that the lifted one brings out. */
function isShadowed(source: Source, { arm, earlier, otherwise }: Lift): boolean {
  const lifted = lexicalsOf(source, arm.node).map(({ name }) => name);
  const others = [...earlier.map(({ node }) => node), otherwise?.statements[0]?.parent];
  const declared =
    lifted.length > 0 ? others.flatMap((block) => (block ? lexicalsOf(source, block) : [])) : [];
  return declared.some(({ name }) => lifted.includes(name));
}

function isPlainAndShort(source: Source, { statements, range }: Body): boolean {
  return nestingDepth(statements) === 0 && codeLines(source, range) <= MOST_GUARD_LINES;
}

/** The `else` of the ladder around it would stay, and the two would differ for no reason. */
function standsInLadder({ parent }: TSESTree.IfStatement): boolean {
  const outer = parent.type === 'BlockStatement' ? parent.parent : parent;
  return outer.type === 'IfStatement' && outer.alternate !== null;
}

function isIdle(source: Source, { ladder, arm, otherwise, earlier }: Lift): boolean {
  // Far below its test, a short `else` is all that shows that it is the other case.
  if (!arm.head)
    return (
      isPlainAndShort(source, arm.body) &&
      (earlier.some((other) => isLong(source, other)) || standsInLadder(ladder))
    );
  // Where the first branch leaves too, dropping the `else` does as much, and turns nothing round.
  if (otherwise)
    return (
      ladder.alternate !== null &&
      alwaysLeaves(ladder) &&
      !isPyramidStep(ladder) &&
      isPlainAndShort(source, arm.body)
    );
  // In `for (…) if (…) {`, two heads share one level of indentation.
  if (!startsLine(source, ladder.range[0]) || !startsLine(source, arm.body.range[0])) return true;
  // Readers take this test for a part of the loop's head.
  const isOwnKeyTest =
    arm.head.test.type === 'CallExpression' &&
    /hasOwn/.test(textOf(source, arm.head.test.callee)) &&
    !isLong(source, arm);
  return isOwnKeyTest || isPlainAndShort(source, arm.body);
}

/** Whether one case of several leaves their row, or is turned into the test for all that are left. */
function singlesOutCase(source: Source, { arm, earlier, otherwise, open }: Lift): boolean {
  const { head } = arm;
  const takesTwoExits = head !== undefined && open.length > 1;
  const turnsCase = earlier.length > 0 && picksOneValue(arm);
  if (!head || !otherwise) return takesTwoExits || turnsCase || (earlier.length > 2 && !isLong(source, arm));
  return earlier.length > 1 || (earlier.length > 0 && head.test.type === 'LogicalExpression');
}

/** A guard in braces adds lines, which a short and shallow body does not pay back. */
function outweighsBody(source: Source, { arm, otherwise }: Lift, guard: string): boolean {
  const { range, statements } = arm.body;
  const isSlight = codeLines(source, range) <= MOST_GUARD_LINES && nestingDepth(statements) <= 1;
  return !otherwise && guard.includes('\n') && isSlight;
}

/** `guard` is its text, if it has one. */
export function traitsOf(source: Source, lift: Lift, guard: string): TraitCounts {
  const { ladder, arm, otherwise, exit, open } = lift;
  return {
    'late-guard': isLateGuard(source, lift),
    'peer-branches': partsPeers(source, lift) || continuesLastRound(source, lift),
    'flipped-branches': liftsOverDefault(lift) || turnsTestForCase(source, lift),
    ...exitTraits(exit, open.length),
    guard: 1,
    'build-flag': arm.head !== undefined && testsBuildFlag(source, arm.head),
    'hidden-test': open.length > 0 && [...ancestorsOf(ladder)].find(isLoop)?.type === 'DoWhileStatement',
    'odd-arm': singlesOutCase(source, lift),
    'idle-guard': isIdle(source, lift) || outweighsBody(source, lift, guard),
    'pyramid-step': isPyramidStep(ladder) && (arm.head === undefined || alwaysLeaves(ladder)),
    'added-exit': open.filter(Boolean).length,
    'guard-line': otherwise ? codeLines(source, otherwise.range) - 1 : 0,
    'branch-in-guard': Math.max(
      0,
      ...[otherwise, ...open].map((body) => nestingDepth(body?.statements ?? [])),
    ),
    'guard-in-branch': exitsFromBranch(source, lift),
    'shadowed-variable': isShadowed(source, lift),
    'lifted-exit': liftsExit(lift),
    'displaced-comment': displacesComment(source, lift),
    // A comment at the foot of a branch often introduces the next one.
    reordering: otherwise !== undefined && endsWithComment(source, arm.body),
  };
}
