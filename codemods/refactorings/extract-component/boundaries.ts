import { usesOf } from '../../engine/react/captures.js';
import { evaluationOf } from '../../engine/react/evaluation.js';
import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import { isHost, isMarkup, outermostCarrier, tagOf } from './markup.js';
import { variableAssigned, variableHolding } from './rivals.js';

// The holder evaluates all its markup above the boundaries in it. A new component evaluates its part below them.

/** The nodes around some places, and around the uses of each variable or inner function that they are put into. */
function surroundingsOf(source: Source, places: readonly Node[]): Node[] {
  const found = new Set(places);
  for (const node of found) {
    const variable = isFunction(node) ? variableHolding(source, node) : variableAssigned(source, node);
    const isInner = variable !== undefined && isFunction(variable.scope.variableScope.block);
    for (const next of [...ancestorsOf(node), ...(isInner ? usesOf(variable) : [])]) found.add(next);
  }
  return [...found].filter((node) => !places.includes(node));
}

function evaluatesAny(root: Node, matches: (node: Node) => boolean): boolean {
  let found = false;
  walk(root, (node) => {
    found ||= matches(node);
    return !found && !isFunction(node);
  });
  return found;
}

function readsOrCalls({ type }: Node): boolean {
  return type === 'CallExpression' || type === 'MemberExpression';
}

/** `rows={getRows()}`. Below `Suspense`, each retry would make a new promise and wait again. */
function mayHandOnPromise(node: Node): boolean {
  if (node.type !== 'CallExpression' || !/^(get|find)[A-Z]/.test(lastName(node) ?? '')) return false;
  const { parent } = outermostCarrier(node);
  return parent?.type === 'JSXAttribute'
    ? !isHost(parent.parent.parent)
    : parent?.type === 'VariableDeclarator';
}

function isBranch(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'LogicalExpression') return parent.right === node;
  if (parent?.type === 'IfStatement' || parent?.type === 'ConditionalExpression') return parent.test !== node;
  return parent?.type === 'SwitchCase';
}

/** Whether a declaration may throw in a render that does not get as far as `place`. */
export function throwsBeforeGuard(declaration: Node, place: Node): boolean {
  if (!evaluatesAny(declaration, readsOrCalls)) return false;
  const mayReturn = (node: Node): boolean =>
    node.range[0] >= declaration.range[1] && evaluatesAny(node, ({ type }) => type === 'ReturnStatement');
  const followsReturn = (node: Node): boolean =>
    (statementsOf(node.parent) ?? []).some((each) => each.range[1] <= node.range[0] && mayReturn(each));
  return [place, ...ancestorsOf(place)]
    .filter(({ range }) => !contains(range, declaration.range))
    .some((node) => isBranch(node) || followsReturn(node));
}

/** Whether something else would catch what `nodes` throw or wait for, if a component at `places` evaluated them. */
export function crossesBoundary(source: Source, nodes: readonly Node[], places: readonly Node[]): boolean {
  const around = surroundingsOf(source, places);
  const isUnder = (suffix: string): boolean =>
    around.some((node) => isMarkup(node) && tagOf(node).endsWith(suffix));
  const mayWait = (node: Node): boolean =>
    evaluationOf(source, node).opaque.length > 0 || evaluatesAny(node, mayHandOnPromise);
  const isCaught = isUnder('Boundary') || around.some(({ type }) => type === 'TryStatement');
  return (
    (isCaught && nodes.some((node) => evaluatesAny(node, readsOrCalls))) ||
    (isUnder('Suspense') && nodes.some(mayWait))
  );
}
