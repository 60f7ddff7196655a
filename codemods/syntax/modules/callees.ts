import { isFunction, type FunctionNode, type TSESTree } from '../ast.js';
import { scopesOf } from '../scopes.js';
import type { Source } from '../source.js';
import type { ModuleGraph } from './graph.js';
import { importsOf, isOpenGlobal } from './imports.js';
import { exportedName, isTopLevel, topLevel } from './origins.js';

export interface Declared {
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

/** The function of the project that a call is sure to run. */
export function calleeOf(
  source: Source,
  { callee }: TSESTree.CallExpression,
  graph: ModuleGraph,
): Declared | undefined {
  const variable = scopesOf(source).variableOf(callee);
  return variable && isTopLevel(variable) ? declaredAs(source, variable.name, graph) : undefined;
}
