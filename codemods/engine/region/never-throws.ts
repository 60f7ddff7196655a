import type { Node } from '../../syntax/ast.js';
import { isLogging } from '../../syntax/flow/logging.js';
import { lastName } from '../../syntax/function-name.js';
import { isOneOf, type NodeType } from '../../syntax/kinds.js';
import { calleeOf } from '../../syntax/modules/callees.js';
import type { ModuleGraph } from '../../syntax/modules/graph.js';
import { isTopLevel } from '../../syntax/modules/origins.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { alwaysHolds } from './values.js';

/** How many functions deep the proof may go. It also ends a recursion. */
const MAX_DEPTH = 4;
/** These throw, or run code that is not in sight. */
const UNPROVEN: readonly NodeType[] = [
  'ClassDeclaration',
  'ClassExpression',
  'ForOfStatement',
  'JSXElement',
  'NewExpression',
  'TaggedTemplateExpression',
  'ThrowStatement',
];

function fillsOwnList(source: Source, callee: Node): boolean {
  if (callee.type !== 'MemberExpression' || callee.computed || lastName(callee) !== 'push') return false;
  const list = scopesOf(source).variableOf(callee.object);
  return !!list && !isTopLevel(list) && alwaysHolds(list, ({ type }) => type === 'ArrayExpression');
}

/** Whether the call is of one of the project's functions in which nothing throws, as judged of code that stands in place. */
export function neverThrows(source: Source, call: Node, graph: ModuleGraph, depth = 0): boolean {
  if (call.type !== 'CallExpression' || depth > MAX_DEPTH) return false;
  const callee = calleeOf(source, call, graph);
  if (!callee || callee.fn.generator) return false;
  // What an async function throws is a rejection.
  if (callee.fn.async) return true;
  let isProven = true;
  walk(callee.fn, (node) => {
    isProven &&=
      node.type === 'CallExpression'
        ? isLogging(node, scopesOf(callee.source)) ||
          fillsOwnList(callee.source, node.callee) ||
          neverThrows(callee.source, node, graph, depth + 1)
        : !isOneOf(node.type, UNPROVEN);
    return isProven;
  });
  return isProven;
}
