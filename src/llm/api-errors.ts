import { APIConnectionError, APIConnectionTimeoutError, APIError } from '@anthropic-ai/sdk';
import { stop, type Stop, type StopReason } from './stop.js';

/** An error that comes inside a stream has a type, and no status of its own. */
const STATUS_OF_TYPE: Partial<Record<string, number>> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  rate_limit_error: 429,
  timeout_error: 504,
  overloaded_error: 529,
};

type Meaning = readonly [reason: StopReason, summary: string];

const SPEND_LIMIT: Meaning = ['spend_limit', 'the account has reached a spend limit or has no credit'];
const TIMED_OUT: Meaning = ['timed_out', 'the model did not answer in time'];
const UNAVAILABLE: Meaning = ['overloaded', 'the service is unavailable'];
const REJECTED: Meaning = ['bad_request', 'the request was rejected'];
const MEANING_OF_STATUS: Partial<Record<number, Meaning>> = {
  401: ['key_refused', 'the key was refused'],
  402: SPEND_LIMIT,
  403: ['key_refused', 'the key lacks a permission'],
  404: ['unknown_model', 'llm.model or the address of the API was not found'],
  408: TIMED_OUT,
  413: ['bad_request', 'the request is too large'],
  429: ['rate_limited', 'a rate limit is exceeded'],
  504: TIMED_OUT,
};

export const NOT_THE_API = stop(
  'bad_reply',
  'the server did not answer as the Messages API does; check ANTHROPIC_BASE_URL',
);

/** A limit that the account has set itself, and spent credit, come as a 400 that only its wording marks. */
export function isSpendLimit({ errorCode, apiMessage }: APIError): boolean {
  if (errorCode) return errorCode.endsWith('spend_limit_reached');
  return /reached your specified .*usage limits|credit balance is too low/i.test(apiMessage ?? '');
}

function explainResponse(error: APIError): Stop {
  const status = error.status ?? STATUS_OF_TYPE[error.type ?? ''] ?? 500;
  const usual = MEANING_OF_STATUS[status] ?? (status >= 500 ? UNAVAILABLE : REJECTED);
  const [reason, summary] = isSpendLimit(error) ? SPEND_LIMIT : usual;
  const words = typeof error.apiMessage === 'string' ? `${status}: ${error.apiMessage}` : error.message;
  const wait = Number(error.headers?.get('retry-after'));
  const notes = [
    ...(wait > 0 ? [`try again in ${wait} s`] : []),
    ...(error.requestID ? [`request ${error.requestID}`] : []),
  ];
  return stop(reason, summary, words, ...notes);
}

/** `fetch` wraps what tells the user something, such as a refused connection or a bad certificate. */
function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return (error.cause !== undefined && rootCause(error.cause)) || error.message;
}

/** Why an exchange failed, with the API's own words. `hasBegun`: a part of the reply had come. */
export function explain(error: unknown, hasBegun: boolean): Stop {
  if (error instanceof APIConnectionTimeoutError) return stop(...TIMED_OUT);
  if (error instanceof APIConnectionError)
    return stop('no_connection', 'there is no connection to the API', rootCause(error));
  if (error instanceof APIError) return explainResponse(error);
  if (/header contains .* invalid character/.test(rootCause(error)))
    return stop('key_refused', 'the key holds a character that cannot be sent; copy it again');
  return hasBegun
    ? stop('no_connection', 'the reply broke off', rootCause(error))
    : stop(NOT_THE_API.reason, NOT_THE_API.message, rootCause(error));
}
