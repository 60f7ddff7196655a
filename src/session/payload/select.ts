import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../../../codemods/smells/finding.js';
import type { Recommendation } from '../result.js';
import { scanProject, type Scan } from '../../project/scan/index.js';
import { triage } from '../triage/index.js';
import type { Survey } from '../triage/survey.js';
import type { RunOptions } from '../options.js';
import { pathsOf, spansOf } from '../../project/snapshot/lineage.js';
import type { Location } from './location.js';
import type { Payload, RequestedSmell } from './schema.js';

const OWN_ID = /^[a-z_]+-[\da-f]{8}-[\da-f]{8}$/;

/** The share of lines in common, for the copy that fits best. */
function fit(finding: Finding, { path, startLine, endLine }: Location): number {
  const shares = spansOf(finding).map((span) => {
    const common = Math.min(endLine, span.endLine) - Math.max(startLine, span.startLine) + 1;
    const whole = Math.max(endLine, span.endLine) - Math.min(startLine, span.startLine) + 1;
    return span.path === path ? Math.max(0, common) / whole : 0;
  });
  return Math.max(...shares);
}

function findAfresh(smell: RequestedSmell, inFile: readonly Finding[]): Finding | undefined {
  const candidates = inFile.filter(({ type }) => type === smell.type);
  const same = candidates.find(({ id }) => id === smell.id);
  if (same) return same;
  // Our ids survive shifts, so with one that is gone, other code may have moved onto its lines.
  const least = OWN_ID.test(smell.id ?? '') ? 0.8 : 0;
  const score = (finding: Finding): number =>
    fit(finding, smell.location) + (smell.duplicate ? fit(finding, smell.duplicate) : 0);
  return candidates
    .filter((finding) => fit(finding, smell.location) > least)
    .sort((a, b) => score(b) - score(a))[0];
}

function staleEntry({ id, type, severity, location }: RequestedSmell, scan: Scan): Recommendation {
  const { path, startLine, endLine } = location;
  const skipped = scan.skipped.find((file) => `${path}/`.startsWith(`${file.path.replace(/\/$/, '')}/`));
  const why = scan.files.includes(path)
    ? `no ${type} that reaches the limits is there now`
    : `${path} was not scanned (${skipped?.message ?? 'there is no such source file'})`;
  return {
    id: id ?? '',
    smell: type,
    location: `${path}:${startLine}-${endLine}`,
    other_locations: [],
    subject: path,
    severity: severity ?? 'important',
    description: `requested ${type}`,
    metrics_before: {},
    worst: { metric: 'lines', value: 0, limit: 0 },
    roi: { multiplier: 0, hours_saved_per_year: 0, minutes_invested: 0, commits_last_year: 0 },
    code: 'stale',
    reason: `The request is stale: ${why}.`,
    steps: ['Run `npx refactor-trigger check --format json` for a fresh request.'],
  };
}

function isFile(root: string, path: string): boolean {
  try {
    return statSync(join(root, path)).isFile();
  } catch {
    return false;
  }
}

/** Finds each requested smell afresh. A baseline does not narrow what was asked for by name. */
export async function surveyPayload(
  options: RunOptions,
  payload: Payload,
): Promise<Survey & { stale: Recommendation[] }> {
  const { root, settings, cache } = options;
  const named = new Set(payload.smells.map(({ location }) => location.path));
  const paths = [...named].filter((path) => isFile(root, path));
  const scan = await scanProject({
    root,
    paths,
    settings,
    cache,
    compareWithProject: true,
    allowEmpty: true,
  });
  const byFile = new Map<string, Finding[]>([...named].map((path) => [path, []]));
  for (const finding of scan.findings) for (const path of pathsOf(finding)) byFile.get(path)?.push(finding);
  const found = payload.smells.map((smell) => findAfresh(smell, byFile.get(smell.location.path) ?? []));
  const stale = payload.smells.filter((_, index) => !found[index]).map((smell) => staleEntry(smell, scan));
  const ranked = triage(root, [...new Set(found.filter((finding) => finding !== undefined))], settings);
  return {
    ...ranked,
    scan,
    stale,
    overlay: new Map(),
    comparedWith: undefined,
    narrow: (findings) => [...findings],
  };
}
