import { hashOf, type Choices } from './choices.js';
import { Clock } from './clock.js';
import { describe, isObject, objectLiteral, type Purpose, type Viewpoint } from './describe.js';
import { Handles, probeOf, type Callable } from './handles.js';
import { ABSENT, LazyObjects } from './lazy-object.js';
import { ANY, type Ask, type Job, type ShapeId, type Signature } from './protocol.js';
import { Renderer } from './react.js';
import type { Trace } from './trace.js';
import { fieldOf, Values, type Callee, type Slot, type Surroundings } from './values.js';

const HOOK = /^use[A-Z]/;
/** Functions that keep a callback for later, and never call it before they return. */
const REGISTERS = /^(on|once|use|add|remove|off|un|subscribe|listen|register|set|watch|create)([A-Z]|$)/;
const LOGS = /(^|\.)(console|log|logger|debug)(\.|#|$)/i;
const ERROR_FIELDS = ['code', 'status', 'statusCode', 'response', 'retryable'];
const LATENCIES = [1, 2, 3, 7];
const CALLS_BACK_AT_ONCE = 60;
const MADE_UP_STATE = 65;

/** Nobody can have used the result of a function that never gave one, so `f(); return;` may become `return f();`. */
export function meantResult({ silence }: Signature, value: unknown): unknown {
  if (silence === 'async' && value instanceof Promise) return value.then(() => undefined);
  return silence === 'plain' ? undefined : value;
}

/** The simulated world around one version in one trial: whatever it calls is recorded, and answered by choice. */
export class World implements Surroundings, Viewpoint {
  readonly clock = new Clock();
  readonly lazies = new LazyObjects((value) => this.describe(value));
  readonly handles = new Handles(this.lazies, (name) => this.isHidden(name));
  readonly classes = new Map<string, { prototype: object }>();
  readonly values: Values;
  readonly renderer: Renderer;
  constant: Surroundings['constant'] = () => undefined;
  private readonly counts = new Map<string, number>();
  private readonly errorClasses = new Map<object, string>();

  constructor(
    readonly job: Job,
    readonly ask: Ask,
    readonly choices: Choices,
    readonly trace: Trace,
  ) {
    this.values = new Values(this);
    this.renderer = new Renderer({
      isReal: (component) => probeOf(component) !== undefined && !this.isClass(component),
      initialState: (value, index) => this.initialState(value, index),
      outsideHook: (name, args) =>
        this.call({ slot: { key: name, field: name, depth: 0 }, returns: ANY }, args),
    });
  }

  describe(value: unknown, purpose?: Purpose): string {
    const text = describe(value, this, purpose);
    this.trace.overhead += text.length;
    return text;
  }

  nameOf(value: object): string | undefined {
    return this.lazies.find(value)?.blueprint.name;
  }

  isHidden(field: string): boolean {
    return field.startsWith('$_') || this.job.hidden.includes(field);
  }

  isCrash(error: Error): boolean {
    return this.trace.noteCrash(error);
  }

  expand(value: object): unknown[] | undefined {
    return this.renderer.expand(value);
  }

  spend(steps: number): void {
    this.trace.spend(steps);
  }

  prototypeOf(className: string): object | undefined {
    return this.classes.get(className)?.prototype;
  }

  isInstance(value: unknown, className: string): boolean {
    if (!isObject(value)) return false;
    const name = this.nameOf(value);
    if (name === undefined) return this.errorClasses.get(value) === className;
    return this.choices.oneOf(`${name}:class`, ['', ...this.job.pool.classNames]) === className;
  }

  /** The key of the next of several things with one name. */
  next(name: string): string {
    const counts = this.renderer.isRendering ? this.renderer.callCounts : this.counts;
    const scoped = this.trace.muted > 0 ? `${name}@load` : name;
    const count = (counts.get(scoped) ?? 0) + 1;
    counts.set(scoped, count);
    return `${scoped}#${count}`;
  }

  error(key: string): Error {
    const message = this.choices.flag(`${key}:worded`, 30)
      ? this.choices.string(`${key}.message`)
      : `${key} failed`;
    const error = new Error(message);
    const className = this.choices.oneOf(`${key}:class`, ['', ...this.job.pool.classNames]);
    const prototype = this.prototypeOf(className);
    if (prototype instanceof Error) Object.setPrototypeOf(error, prototype);
    this.errorClasses.set(error, className);
    for (const name of ERROR_FIELDS) {
      const shape = this.ask('field', { name });
      if (shape === null) continue;
      const value = this.values.field({ name, shape, optional: true }, fieldOf({ key, depth: 1 }, name));
      if (value !== ABSENT) Object.assign(error, { [name]: value });
    }
    return error;
  }

  argumentsFor(
    { parameters }: Signature,
    keyOf: (name: string) => string,
    given?: ReadonlyMap<number, unknown>,
  ): unknown[] {
    const args = parameters.flatMap((parameter, index) => {
      const slot = { key: keyOf(parameter.name), field: parameter.name, depth: 0 };
      const value = given?.has(index) ? given.get(index) : this.values.field(parameter, slot);
      return parameter.isRest && Array.isArray(value) ? (value as unknown[]) : [value];
    });
    while (args.at(-1) === ABSENT) args.pop();
    return args.map((value) => (value === ABSENT ? undefined : value));
  }

  call(callee: Callee, args: unknown[], self?: unknown): unknown {
    const { key, isTraced } = this.announce(callee, args, self, 'calls');
    const returns = this.resultShape(callee, key);
    const slot: Slot = { key, field: `${callee.slot.field ?? ''}()`, depth: 1 };
    if (callee.slot.traits?.isPure) return this.values.make(returns, { ...slot, traits: callee.slot.traits });
    const calledBack = this.takeCallbacks(callee, args, key);
    const shape = this.resolve(returns, slot);
    const made = this.values.shape(shape);
    if (made.kind === 'promise') return this.answerLater(callee, made.of, slot, calledBack);
    if (isTraced && this.mayThrow(callee) && this.fails(key)) throw this.failure(key, 'throws');
    return calledBack && returns === ANY ? calledBack.result : this.answer(shape, slot, 'returns');
  }

  construct(callee: Callee, args: unknown[], prototype: object): object {
    const { key } = this.announce(callee, args, undefined, 'constructs');
    args.forEach((arg, index) => this.handles.collect(arg, `${key}.arguments[${index}]`));
    const slot: Slot = { key, depth: 1, traits: callee.slot.traits };
    const shape = this.values.shape(this.resolve(this.resultShape(callee, key), slot));
    const fields = shape.kind === 'object' ? shape.fields : [];
    const made = this.values.lazy({ kind: 'object', fields, isOpen: true }, slot, prototype);
    this.errorClasses.set(made, callee.slot.field ?? '');
    return made;
  }

  private isClass(value: unknown): boolean {
    return [...this.classes.values()].includes(value as { prototype: object });
  }

  /** While rendering, and in a pure package, the order of calls says nothing: an answer follows from the arguments. */
  private announce(
    { slot }: Callee,
    args: unknown[],
    self: unknown,
    verb: string,
  ): { key: string; isTraced: boolean } {
    this.spend(1);
    if (slot.traits?.doubt) this.trace.doubts.add(slot.traits.doubt);
    const given = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
    const list = given.map((arg) => this.describe(arg)).join(', ');
    const isQuiet = slot.traits?.isPure ?? (this.renderer.isRendering && !LOGS.test(slot.key));
    if (isQuiet) {
      const key = `${slot.key}(${list.length > 40 ? hashOf(list) : list.replace(/[\uE000\uE001]/g, '')})`;
      if (!HOOK.test(slot.field ?? '')) return { key, isTraced: false };
      this.trace.hooks.push(slot.key);
      return { key: this.next(key), isTraced: false };
    }
    const changes =
      this.lazies
        .find(self)
        ?.changes()
        .filter(([field]) => !this.isHidden(field)) ?? [];
    const state =
      changes.length > 0 && this.nameOf(self as object) !== 'this'
        ? `, having set ${objectLiteral(changes)}`
        : '';
    this.trace.record(`${verb} ${slot.key}(${list})${state}`);
    return { key: this.next(slot.key), isTraced: true };
  }

  /** The type at the call knows its generics and its overload. Only the old version's calls have one. */
  private resultShape({ slot, returns }: Callee, key: string): ShapeId {
    const { site, shapes } = this.trace;
    this.trace.site = undefined;
    const known = shapes.get(key);
    if (known !== undefined) return known;
    const isHere = site !== undefined && (site.name === '' || site.name === slot.field);
    const atSite = isHere ? this.ask('result', { probe: site.probe }) : ANY;
    shapes.set(key, atSite === ANY ? returns : atSite);
    return atSite === ANY ? returns : atSite;
  }

  /** Settles which member of a union it is. */
  private resolve(id: ShapeId, slot: Slot): ShapeId {
    const shape = this.values.shape(id);
    if (shape.kind !== 'union') return id;
    this.values.hasGuessed ||= shape.isGuess === true;
    return this.resolve(this.values.oneOf(shape.options, slot), slot);
  }

  private takeCallbacks({ slot }: Callee, args: unknown[], key: string): { result: unknown } | undefined {
    args.forEach((arg, index) => this.handles.collect(arg, `${key}.arguments[${index}]`));
    const callback = args.findLast((arg) => probeOf(arg) !== undefined && !this.isClass(arg));
    const probe = probeOf(callback);
    const mayCall = this.trace.step > 0 && !REGISTERS.test(slot.field ?? '') && !LOGS.test(slot.key);
    if (probe === undefined || !mayCall || !this.choices.flag(`${key}:calls`, CALLS_BACK_AT_ONCE))
      return undefined;
    const signature = this.signatureFor(key, probe);
    const given = this.argumentsFor(signature, (name) => `${key}:${name}`);
    this.trace.answers.push(`${key} calls back with (${given.map((arg) => this.describe(arg)).join(', ')})`);
    const result = meantResult(signature, (callback as Callable)(...given));
    if (!(result instanceof Promise)) this.trace.record(`gives ${key} the answer ${this.describe(result)}`);
    return { result };
  }

  /** The old version's, so that both get the same arguments. */
  signatureFor(key: string, probe: number): Signature {
    return this.ask('signature', { probe: this.oldProbe(key, probe) });
  }

  /** The function that the old version had in this place. */
  oldProbe(key: string, probe: number): number {
    const { shapes } = this.trace;
    if (!shapes.has(`${key}:callback`)) shapes.set(`${key}:callback`, probe);
    return shapes.get(`${key}:callback`) ?? probe;
  }

  private answerLater(
    callee: Callee,
    of: ShapeId,
    slot: Slot,
    calledBack?: { result: unknown },
  ): Promise<unknown> {
    const answer = new Promise((resolve, reject) => {
      this.clock.after(this.choices.oneOf(`${slot.key}:latency`, LATENCIES), () => {
        this.trace.record(`waits until ${slot.key} has settled`);
        if (!LOGS.test(callee.slot.key) && this.fails(slot.key))
          reject(this.failure(slot.key, 'rejects with'));
        else resolve(this.answer(of, slot, 'resolves to'));
      });
    });
    if (!(calledBack?.result instanceof Promise)) return answer;
    return Promise.all([calledBack.result, answer]).then(([own, other]) => {
      this.trace.record(`gives ${slot.key} the answer ${this.describe(own)}`);
      return other;
    });
  }

  private answer(shape: ShapeId, slot: Slot, verb: string): unknown {
    const value = this.values.make(shape, slot);
    if (value !== undefined) this.trace.answers.push(`${slot.key} ${verb} ${this.describe(value)}`);
    return value;
  }

  private mayThrow({ slot }: Callee): boolean {
    return this.job.catches && !slot.traits?.neverThrows && !LOGS.test(slot.key);
  }

  private fails(key: string): boolean {
    return this.trace.step > 0 && this.choices.flag(`${key}:fails`, this.choices.failureRate);
  }

  private failure(key: string, verb: string): Error {
    const error = this.error(key);
    this.trace.answers.push(`${key} ${verb} ${this.describe(error)}`);
    return error;
  }

  /** A negative index is that of a ref. */
  private initialState(value: unknown, index: number): unknown {
    if (this.job.mode !== 'state') return value;
    const slot: Slot = {
      key: `state#${Math.abs(index)}`,
      field: index < 0 ? 'useRef' : 'useState',
      depth: 1,
    };
    const pair = this.values.shape(this.resultShape({ slot, returns: ANY }, slot.key));
    const held = pair.kind === 'object' ? pair.fields[0]?.shape : undefined;
    const shape = pair.kind === 'tuple' ? pair.items[0] : held;
    if (shape === undefined || !this.choices.flag(`${slot.key}:set`, MADE_UP_STATE)) return value;
    return this.answer(shape, slot, 'starts as');
  }
}
