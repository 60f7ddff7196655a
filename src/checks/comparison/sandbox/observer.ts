import { isObject, isPlain } from './describe.js';
import { probeOf } from './handles.js';
import { LoadFailure } from './modules.js';
import type { World } from './world.js';

const MOST_YIELDS = 25;
const ITERATOR_METHODS = new Set(['next', 'return', 'throw']);

function isIterator(value: unknown): value is AsyncIterator<unknown> {
  if (!isObject(value) || Array.isArray(value)) return false;
  if (/Generator|Iterator/.test(Object.prototype.toString.call(value))) return true;
  const next: unknown = Object.getOwnPropertyDescriptor(value, 'next')?.value;
  const isHandWritten = probeOf(next) !== undefined && /\bdone\b/.test(String(next));
  return isHandWritten && Object.keys(value).every((key) => ITERATOR_METHODS.has(key));
}

/** Writes into the trace what the driver's calls came to: results, errors, and changes to what the caller holds. */
export class Observer {
  /** Arguments and results, with how each was last described. */
  private readonly watched = new Map<object, { name: string; text: string }>();
  private readonly outcomes: (() => void)[] = [];
  private lastChanges = '';

  constructor(
    private readonly world: World,
    private readonly isMounted: () => boolean,
  ) {}

  /** Of the promises that settled in the last turn. */
  noteOutcomes(): void {
    for (const outcome of this.outcomes.splice(0)) this.attempt('throws', outcome);
  }

  receive(value: unknown, name: string, args: readonly unknown[]): void {
    if (value instanceof Promise) {
      // Noted at the end of the turn, since the count of microtasks before a promise settles does not matter.
      value.then(
        (result: unknown) =>
          this.outcomes.push(() => this.noteResult('resolves to', result, `(await ${name})`, args)),
        (error: unknown) => this.outcomes.push(() => this.noteError('rejects with', error)),
      );
    } else if (!this.world.lazies.find(value) && isIterator(value)) {
      this.drain(value).catch((error: unknown) => this.noteError('throws', error));
    } else {
      this.noteResult('returns', value, name, args);
    }
  }

  private async drain(iterator: AsyncIterator<unknown>): Promise<void> {
    const { trace, choices } = this.world;
    const wanted = choices.flag(`step${trace.step}:breaks`, 20) ? 1 : MOST_YIELDS;
    for (let count = 0; count < wanted; count++) {
      const { done, value } = await iterator.next();
      trace.record(`${done ? 'finishes with' : 'yields'} ${this.world.describe(value)}`);
      if (done) return;
    }
    await iterator.return?.();
  }

  private noteResult(verb: string, given: unknown, name: string, args: readonly unknown[]): void {
    const { trace, handles, renderer } = this.world;
    const value = renderer.expand(given) ?? given;
    const isArgument = isObject(value) && (isPlain(value) || Array.isArray(value)) && args.includes(value);
    trace.record(
      `${verb} ${this.world.describe(value, 'result')}${isArgument ? ', the very object that it was given' : ''}`,
    );
    handles.collect(value, name);
    if (!this.isMounted()) this.watch(value, name);
  }

  noteError(verb: string, error: unknown): void {
    if (!this.world.trace.ending) this.world.trace.record(`${verb} ${this.world.describe(error)}`);
  }

  attempt(verb: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (error instanceof LoadFailure) throw error;
      this.noteError(verb, error);
    }
  }

  watch(value: unknown, name: string): void {
    if (!isObject(value) || this.watched.has(value) || this.world.lazies.find(value)) return;
    this.watched.set(value, { name, text: this.world.describe(value, 'result') });
  }

  /** The caller may still hold the items that the function takes out of its list. */
  watchArgument(value: unknown, name: string): void {
    this.watch(value, name);
    if (Array.isArray(value) && value.some(isObject)) this.watch([...value], `the items that ${name} had`);
  }

  noteState(): void {
    const { trace, lazies, job } = this.world;
    for (const [value, seen] of this.watched) {
      const text = this.world.describe(value, 'result');
      if (text !== seen.text) trace.record(`changes ${seen.name} to ${(seen.text = text)}`);
    }
    const changes = lazies.all().flatMap((lazy) => {
      const { name } = lazy.blueprint;
      const isShown = ([key]: [string, string]): boolean =>
        (job.mode === 'method' && name === 'this') || !this.world.isHidden(key);
      const shown = lazy.changes().filter(isShown);
      for (const [key] of shown) this.world.handles.collect(lazy.valueOf(key), `${name}.${key}`, lazy.proxy);
      return shown.map(([key, text]) => `${name}.${key.replace('$_', '#')} = ${text}`);
    });
    const text = changes.sort().join(', ');
    if (text !== this.lastChanges)
      trace.record(`leaves ${(this.lastChanges = text) || 'everything as it was'}`);
  }
}
