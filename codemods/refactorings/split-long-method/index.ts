import { DEFAULT_THRESHOLDS, type Finding } from '../../smells/finding.js';
import type { Snapshot, Fix, Refusal } from '../../engine/contract.js';
import { adviceFor } from './advice.js';
import { Planner, remaining, type Goal } from './planner.js';
import { isWithinLimits, type Excess } from './search.js';
import { Split, targetAt } from './split.js';

const MAX_ALTERNATIVES = 3;
/** The dearest move worth making to remove a smell, to meet one of its two limits, and only to lessen it. */
const MAX_COST = 4.2;
const MAX_ONE_LIMIT_COST = 3.8;
const MAX_PARTIAL_COST = 2.4;
const MAX_STRAIN = 2.4;
/** A function this many limits past a limit is only made shorter, a step at a time. */
const MAX_LIMITS_AWAY = 8;
const MIN_PARTIAL_GAIN = 0.15;

const METRICS = ['complexity', 'lines'] as const;

/** Within both limits; else within one of them; else much closer, by good moves alone. */
function goalsFor({ excess }: Split, limits: Excess): Goal[] {
  const exceeded = METRICS.filter((metric) => excess[metric] > 0);
  // The shorter the limit, the fewer natural seams a function has, and the more awkward a cut may have to be.
  const slack = Math.max(0, 1 - limits.lines / DEFAULT_THRESHOLDS.long_method.lines);
  const within = (only?: keyof Excess): Goal => ({
    only,
    accepts: ({ cost }) => cost <= (only ? MAX_ONE_LIMIT_COST : MAX_COST + 2 * slack),
    isMetBy: (split) => isWithinLimits(remaining(split, only)) && split.strain <= MAX_STRAIN + 6 * slack,
  });
  const closer: Goal = {
    // A helper that stays inside an outer function only shifts the lines about.
    accepts: ({ cost, lines, complexity, region }) =>
      region.home.kind !== 'closure' &&
      cost <=
        MAX_PARTIAL_COST *
          Math.min(1, Math.max((6 * lines) / limits.lines, (3 * complexity) / limits.complexity)),
    isMetBy: (split) =>
      exceeded.some(
        (metric) =>
          excess[metric] - split.excess[metric] >=
          Math.min(MIN_PARTIAL_GAIN * (excess[metric] + limits[metric]), 2 * limits[metric]),
      ),
  };
  const inReach = exceeded.filter((metric) => excess[metric] <= MAX_LIMITS_AWAY * limits[metric]);
  const both = inReach.length === exceeded.length ? [within()] : [];
  return [...both, ...(exceeded.length > 1 ? inReach.map(within) : []), closer];
}

function bestSplit(start: Split, planner: Planner, limits: Excess): Split | undefined {
  for (const goal of goalsFor(start, limits)) {
    const split = planner.attempt(start, goal);
    if (split) return split;
  }
  return undefined;
}

export function* splitLongMethod(finding: Finding, context: Snapshot): Generator<Fix | Refusal> {
  const { path, range } = finding.span;
  const target = context.inPlaceOnly ? undefined : targetAt(path, context.read(path), range[0]);
  if (!target) return;
  const planner = new Planner(context);
  const start = new Split(target, context);
  for (let attempt = 0; attempt < MAX_ALTERNATIVES; attempt++) {
    const split = bestSplit(start, planner, context.thresholds.long_method);
    if (split) yield split.toFix();
    else {
      const { moves, blocked } = planner.candidatesFor(target);
      const failed = new Set(planner.failures.map(({ nodes }) => nodes));
      if (attempt === 0)
        yield adviceFor(
          target,
          moves.filter(({ region }) => !failed.has(region.nodes)),
          [...blocked, ...planner.failures],
        );
      return;
    }
    planner.avoidUsedMoves();
  }
}
