import { detectSmells } from '../../../codemods/smells/detect.js';
import type { Finding, SmellType, Thresholds } from '../../../codemods/smells/finding.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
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
  /** The most complex function that the change touched. */
  readonly before: Finding | undefined;
  readonly after: Finding | undefined;
}

interface Side {
  readonly all: readonly Finding[];
  /** For each changed line, the innermost function and nest around it. */
  readonly touched: readonly Finding[];
}

function sideOf(path: string, text: string | undefined, lines: readonly number[]): Side {
  const source = parseSource(path, text ?? '');
  const all = isParseFailure(source) ? [] : detectSmells(source, EVERYTHING);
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
  const sides = edits.map(({ path, before, after }) => {
    const { removed, added, afterGaps } = changedLines(before, after);
    return { before: sideOf(path, before, removed), after: sideOf(path, after, [...added, ...afterGaps]) };
  });
  const [before, after] = [sides.map((side) => side.before), sides.map((side) => side.after)];
  const mostComplex = (all: readonly Side[]): Finding | undefined =>
    all
      .flatMap((side) => [...side.touched, ...side.all.filter(({ id }) => id === smell.id)])
      .filter(({ type }) => type === 'long_method')
      .sort((a, b) => highest([b], 'complexity') - highest([a], 'complexity'))[0];
  const metrics = snapshot.remainsOf(smell)[0]?.metrics ?? metricsOfFixed(smell, after);
  return { metrics, before: mostComplex(before), after: mostComplex(after) };
}

/** A function that several changes worked on counts once: as the first found it, and as the last left it. */
export function complexityOf(effects: readonly Effect[]): { before: number; after: number } {
  const total = { before: 0, after: 0 };
  const latest = new Map<string | undefined, number>();
  for (const { before, after } of effects) {
    const [was = 0, is = 0] = [before?.metrics.complexity, after?.metrics.complexity];
    const counted = latest.get(before?.id);
    if (counted === undefined) total.before += was;
    total.after += is - (counted ?? 0);
    latest.delete(before?.id);
    if (after) latest.set(after.id, is);
  }
  return total;
}
