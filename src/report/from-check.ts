import { SEVERITIES } from '../../codemods/smells/finding.js';
import type { Settings } from '../project/config/settings.js';
import type { Ranked } from '../session/triage/index.js';
import { filesOf } from '../session/triage/known.js';
import { totalRoi } from '../session/triage/roi.js';
import type { Entry, Report } from './report.js';
import { minutesText, multiplierText, plural } from './wording.js';

/** What a codemod offers for a smell, or why it offers nothing. */
export type Preview = Pick<Entry, 'fix' | 'reason' | 'steps'>;

export interface CheckResult {
  /** By falling ROI. */
  readonly smells: readonly Ranked[];
  /** How many more `--max` and `--min-roi` left out. */
  readonly omitted: number;
  readonly inBaseline: number;
  readonly filesScanned: number;
  readonly comparedWith: string | undefined;
  readonly scope: string;
  readonly warnings: readonly string[];
  readonly settings: Settings;
}

function summaryOf({ smells, omitted, filesScanned, comparedWith, scope }: CheckResult): string {
  const scanned = plural(filesScanned, 'file');
  const kind = comparedWith ? 'new or worse smell' : 'smell';
  const against = comparedWith ? `, compared with ${comparedWith}` : '';
  if (smells.length === 0)
    return `No ${kind}s${omitted > 0 ? ' with that ROI' : ''}${scope} in ${scanned}${against}.`;
  const counts = SEVERITIES.toReversed().flatMap((severity) => {
    const count = smells.filter(({ finding }) => finding.severity === severity).length;
    if (count === 0) return [];
    return severity === 'suggestion' ? plural(count, severity) : `${count} ${severity}`;
  });
  const affected = new Set(smells.flatMap(({ finding }) => filesOf(finding))).size;
  const where = affected < filesScanned ? `${affected} of ${scanned}` : plural(affected, 'file');
  return `${plural(smells.length, kind)} in ${where}${against}: ${counts.join(', ')}.`;
}

function factsOf({ smells, omitted }: CheckResult): string[] {
  const {
    multiplier,
    hours_saved_per_year: hours,
    minutes_invested: minutes,
  } = totalRoi(smells.map(({ roi }) => roi));
  return [
    smells.length > 0 &&
      `Estimated ROI ~${multiplierText(multiplier)}: ${hours} h a year for ${minutesText(minutes)}.`,
    omitted > 0 && `${plural(omitted, 'more smell')} fell outside --max or --min-roi.`,
  ].filter((fact) => fact !== false);
}

function entryOfSmell({ finding, roi, change }: Ranked, preview?: Preview): Entry {
  const { span, ...rest } = finding;
  return { ...rest, place: span, roi, change, outcome: 'found', ...preview };
}

export function reportOfCheck(
  result: CheckResult,
  previews: ReadonlyMap<string, Preview>,
  nextStep: string | undefined,
): Report {
  return {
    summary: summaryOf(result),
    clean: result.smells.length === 0,
    entries: result.smells.map((smell) => entryOfSmell(smell, previews.get(smell.finding.id))),
    facts: factsOf(result),
    blockers: [],
    warnings: result.warnings,
    nextStep,
    minutesLostPerChange: result.settings.roi.minutes_lost_per_change,
    smellsNow: result.comparedWith ? undefined : result.smells.length + result.omitted,
  };
}
