import type { TSESTree } from '@typescript-eslint/utils';
import type { Range } from './range.js';

export type { Range, TSESTree };
export type Node = TSESTree.Node;
export type Statement = TSESTree.Statement;
export type Expression = TSESTree.Expression;
export type FunctionNode =
  TSESTree.FunctionDeclaration | TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression;
export type Loop =
  | TSESTree.ForStatement
  | TSESTree.ForInStatement
  | TSESTree.ForOfStatement
  | TSESTree.WhileStatement
  | TSESTree.DoWhileStatement;

const FUNCTIONS = new Set(['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression']);
const LOOPS = new Set([
  'ForStatement',
  'ForInStatement',
  'ForOfStatement',
  'WhileStatement',
  'DoWhileStatement',
]);

export function isFunction(node: Node): node is FunctionNode {
  return FUNCTIONS.has(node.type);
}

export function isLoop(node: Node): node is Loop {
  return LOOPS.has(node.type);
}

/** A call in any of its spellings: with `new`, or as the tag of a template. */
export function isInvocation({ type }: Node): boolean {
  return type === 'CallExpression' || type === 'NewExpression' || type === 'TaggedTemplateExpression';
}

/** A `using` or `await using` declaration, which is disposed of when its block ends. */
export function isUsingDeclaration(node: Node): boolean {
  return node.type === 'VariableDeclaration' && node.kind.endsWith('using');
}

export function unexported(statement: Node): Node {
  const isExport =
    statement.type === 'ExportNamedDeclaration' || statement.type === 'ExportDefaultDeclaration';
  return (isExport ? statement.declaration : undefined) ?? statement;
}

/** A declaration with its `export`, if it has one. */
export function statementOf(declaration: Node): Node {
  return declaration.parent?.type === 'ExportNamedDeclaration' ? declaration.parent : declaration;
}

export function contains(outer: Range, inner: Range): boolean {
  return outer[0] <= inner[0] && inner[1] <= outer[1];
}

export function overlaps(a: Range, b: Range): boolean {
  return a[0] < b[1] && b[0] < a[1];
}

/** From the first of some sibling nodes to the last. */
export function rangeOf(nodes: readonly Node[]): Range {
  return [nodes[0]?.range[0] ?? 0, nodes.at(-1)?.range[1] ?? 0];
}
