import {
  withTraits,
  type Blocked,
  type Candidate,
  type Refactoring,
  type Target,
} from '../../engine/candidate.js';
import type { Snapshot } from '../../engine/contract.js';
import { allOf, locate, type Copy, type Each } from './copy.js';
import { Files } from '../../syntax/modules/files.js';
import { ModuleGraph } from '../../syntax/modules/graph.js';
import type { Merger } from './helpers.js';
import { skeletonOf } from './parts.js';
import { refuse } from './refusals.js';
import { Search } from './search.js';

const MAX_SUBSETS = 12;
const MAX_TYPE_CHECKS = 14;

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

function* candidates(target: Target, snapshot: Snapshot): Generator<Candidate | Blocked> {
  const { finding, range } = target;
  const files = new Files(snapshot.read, snapshot.resolve);
  const project = {
    files,
    graph: new ModuleGraph(files),
    filesWith: snapshot.filesWith,
    checksLeft: MAX_TYPE_CHECKS,
  };
  const copies = allOf([finding.span, ...finding.others].map((span) => locate(span, files)));
  if (!copies) return yield { kind: 'blocked', range, refusal: refuse('stale-copies') };
  const planned: Merger[] = [];
  const whole = new Search(copies, target, project, snapshot, planned);
  let count = 0;
  for (const candidate of whole.candidates()) {
    count++;
    yield candidate;
  }
  for (const subset of subsetsOf(copies)) {
    // Several that are left would get a second helper, much like the first.
    const isOneOfSeveral = copies.length - subset.length > 1;
    for (const candidate of new Search(subset, target, project, snapshot, planned).candidates())
      yield isOneOfSeveral ? withTraits(candidate, { 'copy-left': true }) : candidate;
  }
  if (count === 0) yield { kind: 'blocked', range, refusal: whole.refusal };
}

/** Puts the code that several places repeat in one function, and a call in each place. */
export const mergeDuplicates: Refactoring = { smells: ['duplicate_code'], candidates };
