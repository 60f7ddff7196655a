import { drawNumber, drawString, type Choice, type Chosen, type Input, type Random } from './choices.js';
import type { Pool } from './protocol.js';
import type { Operands } from './trace.js';

export type Made = ReadonlyMap<string, Choice>;
export type Pin = readonly [key: string, value: Chosen];

const LONGEST_STRING = 400;
const LONGEST_LIST = 40;
const LARGEST_SCALED = 1000;
/** The choice of an item of a list, or of a key of a map or record. */
const MEMBER = /(\]|:key)\|\w+$/;
/** The variable or field that a choice is for: `voucher` in `cart2.voucher/2|o`. */
const SUBJECT = /([A-Za-z_$][\w$]*?)\d*(?:\/\w+|\?)*\|\w+$/;
const MOST_PINS = 14;
const MOST_INHERITED = 3;
/** The choices made last are nearest to the branch that the code did not take. */
const RECENT = 6;

export function withPins(made: Made, seed: number, pins: readonly Pin[]): Input {
  const pinned = new Map<string, Chosen>();
  for (const [key, { value }] of made) pinned.set(key, value);
  for (const [key, value] of pins) pinned.set(key, value);
  return { seed, pinned };
}

function resized(text: string, length: number): string {
  return text.padEnd(Math.min(length, LONGEST_STRING), 'abcdefghij').slice(0, Math.max(0, length));
}

function mutateString(text: string, random: Random, pool: Pool): string {
  const at = random.below(text.length + 1);
  const token = random.pick(pool.strings);
  const edits = [
    () => drawString(random, pool),
    () => token,
    () => text + token,
    () => token + text,
    () => text + random.pick(['\n', ' ', ',']) + token,
    () => text + random.pick(['\n', ' ', '\n\n']) + token,
    () => text.slice(0, at) + token + text.slice(at),
    () => text.slice(0, at) + text.slice(at + 1 + random.below(3)),
    () => text.slice(0, at) + text.slice(at).toUpperCase(),
    () => resized(text, Math.trunc(random.pick(pool.numbers))),
    () => text + text,
    () => text + text.slice(0, 1),
  ];
  return random.pick(edits)().slice(0, LONGEST_STRING);
}

function mutated(
  { kind, value, size }: Choice,
  others: readonly Choice[],
  random: Random,
  pool: Pool,
): Chosen {
  if (kind === 'option') return (Number(value) + 1 + random.below(size - 1)) % size;
  if (kind === 'length') return random.pick([Number(value) + 1, Number(value) + 2, random.below(size + 2)]);
  if (random.percent(20)) return random.pick(others.filter((other) => other.kind === kind)).value;
  if (typeof value === 'string') return mutateString(value, random, pool);
  return random.percent(30) ? value + random.pick([-1, 1]) : drawNumber(random, pool);
}

/** A few choices of an input that reached something new, made otherwise. */
export function mutation(made: Made, random: Random, pool: Pool): Pin[] {
  const entries = [...made];
  const choices = [...made.values()];
  if (entries.length === 0) return [];
  return Array.from({ length: random.pick([1, 1, 1, 2, 2, 3, 5]) }, () => {
    const [key, choice] = random.pick(random.percent(30) ? entries.slice(-RECENT) : entries);
    return [key, mutated(choice, choices, random, pool)];
  });
}

/** All numbers made larger alike, so that those which the code compares stay in order, and rounding hides less. */
export function scaling(made: Made, random: Random): Pin[] {
  const factor = random.pick([3, 10, 100]);
  return [...made]
    .filter(([, { kind, value }]) => kind === 'number' && Math.abs(Number(value)) <= LARGEST_SCALED)
    .map(([key, { value }]) => [key, Number(value) * factor]);
}

/** Those of the choices that are for a variable or field of one of these names. */
export function choicesFor(made: Made, names: readonly string[]): Made {
  const stems = new Set(names.map((name) => name.replace(/\d+$/, '')));
  return new Map([...made].filter(([key]) => stems.has(SUBJECT.exec(key)?.[1] ?? '')));
}

/** Puts a key that the code looked up into one of the collections that it was given. */
export function supplying(made: Made, sought: readonly string[], random: Random): Pin[] {
  const members = [...made].filter(([key, { kind }]) => kind === 'string' && MEMBER.test(key));
  return members.length > 0 && sought.length > 0 ? [[random.pick(members)[0], random.pick(sought)]] : [];
}

/** Makes a key that the code looked up one that every object inherits. */
export function inheriting(made: Made, sought: readonly string[]): Pin[] {
  return [...made]
    .filter(([, { value }]) => typeof value === 'string' && sought.includes(value))
    .slice(0, MOST_INHERITED)
    .map(([key]) => [key, 'constructor']);
}

function towardsString({ value }: Choice, from: string, to: string): Chosen[] {
  if (typeof value !== 'string') return [];
  if (value === from || value.trim().toLowerCase() === from.toLowerCase()) return [to];
  return from !== '' && value.includes(from) ? [value.replace(from, () => to)] : [];
}

function towardsNumber({ kind, value }: Choice, from: number, to: number): Chosen[] {
  if (typeof value === 'string') {
    if (value.length === from && to >= 0) return [resized(value, to), resized(value, to + 1)];
    if (value !== '' && Number(value) === from) return [String(to)];
    const isCode = from > 0 && Math.max(from, to) < 0xffff && to >= 0;
    const character = isCode ? String.fromCharCode(from) : undefined;
    return character && value.includes(character)
      ? [value.replace(character, () => String.fromCharCode(to))]
      : [];
  }
  if (value !== from || kind === 'option') return [];
  const near = [to, to + 1, to - 1];
  return kind === 'number'
    ? near
    : near.filter((size) => Number.isInteger(size) && size >= 0 && size <= LONGEST_LIST);
}

/** For an operand that is a sum or product of inputs: each number moved by as much as the operand is off. */
function towardsSum(made: Made, { left, right }: Operands, random: Random): Pin[] {
  if (typeof left !== 'number' || typeof right !== 'number') return [];
  const factors = [...made.values()]
    .filter(({ kind }) => kind === 'number')
    .map(({ value }) => Number(value));
  return [...made].flatMap(([key, { kind, value }]): Pin[] => {
    if (kind !== 'number') return [];
    const now = Number(value);
    const moved = [
      now + right - left,
      now + left - right,
      now ^ left ^ right,
      now + (right - left) / random.pick(factors),
      left === 0 ? now : (now * right) / left,
    ];
    return moved
      .map(Math.round)
      .flatMap((next) => (next === now || !Number.isSafeInteger(next) ? [] : [[key, next]]));
  });
}

/** Changes to single choices that may make the two sides of a comparison meet. */
export function steering(made: Made, operands: Operands, random: Random): Pin[] {
  const { left, right } = operands;
  const towards = (choice: Choice, from: Chosen, to: Chosen): Chosen[] =>
    typeof from === 'string'
      ? towardsString(choice, from, String(to))
      : towardsNumber(choice, from, Number(to));
  const direct = [...made].flatMap(([key, choice]) =>
    [...towards(choice, left, right), ...towards(choice, right, left)].map((value): Pin => [key, value]),
  );
  const some = (pins: Pin[]): Pin[] =>
    pins.length > MOST_PINS ? Array.from({ length: MOST_PINS }, () => random.pick(pins)) : pins;
  return [...some(direct), ...some(towardsSum(made, operands, random))];
}
