import { contains, type Node } from '../../syntax/ast.js';
import { alwaysLeaves } from '../../syntax/flow/completion.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { isOneOf } from '../../syntax/kinds.js';
import { pathOf } from '../../syntax/paths.js';
import type { Scopes, Variable } from '../../syntax/scopes.js';
import { ancestorsOf, forEachChild } from '../../syntax/walk.js';
import { alwaysHolds, isConstant } from './values.js';

// A closure can change a variable only when it is called. Until then, a copy of the variable is as good.

/** These run their parts once at most, from left to right, and no code of their own in between. */
const IN_ORDER = [
  'BinaryExpression',
  'BlockStatement',
  'CallExpression',
  'ConditionalExpression',
  'ExpressionStatement',
  'IfStatement',
  'LogicalExpression',
  'MemberExpression',
  'NewExpression',
  'ReturnStatement',
  'ThrowStatement',
  'UnaryExpression',
] as const;

function isPrimitive(node: Node, scopes: Scopes): boolean {
  if (node.type !== 'MemberExpression' || node.computed) return isConstant(node);
  if (node.object.type !== 'Identifier') return pathOf(node.object) === 'process.env';
  const list = node.property.name === 'length' ? scopes.variableOf(node.object) : undefined;
  return list !== undefined && alwaysHolds(list, ({ type }) => type === 'ArrayExpression');
}

/** Whether what follows the node is reached without a call, be it of a getter or of `valueOf`. */
function callsNothing(node: Node | null, scopes: Scopes): boolean {
  const all = (...parts: readonly (Node | null)[]): boolean =>
    parts.every((part) => callsNothing(part, scopes));
  if (!node || node.type === 'Identifier' || isPrimitive(node, scopes) || alwaysLeaves(node)) return true;
  switch (node.type) {
    case 'BlockStatement':
      return all(...node.body);
    case 'IfStatement':
      return all(node.test, node.consequent, node.alternate);
    case 'LogicalExpression':
      return all(node.left, node.right);
    case 'UnaryExpression':
      return isOneOf(node.operator, ['!', 'typeof']) && all(node.argument);
    case 'BinaryExpression':
      return isOneOf(node.operator, ['===', '!=='])
        ? all(node.left, node.right)
        : isPrimitive(node.left, scopes) && isPrimitive(node.right, scopes);
    default:
      return false;
  }
}

/** Whether the statements from `first` on read the variable, as far as `end`, only before they have called anything. */
export function isReadPromptly(variable: Variable, first: Node, end: number, scopes: Scopes): boolean {
  const isInside = ({ range }: Node): boolean => contains([first.range[0], end], range);
  const isPrompt = (use: Node): boolean => {
    const around = [...ancestorsOf(use)].filter(isInside);
    const parts = (statementsOf(first.parent) ?? []).filter(isInside);
    for (const node of around) forEachChild(node, (child) => parts.push(child));
    return (
      around.every(({ type }) => isOneOf(type, IN_ORDER)) &&
      parts.every((part) => part.range[1] > use.range[0] || callsNothing(part, scopes))
    );
  };
  return variable.references
    .map(({ identifier }) => identifier)
    .filter(isInside)
    .every(isPrompt);
}
