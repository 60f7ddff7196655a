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
  /** A reply joins the history whole or not at all: the API rejects an edited one. */
  readonly keepReply: boolean;
  readonly response: Anthropic.ContentBlockParam[];
  readonly failure?: string;
}

export type Turn<Result> = Finished<Result> | Unfinished | Stop;

const CUT_OFF = 'Your reply was cut off at the token limit and discarded. Send a shorter one.';
const MALFORMED = 'Your reply was malformed and discarded. Send it again.';
const NO_CALL = 'Your reply called no tool. Only tool calls are read: answer with one.';
const SKIPPED = 'Not run, because an earlier call in this reply failed.';

function correct(text: string, keepReply: boolean): Unfinished {
  return { kind: 'unfinished', keepReply, response: [{ type: 'text', text }], failure: text };
}

async function runCalls<Result>(
  calls: readonly Anthropic.ToolUseBlock[],
  tools: readonly Tool<Result>[],
): Promise<Turn<Result>> {
  const response: Anthropic.ToolResultBlockParam[] = [];
  let firstFailure: string | undefined;
  for (const { id, name, input } of calls) {
    const tool = tools.find((candidate) => candidate.name === name);
    const unknown = `There is no tool "${name}". Use one of: ${tools.map((known) => known.name).join(', ')}.`;
    // Later calls may rest on the one that failed, such as a submission after a failed edit.
    const outcome = firstFailure ? failure(SKIPPED) : ((await tool?.call(input)) ?? failure(unknown));
    if (outcome.kind === 'done') return { ...outcome, call: { name, input } };
    const content = hideKey(outcome.text) || '(empty)';
    if (outcome.kind === 'failure') firstFailure ??= content;
    response.push({ type: 'tool_result', tool_use_id: id, content, is_error: outcome.kind === 'failure' });
  }
  return { kind: 'unfinished', keepReply: true, response, failure: firstFailure };
}

/** Acts on one reply, as far as its stop reason lets it be trusted. */
export async function takeTurn<Result>(
  { content, stop_reason: reason }: Anthropic.Message,
  tools: readonly Tool<Result>[],
): Promise<Turn<Result>> {
  switch (reason) {
    case 'refusal':
      return stop('refused', 'the model declined the task');
    case 'model_context_window_exceeded':
      return stop('context_full', "the conversation no longer fits the model's context window");
    case 'max_tokens':
      return correct(CUT_OFF, false);
    case 'tool_use':
    case 'end_turn':
    case 'stop_sequence':
    case 'pause_turn':
      break;
    default:
      // schema_enforcement_failed, and reasons that the API may add.
      return correct(MALFORMED, false);
  }
  const calls = content.filter((block) => block.type === 'tool_use');
  if (calls.length > 0) return runCalls(calls, tools);
  return reason === 'pause_turn'
    ? { kind: 'unfinished', keepReply: true, response: [] }
    : correct(NO_CALL, true);
}
