import type { Finding } from '../../src/analysis/finding.js';
import type { CodemodContext, Fix, Refusal } from '../contract.js';
import { adviceFor } from './advice.js';
import type { Move } from './move.js';
import { Planner, remaining, type Goal } from './planner.js';
import { isWithinLimits } from './search.js';
import { Split, targetAt } from './split.js';

const MAX_ALTERNATIVES = 3;
/** The dearest move worth making to remove a smell, and the dearest worth making only to lessen it. */
const MAX_COST = 4.4;
const MAX_PARTIAL_COST = 2.4;
const MIN_PARTIAL_GAIN = 0.15;

const METRICS = ['complexity', 'lines'] as const;

function reach(start: Split, planner: Planner, goal: Goal, isTyped: boolean): Split | undefined {
  const reaches = (split: Split): boolean => isWithinLimits(remaining(split, goal));
  if (isTyped && !reaches(planner.shorten(start, goal, true))) return undefined;
  const split = planner.shorten(start, goal);
  return reaches(split) ? split : undefined;
}

/** A split that leaves the function long is worth a review only if it meets one limit, or gains much by good moves. */
function bestSplit(start: Split, planner: Planner, { thresholds, types }: CodemodContext): Split | undefined {
  const limits = thresholds.long_method;
  const isTyped = types?.checks(start.target.source.path) === true;
  const exceeded = METRICS.filter((metric) => start.excess[metric] > 0);
  for (const only of [undefined, ...(exceeded.length > 1 ? exceeded : [])]) {
    const split = reach(start, planner, { only, accepts: ({ cost }) => cost <= MAX_COST }, isTyped);
    if (split) return split;
  }
  const isGood = ({ cost, lines, complexity }: Move): boolean =>
    cost <= MAX_PARTIAL_COST && (lines >= limits.lines / 6 || complexity >= limits.complexity / 3);
  const gainsMuch = ({ excess }: Split): boolean =>
    exceeded.some(
      (metric) =>
        start.excess[metric] - excess[metric] >= MIN_PARTIAL_GAIN * (start.excess[metric] + limits[metric]),
    );
  if (isTyped && !gainsMuch(planner.shorten(start, { accepts: isGood }, true))) return undefined;
  const partial = planner.shorten(start, { accepts: isGood });
  return gainsMuch(partial) ? partial : undefined;
}

export function* splitLongMethod(finding: Finding, context: CodemodContext): Generator<Fix | Refusal> {
  const { path, range } = finding.span;
  const target = context.inPlaceOnly ? undefined : targetAt(path, context.read(path), range[0]);
  if (!target) return;
  const planner = new Planner(context);
  const start = new Split(target, context);
  for (let attempt = 0; attempt < MAX_ALTERNATIVES; attempt++) {
    const split = bestSplit(start, planner, context);
    if (split?.hasChanged) yield split.toFix();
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
