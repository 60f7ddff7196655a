import { contains, type Node } from '../../syntax/ast.js';
import { codeLines } from '../../syntax/lines.js';
import type { Variable } from '../../syntax/scopes.js';
import { lastName } from '../../syntax/function-name.js';
import { walk } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { effectsIn } from './effects.js';

/** Statements that work on the same things. */
export interface Slice {
  readonly keys: Set<Variable | string>;
  readonly lines: number;
}

const cache = new WeakMap<Region, Slice[]>();

/** What ties a statement to others: the variables that the region sets, what it changes, and being a check. */
function keysOf(node: Node, region: Region): (Variable | string)[] {
  const { changes, calls, checks } = effectsIn(region, [node]);
  const set = region.roles
    .filter((role) => role.writtenInside || role.declaredInside)
    .map(({ variable }) => variable);
  const variables = set.filter(({ identifiers, references }) =>
    [...identifiers, ...references.map(({ identifier }) => identifier)].some((use) =>
      contains(node.range, use.range),
    ),
  );
  let leaves = checks.length > 0;
  walk(node, (inner) => !(leaves ||= region.leavingJumps.some((jump) => jump === inner)));
  const called = calls.map(
    ({ callee }) => `call ${lastName(callee.type === 'MemberExpression' ? callee.object : callee) ?? ''}`,
  );
  const keys = [...variables, ...changes.map(({ object }) => `change ${object.join()}`), ...called];
  return keys.length === 0 && leaves ? ['leave'] : keys;
}

/** A region that does one thing has one slice. */
export function slicesOf(region: Region): Slice[] {
  let slices = cache.get(region);
  if (slices) return slices;
  slices = [];
  for (const node of region.nodes) {
    const keys = keysOf(node, region);
    const joined: Slice[] = slices.filter((slice) => keys.some((key) => slice.keys.has(key)));
    const lines = joined.reduce((sum, slice) => sum + slice.lines, codeLines(region.source, node.range));
    const merged = { keys: new Set([...keys, ...joined.flatMap((slice) => [...slice.keys])]), lines };
    slices = [...slices.filter((slice) => !joined.includes(slice)), merged];
  }
  cache.set(region, slices);
  return slices;
}
