import type { Risk } from '../../codemods/engine/risk.js';
import type { Severity } from '../../codemods/smells/finding.js';
import type { Settings } from '../project/config/settings.js';
import type { Format } from '../report/formats.js';

/** The flags of every command, checked. Those that name a file or folder are absolute. */
export interface Flags {
  readonly format: Format;
  readonly cache: boolean;
  /** `--yes` or `--fix`. */
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly eager?: boolean;
  readonly allowUntested?: boolean;
  readonly all?: boolean;
  readonly only?: readonly string[];
  readonly option?: string;
  readonly name?: readonly string[];
  readonly type?: readonly string[];
  readonly max?: number;
  readonly minSeverity?: Severity;
  readonly minRoi?: number;
  readonly maxRisk?: Risk;
  readonly minCoverage?: number;
  readonly staged?: boolean;
  readonly since?: string;
  /** False under `--no-tests`. */
  readonly tests?: boolean;
  readonly strict?: boolean;
  readonly config?: string;
  readonly llm?: boolean;
  readonly commit?: boolean;
  readonly outputDir?: string;
  readonly issues?: string;
  readonly findings?: string;
  readonly output?: string;
  readonly verbose?: boolean;
  readonly hook?: boolean;
  readonly agent?: boolean;
  readonly maxImplementationAttempts?: number;
  readonly maxVerificationIterations?: number;
}

/** The settings, with the flags that override one laid over them. */
export function applyFlags(settings: Settings, flags: Partial<Flags>): Settings {
  const { refactorable_smells: smells, prerequisites, llm } = settings;
  return {
    ...settings,
    refactorable_smells: {
      ...smells,
      min_severity: flags.minSeverity ?? smells.min_severity,
      max_smells_per_invocation: flags.max ?? smells.max_smells_per_invocation,
      min_roi_multiplier: flags.minRoi ?? smells.min_roi_multiplier,
    },
    prerequisites: {
      ...prerequisites,
      min_test_coverage: flags.minCoverage ?? prerequisites.min_test_coverage,
    },
    llm: { ...llm, enabled: flags.llm ?? llm.enabled },
  };
}
