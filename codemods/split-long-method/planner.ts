import { textOf } from '../../src/analysis/source.js';
import { isRefusal, type CodemodContext } from '../contract.js';
import { draftHelper } from '../extract-function/draft.js';
import type { ExtractionRefusal } from '../extract-function/refusals.js';
import { withTypes } from '../extract-function/signature.js';
import { listCandidates, type Blocked, type Candidates } from './candidates.js';
import type { Move, Target } from './move.js';
import { choosePlan, isWithinLimits } from './search.js';
import type { Split } from './split.js';

/** Each round can take code that the last one made small enough. */
const MAX_ROUNDS = 12;
/** A failed type check is the dearest thing that planning does. */
const MAX_TYPE_FAILURES = 8;

/** Stays the same when the code moves. */
function keyOf({ kind, region }: Move): string {
  return `${kind} ${textOf(region.source, region).replace(/\s+/g, '')}`;
}

/** Regions that start alike and take the same values lose the same narrowing. */
function kinOf({ kind, region }: Move): string {
  return `${kind} ${textOf(region.source, region.first).replace(/\s+/g, '')} ${region.shape.kind}`;
}

/** Chooses and makes moves, and remembers which ones turned out not to work. */
export class Planner {
  /** Moves that failed after they were chosen. */
  readonly failures: Blocked[] = [];
  private readonly banned = new Set<string>();
  private readonly typeable = new WeakSet<Move>();
  private readonly candidates = new WeakMap<Target, Candidates>();
  private readonly used: string[] = [];

  constructor(private readonly context: CodemodContext) {}

  candidatesFor(target: Target): Candidates {
    let found = this.candidates.get(target);
    if (!found) this.candidates.set(target, (found = listCandidates(target, this.context)));
    return found;
  }

  /** Goes as far toward the limits as acceptable moves allow. */
  shorten(start: Split, accepts: (move: Move) => boolean): Split {
    let split = start;
    for (let round = 0; round < MAX_ROUNDS && !isWithinLimits(split.excess); round++) {
      const plan = this.plan(split, accepts);
      if (plan.length === 0) break;
      split = this.carryOut(plan, split);
    }
    return split;
  }

  /** Makes the next attempt differ from those so far. */
  avoidUsedMoves(): void {
    for (const key of this.used.splice(0)) this.banned.add(key);
  }

  /** Whether a signature can be written for it, which costs no new compilation. */
  canType(move: Move): boolean {
    if (this.typeable.has(move)) return true;
    const typed = withTypes(draftHelper(move.region, move.name), this.context.types, {
      returnType: false,
      typeArguments: false,
    });
    if (isRefusal(typed)) this.fail(move, typed);
    else this.typeable.add(move);
    return !isRefusal(typed);
  }

  private plan(split: Split, accepts: (move: Move) => boolean): readonly Move[] {
    const isOpen = (move: Move): boolean => !this.banned.has(keyOf(move)) && !this.banned.has(kinOf(move));
    const typeFailures = this.failures.filter(({ refusal }) => refusal.reason === 'type-error').length;
    if (typeFailures >= MAX_TYPE_FAILURES) return [];
    const moves = this.candidatesFor(split.target).moves.filter(
      (move) => accepts(move) && isOpen(move) && this.canType(move),
    );
    return choosePlan(moves, split.excess, this.context.thresholds.long_method);
  }

  /** In the order of the text, so that the helpers read in the order of their calls. Hoisting first shortens signatures. */
  private carryOut(plan: readonly Move[], start: Split): Split {
    const rank = ({ kind, region }: Move): number =>
      kind === 'hoist' ? region.range[0] - region.source.text.length : region.range[0];
    let split = start;
    for (const move of plan.toSorted((a, b) => rank(a) - rank(b))) {
      const next = split.apply(move);
      if (!next || isRefusal(next)) {
        this.fail(move, next);
        break;
      }
      this.used.push(keyOf(move));
      split = next;
    }
    return split;
  }

  private fail(move: Move, refusal: ExtractionRefusal | undefined): void {
    this.banned.add(refusal?.reason === 'type-error' ? kinOf(move) : keyOf(move));
    if (refusal) this.failures.push({ source: move.region.source, nodes: move.region.nodes, refusal });
  }
}
