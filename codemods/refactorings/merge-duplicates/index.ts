import type { Finding } from '../../smells/finding.js';
import { walk } from '../../syntax/walk.js';
import { isRefusal, type Codemod, type Snapshot, type Fix, type Refusal } from '../../engine/contract.js';
import { allOf, locate, type Copy, type Each } from './copy.js';
import { Files } from '../../syntax/modules/files.js';
import { ModuleGraph } from '../../syntax/modules/graph.js';
import { refuse, withSteps } from './refusals.js';
import { Search } from './search.js';

const MAX_SUBSETS = 12;
const MAX_TYPE_CHECKS = 14;

function skeletonOf({ nodes }: Copy): string {
  const types: string[] = [];
  for (const root of nodes) walk(root, ({ type }) => types.push(type));
  return types.join();
}

function groupBy(copies: readonly Copy[], keyOf: (copy: Copy) => unknown): Copy[][] {
  const groups = new Map<unknown, Copy[]>();
  for (const copy of copies) {
    const key = keyOf(copy);
    if (!groups.get(key)?.push(copy)) groups.set(key, [copy]);
  }
  return [...groups.values()];
}

/** Some of the copies, for when not all can be merged: all but one, those of one shape or file, neighbours. */
function subsetsOf(copies: Each<Copy>): Each<Copy>[] {
  const allButOne = copies.length <= 6 ? copies.map((left) => copies.filter((copy) => copy !== left)) : [];
  const groups = [...groupBy(copies, skeletonOf), ...groupBy(copies, ({ source }) => source)];
  const neighbours = copies.slice(0, MAX_SUBSETS).map((_, index) => copies.slice(index, index + 2));
  const subsets = [...allButOne, ...groups, ...neighbours].filter(
    ({ length }) => length > 1 && length < copies.length,
  );
  const distinct = new Map(
    subsets.map((subset) => [subset.map((copy) => copies.indexOf(copy)).join(), subset]),
  );
  return [...distinct.values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_SUBSETS)
    .map(allOf)
    .filter((subset) => subset !== undefined);
}

function* search(finding: Finding, context: Snapshot): Generator<Fix | Refusal> {
  const files = new Files(context.read, context.resolve);
  const project = { files, graph: new ModuleGraph(files), checksLeft: MAX_TYPE_CHECKS };
  const copies = allOf([finding.span, ...finding.others].map((span) => locate(span, files)));
  if (!copies) return yield refuse('stale-copies');
  const whole = new Search(project, context);
  let found = false;
  for (const subset of [copies, ...subsetsOf(copies)]) {
    for (const fix of (subset === copies ? whole : new Search(project, context)).fixesFor(subset)) {
      found = true;
      yield fix;
    }
  }
  if (!found) yield withSteps(whole.refusal ?? refuse('too-little-shared'), finding, whole.learnt);
}

/** Most merges pass the type check as they are first written, so a caller that checks is spared ours for one. */
function* propose(finding: Finding, context: Snapshot): Generator<Fix | Refusal> {
  const { types, callerChecksTypes } = context;
  if (!types || !callerChecksTypes) return yield* search(finding, context);
  const trusting = { ...types, newErrors: () => [], keepsExportedTypes: () => true };
  const [first] = search(finding, { ...context, types: trusting });
  if (first) yield first;
  if (!first || isRefusal(first)) return;
  const texts = (fix: Fix): string => JSON.stringify(fix.changes);
  for (const outcome of search(finding, context))
    if (isRefusal(outcome) || texts(outcome) !== texts(first)) yield outcome;
}

/** Puts the code that several places repeat in one function, and a call in each place. */
export const mergeDuplicates: Codemod = propose;
