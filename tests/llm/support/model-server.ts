import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { blocksOf, requestFaults } from './api-rules.js';

export const KEY = 'made-up-key-0123456789';

const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

// Steps of a script. A step may also be a function from the request to a step.
export const call = (name, input = {}) => ({
  content: [{ type: 'tool_use', name, input }],
  stop_reason: 'tool_use',
});
export const together = (...steps) => ({ ...steps[0], content: steps.flatMap((step) => step.content) });
export const say = (text) => ({ content: [{ type: 'text', text }], stop_reason: 'end_turn' });
export const stopping = (stop_reason, step = say('…')) => ({ ...step, stop_reason });
export const status = (code, message = ERROR_TYPES[code]) => ({ status: code, message });
export const hang = () => new Promise(() => {});

/** What the model was last told. */
export const lastTold = (request) =>
  blocksOf(request.messages.at(-1))
    .map((block) => block.text ?? block.content)
    .join('\n');
export const toolNames = (request) => request.tools.map((tool) => tool.name);

const errorOf = ({ status, message, details }) => ({
  type: 'error',
  error: { type: ERROR_TYPES[status], message, details },
});

function send(response, step) {
  const type = step.html ? 'text/html' : 'application/json';
  response.writeHead(step.status ?? 200, { 'content-type': type, 'retry-after-ms': '1', ...step.headers });
  response.end(step.html ?? JSON.stringify(step.status ? errorOf(step) : step));
}

function* eventsOfBlock(block, index) {
  const [field, empty, type, key] = {
    thinking: ['signature', '', 'signature_delta', 'signature'],
    text: ['text', '', 'text_delta', 'text'],
    tool_use: ['input', {}, 'input_json_delta', 'partial_json'],
  }[block.type];
  const whole = field === 'input' ? JSON.stringify(block.input) : block[field];
  yield { type: 'content_block_start', index, content_block: { ...block, [field]: empty } };
  for (const piece of field === 'signature' ? [whole] : [whole.slice(0, 5), whole.slice(5)])
    yield { type: 'content_block_delta', index, delta: { type, [key]: piece } };
  yield { type: 'content_block_stop', index };
}

/** `fault` ends the stream early: with an error event, a "close" or a "reset", or not at all ("stall"). */
function stream(response, { content, stop_reason, stop_details = null, usage, fault, ...rest }) {
  const start = { ...rest, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  const delta = { stop_reason, stop_details, stop_sequence: null };
  const ending = [
    { type: 'message_delta', delta, usage: { output_tokens: usage.output_tokens } },
    { type: 'message_stop' },
  ];
  const events = [
    { type: 'message_start', message: start },
    { type: 'ping' },
    ...content.flatMap((block, index) => [...eventsOfBlock(block, index)]),
    ...(fault ? [] : ending),
    ...(fault?.status ? [errorOf(fault)] : []),
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const text = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  response.write(text, () => {
    if (fault === 'reset') setTimeout(() => response.destroy(), 20);
    else if (fault !== 'stall') response.end();
  });
}

function toMessage(step, model, serial) {
  const thinking = { type: 'thinking', thinking: '', signature: `signature-${serial}` };
  const blocks = step.content.map((block, index) =>
    block.type === 'tool_use'
      ? { id: `toolu_${serial}_${index}`, caller: { type: 'direct' }, ...block }
      : block,
  );
  const usage = {
    input_tokens: 100,
    output_tokens: 20,
    cache_creation_input_tokens: null,
    cache_read_input_tokens: 5,
  };
  const content = blocks.length > 0 ? [thinking, ...blocks] : [];
  return { id: `msg_${serial}`, type: 'message', role: 'assistant', model, usage, ...step, content };
}

/** A step that throws must fail its test at once, not leave the client waiting. */
async function play(step, request) {
  try {
    return typeof step === 'function' ? await step(request) : step;
  } catch (error) {
    return status(400, `the script failed on ${toolNames(request)}: ${error}`);
  }
}

function refuse(request, body, issued) {
  if (request.method !== 'POST' || request.url !== '/v1/messages') return status(404);
  const key = request.headers['x-api-key'] ?? request.headers.authorization?.replace('Bearer ', '');
  if (key !== KEY) return status(401, `invalid x-api-key: ${key}`);
  if (!request.headers['anthropic-version']) return status(400, 'anthropic-version: header is required');
  if (!body.model?.startsWith('claude-')) return status(404, `model: ${body.model}`);
  const [fault] = requestFaults(body, issued);
  return fault && status(400, fault);
}

/**
 * A Messages API on loopback that plays `script`: a list of steps, or one function for every request.
 * It points this process, and so its children, at itself. A request that the real API would reject,
 * or one that the script did not foresee, fails the test.
 */
export async function startModel(script) {
  const model = { requests: [], faults: [], steps: Array.isArray(script) ? [...script] : [], url: '' };
  const issued = [];
  const server = createServer(async (request, response) => {
    // A client that times out may hang up before its request is whole.
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    const serial = model.requests.push(body);
    const next = refuse(request, body, issued) || (Array.isArray(script) ? model.steps.shift() : script);
    const step = await play(next, body);
    const unforeseen = status(400, `not in the script: ${toolNames({ tools: [], ...body })}`);
    if (!step || (step.status === 400 && !step.expected)) model.faults.push((step ?? unforeseen).message);
    if (!step?.content) return send(response, step ?? unforeseen);
    const message = toMessage(step, body.model, serial);
    issued.push({ ...message, request: body });
    (body.stream && !step.whole ? stream : send)(response, message);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  model.url = `http://127.0.0.1:${server.address().port}`;
  vi.stubEnv('ANTHROPIC_BASE_URL', model.url);
  vi.stubEnv('ANTHROPIC_API_KEY', KEY);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.closeAllConnections();
    server.close();
    expect(model.faults).toEqual([]);
  });
  /** From now on every connection is dropped. The port stays ours, so nothing else can be reached by mistake. */
  const disconnect = () => server.on('connection', (socket) => socket.destroy());
  return Object.assign(model, { disconnect });
}
