import { canLiftOut, continuesLine } from '../../engine/region/declarations.js';
import { hazardOf } from '../../engine/region/hazards.js';
import { traitsOf } from '../../engine/region/traits.js';
import { referencesIn } from '../../engine/react/captures.js';
import { contains, isUsingDeclaration, rangeOf, type Node, type Range } from '../../syntax/ast.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt, removalRange, withComments } from '../../syntax/edit/trivia.js';
import { containerOf, statementsOf, targetOf } from '../../syntax/flow/jumps.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';

/** `for (;;)` or `while (true)`, in a list of statements. */
export function isEndlessLoop(node: Node): boolean {
  if (node.type !== 'ForStatement' && node.type !== 'WhileStatement') return false;
  const isEndless = !node.test || (node.test.type === 'Literal' && node.test.value === true);
  return isEndless && node.body.type === 'BlockStatement' && statementsOf(node.parent) !== undefined;
}

/** The one way to what follows the loop, if nothing else runs on that way. */
function soleBreakOf(loop: Node): Node | undefined {
  const [exit, other] = traitsOf([loop]).jumps.filter(
    (jump) => jump.type === 'BreakStatement' && targetOf(jump) === loop,
  );
  if (!exit || other) return undefined;
  const around = [...ancestorsOf(exit)];
  const isPlain = (node: Node): boolean =>
    isOneOf(node.type, ['BlockStatement', 'IfStatement']) && !statementsOf(node)?.some(isUsingDeclaration);
  const init = loop.type === 'ForStatement' ? loop.init : null;
  return around.slice(0, around.indexOf(loop)).every(isPlain) && !(init && isUsingDeclaration(init))
    ? exit
    : undefined;
}

/** Whether the statement means the same below the loop. */
function canFollow(source: Source, statement: Node, loop: Node): boolean {
  const { range, type } = statement;
  const namesLocal = referencesIn(source, range).some(
    ({ resolved }) =>
      resolved &&
      contains(loop.range, resolved.scope.block.range) &&
      !contains(range, resolved.scope.block.range),
  );
  const onlyReturns = traitsOf([statement]).jumps.every((jump) => jump.type === 'ReturnStatement');
  return (
    isOneOf(type, ['ExpressionStatement', 'IfStatement']) &&
    !namesLocal &&
    onlyReturns &&
    canLiftOut(source, statement) &&
    !continuesLine(source.text.charAt(range[0])) &&
    !hazardOf(source, containerOf(loop), withComments(source, range))
  );
}

/** The runs of statements before the loop's `break` that could as well stand below the loop, shortest first. */
export function lastStepsOf(source: Source, loop: Node): Node[][] {
  const exit = canLiftOut(source, loop) ? soleBreakOf(loop) : undefined;
  const siblings = statementsOf(exit?.parent) ?? [];
  const before = exit ? siblings.slice(0, siblings.indexOf(exit)) : [];
  const movable = before.slice(before.findLastIndex((each) => !canFollow(source, each, loop)) + 1);
  return movable.map((_, index) => movable.slice(-index - 1));
}

export function belowLoop(source: Source, steps: readonly Node[], loop: Node): Edit[] {
  const range: Range = withComments(source, rangeOf(steps));
  const indent = indentAt(source, loop.range[0]);
  return [
    { range: removalRange(source, range), text: '' },
    insertAt(
      withComments(source, loop.range)[1],
      styleOf(source).eol + indent + movedText(source, range, indent),
    ),
  ];
}
