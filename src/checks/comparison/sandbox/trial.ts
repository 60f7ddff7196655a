import { Choices, type Input } from './choices.js';
import { ANY_FUNCTION, NAMED, objectLiteral } from './describe.js';
import { Driver, type Script, type DrivenCall } from './driver.js';
import { cleanPrototypes } from './globals.js';
import { forgetFunctions } from './handles.js';
import { LoadFailure } from './modules.js';
import type { Ask, Counterexample, Job, ShapeId, Side, Sides } from './protocol.js';
import { Trace } from './trace.js';
import { World } from './world.js';

interface Run {
  readonly world: World;
  readonly trace: Trace;
  readonly steps: readonly DrivenCall[];
  /** Why it could not be loaded. */
  readonly failure?: string;
}

export type Outcome =
  | { readonly kind: 'alike' | 'different' }
  /** The input proves nothing either way. */
  | { readonly kind: 'void' | 'doubtful'; readonly reason: string };

/** Both versions, run on one input. */
export interface Trial {
  readonly choices: Choices;
  readonly runs: Sides<Run>;
  readonly outcome: Outcome;
}

const STEP_LIMIT = 12_000;
/** The new version counts as endless only when it takes this many times the old one's steps, and the limit on top. */
const SLOWDOWN = 50;
/** What the engine says where the code is at fault, whatever type its input was meant to have. */
const FAULT_OF_THE_CODE =
  /of (undefined|null)\b|as it is (undefined|null)|not defined|before init|call stack|Cannot convert|constant variable|empty array|without its object/;
const NONSENSE = /NaN|\[object Object\]/;
const MOST_GIVEN = 12;
const LONGEST_TEXT = 600;

let running: World | undefined;

export function runningWorld(): World {
  if (!running) throw new Error('no trial is running');
  return running;
}

/** Whether one version hands over a function of the outside just where the other hands over one of its own. */
function isWrapping({ before, after }: Sides<Run>, texts: readonly string[]): boolean {
  const lazies = [...before.world.lazies.all(), ...after.world.lazies.all()];
  const isFunction = (name = ''): boolean =>
    lazies.some(({ blueprint }) => blueprint.name === name && blueprint.call);
  const counts = texts.map((text) => [...text.matchAll(NAMED)].filter(([, name]) => isFunction(name)).length);
  const withoutFunctions = (text: string): string =>
    text
      .replace(NAMED, (all, name: string) => (isFunction(name) ? ANY_FUNCTION : all))
      .replace(/[\w$]+: \(\) => \{\}|[, ]/g, '');
  return counts[0] !== counts[1] && new Set(texts.map(withoutFunctions)).size === 1;
}

/** With `passesWrapping`, only the calls to such a function can show a difference. */
function firstDifference(runs: Sides<Run>, passesWrapping = true): number {
  const [old, now] = [runs.before.trace.events, runs.after.trace.events];
  const index = old.findIndex(({ text }, at) => {
    const other = now[at]?.text;
    return text !== other && !(passesWrapping && other !== undefined && isWrapping(runs, [text, other]));
  });
  return index === -1 && now.length > old.length ? old.length : index;
}

/** A stand-in calls back only the compared code's own functions, so in that step the two may part for no good reason. */
function mayComeOfWrapping(runs: Sides<Run>): boolean {
  const [wrapped, real] = [firstDifference(runs, false), firstDifference(runs)];
  const stepAt = (index: number): number[] =>
    Object.values(runs).flatMap(({ trace }) => trace.events[index]?.step ?? []);
  return wrapped !== real && (real === -1 || stepAt(real).some((step) => stepAt(wrapped).includes(step)));
}

function doubtOf({ before, after }: Sides<Run>): string | undefined {
  const hooks = [before, after].map(({ trace }) => String([...new Set(trace.hooks)].sort()));
  const isMoved = hooks[0] !== hooks[1];
  return (
    [...after.trace.doubts, ...before.trace.doubts][0] ?? (isMoved ? 'the two call other hooks' : undefined)
  );
}

function judge(runs: Sides<Run>): Outcome {
  const { before, after } = runs;
  if (before.failure) return { kind: 'void', reason: before.failure };
  if (before.trace.ending === 'exhausted') return { kind: 'void', reason: 'the old version does not end' };
  if (after.failure) return { kind: 'doubtful', reason: after.failure };
  if (after.trace.ending !== 'exhausted' && firstDifference(runs, false) === -1) return { kind: 'alike' };
  if (before.trace.crash)
    return { kind: 'void', reason: `the old version fails with "${before.trace.crash.message}"` };
  const { crash } = after.trace;
  const hasGuessed = before.world.values.hasGuessed || after.world.values.hasGuessed;
  if (crash && hasGuessed && !FAULT_OF_THE_CODE.test(crash.message))
    return { kind: 'void', reason: `on a guessed input, the new version fails with "${crash.message}"` };
  if (hasGuessed && (before.trace.hasCoerced || before.trace.events.some(({ text }) => NONSENSE.test(text))))
    return { kind: 'void', reason: 'the inputs that were guessed make no sense to the old version' };
  const doubt = mayComeOfWrapping(runs)
    ? 'one version wraps a function that the other passes on as it is'
    : doubtOf(runs);
  return doubt ? { kind: 'doubtful', reason: doubt } : { kind: 'different' };
}

