import type Anthropic from '@anthropic-ai/sdk';
import type { Client } from './client.js';
import { isStuck, type Counters, type StateKey } from './counters.js';
import { hideKey } from './key.js';
import { stop, type Stop } from './stop.js';
import type { Tool } from './tool.js';
import { takeTurn, type Finished } from './turn.js';

/** What the loops of one run share. */
export interface LoopHost {
  readonly client: Client;
  readonly limits: { readonly soft_limit: number; readonly hard_limit: number };
  readonly counters: Counters;
  notify(line: string): void;
}

export interface LoopTask<Result> {
  readonly key: StateKey;
  readonly system: string;
  readonly prompt: string;
  /** The loop ends when one of them returns `done(result)`. */
  readonly tools: readonly Tool<Result>[];
  /** One request, and no second chance. */
  readonly singleTurn?: boolean;
  /** Asked at the hard limit; "continue" grants as many turns again. */
  onHardLimit(turns: number): Promise<'continue' | 'stop'> | 'continue' | 'stop';
}

export type LoopResult<Result> = Finished<Result> | Stop;

/** Counts the turn that is about to be taken. Undefined when it may not be. */
async function countTurn(
  { counters, limits }: LoopHost,
  task: LoopTask<unknown>,
): Promise<number | undefined> {
  let taken = counters.get(task.key) ?? 0;
  if (taken >= limits.hard_limit) {
    if ((await task.onHardLimit(taken)) === 'stop') return undefined;
    taken = 0;
  }
  counters.set(task.key, taken + 1);
  return taken + 1;
}

function warnAtSoftLimit(
  { limits, notify }: LoopHost,
  key: StateKey,
  turn: number,
): Anthropic.TextBlockParam[] {
  if (turn !== limits.soft_limit) return [];
  notify(
    `Warning: the model has taken ${turn} of ${limits.hard_limit} turns (${key.replace(/ \(\S+\)$/, '')}).`,
  );
  return [{ type: 'text', text: `You have used ${turn} of ${limits.hard_limit} turns. Finish soon.` }];
}

/** Why the loop must not take another turn. `failures` are those that have come one after another. */
function whyGiveUp({ singleTurn }: LoopTask<unknown>, failures: readonly string[]): Stop | undefined {
  const problem = (failures.at(-1) ?? 'it called no tool that ends the task')
    .replace(/\s+/g, ' ')
    .slice(0, 200);
  if (singleTurn) return stop('no_result', `the one reply gave no result: ${problem}`);
  return isStuck(failures)
    ? stop('repeated_failure', `the same failure came three times running: ${problem}`)
    : undefined;
}

function extend(
  messages: Anthropic.MessageParam[],
  role: 'user' | 'assistant',
  content: Anthropic.ContentBlockParam[],
): void {
  if (content.length > 0) messages.push({ role, content });
}

/** Every use of a model goes through here. It throws only what a tool throws. */
export async function runLoop<Result>(host: LoopHost, task: LoopTask<Result>): Promise<LoopResult<Result>> {
  const { key, system, tools } = task;
  const messages: Anthropic.MessageParam[] = [{ role: 'user', content: hideKey(task.prompt) }];
  let failures: string[] = [];
  for (let count = await countTurn(host, task); count; count = await countTurn(host, task)) {
    const reply = await host.client.send({ system, tools, messages });
    if (reply.kind === 'stop') return reply;
    const turn = await takeTurn(reply.message, tools);
    if (turn.kind !== 'unfinished') return turn;
    failures = turn.failure ? [...failures, turn.failure] : [];
    const ending = whyGiveUp(task, failures);
    if (ending) return ending;
    extend(messages, 'assistant', turn.kept);
    extend(messages, 'user', [...turn.response, ...warnAtSoftLimit(host, key, count)]);
  }
  return stop('hard_limit', `no result came within llm.hard_limit (${host.limits.hard_limit}) turns`);
}
