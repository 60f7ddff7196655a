import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { createClient } from '../../src/llm/client.js';
import { isStuck, STATE_KEYS } from '../../src/llm/counters.js';
import { runLoop } from '../../src/llm/loop.js';
import { isOutage } from '../../src/llm/stop.js';
import { answer, defineTool, done, ToolError } from '../../src/llm/tool.js';
import { describeUsage } from '../../src/llm/usage.js';
import {
  call,
  hang,
  KEY,
  lastTold,
  say,
  startModel,
  status,
  stopping,
  together,
} from './support/model-server.js';

const look = defineTool({
  name: 'look',
  description: 'Looks.',
  input: z.object({ at: z.string().min(1) }),
  run({ at }) {
    if (at === 'bug') throw new RangeError('our own bug');
    if (at.startsWith('secret')) throw new ToolError(`${at} is out of reach`);
    return answer(at === 'nothing' ? '' : `saw ${at}`);
  },
});
const submit = defineTool({
  name: 'submit',
  description: 'Ends the task.',
  input: z.object({ total: z.number().int().min(1) }),
  run: ({ total }) => done(total),
});
const good = call('submit', { total: 7 });
const looking = call('look', { at: 'a' });

async function setUp(script, options = {}) {
  const model = await startModel(script);
  const notices = [];
  let client;
  const host = {
    limits: { soft_limit: 3, hard_limit: 5 },
    counters: new Map(),
    notify: (line) => notices.push(line),
    get client() {
      return (client ??= createClient({ model: 'claude-sonnet-5-6', tokenBudget: 10_000, ...options }));
    },
  };
  const task = { key: STATE_KEYS.analyzer, system: 'Add up.', prompt: 'Go.', tools: [look, submit] };
  const run = (more = {}) => runLoop(host, { ...task, onHardLimit: () => 'stop', ...more });
  return { model, host, notices, run, told: (index) => lastTold(model.requests[index]) };
}

describe('a conversation', () => {
  test('ends with the value of the tool that finishes it, and reports the tokens', async () => {
    const { run, told, host, model } = await setUp([
      together(looking, call('look', { at: 'nothing' })),
      good,
    ]);
    expect(await run()).toEqual({ kind: 'done', value: 7, call: { name: 'submit', input: { total: 7 } } });
    expect(told(1)).toBe('saw a\n(empty)');
    expect(describeUsage(host.client.usage())).toBe(
      '2 requests, 250 tokens (40 written, 10 read from the prompt cache)',
    );
    expect(model.requests[1]).toMatchObject({
      stream: true,
      max_tokens: 64_000,
      cache_control: { type: 'ephemeral' },
      system: [{ cache_control: { type: 'ephemeral' } }],
    });
  });

  test.each([
    ['invalid input', call('submit', { total: 0 }), /Invalid input for submit.*total/s],
    ['an unknown tool', call('shell', { command: 'ls' }), /no tool "shell". Use one of: look, submit/],
    ['a denied call', call('look', { at: 'secret' }), /secret is out of reach/],
    [
      'a result after a failed call',
      together(call('look', { at: '' }), call('submit', { total: 1 })),
      /Not run/,
    ],
    ['no tool call', say('It is 7.'), /called no tool/],
    ['a stop sequence', stopping('stop_sequence'), /called no tool/],
    ['an empty reply', { content: [], stop_reason: 'end_turn' }, /called no tool/],
    ['thinking and a blank text', say(' '), /called no tool/],
    ['a blank text before a call', together(say(''), looking), /saw a/],
    ['a cut-off reply', stopping('max_tokens', call('submit', { total: 1 })), /cut off/],
    [
      'a reply that broke its schema',
      stopping('schema_enforcement_failed', call('submit', { total: 1 })),
      /malformed/,
    ],
    ['an unknown stop reason', stopping('novel', call('submit', { total: 1 })), /malformed/],
  ])('recovers from %s', async (_, step, feedback) => {
    const { run, told } = await setUp([step, good]);
    expect(await run()).toMatchObject({ value: 7 });
    expect(told(1)).toMatch(feedback);
  });

  test('goes on after a pause with nothing added', async () => {
    const { run, model } = await setUp([stopping('pause_turn'), good]);
    expect(await run()).toMatchObject({ value: 7 });
    expect(model.requests[1].messages.map(({ role }) => role)).toEqual(['user', 'assistant']);
  });

  test.each([
    ['refusal', 'refused'],
    ['model_context_window_exceeded', 'context_full'],
  ])('stops at %s without running the call', async (stopReason, reason) => {
    const result = await (await setUp([stopping(stopReason, good)])).run();
    expect(result).toMatchObject({ kind: 'stop', reason });
    expect(isOutage(result)).toBe(false);
  });

  test('a refusal comes with its explanation', async () => {
    const stop_details = { type: 'refusal', category: 'cyber', explanation: 'It looks like malware.' };
    const { run } = await setUp([{ ...stopping('refusal'), stop_details }]);
    expect((await run()).message).toBe('the model declined the task (cyber; It looks like malware.)');
  });

  test('half a character is mended wherever it stands, and a whole one is kept', async () => {
    const half = '🚀'.slice(0, 1);
    const { run, told, model } = await setUp([call('look', { at: 'nothing' }), good]);
    const cut = defineTool({ ...look, run: () => answer(`🚀${half}`) });
    expect(await run({ prompt: `Go ${half}`, tools: [cut, submit] })).toMatchObject({ value: 7 });
    expect([told(0), told(1), model.faults]).toEqual(['Go \uFFFD', '🚀\uFFFD', []]);
  });

  test('does not pass a bug in a tool off as the fault of the model', async () => {
    await expect((await setUp([call('look', { at: 'bug' })])).run()).rejects.toThrow('our own bug');
  });

  test('in single-turn mode sends one request', async () => {
    const { run, model } = await setUp([good, looking, say('hm')]);
    expect(await run({ singleTurn: true })).toMatchObject({ value: 7 });
    expect(await run({ singleTurn: true })).toMatchObject({ reason: 'no_result' });
    expect((await run({ singleTurn: true })).message).toContain('called no tool');
    expect(model.requests).toHaveLength(3);
  });
});

