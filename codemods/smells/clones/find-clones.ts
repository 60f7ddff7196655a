import { locationOf, type Finding, type Severity, type Span, type Thresholds } from '../finding.js';
import { distinctKey, findingId } from '../identity.js';
import { Forest } from './forest.js';
import { groupPairs, type Clone } from './groups.js';
import type { Fingerprint } from './layout.js';
import { findPairs, type Pair, type WrapLinker } from './pairs.js';

type Limits = Thresholds['duplicate_code'];

const CRITICAL = { lines: 50, copies: 4 };

function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

function describe(lines: number, similarity: number, others: readonly Span[]): string {
  const places = others.slice(0, 3).map(locationOf).join(', ');
  const more = others.length > 3 ? ` and ${others.length - 3} more` : '';
  return `${lines} lines are repeated (${similarity}% alike) at ${places}${more}`;
}

function severityOf(counted: readonly Pair[], lines: number): Severity {
  if (counted.length === 0) return 'suggestion';
  const copies = new Set(counted.map((pair) => pair.right.first)).size + 1;
  return lines >= CRITICAL.lines || copies >= CRITICAL.copies ? 'critical' : 'important';
}

function toFinding(forest: Forest, { copies, pairs }: Clone, limits: Limits): Omit<Finding, 'id'>[] {
  const [span, ...others] = copies.map((run) => forest.span(run));
  if (!span || !copies[0]) return [];
  const counted = pairs.filter((pair) => pair.lines >= limits.lines && pair.tokens >= limits.tokens);
  const measured = counted.length > 0 ? counted : pairs;
  const lines = measured.reduce((most, pair) => Math.max(most, pair.lines), 0);
  const similarity = Math.floor(
    pairs.reduce((least, pair) => Math.min(least, pair.similarity), 1) * 100 + 1e-9,
  );
  const severity = severityOf(counted, lines);
  const tooFew = lines < CRITICAL.lines && copies.length < CRITICAL.copies;
  const finding = {
    type: 'duplicate_code',
    severity: severity === 'critical' && tooFew ? 'important' : severity,
    span,
    others,
    subject: forest.functionName(copies[0].first) ?? '(top level)',
    description: describe(lines, similarity, others),
    metrics: {
      similarity_percentage: similarity,
      lines_duplicated: lines,
      tokens: measured[0]?.tokens ?? 0,
      copies: copies.length,
    },
    worst: { metric: 'lines_duplicated', value: lines, limit: limits.lines },
  } as const;
  return [finding];
}

/** An id is made of the first copy's file and function. Several clones there are told apart by their order. */
function withIds(findings: readonly Omit<Finding, 'id'>[]): Finding[] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const { path } = finding.span;
    const key = distinctKey(seen, `${path}\0${finding.subject}`).slice(path.length + 1);
    return { id: findingId('duplicate_code', path, key), ...finding };
  });
}

/** The clones among these files, at every severity. The order of the files makes no difference. */
export function findClones(
  fingerprints: Iterable<Fingerprint>,
  thresholds: Thresholds,
  wrap?: WrapLinker,
): Finding[] {
  const limits = thresholds.duplicate_code;
  const forest = new Forest([...fingerprints].sort((a, b) => compareText(a.path, b.path)));
  const clones = groupPairs(forest, findPairs(forest, limits, wrap));
  clones.sort((a, b) => (a.copies[0]?.first ?? 0) - (b.copies[0]?.first ?? 0));
  return withIds(clones.flatMap((clone) => toFinding(forest, clone, limits)));
}
