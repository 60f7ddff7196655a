import { hideKey } from './key.js';

interface Cause {
  /** At fault. With any but the task, another request now would fare no better. */
  readonly fault: 'task' | 'service' | 'account' | 'run';
  readonly remedy: string;
}

const TASK: Cause = {
  fault: 'task',
  remedy: 'If it happens again, make the request smaller or more exact, or raise llm.hard_limit.',
};
const BUSY: Cause = { fault: 'service', remedy: 'Wait a while: this passes.' };
const UNREACHABLE: Cause = { fault: 'service', remedy: 'Check the connection and ANTHROPIC_BASE_URL.' };

const CAUSES = {
  no_key: { fault: 'account', remedy: 'Set ANTHROPIC_API_KEY.' },
  key_refused: { fault: 'account', remedy: 'Check ANTHROPIC_API_KEY, and what its workspace may use.' },
  spend_limit: {
    fault: 'account',
    remedy: 'Raise the limit or add credit in the Claude Console: a short wait will not help.',
  },
  unknown_model: { fault: 'run', remedy: 'Check llm.model and ANTHROPIC_BASE_URL.' },
  bad_reply: { fault: 'run', remedy: UNREACHABLE.remedy },
  token_budget: { fault: 'run', remedy: 'Raise llm.max_tokens_per_run.' },
  cancelled: { fault: 'run', remedy: 'Run it again.' },
  no_connection: UNREACHABLE,
  timed_out: UNREACHABLE,
  rate_limited: BUSY,
  overloaded: BUSY,
  bad_request: { fault: 'task', remedy: 'Check the llm settings, or name fewer files.' },
  context_full: { fault: 'task', remedy: 'Name fewer files, or make the request smaller.' },
  refused: { fault: 'task', remedy: 'Put the request in other words, or set another llm.model.' },
  repeated_failure: TASK,
  hard_limit: TASK,
  no_result: TASK,
} satisfies Record<string, Cause>;

export type StopReason = keyof typeof CAUSES;

/** Why a loop ended without a result. The message is one line, in lower case, fit to end a sentence. */
export interface Stop {
  readonly kind: 'stop';
  readonly reason: StopReason;
  readonly message: string;
}

const LONGEST_DETAIL = 500;

/** `details` are the words of the API, or of whatever answered in its place. */
export function stop(reason: StopReason, summary: string, ...details: string[]): Stop {
  const lines = details.map((text) => hideKey(text).replace(/\s+/g, ' ').slice(0, LONGEST_DETAIL));
  return { kind: 'stop', reason, message: lines.length > 0 ? `${summary} (${lines.join('; ')})` : summary };
}

export function isOutage({ reason }: Stop): boolean {
  return CAUSES[reason].fault !== 'task';
}

/** True when the same request may succeed a moment later. */
export function mayPass({ reason }: Stop): boolean {
  return CAUSES[reason].fault === 'service';
}

export function remedyFor({ reason }: Stop): string {
  return CAUSES[reason].remedy;
}

export const CANCELLED = stop('cancelled', 'the run was cancelled');
export const NO_KEY = stop('no_key', 'ANTHROPIC_API_KEY is not set');
