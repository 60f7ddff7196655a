import { contains, type Node } from '../../src/analysis/ast.js';
import { codeLines } from '../../src/analysis/lines.js';
import type { Variable } from '../../src/analysis/scopes.js';
import { lastName } from '../../src/analysis/smells/function-name.js';
import { walk } from '../../src/analysis/walk.js';
import type { Region } from '../extract-function/region.js';
import { effectsIn } from './effects.js';

/** Statements that work on the same things. */
export interface Strand {
  readonly keys: Set<Variable | string>;
  readonly lines: number;
}

const cache = new WeakMap<Region, Strand[]>();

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

/** A region that does one thing has one strand. */
export function strandsOf(region: Region): Strand[] {
  let strands = cache.get(region);
  if (strands) return strands;
  strands = [];
  for (const node of region.nodes) {
    const keys = keysOf(node, region);
    const joined: Strand[] = strands.filter((strand) => keys.some((key) => strand.keys.has(key)));
    const lines = joined.reduce((sum, strand) => sum + strand.lines, codeLines(region.source, node.range));
    const merged = { keys: new Set([...keys, ...joined.flatMap((strand) => [...strand.keys])]), lines };
    strands = [...strands.filter((strand) => !joined.includes(strand)), merged];
  }
  cache.set(region, strands);
  return strands;
}
