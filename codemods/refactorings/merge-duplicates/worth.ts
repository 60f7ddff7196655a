import { contains, isFunction } from '../../syntax/ast.js';
import { DEFAULT_THRESHOLDS } from '../../smells/finding.js';
import type { Variable } from '../../syntax/scopes.js';
import { walk } from '../../syntax/walk.js';
import { renderCall } from '../../engine/extraction/render-call.js';
import type { ChosenName } from '../../engine/naming/index.js';
import { linesOf } from './candidates.js';
import type { Copy, Each } from './copy.js';
import { helpersFor, forCall, type Merger } from './helpers.js';
import { wholeName } from './helper-name.js';
import { isVague } from './hole-names.js';
import type { Hole } from './holes.js';
import { commonWords } from './words.js';

// Everything here is weighed in lines of code.
const HOLE_COST: Readonly<Record<Hole['kind'], number>> = {
  value: 0.6,
  text: 0.8,
  key: 1.1,
  callback: 2.2,
  type: 0,
};
const VAGUE_NAME_COST = 1.3;
const LONG_ARGUMENT = 40;
const WHOLE_FUNCTION_BONUS = 2.5;
/** A helper whose name has less than this quality must save more. */
const GOOD_NAME = 0.75;
/** A project that counts clones this short wants every merger that saves anything. */
const LENIENT_LIMIT = 6;
const NODES_PER_LINE = 4;
const LINES_PER_STATEMENT = 2.2;

/** One call that is wrapped over many lines is still little code. */
function sizeOf({ copies, regions }: Merger): number {
  let [nodes, statements] = [0, 0];
  for (const root of copies[0].nodes) {
    walk(root, ({ type }) => {
      nodes++;
      if (/(?<!Block)Statement$|Declaration$|^SwitchCase$|^JSXElement$/.test(type)) statements++;
    });
  }
  const isOneValue = copies.every(wholeName) || regions[0].shape.kind === 'expression';
  const byStatements = isOneValue ? nodes / (2 * NODES_PER_LINE) : nodes / (4 * NODES_PER_LINE);
  return Math.min(
    linesOf(copies),
    nodes / NODES_PER_LINE,
    Math.max(byStatements, statements * LINES_PER_STATEMENT),
  );
}

function holeCost([{ kind, values, places }, name]: readonly [Hole, string]): number {
  const isLong = values.some(({ length }) => length > LONG_ARGUMENT);
  // `(node) => node` is there only because another copy does more.
  const isIdle = kind === 'callback' && places[0].some(({ type }) => type === 'Identifier');
  return HOLE_COST[kind] + (isVague(name) ? VAGUE_NAME_COST : 0) + (isLong ? 0.5 : 0) + (isIdle ? 1.5 : 0);
}

function holdsFunction({ defs: [definition] }: Variable): boolean {
  const node = definition?.node.type === 'VariableDeclarator' ? definition.node.init : definition?.node;
  return definition?.type !== 'Parameter' && !!node && isFunction(node);
}

function interfaceCost({ inputs, parameters, regions: [{ outputs }] }: Merger): number {
  const count = inputs.length + parameters.size;
  const crowding = Math.max(0, count - 4) + Math.max(0, count - 5);
  // The helper can call an input by only one of the names that the copies have for it.
  const misnamed = inputs.filter((slot) => commonWords(slot.map(({ name }) => name)).length === 0).length;
  const holes = [...parameters].reduce((sum, entry) => sum + holeCost(entry), 0);
  const results = 0.4 * Math.max(0, outputs.length - 1) + (outputs.some(holdsFunction) ? Infinity : 0);
  return 0.2 * inputs.length + 0.4 * misnamed + crowding + holes + results;
}

function callCost(merger: Merger, name: string): number {
  const draft = forCall(helpersFor(merger, name)[0], merger.described[0]);
  const [bare, full] = [{ ...draft, parameters: [] }, draft].map(
    (each) => renderCall(each).split('\n').length,
  );
  const { shape, outputs, first } = draft.region;
  // A result that the first statement has ready is better left out than carried past the exits.
  const isCarried =
    shape.kind === 'optional' &&
    outputs.every(({ identifiers }) => identifiers.some(({ range }) => contains(first.range, range)));
  const isEncoded = /^(boxed|signal)$/.test(shape.kind) || (isCarried && draft.wrapped);
  return 0.4 * (bare ?? 1) + 0.3 * (full ?? 1) + (isEncoded ? 2 : 0);
}

/** A few lines of a long clone do not deserve a file. */
function moduleCost({ copies }: Merger, limit: number): number {
  return linesOf(copies) < 0.7 * limit ? 3 : 1;
}

/** No merger of these copies saves more. */
export function mostWorthOf(copies: Each<Copy>): number {
  return linesOf(copies) + (copies.every(wholeName) ? WHOLE_FUNCTION_BONUS : 0) - 1;
}

export interface Worth {
  /** How much the merger saves each copy, for choosing among mergers. */
  readonly saving: number;
  /** False for a pointless indirection. */
  readonly pays: boolean;
}

/** `limit` is the length from which the project counts a clone: the lower it is, the less a merger must save. */
export function worthOf(merger: Merger, { name, quality }: ChosenName, limit: number): Worth {
  const { copies, placement } = merger;
  const bonus =
    (copies.every(wholeName) ? WHOLE_FUNCTION_BONUS : 0) - (placement.module ? moduleCost(merger, limit) : 0);
  const doubt = quality > 0 ? 8 * Math.max(0, GOOD_NAME - quality) : 0;
  const saving = sizeOf(merger) + bonus - callCost(merger, name) - interfaceCost(merger) - doubt / 4;
  const strictness = Math.min(
    1,
    Math.max(0, (limit - LENIENT_LIMIT) / (DEFAULT_THRESHOLDS.duplicate_code.lines - LENIENT_LIMIT)),
  );
  return { saving, pays: saving > strictness * (3 + 2.5 * doubt) };
}
