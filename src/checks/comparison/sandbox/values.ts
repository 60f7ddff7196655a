import type { Choices } from './choices.js';
import { isIdentifier } from './describe.js';
import { ABSENT, type Blueprint, type LazyObjects } from './lazy-object.js';
import { ANY, type Ask, type BuiltIn, type Field, type ObjectShape } from './protocol.js';
import type { Shape, ShapeId, StandIn } from './protocol.js';

export type Traits = Pick<StandIn, 'isPure' | 'neverThrows' | 'doubt'>;

/** Where a value stands. */
export interface Slot {
  /** Unique in a trial, and the same for both versions: `order.lines[0]`. */
  readonly key: string;
  /** The field that holds it, whose uses say what an untyped value should be. */
  readonly field?: string;
  readonly depth: number;
  /** Set for what belongs to the outside, where every write must be seen. */
  readonly traits?: Traits;
}

export interface Callee {
  readonly slot: Slot;
  readonly returns: ShapeId;
}

export interface Surroundings {
  readonly ask: Ask;
  readonly choices: Choices;
  readonly lazies: LazyObjects;
  call(callee: Callee, args: unknown[], self: unknown): unknown;
  construct(callee: Callee, args: unknown[], prototype: object): object;
  error(key: string): Error;
  isInstance(value: unknown, className: string): boolean;
  /** Of a class that the compared code has loaded. */
  prototypeOf(className: string): object | undefined;
  constant(path: string, expression: string): unknown;
  spend(steps: number): void;
}

/** From here on, whatever may be left out mostly is, so that recursive types end. */
const SHALLOW = 4;
const DEEPEST = 9;
const MOST_EAGER_FIELDS = 20;
const USUAL_LENGTHS = [4, 4, 3, 2, 2];
const BYTES = 8;
const WIDE_TEXTS = ['é', '€', '😀', 'aé€'];
const DAY = 86_400_000;
export const EPOCH = Date.UTC(2024, 0, 15, 12);
export const ELEMENT = Symbol.for('react.element');

export function fieldOf(slot: Slot, name: string): Slot {
  const key = isIdentifier(name) ? `${slot.key}.${name}` : `${slot.key}[${JSON.stringify(name)}]`;
  return { key, field: name, depth: slot.depth + 1, traits: slot.traits };
}

function itemOf(slot: Slot, index: number | string): Slot {
  return { key: `${slot.key}[${index}]`, field: slot.field && `${slot.field}[]`, depth: slot.depth + 1 };
}

function isNothing(shape: Shape): boolean {
  return shape.kind === 'undefined' || (shape.kind === 'literal' && shape.value === null);
}

/** Makes values of a shape, as the trial's choices decide. */
export class Values {
  /** Some value was made with no type to say that it is allowed. */
  hasGuessed = false;
  private readonly choices: Choices;
  private readonly instances = new Map<ShapeId, object>();

  constructor(private readonly world: Surroundings) {
    this.choices = world.choices;
  }

  shape(id: ShapeId): Shape {
    return this.world.ask('shape', { id });
  }

  make(id: ShapeId, slot: Slot): unknown {
    this.world.spend(1);
    const shape = this.shape(id);
    switch (shape.kind) {
      case 'any':
        return this.anything(slot);
      case 'undefined':
        return undefined;
      case 'literal':
        return shape.value;
      case 'string':
        return this.choices.string(slot.key);
      case 'number':
        return this.choices.number(slot.key);
      case 'boolean':
        return this.choices.flag(slot.key, 50);
      case 'bigint':
        return BigInt(this.integer(slot.key));
      case 'symbol':
        return Symbol.for(slot.key);
      case 'union':
        this.hasGuessed ||= shape.isGuess === true;
        return this.make(this.oneOf(shape.options, slot), slot);
      case 'builtIn':
        return this.builtIn(shape.name, slot);
      case 'constant':
        return this.world.constant(shape.path, shape.expression);
      case 'object':
        return this.shared(id, shape, slot) ?? this.object(shape, slot);
      default:
        return this.container(shape, slot);
    }
  }

  /** A field's value, or ABSENT. */
  field({ shape, optional }: Field, slot: Slot): unknown {
    const isThere = !optional || this.choices.flag(`${slot.key}?`, this.presence(slot));
    return isThere ? this.make(shape, slot) : ABSENT;
  }

  oneOf(options: readonly ShapeId[], slot: Slot): ShapeId {
    const empty = options.map((option) => isNothing(this.shape(option)));
    const empties = empty.filter(Boolean).length;
    if (slot.depth >= DEEPEST && empties > 0) return options[empty.indexOf(true)] ?? ANY;
    const presence = Math.min(this.presence(slot) + 10, 90);
    const weights = empty.map((isEmpty) =>
      isEmpty ? (100 - presence) * (options.length - empties || 1) : presence * (empties || 1),
    );
    return options[this.choices.option(`${slot.key}/${options.length}`, weights)] ?? ANY;
  }

