import { expect, test } from 'vitest';
import { call, KEY, say, startModel } from './model-server.js';

const user = { role: 'user', content: 'hello' };
const valid = { model: 'claude-sonnet-5-6', max_tokens: 10, messages: [user] };
const tool = (input_schema) => ({ tools: [{ name: 'look', strict: true, input_schema }] });

async function post(model, changes) {
  const headers = { 'x-api-key': KEY, 'anthropic-version': '2023-06-01' };
  const body = JSON.stringify({ ...valid, ...changes });
  return (await fetch(`${model.url}/v1/messages`, { method: 'POST', headers, body })).json();
}

test.each([
  [{ tool_choice: { type: 'any' } }, 'forced tool use'],
  [{ temperature: 0 }, 'temperature'],
  [{ max_tokens: undefined }, 'max_tokens'],
  [{ thinking: { type: 'disabled' } }, 'thinking'],
  [{ messages: [{ role: 'user', content: ' ' }] }, 'blank'],
  [tool({ type: 'object' }), 'additionalProperties'],
  [tool({ type: 'object', additionalProperties: false, properties: { n: { minimum: 1 } } }), 'minimum'],
])('the scripted server rejects %j', async (changes, message) => {
  const model = await startModel([say('hi')]);
  expect((await post(model, changes)).error.message).toContain(message);
  expect(model.faults.splice(0)).toHaveLength(1);
});

test('the scripted server takes a history back only unedited, with every call answered', async () => {
  const model = await startModel([call('look'), say('thanks')]);
  const { content } = await post(model, {});
  const reply = { role: 'assistant', content };
  const result = {
    role: 'user',
    content: [{ type: 'tool_result', tool_use_id: content[1].id, content: 'ok' }],
  };
  await post(model, { messages: [user, { ...reply, content: content.slice(1) }, result] });
  await post(model, { messages: [{ ...user, content: 'edited' }, reply, result] });
  await post(model, { messages: [user, reply, user] });
  expect(model.faults.splice(0).join()).toMatch(/modified.*modified.*tool_result/);
  expect(await post(model, { messages: [user, reply, result] })).toMatchObject({ stop_reason: 'end_turn' });
});
