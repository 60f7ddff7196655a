import { commentsIn, leadingComments, startsLine, withComments } from '../../../../syntax/edit/trivia.js';
import { alwaysLeaves } from '../../../../syntax/flow/completion.js';
import { nextSibling, statementsOf } from '../../../../syntax/flow/jumps.js';
import type { Comment, Source } from '../../../../syntax/source.js';
import { endsWithComment } from '../../arms.js';
import type { Lift } from './plan.js';

// What a lift does to the comments around its ladder.

/** `Only paid orders`, `Skip gifts` and `Check if it is paid` are as true of the guard as they were of the `if`. */
function fitsGuard([first]: readonly Comment[]): boolean {
  return /^\W*((first|then|now|also),? )?(only|skip|ignore|treat|check (for|if|whether|that))\b/i.test(
    first?.value ?? '',
  );
}

/** Most comments above a lone `if` tell of its body, which a guard would come between. */
export function headingOf(source: Source, { ladder, earlier, otherwise }: Lift): Comment[] {
  const isLone = earlier.length === 0 && !otherwise && statementsOf(ladder.parent) !== undefined;
  const comments =
    isLone && startsLine(source, ladder.range[0]) ? leadingComments(source, ladder.range[0]) : [];
  return fitsGuard(comments) ? [] : comments;
}

function tellsOfTest({ value }: Comment): boolean {
  return /\b(if|when|unless|this check|don't|do not|skip|ignore)\b/i.test(value);
}

/** With a comment above the `else`, the one above the `if` tells of the first branch alone. */
function hasHeadedElse(source: Source, { ladder: { consequent, alternate } }: Lift): boolean {
  return alternate !== null && commentsIn(source, [consequent.range[1], alternate.range[0]]).length > 0;
}

/** A heading that states the test or would run into the next, or a remark below the ladder on what happens when it fails. */
export function displacesComment(source: Source, lift: Lift): boolean {
  const { ladder, arm } = lift;
  const end = nextSibling(ladder) ? ladder.range[1] : ladder.parent.range[1];
  const isRemarked = commentsIn(source, [withComments(source, ladder.range)[1], end]).length > 0;
  const heading = headingOf(source, lift);
  const statesTest = heading.some(tellsOfTest);
  const [first] = arm.body.statements;
  const meetsAnother = heading.length > 0 && !!first && leadingComments(source, first.range[0]).length > 0;
  // Above the guard, what was said of the first branch would be said of its opposite.
  const own = arm.head === ladder ? leadingComments(source, ladder.range[0]) : [];
  const above = fitsGuard(own) && !lift.otherwise ? [] : own;
  const headsGuard =
    lift.takesFollowers || hasHeadedElse(source, lift) ? above.length > 0 : above.some(tellsOfTest);
  // At the foot of a branch that has left, a comment introduces the next.
  const isIntroduced = lift.earlier.some(
    ({ body }) => body.statements.some(alwaysLeaves) && endsWithComment(source, body),
  );
  // Just inside the braces, `Skip if empty` still tells of the test.
  const inner = arm.head && first ? leadingComments(source, first.range[0]) : [];
  const isLeftBelow =
    first?.type !== 'IfStatement' && inner.some(({ value }) => /^\W*(skip|ignore)\b/i.test(value));
  return (
    statesTest ||
    isLeftBelow ||
    meetsAnother ||
    headsGuard ||
    isIntroduced ||
    (arm.head !== undefined && isRemarked)
  );
}