describe('limits', () => {
  test('an endless loop is warned at the soft limit and escalated at the hard one', async () => {
    const { run, model, notices, told } = await setUp(() => looking);
    const onHardLimit = vi.fn().mockReturnValueOnce('continue').mockReturnValueOnce('stop');
    expect(await run({ onHardLimit })).toMatchObject({ reason: 'hard_limit' });
    expect(onHardLimit.mock.calls).toEqual([[5], [5]]);
    expect(model.requests).toHaveLength(10);
    expect(notices[0]).toBe('Warning: the model has taken 3 of 5 turns (analyzer).');
    expect(told(3)).toContain('Finish soon');
  });

  test('turns are counted by key, across loops', async () => {
    const { run } = await setUp(() => good);
    for (let turn = 0; turn < 5; turn++) await run();
    expect(await run()).toMatchObject({ reason: 'hard_limit' });
    expect(await run({ key: STATE_KEYS.verifier })).toMatchObject({ value: 7 });
  });

  test('the same failure three times running stops the loop', async () => {
    const { run, model } = await setUp(() => call('look', { at: 'secret' }));
    expect(await run()).toMatchObject({
      reason: 'repeated_failure',
      message: expect.stringContaining('out of reach'),
    });
    expect(model.requests).toHaveLength(3);
  });

  test('failures that differ, or have progress between them, do not', async () => {
    const [one, other] = [call('look', { at: 'secret' }), call('look', { at: 'secret 2' })];
    expect(await (await setUp([one, one, other, one, good])).run()).toMatchObject({ value: 7 });
    expect(await (await setUp([one, one, looking, one, good])).run()).toMatchObject({ value: 7 });
  });

  test('failures that differ only in timing are the same', () => {
    expect(isStuck(['x (1.5ms)', 'x (22ms)', 'x (3 ms)'])).toBe(true);
    expect(isStuck(['1 failed', '2 failed', '3 failed'])).toBe(false);
  });

  test('the token budget holds for the whole run', async () => {
    const { run, model } = await setUp(() => looking, { tokenBudget: 200 });
    expect(await run()).toMatchObject({ reason: 'token_budget' });
    expect(await run({ key: STATE_KEYS.verifier })).toMatchObject({ reason: 'token_budget' });
    expect(model.requests).toHaveLength(2);
  });
});

