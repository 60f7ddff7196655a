import { rangeOf, type Node, type TSESTree } from '../../../syntax/ast.js';
import { statementsOf } from '../../../syntax/flow/jumps.js';
import { codeLines } from '../../../syntax/lines.js';
import { cognitiveComplexity, nestingDepth } from '../../../smells/metrics/index.js';
import { textOf, type Comment, type Source } from '../../../syntax/source.js';
import { insertAt, type Edit } from '../../../syntax/edit/edits.js';
import { movedText } from '../../../syntax/edit/move.js';
import {
  indentAt,
  leadingComments,
  startsLine,
  withComments,
  withoutGuardSemicolon,
} from '../../../syntax/edit/trivia.js';
import type { TraitCounts } from '../../../engine/weights.js';
import { armsOf, bodyOfRun, conditionIn, endsWithComment, type Arm, type Body } from '../arms.js';
import { liftDeclarations } from '../clashes.js';
import { alwaysLeaves, followersOf } from '../../../syntax/flow/completion.js';
import { isHardToRead, negate } from '../condition/terms.js';
import { exitOf, exitTraits, type Exit } from '../exits.js';
import { isBlocked, blocked } from '../refusals.js';
import type { Blocked } from '../../../engine/candidate.js';
import type { FileContext, Rewrite } from '../step.js';
import {
  bodyLines,
  commentLines,
  isPinned,
  printIf,
  semicolonBefore,
  slotOf,
  spacesGuards,
  type Slot,
} from '../write.js';

