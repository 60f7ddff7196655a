import type { Finding, Thresholds } from '../src/analysis/finding.js';
import type { TypeOracle } from './type-oracle.js';

/** Safest first. */
export const RISKS = ['low', 'medium', 'high'] as const;
export type Risk = (typeof RISKS)[number];

/** Everything that a codemod may know about the world outside its own text. */
export interface CodemodContext {
  readonly thresholds: Thresholds;
  /** The current text of any project file, unwritten changes included, without a byte order mark. */
  read(path: string): string | undefined;
  /** Whether any source file of the project holds this word. A new method must not meet a subclass's. */
  mentions?(word: string): boolean;
  /** Only rewrites that add no function are wanted. */
  readonly inPlaceOnly?: boolean;
  /** The caller will replace weak names, so code with no honest name gets a placeholder and is not refused. */
  readonly nameLater?: boolean;
  /** Absent where no compiler is at hand; types then come from the annotations in the file. */
  readonly types?: TypeOracle;
}

export interface FileChange {
  readonly path: string;
  /** The whole new text. The file may be new. */
  readonly text: string;
}

/** A name that a fix introduces. It stood nowhere in the changed files before. */
export interface NewName {
  readonly name: string;
  readonly kind: 'function' | 'variable';
  /** True when the code offered little to name it by. */
  readonly weak: boolean;
}

export interface Fix {
  readonly kind: 'fix';
  /** For example "extract_method" or "guard_clauses". */
  readonly pattern: string;
  readonly risk: Risk;
  readonly changes: readonly FileChange[];
  readonly names: readonly NewName[];
  readonly sharedMethod?: string;
  readonly guardClauses?: number;
}

export interface Refusal<Reason extends string = string> {
  readonly kind: 'refusal';
  /** A stable kebab-case name. */
  readonly reason: Reason;
  readonly message: string;
  /** How to do it by hand, with real line ranges and suggested names. */
  readonly steps: readonly string[];
}

/** Lazily yields the ways to fix a finding, best first, or else one refusal. */
export type Codemod = (finding: Finding, context: CodemodContext) => Iterable<Fix | Refusal>;

export function isRefusal(value: object): value is Refusal {
  return 'kind' in value && value.kind === 'refusal';
}

export function withinRisk(risk: Risk, maximum: Risk): boolean {
  return RISKS.indexOf(risk) <= RISKS.indexOf(maximum);
}
