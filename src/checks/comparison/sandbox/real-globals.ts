import { runInNewContext } from 'node:vm';

/** The language's own globals that block, keep real time or compile code. */
const WITHHELD = ['console', 'Atomics', 'SharedArrayBuffer', 'WebAssembly'];
const PURE_WEB_APIS = [
  ...['URL', 'URLSearchParams', 'TextEncoder', 'TextDecoder', 'Buffer', 'atob', 'btoa', 'queueMicrotask'],
  ...['AbortController', 'AbortSignal', 'DOMException', 'Event', 'EventTarget', 'Headers'],
];

const languageGlobals = runInNewContext('Object.getOwnPropertyNames(globalThis)') as string[];

/** The globals that compared code gets for real, since they only compute. */
export const REAL_GLOBALS: ReadonlySet<string> = new Set([
  ...languageGlobals.filter((name) => !WITHHELD.includes(name)),
  ...PURE_WEB_APIS,
]);
