import { hashOf } from './choices.js';

/** Expanded markup: no component of the compared code is left in it. */
export class Markup {
  constructor(
    readonly tag: unknown,
    readonly props: Readonly<Record<string, unknown>>,
    readonly children: readonly unknown[],
  ) {}
}

/**
 * "input" is for pasting, and leaves nothing out. "result" leaves out methods and accessors, which are compared by
 * calling them, so that a closure may become a class.
 */
export type Purpose = 'input' | 'result' | 'other';
export const ANY_FUNCTION = '() => {}';

export interface Viewpoint {
  /** The name of an object that the simulated world made on demand. */
  nameOf(value: object): string | undefined;
  isHidden(field: string): boolean;
  /** Whether the engine raised it, as for a read of undefined. Its message quotes source text. */
  isCrash(error: Error): boolean;
  /** Undefined for anything but an element. */
  expand(value: object): unknown[] | undefined;
}

const MAX_PARTS = 4000;
const MOST_ITEMS = 48;
const MOST_HASHED = 20_000;
const LONGEST_STRING = 2000;
/** Sums of fractions may differ in their last digits when their terms are regrouped. */
const SIGNIFICANT_DIGITS = 12;
const NEEDS_ESCAPE = /[^ -&(-[\]-~]/;
export const NAMED = /\uE000(.*?)\uE001/gs;

function quoted(text: string): string {
  if (text.length <= LONGEST_STRING && !NEEDS_ESCAPE.test(text)) return `'${text}'`;
  if (text.length > LONGEST_STRING)
    return `${quoted(text.slice(0, 60))} /* and ${text.length - 60} more, hash ${hashOf(text.slice(-MOST_HASHED))} */`;
  return `'${JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

function describePrimitive(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'number' || Number.isInteger(value)) return String(value);
  return String(Number(value.toPrecision(SIGNIFICANT_DIGITS)));
}

export function isIdentifier(name: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(name);
}

export function objectLiteral(entries: readonly (readonly [string, string])[]): string {
  const parts = entries.map(([key, text]) => `${isIdentifier(key) ? key : quoted(key)}: ${text}`);
  return parts.length > 0 ? `{ ${parts.join(', ')} }` : '{}';
}

export function isObject(value: unknown): value is object {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

export function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype;
}

function describeBuiltIn(value: object): string | undefined {
  if (value instanceof Date) return `new Date(${value.getTime()})`;
  if (value instanceof RegExp) return String(value);
  if (value instanceof Promise) return 'a promise';
  if (value instanceof URL) return `new URL(${quoted(value.href)})`;
  if (value instanceof URLSearchParams) return `new URLSearchParams(${quoted(String(value))})`;
  if (value instanceof AbortSignal)
    return value.aborted ? 'AbortSignal.abort()' : 'new AbortController().signal';
  if (value instanceof ArrayBuffer) return `${describeBuiltIn(new Uint8Array(value))}.buffer`;
  if (!ArrayBuffer.isView(value)) return undefined;
  const items = value instanceof DataView ? new Uint8Array(value.buffer) : (value as Uint8Array);
  const bytes = Buffer.from(value.buffer, value.byteOffset, Math.min(value.byteLength, MOST_HASHED));
  const rest =
    items.length > MOST_ITEMS ? ` /* of ${items.length}, hash ${hashOf(bytes.toString('latin1'))} */` : '';
  return `${value.constructor.name}.from([${items.subarray(0, MOST_ITEMS).join(', ')}${rest}])`;
}

class Description {
  private readonly ancestors: object[] = [];
  private parts = 0;

  constructor(
    private readonly viewpoint: Viewpoint,
    private readonly purpose: Purpose,
  ) {}

  of(value: unknown): string {
    if (!isObject(value)) return describePrimitive(value);
    const name = this.viewpoint.nameOf(value);
    if (name !== undefined) return `\uE000${name}\uE001`;
    if (typeof value === 'function') return ANY_FUNCTION;
    if (this.ancestors.includes(value)) return '[circular]';
    if (++this.parts > MAX_PARTS) return '…';
    this.ancestors.push(value);
    const text = Array.isArray(value) ? this.list(value) : this.object(value);
    this.ancestors.pop();
    return text;
  }

  private list(items: readonly unknown[]): string {
    return `[${Array.from(items.slice(0, MAX_PARTS), (item) => this.of(item)).join(', ')}]`;
  }

  private object(value: object): string {
    if (value instanceof Markup) return this.markup(value);
    if (isPlain(value)) {
      const nodes = this.viewpoint.expand(value);
      return nodes ? nodes.map((node) => this.of(node)).join('') : this.fields(value, Object.keys(value));
    }
    if (value instanceof Error) return this.error(value);
    if (value instanceof Map) return `new Map(${this.list([...value])})`;
    if (value instanceof Set) return `new Set(${this.list([...value])})`;
    if (Object.prototype.toString.call(value) === '[object Headers]')
      return `new Headers(${this.list([...(value as Headers)])})`;
    const visible = Object.keys(value).filter((key) => !this.viewpoint.isHidden(key));
    return describeBuiltIn(value) ?? this.fields(value, visible);
  }

  /** The order of keys is left out, as is the difference between a missing key and an undefined one. */
  private fields(value: object, keys: string[]): string {
    const isData = (key: string): boolean =>
      this.purpose !== 'result' || !Object.getOwnPropertyDescriptor(value, key)?.get;
    const entries = keys
      .filter(isData)
      .sort()
      .map((key) => [key, this.field(value, key)] as const);
    const isLeftOut = (text: string): boolean =>
      text === 'undefined' ? this.purpose !== 'input' : text === ANY_FUNCTION && this.purpose === 'result';
    return objectLiteral(entries.filter(([, text]) => !isLeftOut(text)));
  }

  private field(holder: object, key: string): string {
    try {
      return this.of(Reflect.get(holder, key));
    } catch {
      return '[throws]';
    }
  }

  private error(error: Error): string {
    if (this.viewpoint.isCrash(error) && this.purpose !== 'input') return `a ${error.name}`;
    const keys = Object.keys(error).filter((key) => !['name', 'message', 'stack'].includes(key));
    const fields = this.fields(
      error,
      [...new Set([...keys, 'cause'])].filter((key) => key in error),
    );
    const name = error.name === 'Error' ? error.constructor.name : error.name;
    const made = `new ${name}(${this.of(error.message)})`;
    return fields === '{}' ? made : `Object.assign(${made}, ${fields})`;
  }

  private markup({ tag, props, children }: Markup): string {
    const name = typeof tag === 'string' ? tag : this.of(tag);
    const attributes = Object.keys(props)
      .filter((key) => props[key] !== undefined)
      .sort()
      .map((key) => ` ${key}={${this.of(props[key])}}`);
    const content = children.map((child) =>
      child instanceof Markup ? this.of(child) : `{${this.of(child)}}`,
    );
    return `<${name}${attributes.join('')}>${content.join('')}</>`;
  }
}

/** As source text, where it can be. Two values count as equal when their descriptions are. */
export function describe(value: unknown, viewpoint: Viewpoint, purpose: Purpose = 'other'): string {
  return new Description(viewpoint, purpose).of(value);
}
