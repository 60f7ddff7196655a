import { hasTwin } from '../../../../engine/extraction/twins.js';
import { isInert } from '../../../../engine/region/values.js';
import { isLoop, rangeOf, type Node, type TSESTree } from '../../../../syntax/ast.js';
import { alwaysLeaves } from '../../../../syntax/flow/completion.js';
import { statementsOf } from '../../../../syntax/flow/jumps.js';
import { isOneOf } from '../../../../syntax/kinds.js';
import { codeLines } from '../../../../syntax/lines.js';
import { textOf, type Source } from '../../../../syntax/source.js';
import { isGuardClause, isTestedAgain } from '../../arms.js';
import { failsLikeGuard } from './failure.js';
import { isLong, LONG_ARM, MOST_GUARD_LINES, type Lift } from './plan.js';

// Whether a guard belongs where the ladder stands, among the statements around it.

const BULK_OF_BLOCK = 0.65;
/** After more steps than this, an `if` is one more step, however long it is. */
const MOST_PRELUDE = 3;

/** A check with its own way out, after a guard clause and declarations only: what is left of a pyramid of checks. */
export function isPyramidStep(ladder: TSESTree.IfStatement): boolean {
  const siblings = statementsOf(ladder.parent) ?? [];
  const previous = siblings
    .slice(0, siblings.indexOf(ladder))
    .findLast(({ type }) => type !== 'VariableDeclaration');
  const { alternate } = ladder;
  if (!isGuardClause(previous) || !alternate) return false;
  return alwaysLeaves(alternate.type === 'IfStatement' ? ladder : ladder.consequent);
}

/** A declaration or an assignment, as stands between the checks of a pyramid. */
export function preparesCheck(node: Node): boolean {
  const isAssignment = node.type === 'ExpressionStatement' && node.expression.type === 'AssignmentExpression';
  return isAssignment || node.type === 'VariableDeclaration';
}

/** An `if` around the rest of its block, which fails to the same end as the guard clause above it. */
function wrapsRestAfterGuard(source: Source, ladder: TSESTree.IfStatement): boolean {
  const siblings = statementsOf(ladder.parent) ?? [];
  const index = siblings.indexOf(ladder);
  const guard = siblings.slice(0, index).findLast((node) => !preparesCheck(node));
  if (ladder.alternate || guard?.type !== 'IfStatement' || guard.alternate) return false;
  const [exit, more] = statementsOf(guard.consequent) ?? [guard.consequent];
  if (!exit || more || !alwaysLeaves(exit)) return false;
  return siblings.slice(index + 1).every((node) => textOf(source, node) === textOf(source, exit));
}

function onlyThrows(branch: Node | null): boolean {
  const [only, more] = branch ? (statementsOf(branch) ?? [branch]) : [];
  return only?.type === 'ThrowStatement' && !more;
}

/** A last `if` whose `else` only throws, in a block that has a guard clause which does the same. */
function throwsLikeGuard(ladder: TSESTree.IfStatement): boolean {
  const siblings = statementsOf(ladder.parent) ?? [];
  const isGuard = (node: Node): boolean =>
    node.type === 'IfStatement' && !node.alternate && onlyThrows(node.consequent);
  return siblings.at(-1) === ladder && onlyThrows(ladder.alternate) && siblings.some(isGuard);
}

/** Whether the ladder is one more check after a guard clause, and should read like that one. */
export function followsGuardAlike(source: Source, ladder: TSESTree.IfStatement): boolean {
  return wrapsRestAfterGuard(source, ladder) || throwsLikeGuard(ladder) || failsLikeGuard(source, ladder);
}

/** The statement or clause that this one is a branch or the body of. */
function ownerOf({ parent }: TSESTree.IfStatement | TSESTree.TryStatement): Node {
  return parent.type === 'BlockStatement' ? parent.parent : parent;
}

/** Whether the ladder is in one branch of several. */
export function standsInLadder(ladder: TSESTree.IfStatement): boolean {
  const owner = ownerOf(ladder);
  return owner.type === 'IfStatement' && owner.alternate !== null;
}

/** Whether it stands in an `if`, which is then the obvious guard. */
export function standsInBranch(ladder: TSESTree.IfStatement): boolean {
  const owner = ownerOf(ladder);
  return (owner.type === 'TryStatement' ? ownerOf(owner) : owner).type === 'IfStatement';
}

/** A long arm is worth a guard inside a `case` or a `catch`, or before a `finally`. */
export function exitsFromBranch(source: Source, { ladder, arm, open }: Lift): boolean {
  const owner = ownerOf(ladder);
  const isInClause =
    isOneOf(owner.type, ['SwitchCase', 'CatchClause']) ||
    (owner.type === 'TryStatement' && owner.finalizer !== null);
  return open.length > 0 && (standsInBranch(ladder) || (isInClause && !isLong(source, arm)));
}

