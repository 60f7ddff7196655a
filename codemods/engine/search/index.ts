import type { Finding } from '../../smells/finding.js';
import { Goal, limitsFor } from '../burden.js';
import type { Refactoring } from '../candidate.js';
import { type Fix, type Refusal, type Snapshot } from '../contract.js';
import { passesTypeCheck } from '../extraction/index.js';
import { qualityOfTraits } from '../quality.js';
import { URGENCY } from '../weights.js';
import { explain } from './explain.js';
import { Explorer, type Listed } from './explorer.js';
import { isLongFile, unconfirmedNames, withGuessesMarked } from './guessed-names.js';
import { Improver, isInPlace } from './improve.js';
import { fixOf, outcomeOf, type Outcome } from './outcome.js';
import { firstRevision, type Revision } from './revision.js';
import { SingleStepSearch } from './single-step.js';

type Filter = (listed: Listed) => boolean;

/** One way to go about a smell: each phase goes on from where the last one stopped. */
interface Strategy {
  readonly phases: readonly Filter[];
  readonly readyOnly: boolean;
  readonly urgency: number;
}

/** Of each kind, ready or not. Each avoids the steps of those before it. */
const MOST_ALTERNATIVES = 3;

const ANY: Filter = () => true;
const IN_PLACE: Filter = ({ candidate }) => isInPlace(candidate);

/** A nest is flattened where it stands if it can be: that asks least of a reviewer. */
function strategiesFor(smell: Goal['smell'], { inPlaceOnly }: Snapshot, readyOnly: boolean): Strategy[] {
  const mixed = smell === 'long_method' ? [[ANY]] : [[IN_PLACE], [ANY], [IN_PLACE, ANY]];
  const urgencies = readyOnly ? [URGENCY.ready] : [URGENCY.ready, URGENCY.lastResort];
  return urgencies.flatMap((urgency) =>
    (inPlaceOnly ? [[IN_PLACE]] : mixed).map((phases) => ({ phases, readyOnly, urgency })),
  );
}

interface Attempt extends Outcome {
  readonly taken: readonly string[];
}

/** The search for a smell that is fixed step by step, in which the candidates of all refactorings compete. */
class Search {
  private readonly explorer: Explorer;
  private readonly offered = new Set<string>();
  private readonly inLongFile: boolean;
  private overruns = false;

  constructor(
    private readonly start: Revision,
    private readonly goal: Goal,
    refactorings: readonly Refactoring[],
    private readonly snapshot: Snapshot,
  ) {
    this.explorer = new Explorer(refactorings, snapshot);
    this.inLongFile = isLongFile(start.source);
  }

  /** Ready fixes, complete before partial; then the others. */
  *fixes(): Generator<Fix | Refusal> {
    let passedOver = false;
    yield* this.alternatives(true, ({ candidate }) => {
      const isConfirmed = unconfirmedNames(candidate, this.inLongFile).length === 0;
      passedOver ||= !isConfirmed;
      return isConfirmed;
    });
    if (this.snapshot.readyOnly) return;
    if (passedOver) yield* this.alternatives(true, ANY);
    yield* this.alternatives(false, ANY);
    if (this.offered.size === 0) yield explain(this.start, this.explorer, this.goal, this.overruns);
  }

  private *alternatives(readyOnly: boolean, filter: Filter): Generator<Fix> {
    const avoided = new Set<string>();
    const isOpen: Filter = (listed) => filter(listed) && !avoided.has(listed.key);
    for (let count = 0; count < MOST_ALTERNATIVES; count++) {
      const best = this.best(readyOnly, isOpen, false);
      if (!best) return;
      if (this.snapshot.callerChecksTypes) yield* this.offer(best);
      const sound = this.passesTypes(best) ? best : this.best(readyOnly, isOpen, true);
      if (sound) yield* this.offer(sound);
      if (!best.isComplete) return;
      for (const key of (sound ?? best).taken) avoided.add(key);
    }
  }

  private *offer({ revision, concerns }: Outcome): Generator<Fix> {
    if (this.offered.has(revision.source.text)) return;
    this.offered.add(revision.source.text);
    yield withGuessesMarked(fixOf(revision, concerns), revision, this.inLongFile);
  }

  private passesTypes({ revision: { source } }: Outcome): boolean {
    const { types } = this.snapshot;
    return !types?.checks(source.path) || passesTypeCheck(types, source);
  }

  /** The first attempt that removes the smell, or else the partial one with the fewest concerns. */
  private best(readyOnly: boolean, isOpen: Filter, checkTypes: boolean): Attempt | undefined {
    const partial: Attempt[] = [];
    for (const strategy of strategiesFor(this.goal.smell, this.snapshot, readyOnly)) {
      const attempt = this.attempt(strategy, isOpen, checkTypes);
      this.overruns ||= attempt.overruns;
      if (attempt.isWorthwhile && attempt.isComplete && attempt.concerns.length === 0) return attempt;
      if (attempt.isWorthwhile && !(readyOnly && attempt.concerns.length > 0)) partial.push(attempt);
    }
    return partial.toSorted(
      (a, b) => Number(b.isComplete) - Number(a.isComplete) || a.concerns.length - b.concerns.length,
    )[0];
  }

  private attempt(strategy: Strategy, isOpen: Filter, checkTypes: boolean): Attempt {
    const { phases, readyOnly, urgency } = strategy;
    const goal = new Goal(this.goal.smell, this.goal.limits, urgency);
    const taken: string[] = [];
    const end = phases.reduce((revision, phase) => {
      const allows: Filter = (listed) => phase(listed) && isOpen(listed);
      const improver = new Improver(this.explorer, {
        goal,
        readyOnly,
        checkTypes,
        inPlace: phase === IN_PLACE,
        allows,
      });
      const next = improver.improve(revision);
      taken.push(...improver.taken);
      return next;
    }, this.start);
    const mayOverrun = goal.smell === 'complex_conditional' && !this.snapshot.inPlaceOnly;
    const outcome = outcomeOf(this.start, end, goal, mayOverrun);
    const { concerns } = qualityOfTraits({ 'pyramid-left': this.leavesFailureBelow(end) });
    return { ...outcome, concerns: [...outcome.concerns, ...concerns], taken };
  }

  /** Whether it flattens, and leaves a failure to be reported far from its check. */
  private leavesFailureBelow(end: Revision): boolean {
    return (
      end.steps.some(({ candidate }) => candidate.features.unnests) &&
      this.explorer.list(end, true).listed.some(({ candidate }) => candidate.features.traits['failure-first'])
    );
  }
}

/** Lazily yields the ways to fix a finding, ready ones first, or else one refusal. */
export function search(
  finding: Finding,
  snapshot: Snapshot,
  all: readonly Refactoring[],
): Iterable<Fix | Refusal> {
  const start = firstRevision(finding, snapshot);
  if (!start) return [];
  const { type } = finding;
  const refactorings = all.filter(({ smells }) => smells.includes(type));
  if (type !== 'long_method' && type !== 'complex_conditional')
    return new SingleStepSearch(start, refactorings, snapshot).fixes();
  const thresholds = limitsFor(finding, snapshot.thresholds);
  return new Search(start, new Goal(type, thresholds), refactorings, { ...snapshot, thresholds }).fixes();
}
