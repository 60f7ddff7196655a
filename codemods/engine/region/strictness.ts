import type { Node } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Scopes } from '../../syntax/scopes.js';
import { walk } from '../../syntax/walk.js';
import type { Home } from './home.js';

function targetOf(node: Node): Node | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  if (node.type === 'UpdateExpression') return node.argument;
  const isEnumeration = node.type === 'ForInStatement' || node.type === 'ForOfStatement';
  return isEnumeration && node.left.type !== 'VariableDeclaration' ? node.left : undefined;
}

/** Sloppy code ignores a failed write, boxes `this`, aliases `arguments` and leaks functions out of blocks. */
function dependsOnMode(node: Node, scopes: Scopes): boolean {
  const target = targetOf(node);
  if (target) {
    const definitions = scopes.variableOf(target)?.defs ?? [];
    return (
      definitions.length === 0 || definitions.some(({ type }) => type !== 'Variable' && type !== 'Parameter')
    );
  }
  if (node.type === 'UnaryExpression') return node.operator === 'delete';
  if (node.type === 'Identifier') return node.name === 'arguments' || node.name === 'eval';
  return isOneOf(node.type, ['FunctionDeclaration', 'FunctionExpression', 'ThisExpression']);
}

/** Whether strict code would act differently at a home that is not strict. */
export function needsStrictMode(nodes: readonly Node[], home: Home, scopes: Scopes): boolean {
  const [first] = nodes;
  if (!first || home.kind === 'method' || home.scope.isStrict || !scopes.scopeAround(first).isStrict)
    return false;
  let found = false;
  for (const root of nodes) walk(root, (node) => !(found ||= dependsOnMode(node, scopes)));
  return found;
}