/** Taking one arm of a ladder out of its braces, once every other way through the ladder leaves early. */
interface Lift {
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

const MOST_LINES_MOVED_UP = 6;
const MOST_ADDED_EXITS = 2;
const BULK_OF_BLOCK = 0.55;
/** From this many times the length of another branch, a branch is the main path. */
const LONGER_THAN_GUARD = 4;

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

/** The arms above the lifted one stay as they are written, and each is made to leave. */
function earlierArms(file: FileContext, { ladder, earlier, exit }: Lift, indent: string): string | undefined {
  const { source, style } = file;
  const edits: Edit[] = [];
  for (const { node, body } of earlier.filter((arm) => !leaves(arm.body))) {
    if (node.type !== 'BlockStatement' || !startsLine(source, node.range[1] - 1)) return undefined;
    const end = source.text.slice(0, node.range[1] - 1).trimEnd().length;
    const inner = body.statements[0]
      ? indentAt(source, body.range[0])
      : indentAt(source, node.range[1] - 1) + style.indent;
    edits.push(insertAt(end, `${style.eol}${inner}${exit?.text ?? ''}`));
  }
  const end = withoutGuardSemicolon(source, earlier.at(-1)?.node.range ?? ladder.range)[1];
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

/** The comments above a lone `if` tell of its body, which a guard would come between. */
function headingOf(source: Source, { ladder, earlier, otherwise }: Lift): Comment[] {
  const isLone = earlier.length === 0 && !otherwise && statementsOf(ladder.parent) !== undefined;
  return isLone && startsLine(source, ladder.range[0]) ? leadingComments(source, ladder.range[0]) : [];
}

function removalOf([first]: readonly Comment[], ladder: Node): Edit[] {
  return first ? [{ range: [first.range[0], ladder.range[0]], text: '' }] : [];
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
  const edits = [...(afterBrace ? [] : semicolonBefore(file, arm.body.statements[0])), ...renaming.edits];
  const heading = headingOf(source, lift);
  const lifted = [
    ...commentLines(source, heading, slot.indent),
    ...bodyLines(source, arm.body, slot.indent, edits),
  ].join(style.eol + slot.indent);
  const gap = style.eol.repeat(spacesGuards(source, ladder) ? 2 : 1) + slot.indent;
  const text = [above, guard, lifted].filter(Boolean).join(gap);
  const isClumsyGuard = arm.head !== undefined && isHardToRead(negate(conditionIn(source, arm.head)));
  const rise = cognitiveComplexity(arm.body.statements, 1) - cognitiveComplexity(arm.body.statements, 0);
  const dropsElse = arm.head === undefined || (otherwise !== undefined && !lift.takesFollowers);
  return {
    pattern: arm.head || open.length > 0 ? 'guard_clauses' : 'flatten_else',
    unnests: { range: arm.node.range, levels: 1 },
    complexity: rise + Number(dropsElse),
    traits: {
      ...traitsOf(file, lift),
      'renamed-variable': renaming.names.length,
      'clumsy-negation': isClumsyGuard,
    },
    edits: lift.takesFollowers
      ? [slot.fill(text, otherwise?.range[1])]
      : [...removalOf(heading, ladder), slot.fill(text), ...semicolonBefore(file, followersOf(ladder)[0])],
    newNames: renaming.names,
    guardClauses: arm.head || open.length > 0 ? 1 : 0,
    addedStatements: open.length,
    // The branch may end in a call that the compiler knows never to return.
    mayBreakTypes: lift.exit?.returnsNothing === true && open.some((body) => body !== undefined),
  };
}

/** A guard that branches in its turn is worth having only in front of something much longer. */
function isLopsided(source: Source, { arm, otherwise }: Lift): boolean {
  if (!otherwise || nestingDepth(otherwise.statements) === 0) return false;
  return 3 * codeLines(source, otherwise.range) > codeLines(source, arm.node.range);
}

/** A check with its own way out, right after a guard clause: what is left of a pyramid of checks. */
export function isPyramidStep(ladder: TSESTree.IfStatement): boolean {
  const siblings = statementsOf(ladder.parent) ?? [];
  const previous = siblings[siblings.indexOf(ladder) - 1];
  const followsGuard =
    previous?.type === 'IfStatement' && !previous.alternate && alwaysLeaves(previous.consequent);
  const { alternate } = ladder;
  return followsGuard && alternate !== null && alternate.type !== 'IfStatement' && alwaysLeaves(ladder);
}

function isInBranch({ parent }: Node): boolean {
  const owner = parent?.type === 'BlockStatement' ? parent.parent : parent;
  return owner?.type === 'IfStatement' || owner?.type === 'SwitchCase' || owner?.type === 'CatchClause';
}

/** Whether the statement before a ladder compares the same value, in the same way, with something else. */
function asksAlike(source: Source, previous: Node | undefined, { test }: TSESTree.IfStatement): boolean {
  const other = previous?.type === 'IfStatement' ? previous.test : undefined;
  if (test.type !== 'BinaryExpression' || other?.type !== 'BinaryExpression') return false;
  return other.operator === test.operator && textOf(source, other.left) === textOf(source, test.left);
}

function liftsExit({ arm }: Lift): boolean {
  const last = arm.body.statements.at(-1);
  return arm.head !== undefined && (last?.type === 'ThrowStatement' || last?.type === 'BreakStatement');
}

/** Of a row of `if`s that each may do something, the last is no precondition for the rest of its block. */
function isLateGuard(source: Source, { ladder, arm, otherwise, earlier }: Lift): boolean {
  const siblings = statementsOf(ladder.parent) ?? [ladder];
  const hasPeer = siblings
    .slice(0, siblings.indexOf(ladder))
    .some((node) => node.type === 'IfStatement' && !alwaysLeaves(node.consequent));
  const share = codeLines(source, arm.node.range) / codeLines(source, rangeOf(siblings));
  const isOneOfARow = asksAlike(source, siblings[siblings.indexOf(ladder) - 1], ladder);
  return earlier.length === 0 && (isOneOfARow || (!otherwise && hasPeer && share < BULK_OF_BLOCK));
}

/** Whether a branch that does work of its own is moved or given an exit, for one that is not much longer. */
function partsPeers(source: Source, { arm, otherwise, open }: Lift): boolean {
  const changed = [...open, otherwise].flatMap((body) => (body ? [codeLines(source, body.range)] : []));
  const longest = Math.max(0, ...changed);
  const isGuardLike = open.length === 0 && longest <= MOST_LINES_MOVED_UP;
  return !isGuardLike && LONGER_THAN_GUARD * longest > codeLines(source, arm.body.range);
}

function traitsOf({ source }: FileContext, lift: Lift): TraitCounts {
  const { ladder, arm, otherwise, exit, open } = lift;
  return {
    'late-guard': isLateGuard(source, lift),
    'peer-branches': partsPeers(source, lift),
    ...exitTraits(exit, open.length),
    guard: 1,
    'pyramid-step': isPyramidStep(ladder) && arm.head !== undefined,
    'added-exit': open.filter(Boolean).length,
    'guard-line': otherwise ? codeLines(source, otherwise.range) - 1 : 0,
    'branch-in-guard': otherwise ? nestingDepth(otherwise.statements) : 0,
    'guard-in-branch': isInBranch(ladder) && open.length > 0,
    'lifted-exit': liftsExit(lift),
    'displaced-comment': headingOf(source, lift).some(({ value }) => /\b(if|when)\b/i.test(value)),
    // A comment at the foot of a branch often introduces the next one.
    reordering: otherwise !== undefined && endsWithComment(source, arm.body),
  };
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
