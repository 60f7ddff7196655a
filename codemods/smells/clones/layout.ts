/**
 * A file as the clone search sees it: a tree of units, each a statement or a function, laid out parents first.
 * A unit's "head" is what is left of it without the units nested in it.
 */
export interface Fingerprint {
  readonly path: string;
  /** `ROW` numbers for each unit. */
  readonly units: Int32Array;
  /** The names and literals of each head in turn: a hash, with the `Word` kind in the low two bits. */
  readonly words: Uint16Array;
  /** Entry n is 1 if line n holds code. */
  readonly codeLines: Uint8Array;
  /** The names of the functions that are long enough to hold a clone, by unit. */
  readonly names: Readonly<Record<number, string>>;
}

export const Column = {
  start: 0,
  end: 1,
  startLine: 2,
  endLine: 3,
  /** A hash of the head's syntax, without its words. */
  shape: 4,
  tokens: 5,
  /** The tokens of the head that are not part of a table of data. */
  logic: 6,
  words: 7,
  /** How many units back the parent stands; 0 at the top level. */
  parent: 8,
  /** This unit and all those nested in it. */
  size: 9,
  flags: 10,
  /** Hashes of the code from here on, under which the unit is indexed; 0 for none. */
  namedSeed: 11,
  shapeSeed: 12,
} as const;
export const ROW = 13;

export const Flag = {
  /** No run of statements goes on from the previous sibling into this unit. */
  opensRun: 1,
  function: 2,
  /** Declares a long function at the top level. That function is compared, not its declaration. */
  declaration: 4,
  /** A function whose body is a block. */
  block: 8,
} as const;

export const Word = { variable: 0, name: 1, literal: 2 } as const;
export const WORD_KIND = 3;

/** Findings begin, as suggestions, at this share of a limit. */
export const SUGGESTION_SHARE = 0.8;

export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return mix(hash, text.length);
}
