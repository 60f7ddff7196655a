import { peerArms } from '../../../../engine/extraction/twins.js';
import { isLoop, type Node } from '../../../../syntax/ast.js';
import { alwaysLeaves } from '../../../../syntax/flow/completion.js';
import { targetOf } from '../../../../syntax/flow/jumps.js';
import { lastName } from '../../../../syntax/function-name.js';
import { isOneOf } from '../../../../syntax/kinds.js';
import { codeLines } from '../../../../syntax/lines.js';
import { textOf, type Source } from '../../../../syntax/source.js';
import { sameTests, type Body } from '../../arms.js';
import { isPyramidStep } from './place.js';
import { isLong, LONG_ARM, MOST_GUARD_LINES, type Lift } from './plan.js';

// Whether the lifted arm is the main path, or a peer of the branches that stay.

/** Under this many lines, a last branch is not worth an exit in the one above it. */
const SHORT_ARM = 10;
/** From this many times the length of another branch, a branch is the main path. */
const LONGER_THAN_GUARD = 4;
/** Under this many times the length of another branch, a branch is of one length with it. */
const LIKE_LENGTH = 1.5;

/** Two results, two branches that end in one jump, or two long ones of one length, are a pair even if each leaves. */
export function dropsElseOfPair(source: Source, { ladder, arm, earlier }: Lift): boolean {
  const [first, second] = earlier;
  if (arm.head || !first || second) return false;
  if ([first, arm].every(({ body }) => onlyReturns(body))) return !isPyramidStep(ladder);
  const [one, other] = [first, arm].map(({ body }) => body.statements.at(-1)?.type);
  if (one === other && isOneOf(one, ['BreakStatement', 'ContinueStatement']) && !isLong(source, arm))
    return true;
  const lines = [first, arm].map(({ body }) => codeLines(source, body.range));
  return Math.min(...lines) > MOST_GUARD_LINES && Math.max(...lines) < LIKE_LENGTH * Math.min(...lines);
}

export function liftsExit({ arm, exit, takesFollowers }: Lift): boolean {
  const last = arm.body.statements.at(-1);
  if (last?.type === 'BreakStatement' && isLoop(targetOf(last))) return true;
  if (last?.type === 'ContinueStatement' && last.label && arm.head) return true;
  const goesRound =
    last?.type === 'ContinueStatement' && (takesFollowers || exit?.text.startsWith('break') === true);
  const isFind = last?.type === 'ReturnStatement' && exit?.text.startsWith('continue') === true;
  return (
    arm.head !== undefined &&
    (isFind || goesRound || last?.type === 'ThrowStatement' || last?.type === 'BreakStatement')
  );
}

function picksValues(test: Node | undefined): boolean {
  if (test?.type === 'LogicalExpression')
    return test.operator === '||' && [test.left, test.right].every(picksValues);
  if (test?.type !== 'BinaryExpression' || !test.operator.startsWith('=')) return false;
  return test.right.type === 'Literal' || /^[A-Z][A-Z\d_]+$/.test(lastName(test.right) ?? '');
}

function onlyReturns(body: Body | undefined): boolean {
  return body?.statements.length === 1 && body.statements[0]?.type === 'ReturnStatement';
}

/** Whether a branch that does work of its own is moved or given an exit, for one that is not much longer. */
export function partsPeers(source: Source, { arm, otherwise, open, exit, takesFollowers }: Lift): boolean {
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
    otherwise !== undefined && (takesFollowers || open.includes(otherwise)) && picksValues(arm.head?.test);
  const repeatsResult = exit?.repeats === 'value' && (open.some(Boolean) || exit.text.startsWith('throw'));
  const spellsOutNothing = open.some(Boolean) && exit?.text.startsWith('return undefined') === true;
  const hasSteps = open.some((body) => body !== undefined && body.statements.length > 1);
  const isPairOfResults = arm.head !== undefined && [arm.body, otherwise].every(onlyReturns);
  return (
    repeatsResult ||
    spellsOutNothing ||
    liftsSpecialCase ||
    isPairOfResults ||
    (arm.head === undefined && open.length > 0 && lines < (hasSteps ? LONG_ARM : SHORT_ARM)) ||
    (works && (lines <= MOST_GUARD_LINES || (open.length > 0 && longest >= MOST_GUARD_LINES))) ||
    (works && (open.length > 0 || takesFollowers) && lines < LONG_ARM) ||
    (!isGuardLike && LONGER_THAN_GUARD * longest > lines)
  );
}

/** `list.push(…)` in either branch: the two are one step with two values, whatever their lengths. */
export function partsOneStep(source: Source, { arm, earlier, otherwise, open }: Lift): boolean {
  const deedOf = ({ statements: [only, more] }: Body): string | undefined =>
    only?.type === 'ExpressionStatement' && !more ? /^[^(=]+[(=]/.exec(textOf(source, only))?.[0] : undefined;
  const other = otherwise ?? earlier[0]?.body;
  return open.length > 0 && !!other && deedOf(other) !== undefined && deedOf(other) === deedOf(arm.body);
}

/** Whether the function asks the same elsewhere with an `else`, so that one of the two would have it and one not. */
export function dropsElseOfOne(source: Source, { ladder, arm, open }: Lift): boolean {
  return !arm.head && open.length === 0 && sameTests(source, ladder).some(({ alternate }) => alternate);
}

/** Whether another arm of the ladder's `switch` or ladder is an `if` before the same ending. The two read as a pair. */
export function partsAlikeArms(source: Source, { ladder, otherwise, takesFollowers }: Lift): boolean {
  const last = otherwise?.statements.at(-1);
  if (!takesFollowers || !last) return false;
  return peerArms(ladder).some((range) => {
    const text = textOf(source, { range });
    return (
      /^if\b/.test(text) && text.endsWith(textOf(source, last)) && codeLines(source, range) > MOST_GUARD_LINES
    );
  });
}

/** Where the first branch leaves, dropping the `else` keeps a test of several terms as it was written. */
export function turnsTestForCase(source: Source, { arm, otherwise, takesFollowers }: Lift): boolean {
  const isCase = otherwise !== undefined && codeLines(source, otherwise.range) > MOST_GUARD_LINES;
  return isCase && !takesFollowers && arm.head?.test.type === 'LogicalExpression' && alwaysLeaves(arm.node);
}

/** Whether one case of several leaves their row, or is turned into the test for all that are left. */
export function singlesOutCase(source: Source, { arm, earlier, otherwise, open }: Lift): boolean {
  const { head } = arm;
  const takesTwoExits = head !== undefined && open.length > 1;
  const turnsCase = earlier.length > 0 && picksValues(arm.head?.test);
  if (!head || !otherwise) return takesTwoExits || turnsCase || (earlier.length > 2 && !isLong(source, arm));
  return earlier.length > 1 || (earlier.length > 0 && head.test.type === 'LogicalExpression');
}
