import Anthropic, { APIConnectionError, APIConnectionTimeoutError, APIError } from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import { z } from 'zod';
import { hideKey, readCredentials } from './key.js';
import { CANCELLED, NO_KEY, stop, type Stop } from './stop.js';
import type { Tool } from './tool.js';
import { addUsage, NO_USAGE, totalTokens, type Usage } from './usage.js';

/** Thinking counts towards it. Above 21,333 the API asks for streaming. */
const MAX_REPLY_TOKENS = 20_000;
const TIMEOUT_MS = 600_000;
const RETRIES = 3;

export interface ClientOptions {
  readonly model: string;
  readonly tokenBudget: number;
  readonly signal?: AbortSignal;
  readonly timeoutMs?: number;
  readonly retries?: number;
}

export interface Conversation {
  readonly system: string;
  readonly tools: readonly Tool<unknown>[];
  readonly messages: Anthropic.MessageParam[];
}

export interface Client {
  send(conversation: Conversation): Promise<{ kind: 'reply'; message: Anthropic.Message } | Stop>;
  usage(): Usage;
}

const count = z.number().nonnegative();
/** A proxy's login page arrives as a 200, and the SDK passes it on. */
const messageShape = z.object({
  content: z.array(z.object({ type: z.string() })),
  usage: z.object({ input_tokens: count, output_tokens: count }),
});
const errorBody = z.object({ error: z.object({ message: z.string() }) });

function explainStatus(status: number, detail: string, model: string): Stop {
  if (status >= 401 && status <= 403)
    return stop('key_refused', `the key was refused (${status}: ${detail})`);
  if (status === 404)
    return stop('unknown_model', `"${model}" was not found; check llm.model (404: ${detail})`);
  if (status === 429) return stop('rate_limited', 'the rate limit was still exceeded after retries (429)');
  if (status >= 500) return stop('overloaded', `the service was still unavailable after retries (${status})`);
  return stop('bad_request', `the request was rejected (${status}: ${detail})`);
}

function explain(error: unknown, { model, signal }: ClientOptions): Stop {
  if (signal?.aborted) return CANCELLED;
  if (error instanceof APIConnectionTimeoutError)
    return stop('timed_out', 'the model did not answer in time');
  if (error instanceof APIConnectionError) return stop('no_connection', 'there is no connection to the API');
  const body = error instanceof APIError ? errorBody.safeParse(error.error).data : undefined;
  const text = body?.error.message ?? (error instanceof Error ? error.message : String(error));
  const detail = hideKey(text).replace(/\s+/g, ' ').slice(0, 300);
  if (error instanceof APIError && error.status) return explainStatus(error.status, detail, model);
  return stop('bad_reply', `the exchange with the API failed (${detail})`);
}

function toParameters({
  system,
  tools,
  messages,
}: Conversation): Omit<Anthropic.MessageCreateParamsNonStreaming, 'model'> {
  return {
    max_tokens: MAX_REPLY_TOKENS,
    // One cache mark covers the tools and instructions, which loops share; the other moves with the history.
    system: [{ type: 'text', text: system, cache_control: { type: 'ephemeral' } }],
    cache_control: { type: 'ephemeral' },
    // Current models reject a forced tool choice, so the loop deals with replies that call nothing.
    tool_choice: { type: 'auto' },
    tools: tools.map(({ name, description, input }) => ({
      name,
      description,
      strict: true,
      input_schema: { ...zodOutputFormat(input).schema, type: 'object' },
    })),
    messages,
  };
}

/** One client serves a whole run, so that its loops share the token budget. It never throws. */
export function createClient(options: ClientOptions): Client {
  const {
    model,
    tokenBudget,
    signal,
    timeoutMs: timeout = TIMEOUT_MS,
    retries: maxRetries = RETRIES,
  } = options;
  const credentials = readCredentials();
  let sdk: Anthropic | undefined;
  let usage = NO_USAGE;
  return {
    usage: () => usage,
    async send(conversation) {
      // Given no key, the SDK would look for credentials in the user's profiles.
      if (!credentials) return NO_KEY;
      if (totalTokens(usage) >= tokenBudget) {
        return stop('token_budget', `llm.max_tokens_per_run (${tokenBudget}) is used up`);
      }
      try {
        sdk ??= new Anthropic({ ...credentials, timeout, maxRetries, logLevel: 'off', openTelemetry: false });
        const message = await sdk.messages.create({ model, ...toParameters(conversation) }, { signal });
        if (!messageShape.safeParse(message).success) {
          return stop(
            'bad_reply',
            'the server did not answer as the Messages API does; check ANTHROPIC_BASE_URL',
          );
        }
        usage = addUsage(usage, { ...message.usage, requests: 1 });
        return { kind: 'reply', message };
      } catch (error) {
        return explain(error, options);
      }
    },
  };
}
