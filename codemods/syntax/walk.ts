import { visitorKeys } from 'oxc-parser';
import { contains, isFunction, isInvocation, type FunctionNode, type Node, type Range } from './ast.js';
import type { Source } from './source.js';

type Fields = Record<string, Node | (Node | null)[] | null | undefined>;

const CHILD_KEYS = new Map(Object.entries(visitorKeys));

function visitEach(nodes: readonly (Node | null)[], visit: (child: Node) => void): void {
  for (const node of nodes) if (node) visit(node);
}

export function forEachChild(node: Node, visit: (child: Node) => void): void {
  for (const key of CHILD_KEYS.get(node.type) ?? []) {
    const value = (node as unknown as Fields)[key];
    if (Array.isArray(value)) visitEach(value, visit);
    else if (value) visit(value);
  }
}

/** Visits `root` and what is under it, parents first. Return false to pass over a node's children. */
export function walk(root: Node, enter: (node: Node) => unknown): void {
  const visit = (node: Node): void => {
    if (enter(node) !== false) forEachChild(node, visit);
  };
  visit(root);
}

export function holdsInvocation(root: Node): boolean {
  let found = false;
  walk(root, (node) => !(found ||= isInvocation(node)));
  return found;
}

const nodesByProgram = new WeakMap<Node, readonly Node[]>();

/** Every node of a file, parents first, and each with its `parent`. To go through them again is quicker than a walk. */
export function nodesOf({ program }: Pick<Source, 'program'>): readonly Node[] {
  const known = nodesByProgram.get(program);
  if (known) return known;
  const nodes: Node[] = [];
  let parent: Node | undefined;
  const add = (node: Node): void => {
    const outer = parent;
    if (outer) node.parent = outer;
    nodes.push(node);
    parent = node;
    forEachChild(node, add);
    parent = outer;
  };
  add(program);
  nodesByProgram.set(program, nodes);
  return nodes;
}

/** Gives every node its `parent`, as `scopesOf` does too at several times the cost. */
export function linkParents(program: Source['program']): void {
  nodesOf({ program });
}

/** The nodes that contain `range`, outermost first. */
export function pathTo(root: Node, range: Range): Node[] {
  const path: Node[] = [];
  walk(root, (node) => (node === root || contains(node.range, range)) && path.push(node));
  return path;
}

/** From the parent outwards. Needs the parent links that `linkParents` sets. */
export function* ancestorsOf(node: Node): Generator<Node> {
  for (let current = node.parent; current; current = current.parent) yield current;
}

export function enclosingFunction(node: Node): FunctionNode | undefined {
  for (const ancestor of ancestorsOf(node)) if (isFunction(ancestor)) return ancestor;
  return undefined;
}
