import type Anthropic from '@anthropic-ai/sdk';
import { hideKey } from './key.js';
import { stop, type Stop } from './stop.js';
import { failure, type Done, type Tool } from './tool.js';

export interface ToolCall {
  readonly name: string;
  readonly input: unknown;
}

/** The result, with the call that gave it. */
export interface Finished<Result> extends Done<Result> {
  readonly call: ToolCall;
}

interface Unfinished {
  readonly kind: 'unfinished';
  /** What joins the history. The API rejects a reply whose thinking or calls were edited. */
  readonly kept: Anthropic.ContentBlock[];
  readonly response: Anthropic.ContentBlockParam[];
  readonly failure?: string;
}

export type Turn<Result> = Finished<Result> | Unfinished | Stop;

const CUT_OFF = 'Your reply was cut off at the token limit and discarded. Send a shorter one.';
const MALFORMED = 'Your reply was malformed and discarded. Send it again.';
const NO_CALL = 'Your reply called no tool. Only tool calls are read: answer with one.';
const SKIPPED = 'Not run, because an earlier call in this reply failed.';

function correct(text: string, kept: Anthropic.ContentBlock[] = []): Unfinished {
  return { kind: 'unfinished', kept, response: [{ type: 'text', text }], failure: text };
}

async function runCalls<Result>(
  reply: Anthropic.ContentBlock[],
  tools: readonly Tool<Result>[],
): Promise<Turn<Result>> {
  const response: Anthropic.ToolResultBlockParam[] = [];
  let firstFailure: string | undefined;
  for (const { id, name, input } of reply.filter((block) => block.type === 'tool_use')) {
    const tool = tools.find((candidate) => candidate.name === name);
    const unknown = `There is no tool "${name}". Use one of: ${tools.map((known) => known.name).join(', ')}.`;
    // Later calls may rest on the one that failed, such as a submission after a failed edit.
    const outcome = firstFailure ? failure(SKIPPED) : ((await tool?.call(input)) ?? failure(unknown));
    if (outcome.kind === 'done') return { ...outcome, call: { name, input } };
    const content = outcome.text.trim() ? hideKey(outcome.text) : '(empty)';
    if (outcome.kind === 'failure') firstFailure ??= content;
    response.push({ type: 'tool_result', tool_use_id: id, content, is_error: outcome.kind === 'failure' });
  }
  return { kind: 'unfinished', kept: reply, response, failure: firstFailure };
}

/** Acts on one reply, as far as its stop reason lets it be trusted. */
export async function takeTurn<Result>(
  { content, stop_reason: reason, stop_details: details }: Anthropic.Message,
  tools: readonly Tool<Result>[],
): Promise<Turn<Result>> {
  switch (reason) {
    case 'refusal':
      return stop(
        'refused',
        'the model declined the task',
        ...[details?.category ?? [], details?.explanation ?? []].flat(),
      );
    case 'model_context_window_exceeded':
      return stop('context_full', "the conversation no longer fits the model's context window");
    case 'max_tokens':
      return correct(CUT_OFF);
    case 'tool_use':
    case 'end_turn':
    case 'stop_sequence':
    case 'pause_turn':
      break;
    case 'schema_enforcement_failed':
    default:
      return correct(MALFORMED);
  }
  // The API may send a blank text, or thinking alone, and takes neither back.
  const reply = content.filter((block) => block.type !== 'text' || block.text.trim() !== '');
  if (reply.some(({ type }) => type === 'tool_use')) return runCalls(reply, tools);
  if (reason === 'pause_turn') return { kind: 'unfinished', kept: reply, response: [] };
  return correct(NO_CALL, reply.at(-1)?.type === 'text' ? reply : []);
}
