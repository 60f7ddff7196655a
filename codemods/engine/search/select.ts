import { contains, overlaps, type Range } from '../../syntax/ast.js';
import { predict, type Goal, type Measures } from '../burden.js';
import type { Candidate } from '../candidate.js';
import { qualityOf, qualityOfTraits, scoreOf } from '../quality.js';

interface Scored {
  readonly candidate: Candidate;
  /** Its quality, less the burden of the functions that it adds. */
  readonly points: number;
}

interface Selection {
  readonly chosen: readonly Scored[];
  readonly measures: Measures;
  readonly points: number;
  /** Its points, less the burden that is left. */
  readonly value: number;
}

const BEAM_WIDTH = 12;
const MOST_CHOSEN = 14;
const MOST_CANDIDATES = 250;
/** Steps that gain nothing alone may get under a limit together. */
const PATIENCE = 2;

function clash({ candidate: a }: Scored, { candidate: b }: Scored): boolean {
  return (
    a.ranges.some((own) => b.ranges.some((other) => overlaps(own, other))) ||
    a.slots.some((own) => b.slots.some(({ suggested }) => suggested === own.suggested))
  );
}

export function leavesTwin(twins: readonly Range[], taken: readonly Range[]): boolean {
  return twins.some((twin) => !taken.some((range) => contains(twin, range) || contains(range, twin)));
}

const TWIN_LEFT = scoreOf(qualityOfTraits({ 'twin-left': 1 }));

function pointsForTwins(chosen: readonly Scored[]): number {
  const paired = chosen.filter(({ candidate }) => candidate.twins?.length);
  const taken = paired.length > 0 ? chosen.flatMap(({ candidate }) => candidate.ranges) : [];
  return TWIN_LEFT * paired.filter(({ candidate }) => leavesTwin(candidate.twins ?? [], taken)).length;
}

/** The first few, without those that hold the same candidates in another order. */
function distinct(selections: readonly Selection[], count: number): Selection[] {
  const kept: Selection[] = [];
  for (const selection of selections) {
    const isRepeat = kept.some(({ chosen }) => chosen.every((each) => selection.chosen.includes(each)));
    if (!isRepeat && kept.push(selection) === count) break;
  }
  return kept;
}

/** The candidates that do not overlap and together gain most, by beam search. None, if nothing gains. */
export function select(candidates: readonly Candidate[], before: Measures, goal: Goal): Candidate[] {
  const extend = (selection: Selection, next: Scored): Selection[] => {
    if (selection.chosen.some((other) => clash(other, next))) return [];
    const [measures, points] = [predict(selection.measures, next.candidate), selection.points + next.points];
    const chosen = [...selection.chosen, next];
    return [{ chosen, measures, points, value: points + pointsForTwins(chosen) - goal.burden(measures) }];
  };
  const scored = candidates.map((candidate) => {
    const added = candidate.features.parts.reduce((sum, part) => sum + goal.sizeBurden(part), 0);
    return { candidate, points: scoreOf(qualityOf(candidate)) - added };
  });
  const start: Selection = {
    chosen: [],
    measures: goal.relevant(before),
    points: 0,
    value: -goal.burden(before),
  };
  const ranked = (all: readonly Selection[]): Selection[] => all.toSorted((a, b) => b.value - a.value);
  const pool = ranked(scored.flatMap((each) => extend(start, each)))
    .slice(0, MOST_CANDIDATES)
    .flatMap(({ chosen }) => chosen);
  let [beam, best] = [[start], start];
  for (let size = 1; size <= MOST_CHOSEN && beam.length > 0; size++) {
    const grown = beam.flatMap((selection) => pool.flatMap((each) => extend(selection, each)));
    beam = distinct(ranked(grown), BEAM_WIDTH);
    if (beam[0] && beam[0].value > best.value) best = beam[0];
    else if (size > best.chosen.length + PATIENCE) break;
  }
  return best.chosen.map(({ candidate }) => candidate);
}
