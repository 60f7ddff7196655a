import { overlaps, type Range } from '../../syntax/ast.js';
import { textOf } from '../../syntax/source.js';
import { isRefusal, type Snapshot } from '../../engine/contract.js';
import { describeHelper } from '../../engine/extraction/helper.js';
import { passesTypeCheck, type Rigour } from '../../engine/extraction/index.js';
import type { ExtractionRefusal } from '../../engine/region/refusals.js';
import { withTypes } from '../../engine/extraction/signature.js';
import type { TypeOracle } from '../../engine/type-oracle.js';
import { listCandidates, type Blocked, type Candidates } from './candidates.js';
import type { Move, Target } from './move.js';
import { choosePlan, isWithinLimits, type Excess } from './search.js';
import type { Split } from './split.js';

/** What an attempt tries to reach, and with which moves. */
export interface Goal {
  /** The limits that count; by default both. */
  readonly only?: keyof Excess;
  accepts(move: Move): boolean;
  isMetBy(split: Split): boolean;
}

/** Each round can take code that the last one made small enough. */
const MAX_ROUNDS = 10;
/** How many versions of one function may be surveyed, over all attempts. */
const MAX_SURVEYS = 16;
/** A failed type check is the dearest thing that planning does. */
const MAX_TYPE_FAILURES = 6;

/** The functions around one function meet the same regions, and would repeat its failed type checks. */
const illTyped = new WeakMap<TypeOracle, Map<string, ExtractionRefusal>>();

/** Stays the same when the code moves. */
function keyOf({ kind, region }: Move): string {
  return `${kind} ${region.source.path} ${region.home.kind} ${textOf(region.source, region).replace(/\s+/g, '')}`;
}

/** Regions that are mostly the same lose the same narrowing. */
function isKin(a: Move, b: Move): boolean {
  const [one, other] = [a.region.range, b.region.range];
  const size = (range: Range): number => range[1] - range[0];
  const shared = Math.min(one[1], other[1]) - Math.max(one[0], other[0]);
  const isAlike =
    a.kind === b.kind &&
    a.region.home.kind === b.region.home.kind &&
    a.region.shape.kind === b.region.shape.kind;
  return isAlike && overlaps(one, other) && shared >= 0.7 * Math.max(size(one), size(other));
}

export function remaining({ excess }: Split, only: Goal['only']): Excess {
  return only ? { lines: 0, complexity: 0, [only]: excess[only] } : excess;
}

/** Chooses and makes moves, and remembers which ones turned out not to work. */
export class Planner {
  /** Moves that could not be made after all. */
  readonly failures: Blocked[] = [];
  private readonly banned = new Set<string>();
  private readonly illTyped: Map<string, ExtractionRefusal>;
  private readonly typeable = new WeakSet<Move>();
  private readonly candidates = new WeakMap<Target, Candidates>();
  private readonly used: string[] = [];
  private typeFailures = 0;
  private surveys = 0;

  constructor(private readonly context: Snapshot) {
    const { types } = context;
    this.illTyped = (types && illTyped.get(types)) ?? new Map<string, ExtractionRefusal>();
    if (types) illTyped.set(types, this.illTyped);
  }

  candidatesFor(target: Target): Candidates {
    let found = this.candidates.get(target);
    if (!found) this.candidates.set(target, (found = listCandidates(target, this.context)));
    return found;
  }

  /** A split that is good enough and adds no type error. Each stage is tried only once the cheaper one has worked. */
  attempt(start: Split, goal: Goal): Split | undefined {
    const { types } = this.context;
    const tried = (rigour: Rigour): Split | undefined => {
      this.used.length = 0;
      const split = this.shorten(start, goal, rigour);
      return split.hasChanged && goal.isMetBy(split) ? split : undefined;
    };
    if (!types?.checks(start.target.source.path)) return tried('typed');
    const typed = tried('untyped') && tried('typed');
    return typed && !passesTypeCheck(types, typed.target.source) ? tried('checked') : typed;
  }

  private shorten(start: Split, goal: Goal, rigour: Rigour): Split {
    let split = start;
    for (let round = 0; round < MAX_ROUNDS && !isWithinLimits(remaining(split, goal.only)); round++) {
      const plan = this.plan(split, goal, rigour);
      if (plan.length === 0) break;
      split = this.carryOut(plan, split, rigour);
    }
    return split;
  }

  /** Makes the next attempt differ from those so far. */
  avoidUsedMoves(): void {
    for (const key of this.used.splice(0)) this.banned.add(key);
  }

  /** Whether a signature can be written for it, which takes no new compilation. */
  canType(move: Move): boolean {
    if (this.typeable.has(move)) return true;
    const plain = { returnType: false, typeArguments: false };
    const typed =
      this.illTyped.get(keyOf(move)) ??
      withTypes(describeHelper(move.region, move.name), this.context.types, plain);
    if (isRefusal(typed)) this.fail(move, typed);
    else this.typeable.add(move);
    return !isRefusal(typed);
  }

  private plan(split: Split, goal: Goal, rigour: Rigour): readonly Move[] {
    const isChecked = this.context.types?.checks(split.target.source.path) === true;
    const isFirstStage = rigour === 'untyped' || !isChecked;
    const checksTypes = rigour !== 'untyped' || !split.hasChanged;
    // What a cheaper stage has reached, a dearer one may always repeat.
    const isSpent = !this.candidates.has(split.target) && isFirstStage && ++this.surveys > MAX_SURVEYS;
    if (isSpent || this.typeFailures >= MAX_TYPE_FAILURES) return [];
    const open = this.candidatesFor(split.target).moves.filter(
      (move) => goal.accepts(move) && !this.banned.has(keyOf(move)),
    );
    const choose = (moves: readonly Move[]): readonly Move[] =>
      choosePlan(moves, remaining(split, goal.only), this.context.thresholds.long_method);
    const first = choose(open);
    return !checksTypes || first.every((move) => this.canType(move))
      ? first
      : choose(open.filter((move) => this.canType(move)));
  }

  /** In the order of the text, so that the helpers read in the order of their calls. Hoisting first shortens signatures. */
  private carryOut(plan: readonly Move[], start: Split, rigour: Rigour): Split {
    const rank = ({ kind, region }: Move): number =>
      region.range[0] - (kind === 'hoist' ? region.source.text.length : 0);
    let split = start;
    for (const move of plan.toSorted((a, b) => rank(a) - rank(b))) {
      const next = split.apply(move, { rigour });
      if (next && !isRefusal(next)) {
        this.used.push(keyOf(move));
        split = next;
        continue;
      }
      this.fail(move, next);
      if (next?.reason === 'type-error') this.noteTypeError(move, start.target, next);
      break;
    }
    return split;
  }

  private noteTypeError(move: Move, target: Target, refusal: ExtractionRefusal): void {
    this.typeFailures++;
    for (const other of this.candidatesFor(target).moves.filter((each) => isKin(move, each))) {
      this.illTyped.set(keyOf(other), refusal);
      this.banned.add(keyOf(other));
    }
  }

  private fail(move: Move, refusal: ExtractionRefusal | undefined): void {
    this.banned.add(keyOf(move));
    if (refusal) this.failures.push({ source: move.region.source, nodes: move.region.nodes, refusal });
  }
}
