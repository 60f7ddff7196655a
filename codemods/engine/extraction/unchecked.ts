import { isFunction, type Node } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Reference } from '../../syntax/scopes.js';
import { textOf } from '../../syntax/source.js';
import { declaratorOf } from '../region/declarations.js';
import type { Region } from '../region/region.js';
import { isJumpRepeated } from '../region/shape.js';
import type { Role } from '../region/variables.js';
import { declaresReturnType, takesTypesFromContext } from './return-type.js';

// With no compiler to check a helper, these are the drafts that it often rejects.

/** Whether a value gets a wider type where none is expected of it: a tuple becomes an array, `'a'` a string. */
function widens(node: Node | null, isMember = false): boolean {
  switch (node?.type) {
    case 'ArrayExpression':
      return true;
    case 'ObjectExpression':
      return node.properties.some((each) => each.type === 'Property' && widens(each.value, true));
    case 'ConditionalExpression':
      return widens(node.consequent, isMember) || widens(node.alternate, isMember);
    case 'LogicalExpression':
      return widens(node.left, isMember) || widens(node.right, isMember);
    case 'Literal':
      return typeof node.value === 'string' || (isMember && node.value !== null);
    default:
      return !!node && (isMember ? isFunction(node) : takesTypesFromContext(node));
  }
}

function mayBeExpected({ parent }: Node): boolean {
  if (parent?.type === 'VariableDeclarator')
    return parent.id.type !== 'Identifier' || !!parent.id.typeAnnotation;
  return !isOneOf(parent?.type, ['ForOfStatement', 'MemberExpression']);
}

/** Whether the code relies on a type that its place, or its function's signature, expects of a value. */
function losesExpectedType(region: Region): boolean {
  const { shape, first, container, leavingJumps, traits } = region;
  if (shape.kind === 'expression') return widens(first) && mayBeExpected(first);
  const isCallback = isFunction(container) && isOneOf(container.parent.type, ['CallExpression', 'Property']);
  if (!declaresReturnType(region) && !isCallback) return false;
  const receives = (node: Node): boolean =>
    node.type === 'YieldExpression' && !node.delegate && node.parent.type !== 'ExpressionStatement';
  const returns = isJumpRepeated(shape) ? [] : leavingJumps;
  return [...returns, ...traits.yields].some(
    (node) => receives(node) || ('argument' in node && widens(node.argument)),
  );
}

/** The compiler lets the code after it read the variable, so it is set, be it by a `switch` that has every case. */
function isKnownSet({ variable, input, writtenOutside }: Role, { range, container }: Region): boolean {
  const isPlainRead = ({ identifier, from }: Reference): boolean =>
    identifier.range[0] >= range[1] &&
    identifier.parent.type !== 'TSNonNullExpression' &&
    from.variableScope.block === container;
  return !input && !writtenOutside && variable.references.some(isPlainRead);
}

/** `let total: number` may not be read before it is assigned, and passing it or handing it back reads it. */
function isReadUnset(role: Role, region: Region): boolean {
  const { variable, input, output, writtenInside } = role;
  const declarator = declaratorOf(variable);
  const type = declarator?.id.typeAnnotation;
  if (!type || declarator.init || declarator.definite) return false;
  if (!writtenInside || !(input || output)) return false;
  if (/[:|]\s*(undefined|unknown|any)$/.test(textOf(region.source, type)) || isKnownSet(role, region))
    return false;
  return region.passage?.mayBeUnset(variable, declarator.parent, input ? 'entry' : 'end') === true;
}

/** Whether a helper with this return type, or with none, is too likely to add a type error to go unchecked. */
export function needsCompiler(region: Region, returnType: string | undefined): boolean {
  return (!returnType && losesExpectedType(region)) || region.roles.some((role) => isReadUnset(role, region));
}