async function runSide(world: World, side: Side, script: Script, isShown: boolean): Promise<Run> {
  running = world;
  const driver = new Driver(world, side, script, isShown);
  const run = { world, trace: world.trace, steps: driver.steps };
  try {
    await driver.run();
    return run;
  } catch (error) {
    if (world.trace.ending) return run;
    const cause = error instanceof Error ? error.message : 'it throws';
    const version = side === 'before' ? 'old' : 'new';
    return {
      ...run,
      failure: error instanceof LoadFailure ? cause : `its ${version} module does not load: ${cause}`,
    };
  } finally {
    cleanPrototypes();
  }
}

/** `isShown` keeps the text of each call, which only a counterexample needs. */
export async function runTrial(job: Job, ask: Ask, input: Input, isShown: boolean): Promise<Trial> {
  const choices = new Choices(input, job.pool);
  forgetFunctions();
  const script: Script = [];
  const shapes = new Map<string, ShapeId>();
  const run = (side: Side, limit: number): Promise<Run> =>
    runSide(new World(job, ask, choices, new Trace(limit, shapes)), side, script, isShown);
  const before = await run('before', STEP_LIMIT);
  const isVoid = before.failure !== undefined || before.trace.ending === 'exhausted';
  const after = isVoid ? before : await run('after', STEP_LIMIT + before.trace.steps * SLOWDOWN);
  return { choices, runs: { before, after }, outcome: judge({ before, after }) };
}

/** Whether each version did in one trial just what it did in the other. */
export function isRepeatOf(first: Trial, second: Trial): boolean {
  const sides = ['before', 'after'] as const;
  return sides.every(
    (side) => firstDifference({ before: first.runs[side], after: second.runs[side] }) === -1,
  );
}

/** Writes out each lazy object, with the fields that either version looked at. */
function spelledOut(text: string, runs: Sides<Run>, open: readonly string[] = []): string {
  const lazies = [...runs.before.world.lazies.all(), ...runs.after.world.lazies.all()];
  return text.replace(NAMED, (_, name: string) => {
    const found = lazies.filter(({ blueprint }) => blueprint.name === name);
    if (open.includes(name)) return name;
    const fields = [...new Map(found.flatMap(({ initial }) => [...initial]))]
      .filter(([key, value]) => value !== 'undefined' && key !== 'prototype')
      .map(([key, value]) => [key, spelledOut(value, runs, [...open, name])] as const);
    return found[0]?.blueprint.call ? ANY_FUNCTION : objectLiteral(fields);
  });
}

/** Long texts are cut to the part where they begin to differ. */
function excerpts(texts: readonly [string, string]): string[] {
  const [first, second] = texts.map((text) => text.replace(NAMED, '$1')) as [string, string];
  let common = 0;
  while (common < first.length && first[common] === second[common]) common++;
  const from =
    Math.max(first.length, second.length) > LONGEST_TEXT ? Math.max(0, common - LONGEST_TEXT / 4) : 0;
  return [first, second].map((text) => {
    const lead = from > 0 ? `${text.split(' ', 1)[0]} …` : '';
    return lead + text.slice(from, from + LONGEST_TEXT) + (text.length > from + LONGEST_TEXT ? '…' : '');
  });
}

function eventText({ trace }: Run, index: number): string {
  const text =
    trace.events[index]?.text ?? (trace.ending === 'exhausted' ? 'does not end' : 'does nothing more');
  const { crash } = trace;
  return crash && text.endsWith(`a ${crash.name}`) ? `${text}: ${crash.message}` : text;
}

function surroundingsOf(runs: Sides<Run>): string[] {
  const lazies = [...runs.before.world.lazies.all(), ...runs.after.world.lazies.all()];
  const isRead = (name: string): boolean =>
    lazies.some(({ blueprint, initial }) => blueprint.name === name && initial.size > 0);
  return ['this', 'process.env'].filter(isRead).map((name) => `${name} is \uE000${name}\uE001`);
}

export function counterexampleOf({ runs }: Trial, job: Job): Counterexample {
  const found = firstDifference(runs);
  const index = found === -1 ? runs.after.trace.events.length : found;
  const last = Math.max(...Object.values(runs).map(({ trace }) => trace.events[index]?.step ?? trace.step));
  const steps = runs.before.steps.filter(({ number }) => number <= last);
  const calls = steps.map(({ call, result }, at) => {
    const isUsed = steps
      .slice(at + 1)
      .some((later) => new RegExp(`^(new )?(\\(await )?${result}\\b`).test(later.call));
    return isUsed ? `const ${result} = ${call}` : call;
  });
  const answers = new Set([
    ...surroundingsOf(runs),
    ...runs.before.trace.answers,
    ...runs.after.trace.answers,
  ]);
  const given = [...answers].slice(0, MOST_GIVEN).map((answer) => spelledOut(answer, runs));
  const [before = '', after = ''] = excerpts([eventText(runs.before, index), eventText(runs.after, index)]);
  const start = job.mode === 'load' ? `import './${job.entries.after.path}'` : job.name;
  return {
    call: spelledOut(calls.join('; '), runs) || start,
    ...(given.length > 0 && { given }),
    before,
    after,
  };
}
