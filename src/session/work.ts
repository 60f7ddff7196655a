import type { Ranked } from './triage/index.js';
import { Approval, tooLittleCoverageAlone, tooLittleRoiAlone } from './approval.js';
import { passGate, withoutDeferred } from './gate/index.js';
import type { Ending, Job } from './job.js';
import { pathsChanged, type Change } from './plan/change.js';
import { TestRunner } from './test-runner.js';
import { Batch } from './verification/batch.js';
import type { Stage } from './stage.js';
import { enlistSources } from './sources.js';

function report(code: string, reason: string, remedy?: string): Ending {
  return { kind: 'report', obstacle: { code, reason, remedy } };
}

const NEEDS_APPROVAL = report(
  'needs-approval',
  'Fixing needs approval.',
  'Run this again with --yes, or on a terminal.',
);

/** The smells that pay enough to be tried. */
export function worthFixing(job: Job): Ranked[] {
  const { min_roi_multiplier: minimum } = job.run.settings.refactorable_smells;
  return job.sift(job.survey.smells, (smell) => {
    if (smell.roi.multiplier >= minimum || job.choices.has(smell.finding))
      return job.run.isUnattended ? tooLittleRoiAlone(job, smell) : undefined;
    const reason = `Its estimated ROI of ${smell.roi.multiplier}x is under the minimum of ${minimum}x.`;
    return { code: 'low-roi', reason, remedy: 'To fix it all the same, lower --min-roi.' };
  });
}

/** Set when the run can only report, before any command of the project's is run. */
export function whyOnlyReport({ run }: Job, smells: readonly Ranked[]): Ending | undefined {
  if (!run.settings.refactoring_trigger.enabled) {
    return report(
      'disabled',
      'Refactoring is disabled in the settings.',
      'Set refactoring_trigger.enabled to true.',
    );
  }
  if (!run.mayEdit || (smells.length === 0 && run.isUnattended)) return NEEDS_APPROVAL;
  return smells.length > 0
    ? undefined
    : report('low-roi', 'None reaches the minimum ROI.', 'Lower --min-roi.');
}

async function plan(job: Job, smells: readonly Ranked[], hasTests: boolean): Promise<readonly Change[]> {
  await enlistSources(job, smells, hasTests);
  const { max_smells_per_invocation: limit } = job.run.settings.refactorable_smells;
  job.planned = await job.planner.plan(smells, Math.max(limit, job.choices.size), job.policy);
  return job.planned;
}

export async function dryRun(job: Job): Promise<Ending> {
  job.kept = await plan(job, await withoutDeferred(job, worthFixing(job)), false);
  return { kind: 'dry-run' };
}

/** Planning and asking take time, in which the user may have saved a file. */
async function withoutSavedFiles(
  job: Job,
  approval: Approval,
  changes: readonly Change[],
): Promise<readonly Change[]> {
  if (!job.files.barIfSaved(pathsChanged(changes))) return changes;
  const open = new Set(job.passFileGate(changes.map(({ smell }) => smell)));
  const isOpen = (change: Change): boolean =>
    open.has(change.smell) && !pathsChanged([change]).some((path) => job.files.obstacleFor(path));
  return approval.recheck(job.planner.start, changes.filter(isOpen));
}

/** Gate, plan, approval and verification. What passes is in `job.kept`, however this ends. */
export async function work(job: Job, stage: Stage, candidates: readonly Ranked[]): Promise<Ending> {
  const runner = new TestRunner(job, stage);
  const { smells: open, failures } = await passGate(job, runner, candidates);
  if (open.length === 0) return failures.length > 0 ? { kind: 'shut', failures } : { kind: 'done' };
  const smells = job.run.isUnattended ? job.sift(open, (smell) => tooLittleCoverageAlone(job, smell)) : open;
  if (smells.length === 0) return NEEDS_APPROVAL;

  const planned = await plan(job, smells, runner.hasTests);
  const approval = new Approval(job);
  const approved = await approval.obtain(planned, smells);
  if (approved.length === 0) return { kind: planned.length > 0 ? 'cancelled' : 'done' };
  return new Batch(job, runner, approval).verify(await withoutSavedFiles(job, approval, approved));
}