export function firstTerm(test: Node): Node {
  return test.type === 'LogicalExpression' ? firstTerm(test.left) : test;
}

/** Whether the statement before a ladder compares the same value, or other fields of the same objects. */
function asksAlike(source: Source, previous: Node | undefined, ladder: TSESTree.IfStatement): boolean {
  const [test, other] = [
    firstTerm(ladder.test),
    previous?.type === 'IfStatement' ? firstTerm(previous.test) : undefined,
  ];
  if (test.type === 'MemberExpression' && other?.type === 'MemberExpression')
    return isOptionalStep(previous) && textOf(source, test.object) === textOf(source, other.object);
  if (test.type !== 'BinaryExpression' || other?.type !== 'BinaryExpression') return false;
  const objectsOf = ({ left, right }: TSESTree.BinaryExpression): string[] =>
    [left, right].flatMap((side) => (side.type === 'MemberExpression' ? textOf(source, side.object) : []));
  const isOtherField = objectsOf(test).length > 1 && objectsOf(test).join() === objectsOf(other).join();
  const isSameValue = textOf(source, other.left) === textOf(source, test.left);
  const isSamePair = isSameValue && textOf(source, other.right) === textOf(source, test.right);
  return isSamePair || (other.operator === test.operator && (isSameValue || isOtherField));
}

/** Whether the ladder, like the checks above it, is one more way to the same answer, and its guard would give the other. */
function findsAlike(source: Source, previous: Node | undefined, { arm, exit, otherwise }: Lift): boolean {
  const last = previous?.type === 'IfStatement' ? statementsOf(previous.consequent)?.at(-1) : undefined;
  const result = last?.type === 'ReturnStatement' && last.argument ? textOf(source, last) : undefined;
  if (result === undefined || !/^return (true|false)\b/.test(result)) return false;
  const fallback = exit?.text ?? (otherwise ? textOf(source, otherwise) : '');
  return textOf(source, arm.node).includes(result) && !fallback.includes(result);
}

function isStep(node: Node): boolean {
  return node.type !== 'VariableDeclaration' || !node.declarations.every(({ init }) => isInert(init));
}

function isOptionalStep(node: Node | undefined): boolean {
  return node?.type === 'IfStatement' && !alwaysLeaves(node.consequent);
}

/** Of a row of steps that each may do something, the last is no precondition for the rest of its block. */
export function isLateGuard(source: Source, lift: Lift): boolean {
  const { ladder, arm, otherwise, earlier } = lift;
  const siblings = statementsOf(ladder.parent) ?? [ladder];
  const before = siblings.slice(0, siblings.indexOf(ladder));
  const work = before.filter((node) => node.type === 'ExpressionStatement' || isLoop(node));
  const followsWork = work.length > (isLong(source, arm) ? MOST_PRELUDE : 1);
  const hasLongStep = work.some(({ range }) => codeLines(source, range) >= LONG_ARM);
  const hasPeer = before.some(isOptionalStep) || hasLongStep || work.length > Number(isLong(source, arm));
  const share = codeLines(source, arm.node.range) / codeLines(source, rangeOf(siblings));
  const previous = siblings[siblings.indexOf(ladder) - 1];
  const followsCase =
    previous?.type === 'IfStatement' && codeLines(source, previous.range) > MOST_GUARD_LINES;
  const isOneOfARow =
    arm.head !== undefined &&
    (asksAlike(source, before.findLast(isStep), ladder) ||
      before.filter((other) => asksAlike(source, other, ladder)).length > 1 ||
      findsAlike(source, previous, lift) ||
      hasTwin(source, ladder) ||
      (lift.exit?.repeats === 'value' && isOptionalStep(previous) && !isLong(source, arm)) ||
      (isTestedAgain(source, ladder) && !isLong(source, arm)) ||
      (followsCase && share < BULK_OF_BLOCK && !(ladder.alternate && alwaysLeaves(ladder.alternate))));
  const isLastStep = !otherwise && (followsWork || (hasPeer && share < BULK_OF_BLOCK));
  return earlier.length === 0 && (isOneOfARow || (isLastStep && !wrapsRestAfterGuard(source, ladder)));
}

/** After a row of special cases that each give an answer, the usual one comes last, and is no guard. */
export function liftsOverDefault({ ladder, otherwise, takesFollowers }: Lift): boolean {
  const siblings = statementsOf(ladder.parent) ?? [];
  const answers = (node: Node | undefined): boolean =>
    node?.type === 'ReturnStatement' && node.argument !== null && !isInert(node.argument);
  const isCase = (node: Node): boolean => {
    const last =
      node.type === 'IfStatement' ? (statementsOf(node.consequent)?.at(-1) ?? node.consequent) : undefined;
    return last !== undefined && (answers(last) || isCase(last));
  };
  const followsCase = siblings.slice(0, siblings.indexOf(ladder)).some(isCase);
  return takesFollowers && followsCase && answers(otherwise?.statements.at(-1));
}
