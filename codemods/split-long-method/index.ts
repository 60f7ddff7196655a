import type { Finding } from '../../src/analysis/finding.js';
import type { CodemodContext, Fix, Refusal } from '../contract.js';
import { adviceFor } from './advice.js';
import type { Move } from './move.js';
import { Planner } from './planner.js';
import { isWithinLimits, type Excess } from './search.js';
import { Split, targetAt } from './split.js';

const MAX_ALTERNATIVES = 3;
/** The dearest move worth making to remove a smell, and the dearest worth making only to lessen it. */
const MAX_COST = 4.2;
const MAX_PARTIAL_COST = 2.6;

function clearsALimit(before: Excess, after: Excess): boolean {
  return (before.lines > 0 && after.lines <= 0) || (before.complexity > 0 && after.complexity <= 0);
}

/** A split that leaves the function long is worth a review only if every move is a good one and much is gained. */
function bestSplit(start: Split, planner: Planner, limits: Excess): Split | undefined {
  const full = planner.shorten(start, (move) => move.cost <= MAX_COST);
  if (isWithinLimits(full.excess) || clearsALimit(start.excess, full.excess)) return full;
  const isGood = ({ cost, lines, complexity }: Move): boolean =>
    cost <= MAX_PARTIAL_COST && (lines >= limits.lines / 6 || complexity >= limits.complexity / 3);
  const partial = full.hasChanged ? planner.shorten(start, isGood) : start;
  const gain = (metric: keyof Excess): number =>
    (start.excess[metric] - partial.excess[metric]) / (start.excess[metric] + limits[metric]);
  const metrics = (['lines', 'complexity'] as const).filter((metric) => start.excess[metric] > 0);
  return metrics.some((metric) => gain(metric) >= 0.15) ? partial : undefined;
}

export function* splitLongMethod(finding: Finding, context: CodemodContext): Generator<Fix | Refusal> {
  const { path, range } = finding.span;
  const target = context.inPlaceOnly ? undefined : targetAt(path, context.read(path), range[0]);
  if (!target) return;
  const planner = new Planner(context);
  const start = new Split(target, context);
  for (let attempt = 0; attempt < MAX_ALTERNATIVES; attempt++) {
    const split = bestSplit(start, planner, context.thresholds.long_method);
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
