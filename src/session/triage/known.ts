import type { Finding, SmellType, Thresholds } from '../../../codemods/smells/finding.js';

/** A smell that was there before: in the baseline file, or at a commit. */
export interface KnownSmell {
  readonly id: string;
  readonly type: SmellType;
  /** The file of each copy; one entry for any other smell. */
  readonly files: readonly string[];
  readonly subject: string;
  readonly metrics: Readonly<Record<string, number>>;
}

export interface Growth {
  readonly metric: string;
  readonly before: number;
  readonly after: number;
}

export type Regression =
  { readonly kind: 'new' } | { readonly kind: 'worse'; readonly grown: readonly Growth[] };

export interface Reference {
  readonly smells: readonly KnownSmell[];
  /** False for a file that was not looked at this time, whose smells cannot be said to have moved. */
  isAccountedFor(path: string): boolean;
}

interface Tier {
  /** Only smells with equal keys can be the same one. */
  key(smell: KnownSmell): unknown[];
  fits?(now: KnownSmell, before: KnownSmell): boolean;
}

export function filesOf(finding: Finding): string[] {
  const spans = finding.type === 'duplicate_code' ? [finding.span, ...finding.others] : [finding.span];
  return spans.map((span) => span.path);
}

export function toKnown(finding: Finding): KnownSmell {
  const { id, type, subject, metrics } = finding;
  return { id, type, files: filesOf(finding), subject, metrics };
}

function sizeOf({ metrics, files }: KnownSmell): unknown {
  return [files.length, Object.entries(metrics).sort()];
}

function limitsOf(type: SmellType, thresholds: Thresholds): Readonly<Record<string, number>> {
  return type === 'duplicate_code' ? { copies: 0, lines_duplicated: 0 } : thresholds[type];
}

function valueOf(smell: KnownSmell, metric: string): number | undefined {
  return metric === 'copies' ? smell.files.length : smell.metrics[metric];
}

function isShrunkClone(now: KnownSmell, before: KnownSmell): boolean {
  if (now.type !== 'duplicate_code' || now.files.length > before.files.length) return false;
  const noLonger = (now.metrics.lines_duplicated ?? 0) <= (before.metrics.lines_duplicated ?? 0);
  return noLonger && now.files.every((file) => before.files.includes(file));
}

function isGrownClone(now: KnownSmell, before: KnownSmell): boolean {
  return now.files.length > before.files.length && before.files.every((file) => now.files.includes(file));
}

/** From the surest sign that two smells are one to the weakest. Ids alone would miss moves and renames. */
const TIERS: readonly Tier[] = [
  { key: (smell) => [smell.id, sizeOf(smell)] },
  { key: (smell) => [smell.files, smell.subject, sizeOf(smell)] },
  { key: (smell) => [smell.id] },
  { key: (smell) => [smell.files[0], smell.subject] },
  // The file was renamed, or the function moved to another.
  { key: (smell) => [smell.subject, sizeOf(smell)] },
  { key: (smell) => [smell.subject], fits: (now) => /^[\p{L}\d_$#.]+$/u.test(now.subject) },
  // The function was renamed, or the nest moved into a helper.
  { key: (smell) => [smell.files, sizeOf(smell)] },
  {
    key: (smell) => [smell.files, smell.metrics.boolean_expression_length],
    fits: (now) => now.type === 'complex_conditional',
  },
  { key: () => [], fits: isShrunkClone },
  { key: (smell) => [smell.metrics.lines_duplicated], fits: isGrownClone },
];

function pairByTier(
  tier: Tier,
  open: Set<KnownSmell>,
  unclaimed: Set<KnownSmell>,
): [KnownSmell, KnownSmell][] {
  const keyOf = (smell: KnownSmell): string => JSON.stringify([smell.type, ...tier.key(smell)]);
  const candidates = new Map<string, Set<KnownSmell>>();
  for (const smell of unclaimed) {
    const key = keyOf(smell);
    candidates.set(key, (candidates.get(key) ?? new Set<KnownSmell>()).add(smell));
  }
  const pairs: [KnownSmell, KnownSmell][] = [];
  for (const now of open) {
    const group = candidates.get(keyOf(now)) ?? new Set();
    const before = [...group].find((smell) => tier.fits?.(now, smell) ?? true);
    if (!before) continue;
    for (const set of [group, unclaimed]) set.delete(before);
    open.delete(now);
    pairs.push([now, before]);
  }
  return pairs;
}

function growthOf(finding: Finding, now: KnownSmell, earlier: KnownSmell, thresholds: Thresholds): Growth[] {
  return Object.entries(limitsOf(finding.type, thresholds)).flatMap(([metric, limit]) => {
    const [before, after] = [valueOf(earlier, metric), valueOf(now, metric)];
    if (before === undefined || after === undefined || after <= before) return [];
    return after > limit || metric === finding.worst.metric ? [{ metric, before, after }] : [];
  });
}

/** The findings that are new or worse. Each known smell accounts for one finding at most. */
export function changesSince(
  findings: readonly Finding[],
  reference: Reference,
  thresholds: Thresholds,
): Map<Finding, Regression> {
  const current = new Map(findings.map((finding) => [toKnown(finding), finding]));
  const open = new Set(current.keys());
  const unclaimed = new Set(reference.smells.filter(({ files }) => files.some(reference.isAccountedFor)));
  const earlier = new Map(TIERS.flatMap((tier) => (open.size > 0 ? pairByTier(tier, open, unclaimed) : [])));
  const changes = new Map<Finding, Regression>();
  for (const [now, finding] of current) {
    const before = earlier.get(now);
    const grown = before ? growthOf(finding, now, before, thresholds) : [];
    if (!before) changes.set(finding, { kind: 'new' });
    else if (grown.length > 0) changes.set(finding, { kind: 'worse', grown });
  }
  return changes;
}
