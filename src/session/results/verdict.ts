import { quote } from '../../checks/shell.js';
import { commandLine, optionsCommand } from '../choosing/commands.js';
import type { RunResult } from '../result.js';
import type { Ending, Job } from '../job.js';
import { payDownText, plural, sentence } from '../words.js';

export type Verdict = Pick<
  RunResult,
  'status' | 'error_type' | 'message' | 'details' | 'recommendation' | 'interrupted'
>;

export interface Tally {
  readonly found: number;
  readonly fixed: number;
  readonly kept: number;
  readonly reverted: number;
  readonly left: number;
  readonly declined: number;
  /** The targets of those left whose fix is not ready. */
  readonly waiting: readonly string[];
}

function verdictOfInterruption({ run }: Job): Verdict {
  const recommendation = run.mayEdit ? 'Run `npx refactor-trigger resume` to go on.' : undefined;
  return {
    status: 'cancelled',
    interrupted: true,
    message: 'Interrupted. No change was kept.',
    recommendation,
  };
}

function verdictOfStop(ending: Extract<Ending, { problem: string }>): Verdict {
  const type = ending.kind === 'timeout' ? 'timeout' : 'refactoring_failure';
  return {
    status: 'error',
    error_type: type,
    message: sentence(ending.problem),
    recommendation: ending.remedy,
  };
}

export function verdictOfGate({ failures }: Extract<Ending, { kind: 'shut' }>, job?: Job): Verdict {
  const shown = failures.slice(0, 3).map(({ problem }) => problem);
  const more = failures.length > shown.length ? [`And ${failures.length - shown.length} more.`] : [];
  return {
    status: 'error',
    error_type: 'prerequisite_failure',
    message: ['Nothing was changed.', ...shown, ...more].join(' '),
    details: { ...testDetails(job), prerequisites: failures },
    recommendation: [...new Set(failures.slice(0, 3).map(({ remedy }) => remedy))].join(' '),
  };
}

function testDetails(job: Job | undefined): RunResult['details'] {
  const failure = job?.tests.failure;
  return failure && { failing_tests: failure.failing, test_output: failure.output };
}

function nextStepAfter({ run, commits }: Job): string {
  const { outputDir, staged } = run.options;
  if (outputDir) return `Review the files in ${outputDir}; \`git apply\` takes the patch there.`;
  if (commits.length > 0) return `Review the commits with \`git log -p -${commits.length}\`.`;
  const review = staged
    ? 'Review the changes with `git diff`, stage them, and commit again'
    : 'Review the changes with `git diff`';
  return `${review}; \`npx refactor-trigger undo\` takes them back.`;
}

function verdictOfWork(job: Job, { found, fixed, kept, reverted, declined, left }: Tally): Verdict {
  if (kept + reverted + declined === 0) {
    const message =
      job.choices.size > 0
        ? 'What was chosen could not be applied.'
        : `Found ${plural(found, 'smell')}; none could be fixed automatically.`;
    return { status: 'not_invoked', message, recommendation: 'Follow the steps given for each.' };
  }
  const made = plural(kept, 'refactoring');
  const parts = [found > 0 ? `Fixed ${fixed} of ${plural(found, 'smell')} with ${made}` : `Made ${made}`];
  if (declined > 0) parts.push(`${declined} declined for good`);
  if (reverted > 0) parts.push(`${reverted} failed and ${reverted === 1 ? 'was' : 'were'} reverted`);
  if (left > 0) parts.push(`${left} left`);
  const message = `${parts.join('; ')}.`;
  const recommendation =
    kept + declined > 0
      ? nextStepAfter(job)
      : 'Follow the steps given for each, or set retry_on_failure to try other fixes.';
  if (reverted === 0) return { status: 'success', message, recommendation };
  return {
    status: 'error',
    error_type: 'refactoring_failure',
    message,
    details: testDetails(job),
    recommendation,
  };
}

function verdictOfDryRun({ run }: Job, { found, kept }: Tally): Verdict {
  const message = `Dry run: ${plural(kept, 'refactoring')}${found > 0 ? ` for ${plural(found, 'smell')}` : ''}. No tests were run, and nothing was changed.`;
  const how = run.options.approved ? 'without --dry-run' : 'with --yes in place of --dry-run';
  return {
    status: 'not_invoked',
    message,
    recommendation:
      kept > 0 ? `Run it ${how} to apply ${kept === 1 ? 'it' : 'them'} under your tests.` : undefined,
  };
}

function verdictOfNoSmells({ survey, stale, run }: Job): Verdict {
  if (stale.length > 0)
    return {
      status: 'not_invoked',
      message: `Nothing to fix: ${plural(stale.length, 'requested smell')} turned out stale.`,
    };
  const message = survey.comparedWith
    ? `No smell${survey.scope} is new or worse, compared with ${survey.comparedWith}.`
    : `No smells found${survey.scope}.`;
  const { paths, staged, only = [], since } = run.options;
  const command = [
    commandLine(run.options, '', paths),
    ...(only.length > 0 ? [`--only ${only.join(',')}`] : []),
    ...(since === undefined ? [] : [`--since ${quote(since)}`]),
  ].join(' ');
  const recommendation =
    survey.inBaseline > 0 && !staged ? payDownText(survey.inBaseline, command) : undefined;
  return { status: 'not_invoked', message, recommendation };
}

function withWaiting({ run }: Job, verdict: Verdict, { waiting }: Tally): Verdict {
  const [first] = waiting;
  if (!first) return verdict;
  const count =
    waiting.length === 1 ? '1 fix is safe but waits' : `${waiting.length} fixes are safe but wait`;
  const choosing = `\`${optionsCommand(run.options, first)}\` shows the choices for one that waits; --eager takes them as they are.`;
  return {
    ...verdict,
    message: `${verdict.message} ${count} for a name or a decision.`,
    recommendation: [verdict.recommendation, choosing].filter(Boolean).join(' '),
  };
}

function verdictOfEnding(job: Job, ending: Ending, tally: Tally): Verdict {
  if (job.survey.smells.length === 0) return verdictOfNoSmells(job);
  switch (ending.kind) {
    case 'done':
      return withWaiting(job, verdictOfWork(job, tally), tally);
    case 'dry-run':
      return withWaiting(job, verdictOfDryRun(job, tally), tally);
    case 'report': {
      const { reason, remedy } = ending.obstacle;
      return {
        status: 'not_invoked',
        message: `Found ${plural(tally.found, 'smell')}, and changed nothing. ${reason}`,
        recommendation: remedy,
      };
    }
    case 'shut':
      return verdictOfGate(ending, job);
    case 'cancelled':
      return { status: 'cancelled', message: 'Cancelled. Nothing was changed.' };
    case 'interrupted':
      return verdictOfInterruption(job);
    default:
      return verdictOfStop(ending);
  }
}

export function verdictOf(job: Job, ending: Ending, tally: Tally): Verdict {
  const verdict = verdictOfEnding(job, ending, tally);
  if (job.commitFailure === undefined) return verdict;
  const problem = sentence(
    `the changes are in the working tree, but were not committed: ${job.commitFailure}`,
  );
  return {
    ...verdict,
    status: 'error',
    error_type: verdict.error_type ?? 'refactoring_failure',
    message: `${verdict.message} ${problem}`,
    recommendation:
      'Commit them yourself; or run `npx refactor-trigger undo`, remove the cause, and run this again.',
  };
}
