import type { Node, TSESTree } from '../ast.js';
import { isOneOf, type NodeType } from '../kinds.js';
import type { Scopes, Variable } from '../scopes.js';
import { ancestorsOf, forEachChild } from '../walk.js';
import { statementsOf } from './jumps.js';

// Code that has read `a.b` without a throw has shown that `a` is neither null nor undefined.

type Member = TSESTree.MemberExpression;

/** Every part of these runs. */
const STRAIGHT: readonly NodeType[] = [
  'ArrayExpression',
  'AwaitExpression',
  'BinaryExpression',
  'CallExpression',
  'ExpressionStatement',
  'MemberExpression',
  'NewExpression',
  'TemplateLiteral',
  'TSAsExpression',
  'TSNonNullExpression',
  'UnaryExpression',
  'VariableDeclaration',
  'VariableDeclarator',
];

/** The properties that have been read once the node has finished, or has chosen its branch. */
function sureReadsIn(node: Node): Member[] {
  if (node.type === 'IfStatement' || node.type === 'ConditionalExpression') return sureReadsIn(node.test);
  if (node.type === 'LogicalExpression') return sureReadsIn(node.left);
  const reads = node.type === 'MemberExpression' ? [node] : [];
  if (isOneOf(node.type, STRAIGHT)) forEachChild(node, (child) => reads.push(...sureReadsIn(child)));
  return reads;
}

/** The reads of the variable's properties that these statements cannot finish without. */
export function sureReadsOf(variable: Variable, statements: readonly Node[], scopes: Scopes): Member[] {
  return statements.flatMap(sureReadsIn).filter(({ object }) => scopes.variableOf(object) === variable);
}

/** The statements that have run, and the `if`s that have chosen their branch, on every way to the place. */
export function passedBefore(place: Node): Node[] {
  const around = [place, ...ancestorsOf(place)];
  // A declared function may be called before the statements above it have run.
  const end = around.findIndex(({ type }) => type === 'FunctionDeclaration');
  return around.slice(0, end === -1 ? undefined : end).flatMap((node) => {
    const { parent } = node;
    if (parent?.type === 'IfStatement') return parent.test === node ? [] : [parent];
    return (statementsOf(parent) ?? []).filter(({ range }) => range[1] <= node.range[0]);
  });
}
