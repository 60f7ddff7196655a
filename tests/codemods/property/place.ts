import type { Random } from './random.js';

export interface Binding {
  name: string;
  kind: 'const' | 'let' | 'var' | 'closure';
}

/** What the generated code may use and do at one spot. */
export interface Place {
  random: Random;
  /** Decides literals and property names only, so that two copies of a block can differ in just those. */
  details: Random;
  es5: boolean;
  /** Declared before this spot. */
  visible: Binding[];
  /** Declared in this very block, so not to be declared again. */
  taken: Set<string>;
  /** The function's `var`s, which are visible outside their blocks. */
  hoisted: Binding[];
  depth: number;
  maxDepth: number;
  /** How likely a statement is to hold others. */
  nesting: number;
  /** How likely a condition is to be long. */
  tangle: number;
  inLoop: boolean;
  inSwitch: boolean;
  labels: string[];
  isAsync: boolean;
  isGenerator: boolean;
  hasThis: boolean;
  hasArguments: boolean;
  counter: { next: number };
  /** Is asked first for each statement, and may decline. */
  rareStatement?: (place: Place) => string[] | undefined;
}

export function inner(place: Place, changes: Partial<Place> = {}): Place {
  return { ...place, visible: [...place.visible], taken: new Set(), depth: place.depth + 1, ...changes };
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => (line === '' ? line : `  ${line}`));
}
