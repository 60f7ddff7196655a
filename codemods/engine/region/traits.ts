import { isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { isJump, type Jump } from '../../syntax/flow/jumps.js';
import { declaredName, isComponent, lastName } from '../../syntax/function-name.js';
import { isWritten, pathOf } from '../../syntax/paths.js';
import { isHookName } from '../../syntax/pinned/index.js';
import { enclosingFunction, forEachChild, walk } from '../../syntax/walk.js';

/** What ties some code to the function in which it stands. */
export interface Traits {
  readonly awaits: Node[];
  readonly yields: Node[];
  readonly hooks: Node[];
  /** Calls of an `AsyncLocalStorage`'s `enterWith`. */
  readonly contextEntries: Node[];
  readonly jumps: Jump[];
  readonly this: Node[];
  /** `super.x` and `#x`, which only a class body can hold. */
  readonly classBound: Node[];
  readonly superCalls: Node[];
  readonly newTarget: Node[];
  readonly stackReads: Node[];
  readonly markup: Node[];
}

/** Whose `await` and whose `this` a node's are. */
interface Reach {
  readonly flow: boolean;
  readonly this: boolean;
}

const LISTS_CALLERS = /^(callsites|getCallSites|getCallerFile|callerPath)$/;

const cache = new WeakMap<Node, Traits>();

function emptyTraits(): Traits {
  return {
    awaits: [],
    yields: [],
    hooks: [],
    contextEntries: [],
    jumps: [],
    this: [],
    classBound: [],
    superCalls: [],
    newTarget: [],
    stackReads: [],
    markup: [],
  };
}

/** Only in a component or a hook are `trpc.user.useQuery()` and `use()` told from `app.useGlobalPipes()` and Chai's `use()`. */
function isHookCall(node: Node): node is TSESTree.CallExpression {
  if (node.type !== 'CallExpression') return false;
  const { callee } = node;
  const isMember = callee.type === 'MemberExpression';
  const name = isMember || callee.type === 'Identifier' ? lastName(callee) : undefined;
  if (isHookName(name) && (!isMember || /^[A-Z]/.test(lastName(callee.object) ?? ''))) return true;
  if (!isHookName(name) && !/^(React\.)?use$/.test(pathOf(callee) ?? '')) return false;
  const fn = enclosingFunction(node);
  return fn !== undefined && (isComponent(fn) || isHookName(declaredName(fn)));
}

/** A new error whose `stack` is read: at once, by a pattern, or through its variable. */
function isMadeForStack(node: Node): boolean {
  const { parent } = node;
  if (node.type !== 'NewExpression' && (node.type !== 'CallExpression' || lastName(node) !== 'Error'))
    return false;
  if (parent?.type !== 'VariableDeclarator')
    return parent?.type === 'MemberExpression' && lastName(parent) === 'stack';
  if (lastName(node.callee) !== 'Error') return false;
  const { id } = parent;
  let isRead = false;
  walk(parent.parent.parent, (each) => {
    if (each.type === 'Property') isRead ||= each.parent === id && lastName(each.key) === 'stack';
    else isRead ||= pathOf(each) === `${lastName(id)}.stack` && !isWritten(each);
  });
  return isRead;
}

function noteFlow(node: Node, traits: Traits): void {
  const awaitsDisposal = node.type === 'VariableDeclaration' && node.kind === 'await using';
  const awaitsItems = node.type === 'ForOfStatement' && node.await;
  if (node.type === 'AwaitExpression' || awaitsItems || awaitsDisposal) traits.awaits.push(node);
  if (node.type === 'YieldExpression') traits.yields.push(node);
  if (isHookCall(node)) traits.hooks.push(node);
  if (node.type === 'CallExpression' && lastName(node) === 'enterWith') traits.contextEntries.push(node);
  if (isMadeForStack(node) || (node.type === 'CallExpression' && LISTS_CALLERS.test(lastName(node) ?? '')))
    traits.stackReads.push(node);
  if (isJump(node)) traits.jumps.push(node);
}

function noteThis(node: Node, traits: Traits): void {
  if (node.type === 'ThisExpression' || (node.type === 'JSXIdentifier' && node.name === 'this'))
    traits.this.push(node);
  if (node.type === 'MetaProperty' && node.meta.name === 'new') traits.newTarget.push(node);
  if (node.type === 'Super')
    (node.parent.type === 'CallExpression' ? traits.superCalls : traits.classBound).push(node);
}

const OUT_OF_REACH: Reach = { flow: false, this: false };

function reachInside(node: Node, reach: Reach): Reach {
  if (node.type === 'StaticBlock') return OUT_OF_REACH;
  return isFunction(node)
    ? { flow: false, this: reach.this && node.type === 'ArrowFunctionExpression' }
    : reach;
}

function collect(node: Node, outer: Reach, traits: Traits): void {
  const reach = reachInside(node, outer);
  if (reach.flow) noteFlow(node, traits);
  if (reach.this) noteThis(node, traits);
  if (node.type === 'PrivateIdentifier') traits.classBound.push(node);
  if (node.type === 'JSXElement' || node.type === 'JSXFragment') traits.markup.push(node);
  if (node.type === 'Identifier' && /^(capture|prepare)StackTrace$/.test(node.name))
    traits.stackReads.push(node);
  const isField = node.type === 'PropertyDefinition' || node.type === 'AccessorProperty';
  forEachChild(node, (child) =>
    collect(child, isField && child === node.value ? OUT_OF_REACH : reach, traits),
  );
}

export function traitsOf(nodes: readonly Node[]): Traits {
  const all = emptyTraits();
  for (const node of nodes) {
    let traits = cache.get(node);
    if (!traits) {
      cache.set(node, (traits = emptyTraits()));
      collect(node, { flow: true, this: true }, traits);
    }
    for (const key of Object.keys(all) as (keyof Traits)[])
      for (const found of traits[key]) (all[key] as Node[]).push(found);
  }
  return all;
}
