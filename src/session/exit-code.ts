import type { RunResult } from './result.js';

/** In a hook, a run that changed files stops the commit, so that the user can review them. */
export function exitCodeOf(result: RunResult, { staged = false, outputDir = '' } = {}): number {
  if (result.interrupted) return 130;
  const needsReview = staged && !outputDir && result.refactorings_applied.length > 0;
  return result.status === 'error' || result.smells_left > 0 || needsReview ? 1 : 0;
}
