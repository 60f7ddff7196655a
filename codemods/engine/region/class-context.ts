import { contains, type Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { isOneOf } from '../../syntax/kinds.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { bodyOf, methodHome, thisBinder, type ClassMember, type MethodHome } from './home.js';
import type { ExtractionReason } from './refusals.js';
import { traitsOf, type Traits } from './traits.js';
import { canCallMethod, opensHiddenMember } from './receiver.js';

/** Before `super()` has run, even naming `this` throws. */
function mayPrecedeSuper(binder: Node | undefined, first: Node): boolean {
  if (
    binder?.type !== 'MethodDefinition' ||
    binder.kind !== 'constructor' ||
    !binder.parent.parent.superClass
  )
    return false;
  return !binder.value.body?.body.some(
    (statement) =>
      statement.type === 'ExpressionStatement' &&
      statement.range[1] <= first.range[0] &&
      traitsOf([statement]).superCalls.length > 0,
  );
}

/** A method that tests `this` is at times called without its instance. */
function doubtsThis(use: Node): boolean {
  const { parent } = use;
  if (parent?.type === 'MemberExpression') return parent.optional && parent.object === use;
  if (parent?.type === 'ConditionalExpression') return parent.test === use;
  if (parent?.type === 'BinaryExpression')
    return parent.operator === 'instanceof' || /^(undefined|null)$/.test(lastName(parent.right) ?? '');
  return isOneOf(parent?.type, ['IfStatement', 'LogicalExpression', 'UnaryExpression']);
}

/** The names of the fields that TypeScript lets only the constructor assign, or wants it to. */
function fieldsOfConstructor(member: ClassMember): Node[] {
  const parameters = member.type === 'MethodDefinition' ? member.value.params : [];
  return [...member.parent.body, ...parameters].flatMap((field): Node[] => {
    if (field.type === 'TSParameterProperty' && field.readonly)
      return [field.parameter.type === 'AssignmentPattern' ? field.parameter.left : field.parameter];
    if (field.type !== 'PropertyDefinition') return [];
    return field.readonly || !(field.value ?? (field.optional || field.definite)) ? [field.key] : [];
  });
}

function initialisesField(use: Node, member: ClassMember): boolean {
  const target = use.parent;
  if (
    target?.type !== 'MemberExpression' ||
    target.parent.type !== 'AssignmentExpression' ||
    target.parent.left !== target
  )
    return false;
  return fieldsOfConstructor(member).some((name) => lastName(name) === lastName(target));
}

/** The class in which the helper must or should stand, a reason why it cannot, or undefined for a function. */
export function classHomeFor(
  source: Source,
  first: Node,
  traits: Traits,
): MethodHome | ExtractionReason | undefined {
  const home = methodHome(source, first);
  const ownNames = traits.classBound.filter((node) => !isDeclaredWithin(node, first));
  if (traits.this.length + ownNames.length === 0) return undefined;
  if (traits.superCalls.length > 0 || mayPrecedeSuper(thisBinder(first), first)) return 'needs-class';
  const body = home ? bodyOf(home.anchor) : null;
  const uses = body ? traitsOf([body]).this : [];
  const isSure =
    home && uses.length > 0 && !uses.some(doubtsThis) && canCallMethod(source, first, home.anchor, traits);
  const needsClass = ownNames.length > 0 || traits.this.some(opensHiddenMember);
  if (!home || !isSure) return needsClass ? 'needs-class' : undefined;
  const isConstructor = home.anchor.type === 'MethodDefinition' && home.anchor.kind === 'constructor';
  const initialises =
    isConstructor && isTypeScript(source) && traits.this.some((use) => initialisesField(use, home.anchor));
  return initialises ? 'initialises-fields' : home;
}

/** A private name that belongs to a class inside the moved code, which travels with it. */
function isDeclaredWithin(name: Node, first: Node): boolean {
  for (let node = name.parent; node && !contains(node.range, first.range); node = node.parent) {
    if (
      node.type === 'ClassBody' &&
      node.body.some((member) => 'key' in member && lastName(member.key) === lastName(name))
    )
      return true;
  }
  return false;
}
