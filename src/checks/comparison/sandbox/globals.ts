import assert from 'node:assert';
import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { posix } from 'node:path';
import querystring from 'node:querystring';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { format, inherits, inspect, isDeepStrictEqual, promisify, types } from 'node:util';
import { isObject, isPlain } from './describe.js';
import type { Callable } from './handles.js';
import { Headers } from './headers.js';
import { ANY, type ObjectShape } from './protocol.js';
import { REAL_GLOBALS } from './real-globals.js';
import { deliberateErrors } from './trace.js';
import { EPOCH } from './values.js';
import type { World } from './world.js';

export const PROJECT_FOLDER = '/project';
const OPEN: ObjectShape = { kind: 'object', fields: [], isOpen: true };
const CONSOLE_METHODS = Object.keys(console);
const RANDOM_FRACTIONS = [0, 1, 25, 50, 75, 99].map((percent) => percent / 100);
const FRAME_MS = 16;
const ENVIRONMENT_SET = 50;
const cloneForReal = structuredClone;

const resolve = (...parts: string[]): string => posix.resolve(PROJECT_FOLDER, ...parts);
const relative = (from: string, to: string): string => posix.relative(resolve(from), resolve(to));
const path = { ...posix, resolve, relative, win32: undefined, posix: {} };
path.posix = path;

/** The parts of Node's own modules that only compute. Whatever else they export is a stand-in. */
export const PURE_MODULES: Readonly<Record<string, object>> = {
  path,
  'path/posix': path,
  assert,
  'assert/strict': assert.strict,
  querystring,
  events: EventEmitter,
  buffer: { Buffer },
  url: { URL, URLSearchParams, fileURLToPath, pathToFileURL: (file: string) => pathToFileURL(resolve(file)) },
  util: { format, inherits, inspect, isDeepStrictEqual, promisify, types, TextDecoder, TextEncoder },
  crypto: { createHash, createHmac, timingSafeEqual },
};

/** Takes away every global that reaches outside, and makes time and chance those of the world that is running. */
export function lockDown(current: () => World): void {
  for (const name of Object.getOwnPropertyNames(globalThis))
    if (!REAL_GLOBALS.has(name)) Reflect.deleteProperty(globalThis, name);
  Object.defineProperty(globalThis, 'Headers', { value: Headers });
  // A stack names the helpers that a refactoring adds, and is slow to make.
  Error.stackTraceLimit = 0;
  const RealDate = Date;
  RealDate.now = () => current().clock.now;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, made) =>
      Reflect.construct(target, args.length > 0 ? args : [RealDate.now()], made),
    apply: () => String(new RealDate(RealDate.now())),
  });
  RealDate.prototype.constructor = Date;
  Math.random = () => current().choices.oneOf(current().next('Math.random'), RANDOM_FRACTIONS);
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    current().clock.after(delay, () => controller.abort(new DOMException('timed out', 'TimeoutError')));
    return controller.signal;
  };
  const mark = (error: TypeError): TypeError => (deliberateErrors.add(error), error);
  globalThis.TypeError = new Proxy(TypeError, {
    construct: (target, args, made) => mark(Reflect.construct(target, args, made) as TypeError),
    apply: (target, _, args) => mark(Reflect.construct(target, args) as TypeError),
  });
}

/** Undoes what a run has added to every object, and says what that was. */
export function cleanPrototypes(): string[] {
  return [Object.prototype, Array.prototype].flatMap((prototype) =>
    Object.keys(prototype).filter((key) => Reflect.deleteProperty(prototype, key)),
  );
}

/** The real one refuses a proxy. */
function clone(value: unknown, copies = new Map<object, object>()): unknown {
  if (!isObject(value) || typeof value === 'function') return value;
  if (!Array.isArray(value) && !isPlain(value) && !types.isProxy(value)) return cloneForReal(value);
  const known = copies.get(value);
  if (known) return known;
  const copy = Array.isArray(value) ? [] : {};
  copies.set(value, copy);
  for (const [key, field] of Object.entries(value)) Reflect.set(copy, key, clone(field, copies));
  return copy;
}

