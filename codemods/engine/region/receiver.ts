import { isFunction, type Node } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { ancestorsOf, forEachChild } from '../../syntax/walk.js';
import { bodyOf, type ClassMember } from './home.js';
import { traitsOf, type Traits } from './traits.js';
import { isTypeScript, textOf, type Source } from '../../syntax/source.js';

// A call of a new method needs a `this` that has that method. These say where the old code needed as much.

type Test = (member: Node) => boolean;

/** The parts of a node that run whenever it does. */
function certainParts(node: Node): (Node | null)[] {
  switch (node.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
    case 'WhileStatement':
      return [node.test];
    case 'ForStatement':
      return [node.init, node.test];
    case 'ForInStatement':
    case 'ForOfStatement':
      return [node.right];
    case 'SwitchStatement':
      return [node.discriminant];
    case 'LogicalExpression':
    case 'AssignmentPattern':
      return [node.left];
    case 'TryStatement':
    case 'ClassBody':
      return [];
    case 'BlockStatement':
      return untilJump(node.body);
    default: {
      const parts: Node[] = [];
      if (!isFunction(node)) forEachChild(node, (child) => parts.push(child));
      return parts;
    }
  }
}

function untilJump(statements: readonly Node[]): Node[] {
  const last = statements.findIndex((statement) => traitsOf([statement]).jumps.length > 0);
  return statements.slice(0, last === -1 ? undefined : last + 1);
}

function alwaysReads(node: Node | null, test: Test): boolean {
  const isOfThis =
    node?.type === 'MemberExpression' &&
    (node.object.type === 'ThisExpression' || node.object.type === 'Super') &&
    !node.optional;
  return (
    node !== null && ((isOfThis && test(node)) || certainParts(node).some((part) => alwaysReads(part, test)))
  );
}

/** Whether a member of `this` that passes the test is read on every way through `first`. */
function isReadAround(first: Node, member: ClassMember, test: Test): boolean {
  const path = [first, ...ancestorsOf(first)];
  return path.slice(0, path.indexOf(member)).some((node) => {
    const siblings = statementsOf(node.parent) ?? [node];
    const index = siblings.indexOf(node);
    return [...siblings.slice(0, index), ...untilJump(siblings.slice(index))].some((each) =>
      alwaysReads(each, test),
    );
  });
}

function isHidden(member: Node): boolean {
  const isPrivate = 'key' in member && member.key.type === 'PrivateIdentifier';
  return isPrivate || ('accessibility' in member && (member.accessibility ?? 'public') !== 'public');
}

function isBound(member: ClassMember): boolean {
  return member.type === 'PropertyDefinition' || member.kind === 'constructor';
}

/** Whether the text takes the method without its object, as `router.get('/', controller.list)` does. `to` narrows it to some callees. */
export function isHandedOn({ text }: { readonly text: string }, member: ClassMember, to?: string): boolean {
  const name = lastName(member.key)?.replace(/[^\w]/g, '\\$&');
  const call = to ? `(${to})\\([^()]*this` : '';
  return (
    new RegExp(`${call}\\.${name}\\s*[,;)\\]}]`).test(text) &&
    !text.includes(`.${lastName(member.key)}.bind(this`)
  );
}

/** Only its class can name what is hidden, so such a method is taken to be called on an object of the class. */
function showsClass(member: ClassMember): boolean {
  const opensIt = (use: Node): boolean => opensHiddenMember(use) && !lastName(use.parent)?.startsWith('#');
  return isHidden(member) || traitsOf([bodyOf(member) ?? member.key]).this.some(opensIt);
}

/** Whether the method is given new methods to call, though it would work on some paths with no `this`. */
export function isTakenOnTrust(member: ClassMember): boolean {
  const [first] = statementsOf(bodyOf(member) ?? undefined) ?? [];
  return first !== undefined && !isSure(first, member) && showsClass(member);
}

