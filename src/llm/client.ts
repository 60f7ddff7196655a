import { setTimeout as sleep } from 'node:timers/promises';
import Anthropic from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import { z } from 'zod';
import { explain, NOT_THE_API } from './api-errors.js';
import { readCredentials, type Credentials } from './key.js';
import { acceptWholeReply, skipHopelessRetries } from './middleware.js';
import { CANCELLED, mayPass, NO_KEY, stop, type Stop } from './stop.js';
import type { Tool } from './tool.js';
import { addUsage, NO_USAGE, totalTokens, type Usage } from './usage.js';

/** Thinking counts towards it. Every current model allows at least this many. */
const MAX_REPLY_TOKENS = 64_000;
/** Of silence, before a reply or within it. Node's `fetch` waits no longer. */
const TIMEOUT_MS = 300_000;
const RETRIES = 3;
const FIRST_RETRY_MS = 500;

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

type Reply = { readonly kind: 'reply'; readonly message: Anthropic.Message } | Stop;

export interface Client {
  send(conversation: Conversation): Promise<Reply>;
  usage(): Usage;
}

const count = z.number().nonnegative();
/** The SDK passes on whatever came with a 200. */
const messageShape = z.object({
  content: z.array(z.object({ type: z.string() })),
  usage: z.object({ input_tokens: count, output_tokens: count }),
});

/** Text that was cut to a length may end in half a character, for which the API rejects the whole request. */
function wellFormed<Data>(data: Data): Data {
  const mend = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\uFFFD') : value;
  return JSON.parse(JSON.stringify(data, mend));
}

function toParameters({
  system,
  tools,
  messages,
}: Conversation): Omit<Anthropic.MessageCreateParamsStreaming, 'model' | 'stream'> {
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
    messages: wellFormed(messages),
  };
}

function connect(credentials: Credentials, options: ClientOptions): Anthropic {
  const { timeoutMs: timeout = TIMEOUT_MS, retries: maxRetries = RETRIES } = options;
  return new Anthropic({
    ...credentials,
    timeout,
    streamIdleTimeout: timeout,
    maxRetries,
    middleware: [acceptWholeReply, skipHopelessRetries],
    logLevel: 'off',
    openTelemetry: false,
  });
}

interface Exchange {
  readonly reply: Reply;
  /** A reply that broke off is paid for too. */
  readonly paid?: Anthropic.Usage;
  /** The server accepted the request. The SDK retries only up to there. */
  readonly wasAccepted: boolean;
}

async function exchange(
  sdk: Anthropic,
  conversation: Conversation,
  { model, signal }: ClientOptions,
): Promise<Exchange> {
  let received: Anthropic.Message | undefined;
  const stream = sdk.messages
    .stream({ model, ...toParameters(conversation) }, { signal })
    .on('streamEvent', (_event, snapshot) => {
      if (messageShape.safeParse(snapshot).success) received = snapshot;
    });
  const reply = await stream.finalMessage().then(
    (message): Reply => (received ? { kind: 'reply', message } : NOT_THE_API),
    (error: unknown) => (signal?.aborted ? CANCELLED : explain(error, received !== undefined)),
  );
  return { reply, paid: received?.usage, wasAccepted: !!stream.response };
}

/** One client serves a whole run, so that its loops share the token budget. A failure comes back as a `Stop`. */
export function createClient(options: ClientOptions): Client {
  const { tokenBudget, signal, retries = RETRIES } = options;
  const credentials = readCredentials();
  let sdk: Anthropic | undefined;
  let usage = NO_USAGE;
  async function send(conversation: Conversation, retry = 0): Promise<Reply> {
    // Given no key, the SDK would look for credentials in the user's profiles.
    if (!credentials) return NO_KEY;
    if (totalTokens(usage) >= tokenBudget)
      return stop('token_budget', `llm.max_tokens_per_run (${tokenBudget}) is used up`);
    sdk ??= connect(credentials, options);
    const { reply, paid, wasAccepted } = await exchange(sdk, conversation, options);
    if (paid) usage = addUsage(usage, { ...paid, requests: 1 });
    if (reply.kind === 'reply' || !wasAccepted || !mayPass(reply) || retry === retries) return reply;
    return sleep(FIRST_RETRY_MS * 2 ** retry, undefined, { signal }).then(
      () => send(conversation, retry + 1),
      () => CANCELLED,
    );
  }
  return { send, usage: () => usage };
}
