import { walk } from '../../src/analysis/walk.js';
import { renderCall } from '../extract-function/render-call.js';
import { linesOf } from './candidates.js';
import { wholeFunction, type Copy } from './copy.js';
import { draftsFor, forCall, type Merger } from './drafts.js';
import { isVague } from './hole-names.js';
import type { Hole } from './holes.js';

// Everything is weighed in lines of code.
const HOLE_COST: Readonly<Record<Hole['kind'], number>> = {
  value: 0.6,
  text: 0.8,
  key: 1,
  callback: 2.2,
  type: 0,
};
const VAGUE_NAME_COST = 1.2;
const LONG_ARGUMENT = 40;
const NEW_MODULE_COST = 1;
const WHOLE_FUNCTION_BONUS = 2.5;
/** A helper that saves each copy no more than this is a pointless indirection. */
const LEAST_SAVING = 2.5;
/** One call that is wrapped over many lines is still little code. */
const NODES_PER_LINE = 4;

function sizeOf(copies: readonly Copy[]): number {
  let nodes = 0;
  for (const node of copies[0]?.nodes ?? []) walk(node, () => ++nodes);
  return Math.min(linesOf(copies), nodes / NODES_PER_LINE);
}

function holeCost([{ kind, values }, name]: readonly [Hole, string]): number {
  const isLong = values.some(({ length }) => length > LONG_ARGUMENT);
  return HOLE_COST[kind] + (isVague(name) ? VAGUE_NAME_COST : 0) + (isLong ? 0.5 : 0);
}

/** How much a merger saves each copy, beyond the least that is worth it. */
export function worthOf(merger: Merger): number {
  const { copies, described, regions, inputs, parameters, venue } = merger;
  const draft = forCall(draftsFor(merger, 'call')[0], described[0]);
  const call = 0.7 * renderCall({ ...draft, parameters: [] }).split('\n').length;
  const holes = [...parameters].reduce((sum, entry) => sum + holeCost(entry), 0);
  const crowding = Math.max(0, inputs.length + parameters.size - 4);
  const traffic = 0.2 * inputs.length + 0.4 * Math.max(0, regions[0].outputs.length - 1);
  const bonus =
    (copies.every(wholeFunction) ? WHOLE_FUNCTION_BONUS : 0) - (venue.module ? NEW_MODULE_COST : 0);
  return sizeOf(copies) + bonus - call - holes - crowding - traffic - LEAST_SAVING;
}
