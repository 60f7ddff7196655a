import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../../../codemods/smells/finding.js';
import { findingId } from '../../../codemods/smells/identity.js';
import type { Recommendation } from '../result.js';
import { scanProject, type Scan } from '../../project/scan/index.js';
import { triage, type Ranked } from '../triage/index.js';
import type { Survey } from '../triage/survey.js';
import { estimateRoi } from '../triage/roi.js';
import { isSmellId } from '../triage/targets.js';
import type { Choice } from '../choosing/choice.js';
import { functionAround } from '../plan/measure.js';
import { readSourceFile } from '../../project/scan/read.js';
import type { RunOptions } from '../options.js';
import { pathsOf, spansOf } from '../../project/snapshot/lineage.js';
import type { Location } from '../../project/workspace/location.js';
import type { Payload, RequestedSmell } from './schema.js';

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
  const least = isSmellId(smell.id ?? '') ? 0.8 : 0;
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

/** Stands in for a smell, so that lines can be extracted from code that has none. */
function smellFreeAt({ root, settings }: RunOptions, location: Location): Ranked {
  const { path, startLine, endLine } = location;
  const around = functionAround(path, readSourceFile(root, path)?.text, location);
  const { subject = 'top-level code', metrics = { lines: endLine - startLine + 1 } } = around ?? {};
  const finding: Finding = {
    id: around?.id ?? findingId('long_method', path, `lines ${startLine}`),
    type: 'long_method',
    severity: 'suggestion',
    span: around?.span ?? { ...location, range: [0, 0] },
    others: [],
    subject,
    description: `lines of ${subject} were chosen to be extracted`,
    metrics,
    worst: { metric: 'lines', value: metrics.lines ?? 0, limit: settings.thresholds.long_method.lines },
  };
  return { finding, roi: estimateRoi(finding, 1, settings.roi), isSmellFree: true };
}

export interface PayloadSurvey extends Survey {
  readonly stale: readonly Recommendation[];
  readonly choices: ReadonlyMap<Finding, readonly Choice[]>;
  /** For each option that was chosen for a smell that is gone, a sentence. */
  readonly staleChoices: readonly string[];
}

function sortOut(
  options: RunOptions,
  requested: ReadonlyMap<RequestedSmell, Finding | undefined>,
  scan: Scan,
): Pick<PayloadSurvey, 'stale' | 'choices' | 'staleChoices'> & { smellFree: Ranked[] } {
  const [stale, staleChoices]: [Recommendation[], string[]] = [[], []];
  const standIns = new Map<string, Ranked>();
  // Several ranges of one function share one.
  const standInAt = (location: Location): Finding => {
    const made = smellFreeAt(options, location);
    const standIn = standIns.get(made.finding.id) ?? made;
    standIns.set(made.finding.id, standIn);
    return standIn.finding;
  };
  const choices = new Map<Finding, Choice[]>();
  for (const [smell, found] of requested) {
    const { choice, location } = smell;
    // Lines that were given for a smell that is gone may by now be other code.
    const isFree = !found && choice?.kind === 'lines' && !smell.id && scan.files.includes(location.path);
    const finding = isFree ? standInAt(location) : found;
    if (finding && choice) choices.set(finding, [...(choices.get(finding) ?? []), choice]);
    if (finding) continue;
    const entry = staleEntry(smell, scan);
    if (choice) staleChoices.push(`${entry.location}: ${entry.reason}`);
    else stale.push(entry);
  }
  return { stale, choices, staleChoices, smellFree: [...standIns.values()] };
}

/** Finds each requested smell afresh. A baseline does not narrow what was asked for by name. */
export async function surveyPayload(options: RunOptions, payload: Payload): Promise<PayloadSurvey> {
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
  const requested = new Map(payload.smells.map((smell, index) => [smell, found[index]]));
  const { smellFree, ...sorted } = sortOut(options, requested, scan);
  const ranked = triage(root, [...new Set(found.filter((finding) => finding !== undefined))], settings);
  return {
    ...ranked,
    ...sorted,
    smells: [...ranked.smells, ...smellFree],
    warnings: [...payload.warnings, ...ranked.warnings],
    inBaseline: 0,
    scan,
    overlay: new Map(),
    comparedWith: undefined,
    scope: '',
    narrow: (findings) => [...findings],
  };
}
