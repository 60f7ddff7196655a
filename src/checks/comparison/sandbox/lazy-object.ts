import { isObject } from './describe.js';

export const ABSENT = Symbol('absent');

export interface Blueprint {
  readonly name: string;
  readonly prototype?: object | undefined;
  /** The keys that enumerating it gives, if their fields are there. */
  keys(): readonly string[];
  /** The first value of a field, or ABSENT. */
  field(key: string): unknown;
  call?(args: unknown[], self: unknown): unknown;
  construct?(args: unknown[], prototype: object): object;
  isInstance?(value: unknown): boolean;
}

function callableTarget(): object {
  // A bound function can be constructed, yet has no fixed `prototype` that a proxy would have to list.
  const target = function () {}.bind(undefined);
  return Object.defineProperty(target, 'prototype', { value: {}, configurable: true, writable: true });
}

/** An object whose fields are made when they are first touched, so that a type of any size costs only what is used. */
export class LazyObject {
  readonly proxy: object;
  /** For each field that was touched, how it was described at first. */
  readonly initial = new Map<string, string>();
  private readonly target: object;

  constructor(
    readonly blueprint: Blueprint,
    private readonly describe: (value: unknown) => string,
  ) {
    this.target = blueprint.call
      ? callableTarget()
      : (Object.create(blueprint.prototype ?? Object.prototype) as object);
    this.proxy = new Proxy(this.target, {
      get: (target, key, receiver) => this.special(key) ?? Reflect.get(target, this.touch(key), receiver),
      has: (target, key) => Reflect.has(target, this.touch(key)),
      getOwnPropertyDescriptor: (target, key) => Reflect.getOwnPropertyDescriptor(target, this.touch(key)),
      defineProperty: (target, key, value) => Reflect.defineProperty(target, this.touch(key), value),
      deleteProperty: (target, key) => Reflect.deleteProperty(target, this.touch(key)),
      ownKeys: () => this.ownKeys(),
      preventExtensions: (target) => this.ownKeys() && Reflect.preventExtensions(target),
      apply: (_, self, args: unknown[]) => blueprint.call?.(args, self),
      construct: (_, args: unknown[], made) => blueprint.construct?.(args, made.prototype as object) ?? {},
    });
  }

  /** The fields that no longer hold what they did at first. */
  changes(): [key: string, value: string][] {
    const changes: [string, string][] = [];
    for (const [key, first] of this.initial) {
      const now = this.describe(this.valueOf(key));
      if (now !== first) changes.push([key, now]);
    }
    return changes.sort();
  }

  valueOf(key: string): unknown {
    return Object.getOwnPropertyDescriptor(this.target, key)?.value;
  }

  private special(key: string | symbol): unknown {
    if (typeof key !== 'symbol' || key in Object(this.blueprint.prototype)) return undefined;
    if (key === Symbol.toPrimitive) return () => `[${this.blueprint.name}]`;
    return key === Symbol.hasInstance ? this.blueprint.isInstance : undefined;
  }

  private ownKeys(): (string | symbol)[] {
    const listed = this.blueprint.keys().filter((key) => Object.hasOwn(this.target, this.touch(key)));
    return [...new Set([...listed, ...Reflect.ownKeys(this.target)])];
  }

  private touch<Key extends string | symbol>(key: Key): Key {
    if (typeof key === 'symbol' || this.initial.has(key)) return key;
    const value = Object.isExtensible(this.target) ? this.blueprint.field(key) : ABSENT;
    if (value !== ABSENT)
      Reflect.defineProperty(this.target, key, {
        value,
        writable: true,
        enumerable: true,
        configurable: true,
      });
    this.initial.set(key, this.describe(this.valueOf(key)));
    return key;
  }
}

/** The lazy objects of one run. */
export class LazyObjects {
  private readonly byProxy = new Map<object, LazyObject>();

  constructor(private readonly describe: (value: unknown) => string) {}

  create(blueprint: Blueprint): object {
    const lazy = new LazyObject(blueprint, this.describe);
    this.byProxy.set(lazy.proxy, lazy);
    return lazy.proxy;
  }

  /** Gives a name to a proxy that was made elsewhere. */
  adopt(name: string, proxy: object): object {
    this.byProxy.set(proxy, new LazyObject({ name, keys: () => [], field: () => ABSENT }, this.describe));
    return proxy;
  }

  find(value: unknown): LazyObject | undefined {
    return isObject(value) ? this.byProxy.get(value) : undefined;
  }

  all(): LazyObject[] {
    return [...this.byProxy.values()];
  }
}
