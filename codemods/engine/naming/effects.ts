import { contains, isFunction, isLoop, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { walk } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { isQuestion, labelOf } from './situations.js';
import { nounOf, singular, type Words } from './words.js';

export interface Mutation {
  /** "define" gives an object a method. */
  readonly kind: 'add' | 'remove' | 'assign' | 'define';
  readonly node: Node;
  readonly object: Words;
  /** The property assigned, or what is added. */
  readonly detail: Words;
}

/** What some code does to the world, apart from what it hands back. */
export interface Effects {
  readonly changes: Mutation[];
  /** Calls made for their effect. */
  readonly calls: TSESTree.CallExpression[];
  /** `throw` statements and assertions. */
  readonly checks: Node[];
}

const METHOD_KINDS: readonly [RegExp, Mutation['kind']][] = [
  [/^(push|unshift|add|set|append)$/, 'add'],
  [/^(delete|pop|shift|splice|clear|remove)$/, 'remove'],
  [/^(sort|reverse|fill)$/, 'assign'],
];

const cache = new WeakMap<Region, Effects>();

export function unwrapped(node: Node): Node {
  if (node.type === 'AwaitExpression' || (node.type === 'UnaryExpression' && node.operator === 'void'))
    return unwrapped(node.argument);
  return /^(Chain|TSAs|TSNonNull|TSSatisfies)Expression$/.test(node.type) &&
    'expression' in node &&
    typeof node.expression === 'object'
    ? unwrapped(node.expression)
    : node;
}

export function rootOf(node: Node): Node {
  const inner = unwrapped(node);
  if (inner.type === 'CallExpression') return rootOf(inner.callee);
  return inner.type === 'MemberExpression' ? rootOf(inner.object) : inner;
}

/** `number` for `{ kind: 'number' }`. */
export function tagOf(node: Node | undefined): Words {
  const properties = node?.type === 'ObjectExpression' ? node.properties : [];
  const tag = properties.find(
    (property) => property.type === 'Property' && /^(type|kind)$/.test(lastName(property.key) ?? ''),
  );
  return tag?.type === 'Property' ? labelOf(tag.value) : [];
}

export function isForEach(node: Node | undefined): node is TSESTree.CallExpression {
  return node?.type === 'CallExpression' && lastName(node.callee) === 'forEach';
}

/** What a loop, or a `forEach` statement, goes through: one item's name, and the collection's. */
export function iterationOf(statement: Node): { item: Words; items: Words } | undefined {
  const node = statement.type === 'ExpressionStatement' ? unwrapped(statement.expression) : statement;
  const [item, collection] = iterationNodes(node);
  if (!isLoop(node) && !isForEach(node)) return undefined;
  const items = collectionName(collection);
  const named = nounOf(item?.type === 'ArrayPattern' ? item.elements.at(-1) : item);
  return { item: named.join('').length > 2 ? named : singular(items), items };
}

/** `part` in `for (let i = …) { const part = parts[i]; … }`. */
function indexedItem({ update, body }: TSESTree.ForStatement): Node | undefined {
  const counter = update && ('argument' in update ? update.argument : 'left' in update && update.left);
  const declaration =
    body.type === 'BlockStatement' ? body.body.find(({ type }) => type !== 'IfStatement') : undefined;
  if (!counter || declaration?.type !== 'VariableDeclaration') return undefined;
  const { id, init } = declaration.declarations[0];
  const isCounter = (node: Node): boolean => node.type === 'Identifier' && node.name === lastName(counter);
  const picks = (node: Node): boolean =>
    node.type === 'MemberExpression'
      ? node.computed && isCounter(node.property)
      : node.type === 'CallExpression' &&
        /^(get|item$|at$)|At$/.test(lastName(node) ?? '') &&
        node.arguments.some(isCounter);
  let isIndexed = false;
  if (init) walk(init, (node) => !(isIndexed ||= picks(node)));
  return isIndexed && !isQuestion(nounOf(id)) ? id : undefined;
}

function iterationNodes(node: Node): [item?: Node, collection?: Node] {
  if (isForEach(node) && node.callee.type === 'MemberExpression') {
    const [callback] = node.arguments;
    return [callback && isFunction(callback) ? callback.params[0] : undefined, node.callee.object];
  }
  if (node.type === 'ForOfStatement' || node.type === 'ForInStatement') {
    return [node.left.type === 'VariableDeclaration' ? node.left.declarations[0].id : node.left, node.right];
  }
  const bound =
    isLoop(node) && 'test' in node && node.test?.type === 'BinaryExpression'
      ? [node.test.right, node.test.left]
      : [];
  return [
    node.type === 'ForStatement' ? indexedItem(node) : undefined,
    bound.find((side) => side.type === 'MemberExpression' && lastName(side) === 'length'),
  ];
}

function collectionName(node: Node | undefined): Words {
  if (node?.type === 'LogicalExpression') return collectionName(node.left);
  if (node?.type !== 'CallExpression') return nounOf(node);
  const { callee } = node;
  if (callee.type !== 'MemberExpression') return nounOf(callee).slice(1);
  const isStatic = /^(Object|Array)$/.test(lastName(callee.object) ?? '');
  return /^get/.test(lastName(callee) ?? '')
    ? nounOf(callee).slice(1)
    : collectionName(isStatic ? node.arguments[0] : callee.object);
}

/** A call whose result is used, but whose name says that it changes something. */
function actsAndAnswers(node: Node): node is TSESTree.CallExpression {
  const isUsed =
    node.type === 'CallExpression' &&
    !/^(ExpressionStatement|AwaitExpression|ChainExpression)$/.test(node.parent.type);
  return (
    isUsed &&
    /^[#_]?(add|append|handle|load|process|remove|save|send|update|write)[A-Z]|^(push|spawn|dispatch|emit)$/.test(
      lastName(node) ?? '',
    )
  );
}

/** A function, or one wrapped as in `memo(() => …)`. */
function holdsFunction(node: Node): boolean {
  const value = unwrapped(node);
  const isWrapper =
    value.type === 'CallExpression' && /^(memo|memoize|debounce|throttle|once)$/.test(lastName(value) ?? '');
  return isFunction(value) || isWrapper;
}

class EffectFinder implements Effects {
  readonly changes: Mutation[] = [];
  readonly calls: TSESTree.CallExpression[] = [];
  readonly checks: Node[] = [];

  constructor(private readonly region: Region) {}

  visit(node: Node): boolean {
    if (isFunction(node)) return isForEach(node.parent);
    if (node.type === 'ThrowStatement') this.checks.push(node);
    if (node.type === 'AssignmentExpression')
      this.assigned(node.left, holdsFunction(node.right) ? 'define' : 'assign');
    if (node.type === 'UpdateExpression') this.assigned(node.argument, 'assign');
    if (node.type === 'UnaryExpression' && node.operator === 'delete') this.assigned(node.argument, 'remove');
    const value = node.type === 'ExpressionStatement' ? unwrapped(node.expression) : undefined;
    if (value?.type === 'CallExpression' && !isForEach(value)) this.called(value);
    if (actsAndAnswers(node)) this.called(node);
    return true;
  }

  private isOwn(node: Node): boolean {
    const { scopes, range, adopted, outputs } = this.region;
    const variable = scopes.variableOf(rootOf(node));
    const declaration = variable?.identifiers[0];
    if (!variable || !declaration) return false;
    const init = declaration.parent.type === 'VariableDeclarator' ? declaration.parent.init : undefined;
    const isFresh =
      /^(Array|Object|New)Expression$/.test(init?.type ?? '') || (!!init && actsAndAnswers(init));
    // `const token = tokens[i]` is another name for what was there before.
    const isAlias = init?.type === 'MemberExpression';
    return (
      adopted.includes(variable) ||
      (outputs.includes(variable) && !isAlias) ||
      (contains(range, declaration.range) && isFresh)
    );
  }

  /** A variable that the helper assigns where it stands, outside itself. */
  private isShared(node: Node): boolean {
    const { scopes, range, roles } = this.region;
    const variable = scopes.variableOf(node);
    const isOutside = variable?.identifiers.every((name) => !contains(range, name.range)) === true;
    return isOutside && !roles.some((role) => role.variable === variable);
  }

  private assigned(target: Node, kind: Mutation['kind']): void {
    const member = unwrapped(target);
    if (this.isShared(member)) this.changes.push({ kind, node: target, object: nounOf(member), detail: [] });
    if (member.type !== 'MemberExpression' || this.isOwn(member)) return;
    const isField = member.object.type === 'ThisExpression';
    const isIndexed =
      member.computed && !(member.property.type === 'Literal' && typeof member.property.value === 'string');
    const object = nounOf(isField ? member : member.object);
    this.changes.push({
      kind,
      node: target,
      object,
      detail: isIndexed || isField ? [] : nounOf(member),
    });
  }

  private called(call: TSESTree.CallExpression): void {
    const callee = unwrapped(call.callee);
    const kind = METHOD_KINDS.find(([pattern]) => pattern.test(lastName(callee) ?? ''))?.[1];
    if (/^(assert|invariant)/.test(lastName(rootOf(callee)) ?? '')) this.checks.push(call);
    else if (callee.type === 'MemberExpression' && this.isOwn(callee)) return;
    else if (kind && callee.type === 'MemberExpression' && callee.object.type !== 'ThisExpression') {
      const [first] = call.arguments;
      this.changes.push({
        kind,
        node: call,
        object: nounOf(callee.object),
        detail: first?.type === 'Identifier' ? nounOf(first) : [...tagOf(first), ...labelOf(first ?? null)],
      });
    } else this.calls.push(call);
  }
}

export function effectsIn(region: Region, nodes: readonly Node[]): Effects {
  const finder = new EffectFinder(region);
  for (const node of nodes) walk(node, (inner) => finder.visit(inner));
  return finder;
}

export function effectsOf(region: Region): Effects {
  let effects = cache.get(region);
  if (!effects) cache.set(region, (effects = effectsIn(region, region.nodes)));
  return effects;
}

export function isPure(region: Region): boolean {
  const { changes, calls } = effectsOf(region);
  return changes.length + calls.length + region.traits.yields.length === 0;
}

/** The most frequent of some phrases, and its share of them. */
export function commonest(phrases: readonly Words[]): { words: Words; share: number } {
  const counts = new Map<string, number>();
  for (const phrase of phrases)
    if (phrase.length > 0) counts.set(phrase.join(' '), (counts.get(phrase.join(' ')) ?? 0) + 1);
  const [phrase, count] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? ['', 0];
  return { words: phrase ? phrase.split(' ') : [], share: count / Math.max(1, phrases.length) };
}
