import { posix } from 'node:path';
import { compileFunction } from 'node:vm';
import { isObject } from './describe.js';
import { Globals, PROJECT_FOLDER, PURE_MODULES } from './globals.js';
import type { Callable } from './handles.js';
import type { ImportSite, PreparedModule, Side } from './protocol.js';
import { Runtime } from './runtime.js';
import type { World } from './world.js';

export class LoadFailure extends Error {}

interface Module {
  exports: unknown;
  readonly runtime: Runtime;
  ready?: unknown;
}

const PARAMETERS = ['$rt', 'module', 'exports', 'require', '__filename', '__dirname'];
const REACT = new Set(['react', 'preact/compat', 'preact/hooks']);
const TIMER_MODULES = new Set(['timers', 'process', 'console']);
const LOAD_STEPS = 100;
const CHARACTERS_PER_STEP = 200;
const GLOBAL_MISSING = 20;
const compiled = new WeakMap<PreparedModule, Callable>();

/** Code that is compiled this way has no `import()`. */
function compile(prepared: PreparedModule): Callable {
  let factory = compiled.get(prepared);
  if (!factory) {
    const body = `return (${prepared.isAsync ? 'async ' : ''}function () {${prepared.code}\n}).call(exports);`;
    factory = compileFunction(body, [...PARAMETERS, ...prepared.globals]) as Callable;
    compiled.set(prepared, factory);
  }
  return factory;
}

/** Loads one version's modules afresh, with stand-ins for what is not to run. */
export class Modules {
  private readonly loaded = new Map<string, Module>();
  private readonly standIns = new Map<string, unknown>();
  private readonly globals: Globals;

  constructor(
    private readonly world: World,
    private readonly side: Side,
  ) {
    this.globals = new Globals(world);
  }

  load(path: string): Module {
    const known = this.loaded.get(path);
    if (known) return known;
    const prepared = this.world.ask('module', { side: this.side, path });
    if ('error' in prepared) throw new LoadFailure(prepared.error);
    const file = posix.join(PROJECT_FOLDER, path);
    const require = (specifier: string): unknown => this.require({ side: this.side, from: path, specifier });
    const runtime = new Runtime(this.world, file, require);
    const module: Module = { exports: {}, runtime };
    this.loaded.set(path, module);
    this.world.trace.overhead += LOAD_STEPS + prepared.code.length / CHARACTERS_PER_STEP;
    const globals = prepared.globals.map((name) => this.global(name, prepared));
    module.ready = compile(prepared)(
      runtime,
      module,
      module.exports,
      require,
      file,
      posix.dirname(file),
      ...globals,
    );
    return module;
  }

  evaluate(path: string, expression: string): unknown {
    const [root = '', ...members] = expression.split('.');
    const value = this.quietly(path).runtime.scope(root);
    return members.reduce((holder, key): unknown => Reflect.get(Object(holder), key), value);
  }

  private global(name: string, { optionalGlobals }: PreparedModule): unknown {
    const isMissing =
      optionalGlobals.includes(name) && this.world.choices.flag(`${name}:missing`, GLOBAL_MISSING);
    return isMissing ? undefined : this.globals.get(name);
  }

  /** When another module loads is no concern of the function that is compared. */
  private quietly(path: string): Module {
    const { trace } = this.world;
    trace.muted++;
    try {
      return this.load(path);
    } finally {
      trace.muted--;
    }
  }

  private require(site: ImportSite): unknown {
    const link = this.world.ask('require', site);
    if (link.kind === 'json') return JSON.parse(link.text);
    if (link.kind === 'real') return this.quietly(link.path).exports;
    const real = this.realPartOf(link.package ?? '');
    const whole = (): Callable => (typeof real === 'function' ? real : this.import(site, '')) as Callable;
    const get = (_: object, name: string | symbol): unknown => {
      if (typeof name === 'symbol' || name === 'then') return undefined;
      if (name === '__esModule') return true;
      if (name === 'default' && link.package !== undefined) return namespace;
      if (isObject(real) && name in real) return Reflect.get(real, name);
      return name in Function.prototype && name !== 'name'
        ? Reflect.get(whole(), name)
        : this.import(site, name);
    };
    const namespace: object = this.world.lazies.adopt(
      link.package ?? site.specifier,
      new Proxy(function () {}.bind(undefined), {
        get: (target, name) => (name === 'prototype' ? Reflect.get(whole(), name) : get(target, name)),
        apply: (_, self, args: unknown[]) => Reflect.apply(whole(), self, args),
        construct: (_, args, made) => Reflect.construct(whole(), args, made === namespace ? whole() : made),
      }),
    );
    return namespace;
  }

  private realPartOf(name: string): unknown {
    if (REACT.has(name)) return this.world.renderer.api;
    if (name === 'timers/promises') {
      const wait = this.globals.get('setTimeout') as Callable;
      return {
        setTimeout: (delay: number, value: unknown) => new Promise((done) => wait(done, delay, value)),
      };
    }
    if (TIMER_MODULES.has(name)) return this.globals.get(name === 'timers' ? 'window' : name);
    return Object.hasOwn(PURE_MODULES, name) ? PURE_MODULES[name] : undefined;
  }

  private import(site: ImportSite, name: string): unknown {
    const link = this.world.ask('import', { ...site, name });
    if (link.kind === 'real') {
      const exports = this.quietly(link.path).exports as Record<string, unknown>;
      const isWhole = link.name === '' || (link.name === 'default' && !exports.__esModule);
      return isWhole ? exports : exports[link.name];
    }
    if (!this.standIns.has(link.name)) {
      const slot = { key: link.name, field: name || link.name, depth: 0, traits: link };
      this.standIns.set(link.name, this.world.values.make(link.shape, slot));
    }
    if (link.doubt) this.world.trace.doubts.add(link.doubt);
    return this.standIns.get(link.name);
  }
}
