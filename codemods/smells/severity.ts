import type { Finding, Severity } from './finding.js';

type Measure = Finding['worst'];

export const SUGGESTION_PERCENT = 80;

function nearsLimit(value: number, limit: number): boolean {
  return value > 0 && value * 100 >= limit * SUGGESTION_PERCENT;
}

function severityOf({ value, limit }: Measure): Severity {
  if (value <= limit) return 'suggestion';
  return value >= 2 * limit ? 'critical' : 'important';
}

/** Judges by the measure that is furthest past its limit; undefined when neither comes near. */
export function grade(a: Measure, b: Measure): Pick<Finding, 'severity' | 'worst'> | undefined {
  const worst = b.value * Math.max(a.limit, 0.5) > a.value * Math.max(b.limit, 0.5) ? b : a;
  return nearsLimit(worst.value, worst.limit) ? { severity: severityOf(worst), worst } : undefined;
}

/** The phrases of the measures that are past their limits, or else of the worst one. */
export function describeMeasures(worst: Measure, measures: readonly (readonly [Measure, string])[]): string {
  return measures
    .filter(([measure]) => measure === worst || measure.value > measure.limit)
    .map(([{ limit }, phrase]) => `${phrase} (limit ${limit})`)
    .join(' and ');
}
