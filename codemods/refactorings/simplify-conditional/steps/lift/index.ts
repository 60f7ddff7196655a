import type { Node, TSESTree } from '../../../../syntax/ast.js';
import {
  destinationOf,
  destinationsAfter,
  isJump,
  nextSibling,
  statementsOf,
  type Jump,
} from '../../../../syntax/flow/jumps.js';
import { codeLines } from '../../../../syntax/lines.js';
import { cognitiveComplexity, nestingDepth } from '../../../../smells/metrics/index.js';
import { textOf, type Comment, type Source } from '../../../../syntax/source.js';
import { insertAt, type Edit } from '../../../../syntax/edit/edits.js';
import { movedText } from '../../../../syntax/edit/move.js';
import {
  indentAt,
  commentsIn,
  startsLine,
  withComments,
  withoutGuardSemicolon,
} from '../../../../syntax/edit/trivia.js';
import { scopesOf } from '../../../../syntax/scopes.js';
import { enclosingFunction } from '../../../../syntax/walk.js';
import { armsOf, bodyOfRun, conditionIn, endOfBranch, type Arm, type Body } from '../../arms.js';
import { liftDeclarations } from '../../clashes.js';
import { alwaysLeaves, followersOf, neverReturns } from '../../../../syntax/flow/completion.js';
import { isHardToRead, leavesOf, negate, operatorsIn, type Term } from '../../condition/terms.js';
import { exitOf, mustSayReturn } from '../../exits.js';
import { headingOf } from './comments.js';
import { joinedDeclarations, leavesNeedlessLet } from './declaration.js';
import { guardsFailures } from './failure.js';
import { followsGuardAlike, preparesCheck } from './place.js';
import { isLong, MOST_GUARD_LINES, type Lift } from './plan.js';
import { traitsOf } from './traits.js';
import { isBlocked, blocked } from '../../refusals.js';
import { nestingOf } from '../../../../engine/extraction/features.js';
import { removeStatements } from '../../../../engine/extraction/place.js';
import type { Blocked } from '../../../../engine/candidate.js';
import type { FileContext, Rewrite } from '../../step.js';
import {
  bodyLines,
  commentLines,
  isPinned,
  printIf,
  semicolonBefore,
  slotOf,
  spacesGuards,
  type Slot,
} from '../../write.js';

const MOST_LINES_MOVED_UP = 6;
const MOST_ADDED_EXITS = 2;

const leaves = (body: Body | undefined): boolean => body?.statements.some(alwaysLeaves) ?? false;

