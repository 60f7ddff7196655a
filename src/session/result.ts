import type { Evidence } from '../checks/evidence.js';
import type { Risk } from '../../codemods/engine/risk.js';
import type { Finding, Severity, SmellType } from '../../codemods/smells/finding.js';
import type { Regression } from './triage/known.js';
import type { Roi } from './triage/roi.js';

export type { Evidence };

export type Metrics = Readonly<Record<string, number>>;

/** A smell as it was found, before any change. */
export interface SmellEntry {
  readonly id: string;
  readonly smell: SmellType;
  readonly location: string;
  /** The other copies of a clone. */
  readonly other_locations: readonly string[];
  readonly subject: string;
  readonly severity: Severity;
  readonly description: string;
  readonly metrics_before: Metrics;
  readonly worst: Finding['worst'];
  readonly roi: Roi;
  /** Set where smells were narrowed to what is new or worse. */
  readonly change?: Regression;
}

export interface AppliedRefactoring extends SmellEntry {
  readonly pattern: string;
  readonly risk: Risk;
  /** "codemod", or the name of another source of fixes. */
  readonly source: string;
  readonly files_modified: readonly string[];
  readonly evidence: Evidence;
  /** What running both versions showed; null if they were not run. A change that differs is never kept. */
  readonly comparison: 'same' | 'unknown' | null;
  /** How many of the changed lines that can run did run; null without coverage data. */
  readonly changed_lines: { readonly run: number; readonly total: number } | null;
  readonly methods_extracted: readonly string[];
  readonly shared_method_created?: string;
  readonly guard_clauses_added: number;
  readonly metrics_after: Metrics;
  /** False when the smell is smaller but still past its limit; it then stands in `recommendations` too. */
  readonly resolved: boolean;
  /** Other smells that went away with this change. They count in `smells_fixed`. */
  readonly also_fixed: readonly SmellEntry[];
  /** A unified diff against the text that the entries before it left. */
  readonly diff: string;
  readonly commit?: string;
}

export interface RevertedRefactoring extends SmellEntry {
  readonly pattern: string;
  readonly reason: string;
  /** Applies the saved patch and runs the command that failed. */
  readonly reproduce: string;
  /** The end of that command's output. */
  readonly output: string;
  readonly diff: string;
}

/** A smell that is still there. */
export interface Recommendation extends SmellEntry {
  /** A stable kebab-case name: a codemod's refusal, or one of the runner's such as "low-coverage". */
  readonly code: string;
  readonly reason: string;
  readonly steps: readonly string[];
  /** Set where a fix is at hand but was not applied. */
  readonly fix?: { readonly pattern: string; readonly risk: Risk; readonly diff: string };
}

export interface GateFailure {
  /** A stable kebab-case name, such as "tests-failing". */
  readonly code: string;
  readonly problem: string;
  readonly remedy: string;
}

export interface ResultDetails {
  readonly failing_tests?: number | null;
  readonly test_output?: string;
  readonly prerequisites?: readonly GateFailure[];
}

/** What a run did, exactly as `--format json` prints it. What was not measured is null. */
export interface RunResult {
  readonly format_version: 1;
  readonly status: 'success' | 'error' | 'cancelled' | 'not_invoked';
  readonly error_type?: 'prerequisite_failure' | 'refactoring_failure' | 'timeout';
  readonly message: string;
  readonly details?: ResultDetails;
  /** The next step. */
  readonly recommendation?: string;
  readonly smells_found: number;
  readonly smells_fixed: number;
  readonly smells_failed: number;
  readonly smells_left: number;
  /** Of those left, the ones whose fix is safe but waits for a name or a decision. */
  readonly smells_waiting: number;
  /** Those that got a `refactor-ignore` comment in the picker. They count as neither fixed nor left. */
  readonly smells_declined: number;
  /** In the order in which they were made. On a dry run, those that would be. */
  readonly refactorings_applied: readonly AppliedRefactoring[];
  readonly refactorings_reverted: readonly RevertedRefactoring[];
  /** Every smell that is left, reverted ones included, by falling ROI. Locations are those after the run. */
  readonly recommendations: readonly Recommendation[];
  readonly overall_metrics: {
    /** Cognitive complexity of all the functions that the kept changes touched or made, summed. */
    readonly complexity_before: number;
    readonly complexity_after: number;
    /** Of that sum; below 0 when it rose. */
    readonly improvement_percentage: number;
    /** Of the most complex one among those functions. */
    readonly worst_complexity_before: number;
    readonly worst_complexity_after: number;
    readonly tests_passing: boolean | null;
    readonly files_modified: number;
    readonly time_invested_minutes: number;
  };
  readonly verification: {
    readonly tests_passed: boolean | null;
    readonly behavior_preserved: boolean | null;
    readonly metrics_improved: boolean | null;
    readonly test_command: string | null;
    readonly test_runs: number;
    /** Line coverage in percent of the files with smells, before any change. */
    readonly coverage: Readonly<Record<string, number | null>>;
  };
  readonly roi: {
    readonly time_invested: string;
    readonly estimated_savings: string;
    readonly roi_multiplier: number;
  };
  readonly warnings: readonly string[];
  /** With `--issues`: each open issue of that report, in its order. */
  readonly issues?: readonly IssueOutcome[];
  /** Files that were not scanned. */
  readonly skipped?: readonly { readonly path: string; readonly reason: string; readonly message: string }[];
  /** Requests and tokens, when a model was asked. */
  readonly llm?: Readonly<Record<string, number>>;
  readonly duration_seconds: number;
  /** Stopped by a signal. */
  readonly interrupted?: true;
  /** On a dry run only: all changes as one patch that `git apply` takes. */
  readonly patch?: string;
  /** Where the changed files went, when the originals were left alone. */
  readonly output_dir?: string;
}

/** What became of one issue of another tool. */
export interface IssueOutcome {
  /** Sonar's id for it. */
  readonly key?: string;
  readonly rule: string;
  /** `path:line`, before the run. */
  readonly location: string;
  readonly message: string;
  /**
   * - closed: the rule counts as we do, and nothing that is left of the code is past its limit. On a dry run, would_close.
   * - unknown: the smell is gone, but the rule counts in another way.
   * - other_rule: it is about none of our smells.
   */
  readonly status: 'closed' | 'would_close' | 'unknown' | 'open' | 'other_rule';
  readonly reason?: string;
  readonly smell_id?: string;
}
