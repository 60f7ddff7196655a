import { SMELL_TYPES, type SmellType } from '../../../codemods/smells/finding.js';
import type { AppliedRefactoring, RunResult } from '../result.js';
import { DECLINE } from '../../../codemods/refactorings/decline.js';
import { pathsChanged } from '../plan/change.js';
import { targetOf } from '../triage/targets.js';
import { totalRoi } from '../triage/roi.js';
import { addToHistory } from '../../project/history.js';
import type { Ending, Job } from '../job.js';
import { complexityOf } from '../plan/measure.js';
import { NOT_READY } from '../plan/search.js';
import type { RunContext } from '../run-context.js';
import { plural } from '../words.js';
import { appliedOf } from './entries.js';
import { recommendationsFor, smellsLeft } from './left.js';
import { verdictOf, type Verdict } from './verdict.js';
import { issueOutcomes } from './issues.js';

function isImproved({ resolved, metrics_before: before, metrics_after: after }: AppliedRefactoring): boolean {
  return resolved || Object.entries(before).some(([metric, value]) => (after[metric] ?? value) < value);
}

function totalsOf(
  entries: readonly AppliedRefactoring[],
  job?: Job,
): Pick<RunResult, 'overall_metrics' | 'verification' | 'roi'> {
  const { before, after } = complexityOf(job?.finalSnapshot.editsSince(job.planner.start) ?? []);
  const roi = totalRoi(entries.map((entry) => entry.roi));
  const every = (test: (entry: AppliedRefactoring) => boolean): true | null =>
    (entries.length > 0 && entries.every(test)) || null;
  const passing = job?.tests.passing ?? null;
  return {
    overall_metrics: {
      complexity_before: before.total,
      complexity_after: after.total,
      improvement_percentage: before.total && Math.round((100 * (before.total - after.total)) / before.total),
      worst_complexity_before: before.worst,
      worst_complexity_after: after.worst,
      tests_passing: passing,
      files_modified: pathsChanged(job?.kept ?? []).length,
      time_invested_minutes: roi.minutes_invested,
    },
    verification: {
      tests_passed: entries.length > 0 ? every(({ evidence }) => evidence !== 'static') : passing,
      behavior_preserved: every(
        ({ evidence, comparison }) => evidence === 'tested' && comparison !== 'unknown',
      ),
      metrics_improved: entries.length > 0 ? entries.every(isImproved) : null,
      test_command: [...(job?.tests.commands ?? [])].join(' && ') || null,
      test_runs: job?.tests.runs ?? 0,
      coverage: Object.fromEntries(job?.tests.coverage ?? []),
    },
    roi: {
      time_invested: plural(roi.minutes_invested, 'minute'),
      estimated_savings: `${plural(roi.hours_saved_per_year, 'hour')}/year`,
      roi_multiplier: roi.multiplier,
    },
  };
}

/** For a run that ended before it had found anything. */
export function bareResult(run: RunContext, verdict: Verdict): RunResult {
  return {
    format_version: 1,
    ...verdict,
    smells_found: 0,
    smells_fixed: 0,
    smells_failed: 0,
    smells_left: 0,
    smells_waiting: 0,
    smells_declined: 0,
    refactorings_applied: [],
    refactorings_reverted: [],
    recommendations: [],
    ...totalsOf([]),
    warnings: [...run.warnings],
    duration_seconds: Math.round((performance.now() - run.startedAt) / 100) / 10,
  };
}

function extrasOf(job: Job): Partial<RunResult> {
  const { options, repository } = job.run;
  const skipped = job.survey.scan.skipped.map(({ path, reason, message }) => ({ path, reason, message }));
  return {
    ...(options.dryRun && {
      patch: job.originals.patch(job.finalSnapshot.editsSince(job.planner.start), repository?.prefix),
    }),
    ...(options.outputDir && job.kept.length > 0 && { output_dir: options.outputDir }),
    ...(options.verbose && { skipped }),
    ...(job.usage && { llm: job.usage() }),
  };
}

export async function resultOf(job: Job, ending: Ending): Promise<RunResult> {
  const changes = appliedOf(job);
  const entries = changes.filter(({ pattern }) => pattern !== DECLINE);
  const smellFree = new Set(
    job.survey.smells.filter((smell) => smell.isSmellFree).map(({ finding }) => finding.id),
  );
  const left = smellsLeft(job);
  const recommendations = [...(await recommendationsFor(job, ending, left)), ...job.stale];
  // A smell whose next-best fix was kept did not fail.
  const reverted = [...job.reverted].filter(
    ([finding]) => !job.kept.some(({ smell }) => smell.finding === finding),
  );
  const found = job.survey.smells.length - smellFree.size;
  const isDry = ending.kind === 'dry-run';
  const fixed = isDry
    ? 0
    : entries.reduce(
        (sum, entry) => sum + Number(entry.resolved && !smellFree.has(entry.id)) + entry.also_fixed.length,
        0,
      );
  const tally = {
    found,
    fixed,
    kept: entries.length,
    reverted: reverted.length,
    declined: changes.length - entries.length,
    left: isDry ? found : left.length,
    waiting: left
      .filter((_, index) => recommendations[index]?.code === NOT_READY)
      .map(({ finding }) => targetOf(finding, job.finalSnapshot.findings)),
  };
  return {
    ...bareResult(job.run, verdictOf(job, ending, tally)),
    smells_found: found,
    smells_fixed: fixed,
    smells_failed: reverted.length,
    smells_left: tally.left,
    smells_waiting: tally.waiting.length,
    smells_declined: tally.declined,
    refactorings_applied: entries,
    refactorings_reverted: reverted.map(([, entry]) => entry),
    recommendations,
    ...totalsOf(entries, job),
    ...extrasOf(job),
    ...issueOutcomes(job, recommendations),
  };
}

/** Only runs that judge the project as it stands belong in the trend; the history is never worth failing for. */
export function recordInHistory({ run, planner, finalSnapshot }: Job, result: RunResult): void {
  const { root, options } = run;
  if (options.dryRun || options.staged || options.since !== undefined || result.interrupted) return;
  // Not the result's counts: a baseline, or a request for some smells, hides the others without paying them off.
  const left = finalSnapshot.findings;
  const counts = SMELL_TYPES.map((type) => [type, left.filter((finding) => finding.type === type).length]);
  try {
    addToHistory(root, {
      timestamp: new Date().toISOString(),
      smells_before: planner.start.findings.length,
      smells_after: left.length,
      fixed: result.smells_fixed,
      by_type: Object.fromEntries(counts) as Record<SmellType, number>,
    });
  } catch {
    // A read-only checkout, for one.
  }
}