function isSure(first: Node, member: ClassMember): boolean {
  const isAccessor = member.type === 'MethodDefinition' && (member.kind === 'get' || member.kind === 'set');
  return isBound(member) || isAccessor || isReadAround(first, member, () => true);
}

/** False where the method may be called as a callback, with no `this` or with another, and get as far as `first`. */
function hasReceiver(source: Source, first: Node, member: ClassMember): boolean {
  const isMethod = member.type === 'MethodDefinition' && member.kind === 'method';
  // A listener's `this` is the element or the emitter.
  if (isMethod && isHandedOn(source, member, 'Listener|on|once')) return false;
  return isSure(first, member) || (showsClass(member) && !isHandedOn(source, member));
}

/** Whether `this` stands before a member that TypeScript lets only its class name. */
export function opensHiddenMember(use: Node): boolean {
  const members = [...ancestorsOf(use)].find((node) => node.type === 'ClassBody')?.body ?? [];
  const parameters = members.flatMap((each) => (each.type === 'MethodDefinition' ? each.value.params : []));
  const nameOf = (node: Node): string | undefined => {
    const named = 'key' in node ? node.key : 'parameter' in node ? node.parameter : undefined;
    return lastName(named?.type === 'AssignmentPattern' ? named.left : named);
  };
  const name = use.parent?.type === 'MemberExpression' ? lastName(use.parent) : undefined;
  return (
    name !== undefined && [...members, ...parameters].some((each) => isHidden(each) && nameOf(each) === name)
  );
}

/** Compiled to ES5, a subclass of `Error` or `Array` has none of its methods until its constructor sets the prototype. */
function mayLackPrototype(source: Source, member: ClassMember): boolean {
  if (member.type !== 'MethodDefinition' || member.kind !== 'constructor') return false;
  const extendsBuiltIn = /Error$|^Array$/.test(lastName(member.parent.parent.superClass) ?? '');
  return (extendsBuiltIn && isTypeScript(source)) || /setPrototypeOf|__proto__/.test(textOf(source, member));
}

/** Whether `this` is sure to have the class's `#names`. A proxy has none, nor has an instance while its base is constructed. */
export function hasPrivateNames(first: Node, member: ClassMember): boolean {
  const isPrivate = (node: Node): boolean => lastName(node)?.startsWith('#') === true;
  const hasAny = member.parent.body.some((each) => 'key' in each && isPrivate(each.key));
  return (
    !member.static &&
    hasAny &&
    (isBound(member) || isPrivate(member.key) || isReadAround(first, member, isPrivate))
  );
}

/** Whether some code takes the method from its class, to call it on another object or to mix it in. */
export function isBorrowed({ text }: { readonly text: string }, member: ClassMember): boolean {
  const [name, owner] = [member.key, member.parent.parent.id].map((node) =>
    lastName(node)?.replaceAll('$', '\\$'),
  );
  if (isBound(member) || !/^[\w\\$]+$/.test(name ?? '')) return false;
  const onOther = `(?<!super)\\.${name}\\.(call|apply|bind)\\((?!\\s*this\\b)`;
  const fromPrototype = `\\b${owner}\\.prototype(\\.${name}\\b(?!\\s*=[^=])|\\s*[,);[])`;
  return new RegExp(`${onOther}|${fromPrototype}`).test(text);
}

/** MobX wraps each generator method of such a class in a flow, whose promise `yield*` cannot take. */
function wouldBeFlow(source: Source, member: ClassMember, { yields }: Traits): boolean {
  return yields.length > 0 && textOf(source, member.parent).includes('makeAutoObservable');
}

/** Whether a new method of the member's class could be called at `first`, by every caller that gets there. */
export function canCallMethod(source: Source, first: Node, member: ClassMember, traits: Traits): boolean {
  const isBarred =
    isBorrowed(source, member) || wouldBeFlow(source, member, traits) || mayLackPrototype(source, member);
  return !isBarred && hasReceiver(source, first, member);
}