describe('the service', () => {
  test('a passing rate limit or overload is waited out, and costs no turn', async () => {
    const { run, host } = await setUp([status(429), status(529), good]);
    expect(await run()).toMatchObject({ value: 7 });
    expect(host.counters.get(STATE_KEYS.analyzer)).toBe(1);
  });

  const spent = { ...status(429, 'Monthly cap.'), details: { error_code: 'enforced_spend_limit_reached' } };
  const rejecting = (message) => ({ ...status(400, message), expected: true });

  test.each([
    [status(429, 'Too many tokens a minute.'), 'rate_limited', 4],
    [spent, 'spend_limit', 1],
    [status(402, 'Check your card.'), 'spend_limit', 1],
    [rejecting('You have reached your specified workspace API usage limits.'), 'spend_limit', 1],
    [status(529), 'overloaded', 4],
    [status(504, 'Too slow.'), 'timed_out', 4],
    [status(401), 'key_refused', 1],
    [status(403), 'key_refused', 1],
    [status(404), 'unknown_model', 1],
    [rejecting('prompt is too long'), 'bad_request', 1],
    [{ html: '<h1>Sign in</h1>' }, 'bad_reply', 1],
    [{ hello: 'world' }, 'bad_reply', 1],
  ])('%j that lasts ends the loop as %s, in the words of the API', async (step, reason, requests) => {
    const { run, model } = await setUp(() => step);
    expect(await run()).toMatchObject({
      reason,
      message: expect.stringContaining(step.message ?? 'BASE_URL'),
    });
    expect(model.requests).toHaveLength(requests);
  });

  test('a key that was pasted with an invisible character is named as the cause', async () => {
    const { run } = await setUp([]);
    vi.stubEnv('ANTHROPIC_API_KEY', `${KEY}\u200b`);
    expect(await run()).toMatchObject({ reason: 'key_refused' });
  });

  test('a wait of hours is reported, not slept through', async () => {
    const headers = { 'retry-after': '7200', 'request-id': 'req_1' };
    const { run } = await setUp([{ ...status(429, 'Slow down.'), headers }]);
    expect((await run()).message).toBe(
      'a rate limit is exceeded (429: Slow down.; try again in 7200 s; request req_1)',
    );
  });

  test.each([
    [status(529), 'overloaded'],
    ['close', 'no_connection'],
    ['reset', 'no_connection'],
    ['stall', 'timed_out'],
  ])('a stream that ends in %j is discarded, paid for and asked for again', async (fault, reason) => {
    const broken = { ...call('submit', { total: 1 }), fault };
    const options = fault === 'stall' ? { timeoutMs: 1000 } : {};
    expect(await (await setUp([broken], { ...options, retries: 0 })).run()).toMatchObject({ reason });
    const { run, host } = await setUp([broken, good], options);
    expect(await run()).toMatchObject({ value: 7 });
    expect(host.client.usage()).toMatchObject({ requests: 2, input_tokens: 200 });
  });

  test('a gateway that does not stream is understood', async () => {
    const { run } = await setUp([looking, good].map((step) => ({ ...step, whole: true })));
    expect(await run()).toMatchObject({ value: 7 });
  });

  test('a timeout and a lost connection are told apart', async () => {
    const slow = await setUp(hang, { timeoutMs: 50, retries: 0 });
    expect(await slow.run()).toMatchObject({ reason: 'timed_out' });
    const gone = await setUp([], { retries: 0 });
    gone.model.disconnect();
    expect(await gone.run()).toMatchObject({ reason: 'no_connection' });
  });

  test('cancelling ends the request under way', async () => {
    const controller = new AbortController();
    const { run } = await setUp(() => (controller.abort(), hang()), { signal: controller.signal });
    expect(await run()).toMatchObject({ reason: 'cancelled' });
  });

  test('with no key nothing is sent, and a bearer token serves as one', async () => {
    const without = await setUp([]);
    vi.stubEnv('ANTHROPIC_API_KEY', ' ');
    expect(await without.run()).toMatchObject({ reason: 'no_key' });
    expect(without.model.requests).toEqual([]);
    const bearer = await setUp([good]);
    vi.stubEnv('ANTHROPIC_API_KEY', undefined).stubEnv('ANTHROPIC_AUTH_TOKEN', KEY);
    expect(await bearer.run()).toMatchObject({ value: 7 });
  });

  test('the key is hidden in what is sent and in errors that echo it', async () => {
    const { run, told } = await setUp([call('look', { at: KEY }), status(401, `bad key ${KEY}`)]);
    expect((await run({ prompt: `key=${KEY}` })).message).toBe('the key was refused (401: bad key [hidden])');
    expect([told(0), told(1)]).toEqual(['key=[hidden]', 'saw [hidden]']);
  });
});
