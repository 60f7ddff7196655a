import type { Settings } from '../project/config/settings.js';
import type { Entry, Place, Report } from './report.js';
import type {
  AppliedRefactoring,
  Recommendation,
  RevertedRefactoring,
  RunResult,
  SmellEntry,
} from '../session/result.js';
import { multiplierText, plural } from './wording.js';
import { issuesFact } from './issues.js';

function placeOf(location: string): Place {
  const [, path = location, start = '1', end = start] = /^(.*):(\d+)(?:-(\d+))?$/s.exec(location) ?? [];
  return { path, startLine: Number(start), endLine: Number(end) };
}

function smellOf(smell: SmellEntry): Omit<Entry, 'outcome'> {
  const { id, severity, subject, description, roi, worst, change } = smell;
  const places = { place: placeOf(smell.location), others: smell.other_locations.map(placeOf) };
  const facts = { id, severity, subject, description, roi, worst, change };
  return { ...facts, ...places, type: smell.smell, metrics: smell.metrics_before };
}

function leftEntry(smell: Recommendation): Entry {
  const { reason, steps, fix } = smell;
  return { ...smellOf(smell), outcome: 'left', reason, steps, fix };
}

function appliedEntry(applied: AppliedRefactoring, isDryRun: boolean, rest?: Recommendation): Entry {
  const { pattern, risk, diff, metrics_after: metrics, shared_method_created: shared } = applied;
  const names = [...new Set([...(shared ? [shared] : []), ...applied.methods_extracted])];
  return {
    ...smellOf(applied),
    outcome: isDryRun ? 'proposed' : 'kept',
    fix: { pattern, risk, diff, names, metrics },
    applied,
    remainder: !applied.resolved && rest ? leftEntry(rest) : undefined,
    reason: applied.resolved ? undefined : (rest?.reason ?? 'Run this again to go on with it.'),
    steps: applied.resolved ? undefined : rest?.steps,
  };
}

function revertedEntry(reverted: RevertedRefactoring, rest?: Recommendation): Entry {
  const { pattern, diff, reason, reproduce, output } = reverted;
  const attempt = { fix: { pattern, diff }, reason, reproduce, output, steps: rest?.steps };
  return { ...smellOf(rest ?? reverted), outcome: 'reverted', ...attempt };
}

/** One entry per smell: a smell that was retried counts by how it ended, and one still there is not repeated. */
function entriesOf(result: RunResult): Entry[] {
  const remaining = new Map(result.recommendations.map((smell) => [smell.id, smell]));
  const applied = result.refactorings_applied.map((smell) =>
    appliedEntry(smell, result.patch !== undefined, remaining.get(smell.id)),
  );
  const kept = new Set(applied.map(({ id }) => id));
  const reverted = new Map(
    result.refactorings_reverted
      .filter(({ id }) => !kept.has(id))
      .map((smell) => [smell.id, revertedEntry(smell, remaining.get(smell.id))]),
  );
  const unresolved = new Set(applied.filter((entry) => entry.reason).map(({ id }) => id));
  const left = result.recommendations
    .filter(({ id }) => !unresolved.has(id) && !reverted.has(id))
    .map(leftEntry);
  return [applied, [...reverted.values()], left].flatMap((group) =>
    group.sort((a, b) => b.roi.multiplier - a.roi.multiplier),
  );
}

function testFact({ verification, refactorings_applied: applied }: RunResult): string | false {
  const { test_command: command, test_runs: runs, tests_passed: passed } = verification;
  if (runs === 0) return applied.length > 0 && 'No tests were run: the changes rest on static checks alone.';
  const verdict = passed === null ? 'gave no verdict' : passed ? 'pass' : 'fail';
  const tested = applied.filter(({ evidence }) => evidence === 'tested').length;
  const share = ` They ran every changed line in ${tested} of ${plural(applied.length, 'change')}.`;
  return `Tests ${verdict} (\`${command}\`, ${plural(runs, 'run')}).${applied.length > 0 ? share : ''}`;
}

function complexityFact({ overall_metrics: overall }: RunResult): string {
  const { complexity_before: before, complexity_after: after } = overall;
  const { worst_complexity_before: worstBefore, worst_complexity_after: worstAfter } = overall;
  const worst =
    worstAfter < worstBefore ? `; the worst function fell from ${worstBefore} to ${worstAfter}` : '';
  return before === after && !worst ? '' : `, complexity ${before} -> ${after} in all${worst}`;
}

function factsOf(result: RunResult): string[] {
  const { overall_metrics: overall, roi, output_dir: outputDir } = result;
  const changed = result.refactorings_applied.length > 0;
  const files = `${plural(overall.files_modified, 'file')} ${result.patch === undefined ? 'changed' : 'would change'}`;
  return [
    changed && `${files}${complexityFact(result)}.`,
    result.patch === undefined && testFact(result),
    changed &&
      `Estimated ROI ~${multiplierText(roi.roi_multiplier)}: ${roi.estimated_savings} for ${roi.time_invested}.`,
    changed &&
      outputDir !== undefined &&
      `The originals are untouched; the changed files are in ${outputDir}.`,
  ].filter((fact) => fact !== false);
}

/** The gate's problems and remedies get a list of their own, so the summary and the next step need not repeat them. */
function verdictOf({ message, recommendation, details }: RunResult): Pick<Report, 'summary' | 'nextStep'> {
  const blockers = details?.prerequisites ?? [];
  const summary = blockers.reduce((text, { problem }) => text.replace(` ${problem}`, ''), message);
  const repeats = blockers.length > 1 && blockers.some(({ remedy }) => recommendation?.includes(remedy));
  return { summary, nextStep: repeats ? 'Clear what is in the way, and run this again.' : recommendation };
}

export function reportOfRun(result: RunResult, settings: Settings): Report {
  const testOutput = result.details?.test_output;
  const isShownAlready = result.refactorings_reverted.some(({ output }) => output === testOutput);
  return {
    ...verdictOf(result),
    clean: result.smells_left === 0 && result.status !== 'error' && result.status !== 'cancelled',
    entries: entriesOf(result),
    issues: result.issues,
    facts: [...factsOf(result), ...(result.issues ? [issuesFact(result.issues)] : [])],
    blockers: result.details?.prerequisites ?? [],
    testOutput: isShownAlready ? undefined : testOutput,
    warnings: result.warnings,
    minutesLostPerChange: settings.roi.minutes_lost_per_change,
  };
}
