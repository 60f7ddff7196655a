import { setOf } from '../../engine/naming/vocabulary.js';
import { isReassigned, usesOf } from '../../engine/react/captures.js';
import { isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { isCallee, isWritten, pathOf, unwrap } from '../../syntax/paths.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { hasIdentity, membersOf } from './constants.js';

// One object can serve every call only if no call changes it, and nothing that could keep or change it gets it.
// `values` are the parts of the literal that an expression may stand for.

const ANSWERS = setOf('exec has hasOwnProperty includes indexOf join lastIndexOf test');
const PICKS = setOf('at find findLast get');
const COPIES = setOf('concat entries filter keys slice toReversed values');
const VISITS = setOf('every filter find findIndex findLast flatMap forEach map some');
const READERS = setOf('Array.isArray JSON.stringify Object.hasOwn Object.keys');
const LISTERS = setOf('Array.from Object.entries Object.values');
const MATCHERS = setOf('match replace search split');

function isFlat(values: readonly Node[]): boolean {
  return !membersOf(values).some(hasIdentity);
}

export function bindsForReading(
  source: Source,
  pattern: Node | null | undefined,
  values: readonly Node[],
): boolean {
  if (!pattern || !values.some(hasIdentity)) return true;
  const binds = (inner: Node | null, held: readonly Node[]): boolean => bindsForReading(source, inner, held);
  switch (pattern.type) {
    case 'VariableDeclaration':
      return binds(pattern.declarations[0].id, values);
    case 'AssignmentPattern':
      return binds(pattern.left, values);
    case 'ArrayPattern':
      return pattern.elements.every((each) => binds(each, membersOf(values)));
    case 'ObjectPattern':
      return pattern.properties.every((each) =>
        each.type === 'Property'
          ? binds(each.value, membersOf(values, each.computed ? undefined : lastName(each.key)))
          : isFlat(values),
      );
    default: {
      const variable = scopesOf(source).variableOf(pattern);
      const uses =
        variable?.defs[0]?.name === pattern && !isReassigned(variable) ? usesOf(variable) : undefined;
      return uses?.every((use) => isOnlyRead(source, use, values)) ?? false;
    }
  }
}

function methodOnlyReads(source: Source, call: TSESTree.CallExpression, values: readonly Node[]): boolean {
  const name = lastName(call.callee) ?? '';
  const [callback] = call.arguments;
  if (VISITS.has(name)) {
    // A third parameter is the collection itself.
    const isSeen =
      callback?.type === 'ArrowFunctionExpression' &&
      callback.params.length < 3 &&
      !callback.params.some(({ type }) => type === 'RestElement');
    if (!isSeen || !bindsForReading(source, callback.params[0], membersOf(values))) return false;
  }
  if (PICKS.has(name)) return isOnlyRead(source, call, membersOf(values));
  if (COPIES.has(name)) return isFlat(values) || (name !== 'entries' && isOnlyRead(source, call, values));
  return ANSWERS.has(name) || VISITS.has(name);
}

function memberOnlyRead(source: Source, member: TSESTree.MemberExpression, values: readonly Node[]): boolean {
  const { parent } = member;
  if (isWritten(member)) return false;
  const isCalled = parent.type === 'CallExpression' && parent.callee === member;
  const isListed = member.object.type === 'CallExpression' && LISTERS.has(pathOf(member.object.callee) ?? '');
  const isCollection =
    isListed || values.some((value) => hasIdentity(value) && unwrap(value).type !== 'ObjectExpression');
  if (isCallee(member) && isCollection)
    return isCalled && !member.computed && methodOnlyReads(source, parent, values);
  const members = membersOf(values, member.computed ? undefined : lastName(member));
  // A function from elsewhere would get the table as its `this`.
  if (isCalled)
    return lastName(member) === 'hasOwnProperty' || (members.length > 0 && members.every(isFunction));
  return isOnlyRead(source, member, members);
}

function argumentOnlyRead(source: Source, call: TSESTree.CallExpression, values: readonly Node[]): boolean {
  const path = pathOf(call.callee) ?? '';
  if (LISTERS.has(path))
    return isFlat(values) || (path === 'Object.values' && isOnlyRead(source, call, values));
  const isPattern = values.every((value) => unwrap(value).type === 'Literal');
  return READERS.has(path) || (isPattern && MATCHERS.has(lastName(call.callee) ?? ''));
}

/** React only reads the `style` of an element of the platform. */
export function isHostStyle(container: Node): boolean {
  const attribute = container.type === 'JSXExpressionContainer' ? container.parent : undefined;
  if (attribute?.type !== 'JSXAttribute' || lastName(attribute.name) !== 'style') return false;
  return /^[a-z]+\d?$/.test(lastName(attribute.parent.name) ?? '');
}

export function isOnlyRead(source: Source, node: Node, values: readonly Node[]): boolean {
  const { parent } = node;
  if (!parent || !values.some(hasIdentity)) return true;
  if ('test' in parent && parent.test === node) return true;
  switch (parent.type) {
    case 'ChainExpression':
    case 'ConditionalExpression':
    case 'TSAsExpression':
    case 'TSNonNullExpression':
    case 'TSSatisfiesExpression':
      return isOnlyRead(source, parent, values);
    case 'LogicalExpression':
      return (parent.operator === '&&' && parent.left === node) || isOnlyRead(source, parent, values);
    case 'MemberExpression':
      return parent.object !== node || memberOnlyRead(source, parent, values);
    case 'CallExpression':
      return parent.callee === node || argumentOnlyRead(source, parent, values);
    case 'VariableDeclarator':
      return bindsForReading(source, parent.id, values);
    case 'ForOfStatement':
      return bindsForReading(source, parent.left, membersOf(values));
    case 'SpreadElement':
    case 'JSXSpreadAttribute':
      return isFlat(values);
    default:
      return (
        isHostStyle(parent) ||
        ['BinaryExpression', 'UnaryExpression', 'ForInStatement', 'TSTypeQuery'].includes(parent.type)
      );
  }
}
