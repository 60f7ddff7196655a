import type { Node } from './ast.js';

/** Without the wrappers that leave a value as it is. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case 'ChainExpression':
    case 'TSAsExpression':
    case 'TSNonNullExpression':
    case 'TSSatisfiesExpression':
    case 'TSTypeAssertion':
      return unwrap(node.expression);
    default:
      return node;
  }
}

/** Whether the node is what a call or a tagged template calls, also behind `as`, `!` or type arguments. */
export function isCallee(node: Node): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (unwrap(parent) !== parent || parent.type === 'TSInstantiationExpression') return isCallee(parent);
  if (parent.type === 'TaggedTemplateExpression') return parent.tag === node;
  return parent.type === 'CallExpression' && parent.callee === node;
}

/** Whether the node is assigned to, updated or deleted, also behind a cast. */
export function isWritten(node: Node): boolean {
  const { parent } = node;
  if (parent && unwrap(parent) !== parent) return isWritten(parent);
  switch (parent?.type) {
    case 'AssignmentExpression':
    case 'AssignmentPattern':
    case 'ForInStatement':
    case 'ForOfStatement':
      return parent.left === node;
    case 'UpdateExpression':
    case 'ArrayPattern':
    case 'RestElement':
      return true;
    case 'UnaryExpression':
      return parent.operator === 'delete';
    case 'Property':
      return parent.parent.type === 'ObjectPattern' && parent.value === node;
    default:
      return false;
  }
}

/** `a.b.c` for a variable, `this`, or a property reached from one by fixed keys or variables. */
export function pathOf(node: Node): string | undefined {
  const inner = unwrap(node);
  if (inner.type === 'Identifier' || inner.type === 'PrivateIdentifier') return inner.name;
  if (inner.type === 'ThisExpression') return 'this';
  if (inner.type !== 'MemberExpression') return undefined;
  const object = pathOf(inner.object);
  const key = inner.property.type === 'Literal' ? String(inner.property.value) : pathOf(inner.property);
  return object === undefined || key === undefined ? undefined : `${object}.${key}`;
}
