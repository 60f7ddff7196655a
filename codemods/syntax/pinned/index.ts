import { posix } from 'node:path';
import { contains, overlaps, type Range } from '../ast.js';
import { remembered } from '../remembered.js';
import type { Source } from '../source.js';
import { indexOf } from './nearby.js';
import { Survey, type Hold } from './survey.js';
import { PINNED, type PinReason } from './table.js';

export { isBuildFlag } from './bundlers.js';
export { isHookName } from './compilers.js';
export { directivesAround, directivesOf } from './directives.js';
export { shippedImports, type ShippedImport } from './shipped.js';
export { PINNED, type PinReason };

export interface Pin extends Hold {
  readonly reason: PinReason;
}

const TAKEN_WHOLE = new Set<PinReason>(['serialised', 'worklet', 'hoisted-mock']);

const surveyOf = remembered((source: Source) => new Survey(source));

function pinsFor(source: Source, reason: PinReason): Pin[] {
  return PINNED[reason].find(surveyOf(source)).map((held) => ({ ...held, reason }));
}

const pinsOf = remembered((source: Source): readonly Pin[] =>
  (Object.keys(PINNED) as PinReason[]).flatMap((reason) => pinsFor(source, reason)),
);

const indexFor = remembered((source: Source) => indexOf(pinsOf(source)));

/** A rewrite in place asks for nothing else, so it is spared the other rows. */
const guardsOf = remembered((source: Source): readonly Pin[] => [
  ...pinsFor(source, 'guarded-module'),
  ...pinsFor(source, 'conditional-code'),
]);

function pinsNear(source: Source, range: Range): Pin[] {
  return indexFor(source)(range);
}

export function hasPin(source: Source, reason: PinReason): boolean {
  return pinsOf(source).some((pin) => pin.reason === reason);
}

/** The pins that hold just this node. */
export function pinsOn(source: Source, [start, end]: Range): Pin[] {
  return pinsNear(source, [start, start]).filter(({ parts }) =>
    parts.some((part) => part[0] === start && part[1] === end),
  );
}

function touches(range: Range, parts: readonly Range[]): boolean {
  return parts.some((part) => overlaps(range, part));
}

function tears(range: Range, { kind, parts }: Hold): boolean {
  if ((kind !== 'text' && kind !== 'guard' && kind !== 'place') || !touches(range, parts)) return false;
  return kind === 'place' || !parts.every((part) => contains(range, part));
}

/** Why this code may not move into another function or to another place in its file. */
export function pinAgainstMoving(source: Source, range: Range): PinReason | undefined {
  return pinsNear(source, range).find((pin) => tears(range, pin))?.reason;
}

function pinsThatRead(near: readonly Pin[], range: Range): Pin[] {
  return near.filter(
    (pin) => tears(range, pin) && (pin.kind !== 'guard' || touches(range, pin.parts.slice(0, 1))),
  );
}

/** Why a parameter, a prop, a module's constant or an entry of a table may not stand in for this expression or text. */
export function pinAgainstReplacing(source: Source, range: Range): PinReason | undefined {
  const isBound = ({ kind, parts }: Pin): boolean => kind === 'binding' && touches(range, parts);
  const near = pinsNear(source, range);
  return (pinsThatRead(near, range)[0] ?? near.find(isBound))?.reason;
}

/** Why not even a constant in the same block may stand in for it. A function that is taken whole may have those. */
export function pinAgainstNaming(source: Source, range: Range): PinReason | undefined {
  const isDeferred = ({ kind, parts }: Pin): boolean => kind === 'deferred' && touches(range, parts);
  const near = pinsNear(source, range);
  const pin = pinsThatRead(near, range).find(({ reason }) => !TAKEN_WHOLE.has(reason));
  return (pin ?? near.find(isDeferred))?.reason;
}

/** Why the branches of this test must stay under it: it may not be inverted, split, merged or made a guard clause. */
export function pinAgainstRestructuring(source: Source, test: Range): PinReason | undefined {
  return guardsOf(source).find(({ parts }) => touches(test, parts.slice(0, 1)))?.reason;
}

/** Why this code may not go to the file at `path`, which may be new. Ask `pinAgainstMoving` too. */
export function pinAgainstLeavingFile(
  source: Source,
  range: Range,
  path: string,
  except: readonly Range[] = [],
): PinReason | undefined {
  if (path === source.path) return undefined;
  const isNeighbour = posix.dirname(path) === posix.dirname(source.path);
  const goesAlong = (part: Range): boolean =>
    overlaps(range, part) && !except.some((kept) => contains(kept, part));
  return pinsNear(source, range).find(
    ({ kind, parts }) =>
      (kind === 'file' || kind === 'binding' || (kind === 'folder' && !isNeighbour)) && parts.some(goesAlong),
  )?.reason;
}
