import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A function whose arguments are to be noted while the tests run. */
export interface Watched {
  readonly path: string;
  /** As the engine knows it: a method without its class. */
  readonly name: string;
  /** For each parameter, an expression that gives it inside the function. */
  readonly parameters: readonly string[];
}

/** Plain data. "other" is an argument that holds anything else, or too much. */
export type Recorded =
  | string
  | number
  | boolean
  | null
  | readonly ['undefined' | 'other']
  | readonly ['date', number]
  | readonly ['bytes' | 'buffer', readonly number[]]
  | readonly ['array', readonly Recorded[]]
  | readonly ['object', readonly (readonly [string, Recorded])[]];

/** The arguments of one call, after the index of its function among those watched. */
export type RecordedCall = readonly [index: number, ...args: Recorded[]];

const CALLS = 'calls';
const MOST_PAUSES = 300;
const MOST_BYTES = 2_000_000;

/** Runs in the paused function, whose realm may be a test runner's own. V8 takes a spread, or a write to an outer variable, for an effect. */
const ENCODE = String.raw`(read) => {
  const count = { parts: 0 };
  const encode = (value) => {
    if (++count.parts > 200 || value?.length > 400) throw 0;
    if (value === undefined) return ['undefined'];
    if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value;
    if (Array.isArray(value)) return ['array', value.map(encode)];
    const kind = typeof value === 'object' && (Object.getPrototypeOf(value)?.constructor.name ?? 'Object');
    if (kind === 'Object') return ['object', Object.keys(value).map((key) => [key, encode(value[key])])];
    if (kind === 'Date' && value.getTime() >= 0) return ['date', value.getTime()];
    if (kind !== 'Uint8Array' && kind !== 'Buffer') throw 0;
    const bytes = [];
    for (let at = 0; at < value.length; at++) bytes[at] = value[at];
    return [kind === 'Buffer' ? 'buffer' : 'bytes', bytes];
  };
  try { return encode(read()); } catch { return ['other']; }
}`;

/**
 * Part of the preload. It sets breakpoints, so no file and no code is changed, and V8 refuses any read that would have
 * an effect. Runners move code about, so a function is found by its name in whatever text the engine was given.
 */
export const RECORDER = String.raw`
function startRecording() {
  const session = new (require('node:inspector').Session)();
  const ask = (method, params) => { let answer; session.post(method, params, (_, result) => (answer = result)); return answer; };
  const file = join(scratch, ${JSON.stringify(CALLS)});
  const breakpoints = new Map();
  const counts = watched.map(() => 0);
  const seen = new Set();
  const hasWord = (text, word) => text.split(/[^\w$]+/).includes(word);

  function watch(scriptId, text, { name, parameters }, index) {
    const head = new RegExp('(?<![\\w$])' + name.replaceAll('$', '\\$') + '\\s*(?:[=:]\\s*(?:async\\s*)?(?:function[^(]*)?)?(?:\\(|(?=[\\w$]+\\s*=>)[\\w$])', 'g');
    for (const match of text.matchAll(head)) {
      const end = match.index + match[0].length;
      // A runner may have renamed a parameter, whose name would then stand for something else.
      if (!parameters.every((word) => !/^[\w$]+$/.test(word) || hasWord(text.slice(end - 1, end + 400).split('=>')[0], word))) continue;
      const lines = text.slice(0, end).split('\n');
      const location = { scriptId, lineNumber: lines.length - 1, columnNumber: lines.at(-1).length };
      const set = ask('Debugger.setBreakpoint', { location });
      if (set) breakpoints.set(set.breakpointId, index);
    }
  }

  function noteCall({ callFrameId, functionName }, breakpointId) {
    const index = breakpoints.get(breakpointId);
    const { name, parameters } = watched[index];
    const isFull = ++counts[index] > ${MOST_PAUSES} || attempt(() => require('node:fs').statSync(file).size) > ${MOST_BYTES};
    if (isFull || functionName.split('.').at(-1) !== name) return ask('Debugger.removeBreakpoint', { breakpointId });
    const expression = '[' + parameters.map((text) => '() => (' + text + ')') + '].map(' + ${JSON.stringify(ENCODE)} + ')';
    const { value } = ask('Debugger.evaluateOnCallFrame', { callFrameId, expression, returnByValue: true, throwOnSideEffect: true, silent: true }).result;
    const line = JSON.stringify([index, ...value]) + '\n';
    if (!seen.has(line)) appendFileSync(file, line);
    seen.add(line);
  }

  session.connect();
  session.on('Debugger.scriptParsed', ({ params: { scriptId, url } }) => attempt(() => {
    const path = url.startsWith('file:') ? require('node:url').fileURLToPath(url) : url;
    watched.forEach((each, index) => {
      if (slashed(path) === slashed(each.path)) watch(scriptId, ask('Debugger.getScriptSource', { scriptId }).scriptSource, each, index);
    });
  }));
  session.on('Debugger.paused', ({ params }) => {
    for (const id of params.hitBreakpoints ?? []) attempt(() => noteCall(params.callFrames[0], id));
    ask('Debugger.resume');
  });
  ask('Debugger.enable');
}

if (watched.length > 0) attempt(startRecording);
`;

/** Each distinct call of a test run, in an order that does not depend on which process came first. */
export function callsOf(scratch: string): RecordedCall[] {
  const path = join(scratch, CALLS);
  // A process that was killed may have left half a line.
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
  return [...new Set(lines)].sort().flatMap((line) => {
    try {
      return [JSON.parse(line) as RecordedCall];
    } catch {
      return [];
    }
  });
}
