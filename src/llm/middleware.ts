import { APIError, type Middleware } from '@anthropic-ai/sdk';
import { isSpendLimit } from './api-errors.js';

const LONGEST_WAIT_SECONDS = 120;

/** Some gateways ignore `stream`, and send the message whole. It is passed on as a stream of one piece. */
export const acceptWholeReply: Middleware = async (request, next) => {
  const response = await next(request);
  if (!response.ok || !response.headers.get('content-type')?.includes('json')) return response;
  const events = [{ type: 'message_start', message: await response.json() }, { type: 'message_stop' }];
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  return new Response(body.join(''), { headers: { 'content-type': 'text/event-stream' } });
};

/** Left to itself, the SDK retries a spend limit, and sleeps for as long as `retry-after` says, be it days. */
export const skipHopelessRetries: Middleware = async (request, next, context) => {
  const response = await next(request);
  if (response.ok) return response;
  const body = await context.parse<object>(response).catch(() => undefined);
  const isHopeless =
    Number(response.headers.get('retry-after')) > LONGEST_WAIT_SECONDS ||
    isSpendLimit(new APIError(response.status, body, undefined, response.headers));
  if (!isHopeless) return response;
  const final = new Response(response.body, response);
  final.headers.set('x-should-retry', 'false');
  return final;
};
