import { lineAt } from '../syntax/lines.js';
import type { Range } from '../syntax/range.js';
import type { Source } from '../syntax/source.js';

export const SMELL_TYPES = ['long_method', 'duplicate_code', 'complex_conditional', 'magic_string'] as const;
export type SmellType = (typeof SMELL_TYPES)[number];

/** Mildest first. */
export const SEVERITIES = ['suggestion', 'important', 'critical'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const REFACTORINGS = {
  long_method: 'extract_method',
  duplicate_code: 'extract_method',
  complex_conditional: 'decompose_conditional',
  magic_string: 'extract_constant',
} as const satisfies Record<SmellType, string>;

export interface Thresholds {
  readonly long_method: { readonly lines: number; readonly complexity: number };
  readonly duplicate_code: { readonly lines: number; readonly tokens: number; readonly similarity: number };
  readonly complex_conditional: { readonly nesting_depth: number; readonly boolean_operators: number };
  readonly magic_string: { readonly occurrences: number };
}

export const DEFAULT_THRESHOLDS: Thresholds = {
  long_method: { lines: 50, complexity: 15 },
  duplicate_code: { lines: 10, tokens: 50, similarity: 85 },
  complex_conditional: { nesting_depth: 3, boolean_operators: 3 },
  magic_string: { occurrences: 4 },
};

export interface Span {
  readonly path: string;
  readonly range: Range;
  readonly startLine: number;
  readonly endLine: number;
}

/** Plain data, so that it can be cached and sent between threads. */
export interface Finding {
  /** Survives line shifts, and edits that leave the smell in its function. */
  readonly id: string;
  readonly type: SmellType;
  readonly severity: Severity;
  /**
   * - long_method: the function node.
   * - complex_conditional: the outermost statement of the nest, or a conditional expression outside any nest.
   * - duplicate_code: the first copy, a whole function or a run of sibling statements.
   * - magic_string: the first literal.
   */
  readonly span: Span;
  /** The other copies of a clone, or the other occurrences of a string. */
  readonly others: readonly Span[];
  /** The name of the function that holds the smell, or the repeated string. */
  readonly subject: string;
  readonly description: string;
  readonly metrics: Readonly<Record<string, number>>;
  /** The metric that is furthest past its limit. */
  readonly worst: { readonly metric: string; readonly value: number; readonly limit: number };
}

/** @internal */
export function spanOf(source: Source, range: Range): Span {
  const endLine = lineAt(source, Math.max(range[0], range[1] - 1));
  return { path: source.path, range: [range[0], range[1]], startLine: lineAt(source, range[0]), endLine };
}

export function locationOf(span: Span): string {
  return `${span.path}:${span.startLine}-${span.endLine}`;
}

export function reaches(severity: Severity, minimum: Severity): boolean {
  return SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(minimum);
}
