import { editsBetween } from '../../project/snapshot/project-state.js';
import type { Check } from '../static/check.js';
import { compareEdits } from './index.js';
import { describeVerdict, type Verdict } from './result.js';

export interface ComparisonCheckOptions {
  readonly root: string;
  /** Makes "unknown" a problem too. */
  readonly needsSame: boolean;
  readonly signal?: AbortSignal;
  readonly onVerdict?: (verdict: Verdict) => void;
}

/** The one check that runs the changed code, so it comes last. Its problem holds the counterexample. */
export function comparisonCheck({ root, needsSame, signal, onVerdict }: ComparisonCheckOptions): Check {
  return {
    stage: 'comparison',
    fault: needsSame ? 'it does not compare as the same' : 'it changes behaviour',
    async run(before, after) {
      const edits = editsBetween(before, after);
      const comparison = await compareEdits({ root, edits, read: (path) => before.read(path), signal });
      onVerdict?.(comparison.verdict);
      const passes = comparison.verdict === 'same' || (comparison.verdict === 'unknown' && !needsSame);
      return passes ? [] : [{ message: describeVerdict(comparison) }];
    },
  };
}
