import type { Finding, Span } from '../../../codemods/smells/finding.js';

export interface Scanned {
  readonly findings: readonly Finding[];
  read(path: string): string | undefined;
}

export function spansOf(finding: Finding): Span[] {
  return [finding.span, ...finding.others];
}

export function pathsOf(finding: Finding): string[] {
  return [...new Set(spansOf(finding).map(({ path }) => path))];
}

function linesOf(finding: Finding, { read }: Scanned): string[] {
  return spansOf(finding)
    .flatMap(({ path, range }) => (read(path) ?? '').slice(...range).split('\n'))
    .map((line) => line.trim())
    .filter((line) => /\w/.test(line));
}

interface Described {
  readonly finding: Finding;
  readonly lines: ReadonlySet<string>;
}

function likeness(a: Described, b: Described): number {
  if (a.finding.type !== b.finding.type) return 0;
  const shared = [...a.lines].filter((line) => b.lines.has(line)).length;
  return shared / (a.lines.size + b.lines.size - shared || 1);
}

/** Surest first. An id can pass to a neighbour when a smell of the same kind before it goes, so text comes first. */
const KEYS: readonly ((smell: Described) => unknown[])[] = [
  ({ finding, lines }) => [finding.id, ...lines],
  ({ finding, lines }) => [finding.type, pathsOf(finding), ...lines],
  ({ finding }) => [finding.id],
];

function pairByKey(
  key: (typeof KEYS)[number],
  now: Set<Described>,
  old: Set<Described>,
): [Finding, Finding][] {
  const waiting = new Map<string, Described[]>();
  for (const smell of old) {
    const name = JSON.stringify(key(smell));
    waiting.set(name, [...(waiting.get(name) ?? []), smell]);
  }
  return [...now].flatMap((smell): [Finding, Finding][] => {
    const parent = waiting.get(JSON.stringify(key(smell)))?.shift();
    if (!parent) return [];
    now.delete(smell);
    old.delete(parent);
    return [[smell.finding, parent.finding]];
  });
}

function mostAlike(smell: Described, candidates: readonly Described[]): Described | undefined {
  const scored = candidates.map((candidate) => ({ candidate, score: likeness(smell, candidate) }));
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.candidate;
}

/**
 * For each finding after an edit, the one that it continues. A smell that was cut in two, or moved into a new
 * helper, is known by the lines that it shares with an earlier one; one that shares none is new, and has no entry.
 */
export function traceFindings(
  before: Scanned,
  after: Scanned,
  edited: ReadonlySet<string>,
): Map<Finding, Finding> {
  const isAside = (finding: Finding): boolean => !pathsOf(finding).some((path) => edited.has(path));
  const aside = new Map(before.findings.filter(isAside).map((finding) => [finding.id, finding]));
  const parents = new Map<Finding, Finding>();
  for (const finding of after.findings.filter(isAside)) {
    const parent = aside.get(finding.id);
    if (parent) parents.set(finding, parent);
  }
  const settled = new Set([...parents.keys(), ...parents.values()]);
  const describe = (snapshot: Scanned): Described[] =>
    snapshot.findings
      .filter((finding) => !settled.has(finding))
      .map((finding) => ({ finding, lines: new Set(linesOf(finding, snapshot)) }));
  const earlier = describe(before);
  const [old, now] = [new Set(earlier), new Set(describe(after))];
  for (const [finding, parent] of KEYS.flatMap((key) => pairByKey(key, now, old)))
    parents.set(finding, parent);
  for (const smell of now) {
    const parent = mostAlike(smell, earlier);
    if (parent) parents.set(smell.finding, parent.finding);
  }
  return parents;
}
