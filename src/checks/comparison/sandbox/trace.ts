import type { Chosen } from './choices.js';
import type { ShapeId } from './protocol.js';

/** Thrown at every probe once a run is over, so that no `catch` can keep it going. */
const OVER = Symbol('the run is over');
const MOST_OPERANDS = 300;
const EVENT_STEPS = 10;

/** The two sides of a comparison that the code made. */
export interface Operands {
  readonly probe: number;
  readonly left: Chosen;
  readonly right: Chosen;
}

export interface TraceEvent {
  readonly text: string;
  /** How many calls the driver had made. */
  readonly step: number;
}

/** Errors that the code made on purpose, as against those that the engine raised. */
export const deliberateErrors = new WeakSet<object>();

function isComparable(value: unknown): value is Chosen {
  return typeof value === 'string' || (typeof value === 'number' && Number.isFinite(value));
}

/** What one version did in one trial. */
export class Trace {
  readonly events: TraceEvent[] = [];
  /** How often each probe was passed. */
  readonly hits = new Map<number, number>();
  readonly operands: Operands[] = [];
  /** The keys that it looked up. */
  readonly sought = new Set<string>();
  /** What the outside answered, for a counterexample to tell. */
  readonly answers: string[] = [];
  /** The hooks of other modules that it called. */
  readonly hooks: string[] = [];
  readonly doubts = new Set<string>();
  /** The first error that the engine raised. */
  crash: Error | undefined;
  /** The probe that had been passed last by then. */
  crashedAt: number | undefined;
  /** It has put in order two values that have none, such as a number and undefined. */
  hasCoerced = false;
  ending: 'exhausted' | 'exited' | undefined;
  steps = 0;
  /** The sandbox's own work on its behalf, in steps' worth. It limits the search, not the run. */
  overhead = 0;
  step = 0;
  /** Above zero while a module that did not change is loading. */
  muted = 0;
  /** The call that is about to be made. */
  site: { probe: number; name: string } | undefined;
  private last: number | undefined;

  constructor(
    private readonly limit: number,
    /** What calls gave in the old version, where their types are known, by key. */
    readonly shapes: Map<string, ShapeId>,
  ) {}

  record(text: string): void {
    if (this.muted > 0 || this.ending) return;
    this.events.push({ text, step: this.step });
    this.steps += EVENT_STEPS;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > this.limit) this.ending ??= 'exhausted';
    if (this.ending) throw OVER;
  }

  exit(): never {
    this.ending ??= 'exited';
    throw OVER;
  }

  hit(probe: number): void {
    this.spend(1);
    this.hits.set(probe, (this.hits.get(probe) ?? 0) + 1);
    this.last = probe;
  }

  compared(probe: number, left: unknown, right: unknown): void {
    const isOfUse = typeof left === typeof right && this.operands.length < MOST_OPERANDS;
    if (isOfUse && isComparable(left) && isComparable(right)) this.operands.push({ probe, left, right });
  }

  /** Notes an error that the engine raised, such as for a read of undefined, and says whether this is one. */
  noteCrash(error: unknown): boolean {
    const isOverflow = error instanceof RangeError && error.message.includes('call stack');
    const isNative = error instanceof TypeError || error instanceof ReferenceError || isOverflow;
    if (!isNative || deliberateErrors.has(error) || 'code' in error) return false;
    if (!this.crash) [this.crash, this.crashedAt] = [error, this.last];
    return true;
  }
}
