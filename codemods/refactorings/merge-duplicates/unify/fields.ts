import { traitsOf } from '../../../engine/region/traits.js';
import { isFunction, type Node, type TSESTree } from '../../../syntax/ast.js';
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

function callsOwnMethod(root: Node): boolean {
  let calls = false;
  walk(root, (node) => {
    calls ||=
      node.type === 'CallExpression' &&
      node.callee.type === 'MemberExpression' &&
      node.callee.object.type === 'ThisExpression';
  });
  return calls;
}

/** Whether a field's initialiser, or the constructor of a base class, may call the method before all fields are set. */
function mayPrecedeFields({ parent: body, accessibility, key }: TSESTree.MethodDefinition): boolean {
  const mayOverride = accessibility !== 'private' && key.type !== 'PrivateIdentifier';
  return (
    (mayOverride && body.parent.superClass !== null) ||
    body.body.some(
      (member) =>
        member.type === 'PropertyDefinition' &&
        member.value &&
        !isFunction(member.value) &&
        callsOwnMethod(member.value),
    )
  );
}

function writesTo(name: string, body: Node): Node[] {
  const writes: Node[] = [];
  walk(body, (node) => {
    const setsIt = node.type === 'MemberExpression' && lastName(node) === name && isWritten(node);
    if (setsIt || (!name.startsWith('#') && setsAnyField(node))) writes.push(node);
  });
  return writes;
}

/** A private or read-only field that is set when the object is constructed and never again, read in a method. */
export function isFixedField(read: TSESTree.MemberExpression): boolean {
  const method = [...ancestorsOf(read)].find((node) => node.type === 'MethodDefinition');
  const name = lastName(read) ?? '';
  if (method?.kind !== 'method') return false;
  const members = method.parent.body;
  const [constructor, field] = [constructorIn(members), fieldNamed(name, members)];
  // An inner function has a `this` of its own.
  const isOwn = traitsOf([method.value.body ?? method]).this.includes(read.object);
  if (!field || !isOwn || !isClosed(field, name)) return false;
  const writes = writesTo(name, method.parent);
  // One that its class never sets is set by a base class or a framework, at any time.
  const isSet = field.type === 'TSParameterProperty' || field.value !== null || writes.length > 0;
  if (!isSet || writes.some((write) => enclosingFunction(write) !== constructor)) return false;
  // The method may be called first, and a closure made then reads the field after it is assigned.
  const readsAtOnce =
    enclosingFunction(read) === method.value && !method.value.async && !method.value.generator;
  const precedesWrites = constructor !== undefined && writes.length > 0 && callsOwnMethod(constructor);
  return readsAtOnce || !(precedesWrites || mayPrecedeFields(method));
}
