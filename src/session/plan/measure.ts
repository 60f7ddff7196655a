import { detectSmells } from '../../../codemods/smells/detect.js';
import type { Finding, SmellType, Span, Thresholds } from '../../../codemods/smells/finding.js';
import { cognitiveComplexity, measureFunction } from '../../../codemods/smells/metrics/index.js';
import { isFunction, type FunctionNode } from '../../../codemods/syntax/ast.js';
import { lineStart } from '../../../codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import type { Source } from '../../../codemods/syntax/source.js';
import { walk } from '../../../codemods/syntax/walk.js';
import type { Metrics } from '../result.js';
import { changedLines } from '../../project/workspace/changed-lines.js';
import type { FileEdit } from '../../project/workspace/patch.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';

/** Under these limits the detectors report every function and every nest, which is how we measure them. */
const EVERYTHING: Thresholds = {
  long_method: { lines: 0, complexity: 0 },
  complex_conditional: { nesting_depth: 0, boolean_operators: 0 },
  duplicate_code: { lines: Infinity, tokens: Infinity, similarity: 100 },
  magic_string: { occurrences: Infinity },
};

export interface Effect {
  /** The smell's own metrics, now. */
  readonly metrics: Metrics;
}

interface Side {
  readonly all: readonly Finding[];
  /** For each changed line, the innermost function and nest around it. */
  readonly touched: readonly Finding[];
}

/** The file without the top-level statements that hold none of these lines. */
function narrowedTo(source: Source, lines: readonly number[]): Source {
  const body = source.program.body.filter(({ range: [start, end] }) =>
    lines.some((line) => start < lineStart(source, line + 1) && lineStart(source, line) <= end),
  );
  return { ...source, program: { ...source.program, body } };
}

/** Ids are numbered over the whole file, so they hold only `withIds`. */
function sideOf(path: string, text: string | undefined, lines: readonly number[], withIds = true): Side {
  const source = parseSource(path, text ?? '');
  const all = isParseFailure(source)
    ? []
    : detectSmells(withIds ? source : narrowedTo(source, lines), EVERYTHING);
  const innermost = (type: SmellType, line: number): Finding[] => {
    const found = all.findLast(
      ({ span, type: own }) => own === type && span.startLine <= line && line <= span.endLine,
    );
    return found ? [found] : [];
  };
  const touched = lines.flatMap((line) => [
    ...innermost('long_method', line),
    ...innermost('complex_conditional', line),
  ]);
  return { all, touched: [...new Set(touched)] };
}

/** The innermost function that holds some lines, measured as if it were too long. */
export function functionAround(
  path: string,
  text: string | undefined,
  { startLine, endLine }: Pick<Span, 'startLine' | 'endLine'>,
): Finding | undefined {
  const holds = ({ span }: Finding): boolean => span.startLine < startLine && endLine <= span.endLine;
  return sideOf(path, text, []).all.findLast((found) => found.type === 'long_method' && holds(found));
}

function highest(findings: readonly Finding[], metric: string): number {
  return findings.reduce((most, { metrics }) => Math.max(most, metrics[metric] ?? 0), 0);
}

function metricsOfFixed(smell: Finding, sides: readonly Side[]): Metrics {
  if (smell.type === 'magic_string') return { occurrences: 1 };
  const same = sides.flatMap(({ all }) => all).find(({ id }) => id === smell.id);
  if (same && smell.type === 'long_method') return same.metrics;
  const touched = sides.flatMap((side) => side.touched).filter(({ type }) => type === smell.type);
  return Object.fromEntries(Object.keys(smell.metrics).map((metric) => [metric, highest(touched, metric)]));
}

/** `smell` is a finding of the first scan. */
export function effectOf(smell: Finding, edits: readonly FileEdit[], snapshot: ProjectSnapshot): Effect {
  const [remnant] = snapshot.remainsOf(smell);
  if (remnant) return { metrics: remnant.metrics };
  const sides = edits.map(({ path, before, after }) => {
    const { added, afterGaps } = changedLines(before, after);
    return sideOf(path, after, [...added, ...afterGaps], smell.type === 'long_method');
  });
  return { metrics: metricsOfFixed(smell, sides) };
}

/** A function, or the top level of a file. */
interface Scored {
  /** Equal for two that are the same but for the functions nested in them. */
  readonly key: string;
  readonly complexity: number;
}

function ownText(text: string, fn: FunctionNode): string {
  let [own, from] = ['', fn.range[0]];
  walk(fn.body, (node) => {
    if (!isFunction(node)) return true;
    own += text.slice(from, node.range[0]);
    from = node.range[1];
    return false;
  });
  return own + text.slice(from, fn.range[1]);
}

/** The cognitive complexity of every part of a file. */
export function scoresOf(path: string, text = ''): Scored[] {
  const source = parseSource(path, text);
  if (isParseFailure(source)) return [];
  const topLevel = cognitiveComplexity(source.program.body);
  const scores = [{ key: String(topLevel), complexity: topLevel }];
  walk(source.program, (node) => {
    if (isFunction(node))
      scores.push({ key: ownText(source.text, node), complexity: measureFunction(source, node).complexity });
  });
  return scores;
}

function without(scores: readonly Scored[], others: readonly Scored[]): Scored[] {
  const spare = new Map<string, number>();
  for (const { key } of others) spare.set(key, (spare.get(key) ?? 0) + 1);
  return scores.filter(({ key }) => {
    const count = spare.get(key) ?? 0;
    spare.set(key, count - 1);
    return count <= 0;
  });
}

export interface Complexity {
  readonly total: number;
  readonly worst: number;
}

export function summed(scores: readonly Scored[]): Complexity {
  return {
    total: scores.reduce((sum, { complexity }) => sum + complexity, 0),
    worst: scores.reduce((most, { complexity }) => Math.max(most, complexity), 0),
  };
}

/** Of the functions that these edits changed, removed or made: what moved into a helper still counts. */
export function complexityOf(edits: readonly FileEdit[]): { before: Complexity; after: Complexity } {
  const files = edits.map(
    ({ path, before, after }) => [scoresOf(path, before), scoresOf(path, after)] as const,
  );
  return {
    before: summed(files.flatMap(([old, now]) => without(old, now))),
    after: summed(files.flatMap(([old, now]) => without(now, old))),
  };
}
