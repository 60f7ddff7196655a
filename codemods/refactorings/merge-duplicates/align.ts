import type { Node } from '../../syntax/ast.js';
import { walk } from '../../syntax/walk.js';
import { allOf, each, statementsOf, type Each } from './copy.js';

/** How far out of step two lists of statements may get. */
const DRIFT = 8;
const MIN_AFFINITY = 0.5;

interface Bag {
  readonly counts: ReadonlyMap<string, number>;
  readonly size: number;
}

const bags = new WeakMap<Node, Bag>();

/** The kinds of node in some code, with the names of properties but not of variables. */
function bagOf(root: Node): Bag {
  let bag = bags.get(root);
  if (bag) return bag;
  const counts = new Map<string, number>();
  let size = 0;
  walk(root, (node) => {
    const member = node.type === 'MemberExpression' && !node.computed ? node.property.name : '';
    for (const word of [node.type, member, node.type === 'Literal' ? node.raw : ''].filter(Boolean)) {
      counts.set(word, (counts.get(word) ?? 0) + 1);
      size++;
    }
  });
  bags.set(root, (bag = { counts, size }));
  return bag;
}

/** How much two nodes have in common, in nodes; 0 if they are too unlike to answer to each other. */
function affinity(a: Node | undefined, b: Node | undefined): number {
  if (!a || !b || a.type !== b.type) return 0;
  const [left, right] = [bagOf(a), bagOf(b)];
  let common = 0;
  for (const [word, count] of left.counts) common += Math.min(count, right.counts.get(word) ?? 0);
  const share = (2 * common) / (left.size + right.size);
  return share >= MIN_AFFINITY ? common * share : 0;
}

/** For each item on the left, its counterpart on the right, keeping the order and as much as possible. */
export function pairUp(left: readonly Node[], right: readonly Node[]): Map<Node, Node> {
  const drift = DRIFT + Math.abs(left.length - right.length);
  const best = new Map<number, number>();
  const score = (i: number, j: number): number => best.get(i * (right.length + 1) + j) ?? 0;
  for (let i = left.length - 1; i >= 0; i--) {
    for (let j = Math.min(right.length - 1, i + drift); j >= Math.max(0, i - drift); j--) {
      const paired = affinity(left[i], right[j]) + score(i + 1, j + 1);
      best.set(i * (right.length + 1) + j, Math.max(paired, score(i + 1, j), score(i, j + 1)));
    }
  }
  const pairs = new Map<Node, Node>();
  let [i, j] = [0, 0];
  for (let a = left[i], b = right[j]; a && b; a = left[i], b = right[j]) {
    const gain = affinity(a, b);
    if (gain > 0 && score(i, j) === gain + score(i + 1, j + 1)) pairs.set(a, b);
    const skipsLeft = score(i + 1, j) >= score(i, j + 1);
    if (pairs.has(a) || skipsLeft) i++;
    if (pairs.has(a) || !skipsLeft) j++;
  }
  return pairs;
}

/** The items of the first list that have a counterpart in all the others, each with those counterparts. */
function align([first, ...others]: Each<readonly Node[]>): Each<Node>[] {
  const pairings = others.map((list) => pairUp(first, list));
  return first
    .map((node) => allOf([node, ...pairings.map((pairs) => pairs.get(node))]))
    .filter((row) => !!row);
}

function blocksIn(root: Node): Node[] {
  const blocks: Node[] = [];
  walk(root, (node) => !(statementsOf(node) && blocks.push(node)));
  return blocks;
}

/** Statements that answer to each other, one row for each, with nothing between the rows in any copy. */
export type Stretch = readonly Each<Node>[];

/** Every stretch in these lists of statements, and in the blocks nested in them. */
export function stretchesIn(lists: Each<readonly Node[]>): Stretch[] {
  const successors = new Map(
    lists.flatMap((list) => list.map((node, index) => [node, list[index + 1]] as const)),
  );
  const stretches: Each<Node>[][] = [];
  const nested: Stretch[] = [];
  for (const row of align(lists)) {
    const stretch = stretches.at(-1);
    if (stretch?.at(-1)?.every((node, index) => successors.get(node) === row[index])) stretch.push(row);
    else stretches.push([row]);
    for (const blocks of align(each(row, blocksIn))) {
      nested.push(...stretchesIn(each(blocks, (block) => statementsOf(block) ?? [])));
    }
  }
  return [...stretches, ...nested];
}