  /** An object that is made field by field. With a prototype, its methods are real. */
  lazy(shape: ObjectShape, slot: Slot, given?: object, presets: Record<string, unknown> = {}): object {
    const made = shape.realClass && this.world.constant(shape.realClass.path, shape.realClass.expression);
    const prototype = given ?? (made as { prototype?: object } | undefined)?.prototype;
    const inherited = prototype ?? (shape.className ? this.world.prototypeOf(shape.className) : undefined);
    const isReal = (key: string): boolean => prototype !== undefined && key in prototype;
    const blueprint: Blueprint = {
      name: slot.key,
      prototype: inherited,
      keys: () => (slot.depth < DEEPEST ? this.keysOf(shape, slot) : []),
      field: (key) => {
        if (Object.hasOwn(presets, key)) return presets[key];
        return isReal(key) ? ABSENT : this.lazyField(shape, slot, key);
      },
    };
    return this.world.lazies.create({ ...blueprint, ...this.behaviourOf(shape, slot) });
  }

  private behaviourOf(
    { returns, constructs, arity, needsThis }: ObjectShape,
    slot: Slot,
  ): Partial<Blueprint> {
    if (returns === undefined && constructs === undefined) return {};
    return {
      call: (args, self) => {
        if (needsThis && self === undefined) throw new TypeError(`${slot.key} is called without its object`);
        return this.world.call({ slot, returns: returns ?? ANY }, args.slice(0, arity), self);
      },
      construct: (args, made) => this.world.construct({ slot, returns: constructs ?? ANY }, args, made),
      isInstance: (value) => this.world.isInstance(value, slot.field ?? slot.key),
    };
  }

  private keysOf(shape: ObjectShape, slot: Slot): string[] {
    const listed = shape.fields.map(({ name }) => name);
    return shape.index === undefined ? listed : [...listed, ...this.indexKeys(slot)];
  }

  private lazyField(shape: ObjectShape, slot: Slot, key: string): unknown {
    const listed = shape.fields.find(({ name }) => name === key);
    if (listed) return this.field(listed, fieldOf(slot, key));
    const isCallable = (shape.returns ?? shape.constructs) !== undefined;
    if (key in (isCallable ? Function.prototype : Object.prototype)) return ABSENT;
    if (shape.index !== undefined && this.indexKeys(slot).includes(key))
      return this.make(shape.index, fieldOf(slot, key));
    const used = shape.isOpen && key !== 'then' ? this.world.ask('field', { name: key }) : null;
    return used === null ? ABSENT : this.make(used, fieldOf(slot, key));
  }

  /** Some drawn keys, and some that the code looks up by name. */
  private indexKeys(slot: Slot): string[] {
    const drawn = this.list(slot, (item) => this.choices.string(`${item.key}:key`));
    const used = slot.field === undefined ? null : this.world.ask('field', { name: slot.field });
    const uses = used === null ? undefined : this.shape(used);
    const named = (uses?.kind === 'union' ? uses.options : [])
      .map((option) => this.shape(option))
      .flatMap((shape) => (shape.kind === 'object' ? shape.fields : []))
      .filter(({ name }) => this.choices.flag(`${fieldOf(slot, name).key}?`, this.presence(slot)));
    return [...new Set([...named.map(({ name }) => name), ...drawn])].filter(
      (key) => !(key in Object.prototype),
    );
  }

  /** The one instance of its class that several slots may hold, so that a test for identity can succeed. */
  private shared(id: ShapeId, shape: ObjectShape, slot: Slot): object | undefined {
    const { className } = shape;
    if (!className || slot.traits || !this.choices.flag(`${slot.key}:shared`, this.choices.sharing))
      return undefined;
    const instance = this.instances.get(id) ?? this.lazy(shape, { key: `the${className}${id}`, depth: 1 });
    this.instances.set(id, instance);
    return instance;
  }

  private object(shape: ObjectShape, slot: Slot): object {
    const isData = !(shape.className ?? shape.isOpen) && (shape.returns ?? shape.constructs) === undefined;
    const isSmall = shape.fields.length <= MOST_EAGER_FIELDS && slot.depth < DEEPEST;
    const hasMethods = (): boolean => shape.fields.some((field) => this.isMethod(field));
    if (!isData || !isSmall || slot.traits) return this.lazy(shape, slot);
    if (slot.depth >= 2 && hasMethods()) return this.lazy(shape, slot);
    const entries = this.keysOf(shape, slot).map((key) => [key, this.lazyField(shape, slot, key)] as const);
    return Object.fromEntries(entries.filter(([, value]) => value !== ABSENT));
  }

