import { stripVTControlCharacters } from 'node:util';
import { SMELLS } from '../../codemods/smells/descriptors.js';
import type { Regression } from '../session/triage/known.js';
import { FAILURE } from '../checks/captured-output.js';
import { rounded } from '../session/triage/roi.js';
import type { Entry, Outcome, Place, Report } from './report.js';
import type { AppliedRefactoring, Metrics } from '../session/result.js';

const OUTCOME_HEADINGS: Record<Outcome, string> = {
  kept: 'Kept',
  proposed: 'Proposed',
  reverted: 'Reverted',
  left: 'Left',
  found: 'Found',
};

const METRIC_NAMES: Record<string, string> = {
  lines: 'lines',
  complexity: 'complexity',
  nesting_depth: 'nesting depth',
  boolean_operators: 'boolean operators',
  lines_duplicated: 'duplicated lines',
  copies: 'copies',
  occurrences: 'occurrences',
};

export const ROI_FORMULA =
  'ROI is an estimate: commits a year × minutes lost per change × metric/limit ÷ minutes to fix.';

export function plural(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

export function clipped(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export function placeText({ path, startLine, endLine }: Place): string {
  return `${path}:${startLine}-${endLine}`;
}

export function multiplierText(multiplier: number): string {
  return `${multiplier >= 10 ? Math.round(multiplier) : multiplier}x`;
}

export function minutesText(minutes: number): string {
  return minutes < 120 ? `${minutes} min` : `${rounded(minutes / 60)} h`;
}

/** "ROI ~180x: 40 commits × 30 min × 75/50 = 30 h a year, for 10 min" */
export function roiText({ roi, worst }: Entry, { minutesLostPerChange }: Report): string {
  // A stale smell was not measured.
  if (worst?.limit === 0 && roi.minutes_invested === 0) return '';
  const factors = [plural(roi.commits_last_year, 'commit'), `${minutesLostPerChange} min`];
  const inputs = worst ? `${factors.join(' × ')} × ${worst.value}/${worst.limit} =` : `${factors[0]}, saves`;
  const saving = `${rounded(roi.hours_saved_per_year)} h a year, for ${roi.minutes_invested} min`;
  return `ROI ~${multiplierText(roi.multiplier)}: ${inputs} ${saving}`;
}

/** "lines 75 -> 31, complexity 22 -> 9", for the metrics that have limits and that changed. */
export function shiftText(before: Metrics, after: Metrics): string {
  return Object.entries(METRIC_NAMES)
    .filter(([metric]) => metric in before && metric in after && before[metric] !== after[metric])
    .map(([metric, name]) => `${name} ${before[metric]} -> ${after[metric]}`)
    .join(', ');
}

export function changeText(change: Regression): string {
  if (change.kind === 'new') return 'new';
  const shifts = change.grown.map(({ metric, before, after }) =>
    shiftText({ [metric]: before }, { [metric]: after }),
  );
  return `worse: ${shifts.join(', ')}`;
}

/** The description, with whether the smell is new or how it grew. */
export function problemText({ description, change }: Entry): string {
  return change ? `${description} [${changeText(change)}]` : description;
}

export function patternText(pattern: string): string {
  return pattern.replaceAll('_', ' ');
}

/** "extract method (parseHeader, readBody), low risk" */
export function fixText({ fix, applied }: Entry): string | undefined {
  if (!fix) return undefined;
  const names = fix.names?.length ? ` (${fix.names.join(', ')})` : '';
  const source = applied && applied.source !== 'codemod' ? `by ${applied.source}` : undefined;
  const commit = applied?.commit && `commit ${applied.commit.slice(0, 7)}`;
  const parts = [patternText(fix.pattern) + names, source, fix.risk && `${fix.risk} risk`, commit];
  return parts.filter(Boolean).join(', ');
}

export function reasonLabel({ applied, outcome, fix }: Entry): string {
  if (outcome === 'found') return fix ? 'Note' : 'No fix';
  return applied ? 'Still over its limit' : 'Why';
}

export function alsoFixedText({ applied }: Entry): string | undefined {
  const others = applied?.also_fixed.map(
    ({ smell, location }) => `${SMELLS[smell].title.toLowerCase()} at ${location}`,
  );
  return others?.length ? `Also gone: ${others.join(', ')}` : undefined;
}

const COMPARISONS = {
  same: 'run beside the old code, it showed no difference',
  unknown: 'it could not be compared with the old code',
};

export function evidenceText(applied: AppliedRefactoring): string {
  return [testedText(applied), applied.comparison && COMPARISONS[applied.comparison]]
    .filter(Boolean)
    .join('; ');
}

function testedText({ evidence, changed_lines: lines }: AppliedRefactoring): string {
  const share = lines ? `${lines.run} of ${plural(lines.total, 'changed line')}` : 'the changed lines';
  switch (evidence) {
    case 'tested':
      return `tested: the tests ran ${share}`;
    case 'untested':
      return `untested: the tests pass, but ran ${lines ? share : 'not all of the changed lines'}`;
    case 'unknown':
      return 'unknown: the tests pass, with no coverage data';
    case 'static':
      return 'static: no tests were run';
  }
}

export interface Section {
  readonly outcome: Outcome;
  readonly heading: string;
  readonly entries: readonly Entry[];
}

export function sectionsOf({ entries }: Report): Section[] {
  return (Object.entries(OUTCOME_HEADINGS) as [Outcome, string][])
    .map(([outcome, heading]) => ({
      outcome,
      heading,
      entries: entries.filter((e) => e.outcome === outcome),
    }))
    .filter((section) => section.entries.length > 0);
}

/** At most `most` lines of a command's output, without its colours: the start of the first failure, and the end. */
export function gistOf(output: string, most: number): string[] {
  const all = stripVTControlCharacters(output).trimEnd().split(/\r?\n/);
  if (all.length <= most) return all;
  const lines = all.filter((line) => line.trim() !== '');
  const failure = lines.findIndex((line) => FAILURE.test(line));
  if (failure < 0 || failure >= lines.length - most) return lines.slice(-most);
  const half = Math.floor(most / 2);
  return [...lines.slice(failure, failure + most - half - 1), '…', ...lines.slice(-half)];
}
