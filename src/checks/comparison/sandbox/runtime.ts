import { posix } from 'node:path';
import { registerClass } from './handles.js';
import type { Trace } from './trace.js';
import type { World } from './world.js';

const MOST_SOUGHT = 12;
const OPERATORS: Record<string, (left: number, right: number) => boolean> = {
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
  '==': (left, right) => left == right,
  '!=': (left, right) => left != right,
  '===': (left, right) => left === right,
  '!==': (left, right) => left !== right,
};

/** What the probes in one module call, as `$rt`. */
export class Runtime {
  /** Gives an expression of the module's own scope. The module sets it at its end. */
  scope: (expression: string) => unknown = () => undefined;
  private readonly trace: Trace;
  private discriminant: unknown;

  constructor(
    private readonly world: World,
    private readonly file: string,
    private readonly require: (specifier: string) => unknown,
  ) {
    this.trace = world.trace;
  }

  get meta(): object {
    return { url: `file://${this.file}`, filename: this.file, dirname: posix.dirname(this.file), env: {} };
  }

  get react(): object {
    return this.world.renderer.api;
  }

  async import(specifier: string): Promise<unknown> {
    return this.require(specifier);
  }

  hit(probe: number): void {
    this.trace.hit(probe);
  }

  enter(probe: number): void {
    this.trace.hit(probe);
  }

  compare(probe: number, operator: string, left: number, right: number): boolean | undefined {
    this.trace.compared(probe, left, right);
    if (typeof left !== typeof right && (operator[0] === '<' || operator[0] === '>'))
      this.trace.hasCoerced = true;
    return OPERATORS[operator]?.(left, right);
  }

  switch(value: unknown): unknown {
    return (this.discriminant = value);
  }

  case(probe: number, value: unknown): unknown {
    this.trace.compared(probe, this.discriminant, value);
    return value;
  }

  sought(key: unknown): unknown {
    if (typeof key === 'string' && this.trace.sought.size < MOST_SOUGHT) this.trace.sought.add(key);
    return key;
  }

  caught(error: unknown): void {
    this.trace.noteCrash(error);
  }

  /** Spread at the end of a call's arguments, so that it runs last. */
  site(probe: number, name: string): [] {
    this.trace.site = { probe, name };
    return [];
  }

  class(made: { prototype: object }, probe: number, name: string): void {
    registerClass(made, probe);
    this.world.classes.set(name, made);
  }
}