/** The globals of one run, each made on first use. */
export class Globals {
  private readonly made = new Map<string, unknown>();

  constructor(private readonly world: World) {}

  get(name: string): unknown {
    if (!this.made.has(name)) this.made.set(name, this.create(name));
    return this.made.get(name);
  }

  private create(name: string): unknown {
    const { clock, ask, values } = this.world;
    switch (name) {
      case 'globalThis':
      case 'global':
      case 'self':
        return this.get('window');
      case 'window':
        return this.globalObject();
      case 'console':
        return Object.fromEntries(
          CONSOLE_METHODS.map((method) => [method, this.recorder(`console.${method}`)]),
        );
      case 'process':
        return this.process();
      case 'performance':
        return this.partly(name, { now: () => clock.now - EPOCH });
      case 'structuredClone':
        return (value: unknown) => clone(value);
      case 'setTimeout':
      case 'setInterval':
        return (run: Callable, delay: unknown, ...args: unknown[]) =>
          this.timer(() => run(...args), Math.max(Number(delay) || 0, 0), name === 'setInterval');
      case 'setImmediate':
        return (run: Callable, ...args: unknown[]) => this.timer(() => run(...args), 0, false);
      case 'requestAnimationFrame':
        return (run: Callable) => this.timer(() => run(clock.now - EPOCH), FRAME_MS, false);
      case 'clearTimeout':
      case 'clearInterval':
      case 'clearImmediate':
      case 'cancelAnimationFrame':
        return (timer: unknown) => clock.cancel(Number(timer));
      default:
        return values.make(ask('global', { name }), { key: name, field: name, depth: 0, traits: {} });
    }
  }

  private globalObject(): object {
    const { lazies, ask } = this.world;
    const isKnown = (name: string): boolean =>
      /^(set|clear)[TI]|^console$/.test(name) || ask('global', { name }) !== ANY;
    const field = (name: string): unknown => {
      if (name !== 'globalThis' && REAL_GLOBALS.has(name)) return Reflect.get(globalThis, name);
      return isKnown(name) ? this.get(name) : undefined;
    };
    return lazies.create({ name: 'globalThis', keys: () => [], field });
  }

  private recorder(name: string): Callable {
    const { trace } = this.world;
    return (...args) =>
      trace.record(`calls ${name}(${args.map((arg) => this.world.describe(arg)).join(', ')})`);
  }

  private partly(name: string, presets: Record<string, unknown>): object {
    const { values, ask } = this.world;
    const shape = values.shape(ask('global', { name }));
    const slot = { key: name, depth: 0, traits: { neverThrows: true } };
    return values.lazy(shape.kind === 'object' ? shape : OPEN, slot, undefined, presets);
  }

  private process(): object {
    const { choices, lazies, trace } = this.world;
    const variable = (name: string): unknown => {
      const key = `process.env.${name}`;
      return name in Object.prototype || !choices.flag(`${key}?`, ENVIRONMENT_SET)
        ? undefined
        : choices.string(key);
    };
    return this.partly('process', {
      env: lazies.create({ name: 'process.env', keys: () => [], field: variable }),
      cwd: () => PROJECT_FOLDER,
      nextTick: (run: Callable, ...args: unknown[]) => void Promise.resolve().then(() => run(...args)),
      exit: (code: unknown) => {
        this.recorder('process.exit')(code ?? 0);
        trace.exit();
      },
    });
  }

  private timer(run: () => unknown, delay: number, repeats: boolean): object {
    const { clock, trace } = this.world;
    const fire = (): void => {
      if (repeats) clock.after(Math.max(delay, 1), fire, id);
      trace.record(`has a timer go off after ${delay} ms`);
      run();
    };
    const id = clock.after(delay, fire);
    const timer: object = Object.create({
      ref: () => timer,
      unref: () => timer,
      [Symbol.toPrimitive]: () => id,
    });
    return timer;
  }
}
