import { contains, overlaps, type Range } from '../../syntax/ast.js';
import { predict, type Goal, type Measures } from '../burden.js';
import type { Candidate } from '../candidate.js';
import { qualityOf, qualityOfTraits, scoreOf } from '../quality.js';

/** A candidate, as it stands beside those that are chosen. */
interface Scored {
  readonly candidate: Candidate;
  /** Its quality, less the burden of the functions that it adds. */
  readonly points: number;
  /** Those of its twins that neither it nor the chosen ones take. */
  readonly twins: readonly Range[];
}

interface Selection {
  readonly chosen: readonly Scored[];
  /** Those that clash with none of the chosen. */
  readonly open: readonly Scored[];
  readonly measures: Measures;
  readonly points: number;
  /** Its points, less the burden that is left. */
  readonly value: number;
}

/** A selection with one candidate more. Thousands are weighed for each that is made. */
interface Extension extends Pick<Selection, 'measures' | 'value'> {
  readonly base: Selection;
  readonly next: Scored;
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

function isTaken(twin: Range, taken: readonly Range[]): boolean {
  return taken.some((range) => contains(twin, range) || contains(range, twin));
}

export function leavesTwin(twins: readonly Range[], taken: readonly Range[]): boolean {
  return twins.some((twin) => !isTaken(twin, taken));
}

const TWIN_LEFT = scoreOf(qualityOfTraits({ 'twin-left': 1 }));

function beside(scored: Scored, { ranges }: Candidate): Scored {
  if (scored.twins.length === 0) return scored;
  const { candidate, points, twins } = scored;
  return { candidate, points, twins: twins.filter((twin) => !isTaken(twin, ranges)) };
}

/** Best first. */
function extensionsOf(beam: readonly Selection[], goal: Goal): Extension[] {
  const extensions: Extension[] = [];
  for (const base of beam) {
    const paired = base.chosen.filter(({ twins }) => twins.length > 0);
    for (const next of base.open) {
      const { candidate } = next;
      let lonely = Number(next.twins.length > 0);
      for (const { twins } of paired) lonely += Number(leavesTwin(twins, candidate.ranges));
      const measures = predict(base.measures, candidate);
      const value = base.points + next.points + TWIN_LEFT * lonely - goal.burden(measures);
      extensions.push({ base, next, measures, value });
    }
  }
  return extensions.sort((a, b) => b.value - a.value);
}

function selectionOf({ base, next, measures, value }: Extension): Selection {
  const withNext = (other: Scored): Scored => beside(other, next.candidate);
  return {
    chosen: [...base.chosen.map(withNext), next],
    open: base.open.filter((other) => !clash(next, other)).map(withNext),
    measures,
    points: base.points + next.points,
    value,
  };
}

/** The first few, without those that hold the same candidates in another order. */
function distinct(extensions: readonly Extension[], count: number): Selection[] {
  const kept: Selection[] = [];
  for (const extension of extensions) {
    const own = [...extension.base.chosen, extension.next].map(({ candidate }) => candidate);
    const isRepeat = kept.some(({ chosen }) => chosen.every(({ candidate }) => own.includes(candidate)));
    if (!isRepeat && kept.push(selectionOf(extension)) === count) break;
  }
  return kept;
}

/** The candidates that do not overlap and together gain most, by beam search. None, if nothing gains. */
export function select(candidates: readonly Candidate[], before: Measures, goal: Goal): Candidate[] {
  const open = candidates.map((candidate) => {
    const added = candidate.features.parts.reduce((sum, part) => sum + goal.sizeBurden(part), 0);
    const points = scoreOf(qualityOf(candidate)) - added;
    return beside({ candidate, points, twins: candidate.twins ?? [] }, candidate);
  });
  const start = { chosen: [], open, measures: goal.relevant(before), points: 0, value: -goal.burden(before) };
  const pool = extensionsOf([start], goal)
    .slice(0, MOST_CANDIDATES)
    .map(({ next }) => next);
  let best: Selection = { ...start, open: pool };
  let beam = [best];
  for (let size = 1; size <= MOST_CHOSEN && beam.length > 0; size++) {
    beam = distinct(extensionsOf(beam, goal), BEAM_WIDTH);
    if (beam[0] && beam[0].value > best.value) best = beam[0];
    else if (size > best.chosen.length + PATIENCE) break;
  }
  return best.chosen.map(({ candidate }) => candidate);
}