  private isMethod(field: Field): boolean {
    const shape = this.shape(field.shape);
    return shape.kind === 'object' && shape.returns !== undefined;
  }

  private container(shape: Shape, slot: Slot): unknown {
    const items = (of: ShapeId): unknown[] => this.list(slot, (item) => this.make(of, item));
    switch (shape.kind) {
      case 'array':
        return items(shape.of);
      case 'set':
        return new Set(items(shape.of));
      case 'iterator':
        return items(shape.of).values();
      case 'asyncIterator':
        return (async function* (all) {
          yield* all;
        })(items(shape.of));
      case 'promise':
        return Promise.resolve(this.make(shape.of, { ...slot, depth: slot.depth + 1 }));
      case 'tuple':
        return shape.items.map((item, index) => this.make(item, itemOf(slot, index)));
      case 'map':
        return new Map(
          this.list(slot, (at) => [this.make(shape.key, itemOf(at, 'key')), this.make(shape.of, at)]),
        );
      case 'template':
        return String.raw(
          { raw: shape.texts },
          ...shape.holes.map((hole, at) => this.make(hole, itemOf(slot, at))),
        );
      default:
        return undefined;
    }
  }

  private list<T>(slot: Slot, make: (item: Slot) => T): T[] {
    const length =
      slot.depth >= DEEPEST - 2 ? 0 : this.choices.length(slot.key, USUAL_LENGTHS[slot.depth] ?? 1);
    return Array.from({ length }, (_, index) => make(itemOf(slot, index)));
  }

  private presence({ depth }: Slot): number {
    return depth >= DEEPEST ? 0 : Math.round(this.choices.fullness / Math.max(1, depth - SHALLOW + 1));
  }

  private anything(slot: Slot): unknown {
    this.hasGuessed = true;
    const used = slot.field === undefined ? null : this.world.ask('field', { name: slot.field });
    if (used !== null && used !== ANY) return this.make(used, slot);
    const kind = this.choices.option(`${slot.key}/any`, [3, 2, slot.depth < SHALLOW ? 3 : 0]);
    if (kind === 2) return this.lazy({ kind: 'object', fields: [], isOpen: true }, slot);
    return kind === 0 ? this.choices.string(slot.key) : this.choices.number(slot.key);
  }

  private integer(key: string): number {
    const value = this.choices.number(key);
    return Number.isFinite(value) ? Math.trunc(value) : 0;
  }

  /** Any numbers, or text; and text with long characters, which chance would never spell. */
  private bytes(key: string): number[] {
    const { choices } = this;
    const form = choices.option(`${key}:form`, [5, 3, 2]);
    if (form === 0) {
      const bytes = Array.from({ length: choices.length(key, BYTES) }, (_, index) =>
        this.integer(`${key}[${index}]`),
      );
      // What opens with a quote must close with it, or a parser throws all its work away.
      return choices.flag(`${key}:closed`, 35) ? [...bytes, ...bytes.slice(0, 1)] : bytes;
    }
    const text = form === 1 ? choices.string(key) : choices.oneOf(`${key}:wide`, WIDE_TEXTS);
    return [...Buffer.from(text)];
  }

  private builtIn(name: BuiltIn, slot: Slot): unknown {
    const { key } = slot;
    const pairs = (): [string, string][] =>
      this.indexKeys(slot).map((item) => [item, this.choices.string(fieldOf(slot, item).key)]);
    const controller = (): AbortController => {
      const made = new AbortController();
      if (this.choices.flag(`${key}.aborted`, 25)) made.abort(new Error('aborted'));
      return made;
    };
    const makers: Record<BuiltIn, () => unknown> = {
      Date: () =>
        new Date(EPOCH + (this.integer(key) % 10_000) * this.choices.oneOf(`${key}:unit`, [DAY, 1000, 1])),
      RegExp: () => this.choices.oneOf(key, [/a/, /,/, /^$/, /./]),
      Error: () => this.world.error(key),
      URL: () => new URL(`https://example.test/${this.choices.string(key).replace(/^\//, '')}`),
      URLSearchParams: () => new URLSearchParams(pairs()),
      Headers: () =>
        new Headers(pairs().filter((pair) => /^[\w-]+,[ -~]*$/.test(String(pair)) && !pair[0].includes(','))),
      Uint8Array: () => Uint8Array.from(this.bytes(key)),
      Buffer: () => Buffer.from(this.choices.string(key)),
      ArrayBuffer: () => Uint8Array.from(this.bytes(key)).buffer,
      AbortSignal: () => controller().signal,
      AbortController: controller,
      ReactElement: () => ({ $$typeof: ELEMENT, type: 'i', key: null, props: { id: key } }),
    };
    return makers[name]();
  }
}
