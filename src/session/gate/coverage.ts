import type { GateFailure } from '../result.js';
import { percentCovered, type FileCoverage } from '../../checks/coverage/model.js';
import { sentence } from '../words.js';

export const LOW_COVERAGE = 'low-coverage';
export const UNKNOWN_COVERAGE = 'unknown-coverage';
const GO_WITHOUT = 'Or go on without: --min-coverage 0.';

export interface CoverageNeed {
  readonly minimum: number;
  /** The tests ran in a working copy. */
  readonly inCopy: boolean;
}

export function coverageFailure(
  path: string,
  file: FileCoverage,
  { minimum, inCopy }: CoverageNeed,
): GateFailure | undefined {
  if (minimum === 0) return undefined;
  if (file.kind !== 'measured') {
    const isStale = file.kind === 'stale';
    return {
      code: isStale ? 'stale-build' : UNKNOWN_COVERAGE,
      problem: sentence(isStale ? file.reason : `coverage is unknown: ${file.reason}`),
      remedy: `${file.remedy} ${GO_WITHOUT}`,
    };
  }
  const percent = percentCovered(file) ?? 0;
  if (percent >= minimum) return undefined;
  const unloaded = inCopy
    ? ' The tests never load the working copy of it; they may be reaching the original.'
    : ' The tests never load it, or their coverage settings leave it out.';
  return {
    code: LOW_COVERAGE,
    problem: `Line coverage of ${path} is ${percent}%, under the ${minimum}% that is needed.${file.loaded ? '' : unloaded}`,
    remedy: `Add tests for it, or lower the bar: --min-coverage ${Math.floor(percent)}. --allow-untested takes the fixes that compare as the same.`,
  };
}
