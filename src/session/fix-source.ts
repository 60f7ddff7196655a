import type { Snapshot, Fix, Refusal } from '../../codemods/engine/contract.js';
import type { Finding } from '../../codemods/smells/finding.js';

/** A fix that was turned down, and why. */
export interface FailedFix {
  /** The name of the source that proposed it. */
  readonly source: string;
  readonly fix: Fix;
  /** "coverage": the tests pass, but did not run the changed lines of a fix that needs them to. */
  readonly stage:
    'scope' | 'parse' | 'metrics' | 'types' | 'lint' | 'comparison' | 'checks' | 'tests' | 'coverage';
  readonly message: string;
  /** The end of the failing command's output. */
  readonly output?: string;
}

export interface FixRequest {
  /** As it stands in the text that `context.read` gives now. */
  readonly finding: Finding;
  readonly context: Snapshot;
  /**
   * What has failed for this smell so far, oldest first. The list is live: when a source is resumed after
   * yielding a fix, the last entry says why that fix was turned down.
   */
  readonly failures: readonly FailedFix[];
  /** What the sources before this one refused with. Live as well. */
  readonly refusals: readonly Refusal[];
  /** Aborts on Ctrl-C and at the run's timeout. */
  readonly signal: AbortSignal;
  /** Runs long synchronous work so that those two can cut into it. */
  readonly preemptibly?: <T>(work: () => T) => T;
}

export interface PlanningStart {
  /** The smells that passed the gate, by falling ROI. Planning ends once `limit` of them have a fix. */
  readonly findings: readonly Finding[];
  readonly limit: number;
  readonly context: Snapshot;
  readonly signal: AbortSignal;
  /** Shows a line now, on the progress stream. */
  readonly note: (line: string) => void;
  /** Adds a warning to the result. */
  readonly warn: (line: string) => void;
}

/** Something other than the built-in codemods that can fix a smell. Every fix goes through the same checks. */
export interface FixSource {
  readonly name: string;
  /** Asked before the built-in codemods, or only when they have nothing that passes the static checks. */
  readonly order: 'before' | 'after';
  /** True for a model: its `high` risk fixes stay only if the tests ran them, and test failures come back to it. */
  readonly isModel?: boolean;
  /** True when the built-in codemods write its fixes, which may then add a shared module as theirs do. */
  readonly usesCodemods?: boolean;
  /** True when a user chose its fix, which is then taken if it is safe: ready or not, and whatever the metrics say. */
  readonly isChosen?: boolean;
  /** Called once, after the gate and before any other call. Never on a run that only reports. */
  begin?(start: PlanningStart): Promise<void> | void;
  /**
   * Yields fixes, best first; the runner stops at the first that passes the static checks. It asks again, with
   * `failures` filled, after a revert (always for a model, else under `retry_on_failure`), and when an earlier
   * change to the same text was taken back.
   */
  propose(request: FixRequest): AsyncIterable<Fix | Refusal>;
  /** May improve a built-in fix that passed the static checks. If the result fails them, the original is used. */
  polish?(fix: Fix, request: FixRequest): Promise<Fix>;
}
