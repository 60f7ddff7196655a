import { isFunction, type FunctionNode, type Node } from '../../syntax/ast.js';
import { isLogging } from '../../syntax/flow/shared-state.js';
import { lastName } from '../../syntax/function-name.js';
import { isOneOf, type NodeType } from '../../syntax/kinds.js';
import type { ModuleGraph } from '../../syntax/modules/graph.js';
import { importsOf, isOpenGlobal } from '../../syntax/modules/imports.js';
import { exportedName, isTopLevel, topLevel } from '../../syntax/modules/origins.js';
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

interface Declared {
  readonly source: Source;
  readonly fn: FunctionNode;
}

/** The function that a top-level name stands for and always will, here or in the module that it is imported from. */
function declaredAs(source: Source, name: string, graph: ModuleGraph): Declared | undefined {
  const variable = topLevel(source, name);
  const [definition, other] = variable?.defs ?? [];
  if (!variable || !definition || other || isOpenGlobal(source, variable)) return undefined;
  if (variable.references.some((use) => use.isWrite() && !use.init)) return undefined;
  if (definition.type === 'ImportBinding') {
    const entry = importsOf(source).get(variable);
    const path = entry && graph.resolve(source.path, entry.specifier);
    const origin = path === undefined ? undefined : graph.files.source(path);
    const exported = origin && entry && topLevel(origin, entry.imported);
    const isOwn = exported?.defs[0]?.type !== 'ImportBinding' && exported && exportedName(exported);
    return origin && isOwn && isOwn === entry?.imported ? declaredAs(origin, isOwn, graph) : undefined;
  }
  const { node } = definition;
  const fn = node.type === 'VariableDeclarator' && node.id.type === 'Identifier' ? node.init : node;
  return fn && isFunction(fn) ? { source, fn } : undefined;
}

function fillsOwnList(source: Source, callee: Node): boolean {
  if (callee.type !== 'MemberExpression' || callee.computed || lastName(callee) !== 'push') return false;
  const list = scopesOf(source).variableOf(callee.object);
  return !!list && !isTopLevel(list) && alwaysHolds(list, ({ type }) => type === 'ArrayExpression');
}

/** Whether the call is of one of the project's functions in which nothing throws, as judged of code that stands in place. */
export function neverThrows(source: Source, call: Node, graph: ModuleGraph, depth = 0): boolean {
  if (call.type !== 'CallExpression' || depth > MAX_DEPTH) return false;
  const variable = scopesOf(source).variableOf(call.callee);
  const callee = variable && isTopLevel(variable) ? declaredAs(source, variable.name, graph) : undefined;
  if (!callee || callee.fn.generator) return false;
  // What an async function throws is a rejection.
  if (callee.fn.async) return true;
  let isProven = true;
  walk(callee.fn, (node) => {
    isProven &&=
      node.type === 'CallExpression'
        ? isLogging(node) ||
          fillsOwnList(callee.source, node.callee) ||
          neverThrows(callee.source, node, graph, depth + 1)
        : !isOneOf(node.type, UNPROVEN);
    return isProven;
  });
  return isProven;
}
