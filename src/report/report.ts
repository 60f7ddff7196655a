import type { Risk } from '../../codemods/engine/risk.js';
import type { Finding, Severity, SmellType } from '../../codemods/smells/finding.js';
import type { Regression } from '../session/triage/known.js';
import type { Roi } from '../session/triage/roi.js';
import type { AppliedRefactoring, GateFailure, IssueOutcome, Metrics } from '../session/result.js';

export interface Place {
  readonly path: string;
  readonly startLine: number;
  readonly endLine: number;
}

/**
 * - found: nothing was tried.
 * - proposed: a dry run would make this change.
 * - kept, reverted, left: what a run did.
 */
export type Outcome = 'found' | 'proposed' | 'kept' | 'reverted' | 'left';

export interface EntryFix {
  readonly pattern: string;
  readonly risk?: Risk;
  readonly diff: string;
  readonly names?: readonly string[];
  readonly metrics?: Metrics;
}

/** One smell, and what became of it. */
export interface Entry {
  readonly outcome: Outcome;
  readonly id: string;
  readonly type: SmellType;
  readonly severity: Severity;
  readonly subject: string;
  readonly description: string;
  readonly place: Place;
  readonly others: readonly Place[];
  readonly metrics: Metrics;
  readonly worst?: Finding['worst'];
  readonly roi: Roi;
  readonly change?: Regression;
  readonly fix?: EntryFix;
  /** For a change that was made. */
  readonly applied?: AppliedRefactoring;
  /** What a change has left of the smell. */
  readonly remainder?: Entry;
  /** Why it is not fixed, or not wholly. */
  readonly reason?: string;
  readonly steps?: readonly string[];
  readonly reproduce?: string;
  readonly output?: string;
}

/** A check or a run, in the one shape that every format but JSON renders. */
export interface Report {
  readonly summary: string;
  /** True when nothing is left to do. */
  readonly clean: boolean;
  /** Grouped by outcome, and within each by falling ROI. */
  readonly entries: readonly Entry[];
  /** Those of `--issues`. */
  readonly issues?: readonly IssueOutcome[];
  /** Totals and evidence, a sentence each. */
  readonly facts: readonly string[];
  readonly blockers: readonly GateFailure[];
  readonly testOutput?: string;
  readonly warnings: readonly string[];
  readonly nextStep?: string;
  readonly minutesLostPerChange: number;
  /** For a check that counted every smell: its count, which the debt history does not hold. */
  readonly smellsNow?: number;
}

/** The smells that are still in the files, as they stand now. */
export function openEntries({ entries }: Report): Entry[] {
  return entries.flatMap((entry) => (entry.outcome === 'kept' ? (entry.remainder ?? []) : entry));
}
