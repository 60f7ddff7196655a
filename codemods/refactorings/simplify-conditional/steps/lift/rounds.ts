import { contains, isFunction, isLoop, type Node } from '../../../../syntax/ast.js';
import { statementsOf } from '../../../../syntax/flow/jumps.js';
import { scopesOf } from '../../../../syntax/scopes.js';
import { textOf, type Source } from '../../../../syntax/source.js';
import { ancestorsOf } from '../../../../syntax/walk.js';
import type { Arm } from '../../arms.js';
import { firstTerm } from './place.js';
import { isLong, type Lift } from './plan.js';

// Whether an exit from a loop's round says what it means.

function continues({ exit }: Lift): boolean {
  return exit?.text.startsWith('continue') === true;
}

/** In the last round there is nothing to `continue` with. */
export function continuesLastRound(source: Source, lift: Lift): boolean {
  const asksIfLast = ({ head }: Arm): boolean => !!head && /length - 1$/.test(textOf(source, head.test));
  return continues(lift) && lift.earlier.some(asksIfLast);
}

/** In a loop, a result that ends a round's checks is a find. Given early, it passes for one more of those. */
export function repeatsFind({ ladder, exit, open }: Lift): boolean {
  const [owner] = [...ancestorsOf(ladder)].filter((node) => isLoop(node) || isFunction(node));
  const isInLoop = owner !== undefined && isLoop(owner);
  return open.length > 0 && exit?.repeats === 'value' && exit.text.startsWith('return') && isInLoop;
}

/** `going = false; continue;` is a `break` in disguise. */
export function endsLoopByFlag(source: Source, lift: Lift): boolean {
  const [loop] = [...ancestorsOf(lift.ladder)].filter(isLoop);
  const flag = loop && 'test' in loop && loop.test ? textOf(source, loop.test).replace('!', '') : undefined;
  const setsFlag = (node: Node): boolean => textOf(source, node).split(/\s*=/)[0] === flag;
  return continues(lift) && lift.open.some((body) => body?.statements.some(setsFlag));
}

/** A scan for one byte or code reads by what it looks for, and not by all that it passes over. */
export function turnsScan(source: Source, lift: Lift): boolean {
  const test = lift.arm.head && firstTerm(lift.arm.head.test);
  const sought = test?.type === 'BinaryExpression' && test.operator.startsWith('=') ? test.right : undefined;
  const isCode = sought?.type === 'Literal' && typeof sought.value === 'number';
  return continues(lift) && isCode && !isLong(source, lift.arm);
}

/** Whether all that the loop does hangs on a variable that no round sets, or on its field. Its guard belongs above the loop. */
export function skipsEveryRound(source: Source, lift: Lift): boolean {
  const { test, parent, alternate } = lift.ladder;
  const loop = parent.parent;
  const isAllOfBlock = !alternate && statementsOf(parent)?.length === 1;
  if (!continues(lift) || !isAllOfBlock || !loop || !isLoop(loop)) return false;
  const owner = test.type === 'MemberExpression' && !test.computed ? test.object : test;
  const uses = scopesOf(source).variableOf(owner)?.references;
  return !!uses && !uses.some((use) => use.isWrite() && contains(loop.range, use.identifier.range));
}
