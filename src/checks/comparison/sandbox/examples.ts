import type { Choices } from './choices.js';
import type { Examples, Recorded } from './protocol.js';

const EXAMPLE_CHANCE = 40;

function decode(value: Recorded, key: string, choices?: Choices): unknown {
  if (typeof value === 'string' || typeof value === 'number') return choices?.around(key, value) ?? value;
  if (typeof value === 'boolean' || value === null) return value;
  switch (value[0]) {
    case 'array':
      return value[1].map((item, index) => decode(item, `${key}[${index}]`, choices));
    case 'object':
      return Object.fromEntries(
        value[1].map(([name, field]) => [name, decode(field, `${key}.${name}`, choices)]),
      );
    case 'date':
      return new Date(value[1]);
    case 'bytes':
    case 'buffer': {
      const bytes = value[1].map((byte, index) => Number(decode(byte, `${key}[${index}]`, choices)));
      return value[0] === 'bytes' ? Uint8Array.from(bytes) : Buffer.from(bytes);
    }
    default:
      return undefined;
  }
}

/** Now and then, the arguments of a call that the tests made, by position. Those that were no plain data are left out. */
export function exampleArguments(
  { calls, mayVary }: Examples,
  key: string,
  choices: Choices,
): Map<number, unknown> {
  if (calls.length === 0 || !choices.flag(`${key}?`, EXAMPLE_CHANCE)) return new Map();
  const call = choices.oneOf(key, calls);
  const name = `${key}#${calls.indexOf(call)}`;
  return new Map(
    call.flatMap((value, index): [number, unknown][] =>
      Array.isArray(value) && value[0] === 'other'
        ? []
        : [[index, decode(value, `${name}[${index}]`, mayVary ? choices : undefined)]],
    ),
  );
}
