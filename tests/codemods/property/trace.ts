import { Random } from './random.js';

const RUNS_PER_FUNCTION = 12;
const NUMBERS = [0, 1, 2, 3, 5, 8, -1, 1, 2, 4, NaN, undefined, null];
const STATUSES = ['pending', 'shipped', 'cancelled', 'on-hold'];

/** The engine's own messages quote names, which a refactoring is free to change. */
function show(value: unknown): string {
  if (value instanceof Error) return value.constructor === Error ? `Error: ${value.message}` : value.name;
  return Object.is(value, -0) ? '-0' : `${typeof value} ${String(value)}`;
}

/** Everything that a program can touch. Each answer depends on all that was asked before it. */
class World {
  random = new Random(0);
  deferred: (() => unknown)[] = [];
  turns = 0;

  constructor(
    readonly log: string[],
    readonly caller = '',
  ) {}

  note<T>(what: string, values: unknown[], answer?: T): T | undefined {
    this.log.push(`${this.caller}${what}(${values.map(show).join(', ')})`);
    return answer;
  }

  flush(): void {
    for (const read of this.deferred) {
      try {
        this.note('deferred', [read()]);
      } catch (error) {
        this.note('deferred threw', [error]);
      }
    }
  }

  call(name: string, values: unknown[]): unknown {
    if (name === 'defer') return void this.deferred.push(values[0] as () => unknown);
    this.note(name, values);
    if (name === 'flush') return this.flush();
    if (name === 'hasMore') return ++this.turns < 12 && this.random.chance(0.8);
    if (this.random.chance(0.02)) throw new Error(`${name} failed`);
    if (/^(is|has|can)/.test(name)) return this.random.chance(0.65);
    const answer = this.random.pick(NUMBERS);
    return name === 'request' ? Promise.resolve(answer) : answer;
  }

  read(name: string): unknown {
    if (name === 'items') return [1, 0, 4];
    if (name === 'status') return this.random.pick(STATUSES);
    if (name === 'customer') return this.random.chance(0.8) ? this.record() : null;
    return /ed$|active|paid|urgent/.test(name) ? this.random.chance(0.65) : this.random.pick(NUMBERS);
  }

  /** Every read is a getter with a side effect. */
  record(): object {
    return new Proxy(
      {},
      {
        get: (_, name) => this.note(`get ${String(name)}`, [], this.read(String(name))),
        set: (_, name, value) => this.note(`set ${String(name)}`, [value], true) ?? true,
      },
    );
  }
}

async function drain(world: World, iterator: Generator | AsyncGenerator): Promise<unknown> {
  for (;;) {
    const answer = world.random.pick(NUMBERS);
    const { done, value } = await world.random.weighted<
      IteratorResult<unknown> | Promise<IteratorResult<unknown>>
    >([
      [30, () => iterator.next(answer)],
      [1, () => iterator.return(answer)],
      [1, () => iterator.throw(new Error('interrupted'))],
    ]);
    if (done) return value;
    world.note('yielded', [value]);
  }
}

async function runOnce(world: World, subject: (...values: unknown[]) => unknown, run: number): Promise<void> {
  Object.assign(world, { random: new Random(run), deferred: [], turns: 0 });
  try {
    const result = subject(world.record(), world.random.pick(NUMBERS));
    // Shows work that has moved from before the first suspension to after it.
    world.note('call returned', []);
    const isIterator = typeof (result as Generator | undefined)?.next === 'function';
    world.note('result', [await (isIterator ? drain(world, result as Generator) : result)]);
  } catch (error) {
    world.note('threw', [error]);
  }
  world.flush();
}

function load(program: string, world: World): ((...values: unknown[]) => unknown)[] {
  const method =
    (name: string) =>
    (...values: unknown[]) =>
      world.call(name, values);
  const service = new Proxy({}, { get: (_, name) => method(String(name)) });
  const module = { exports: [] };
  new Function('module', 'require', program)(module, () => service);
  return module.exports;
}

/**
 * Two callers with the same answers take turns in step, however long a turn is put off.
 * So the log changes only if work that was done in one turn is now done in two.
 */
async function interleave(program: string, log: string[]): Promise<void> {
  const callers = ['first ', 'second '].map((name) => {
    const world = new World(log, name);
    // What follows the call is not the program's turn to keep.
    const note = world.note.bind(world);
    world.note = (what, values, answer) =>
      /^(result|threw|deferred)/.test(what) ? answer : note(what, values, answer);
    return { world, subjects: load(program, world) };
  });
  for (const index of callers[0].subjects.keys()) {
    for (let run = 0; run < RUNS_PER_FUNCTION; run++)
      await Promise.all(callers.map(({ world, subjects }) => runOnce(world, subjects[index], run)));
  }
}

/** All that can be observed of a generated program, over a fixed series of inputs. */
export async function traceOf(program: string): Promise<string[]> {
  const world = new World([]);
  for (const subject of load(program, world)) {
    for (let run = 0; run < RUNS_PER_FUNCTION; run++) await runOnce(world, subject, run);
  }
  if (/\bawait\b/.test(program)) await interleave(program, world.log);
  return world.log;
}
