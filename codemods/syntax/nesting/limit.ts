import type { Node } from '../ast.js';
import { forEachChild } from '../walk.js';

/** Levels of the syntax tree. Far above hand-written code, and far below what overflows a recursive walk. */
export const MAX_TREE_DEPTH = 1000;

export const TOO_DEEP = `it nests more than ${MAX_TREE_DEPTH} levels deep`;

/** For a tree that did not come from `parseSource`, as under ESLint. */
export class TooDeepError extends Error {}

/** Goes level by level, so that it is safe on any tree. */
export function isTooDeep(root: Node): boolean {
  let level = [root];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_TREE_DEPTH) return true;
    const next: Node[] = [];
    const add = (child: Node): void => void next.push(child);
    for (const node of level) forEachChild(node, add);
    level = next;
  }
  return false;
}
