import { SMELLS } from '../../codemods/smells/descriptors.js';
import type { Risk } from '../../codemods/engine/risk.js';
import { locationOf, type Finding, type Severity, type SmellType } from '../../codemods/smells/finding.js';
import type { Ranked } from '../session/triage/index.js';
import { filesOf, type Regression } from '../session/triage/known.js';
import type { Roi } from '../session/triage/roi.js';
import { findRepository } from '../project/workspace/git.js';
import type { CheckResult } from './from-check.js';
import type { Metrics } from '../session/result.js';

export interface DetectedSmell {
  readonly id: string;
  readonly type: SmellType;
  /** `path:firstLine-lastLine`, from the project root. */
  readonly location: string;
  /** The second copy of a clone. */
  readonly duplicate_location?: string;
  /** All other copies of a clone, or other occurrences of a string. */
  readonly other_locations: readonly string[];
  readonly subject: string;
  readonly severity: Severity;
  readonly description: string;
  readonly suggested_refactoring: string;
  readonly metrics: Metrics;
  /** The metric that is furthest past its limit. */
  readonly worst: Finding['worst'];
  readonly roi: Roi;
  /** Present under `--staged`, `--since` or a baseline. */
  readonly change?: Regression;
}

/** What `check --format json` prints, and `apply` reads. */
export interface RefactoringRequest {
  readonly format_version: 1;
  readonly invocation_type: 'refactoring_request';
  readonly source_agent: string;
  readonly timestamp: string;
  readonly detected_smells: readonly DetectedSmell[];
  readonly context: {
    readonly test_coverage: null;
    readonly tests_passing: null;
    readonly version_control: 'git' | null;
    readonly criticality: 'medium';
    readonly files_affected: readonly string[];
    readonly files_scanned: number;
    /** How many more smells there are, which the baseline accepts. */
    readonly smells_in_baseline: number;
  };
  readonly request_parameters: {
    readonly comprehensive_verification: boolean;
    readonly risk_tolerance: Risk;
    readonly user_approved: boolean;
  };
  readonly warnings: readonly string[];
}

export function detectedSmell({ finding, roi, change }: Ranked): DetectedSmell {
  const others = finding.others.map(locationOf);
  return {
    id: finding.id,
    type: finding.type,
    location: locationOf(finding.span),
    ...(finding.type === 'duplicate_code' && { duplicate_location: others[0] }),
    other_locations: others,
    subject: finding.subject,
    severity: finding.severity,
    description: finding.description,
    suggested_refactoring: SMELLS[finding.type].refactoring,
    metrics: finding.metrics,
    worst: finding.worst,
    roi,
    ...(change && { change }),
  };
}

export function requestOf(result: CheckResult, root: string, risk: Risk = 'medium'): RefactoringRequest {
  return {
    format_version: 1,
    invocation_type: 'refactoring_request',
    source_agent: 'refactor-trigger',
    timestamp: new Date().toISOString(),
    detected_smells: result.smells.map(detectedSmell),
    context: {
      test_coverage: null,
      tests_passing: null,
      version_control: findRepository(root) ? 'git' : null,
      criticality: 'medium',
      files_affected: [...new Set(result.smells.flatMap(({ finding }) => filesOf(finding)))].sort(),
      files_scanned: result.filesScanned,
      smells_in_baseline: result.inBaseline,
    },
    request_parameters: { comprehensive_verification: false, risk_tolerance: risk, user_approved: false },
    warnings: result.warnings,
  };
}

export function renderJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
