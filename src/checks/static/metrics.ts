import { deadSuppressions } from '../../../codemods/smells/dead-suppressions.js';
import type { Finding, Thresholds } from '../../../codemods/smells/finding.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { editsBetween } from '../../project/snapshot/project-state.js';
import { spansOf } from '../../project/snapshot/lineage.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import type { Problem, SyncCheck } from './check.js';

/** A suggestion is measured from here, as a share of its limit, so that bringing one down counts. */
const SUGGESTION_FLOOR = 0.5;
/** Stands in for a limit of 0. */
const LEAST_LIMIT = 0.5;

/** How far past its limits a finding is. A clone counts each line that stands more than once. */
function burdenOf(finding: Finding, thresholds: Thresholds, floor: number): number {
  if (finding.type === 'duplicate_code') {
    return spansOf(finding).reduce((sum, { startLine, endLine }) => sum + endLine - startLine + 1, 0);
  }
  const limits: [string, number][] = Object.entries(thresholds[finding.type]);
  const excesses = limits.map(
    ([metric, limit]) => (finding.metrics[metric] ?? 0) / Math.max(limit, LEAST_LIMIT) - floor,
  );
  return excesses.reduce((sum, excess) => sum + Math.max(0, excess), 0);
}

function addedSmells(before: ProjectSnapshot, after: ProjectSnapshot): Problem[] {
  if (after.findings.length <= before.findings.length) return [];
  const known = new Set(before.findings.map(({ id }) => id));
  const added = after.findings.filter(({ id }) => !known.has(id));
  return added.map(({ description }) => ({ message: `it raises the count of smells: ${description}` }));
}

/** For the fix of one smell, which must bring it down and add no more smells than it removes. */
export function improvementCheck(finding: Finding, thresholds: Thresholds): SyncCheck<ProjectSnapshot> {
  return {
    stage: 'metrics',
    fault: 'it is no improvement',
    run(before, after) {
      const origin = before.originOf(finding) ?? finding;
      const floor = finding.severity === 'suggestion' ? SUGGESTION_FLOOR : 1;
      const burden = (snapshot: ProjectSnapshot): number =>
        snapshot.remainsOf(origin).reduce((sum, remnant) => sum + burdenOf(remnant, thresholds, floor), 0);
      const [remnant] = after.remainsOf(origin);
      if (!remnant || burden(after) < burden(before)) return addedSmells(before, after);
      return [{ message: `it does not bring the metric down: ${remnant.description}` }];
    },
  };
}

function deadSuppressionsIn(path: string, text: string | undefined, thresholds: Thresholds): number {
  const source = parseSource(path, text ?? '');
  return isParseFailure(source) ? 0 : deadSuppressions(source, thresholds);
}

/** A smell that the team has accepted in a comment must not go as a side effect, and leave the comment behind. */
export function acceptedSmellsCheck(thresholds: Thresholds): SyncCheck {
  return {
    stage: 'metrics',
    fault: 'it changes code that a comment accepts as it is',
    run(before, after) {
      const edits = editsBetween(before, after).map(({ path, before: old, after: now }) => {
        const dead = deadSuppressionsIn(path, now, thresholds);
        return { path, gain: dead && dead - deadSuppressionsIn(path, old, thresholds) };
      });
      const message = 'would hold a suppression with nothing to suppress, so remove that comment first';
      return edits.filter(({ gain }) => gain > 0).map(({ path }) => ({ path, message }));
    },
  };
}
