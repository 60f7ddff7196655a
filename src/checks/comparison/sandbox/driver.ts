import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe } from './describe.js';
import { exampleArguments } from './examples.js';
import { cleanPrototypes } from './globals.js';
import { FOREIGN, probeOf, type Callable, type Handle } from './handles.js';
import { LoadFailure, Modules } from './modules.js';
import { Observer } from './observer.js';
import type { Side, Signature } from './protocol.js';
import { meantResult, type World } from './world.js';

/** One call that the driver made. */
export interface DrivenCall {
  /** As source text. */
  readonly call: string;
  /** The variable that later steps know its result by. */
  readonly result: string;
  readonly number: number;
}

/** The handles that the old version's run called, by step. The new version's run calls the same. */
export type Script = (string | undefined)[];

const USUAL_STEPS = 6;
const MOST_STEPS = 14;
const MOST_TURNS = 60;
const HANDLE_STEPS = 15;
const FOCUS_WEIGHT = 5;
const REPEAT_CHANCE = 25;

/** Runs one version through one trial: loads it, calls it, and then calls what it has handed out. */
export class Driver {
  readonly steps: DrivenCall[] = [];
  private readonly modules: Modules;
  private readonly observer: Observer;
  /** For each handle, the step whose arguments it got last. A later call may get their like. */
  private readonly lastCalls = new Map<string, number>();
  private shown = '';
  private mounted: Callable | undefined;

  constructor(
    private readonly world: World,
    private readonly side: Side,
    private readonly script: Script,
    private readonly isShown: boolean,
  ) {
    this.modules = new Modules(world, side);
    this.observer = new Observer(world, () => this.mounted !== undefined);
    world.constant = (path, expression) => this.modules.evaluate(path, expression);
  }

  async run(): Promise<void> {
    const { trace } = this.world;
    const first = await this.load();
    if (first) await this.perform(first);
    const count = this.side === 'after' ? this.script.length : this.followUpCount();
    for (let index = 0; index < count && !trace.ending; index++) await this.followUp(index);
    const isBusy = !first || !this.world.clock.isIdle || this.mounted !== undefined;
    if (isBusy) await this.settle(Infinity);
    if (this.mounted)
      this.observer.attempt('throws on unmounting', () => this.world.renderer.unmount(() => true));
    if (isBusy) this.observer.attempt('throws', () => this.observer.noteState());
    for (const key of cleanPrototypes()) trace.record(`adds ${key} to every object`);
  }

  private async load(): Promise<Handle | undefined> {
    const { job, trace, handles } = this.world;
    const { path, expression } = job.entries[this.side];
    const muting = Number(job.mode !== 'load');
    trace.muted += muting;
    const module = this.modules.load(path);
    if (module.ready instanceof Promise) {
      module.ready.catch((error: unknown) => this.observer.noteError('throws', error));
      await this.settle(Infinity);
    }
    trace.muted -= muting;
    if (job.mode === 'load') return undefined;
    const value = module.runtime.scope(expression);
    const target = job.mode === 'closure' ? this.lift(value as Callable) : value;
    // The old version decides what is called, and the focus is on its functions.
    for (const [name, { probe }] of this.side === 'before' ? handles.byName : [])
      if (!job.focus.includes(probe)) handles.byName.delete(name);
    for (const name of job.companions) handles.collect(module.runtime.scope(name), name);
    const probe = probeOf(target);
    if (probe !== undefined) return this.entryHandle(target as Callable, probe);
    if (job.mode !== 'public') throw new LoadFailure(`${job.name} cannot be reached from outside its module`);
    trace.record(`is ${this.world.describe(target, 'result')}`);
    handles.collect(target, job.name);
    return undefined;
  }

  private entryHandle(target: Callable, probe: number): Handle {
    const { job, handles, values } = this.world;
    const { self, use } = this.world.signatureFor('entry', probe);
    const handle: Handle = { name: job.name, probe, target };
    if (use === 'construct') handles.collect(target, job.name);
    if (use === 'construct') handles.byName.delete(job.name);
    else if (job.companions.length > 0 || job.mode === 'public') handles.byName.set(job.name, handle);
    if (self === undefined || use === 'construct') return handle;
    const shape = values.shape(self);
    const owner = /^(.+\.prototype)\b/.exec(job.entries[this.side].expression)?.[1];
    const prototype =
      owner && (this.modules.evaluate(job.entries[this.side].path, owner) as object | undefined);
    const fields = shape.kind === 'object' ? shape : { kind: 'object' as const, fields: [], isOpen: true };
    handles.byName.delete(job.name);
    return { ...handle, self: values.lazy(fields, { key: 'this', depth: 0 }, prototype || undefined) };
  }

  /** Makes a closure with the variables around it made up, and watches what becomes of them. */
  private lift(factory: Callable): unknown {
    const { values, ask, trace } = this.world;
    const variable = (name: string, probe: number): unknown => {
      const key = `variable:${name}`;
      if (!trace.shapes.has(key)) trace.shapes.set(key, ask('result', { probe }));
      const value = values.make(trace.shapes.get(key) ?? probe, { key: name, field: name, depth: 0 });
      trace.answers.push(`${name} is ${this.world.describe(value)}`);
      return value;
    };
    const self = values.lazy({ kind: 'object', fields: [], isOpen: true }, { key: 'this', depth: 0 });
    const [closure, variables] = factory.call(self, variable) as [unknown, object];
    this.observer.watch(variables, 'the variables around it');
    return closure;
  }

