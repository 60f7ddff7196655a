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

/** The logical expressions directly joined to `node`, in the order of their operators in the text. */
function chainOf(node: Node, chain: TSESTree.LogicalExpression[]): TSESTree.LogicalExpression[] {
  if (node.type !== 'LogicalExpression') return chain;
  chainOf(node.left, chain).push(node);
  return chainOf(node.right, chain);
}

function isPlainAnd({ operator, left, right }: TSESTree.LogicalExpression): boolean {
  return operator === '&&' && left.type !== 'ConditionalExpression' && right.type !== 'ConditionalExpression';
}

/** One point for each run of `&&`. Defaults (`||`, `??`) and JSX's `{shown && <Item />}` are free. */
export function logicalCost(node: TSESTree.LogicalExpression, parent: Node | undefined): number {
  if (parent?.type === 'LogicalExpression') return 0;
  const chain = chainOf(node, []);
  if (parent?.type === 'JSXExpressionContainer' && chain.every(isPlainAnd)) return 0;
  return chain.filter(({ operator }, index) => operator === '&&' && chain[index - 1]?.operator !== '&&')
    .length;
}
