import { contains, isFunction, isLoop, type Node, type Range } from '../ast.js';
import type { Scopes, Variable } from '../scopes.js';
import { ancestorsOf } from '../walk.js';
import { runsAtOnce } from './eager-callbacks.js';
import { isContainer } from './jumps.js';

/** Code that runs apart from what surrounds it: a function, or the value of a class field. */
function isDeferred(node: Node): boolean {
  const { parent } = node;
  const isField = parent?.type === 'PropertyDefinition' || parent?.type === 'AccessorProperty';
  return isFunction(node) || node.type === 'StaticBlock' || (isField && parent.value === node);
}

export interface Capture {
  /** The outermost function around the node. */
  readonly closure: Node;
  /** True when it may run after the statement that creates it has finished. */
  readonly escapes: boolean;
}

/** The closure through which `node` is reached from the code of `owner`, if there is one. */
export function captureOf(node: Node, owner: Node, scopes: Scopes): Capture | undefined {
  let capture: Capture | undefined;
  for (let current: Node | undefined = node; current && current !== owner; current = current.parent) {
    if (isDeferred(current))
      capture = { closure: current, escapes: capture?.escapes || !runsAtOnce(current, scopes) };
  }
  return capture;
}

/** The function, or other container, whose code a variable belongs to. */
export function ownerOf(variable: Variable): Node {
  const { block } = variable.scope;
  const isOwn = isContainer(block) && variable.scope.type !== 'function-expression-name';
  if (block.type === 'TSModuleDeclaration') return block.body ?? block;
  return isOwn ? block : ([...ancestorsOf(block)].find(isContainer) ?? block);
}

/** The only name by which a closure can be reached, if it has one. */
function nameOf(closure: Node, scopes: Scopes): Variable | undefined {
  const holder = closure.type === 'FunctionDeclaration' ? closure : closure.parent;
  if (holder?.type !== 'FunctionDeclaration' && holder?.type !== 'VariableDeclarator') return undefined;
  const statement = holder.type === 'VariableDeclarator' ? holder.parent : holder;
  return holder.id?.type === 'Identifier' && !statement.parent.type.startsWith('Export')
    ? scopes.variableOf(holder.id)
    : undefined;
}

/**
 * The first offset in its owner's code from which a closure may be run; Infinity if nothing uses it.
 * As far as `variable` is concerned, a use inside a loop counts from the start of that loop.
 */
export function activationOf(
  closure: Node,
  variable: Variable,
  scopes: Scopes,
  visiting: Set<Node> = new Set(),
): number {
  const owner = ownerOf(variable);
  const reached = (node: Node): number => (sharingLoop(node, variable) ?? node.range)[0];
  const name = nameOf(closure, scopes);
  const created = closure.type === 'FunctionDeclaration' ? 0 : reached(closure);
  if (!name || ownerOf(name) !== owner) return created;
  if (visiting.has(closure)) return Infinity;
  visiting.add(closure);
  let first = Infinity;
  for (const { identifier } of name.references.filter((reference) => reference.isRead())) {
    const user = captureOf(identifier, owner, scopes)?.closure;
    first = Math.min(first, user ? activationOf(user, variable, scopes, visiting) : reached(identifier));
  }
  return Math.max(created, first);
}

/** The first offset in the variable's function from which the code at `node` may run. */
export function runsFrom(node: Node, variable: Variable, scopes: Scopes): number {
  const closure = captureOf(node, ownerOf(variable), scopes)?.closure;
  return closure ? activationOf(closure, variable, scopes) : node.range[0];
}

/** The outermost loop around `node` whose rounds all share one binding of the variable. */
export function sharingLoop(node: Node, variable: Variable): Range | undefined {
  const { block } = variable.scope;
  let loop: Range | undefined;
  for (const ancestor of ancestorsOf(node)) {
    if (ancestor === block || !contains(block.range, ancestor.range)) break;
    if (isLoop(ancestor)) loop = ancestor.range;
  }
  return loop;
}
