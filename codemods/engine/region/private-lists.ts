import type { Node } from '../../syntax/ast.js';
import { resultsOf } from '../../syntax/flow/local-calls.js';
import { isKeptToItself } from '../../syntax/flow/shared-state.js';
import { calleeOf } from '../../syntax/modules/callees.js';
import type { ModuleGraph } from '../../syntax/modules/graph.js';
import { unwrap } from '../../syntax/paths.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { declaratorOf } from './declarations.js';

/** How many calls and constants a list is followed through. It also ends a recursion. */
const MAX_DEPTH = 6;

/** Whether the value is an array that nobody else has, made here or by one of the project's functions. */
export function isPrivateList(source: Source, value: Node | null, graph: ModuleGraph, depth = 0): boolean {
  const node = value && depth <= MAX_DEPTH ? unwrap(value) : undefined;
  if (node?.type === 'AwaitExpression') return isPrivateList(source, node.argument, graph, depth);
  if (node?.type === 'CallExpression') {
    const callee = calleeOf(source, node, graph);
    const results = callee && !callee.fn.generator ? resultsOf(callee.fn) : [];
    return (
      !!callee &&
      results.length > 0 &&
      results.every((each) => isPrivateList(callee.source, each, graph, depth + 1))
    );
  }
  const scopes = scopesOf(source);
  const variable = node && scopes.variableOf(node);
  const declarator = variable && declaratorOf(variable);
  if (!variable || declarator?.parent.kind !== 'const' || declarator.id.type !== 'Identifier')
    return node?.type === 'ArrayExpression';
  return isKeptToItself(variable, scopes) && isPrivateList(source, declarator.init, graph, depth + 1);
}
