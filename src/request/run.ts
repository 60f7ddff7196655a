import { relative, resolve, sep } from 'node:path';
import { Deadline } from '../session/deadline.js';
import { UserError } from '../project/user-error.js';
import { ARTIFACTS, readArtifact, writeArtifact } from '../project/workspace/artifacts.js';
import { checkOutputDir } from '../project/workspace/output-dir.js';
import { clearScratch } from '../project/workspace/working-copy.js';
import type { TerminalDialog } from './dialog.js';
import type { PipelineOptions } from './pipeline.js';
import { resultOf, type RequestResult } from './report/result.js';
import { Scope } from './scope.js';
import type { Dialog } from './context.js';
import {
  grantRetry,
  hasUnfinishedRequest,
  initialState,
  loadState,
  PREVIOUS_STATE_FILE,
  STATE_FILE,
  type State,
} from './state.js';

export interface NewRequest {
  readonly text: string;
  /** From the project root. */
  readonly paths: readonly string[];
  readonly yes?: boolean;
  /** Absolute, as `config` is. */
  readonly outputDir?: string;
  readonly config?: string;
  readonly maxImplementationAttempts?: number;
  readonly maxVerificationIterations?: number;
}

export function startState(root: string, request: NewRequest): State {
  const fromRoot = (path: string): string => relative(root, path).split(sep).join('/');
  if (request.text.trim() === '') {
    throw new UserError(
      'The request is empty.',
      'Describe the change: refactor-trigger request "<text>" <paths>',
    );
  }
  return initialState({
    text: request.text.trim(),
    paths: [...request.paths],
    output_dir: request.outputDir ? fromRoot(request.outputDir) : 'refactored',
    config: request.config ? fromRoot(request.config) : null,
    yes: request.yes ?? false,
    max_implementation_attempts: request.maxImplementationAttempts ?? 5,
    max_verification_iterations: request.maxVerificationIterations ?? 3,
  });
}

export function resumeState(root: string, yes: boolean): State {
  const state = loadState(root);
  state.request.yes ||= yes;
  // To resume a run that failed is to answer "retry".
  if (state.status === 'failed') grantRetry(state);
  return state;
}

/** An unfinished request may hold work that was paid for. */
function setAsideUnfinished({ root, state, note }: RunOptions): void {
  const isNew = state.step === 'prepare' && state.error === null;
  const text = isNew && hasUnfinishedRequest(root) ? readArtifact(root, STATE_FILE) : undefined;
  if (text === undefined || text.includes('"step": "prepare"')) return;
  writeArtifact(root, PREVIOUS_STATE_FILE, text);
  note(
    `warning: this replaces an unfinished request, whose state is now in ${ARTIFACTS}/${PREVIOUS_STATE_FILE}.`,
  );
}

interface RunOptions extends Omit<PipelineOptions, 'scope' | 'dialog'> {
  /** Where the printed commands will be typed. */
  readonly cwd?: string;
  openDialog(signal: AbortSignal): TerminalDialog | undefined;
}

/** Call it under the lock. Bad paths are refused before any state is written. */
export async function runRequest(options: RunOptions): Promise<RequestResult> {
  const { root, settings, state } = options;
  checkOutputDir(root, resolve(root, state.request.output_dir));
  const scope = new Scope(root, settings, state.request);
  // This loads the SDK, which a `resume` that finds no request must not.
  const { runPipeline } = await import('./pipeline.js');
  setAsideUnfinished(options);
  clearScratch(root);
  const deadline = new Deadline(settings.refactoring_trigger.timeout_seconds, options.signal);
  const terminal = options.openDialog(deadline.signal);
  const dialog: Dialog | undefined = terminal && {
    approve: () => deadline.paused(() => terminal.approve()),
    escalate: (...question) => deadline.paused(() => terminal.escalate(...question)),
  };
  try {
    await runPipeline({ ...options, scope, dialog, signal: deadline.signal });
    return resultOf(root, state, options.cwd);
  } finally {
    deadline.end();
    terminal?.close();
  }
}
