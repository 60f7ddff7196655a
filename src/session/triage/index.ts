import { locationOf, reaches, SEVERITIES, type Finding } from '../../../codemods/smells/finding.js';
import type { Settings } from '../../project/config/settings.js';
import { readChurn, type Churn } from './churn.js';
import { filesOf, type Regression } from './known.js';
import { estimateRoi, type Roi } from './roi.js';

export interface Ranked {
  readonly finding: Finding;
  readonly roi: Roi;
  /** Set where findings were narrowed to what is new or worse. */
  readonly change?: Regression;
  /** Set for code that has no smell, and that a user wants lines extracted from all the same. */
  readonly isSmellFree?: true;
}

export interface Triage {
  /** By falling ROI. */
  readonly smells: readonly Ranked[];
  readonly warnings: readonly string[];
}

const SHALLOW_WARNING =
  'This is a shallow clone, so commits are undercounted and ROI is too low. Run `git fetch --unshallow`.';

function byFallingRoi(a: Ranked, b: Ranked): number {
  const severity = SEVERITIES.indexOf(b.finding.severity) - SEVERITIES.indexOf(a.finding.severity);
  const order =
    b.roi.multiplier - a.roi.multiplier ||
    severity ||
    b.roi.hours_saved_per_year - a.roi.hours_saved_per_year;
  return order || (locationOf(a.finding.span) < locationOf(b.finding.span) ? -1 : 1);
}

export function rank(findings: readonly Finding[], churn: Churn, settings: Settings): Ranked[] {
  const { min_severity: minimum, exclude_smells: excluded } = settings.refactorable_smells;
  return findings
    .filter((finding) => reaches(finding.severity, minimum) && !excluded.includes(finding.type))
    .map((finding) => {
      const commits = filesOf(finding).reduce(
        (most, path) => Math.max(most, churn.commits.get(path) ?? 0),
        0,
      );
      return { finding, roi: estimateRoi(finding, commits, settings.roi) };
    })
    .sort(byFallingRoi);
}

/** Ranks what reaches `min_severity`. A smell under `min_roi_multiplier` stays in: it is shown, not fixed. */
export function triage(
  root: string,
  findings: readonly Finding[],
  settings: Settings,
  cache = false,
): Triage {
  if (findings.length === 0) return { smells: [], warnings: [] };
  const churn = readChurn(root, cache);
  return { smells: rank(findings, churn, settings), warnings: churn.shallow ? [SHALLOW_WARNING] : [] };
}
