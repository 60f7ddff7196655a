type Pairs = Iterable<readonly [string, string]>;

/** Node's own loads its whole HTTP client, which needs the globals that the sandbox has taken away. */
export class Headers {
  readonly #values = new Map<string, string>();
  readonly [Symbol.toStringTag] = 'Headers';

  constructor(given: Pairs | Record<string, string> = []) {
    for (const [name, value] of Symbol.iterator in given ? given : Object.entries(given))
      this.append(name, value);
  }

  get(name: string): string | null {
    return this.#values.get(name.toLowerCase()) ?? null;
  }

  has(name: string): boolean {
    return this.get(name) !== null;
  }

  set(name: string, value: unknown): void {
    this.#values.set(name.toLowerCase(), String(value).trim());
  }

  append(name: string, value: unknown): void {
    this.set(name, this.has(name) ? `${this.get(name)}, ${String(value).trim()}` : value);
  }

  delete(name: string): void {
    this.#values.delete(name.toLowerCase());
  }

  forEach(visit: (value: string, name: string) => void): void {
    for (const [name, value] of this) visit(value, name);
  }

  entries(): IterableIterator<[string, string]> {
    return [...this.#values].sort(([a], [b]) => (a < b ? -1 : 1)).values();
  }

  keys(): IterableIterator<string> {
    return new Map(this).keys();
  }

  values(): IterableIterator<string> {
    return new Map(this).values();
  }

  [Symbol.iterator](): IterableIterator<[string, string]> {
    return this.entries();
  }
}
