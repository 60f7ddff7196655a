import { forEachSmell } from '../../../codemods/smells/descriptors.js';
import type { Risk } from '../../../codemods/engine/risk.js';
import {
  DEFAULT_THRESHOLDS,
  type Severity,
  type SmellType,
  type Thresholds,
} from '../../../codemods/smells/finding.js';

/** A command that a change must pass, or with `expect: "fail"` must fail. */
export interface CommandCheck {
  readonly name: string;
  /** `{files}` stands for the changed files. */
  readonly command: string;
  /** A glob; without it the check applies to every change. */
  readonly files?: string;
  readonly expect: 'pass' | 'fail';
  /** A regular expression that the command's output must match. */
  readonly output?: string;
}

/** One of the user's own jscodeshift transforms. */
export interface UserCodemod {
  readonly smell: SmellType;
  /** Relative to the project root. */
  readonly transform: string;
  readonly risk: Risk;
}

export interface Settings {
  readonly ignore: readonly string[];
  readonly refactoring_trigger: {
    readonly enabled: boolean;
    readonly ask_before_invoking: boolean;
    readonly auto_invoke_conditions: {
      readonly min_roi_multiplier: number;
      readonly max_risk: Risk;
      readonly min_test_coverage: number;
    };
    readonly timeout_seconds: number;
    readonly retry_on_failure: boolean;
  };
  readonly prerequisites: {
    readonly require_tests_passing: boolean;
    readonly require_version_control: boolean;
    readonly min_test_coverage: number;
    readonly protected_paths: readonly string[];
    readonly protected_branches: readonly string[];
    readonly blocking_rules: readonly string[];
  };
  readonly refactorable_smells: {
    readonly min_severity: Severity;
    readonly exclude_smells: readonly SmellType[];
    readonly max_smells_per_invocation: number;
    readonly min_roi_multiplier: number;
  };
  readonly thresholds: Thresholds;
  readonly roi: {
    readonly minutes_lost_per_change: number;
    readonly minutes_invested: Readonly<Record<SmellType, number>>;
  };
  readonly verification: {
    readonly test_command: string | null;
    readonly test_timeout_seconds: number;
    readonly coverage_file: string | null;
    readonly checks: readonly CommandCheck[];
    readonly quint: { readonly max_samples: number; readonly max_steps: number };
  };
  readonly codemods: readonly UserCodemod[];
  readonly llm: {
    readonly enabled: boolean;
    readonly model: string;
    readonly soft_limit: number;
    readonly hard_limit: number;
    readonly max_tokens_per_run: number;
  };
}

/** Kept apart from the schema, so that a project with no settings file never loads zod. */
export const DEFAULT_SETTINGS: Settings = {
  ignore: [],
  refactoring_trigger: {
    enabled: true,
    ask_before_invoking: true,
    auto_invoke_conditions: { min_roi_multiplier: 50, max_risk: 'low', min_test_coverage: 80 },
    timeout_seconds: 3600,
    retry_on_failure: false,
  },
  prerequisites: {
    require_tests_passing: true,
    require_version_control: true,
    min_test_coverage: 70,
    protected_paths: [],
    protected_branches: [],
    blocking_rules: ['no-eval', 'no-implied-eval', 'no-new-func', 'security/*'],
  },
  refactorable_smells: {
    min_severity: 'important',
    exclude_smells: [],
    max_smells_per_invocation: 10,
    min_roi_multiplier: 1,
  },
  thresholds: DEFAULT_THRESHOLDS,
  roi: {
    minutes_lost_per_change: 30,
    minutes_invested: forEachSmell(({ minutes }) => minutes),
  },
  verification: {
    test_command: null,
    test_timeout_seconds: 600,
    coverage_file: null,
    checks: [],
    quint: { max_samples: 1000, max_steps: 20 },
  },
  codemods: [],
  llm: {
    enabled: false,
    model: 'claude-sonnet-5-6',
    soft_limit: 8,
    hard_limit: 16,
    max_tokens_per_run: 500_000,
  },
};
