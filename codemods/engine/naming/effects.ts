import {
  contains,
  isFunction,
  isLoop,
  type FunctionNode,
  type Node,
  type TSESTree,
} from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { pathOf, unwrap } from '../../syntax/paths.js';
import { walk } from '../../syntax/walk.js';
import { remembered } from '../../syntax/remembered.js';
import type { Region } from '../region/region.js';
import { labelOf } from './situations.js';
import { setOf } from './vocabulary.js';
import { isPlural, isQuestion, isTelling, nounOf, plural, singular, wordsOf, type Words } from './words.js';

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
  /** Those of them that do more than log or end the process. */
  readonly actions: TSESTree.CallExpression[];
  /** `throw` statements, assertions and exits. */
  readonly checks: Node[];
}

const METHOD_KINDS: readonly [ReadonlySet<string>, Mutation['kind']][] = [
  [setOf('push unshift add set append'), 'add'],
  [setOf('delete pop shift splice clear remove'), 'remove'],
  [setOf('sort reverse fill'), 'assign'],
];
const THROWERS = setOf('assert invariant panic raise throw unexpected');
const LOGGERS = setOf('console log logger debug warn warning');
/** Methods that run their callback there and then. */
const ITERATORS = setOf('forEach map flatMap filter reduce some every find findIndex batch');
/** Calls whose result nothing else holds yet. */
const MAKERS = setOf(
  'build clone concat copy create filter from keys make map parse replace slice sort split',
);
const WRITERS = setOf(`
  abort add append cancel clear close delete destroy dispatch emit handle init insert process register remove reset save send
  set update write
`);

export function unwrapped(node: Node): Node {
  if (node.type === 'AwaitExpression' || (node.type === 'UnaryExpression' && node.operator === 'void'))
    return unwrapped(node.argument);
  const inner = unwrap(node);
  return inner === node ? node : unwrapped(inner);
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
    (property) =>
      property.type === 'Property' && /^(type|kind|messageId)$/.test(lastName(property.key) ?? ''),
  );
  return tag?.type === 'Property' ? labelOf(tag.value) : [];
}

export function isTimer(node: Node | undefined): boolean {
  return node?.type === 'CallExpression' && /^set(Timeout|Interval)$/.test(lastName(node) ?? '');
}

/** A guess that is good enough for a name. What safety rests on is the narrower `isLogging`. */
export function isLog(call: TSESTree.CallExpression): boolean {
  const callee = unwrapped(call.callee);
  const speaker = callee.type === 'MemberExpression' ? callee.object : callee;
  return (
    [nounOf(speaker).at(-1), lastName(callee)].some((word) => LOGGERS.has(word ?? '')) ||
    /^process\.std(out|err)\.write$/.test(pathOf(callee) ?? '')
  );
}

/** Assertions, and functions that throw for their caller. */
function isCheck(callee: Node): boolean {
  return [rootOf(callee), callee].some((node) => THROWERS.has(wordsOf(lastName(node))[0] ?? ''));
}

/** A call that may end the work: an exit or a check. */
export function isExit(call: TSESTree.CallExpression): boolean {
  return pathOf(call.callee) === 'process.exit' || isCheck(call.callee);
}

/** The calls that an expression makes for their effect, as in `ready && start()`. */
export function callsIn(expression: Node): TSESTree.CallExpression[] {
  const node = unwrapped(expression);
  if (node.type === 'LogicalExpression') return callsIn(node.right);
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(callsIn);
  if (node.type === 'SequenceExpression') return node.expressions.flatMap(callsIn);
  return node.type === 'CallExpression' ? [node] : [];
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
  const isOwnWord = isTelling(named) && !/^(path|prop|elem)$/.test(named.join());
  return { item: isOwnWord || !isPlural(items) ? named : singular(items), items };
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
  const [sought] = node.arguments;
  // A query such as `root.find(j.ImportDeclaration)` gives what it asks for.
  if (lastName(callee) === 'find' && sought?.type === 'MemberExpression') return plural(nounOf(sought));
  if (callee.type !== 'MemberExpression') return nounOf(callee).slice(1);
  const isStatic = /^(Object|Array)$/.test(lastName(callee.object) ?? '');
  return /^get/.test(lastName(callee) ?? '')
    ? nounOf(callee).slice(1)
    : collectionName(isStatic ? node.arguments[0] : callee.object);
}

/** A call whose result is used, but whose name says that it changes something. */
function actsAndAnswers(node: TSESTree.CallExpression): boolean {
  const [verb = '', ...noun] = wordsOf(lastName(node));
  return noun.length > 0 ? WRITERS.has(verb) : /^(push|splice|dispatch|emit)$/.test(verb);
}

/** `socket.ping(() => {…})` sets something going, whatever it gives back. */
function startsWork(node: TSESTree.CallExpression): boolean {
  if (node.callee.type !== 'MemberExpression') return false;
  const callback = node.arguments.at(-1);
  const [verb = ''] = wordsOf(lastName(node));
  if (!callback || !isFunction(callback) || MAKERS.has(verb) || ITERATORS.has(lastName(node) ?? ''))
    return false;
  if (verb === 'on' || verb === 'subscribe') return true;
  return statementsOf(callback.body)?.some(({ type }) => type === 'ExpressionStatement') === true;
}

