/** Every use of a model counts its turns under one of these. */
export const STATE_KEYS = {
  choose: 'choosing regions',
  rename: 'naming',
  rewrite: 'rewriting',
  analyzer: 'analyzer',
  ruling: 'ruling',
  implementer: 'implementer',
  verifier: 'verifier',
} as const;

type Purpose = (typeof STATE_KEYS)[keyof typeof STATE_KEYS];

/** A purpose, and what it is applied to where several run in one process. An id in brackets is not shown. */
export type StateKey = Purpose | `${Purpose} ${string}`;

/** Turns taken so far. Loops that share a key share its limits. */
export type Counters = Map<StateKey, number>;

const REPEATS = 3;

/** True when the last three failures are the same. */
export function isStuck(failures: readonly string[]): boolean {
  const recent = failures.slice(-REPEATS).map(withoutTimings);
  return recent.length === REPEATS && new Set(recent).size === 1;
}

/** Two runs of one failing test differ in their durations, clock times and process ids. */
function withoutTimings(text: string): string {
  return text.replace(
    /duration_ms:? [\d.]+|\b[\d.]+ ?m?s\b|\d\d:\d\d:\d\d[\d.:_]*|node:\d+|[\d.]+ traces\/second/g,
    '',
  );
}
