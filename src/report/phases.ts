import { descriptorOf, SMELLS } from '../../codemods/smells/descriptors.js';
import type { Risk } from '../../codemods/engine/risk.js';
import { overlaps } from '../../codemods/syntax/ast.js';
import {
  locationOf,
  type Finding,
  type Severity,
  type SmellType,
  type Span,
} from '../../codemods/smells/finding.js';
import type { Settings } from '../project/config/settings.js';
import type { Preview } from './from-check.js';
import type { Metrics } from '../session/result.js';
import type { Ranked } from '../session/triage/index.js';
import { filesOf } from '../session/triage/known.js';
import { totalRoi, type Roi } from '../session/triage/roi.js';

export interface PlanItem {
  /** Its place in the whole plan, from 1. */
  readonly number: number;
  readonly id: string;
  readonly smell: SmellType;
  readonly severity: Severity;
  readonly location: string;
  readonly files: readonly string[];
  readonly problem: string;
  readonly remedy: {
    readonly pattern: string;
    /** True when a codemod has a fix that passes the static checks and reaches the limits. */
    readonly automatic: boolean;
    readonly names: readonly string[];
    readonly reason?: string;
    readonly steps: readonly string[];
  };
  /** An estimate. */
  readonly impact: Roi;
  readonly effort_minutes: number;
  readonly risk: Risk;
  /** The numbers of earlier items that edit the same lines. */
  readonly depends_on: readonly number[];
  readonly metrics_before: Metrics;
  /** What the codemod reaches, or else the limits. */
  readonly metrics_target: Metrics;
}

export interface Phase {
  readonly title: string;
  readonly description: string;
  readonly items: readonly PlanItem[];
  readonly totals: { readonly items: number; readonly automatic: number } & ReturnType<typeof totalRoi>;
}

export interface PhasedPlan {
  readonly format_version: 1;
  readonly phases: readonly Phase[];
  readonly metrics: { readonly before: Metrics; readonly target: Metrics };
  readonly warnings: readonly string[];
}

const PHASES = [
  { title: 'Phase 1: Quick wins', description: 'A codemod can fix these, at low risk.' },
  { title: 'Phase 2: Structural changes', description: 'These cross files or an await, or need a person.' },
  { title: 'Phase 3: Optional', description: 'These are within their limits, or hardly pay.' },
];

/** What each of the plan's own metrics is the greatest value of. */
const PEAKS = {
  longest_function_lines: 'lines',
  highest_complexity: 'complexity',
  deepest_nesting: 'nesting_depth',
  most_boolean_operators: 'boolean_operators',
};

function phaseOf({ finding, roi }: Ranked, preview: Preview | undefined, settings: Settings): number {
  if (finding.severity === 'suggestion' || roi.multiplier < settings.refactorable_smells.min_roi_multiplier)
    return 2;
  return isAutomatic(preview) && preview?.fix?.risk === 'low' ? 0 : 1;
}

/** The most that each metric may be once a smell is gone. */
export function targetsOf(type: SmellType, { thresholds }: Settings): Metrics {
  return descriptorOf(type).targets ?? thresholds[type];
}

function isAutomatic(preview: Preview | undefined): boolean {
  return preview?.fix !== undefined && preview.reason === undefined;
}

function targetOf({ type, metrics }: Finding, settings: Settings, preview?: Preview): Metrics {
  const reached = (metric: string): number => preview?.fix?.metrics?.[metric] ?? metrics[metric] ?? 0;
  return Object.fromEntries(
    Object.entries(targetsOf(type, settings)).map(([metric, limit]) => [
      metric,
      Math.min(limit, reached(metric)),
    ]),
  );
}

/** For each finding, the numbers of the earlier ones that share lines with it. */
function dependenciesOf(findings: readonly Finding[]): number[][] {
  const earlier = new Map<string, { span: Span; number: number }[]>();
  return findings.map((finding, index) => {
    const spans = [finding.span, ...finding.others];
    const touching = spans.flatMap(({ path, range }) =>
      (earlier.get(path) ?? []).filter(({ span }) => overlaps(span.range, range)),
    );
    for (const span of spans)
      earlier.set(span.path, [...(earlier.get(span.path) ?? []), { span, number: index + 1 }]);
    return [...new Set(touching.map(({ number }) => number))].sort((a, b) => a - b);
  });
}

function itemOf(
  { finding, roi }: Ranked,
  settings: Settings,
  preview: Preview = {},
): Omit<PlanItem, 'number' | 'depends_on'> {
  const { fix, reason, steps = [] } = preview;
  const pattern = fix?.pattern ?? SMELLS[finding.type].refactoring;
  return {
    id: finding.id,
    smell: finding.type,
    severity: finding.severity,
    location: locationOf(finding.span),
    files: [...new Set(filesOf(finding))],
    problem: finding.description,
    remedy: { pattern, automatic: isAutomatic(preview), names: fix?.names ?? [], reason, steps },
    impact: roi,
    effort_minutes: roi.minutes_invested,
    risk: (isAutomatic(preview) && fix?.risk) || 'medium',
    metrics_before: finding.metrics,
    metrics_target: targetOf(finding, settings, preview),
  };
}

function summarise(metrics: readonly Metrics[], smells: number): Metrics {
  const values = (metric: string): number[] => metrics.flatMap((each) => each[metric] ?? []);
  const peaks = Object.entries(PEAKS)
    .filter(([, metric]) => values(metric).length > 0)
    .map(([name, metric]) => [name, values(metric).reduce((a, b) => Math.max(a, b))] as const);
  const clones = values('lines_duplicated');
  const duplicated = clones.length > 0 && { duplicated_lines: clones.reduce((a, b) => a + b) };
  return { smells, ...Object.fromEntries(peaks), ...duplicated };
}

export function makePlan(
  {
    smells,
    settings,
    warnings,
  }: { smells: readonly Ranked[]; settings: Settings; warnings: readonly string[] },
  previews: ReadonlyMap<string, Preview>,
): PhasedPlan {
  const placed = smells
    .map((smell) => ({ smell, phase: phaseOf(smell, previews.get(smell.finding.id), settings) }))
    .sort((a, b) => a.phase - b.phase);
  const dependencies = dependenciesOf(placed.map(({ smell }) => smell.finding));
  const all = placed.map(({ smell }, index) => ({
    number: index + 1,
    ...itemOf(smell, settings, previews.get(smell.finding.id)),
    depends_on: dependencies[index] ?? [],
  }));
  const phases = PHASES.map((heading, phase) => {
    const items = all.filter((_, index) => placed[index]?.phase === phase);
    const automatic = items.filter(({ remedy }) => remedy.automatic).length;
    return {
      ...heading,
      items,
      totals: { items: items.length, automatic, ...totalRoi(items.map(({ impact }) => impact)) },
    };
  });
  const before = summarise(
    all.map((item) => item.metrics_before),
    all.length,
  );
  const target = summarise(
    all.map((item) => item.metrics_target),
    0,
  );
  return { format_version: 1, phases, metrics: { before, target }, warnings };
}
