import type { Node } from '../ast.js';
import { forEachChild } from '../walk.js';

/** Levels of the syntax tree. Far above hand-written code, and far below what overflows a recursive walk. */
export const MAX_TREE_DEPTH = 1000;

export const TOO_DEEP = `it nests more than ${MAX_TREE_DEPTH} levels deep`;

/** For a tree that did not come from `parseSource`, as under ESLint. */
export class TooDeepError extends Error {}

/** Goes no further down than the limit, so that it is safe on any tree. */
export function isTooDeep(root: Node): boolean {
  let [depth, deepest] = [0, 0];
  const visit = (node: Node): void => {
    deepest = Math.max(deepest, depth);
    if (deepest > MAX_TREE_DEPTH) return;
    depth++;
    forEachChild(node, visit);
    depth--;
  };
  visit(root);
  return deepest > MAX_TREE_DEPTH;
}
