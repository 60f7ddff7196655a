import type { Finding } from '../../../codemods/smells/finding.js';
import type { Settings } from '../../project/config/settings.js';

/** An estimate for ranking, with its inputs, as it stands in JSON. */
export interface Roi {
  /** Hours saved a year, over time invested. */
  readonly multiplier: number;
  readonly hours_saved_per_year: number;
  readonly minutes_invested: number;
  /** To the smell's busiest file; at least 1. */
  readonly commits_last_year: number;
}

/** To one decimal, or two for what is under 1. */
export function rounded(value: number): number {
  return Number(value.toFixed(Math.abs(value) < 1 ? 2 : 1));
}

/** Up to this multiple of its limit, a smell takes `minutes_invested`; a larger one takes longer in proportion. */
const FLAT_PRICE_UP_TO = 2;

export function estimateRoi(finding: Finding, commits: number, settings: Settings['roi']): Roi {
  const { value, limit } = finding.worst;
  const commitsLastYear = Math.max(commits, 1);
  const minutesSaved = (commitsLastYear * settings.minutes_lost_per_change * value) / limit;
  const minutesInvested =
    settings.minutes_invested[finding.type] * Math.max(1, value / limit / FLAT_PRICE_UP_TO);
  return {
    multiplier: rounded(minutesSaved / minutesInvested),
    hours_saved_per_year: Number((minutesSaved / 60).toFixed(2)),
    minutes_invested: rounded(minutesInvested),
    commits_last_year: commitsLastYear,
  };
}

export function totalRoi(estimates: readonly Roi[]): Omit<Roi, 'commits_last_year'> {
  const hours = estimates.reduce((sum, roi) => sum + roi.hours_saved_per_year, 0);
  const minutes = estimates.reduce((sum, roi) => sum + roi.minutes_invested, 0);
  return {
    multiplier: minutes === 0 ? 0 : rounded((hours * 60) / minutes),
    hours_saved_per_year: rounded(hours),
    minutes_invested: rounded(minutes),
  };
}
