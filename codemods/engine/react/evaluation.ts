import { setOf } from '../naming/vocabulary.js';
import { contains, isFunction, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { pathOf, unwrap } from '../../syntax/paths.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { isHookCall } from './hooks.js';

// React asks that rendering be pure, which is what lets code move within a render. This finds where it plainly is not.

export interface SideEffect {
  /** The write, or the call that leads to it. */
  readonly at: Node;
  /** What is changed, where that is known. */
  readonly variable?: Variable;
  readonly rebinds?: boolean;
}

/** What happens when some code is evaluated, without the handlers that it only creates. */
export interface Evaluation {
  readonly sideEffects: SideEffect[];
  /** Reads that may give another value a moment later: a ref, the clock, a counter. */
  readonly volatile: Node[];
  /** Calls of functions that cannot be seen, and whose names do not promise a mere value. */
  readonly opaque: Node[];
}

const ITERATES = setOf(`
  every filter find findIndex findLast flatMap forEach from map reduce reduceRight some sort toSorted`);
const CALLS_AT_ONCE = setOf('useMemo useState useReducer');
const MUTATES = setOf('add clear delete fill next pop push reverse set shift sort splice unshift');
const COMPUTES = setOf(`
  abs at boolean ceil charat classnames clsx cn concat cx endswith entries flat floor includes indexof join keys max
  min number padend padstart replace round slice split startswith string stringify substring t trim values`);
const COMPUTING_NAME = /^(calc|calculate|compute|find|format|get|has|is|parse|to)([A-Z]|$)/;
const VOLATILE_NAME = /^(now|random|nanoid|cuid|uuid\w*|v4|(next|unique|generate|random)[A-Z]\w*)$/;

const evaluations = new WeakMap<Node, Evaluation>();

/** The function of this file that a name always stands for. */
export function functionNamed(source: Source, name: Node): FunctionNode | undefined {
  const variable = scopesOf(source).variableOf(name);
  const [definition, other] = variable?.defs ?? [];
  if (!definition || other || variable?.references.some((use) => use.isWrite() && !use.init))
    return undefined;
  if (definition.type === 'FunctionName') return isFunction(definition.node) ? definition.node : undefined;
  if (definition.type !== 'Variable' || definition.node.id !== definition.name) return undefined;
  const init = definition.node.init && unwrap(definition.node.init);
  const isKept = init?.type === 'CallExpression' && lastName(init.callee) === 'useCallback';
  const value = isKept ? init.arguments[0] : init;
  return value && isFunction(value) ? value : undefined;
}

/** Whether the call that a function, or its name, stands in has run it by the time that it returns. */
export function isCalledAtOnce(node: Node): boolean {
  const { parent } = node;
  if (parent?.type !== 'CallExpression') return false;
  const name = lastName(parent.callee) ?? '';
  const iterates = parent.callee.type === 'MemberExpression' && ITERATES.has(name);
  return parent.callee === node || iterates || CALLS_AT_ONCE.has(name);
}

function rootOf(node: Node): Node {
  const inner = unwrap(node);
  return inner.type === 'MemberExpression' ? rootOf(inner.object) : inner;
}

function changeOf(source: Source, target: Node, at: Node): SideEffect[] {
  const root = rootOf(target);
  const isFresh = root.type === 'ArrayExpression' || root.type === 'NewExpression';
  const isCopy = root.type === 'CallExpression' && lastName(at) === 'sort';
  return isFresh || isCopy ? [] : [{ at, variable: scopesOf(source).variableOf(root) }];
}

function sideEffectsOfCall(source: Source, call: TSESTree.CallExpression): SideEffect[] {
  const { callee } = call;
  const name = lastName(callee) ?? '';
  const isMethod = callee.type === 'MemberExpression';
  if (isMethod && MUTATES.has(name)) return changeOf(source, callee.object, call);
  if (isHookCall(call) || (isMethod && ITERATES.has(name))) return [];
  const holder = call.parent.type === 'ChainExpression' ? call.parent.parent : call.parent;
  const isUnused = holder.type === 'ExpressionStatement' || holder.type === 'SequenceExpression';
  if (!isUnused && !/^set[A-Z]/.test(name)) return [];
  return isMethod ? changeOf(source, callee.object, call) : [{ at: call }];
}

function sideEffectsOf(source: Source, node: Node): SideEffect[] {
  const assigned = (target: Node): SideEffect[] =>
    changeOf(source, target, node).map((change) => ({ ...change, rebinds: target.type === 'Identifier' }));
  switch (node.type) {
    case 'AssignmentExpression':
      return assigned(node.left);
    case 'UpdateExpression':
      return assigned(node.argument);
    case 'UnaryExpression':
      return node.operator === 'delete' ? assigned(node.argument) : [];
    case 'AwaitExpression':
    case 'YieldExpression':
      return [{ at: node }];
    case 'CallExpression':
      return sideEffectsOfCall(source, node);
    default:
      return [];
  }
}

function isVolatile(node: Node): boolean {
  if (node.type === 'MemberExpression') return lastName(node) === 'current';
  if (node.type === 'NewExpression') return lastName(node.callee) === 'Date' && node.arguments.length === 0;
  return node.type === 'CallExpression' && VOLATILE_NAME.test(lastName(node.callee) ?? '');
}

function isOpaque(source: Source, node: Node): boolean {
  if (node.type === 'NewExpression') return scopesOf(source).variableOf(rootOf(node.callee)) !== undefined;
  if (node.type !== 'CallExpression' || isHookCall(node)) return false;
  if (isFunction(node.callee) || functionNamed(source, node.callee)) return false;
  const name = lastName(node.callee) ?? '';
  return !ITERATES.has(name) && !COMPUTES.has(name.toLowerCase()) && !COMPUTING_NAME.test(name);
}

/** Whether the change is over when `fn` returns: to a variable of its own, or to a value that it made. */
function staysInside(fn: FunctionNode, { variable, rebinds }: SideEffect): boolean {
  const [definition] = variable?.defs ?? [];
  if (!definition || !contains(fn.range, definition.name.range)) return false;
  if (rebinds) return true;
  if (definition.type === 'Variable') return !!definition.node.init && !pathOf(definition.node.init);
  return lastName(fn.parent) === 'reduce' && fn.params[0] === definition.name;
}

/** The variables from around `fn` that it plainly assigns, or whose objects it changes, now or in a callback. */
export function changedBy(source: Source, fn: FunctionNode): Variable[] {
  const changes: SideEffect[] = [];
  walk(fn.body, (node) => {
    const isPlain = node.type !== 'CallExpression' || MUTATES.has(lastName(node) ?? '');
    if (isPlain) changes.push(...sideEffectsOf(source, node));
  });
  // What a `find` gives belongs to the list that it was found in.
  const isFound = ({ variable, rebinds }: SideEffect): boolean => {
    const declarator = variable?.defs[0]?.node;
    return (
      !rebinds &&
      declarator?.type === 'VariableDeclarator' &&
      /^(at|find|findLast|get)$/.test(lastName(declarator.init) ?? '')
    );
  };
  return changes
    .filter((each) => !staysInside(fn, each) || isFound(each))
    .flatMap(({ variable }) => variable ?? []);
}

function addCall(source: Source, found: Evaluation, fn: FunctionNode, via: Node | undefined): void {
  const { sideEffects, volatile, opaque } = evaluationOf(source, fn.body);
  const escaping = sideEffects.filter((each) => !staysInside(fn, each));
  // Through a name, one finding of each kind says it all, and keeps chains of calls from multiplying.
  found.sideEffects.push(...(via ? escaping.slice(0, 1).map(() => ({ at: via })) : escaping));
  found.volatile.push(...volatile.slice(0, 1));
  found.opaque.push(...opaque.slice(0, 1));
}

export function evaluationOf(source: Source, root: Node): Evaluation {
  const known = evaluations.get(root);
  if (known) return known;
  const found: Evaluation = { sideEffects: [], volatile: [], opaque: [] };
  evaluations.set(root, found);
  walk(root, (node) => {
    if (isFunction(node)) {
      if (isCalledAtOnce(node)) addCall(source, found, node, undefined);
      return false;
    }
    const named = node.type === 'Identifier' && isCalledAtOnce(node) && functionNamed(source, node);
    if (named) addCall(source, found, named, node);
    found.sideEffects.push(...sideEffectsOf(source, node));
    if (isVolatile(node)) found.volatile.push(node);
    if (isOpaque(source, node)) found.opaque.push(node);
    return true;
  });
  return found;
}
