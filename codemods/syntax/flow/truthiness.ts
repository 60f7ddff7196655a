import type { Node } from '../ast.js';

/** Whether nothing is asked of a value but whether it is truthy. */
export function isOnlyTested(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'LogicalExpression') return parent.operator !== '??' && isOnlyTested(parent);
  if (parent?.type === 'UnaryExpression') return parent.operator === '!';
  return parent !== undefined && parent.type !== 'SwitchCase' && 'test' in parent && parent.test === node;
}

export function isComparison(node: Node): boolean {
  return node.type === 'BinaryExpression' && /^([=!]==?|[<>]=?|in|instanceof)$/.test(node.operator);
}

/** Whether its operators alone make it `true` or `false`. */
export function isSurelyBoolean(node: Node): boolean {
  if (node.type === 'LogicalExpression') return isSurelyBoolean(node.left) && isSurelyBoolean(node.right);
  return isComparison(node) || (node.type === 'UnaryExpression' && node.operator === '!');
}
