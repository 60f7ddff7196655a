import type { Pool } from './protocol.js';

export type Chosen = string | number;

export interface Choice {
  readonly kind: 'option' | 'length' | 'number' | 'string';
  readonly value: Chosen;
  /** How many options there are, or the usual longest length. */
  readonly size: number;
}

/** All that one trial depends on. A choice that is not pinned follows from the seed and the choice's key. */
export interface Input {
  readonly seed: number;
  readonly pinned: ReadonlyMap<string, Chosen>;
}

const LONGEST_LIST = 40;
/** A large one makes a loop run long, or an index miss, and shows nothing that a small one would not. */
const POSITION = /(offset|index|pos|start|end|length|depth|\b[ij])\d*$/i;
const SEPARATORS = ['', '', '', ' ', '\n', ','];
const FEW_WORDS = ['a', 'b', 'c'];
const SHORT_FIELDS = [FEW_WORDS, ['0', '1', '2'], ['', 'a', '1']];
/** Values that one trial keeps coming back to, so that two inputs are often equal. */
const FAVOURITES = 3;

export function hashOf(text: string, seed = 0): number {
  let hash = seed ^ 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

export class Random {
  constructor(private state: number) {}

  below(limit: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % Math.max(1, limit);
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  weighted(weights: readonly number[]): number {
    let rest = this.below(weights.reduce((sum, weight) => sum + weight, 0));
    return Math.max(
      0,
      weights.findIndex((weight) => (rest -= weight) < 0),
    );
  }
}

export function drawNumber(random: Random, pool: Pool): number {
  if (pool.expectsNaN && random.percent(5)) return random.pick([NaN, Infinity]);
  return random.percent(35) ? random.pick([0, 1, 1, 2, 3, 5]) : random.pick(pool.numbers);
}

export function drawString(random: Random, pool: Pool): string {
  if (random.percent(60)) return random.pick(pool.strings);
  // Fields that are often equal, between the code's own separators: a version, a path, a line of a table.
  const isRecord = pool.separators.length > 0 && random.percent(40);
  const fields = isRecord ? random.pick(SHORT_FIELDS) : pool.strings;
  const parts = Array.from({ length: 2 + random.below(4) }, () => random.pick(fields));
  return parts.join(random.pick(isRecord ? pool.separators : SEPARATORS));
}

/** The decisions of one trial. Each has a key, so both versions meet the same world in whatever order they ask. */
export class Choices {
  readonly made = new Map<string, Choice>();
  /** The chance, in percent, that an optional value is there. */
  readonly fullness: number;
  /** The chance, in percent, that a call to the outside fails. */
  readonly failureRate: number;
  /** The chance, in percent, that an object with an identity is one that stands elsewhere too. */
  readonly sharing: number;
  /** Lists have one item, so that a sum over one is easy to aim. */
  private readonly isTerse: boolean;
  /** Few values and many calls, so that keys meet again and limits are reached. */
  readonly isNarrow: boolean;

  constructor(
    readonly input: Input,
    private readonly pool: Pool,
  ) {
    const random = new Random(input.seed);
    this.fullness = random.pick([35, 60, 80, 95]);
    this.sharing = random.pick([0, 20, 60]);
    this.isTerse = random.percent(25);
    this.failureRate = random.pick([0, 0, 8, 25]);
    this.isNarrow = random.percent(20);
  }

  /** The first option is the simplest: shrinking tends towards it. */
  option(key: string, weights: readonly number[]): number {
    if (weights.length < 2) return 0;
    const draw = (random: Random): number => random.weighted(weights);
    return this.choose(`${key}|o`, 'option', weights.length, draw) % weights.length;
  }

  oneOf<T>(key: string, items: readonly T[]): T {
    const weights = items.map(() => 1);
    return items[this.option(key, weights)] as T;
  }

  flag(key: string, percent: number): boolean {
    return this.option(key, [100 - percent, percent]) === 1;
  }

  length(key: string, usual: number): number {
    const longest = this.isTerse && key !== 'steps' ? 1 : usual;
    const draw = (random: Random): number => (random.percent(12) ? 0 : 1 + random.below(longest));
    return Math.min(this.choose(`${key}|l`, 'length', usual, draw), LONGEST_LIST);
  }

  number(key: string): number {
    const draw = (random: Random): number => {
      if (this.isNarrow) return 1 + random.below(FEW_WORDS.length);
      return POSITION.test(key) && random.percent(75)
        ? random.below(6)
        : drawNumber(this.favouring(random), this.pool);
    };
    return this.choose(`${key}|n`, 'number', 0, draw);
  }

  string(key: string): string {
    return this.choose(`${key}|s`, 'string', 0, (random) =>
      this.isNarrow ? random.pick(FEW_WORDS) : drawString(this.favouring(random), this.pool),
    );
  }

  /** The given value, until the search varies it. */
  around(key: string, value: Chosen): Chosen {
    const kind = typeof value === 'string' ? 'string' : 'number';
    return this.choose(`${key}|${kind}`, kind, 0, () => value);
  }

  private favouring(random: Random): Random {
    return random.percent(35)
      ? new Random(hashOf(String(random.below(FAVOURITES)), this.input.seed))
      : random;
  }

  private choose<T extends Chosen>(
    key: string,
    kind: Choice['kind'],
    size: number,
    draw: (random: Random) => T,
  ): T {
    const known = this.made.get(key);
    if (known) return known.value as T;
    const value = this.input.pinned.get(key) ?? draw(new Random(hashOf(key, this.input.seed)));
    this.made.set(key, { kind, value, size });
    return value as T;
  }
}