function isFresh(init: Node): boolean {
  const value = unwrapped(init);
  if (value.type === 'CallExpression')
    return MAKERS.has(wordsOf(lastName(value))[0] ?? '') || actsAndAnswers(value);
  return (
    value.type === 'ArrayExpression' || value.type === 'ObjectExpression' || value.type === 'NewExpression'
  );
}

/** A function, or one wrapped as in `memo(() => …)`. */
function givesFunction(node: Node): boolean {
  const value = unwrapped(node);
  const isWrapper =
    value.type === 'CallExpression' && /^(memo|memoize|debounce|throttle|once)$/.test(lastName(value) ?? '');
  return isFunction(value) || isWrapper;
}

class EffectFinder implements Effects {
  readonly changes: Mutation[] = [];
  readonly calls: TSESTree.CallExpression[] = [];
  readonly actions: TSESTree.CallExpression[] = [];
  readonly checks: Node[] = [];
  private readonly seen = new Set<Node>();

  constructor(private readonly region: Region) {}

  visit(node: Node): boolean {
    if (isFunction(node)) return this.enters(node);
    if (node.type === 'ThrowStatement') this.checks.push(node);
    if (node.type === 'AssignmentExpression')
      this.assigned(node.left, givesFunction(node.right) ? 'define' : 'assign');
    if (node.type === 'UpdateExpression') this.assigned(node.argument, 'assign');
    if (node.type === 'UnaryExpression' && node.operator === 'delete') this.assigned(node.argument, 'remove');
    if (node.type === 'ExpressionStatement') for (const call of callsIn(node.expression)) this.called(call);
    if (node.type === 'CallExpression' && (actsAndAnswers(node) || startsWork(node))) this.called(node);
    return true;
  }

  private enters({ parent, body }: FunctionNode): boolean {
    if (isForEach(parent)) for (const call of callsIn(body)) this.called(call);
    return parent.type === 'CallExpression' && ITERATORS.has(lastName(parent) ?? '');
  }

  private isOwn(node: Node): boolean {
    const { scopes, range, adopted, outputs } = this.region;
    const variable = scopes.variableOf(rootOf(node));
    const declaration = variable?.identifiers[0];
    if (!variable || !declaration) return false;
    const init = declaration.parent.type === 'VariableDeclarator' ? declaration.parent.init : undefined;
    // `const token = tokens[i]` is another name for what was there before.
    const isAlias = init?.type === 'MemberExpression' || init?.type === 'Identifier';
    return (
      adopted.includes(variable) ||
      (outputs.includes(variable) && !isAlias) ||
      (contains(range, declaration.range) && !!init && isFresh(init))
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
    if (this.seen.has(call) || ITERATORS.has(lastName(call) ?? '')) return this.passedTo(call);
    this.seen.add(call);
    const callee = unwrapped(call.callee);
    const kind = METHOD_KINDS.find(([methods]) => methods.has(lastName(callee) ?? ''))?.[1];
    if (isCheck(callee)) this.checks.push(call);
    else if (callee.type === 'MemberExpression' && this.isOwn(callee)) return;
    else if (kind && callee.type === 'MemberExpression' && callee.object.type !== 'ThisExpression') {
      const [first] = call.arguments;
      this.changes.push({
        kind,
        node: call,
        object: nounOf(callee.object),
        detail: first?.type === 'Identifier' ? nounOf(first) : [...tagOf(first), ...labelOf(first ?? null)],
      });
    } else this.acted(call);
  }

  /** `items.forEach(save)` calls `save`. */
  private passedTo(call: TSESTree.CallExpression): void {
    const [callback] = call.arguments;
    if (isForEach(call) && callback && !isFunction(callback)) this.acted(call);
  }

  private acted(call: TSESTree.CallExpression): void {
    this.calls.push(call);
    if (isExit(call)) this.checks.push(call);
    else if (!isLog(call) && !this.fillsOwn(call)) this.actions.push(call);
  }

  /** `addDefaults(headers)` works on the region's own value. */
  private fillsOwn({ callee, arguments: [first] }: TSESTree.CallExpression): boolean {
    const isPlain =
      callee.type === 'Identifier'
        ? /^(add|append|push|collect|fill|merge|assign)/.test(callee.name)
        : /^Object\./.test(pathOf(callee) ?? '');
    const isGiven = this.region.inputs.some(({ name }) => name === lastName(first));
    return isPlain && first?.type === 'Identifier' && !isGiven && this.isOwn(first);
  }
}

export function effectsIn(region: Region, nodes: readonly Node[]): Effects {
  const finder = new EffectFinder(region);
  for (const node of nodes) walk(node, (inner) => finder.visit(inner));
  return finder;
}

export const effectsOf = remembered((region: Region) => effectsIn(region, region.nodes));

/** The words of every call in a region, those for a value too. */
export const calleesOf = remembered(({ nodes }: Region): Words[] => {
  const names: Words[] = [];
  for (const root of nodes)
    walk(root, (node) => void (node.type === 'CallExpression' && names.push(nounOf(node))));
  return names;
});

export function isPure(region: Region): boolean {
  const { changes, calls } = effectsOf(region);
  return changes.length + calls.length + region.traits.yields.length === 0;
}

/** Whether the code changes anything that its caller can see, logs aside. */
export function writesOutside(region: Region): boolean {
  const { changes, actions } = effectsOf(region);
  return changes.length + actions.length + region.traits.yields.length > 0;
}
