import { lineAt } from '../syntax/lines.js';
import type { Range } from '../syntax/range.js';
import type { Source } from '../syntax/source.js';
import type { SmellType } from './descriptors.js';

export { DEFAULT_THRESHOLDS, SMELL_TYPES, type SmellType, type Thresholds } from './descriptors.js';

/** Mildest first. */
export const SEVERITIES = ['suggestion', 'important', 'critical'] as const;
export type Severity = (typeof SEVERITIES)[number];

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

/** @internal For code that is to be treated as a smell, though it was chosen and not found. */
export function standInFinding(type: SmellType, span: Span, others: readonly Span[] = []): Finding {
  const lines = span.endLine - span.startLine + 1;
  const metric = type === 'duplicate_code' ? 'lines_duplicated' : 'lines';
  const metrics = { [metric]: lines, copies: others.length + 1 };
  const worst = { metric, value: lines, limit: lines };
  return { id: '', type, severity: 'important', span, others, subject: '', description: '', metrics, worst };
}

export function locationOf(span: Span): string {
  return `${span.path}:${span.startLine}-${span.endLine}`;
}

export function reaches(severity: Severity, minimum: Severity): boolean {
  return SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(minimum);
}
