import type { Node } from '../../../syntax/ast.js';
import { lastName } from '../../../syntax/function-name.js';
import { isModuleSyntax, isOneOf, isTypeSyntax, type NodeType } from '../../../syntax/kinds.js';
import { isWritten } from '../../../syntax/paths.js';

const VALUES: readonly NodeType[] = [
  'ArrayExpression',
  'ArrowFunctionExpression',
  'AwaitExpression',
  'BinaryExpression',
  'CallExpression',
  'ChainExpression',
  'ClassExpression',
  'ConditionalExpression',
  'FunctionExpression',
  'Identifier',
  'ImportExpression',
  'JSXElement',
  'JSXFragment',
  'Literal',
  'LogicalExpression',
  'MemberExpression',
  'MetaProperty',
  'NewExpression',
  'ObjectExpression',
  'TaggedTemplateExpression',
  'TemplateLiteral',
  'ThisExpression',
  'TSAsExpression',
  'TSNonNullExpression',
  'TSSatisfiesExpression',
  'UnaryExpression',
  'YieldExpression',
];

/** Whether `new` would take the arguments of a call in this place for its own. */
export function followsNew(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'NewExpression') return parent.callee === node;
  return parent?.range[0] === node.range[0] && followsNew(parent);
}

/** `a?.b` in `a?.b.c`, where a missing `a` skips the rest too. */
function isInChain(node: Node): boolean {
  if (node.type === 'TSNonNullExpression') return isInChain(node.expression);
  if (node.type === 'MemberExpression') return node.optional || isInChain(node.object);
  return node.type === 'CallExpression' && (node.optional || isInChain(node.callee));
}

/** The name in `a.name`, `{ name: 1 }` or `name() {}`. */
export function isKey(node: Node): boolean {
  const { parent } = node;
  if (!parent || !('computed' in parent) || parent.computed) return false;
  return 'key' in parent
    ? parent.key === node && !('value' in parent && parent.value === node)
    : 'property' in parent && parent.property === node;
}

/** Whether the name that is declared here is also a value at run time: that of a class, or a key. */
export function showsName(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'AssignmentPattern') return parent.left === node && showsName(parent);
  if (parent?.type === 'TSParameterProperty') return true;
  const isNamed = isOneOf(parent?.type, ['ClassDeclaration', 'ClassExpression', 'TSEnumMember']);
  return isNamed && parent !== undefined && 'id' in parent && parent.id === node;
}

/** twin.macro compiles `tw="…"` from its text. */
function isCompiledClassList({ parent }: Node): boolean {
  const attribute = parent?.type === 'JSXExpressionContainer' ? parent.parent : parent;
  return attribute?.type === 'JSXAttribute' && lastName(attribute.name) === 'tw';
}

function hasFixedRole(node: Node): boolean {
  const { parent } = node;
  if (!parent || isTypeSyntax(parent) || isModuleSyntax(parent)) return true;
  if (isOneOf(parent.type, ['MetaProperty', 'MethodDefinition', 'Decorator'])) return true;
  if (parent.type === 'TaggedTemplateExpression') return parent.quasi === node;
  if (parent.type === 'Property') return parent.method || parent.kind !== 'init';
  if (parent.type === 'CatchClause' || isCompiledClassList(node)) return true;
  if (parent.type === 'CallExpression' && lastName(parent.callee) === 'eval') return true;
  if ('id' in parent && parent.id === node) return true;
  return 'label' in parent || ('params' in parent && parent.params.some((param) => param === node));
}

/** Whether the expression only gives a value, so that a parameter, or a call of one, can stand in its place. */
export function isReplaceable(node: Node): boolean {
  if (node.type === 'JSXIdentifier')
    return isOneOf(node.parent.type, ['JSXClosingElement', 'JSXOpeningElement']) && /^[A-Z]/.test(node.name);
  if (node.type === 'Literal' && node.parent.type === 'JSXAttribute' && /[&\n]/.test(node.raw)) return false;
  return (
    isOneOf(node.type, VALUES) && !isWritten(node) && !isKey(node) && !isInChain(node) && !hasFixedRole(node)
  );
}

/** Whether the name can be given as a string instead. */
export function isPassableKey(node: Node): boolean {
  const { parent } = node;
  if (node.type !== 'Identifier' || !isKey(node) || node.name === '__proto__') return false;
  if (parent?.type === 'MemberExpression') return true;
  return parent?.type === 'Property' && parent.kind === 'init' && !parent.method;
}

export function isPlainText(node: Node): boolean {
  return (
    node.type === 'JSXText' ||
    (node.type === 'TemplateElement' && node.parent.parent.type !== 'TaggedTemplateExpression')
  );
}
