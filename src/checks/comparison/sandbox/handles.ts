import { isIdentifier, isObject, isPlain, Markup } from './describe.js';
import type { LazyObjects } from './lazy-object.js';

export type Callable = (...args: unknown[]) => unknown;

/** A function of the compared code that its caller, or the outside, has been given and may call. */
export interface Handle {
  /** How it was come by, which is the same in both versions. */
  readonly name: string;
  readonly probe: number;
  readonly target: Callable;
  readonly self?: unknown;
  readonly accessor?: 'get' | 'set';
}

/** In place of a probe, for a bound function or a stand-in. It is called only where the old version had its own. */
export const FOREIGN = -1;
const DEEPEST = 4;
const MOST_ITEMS = 6;
const FUNCTION_PROBE = /\$rt\.enter\((\d+)\)/;
let probes = new Map<object, number | undefined>();

/** Each run makes its functions anew. A weak map would do this by itself, at a cost to every garbage collection. */
export function forgetFunctions(): void {
  probes = new Map();
}

export function registerClass(made: object, probe: number): void {
  probes.set(made, probe);
}

/** Which function of the source this is; undefined for a stand-in or a built-in. */
export function probeOf(value: unknown): number | undefined {
  if (typeof value !== 'function') return undefined;
  if (!probes.has(value)) {
    const found = FUNCTION_PROBE.exec(Function.prototype.toString.call(value));
    probes.set(value, found ? Number(found[1]) : undefined);
  }
  return probes.get(value);
}

const BUILT_IN = new Set<unknown>([
  null,
  ...[Object, Array, Function, Map, Set, Date, RegExp, Error, Promise].map(({ prototype }) => prototype),
]);
const OF_EVERY_FUNCTION = new Set(['constructor', 'prototype', 'length', 'name', 'arguments', 'caller']);

/** The members that hold an object or have an accessor, inherited ones too. */
function membersOf(value: object): Map<string, PropertyDescriptor> {
  const members = new Map<string, PropertyDescriptor>();
  for (let holder = value; !BUILT_IN.has(holder); holder = Object.getPrototypeOf(holder) as object) {
    for (const key of Object.getOwnPropertyNames(holder)) {
      const isSkipped = key === 'constructor' || (typeof holder === 'function' && OF_EVERY_FUNCTION.has(key));
      const member = isSkipped || members.has(key) ? undefined : Object.getOwnPropertyDescriptor(holder, key);
      if (member && (!('value' in member) || isObject(member.value))) members.set(key, member);
    }
  }
  return members;
}

export class Handles {
  readonly byName = new Map<string, Handle>();
  private readonly tags = new Map<string, number>();

  constructor(
    private readonly lazies: LazyObjects,
    private readonly isHidden: (name: string) => boolean,
  ) {}

  /** Takes in the functions that can be reached from a value. */
  collect(value: unknown, name: string, self?: unknown, depth = 0): void {
    if (!isObject(value) || depth > DEEPEST) return;
    if (value instanceof Markup) return this.collectMarkup(value);
    this.add({ name, target: value as Callable, self });
    if (Array.isArray(value)) {
      const items = value.some((item) => item instanceof Markup) ? value : value.slice(0, MOST_ITEMS);
      items.forEach((item, index) => this.collect(item, `${name}[${index}]`, undefined, depth + 1));
    }
    const isBare = ArrayBuffer.isView(value) || Object.getPrototypeOf(value) === Array.prototype;
    if (!isBare) this.collectMembers(value, name, depth);
  }

  /** What is no longer on the screen cannot be clicked. */
  forgetMarkup(): void {
    this.tags.clear();
    for (const name of this.byName.keys()) if (name.startsWith('<')) this.byName.delete(name);
  }

  private collectMembers(value: object, name: string, depth: number): void {
    const lazy = this.lazies.find(value);
    // Only what a lazy object inherits is real, and looking at the rest would make it.
    const holder = lazy ? lazy.blueprint.prototype : value;
    if (!holder) return;
    for (const [key, { value: member, get, set }] of membersOf(holder)) {
      if (this.isHidden(key)) continue;
      const path = isIdentifier(key) ? `${name}.${key}` : `${name}[${JSON.stringify(key)}]`;
      if (get) this.add({ name: path, target: get, self: value, accessor: 'get' });
      if (set) this.add({ name: `${path} =`, target: set, self: value, accessor: 'set' });
      // What an instance holds is its own business: callers use its methods.
      if (typeof member === 'function' || isPlain(value)) this.collect(member, path, value, depth + 1);
    }
  }

  private collectMarkup({ tag, props, children }: Markup): void {
    const label = typeof tag === 'string' ? tag : (this.lazies.find(tag)?.blueprint.name ?? 'component');
    const count = (this.tags.get(label) ?? 0) + 1;
    this.tags.set(label, count);
    for (const [key, value] of Object.entries(props))
      this.collect(value, `<${label}>#${count}.${key}`, undefined, DEEPEST - 1);
    children.forEach((child, index) => this.collect(child, `<${label}>#${count}.children[${index}]`));
  }

  private add(handle: Omit<Handle, 'probe'>): void {
    if (typeof handle.target === 'function')
      this.byName.set(handle.name, { ...handle, probe: probeOf(handle.target) ?? FOREIGN });
  }
}
