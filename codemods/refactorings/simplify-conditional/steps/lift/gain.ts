import { nestingDepth } from '../../../../smells/metrics/index.js';
import { isLoop, type TSESTree } from '../../../../syntax/ast.js';
import { startsLine } from '../../../../syntax/edit/trivia.js';
import { alwaysLeaves } from '../../../../syntax/flow/completion.js';
import { codeLines, lineAt } from '../../../../syntax/lines.js';
import { textOf, type Source } from '../../../../syntax/source.js';
import type { Arm, Body } from '../../arms.js';
import { isPyramidStep, standsInLadder } from './place.js';
import { isLong, MOST_GUARD_LINES, type Lift } from './plan.js';

// Whether a lift gains a reader anything.

function isPlainAndShort(source: Source, { statements, range }: Body): boolean {
  return nestingDepth(statements) === 0 && codeLines(source, range) <= MOST_GUARD_LINES;
}

/** Whether it leaves only in its inner branches, so that what follows looks as if it ran after it too. */
function leavesUnseen({ body: { statements } }: Arm): boolean {
  const last = statements.at(-1);
  return last !== undefined && alwaysLeaves(last) && nestingDepth([last]) > 0;
}

/** A loop over an empty list does nothing anyway, so a reader would drop the test, and not turn it round. */
export function guardsEmptyLoop(source: Source, { arm, otherwise }: Lift): boolean {
  const [loop, more] = arm.body.statements;
  const isOnlyLoop = loop !== undefined && !more && isLoop(loop);
  if (!arm.head || otherwise || !isOnlyLoop) return false;
  const [, list] = /^(.+)\.length( (>|!==?) 0)?$/.exec(textOf(source, arm.head.test)) ?? [];
  const head = source.text.slice(loop.range[0], loop.body.range[0]);
  return list !== undefined && [`of ${list})`, `< ${list}.length;`].some((part) => head.includes(part));
}

/** A few one-line cases, among which a guard with the last answer would pass for one more. */
function isShortRow(source: Source, { statements }: Body): boolean {
  return (
    statements.length <= MOST_GUARD_LINES && statements.every(({ range }) => codeLines(source, range) === 1)
  );
}

export function isIdle(source: Source, { ladder, arm, otherwise, earlier, exit }: Lift): boolean {
  // Far below its test, a short `else` is all that shows that it is the other case.
  // In a ladder, the `else` around it would stay, and the two would differ for no reason.
  if (!arm.head)
    return (
      isPlainAndShort(source, arm.body) &&
      (earlier.some((other) => isLong(source, other) || leavesUnseen(other)) || standsInLadder(ladder))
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
  return isPlainAndShort(source, arm.body) || (exit?.repeats === 'value' && isShortRow(source, arm.body));
}

function wrappedLines(source: Source, { range, consequent }: TSESTree.IfStatement): number {
  return lineAt(source, consequent.range[0]) - lineAt(source, range[0]);
}

/** A guard in braces adds lines, which a short and shallow body does not pay back. */
export function outweighsBody(source: Source, { arm, otherwise }: Lift, guard: string): boolean {
  const { range, statements } = arm.body;
  // A test that is wrapped over many lines is still one step.
  const wrapped = statements.reduce(
    (sum, node) => sum + (node.type === 'IfStatement' ? wrappedLines(source, node) : 0),
    0,
  );
  const isSlight = codeLines(source, range) - wrapped <= MOST_GUARD_LINES && nestingDepth(statements) <= 1;
  return !otherwise && guard.includes('\n') && isSlight;
}
