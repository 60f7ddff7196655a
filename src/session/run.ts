import type { RunResult } from './result.js';
import { UserError } from '../project/user-error.js';
import { headCommit } from '../project/workspace/git.js';
import { interruptedRunNotice } from '../project/journal/notice.js';
import { hasFailed } from '../project/journal/recover.js';
import { Conflict } from '../project/journal/replace.js';
import { Transaction } from '../project/journal/transaction.js';
import { acquireLock, LockedError } from '../project/workspace/lock.js';
import { checkOutputDir } from '../project/workspace/output-dir.js';
import { TimedOut } from './deadline.js';
import { deliver } from './deliver.js';
import { Interrupted } from './interrupt.js';
import { Job, type Ending } from './job.js';
import type { RunOptions } from './options.js';
import { stageInCopy, stageInPlace } from './stage.js';
import { intentOf, recoverFirst, RETRY_UNDO } from './recovery.js';
import { bareResult, recordInHistory, resultOf } from './results/index.js';
import { verdictOfGate } from './results/verdict.js';
import { RunContext } from './run-context.js';
import { dryRun, whyOnlyReport, work, worthFixing } from './work.js';

function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && 'syscall' in error;
}

/** Undefined for an error that is no way for a run to end: bad input, or a fault of ours. */
function endingOf(error: unknown, { signal }: RunContext): Ending | undefined {
  const cause: unknown = signal.aborted ? signal.reason : error;
  if (cause instanceof TimedOut) {
    const remedy = 'Raise refactoring_trigger.timeout_seconds, or take fewer smells with --max.';
    return {
      kind: 'timeout',
      problem: `timed out: ${cause.message}, and what was not yet verified was taken back`,
      remedy,
    };
  }
  if (signal.aborted || error instanceof Interrupted) return { kind: 'interrupted' };
  if (error instanceof Conflict) {
    const remedy = 'Compare it with its original, then run this again while nothing else writes to it.';
    return {
      kind: 'broken',
      problem: `the run stopped: ${error.message}, and that version is kept`,
      remedy,
    };
  }
  if (!isSystemError(error)) return undefined;
  const remedy = 'Remove the cause, then run `npx refactor-trigger resume`.';
  return {
    kind: 'broken',
    problem: `the run stopped, and its changes were taken back: ${error.message}`,
    remedy,
  };
}

async function workAndDeliver(job: Job, transaction: Transaction): Promise<Ending> {
  const { root, options } = job.run;
  const smells = worthFixing(job);
  const early = whyOnlyReport(job, smells);
  if (early) {
    transaction.finish();
    return early;
  }
  const head = options.commit ? headCommit(root) : undefined;
  const stage = options.outputDir
    ? stageInCopy(job.originals, options.outputDir)
    : stageInPlace(job.originals, transaction);
  try {
    // What was verified before the time ran out is as good as ever.
    const ending = await work(job, stage, smells).catch((error: unknown) => {
      const stop = endingOf(error, job.run);
      if (stop?.kind !== 'timeout') throw error;
      return stop;
    });
    deliver(job, stage, transaction, head);
    return ending;
  } finally {
    stage.close();
  }
}

/** Restores first, and only then thinks of what to say. */
function abandon(run: RunContext, transaction: Transaction, error: unknown): Ending {
  const ending = endingOf(error, run);
  const restoration = transaction.rollBack({
    resumable: ending !== undefined && !(error instanceof Conflict),
  });
  const messages = restoration.left.map(({ message }) => message);
  if (hasFailed(restoration))
    throw new UserError(`The run stopped, and not every file is restored. ${messages.join(' ')}`, RETRY_UNDO);
  messages.forEach(ending ? run.warn : (message) => run.progress.note(message));
  if (!ending) throw error;
  return ending;
}

async function openJob(run: RunContext): Promise<Job> {
  const { payload } = run.options;
  if (!payload) return Job.survey(run);
  const { surveyPayload } = await import('./payload/select.js');
  const { takeChoices } = await import('./payload/choices.js');
  run.progress.status('Scanning');
  const survey = await surveyPayload(run.options, payload);
  const job = new Job(run, survey, survey.stale);
  await takeChoices(job, survey.choices, survey.staleChoices);
  return job;
}

async function editUnderLock(run: RunContext): Promise<RunResult> {
  const failure = recoverFirst(run);
  if (failure) return bareResult(run, verdictOfGate({ kind: 'shut', failures: [failure] }));
  const transaction = new Transaction(run.root, intentOf(run));
  const job = await openJob(run).catch((error: unknown) => {
    transaction.rollBack({ resumable: false });
    throw error;
  });
  const ending = await workAndDeliver(job, transaction).catch((error: unknown) => {
    job.kept = [];
    return abandon(run, transaction, error);
  });
  return finish(job, ending);
}

async function finish(job: Job, ending: Ending): Promise<RunResult> {
  const described = await resultOf(job, ending);
  // Describing takes time too. Once changes are kept, though, Ctrl-C only cuts the manual steps short.
  const isCutShort = job.run.options.signal?.aborted && ending.kind === 'report';
  const result = isCutShort ? await resultOf(job, { kind: 'interrupted' }) : described;
  recordInHistory(job, result);
  return result;
}

async function edit(run: RunContext): Promise<RunResult> {
  let unlock: (() => void) | undefined;
  try {
    unlock = await acquireLock(run.root);
    return await editUnderLock(run);
  } catch (error) {
    if (isSystemError(error))
      throw new UserError(
        `Cannot keep a journal, so nothing was changed: ${error.message}`,
        'Remove the cause, and run this again.',
      );
    if (!(error instanceof LockedError)) throw error;
    const failure = { code: 'another-run', problem: error.message, remedy: error.nextStep };
    return bareResult(run, verdictOfGate({ kind: 'shut', failures: [failure] }));
  } finally {
    unlock?.();
  }
}

async function lookOnly(run: RunContext): Promise<RunResult> {
  const notice = interruptedRunNotice(run.root);
  if (notice) run.warn(notice);
  const job = await openJob(run);
  if (!run.options.dryRun) return finish(job, whyOnlyReport(job, worthFixing(job)) ?? { kind: 'done' });
  const ending = await dryRun(job).catch((error: unknown) => endingOf(error, run) ?? Promise.reject(error));
  return finish(job, ending);
}

/** Scan, triage, gate, approve, refactor, verify, keep or revert. However it ends, only verified changes remain. */
export async function runRefactoring(options: RunOptions): Promise<RunResult> {
  if (options.outputDir) checkOutputDir(options.root, options.outputDir);
  const run = new RunContext(options);
  try {
    return await (run.mayEdit ? edit(run) : lookOnly(run));
  } finally {
    run.deadline.end();
    run.progress.status(undefined);
  }
}
