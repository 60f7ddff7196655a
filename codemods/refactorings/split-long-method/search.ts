import { overlaps } from '../../syntax/ast.js';
import { strainOf, type Move } from './move.js';

/** How far a function is past each limit. */
export interface Excess {
  readonly lines: number;
  readonly complexity: number;
}

interface Plan extends Excess {
  readonly moves: readonly Move[];
  readonly cost: number;
}

const BEAM_WIDTH = 16;
const MAX_MOVES = 14;
const MAX_CANDIDATES = 500;

export function isWithinLimits({ lines, complexity }: Excess): boolean {
  return lines <= 0 && complexity <= 0;
}

/** What the excess will cost to remove, given that a typical move takes a third of a limit. */
function burden(excess: Excess, limits: Excess): number {
  return 6 * (Math.max(0, excess.lines) / limits.lines + Math.max(0, excess.complexity) / limits.complexity);
}

function extend(plan: Plan, move: Move): Plan | undefined {
  const helps = (plan.lines > 0 && move.lines > 1) || (plan.complexity > 0 && move.complexity > 0);
  const clashes = (other: Move): boolean =>
    other.name === move.name ||
    other.footprint.some((range) => move.footprint.some((own) => overlaps(own, range)));
  if (!helps || plan.moves.some(clashes)) return undefined;
  return {
    moves: [...plan.moves, move],
    cost: plan.cost + move.cost + strainOf(move),
    lines: plan.lines - move.lines,
    complexity: plan.complexity - move.complexity,
  };
}

/** Of two finished plans, the one that leaves some room below the limits is a little better. */
function finalCost(plan: Plan, limits: Excess): number {
  return (
    plan.cost -
    1.2 * Math.min(0.3, -plan.lines / limits.lines) -
    0.4 * Math.min(0.3, -plan.complexity / limits.complexity)
  );
}

function distinct(plans: readonly Plan[]): Plan[] {
  const seen = new Set<string>();
  return plans.filter(({ cost, lines, complexity }) => {
    const key = `${cost.toFixed(5)} ${lines} ${complexity}`;
    return !seen.has(key) && seen.add(key);
  });
}

/**
 * The cheapest set of moves that brings a function within its limits, by beam search.
 * Where there is none, the set that gets closest for its cost.
 */
export function choosePlan(candidates: readonly Move[], excess: Excess, limits: Excess): readonly Move[] {
  const start: Plan = { ...excess, moves: [], cost: 0 };
  const promise = (plan: Plan): number => plan.cost + 2 * burden(plan, limits);
  const ranked = (plans: readonly Plan[]): Plan[] => plans.toSorted((a, b) => promise(a) - promise(b));
  const moves = ranked(candidates.flatMap((move) => extend(start, move) ?? []))
    .slice(0, MAX_CANDIDATES)
    .flatMap((plan) => plan.moves);
  let [beam, closest] = [[start], start];
  let best: Plan | undefined;
  for (let size = 1; size <= MAX_MOVES && beam.length > 0; size++) {
    const plans = beam.flatMap((plan) => moves.flatMap((move) => extend(plan, move) ?? []));
    for (const plan of plans.filter(isWithinLimits))
      if (!best || finalCost(plan, limits) < finalCost(best, limits)) best = plan;
    const bound = best?.cost ?? Infinity;
    beam = distinct(ranked(plans.filter((plan) => !isWithinLimits(plan) && plan.cost < bound))).slice(
      0,
      BEAM_WIDTH,
    );
    if (beam[0] && (closest === start || promise(beam[0]) < promise(closest))) closest = beam[0];
  }
  return (best ?? closest).moves;
}
