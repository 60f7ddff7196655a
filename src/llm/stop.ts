/** The service, not the task, is at fault: another request now would fare no better. */
const OUTAGES = [
  'no_key',
  'key_refused',
  'no_connection',
  'rate_limited',
  'overloaded',
  'timed_out',
  'unknown_model',
  'bad_reply',
  'token_budget',
  'cancelled',
] as const;

export type StopReason =
  | (typeof OUTAGES)[number]
  | 'bad_request'
  | 'context_full'
  | 'refused'
  | 'repeated_failure'
  | 'hard_limit'
  | 'no_result';

/** Why a loop ended without a result. The message is one line, in lower case, fit to end a sentence. */
export interface Stop {
  readonly kind: 'stop';
  readonly reason: StopReason;
  readonly message: string;
}

export function stop(reason: StopReason, message: string): Stop {
  return { kind: 'stop', reason, message };
}

export function isOutage({ reason }: Stop): boolean {
  return OUTAGES.some((outage) => outage === reason);
}

export const CANCELLED = stop('cancelled', 'the run was cancelled');
export const NO_KEY = stop('no_key', 'ANTHROPIC_API_KEY is not set');
