import type { Expression, Node, TSESTree } from '../../syntax/ast.js';

/** `&&`, `||` and `??`, looking through `!` but not into calls or comparisons. */
export function countBooleanOperators(test: Node): number {
  if (test.type === 'LogicalExpression') {
    return 1 + countBooleanOperators(test.left) + countBooleanOperators(test.right);
  }
  return test.type === 'UnaryExpression' && test.operator === '!' ? countBooleanOperators(test.argument) : 0;
}

/** The test of an `if`, a loop or a conditional expression. */
export function conditionOf(node: Node): Expression | undefined {
  switch (node.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'ForStatement':
      return node.test ?? undefined;
    default:
      return undefined;
  }
}

type Chain = TSESTree.LogicalExpression[];

const TYPE_WRAPPERS = new Set([
  'TSAsExpression',
  'TSSatisfiesExpression',
  'TSNonNullExpression',
  'TSTypeAssertion',
]);

function withoutTypes(node: Node): Node {
  return TYPE_WRAPPERS.has(node.type) ? withoutTypes((node as TSESTree.TSAsExpression).expression) : node;
}

/** The logical expressions directly joined to `node`, in the order of their operators in the text. */
function chainOf(wrapped: Node, unwrap: typeof withoutTypes, chain: Chain = []): Chain {
  const node = unwrap(wrapped);
  if (node.type !== 'LogicalExpression') return chain;
  chainOf(node.left, unwrap, chain).push(node);
  return chainOf(node.right, unwrap, chain);
}

/** The operator of each run of like ones. None for a part of a longer chain, or for JSX's `{shown && <Item />}`. */
function runsOf(node: Node, ancestors: readonly Node[], unwrap: typeof withoutTypes): string[] {
  const parent = ancestors.findLast((each) => unwrap(each) === each);
  if (parent?.type === 'LogicalExpression') return [];
  const chain = chainOf(node, unwrap);
  const runs = chain
    .map(({ operator }) => operator)
    .filter((operator, index, all) => operator !== all[index - 1]);
  const hasChoice = chain.some(({ left, right }) =>
    [left, right].some((side) => unwrap(side).type === 'ConditionalExpression'),
  );
  return parent?.type === 'JSXExpressionContainer' && runs.length === 1 && !hasChoice ? [] : runs;
}

/** One point for each run of `&&`. Defaults (`||`, `??`) are free. */
export function logicalCost(node: TSESTree.LogicalExpression, ancestors: readonly Node[]): number {
  return runsOf(node, ancestors, withoutTypes).filter((operator) => operator === '&&').length;
}

/** One point for each run of any operator. A cast ends a run. */
export function legacyLogicalCost(node: TSESTree.LogicalExpression, ancestors: readonly Node[]): number {
  return runsOf(node, ancestors, (each) => each).length;
}
