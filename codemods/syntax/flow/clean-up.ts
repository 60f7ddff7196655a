import { isFunction, isUsingDeclaration, type Node } from '../ast.js';
import { ancestorsOf, enclosingFunction } from '../walk.js';
import { statementsOf } from './jumps.js';

/** The `try` statements, `using` declarations and `for…of` loops that still have work after a function is left at `node`. */
export function cleanUpsOf(node: Node): Node[] {
  const found: Node[] = [];
  let child = node;
  for (const parent of ancestorsOf(node)) {
    if (isFunction(parent)) break;
    const isGuarded =
      parent.type === 'TryStatement' &&
      (child === parent.block || (child === parent.handler && parent.finalizer));
    if (isGuarded || parent.type === 'ForOfStatement') found.push(parent);
    found.push(...(statementsOf(parent)?.filter(isUsingDeclaration) ?? []));
    child = parent;
  }
  return found;
}

/** Whether those only close iterators, or run a block too, as the rest of a module does. */
export function cleanUpAround(node: Node): 'block' | 'iterator' | undefined {
  const cleanUps = cleanUpsOf(node);
  if (!enclosingFunction(node) || cleanUps.some(({ type }) => type !== 'ForOfStatement')) return 'block';
  return cleanUps.length > 0 ? 'iterator' : undefined;
}
