/** A lazy sequence whose next items can be looked at before their turn. */
export class Lookahead<Item> {
  hasPeeked = false;
  private readonly waiting: Item[] = [];

  constructor(private readonly items: Iterator<Item>) {}

  *[Symbol.iterator](): Generator<Item> {
    while (this.waiting.length > 0 || this.pull()) yield* this.waiting.splice(0, 1);
  }

  /** The items to come, which still will. */
  *peek(): Generator<Item> {
    this.hasPeeked = true;
    for (let index = 0; index < this.waiting.length || this.pull(); index++)
      yield* this.waiting.slice(index, index + 1);
  }

  private pull(): boolean {
    const next = this.items.next();
    if (!next.done) this.waiting.push(next.value);
    return !next.done;
  }
}
