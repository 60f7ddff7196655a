import { traitsOf } from '../../../engine/region/traits.js';
import type { Node, TSESTree } from '../../../syntax/ast.js';
import { lastName } from '../../../syntax/function-name.js';
import { isWritten, unwrap } from '../../../syntax/paths.js';
import { ancestorsOf, enclosingFunction, walk } from '../../../syntax/walk.js';

type Field = TSESTree.PropertyDefinition | TSESTree.TSParameterProperty;

function constructorIn(members: readonly Node[]): TSESTree.MethodDefinition['value'] | undefined {
  return members
    .filter((node) => node.type === 'MethodDefinition')
    .findLast(({ kind }) => kind === 'constructor')?.value;
}

function fieldNamed(name: string, members: readonly Node[]): Field | undefined {
  const parameters = constructorIn(members)?.params ?? [];
  return [...members, ...parameters].find((node): node is Field => {
    if (node.type === 'PropertyDefinition') return lastName(node.key) === name;
    const parameter = node.type === 'TSParameterProperty' ? node.parameter : undefined;
    return lastName(parameter?.type === 'AssignmentPattern' ? parameter.left : parameter) === name;
  });
}

/** Whether only its class sets it. A framework sets a decorated field when it likes. */
function isClosed(field: Field, name: string): boolean {
  if (field.type === 'PropertyDefinition' && field.decorators.length > 0) return false;
  return field.readonly || field.accessibility === 'private' || name.startsWith('#');
}

/** `this[key] = …` or `Object.assign(this, …)`. */
function setsAnyField(node: Node): boolean {
  if (node.type === 'MemberExpression')
    return node.computed && isWritten(node) && unwrap(node.object).type === 'ThisExpression';
  const isAssign = node.type === 'CallExpression' && lastName(node) === 'assign';
  return isAssign && node.arguments[0] !== undefined && unwrap(node.arguments[0]).type === 'ThisExpression';
}

/** A private or read-only field that nothing but the constructor assigns, read in a method. */
export function isFixedField(read: TSESTree.MemberExpression): boolean {
  const method = [...ancestorsOf(read)].find((node) => node.type === 'MethodDefinition');
  const name = lastName(read) ?? '';
  if (method?.kind !== 'method') return false;
  const members = method.parent.body;
  const [constructor, field] = [constructorIn(members), fieldNamed(name, members)];
  // An inner function has a `this` of its own.
  const isOwn = traitsOf([method.value.body ?? method]).this.includes(read.object);
  if (!field || !isOwn || !isClosed(field, name)) return false;
  // A constructor may call the method first, and a closure made then reads the field after it is assigned.
  const readsAtOnce =
    enclosingFunction(read) === method.value && !method.value.async && !method.value.generator;
  const callsMethods = (): boolean => constructor !== undefined && callsOwnMethod(constructor);
  let changes = false;
  walk(method.parent, (node) => {
    const setsIt = node.type === 'MemberExpression' && lastName(node) === name && isWritten(node);
    if (!setsIt && (name.startsWith('#') || !setsAnyField(node))) return;
    changes ||= enclosingFunction(node) !== constructor || (!readsAtOnce && callsMethods());
  });
  return !changes;
}

function callsOwnMethod(constructor: Node): boolean {
  let calls = false;
  walk(constructor, (node) => {
    calls ||=
      node.type === 'CallExpression' &&
      node.callee.type === 'MemberExpression' &&
      node.callee.object.type === 'ThisExpression';
  });
  return calls;
}

/** Whether `this` stands before a member that TypeScript lets only its class name. */
export function opensHiddenMember(use: Node): boolean {
  const members = [...ancestorsOf(use)].find((node) => node.type === 'ClassBody')?.body ?? [];
  const name = use.parent?.type === 'MemberExpression' ? lastName(use.parent) : undefined;
  const method = members.find((node) => node.type === 'MethodDefinition' && lastName(node.key) === name);
  const member = name === undefined ? undefined : (method ?? fieldNamed(name, members));
  return (
    member !== undefined &&
    'accessibility' in member &&
    /^(private|protected)$/.test(member.accessibility ?? '')
  );
}
