import type { FunctionNode, Range } from '../../syntax/ast.js';
import type { Source } from '../../syntax/source.js';
import type { Region } from '../../engine/region/region.js';

/** The function being shortened, in the current text. */
export interface Target {
  readonly source: Source;
  readonly fn: FunctionNode;
  /** The helpers taken out of it so far, and whether each one's call has to unpack what it returns. */
  readonly helpers: ReadonlyMap<string, { readonly isEncoded: boolean }>;
}

/** Up to this cost a move is one that a reviewer takes without a second look. */
const UNREMARKABLE_COST = 2.5;

/** What a move asks of a reviewer's goodwill. One awkward helper is forgiven; several together are not. */
export function strainOf({ cost }: Move): number {
  return Math.max(0, cost - UNREMARKABLE_COST);
}

/** One way to take code out of the target. */
export interface Move {
  /** "hoist" takes an inner function out whole, and passes it what it captured. */
  readonly kind: 'extract' | 'hoist';
  readonly region: Region;
  readonly name: string;
  /** The text that it changes; moves of one plan must not overlap. */
  readonly footprint: readonly Range[];
  /** What the target loses. */
  readonly lines: number;
  readonly complexity: number;
  /** How much a reviewer would mind it. The plainest move costs about 1. */
  readonly cost: number;
}
