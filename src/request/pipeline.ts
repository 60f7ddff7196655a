import type { Settings } from '../project/config/settings.js';
import { createClient } from '../llm/client.js';
import { hideKey } from '../llm/key.js';
import { addUsage } from '../llm/usage.js';
import { TimedOut } from '../session/deadline.js';
import { Interrupted } from '../session/interrupt.js';
import { UserError } from '../project/user-error.js';
import { findRepository } from '../project/workspace/git.js';
import { Examiner } from './checking/examiner.js';
import { PendingFiles } from './pending-files.js';
import type { Scope } from './scope.js';
import { Halt, type Decision, type Dialog, type RequestContext } from './context.js';
import { grantRetry, moveTo, saveState, type State, type PipelineStep } from './state.js';
import { analyseRequest, approve, prepare } from './steps/analysis.js';
import { checkOriginals, deliver } from './steps/delivery.js';
import { ruleOnFailure } from './steps/feedback.js';
import { implementPlan, validateAttempt } from './steps/implementation.js';
import { judge, verify } from './steps/verification.js';

export interface PipelineOptions {
  readonly root: string;
  readonly settings: Settings;
  readonly state: State;
  readonly scope: Scope;
  readonly signal: AbortSignal;
  /** Undefined without a terminal. */
  readonly dialog: Dialog | undefined;
  note(line: string): void;
}

/** Each does its work on the state, and names the step that follows. */
const STEPS: Record<PipelineStep, (session: RequestContext) => Promise<PipelineStep> | PipelineStep> = {
  prepare,
  analyse: analyseRequest,
  approve,
  implement: implementPlan,
  validate: validateAttempt,
  rule: ruleOnFailure,
  verify,
  judge,
  deliver,
  end: () => 'end',
};

/** Where "continue" leads: past the step that is stuck, with the draft as it stands. */
function stepAfter({ step, draft, failure }: State): PipelineStep | undefined {
  if (draft.length === 0) return undefined;
  if (step === 'rule') return failure?.from === 'verifier' ? 'deliver' : 'verify';
  if (step === 'implement') return 'validate';
  return step === 'verify' ? 'judge' : undefined;
}

function createSession(options: PipelineOptions): RequestContext {
  const { root, settings, state, signal, dialog } = options;
  const { llm } = settings;
  const note = (line: string): void => options.note(hideKey(line));
  const draft = new PendingFiles(root, state);
  const client = createClient({ model: llm.model, tokenBudget: llm.max_tokens_per_run, signal });
  const announced = new Set<string>();
  return {
    ...options,
    note,
    draft,
    examiner: new Examiner(
      { root, settings, signal, outputDir: state.request.output_dir },
      state,
      draft,
      options.scope,
      note,
    ),
    host: { client, limits: llm, counters: new Map(), notify: note },
    async escalate(problem) {
      const choices: Decision[] = stepAfter(state) ? ['retry', 'continue', 'abort'] : ['retry', 'abort'];
      return (await dialog?.escalate(hideKey(problem), choices)) ?? 'abort';
    },
    announce(paths) {
      const fresh = [...new Set(paths)].filter((path) => !announced.has(path));
      for (const path of fresh) announced.add(path);
      if (fresh.length > 0) note(`Sending to ${llm.model}: ${fresh.join(', ')}`);
    },
  };
}

function asHalt(error: unknown, { step }: State): Halt {
  if (error instanceof Halt) return error;
  if (error instanceof TimedOut) {
    return new Halt(
      `The run took longer than ${error.seconds} seconds.`,
      'Raise refactoring_trigger.timeout_seconds.',
    );
  }
  if (error instanceof UserError) return new Halt(error.message, error.nextStep);
  const message = error instanceof Error ? error.message : String(error);
  return new Halt(
    `The ${step} step crashed: ${message}`,
    'If the cause is not on your side, please report it.',
  );
}

async function recover(session: RequestContext, error: unknown): Promise<void> {
  const { state, signal } = session;
  const halt = asHalt(signal.aborted ? signal.reason : error, state);
  const decision = signal.aborted ? 'abort' : (halt.decision ?? (await session.escalate(halt.message)));
  if (signal.reason instanceof Interrupted) {
    Object.assign(state, { status: 'interrupted', error: 'Interrupted.' });
  } else if (decision === 'abort') {
    Object.assign(state, { status: 'failed', error: halt.message, remedy: halt.remedy });
  } else {
    grantRetry(state);
    if (decision === 'continue') moveTo(state, stepAfter(state) ?? state.step);
  }
}

/** Takes the state from the step that it names to an end, saving it after each. */
export async function runPipeline(options: PipelineOptions): Promise<void> {
  const session = createSession(options);
  const { root, state, signal, host, draft } = session;
  const prefix = findRepository(root)?.prefix;
  const paidBefore = state.usage;
  const save = (): void => {
    state.usage = addUsage(paidBefore, host.client.usage());
    saveState(root, state, draft.patch(prefix));
  };
  Object.assign(state, { status: 'running', error: null, remedy: null });
  save();
  while (state.status === 'running') {
    try {
      signal.throwIfAborted();
      checkOriginals(draft);
      moveTo(state, await STEPS[state.step](session));
    } catch (error) {
      save();
      await recover(session, error);
    }
    save();
  }
}