  private candidates(): Handle[] {
    const { handles, ask, trace, job } = this.world;
    trace.overhead += HANDLE_STEPS * handles.byName.size;
    const isWanted = ({ probe }: Handle): boolean => job.mode !== 'method' || job.focus.includes(probe);
    return [...handles.byName.values()].filter(
      (each) =>
        each.probe !== FOREIGN && isWanted(each) && !ask('signature', { probe: each.probe }).isPrivate,
    );
  }

  private followUpCount(): number {
    const { choices, job } = this.world;
    const candidates = this.candidates();
    if (candidates.length === 0) return 0;
    // Calling a function again shows the state that it keeps, but most keep none.
    const isAlone = candidates.length === 1 && candidates[0]?.name === job.name && !this.mounted;
    if (isAlone && !job.keepsState) return 0;
    return isAlone
      ? choices.option('again', [4, 2, 1, 1])
      : Math.min(choices.length('steps', choices.isNarrow ? MOST_STEPS : USUAL_STEPS), MOST_STEPS);
  }

  private async followUp(index: number): Promise<void> {
    const { choices, handles, job, trace } = this.world;
    if (this.side === 'before') {
      const candidates = this.candidates();
      const isRestart = ({ name }: Handle): boolean => name === job.name && !job.keepsState && !this.mounted;
      const weights = candidates.map((each) =>
        isRestart(each) ? 0 : job.focus.includes(each.probe) ? FOCUS_WEIGHT : 1,
      );
      this.script[index] = candidates[choices.option(`step${index}`, weights)]?.name;
    }
    const name = this.script[index];
    if (name === undefined) return;
    const handle = handles.byName.get(name);
    if (handle) await this.perform(handle);
    else trace.record(`has no ${name}`);
  }

  private async perform(handle: Handle): Promise<void> {
    const { trace, choices, clock } = this.world;
    const number = ++trace.step;
    // Always made at first. It is a choice so that shrinking can leave out the calls that do not matter.
    if (!choices.flag(`step${number}:made`, 100)) return;
    const signature = this.world.signatureFor(`step${number}`, handle.probe);
    const result = number === 1 ? 'result' : `result${number}`;
    this.observer.attempt('throws', () => {
      const args = this.argumentsFor(handle, signature);
      if (this.isShown) this.steps.push({ call: this.callText(handle, signature, args), result, number });
      args.forEach((arg, index) =>
        this.observer.watchArgument(arg, signature.parameters[index]?.name ?? `argument ${index + 1}`),
      );
      const value = meantResult(signature, this.invoke(handle, signature, args));
      this.observer.receive(value, result, args);
    });
    const wait = choices.option(`step${number}:wait`, [6, 2, 2]);
    const delay = wait === 1 ? Math.abs(choices.number(`step${number}:delay`)) || 0 : 0;
    const until = wait === 0 ? Infinity : clock.now + Math.min(delay, Number.MAX_SAFE_INTEGER);
    await this.settle(until);
    if (delay > 0 && Number.isFinite(delay)) {
      clock.now = Math.max(clock.now, until);
      trace.answers.push(`${delay} ms pass after call ${number}`);
    }
    this.observer.attempt('throws', () => this.observer.noteState());
  }

  private argumentsFor({ name, probe }: Handle, signature: Signature): unknown[] {
    const { job, choices, trace } = this.world;
    const earlier = this.lastCalls.get(name);
    const step =
      earlier !== undefined && choices.flag(`step${trace.step}:repeats`, REPEAT_CHANCE)
        ? earlier
        : trace.step;
    this.lastCalls.set(name, step);
    const suffix = step === 1 ? '' : String(step);
    const { examples } = job;
    const isWatched = examples?.probe === this.world.oldProbe(`step${trace.step}`, probe);
    const given = isWatched ? exampleArguments(examples, `example${suffix}`, choices) : undefined;
    return this.world.argumentsFor(signature, (parameter) => parameter + suffix, given);
  }

  private callText({ name, accessor }: Handle, { use }: Signature, args: readonly unknown[]): string {
    const list = args.map((arg) => describe(arg, this.world, 'input')).join(', ');
    if (accessor) return accessor === 'get' ? name : `${name} ${list}`;
    return `${use === 'construct' ? 'new ' : ''}${name}(${list})`;
  }

  private invoke({ target, self, name }: Handle, { use }: Signature, args: unknown[]): unknown {
    if (use === 'construct') return Reflect.construct(target, args);
    if (use === 'call' || (this.mounted && name !== this.world.job.name))
      return Reflect.apply(target, self, args);
    this.mounted = () => Reflect.apply(target, self, args);
    this.world.handles.forgetMarkup();
    const output = this.world.renderer.render(this.mounted);
    this.shown = this.world.describe(output);
    return output;
  }

  /** Lets promises and timers run, up to a time. */
  private async settle(until: number): Promise<void> {
    const { clock, trace, renderer } = this.world;
    let isBusy = true;
    for (let turn = 0; isBusy && turn < MOST_TURNS; turn++) {
      await nextTurn();
      this.observer.noteOutcomes();
      if (trace.ending) return;
      this.observer.attempt('leaves uncaught', () => {
        if (this.mounted && renderer.isDirty && turn < 2 * USUAL_STEPS) this.renderAgain(this.mounted);
        else isBusy = clock.runNext(until);
      });
    }
    if (isBusy) await nextTurn();
  }

  private renderAgain(root: Callable): void {
    const { renderer, handles, trace } = this.world;
    const output = renderer.render(root);
    const text = this.world.describe(output);
    handles.forgetMarkup();
    handles.collect(output, 'result');
    // How often a component renders does not matter, only what it shows.
    if (text !== this.shown) trace.record(`then shows ${(this.shown = text)}`);
  }
}
