/** A small seeded generator (mulberry32), so that a seed alone reproduces a program. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1);
  }

  next(): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)];
  }

  /** Runs one of the choices, each as often as its weight says. */
  weighted<T>(choices: readonly (readonly [weight: number | boolean, make: () => T])[]): T {
    let rest = this.next() * choices.reduce((sum, [weight]) => sum + Number(weight), 0);
    const chosen = choices.find(([weight]) => (rest -= Number(weight)) < 0) ?? choices[0];
    return chosen[1]();
  }
}
