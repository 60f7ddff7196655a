import type { GateFailure } from './result.js';
import type { Intent } from '../project/journal/format.js';
import { unsettledRootNear } from '../project/journal/notice.js';
import { noteRoot } from '../project/journal/other-roots.js';
import { hasFailed, recoverInterrupted, type Undone } from '../project/journal/recover.js';
import { hashOnDisk } from '../project/journal/replace.js';
import type { RunContext } from './run-context.js';
import { someOf } from './words.js';

export const RETRY_UNDO =
  'Remove the cause, then run `npx refactor-trigger undo`; or copy the originals back by hand.';

/** What `resume` needs to start this run again. */
export function intentOf({ options, settings, isApproved }: RunContext): Intent {
  const { maxRisk, staged, since, commit, outputDir, findingsFile: findings, configFile: config } = options;
  const { refactorable_smells: smells, prerequisites, llm } = settings;
  const fromSettings = {
    max: smells.max_smells_per_invocation,
    minSeverity: smells.min_severity,
    minRoi: smells.min_roi_multiplier,
    minCoverage: prerequisites.min_test_coverage,
    llm: llm.enabled,
  };
  const flags = {
    yes: isApproved,
    ...fromSettings,
    eager: options.eager,
    allowUntested: options.allowUntested,
    all: options.all,
    only: options.only && [...options.only],
    maxRisk,
    staged,
    since,
    commit,
    outputDir,
    findings,
    issues: options.issues,
    config,
  };
  const numbered = (options.payload?.smells ?? []).flatMap(({ choice }) =>
    choice?.kind === 'lines' ? [[choice.path, hashOnDisk(options.root, choice.path) ?? null] as const] : [],
  );
  return {
    paths: [...options.paths],
    flags,
    request: options.payload?.raw,
    ...(numbered.length > 0 && { numbered: Object.fromEntries(numbered) }),
  };
}

function describeInterruption({ journal, restored, left }: Undone): string {
  const outcome =
    restored.length > 0 ? `Restored ${someOf(restored)} from its backup.` : 'It had left no change.';
  return `The run of ${journal.started_at} was interrupted. ${left.length > 0 && restored.length === 0 ? '' : outcome}`.trim();
}

/** Takes back what a killed run left, and says so. Gives the reason if this run cannot start. */
export function recoverFirst(run: RunContext): GateFailure | undefined {
  const other = unsettledRootNear(run.root);
  if (other) {
    const problem = `A run in ${other} was interrupted, and may have left changes that were never verified.`;
    return {
      code: 'interrupted-run',
      problem,
      remedy: 'Run `npx refactor-trigger undo` in that folder first.',
    };
  }
  noteRoot(run.root);
  const undone = recoverInterrupted(run.root);
  if (!undone || (undone.journal.restored && undone.restored.length === 0)) return undefined;
  const messages = undone.left.map(({ message }) => message);
  const problem = [describeInterruption(undone), ...messages].join(' ');
  if (hasFailed(undone)) return { code: 'interrupted-run', problem, remedy: RETRY_UNDO };
  // Said now as well, in case this run does not get as far as its report.
  if (undone.restored.length + messages.length > 0) run.progress.note(problem);
  run.warn(problem);
  return undefined;
}
