import type { Settings } from '../project/config/settings.js';
import { runLoop, type LoopHost, type LoopTask } from '../llm/loop.js';
import { remedyFor } from '../llm/stop.js';
import type { RequestPlan } from './artifacts.js';
import type { PendingFiles } from './pending-files.js';
import type { Examiner } from './checking/examiner.js';
import type { Scope } from './scope.js';
import type { State } from './state.js';

export type Decision = 'retry' | 'continue' | 'abort';

/** The person at the terminal. An answer is undefined when the input has ended. */
export interface Dialog {
  approve(): Promise<'yes' | 'no' | { readonly modify: string } | undefined>;
  escalate(problem: string, choices: readonly Decision[]): Promise<Decision | undefined>;
}

/** What the steps of one run share. */
export interface RequestContext {
  readonly root: string;
  readonly settings: Settings;
  readonly state: State;
  readonly scope: Scope;
  readonly draft: PendingFiles;
  readonly examiner: Examiner;
  readonly host: LoopHost;
  readonly signal: AbortSignal;
  /** Asks the person at the terminal; "abort" without one. */
  escalate(problem: string): Promise<Decision>;
  readonly dialog: Dialog | undefined;
  note(line: string): void;
  /** Tells the user of files whose text is about to be sent, once each. */
  announce(paths: readonly string[]): void;
}

/** The pipeline cannot go on by itself. With a `decision`, there is nothing left to ask. */
export class Halt extends Error {
  constructor(
    message: string,
    readonly remedy: string,
    readonly decision?: Decision,
  ) {
    super(message);
  }
}

export function planOf({ plan }: State): RequestPlan {
  if (!plan) throw new Halt('The saved state holds no plan.', 'Run the request again.', 'abort');
  return plan;
}

/** One conversation with a role, which has to end in its artifact. */
export async function runRole<Artifact>(
  session: RequestContext,
  artifact: string,
  task: Omit<LoopTask<Artifact>, 'onHardLimit'>,
): Promise<Artifact> {
  let decision: Decision | undefined;
  session.host.counters.delete(task.key);
  const result = await runLoop(session.host, {
    ...task,
    async onHardLimit(turns) {
      const answer = await session.escalate(
        `The ${task.key} has taken ${turns} turns, and left no ${artifact}.`,
      );
      if (answer === 'retry') return 'continue';
      decision = answer;
      return 'stop';
    },
  });
  session.signal.throwIfAborted();
  if (result.kind === 'done') return result.value;
  throw new Halt(
    `The ${task.key} left no valid ${artifact}: ${result.message}.`,
    remedyFor(result),
    decision,
  );
}
