import {
  contains,
  isFunction,
  isLoop,
  type FunctionNode,
  type Node,
  type Range,
  type TSESTree,
} from '../ast.js';
import { isOneOf } from '../kinds.js';
import { ancestorsOf } from '../walk.js';

/** Code that runs as one unit, with `var`s of its own. */
export type Container = FunctionNode | TSESTree.Program | TSESTree.StaticBlock | TSESTree.TSModuleBlock;
export type Jump = TSESTree.ReturnStatement | TSESTree.BreakStatement | TSESTree.ContinueStatement;

export function isContainer(node: Node): node is Container {
  return isFunction(node) || isOneOf(node.type, ['Program', 'StaticBlock', 'TSModuleBlock']);
}

export function containerOf(node: Node): Container {
  for (const ancestor of ancestorsOf(node)) if (isContainer(ancestor)) return ancestor;
  throw new Error('the node has no parent links');
}

export function isJump(node: Node): node is Jump {
  return (
    node.type === 'ReturnStatement' || node.type === 'BreakStatement' || node.type === 'ContinueStatement'
  );
}

/** The loop, switch, labelled statement or function that a jump leaves or repeats. */
export function targetOf(jump: Jump): Node {
  if (jump.type === 'ReturnStatement') return containerOf(jump);
  for (const ancestor of ancestorsOf(jump)) {
    const isBreakable =
      isLoop(ancestor) || (ancestor.type === 'SwitchStatement' && jump.type === 'BreakStatement');
    if (!jump.label && isBreakable) return ancestor;
    if (ancestor.type === 'LabeledStatement' && ancestor.label.name === jump.label?.name)
      return unlabelled(ancestor);
  }
  return containerOf(jump);
}

function unlabelled(node: Node): Node {
  return node.type === 'LabeledStatement' ? unlabelled(node.body) : node;
}

/** The list of statements that a node holds, if it holds one. */
export function statementsOf(node: Node | undefined): readonly Node[] | undefined {
  switch (node?.type) {
    case 'BlockStatement':
    case 'Program':
    case 'StaticBlock':
    case 'TSModuleBlock':
      return node.body;
    case 'SwitchCase':
      return node.consequent;
    default:
      return undefined;
  }
}

export function isElseIf(node: Node): boolean {
  return node.type === 'IfStatement' && node.parent.type === 'IfStatement' && node.parent.alternate === node;
}

export function nextSibling(node: Node): Node | undefined {
  const siblings = statementsOf(node.parent) ?? [];
  return siblings.slice(siblings.indexOf(node) + 1).find((sibling) => sibling.type !== 'EmptyStatement');
}

/** Equal for two jumps that go to the same place. */
export function destinationOf(jump: Jump): string {
  return jump.type === 'ReturnStatement' ? 'return' : destination(jump.type, targetOf(jump));
}

function destination(type: `${Jump['type']}`, target: Node): string {
  return `${type}@${target.range.join('-')}`;
}

function destinationsBeyond(node: Node, parent: Node): string[] {
  if (isFunction(parent)) return ['return'];
  if (isLoop(parent)) return [destination('ContinueStatement', parent)];
  // A jump out of `finally` discards a pending exception, which finishing it does not.
  if (parent.type === 'TryStatement' && parent.finalizer === node) return [];
  if (parent.type === 'SwitchStatement' && parent.cases.at(-1) !== node) return [];
  return isContainer(parent) ? [] : [destination('BreakStatement', parent), ...destinationsAfter(parent)];
}

/** Whether a node stands in the `finally` of a statement that lies `within` a range. */
export function isInFinally(node: Node, within: Range): boolean {
  return [...ancestorsOf(node)].some(
    (block) =>
      block.parent?.type === 'TryStatement' &&
      block.parent.finalizer === block &&
      contains(within, block.parent.range),
  );
}

/** The jumps, as destinations, that do the same as finishing this statement. */
export function destinationsAfter(statement: Node): string[] {
  const next = nextSibling(statement);
  if (!next) return statement.parent ? destinationsBeyond(statement, statement.parent) : [];
  if (!isJump(next) || (next.type === 'ReturnStatement' && next.argument)) return [];
  const onward =
    next.type === 'BreakStatement' && !isInFinally(next, containerOf(next).range)
      ? destinationsAfter(targetOf(next))
      : [];
  return [destinationOf(next), ...onward];
}
