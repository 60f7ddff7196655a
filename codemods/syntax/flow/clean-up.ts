import { isFunction, isUsingDeclaration, type Node } from '../ast.js';
import { ancestorsOf } from '../walk.js';
import { statementsOf } from './jumps.js';

/** What still runs in the function around `node` after it is left there: a `try`'s handlers, a disposal, or the closing of an iterator. */
export function cleanUpAround(node: Node): 'block' | 'iterator' | undefined {
  let [child, closesIterator] = [node, false];
  for (const parent of ancestorsOf(node)) {
    if (isFunction(parent)) return closesIterator ? 'iterator' : undefined;
    const isGuarded =
      parent.type === 'TryStatement' &&
      (child === parent.block || (child === parent.handler && parent.finalizer));
    const disposes = statementsOf(parent)?.some(isUsingDeclaration);
    if (isGuarded || disposes) break;
    closesIterator ||= parent.type === 'ForOfStatement';
    child = parent;
  }
  return 'block';
}
