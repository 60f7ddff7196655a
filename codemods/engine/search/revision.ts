import type { Finding } from '../../smells/finding.js';
import { contains, isFunction, type FunctionNode, type Range } from '../../syntax/ast.js';
import {
  applyEdits,
  inverseOf,
  keptApart,
  shiftOffset,
  shiftRange,
  type Edit,
} from '../../syntax/edit/edits.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import type { Source } from '../../syntax/source.js';
import { linkParents, pathTo, walk } from '../../syntax/walk.js';
import type { Candidate, Rendering, Target } from '../candidate.js';
import type { Snapshot } from '../contract.js';
import { qualityOf, qualityOfTraits, together, type Quality } from '../quality.js';
import { READY } from '../weights.js';
import { isIntact } from './soundness.js';
import { commentTraits } from './comment-traits.js';
import { typeTraits } from './type-traits.js';

/** A candidate that was taken. */
export interface Step {
  readonly candidate: Candidate;
  readonly rendering: Rendering;
  /** The text that it was taken on. */
  readonly source: Source;
  readonly quality: Quality;
}

/** A file after some steps. It never changes, so going back is keeping the old one. */
export interface Revision extends Target {
  readonly steps: readonly Step[];
  /** Where the functions that the steps added start. */
  readonly added: readonly number[];
}

function linkedSource(path: string, text: string): Source | undefined {
  const source = parseSource(path, text);
  if (isParseFailure(source)) return undefined;
  linkParents(source.program);
  return source;
}

export function functionAt(source: Source, start: number): FunctionNode | undefined {
  return pathTo(source.program, [start, start + 1])
    .filter(isFunction)
    .find(({ range }) => range[0] === start);
}

export function firstRevision(finding: Finding, snapshot: Snapshot): Revision | undefined {
  const { path, range } = finding.span;
  const source = linkedSource(path, snapshot.read(path) ?? '');
  if (!source) return undefined;
  const holder =
    finding.type === 'long_method'
      ? functionAt(source, range[0])
      : (pathTo(source.program, range).findLast(isFunction) ?? source.program);
  return holder && { finding, source, holder, range, steps: [], added: [], made: [] };
}

/** The same file, seen from another of its functions. */
export function focusOn(revision: Revision, holder: FunctionNode): Revision {
  return { ...revision, holder, range: holder.range };
}

function functionsWritten(
  source: Source,
  written: readonly Range[],
  holder: Target['holder'],
): FunctionNode[] {
  const found: FunctionNode[] = [];
  walk(source.program, (node) => {
    if (node === holder && isFunction(node)) return false;
    const isNew = isFunction(node) && written.some((range) => contains(range, node.range));
    if (isNew) found.push(node);
    return (
      !isNew &&
      (node === source.program || written.some(([from, to]) => from < node.range[1] && node.range[0] < to))
    );
  });
  return found;
}

function longTypesIn({ params, typeParameters }: FunctionNode): number {
  const long = params.filter((param) => {
    const type = param.type === 'Identifier' ? param.typeAnnotation?.typeAnnotation : undefined;
    const [from, to] = type?.range ?? [0, 0];
    const isNamed = type?.type === 'TSTypeReference' && to - from <= 2 * READY.typeLength;
    return to - from > READY.typeLength && !isNamed;
  });
  return long.length + Number((typeParameters?.params.length ?? 0) > READY.typeParameters);
}

/** What an edit writes at the very start of a nest, such as a guard above it, is part of it. */
function followRange(range: Range, edits: readonly Edit[]): Range {
  const start = shiftRange(
    range,
    edits.filter(({ range: own }) => own[1] !== range[0] || own[0] < own[1]),
  )[0];
  return [start, shiftRange(range, edits)[1]];
}

/** Undefined when the edits have damaged the file. */
export function advance(
  revision: Revision,
  candidate: Candidate,
  rendering: Rendering,
): Revision | undefined {
  const { source: before, holder: old } = revision;
  const edits = keptApart(before.text, rendering.edits);
  const source = linkedSource(before.path, applyEdits(before.text, edits));
  if (!source || !isIntact(before, source, rendering.addedStatements)) return undefined;
  const holder = isFunction(old) ? functionAt(source, shiftOffset(old.range[0], edits)) : source.program;
  if (!holder) return undefined;
  const written = inverseOf(before.text, edits).map(({ range }) => range);
  const fresh = candidate.features.parts.length > 0 ? functionsWritten(source, written, holder) : [];
  const longTypes = candidate.slots.length > 0 ? fresh.reduce((sum, fn) => sum + longTypesIn(fn), 0) : 0;
  const quality = together(
    qualityOf(candidate),
    qualityOfTraits({
      'long-type': longTypes,
      ...commentTraits(before, candidate),
      ...typeTraits(before, candidate, rendering),
      ...rendering.traits,
    }),
  );
  return {
    finding: revision.finding,
    source,
    holder,
    range:
      revision.range === old.range || contains(revision.range, old.range)
        ? holder.range
        : followRange(revision.range, edits),
    steps: [...revision.steps, { candidate, rendering: { ...rendering, edits }, source: before, quality }],
    made: [
      ...revision.made,
      ...candidate.slots.filter(({ kind }) => kind === 'function').map(({ suggested }) => suggested),
    ],
    added: [
      ...revision.added.map((start) => shiftOffset(start, edits)),
      ...fresh.map(({ range }) => range[0]),
    ],
  };
}

/** Where a range of the text that `steps` were taken on stands after them. */
export function rangeAfter(range: Range, steps: readonly Step[]): Range {
  return steps.reduce((moved, { rendering }) => shiftRange(moved, rendering.edits), range);
}

/** Where a range of the text that `steps` gave stood before them. Code in a new function comes from its step's range. */
export function rangeBefore(range: Range, steps: readonly Step[]): Range {
  return steps.reduceRight((moved, { source, rendering, candidate }) => {
    const back = inverseOf(source.text, rendering.edits);
    const isNew = back.some((edit) => edit.text === '' && contains(edit.range, moved));
    return isNew ? candidate.ranges[0] : shiftRange(moved, back);
  }, range);
}

/** Goes back to the function that `earlier` was about, in the text that `later` has reached. */
export function refocus(earlier: Revision, later: Revision): Revision | undefined {
  const steps = later.steps.slice(earlier.steps.length);
  const holder = isFunction(earlier.holder)
    ? functionAt(later.source, rangeAfter(earlier.holder.range, steps)[0])
    : later.source.program;
  return holder && { ...later, holder, range: rangeAfter(earlier.range, steps) };
}