/** The few plain statements after a ladder, which only its failing tests reach. */
function shortEnding({ source }: FileContext, ladder: Node): Body | undefined {
  const statements = followersOf(ladder);
  const list = statementsOf(ladder.parent) ?? [];
  const isWhole =
    statements.length > 0 && list.at(list.indexOf(ladder) + statements.length) === statements.at(-1);
  if (!isWhole || nestingDepth(statements) > 0) return undefined;
  const body = bodyOfRun(
    source,
    withComments(source, withoutGuardSemicolon(source, ladder.range))[1],
    statements,
  );
  const declares = statements.some(({ type }) => type.endsWith('Declaration'));
  const isShort = codeLines(source, body.range) <= MOST_LINES_MOVED_UP && startsLine(source, body.range[0]);
  return isShort && !declares && !/\buse[A-Z]|\bsuper\(/.test(textOf(source, body)) ? body : undefined;
}

function planLift(file: FileContext, ladder: TSESTree.IfStatement, arms: readonly Arm[], arm: Arm): Lift {
  const earlier = arms.slice(0, arms.indexOf(arm));
  const ownElse = arms[earlier.length + 1]?.body;
  const isLastWord =
    arm.head !== undefined && !ownElse && [...earlier, arm].every(({ body }) => leaves(body));
  const ending = isLastWord ? shortEnding(file, ladder) : undefined;
  const otherwise = ownElse ?? ending;
  const branches = [...earlier.map(({ body }) => body), ...(arm.head ? [otherwise] : [])];
  const open = branches.filter((body) => !leaves(body));
  const exit = open.length > 0 ? exitOf(file, ending?.statements.at(-1) ?? ladder) : undefined;
  return { ladder, arm, earlier, otherwise, takesFollowers: ending !== undefined, exit, open };
}

/** Once the last `else` goes, those between arms that leave go too. In a nest, an `if` of its own would count for more. */
function elseRemovals({ source, style }: FileContext, { ladder, earlier }: Lift): Edit[] {
  const gap = style.eol.repeat(spacesGuards(source, ladder) ? 2 : 1) + indentAt(source, ladder.range[0]);
  const edits = earlier.slice(1).map(({ head }, index): Edit => {
    return { range: [earlier[index]?.node.range[1] ?? 0, head?.range[0] ?? 0], text: gap };
  });
  const isPlain =
    earlier.every(({ node }) => node.type === 'BlockStatement') &&
    edits.every(({ range }) => commentsIn(source, range).length === 0);
  return isPlain && nestingOf(ladder) === 0 ? edits : [];
}

/** The arms above the lifted one keep their code, and each is made to leave. */
function earlierArms(file: FileContext, lift: Lift, indent: string): string | undefined {
  const { source, style } = file;
  const { ladder, earlier, exit } = lift;
  const edits = elseRemovals(file, lift);
  for (const { node, body } of earlier.filter((arm) => !leaves(arm.body))) {
    if (node.type !== 'BlockStatement' || !startsLine(source, node.range[1] - 1)) return undefined;
    const end = source.text.slice(0, node.range[1] - 1).trimEnd().length;
    const inner = body.statements[0]
      ? indentAt(source, body.range[0])
      : indentAt(source, node.range[1] - 1) + style.indent;
    edits.push(insertAt(end, `${style.eol}${inner}${exit?.text ?? ''}`));
  }
  const end = endOfBranch(source, earlier.at(-1)?.node ?? ladder);
  return movedText(source, [ladder.range[0], end], indent, edits);
}

function guardFor(
  file: FileContext,
  { otherwise, exit }: Lift,
  head: TSESTree.IfStatement,
  indent: string,
): string {
  const lines = otherwise ? bodyLines(file.source, otherwise, indent + file.style.indent) : [];
  const ending = exit && !leaves(otherwise) ? [exit.text] : [];
  return printIf(file, indent, negate(conditionIn(file.source, head)), [...lines, ...ending]);
}

function removalOf([first]: readonly Comment[], ladder: Node): Edit[] {
  return first ? [{ range: [first.range[0], ladder.range[0]], text: '' }] : [];
}

/** Whether the jump is needed though it skips nothing: by the compiler, or by a label that may have no other use. */
function isCalledFor(file: FileContext, jump: Jump): boolean {
  if (jump.type !== 'ReturnStatement') return jump.type === 'BreakStatement' || jump.label !== null;
  const fn = enclosingFunction(jump);
  return jump.argument !== null || (fn !== undefined && mustSayReturn(file, fn));
}

/** The arm's body, less a closing `return` or `continue` that would be the last thing in its function or loop. */
function liftedBody(file: FileContext, { ladder, arm: { body }, takesFollowers }: Lift): Body {
  const { source } = file;
  const [previous, last] = [body.statements.at(-2), body.statements.at(-1)];
  const end = takesFollowers ? followersOf(ladder).at(-1) : ladder;
  if (!end || nextSibling(end)) return body;
  if (!previous || !last || !isJump(last)) return body;
  const kept = withComments(source, previous.range)[1];
  const isIdle =
    !isCalledFor(file, last) &&
    destinationsAfter(end).includes(destinationOf(last)) &&
    commentsIn(source, [kept, body.range[1]]).length === 0;
  return isIdle ? { ...body, statements: body.statements.slice(0, -1), range: [body.range[0], kept] } : body;
}

function mayBreakTypes(source: Source, { exit, open }: Lift): boolean {
  // The branch may end in a call that the compiler knows never to return.
  const mayNeverEnd = exit?.returnsNothing === true && open.some((body) => body !== undefined);
  // After such a call, any exit is unreachable code.
  const neverEnds = open.some((body) => neverReturns(body?.statements.at(-1), scopesOf(source)));
  return mayNeverEnd || neverEnds || exit?.mayBreakTypes === true;
}

function asksOneSubject(source: Source, test: Term): boolean {
  const subjects = leavesOf(test).map(({ node }) => /^(typeof )?([\w$]*)/.exec(textOf(source, node))?.[2]);
  return new Set(subjects).size === 1;
}

/** To turn `&&` into `||` is worth a reader's while only where several branches rise or a row of guards is finished, and three terms only on one subject or before a failure. */
function hasClumsyGuard(source: Source, lift: Lift, rise: number): boolean {
  const { ladder, arm, otherwise } = lift;
  if (!arm.head) return false;
  const test = negate(conditionIn(source, arm.head));
  const joinsGuards = otherwise !== undefined || followsGuardAlike(source, ladder);
  const isWorthTurning = rise > 1 || (joinsGuards && codeLines(source, arm.body.range) > MOST_GUARD_LINES);
  const takesThree = asksOneSubject(source, test) || (isLong(source, arm) && guardsFailures(source, lift));
  const mostOperators = isWorthTurning ? 1 + Number(takesThree) : 0;
  return isHardToRead(test) || operatorsIn(test) > mostOperators;
}

function riseOf({ body: { statements } }: Arm): number {
  return cognitiveComplexity(statements, 1) - cognitiveComplexity(statements, 0);
}

/** Whether the guard uncovers only the next check of a pyramid, which would make no good guard. */
function uncoversClumsyCheck(file: FileContext, { ladder, arm }: Lift): boolean {
  const { statements } = arm.body;
  const next = statements.at(-1);
  if (ladder.alternate || next?.type !== 'IfStatement' || next.alternate) return false;
  const arms = armsOf(file.source, next);
  const [inner] = arms;
  if (!inner || !isLong(file.source, inner) || !statements.slice(0, -1).every(preparesCheck)) return false;
  return hasClumsyGuard(file.source, planLift(file, next, arms, inner), riseOf(inner));
}

/** Puts `text` in place of the ladder, and of the statements after it where the guard took those. */
function placeLifted(
  file: FileContext,
  lift: Lift,
  slot: Slot,
  text: string,
  heading: readonly Comment[],
): Rewrite['edits'] {
  const { ladder, otherwise } = lift;
  if (lift.takesFollowers) return [slot.fill(text, otherwise?.range[1])];
  return [...removalOf(heading, ladder), slot.fill(text), ...semicolonBefore(file, followersOf(ladder)[0])];
}

function writeLift(file: FileContext, lift: Lift, slot: Slot): Rewrite | Blocked {
  const { source, style } = file;
  const { ladder, arm, earlier, otherwise, open } = lift;
  const renaming = liftDeclarations(source, arm.node, ladder, (arm.head ?? earlier.at(-1)?.head)?.test);
  if (isBlocked(renaming)) return renaming;
  const above = earlier.length > 0 ? earlierArms(file, lift, slot.indent) : '';
  if (above === undefined) return blocked('unusual-layout', ladder);
  const guard = arm.head ? guardFor(file, lift, arm.head, slot.indent) : '';
  const afterBrace = (guard || above).endsWith('}');
  const joined = joinedDeclarations(file, lift);
  const removals = removeStatements(
    source,
    joined.map(({ declaration }) => declaration),
  );
  const edits = [
    ...(afterBrace ? [] : semicolonBefore(file, arm.body.statements[0])),
    ...renaming.edits,
    ...joined.map(({ edit }) => edit),
  ];
  const [heading, body] = [headingOf(source, lift), liftedBody(file, lift)];
  const lifted = [
    ...commentLines(source, heading, slot.indent),
    ...bodyLines(source, body, slot.indent, edits),
  ].join(style.eol + slot.indent);
  const gap = style.eol.repeat(spacesGuards(source, ladder) ? 2 : 1) + slot.indent;
  const text = [above, guard, lifted].filter(Boolean).join(gap);
  const rise = riseOf(arm);
  const dropsElse = arm.head === undefined || (otherwise !== undefined && !lift.takesFollowers);
  return {
    pattern: arm.head || open.length > 0 ? 'guard_clauses' : 'flatten_else',
    unnests: { range: arm.node.range, levels: 1 },
    complexity: rise + Number(dropsElse),
    traits: {
      ...traitsOf(source, lift, guard),
      'needless-let': leavesNeedlessLet(source, lift, joined),
      'renamed-variable': renaming.names.length,
      'clumsy-negation': hasClumsyGuard(source, lift, rise),
      'pyramid-left': uncoversClumsyCheck(file, lift),
      'half-flattened': earlier.length > 1 && elseRemovals(file, lift).length === 0,
    },
    edits: [...removals, ...placeLifted(file, lift, slot, text, heading)],
    newNames: renaming.names,
    guardClauses: arm.head || open.length > 0 ? 1 : 0,
    addedStatements: open.length + body.statements.length - arm.body.statements.length - joined.length,
    mayBreakTypes: mayBreakTypes(source, lift),
  };
}

/** A guard that branches in its turn is worth having only in front of something much longer. */
function isLopsided(source: Source, { arm, otherwise }: Lift): boolean {
  if (!otherwise || nestingDepth(otherwise.statements) === 0) return false;
  return 3 * codeLines(source, otherwise.range) > codeLines(source, arm.node.range);
}

/** Guard clauses, early `continue`, and the dropping of an `else` that follows a jump. */
export function liftArm(
  file: FileContext,
  ladder: TSESTree.IfStatement,
  branch: Node,
): Rewrite | Blocked | undefined {
  const arms = armsOf(file.source, ladder);
  const arm = arms.find(({ node }) => node === branch);
  const slot = slotOf(file, ladder);
  if (!arm || !slot) return blocked('unusual-layout', ladder);
  // The arms of a ladder are peers, and keep their order.
  if (arms[arms.indexOf(arm) + 1]?.head) return undefined;
  const lift = planLift(file, ladder, arms, arm);
  // An exit in every arm of a long ladder hides that the arms are alternatives.
  if (isLopsided(file.source, lift) || lift.open.length > MOST_ADDED_EXITS) return undefined;
  if (lift.open.length > 0 && !lift.exit) return blocked('code-follows', followersOf(ladder)[0] ?? ladder);
  if (
    isPinned(
      file.source,
      ladder,
      arms.flatMap(({ body }) => body.notes),
    )
  )
    return blocked('tool-comment', ladder);
  return writeLift(file, lift, slot);
}
