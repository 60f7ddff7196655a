import { isDeepStrictEqual } from 'node:util';

// What the Messages API rejects with a 400, as its documentation and the SDK's types describe it.
const PARAMETERS = new Set(
  `model max_tokens messages system tools tool_choice cache_control metadata output_config service_tier
   stop_sequences stream thinking`.split(/\s+/),
);
const KEYWORDS = new Set(
  `type properties required additionalProperties items minItems enum const anyOf allOf description title
   format $ref $defs`.split(/\s+/),
);

export const blocksOf = ({ content }) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

const isBlank = (block) => block.type === 'text' && !block.text.trim();

function* schemaFaults(schema, where) {
  for (const keyword of Object.keys(schema)) {
    if (!KEYWORDS.has(keyword)) yield `${where}: "${keyword}" is not supported in a strict schema`;
  }
  if (schema.type === 'object' && schema.additionalProperties !== false) {
    yield `${where}: additionalProperties must be false`;
  }
  const children = [
    ...Object.values(schema.properties ?? {}),
    ...Object.values(schema.$defs ?? {}),
    ...(schema.anyOf ?? []),
    ...(schema.items ? [schema.items] : []),
  ];
  for (const child of children) yield* schemaFaults(child, where);
}

function* toolFaults({ tools = [], tool_choice: choice }) {
  if (choice && !['auto', 'none'].includes(choice.type))
    yield 'tool_choice: forced tool use is not supported';
  if (new Set(tools.map((tool) => tool.name)).size < tools.length) yield 'tools: names must be unique';
  for (const tool of tools) {
    if (!/^[\w-]{1,64}$/.test(tool.name)) yield `tools: invalid name "${tool.name}"`;
    if (tool.input_schema?.type !== 'object') yield `${tool.name}: input_schema must be of type object`;
    else if (tool.strict) yield* schemaFaults(tool.input_schema, tool.name);
  }
}

function* messageFaults(message, previous, issued) {
  const blocks = blocksOf(message);
  if (blocks.length === 0) yield 'messages: content must not be empty';
  if (blocks.some(isBlank)) yield 'text blocks must not be blank';
  if (blocks.at(-1)?.type === 'thinking') yield 'messages: the final block cannot be thinking';
  const isIssued = ({ content }) =>
    isDeepStrictEqual(
      content.filter((block) => !isBlank(block)),
      blocks,
    );
  if (message.role === 'assistant' && !issued.some(isIssued))
    yield 'messages: an assistant turn was modified';
  const calls = previous ? blocksOf(previous).filter((block) => block.type === 'tool_use') : [];
  const results = blocks.filter((block) => block.type === 'tool_result');
  const leading = blocks.slice(0, results.length).map((block) => block.tool_use_id);
  if (!isDeepStrictEqual(leading.sort(), calls.map((call) => call.id).sort())) {
    yield 'messages: each tool_use needs its tool_result at the start of the next message';
  }
  if (results.some((result) => result.is_error && !result.content)) yield 'an error result must not be empty';
}

/** `issued` holds the replies sent so far, each with the request that it answered. */
export function* requestFaults(body, issued) {
  for (const key of Object.keys(body)) if (!PARAMETERS.has(key)) yield `${key}: not permitted`;
  if (!Number.isInteger(body.max_tokens) || body.max_tokens < 1) yield 'max_tokens: required';
  if (/(?<!\\)\\ud[89a-f]/.test(JSON.stringify(body))) yield 'the body is not valid JSON: a lone surrogate';
  if (body.thinking?.type === 'disabled') yield 'thinking cannot be turned off';
  if (JSON.stringify(body).split('"cache_control":').length > 5) yield 'at most 4 cache_control marks';
  yield* toolFaults(body);
  const { messages = [] } = body;
  if (messages[0]?.role !== 'user') yield 'messages: the first must be from the user';
  for (const [index, message] of messages.entries()) {
    const history = [body.system, body.tools, messages.slice(0, index)];
    const candidates = issued.filter(({ request }) =>
      isDeepStrictEqual([request.system, request.tools, request.messages], history),
    );
    yield* messageFaults(message, messages[index - 1], candidates);
  }
  const last = messages.at(-1);
  if (last?.role === 'assistant' && issued.at(-1)?.stop_reason !== 'pause_turn')
    yield 'prefill is not supported';
}
