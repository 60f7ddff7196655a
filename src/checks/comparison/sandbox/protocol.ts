/** What the sandbox and its host say to each other. The sandbox reads no file, so it asks for all that it needs. */

import type { Recorded } from '../../instrument/recorder.js';

export type { Recorded };
export type Side = 'before' | 'after';
export type Sides<T> = Readonly<Record<Side, T>>;
export type Primitive = string | number | boolean | null;

export const BUILT_INS = [
  'Date',
  'RegExp',
  'Error',
  'URL',
  'URLSearchParams',
  'Headers',
  'Uint8Array',
  'Buffer',
  'ArrayBuffer',
  'AbortSignal',
  'AbortController',
  'ReactElement',
] as const;
export type BuiltIn = (typeof BUILT_INS)[number];

/** Shapes refer to each other by number, and each is worked out only when a value needs it. */
export type ShapeId = number;
export const ANY: ShapeId = 0;

export interface Field {
  readonly name: string;
  readonly shape: ShapeId;
  readonly optional?: boolean;
}

export interface ObjectShape {
  readonly kind: 'object';
  readonly fields: readonly Field[];
  /** The values under any other key. */
  readonly index?: ShapeId;
  /** Set when it can be called. */
  readonly returns?: ShapeId;
  /** Set where its own code shows that it looks at no more arguments than this. */
  readonly arity?: number;
  /** A method that fails without its object. */
  readonly needsThis?: boolean;
  /** Set when it can be constructed. */
  readonly constructs?: ShapeId;
  readonly className?: string;
  /** Set where the methods of its class run for real. */
  readonly realClass?: Entry;
  /** It may have more fields than are listed. */
  readonly isOpen?: boolean;
}

/** The values that a type allows, or that the uses of an untyped value suggest. */
export type Shape =
  | { readonly kind: 'any' | 'undefined' | 'string' | 'number' | 'boolean' | 'bigint' | 'symbol' }
  | { readonly kind: 'literal'; readonly value: Primitive }
  | { readonly kind: 'template'; readonly texts: readonly string[]; readonly holes: readonly ShapeId[] }
  | { readonly kind: 'union'; readonly options: readonly ShapeId[]; readonly isGuess?: boolean }
  | { readonly kind: 'array' | 'set' | 'promise' | 'iterator' | 'asyncIterator'; readonly of: ShapeId }
  | { readonly kind: 'tuple'; readonly items: readonly ShapeId[] }
  | { readonly kind: 'map'; readonly key: ShapeId; readonly of: ShapeId }
  | { readonly kind: 'builtIn'; readonly name: BuiltIn }
  | { readonly kind: 'constant'; readonly path: string; readonly expression: string }
  | ObjectShape;

export interface Signature {
  readonly parameters: readonly (Field & { readonly isRest?: boolean })[];
  /** Set when it reads `this`. */
  readonly self?: ShapeId;
  readonly use: 'call' | 'construct' | 'render';
  readonly isPrivate: boolean;
  /** Set when it never returns a value. */
  readonly silence?: 'plain' | 'async';
}

/** A module as a CommonJS function body, with probes. */
export interface PreparedModule {
  readonly code: string;
  readonly isAsync: boolean;
  /** The globals that it names and that the simulated world must supply. */
  readonly globals: readonly string[];
  /** Those of them that it tests with `typeof`. */
  readonly optionalGlobals: readonly string[];
}

export interface StandIn {
  readonly kind: 'stand-in';
  readonly name: string;
  readonly shape: ShapeId;
  /** Its calls have no effect, so their order and count do not matter. */
  readonly isPure?: boolean;
  readonly neverThrows?: boolean;
  /** Set when a call to it leaves a difference unproved, with the reason. */
  readonly doubt?: string;
}

export type Link = StandIn | { readonly kind: 'real'; readonly path: string; readonly name: string };
export type ModuleLink =
  | { readonly kind: 'real'; readonly path: string }
  | { readonly kind: 'json'; readonly text: string }
  | { readonly kind: 'by-name'; readonly package?: string };

export interface ImportSite {
  readonly side: Side;
  readonly from: string;
  readonly specifier: string;
}

export interface Questions {
  module(about: { side: Side; path: string }): PreparedModule | { error: string };
  require(about: ImportSite): ModuleLink;
  /** An empty name stands for the module itself. */
  import(about: ImportSite & { name: string }): Link;
  global(about: { name: string }): ShapeId;
  shape(about: { id: ShapeId }): Shape;
  /** What the uses of fields with this name suggest; null where there are none. */
  field(about: { name: string }): ShapeId | null;
  signature(about: { probe: number }): Signature;
  /** What the call, or the variable, at a probe gives. */
  result(about: { probe: number }): ShapeId;
  shrink(about: { value: string | number }): (string | number)[];
}

export type Ask = <Name extends keyof Questions>(
  name: Name,
  about: Parameters<Questions[Name]>[0],
) => ReturnType<Questions[Name]>;

/** The values that inputs are drawn from. */
export interface Pool {
  readonly numbers: readonly number[];
  readonly strings: readonly string[];
  readonly separators: readonly string[];
  /** NaN and the infinities, where the code shows that it expects them. */
  readonly expectsNaN: boolean;
  readonly classNames: readonly string[];
}

export interface Entry {
  readonly path: string;
  /** Evaluated in the module's scope. */
  readonly expression: string;
}

/** One way to run both versions of a function. */
export interface Job {
  readonly name: string;
  /**
   * "public": as its callers could. "load": by loading its module. The others start from a made-up state:
   * of `this`, of the variables around a closure, or of a component's hooks.
   */
  readonly mode: 'public' | 'load' | 'method' | 'closure' | 'state';
  readonly entries: Sides<Entry>;
  /** Functions that share module state with it, by the same expression on both sides. */
  readonly companions: readonly string[];
  /** It uses a value of its module that a call could change. */
  readonly keepsState: boolean;
  /** The probes on changed lines, of both versions. */
  readonly goals: readonly number[];
  /** For each goal, the variables and fields in the conditions around it. */
  readonly guards: readonly { readonly probe: number; readonly names: readonly string[] }[];
  /** The probes on all lines of the function and its helpers, of both versions. */
  readonly landmarks: readonly number[];
  /** The old version's functions that are worth calling most. */
  readonly focus: readonly number[];
  /** Fields and methods of instances that are no part of what callers see. */
  readonly hidden: readonly string[];
  /** Stand-ins throw at once only where some code is there to catch it. */
  readonly catches: boolean;
  readonly pool: Pool;
  readonly examples?: Examples;
}

/** The arguments that the tests were seen to give to a function. */
export interface Examples {
  /** Of its old version. */
  readonly probe: number;
  readonly calls: readonly (readonly Recorded[])[];
  /** No type limits their strings and numbers, so the search may vary them. */
  readonly mayVary: boolean;
}

export interface Counterexample {
  readonly call: string;
  /** What the world around the call answered. */
  readonly given?: readonly string[];
  readonly before: string;
  readonly after: string;
}

export interface JobResult {
  /** The inputs on which both versions could be compared. */
  readonly tried: number;
  readonly reached: readonly number[];
  readonly counterexample?: Counterexample;
  /** Why a difference that was seen proves nothing. */
  readonly doubt?: string;
  /** Why inputs had to be passed over. */
  readonly obstacle?: string;
}

export type Message =
  | { readonly question: keyof Questions; readonly about: never }
  | { readonly result: JobResult }
  /** Says that the search is going on. It gets no answer. */
  | { readonly trials: number };
