import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { overlaps } from '../../../codemods/syntax/ast.js';
import type { Finding, Span } from '../../../codemods/smells/finding.js';
import type { Settings } from '../../project/config/settings.js';
import { copiesOf } from '../../project/scan/clones.js';
import { scanProject, type Scan } from '../../project/scan/index.js';
import { readSourceFile } from '../../project/scan/read.js';
import { resolveTargets } from '../../project/scan/targets.js';
import { sparseFiles } from '../../project/workspace/git.js';
import { readBaseline, type Baseline } from './baseline.js';
import { triage, type Ranked } from './index.js';
import { changesSince, toKnown, type Regression, type Reference } from './known.js';
import {
  revisionsSince,
  stagedRevisions,
  type Contents,
  type Changeset,
  type Revisions,
} from './revisions.js';
import { Selection } from './targets.js';
import type { Listing } from '../../project/scan/listing.js';
import { unreadWarnings } from '../../project/scan/skipped.js';
import type { Backlog } from './backlog.js';

export interface SurveyOptions {
  readonly root: string;
  /** From the root: files, folders, globs, `FILE:LINE` or the ids of smells. */
  readonly paths: readonly string[];
  readonly settings: Settings;
  /** Ignores the baseline. */
  readonly all?: boolean;
  /** Types of smell, or metrics. */
  readonly only?: readonly string[];
  /** Takes only the smells that its issues are about. */
  readonly backlog?: Backlog;
  readonly staged?: boolean;
  readonly since?: string;
  readonly cache?: boolean;
  readonly listing?: Listing;
  readonly excludeFolders?: string[];
}

export interface Survey {
  /** With `staged`, of the index and not of the working tree. */
  readonly scan: Scan;
  /** The texts in the scan that are not the ones on disk. */
  readonly overlay: Contents;
  /** By falling ROI, and only what is new or worse wherever there is something to compare with. */
  readonly smells: readonly Ranked[];
  /** What the findings were compared with, in words; undefined when with nothing. */
  readonly comparedWith: string | undefined;
  /** The kinds and targets that were asked about, as words to follow "No smells"; empty for whole files. */
  readonly scope: string;
  /** How many smells the baseline alone hides. */
  readonly inBaseline: number;
  readonly warnings: readonly string[];
  /** Narrows the findings of a later scan in the same way. */
  narrow(findings: readonly Finding[]): Finding[];
}

type Changes = Map<Finding, Regression | undefined>;
type Reader = (path: string) => Uint8Array | null;

function revisionsFor({ root, staged, since }: SurveyOptions): Revisions | undefined {
  if (staged) return stagedRevisions(root);
  return since === undefined ? undefined : revisionsSince(root, since);
}

function scanFor(
  options: SurveyOptions,
  selection: Selection,
  revisions: Revisions | undefined,
): Promise<Scan> {
  const { root, settings, cache, excludeFolders, listing } = options;
  const { paths, targets } = selection;
  const common = { root, settings, cache, excludeFolders, listing };
  if (!revisions) return scanProject({ ...common, paths, compareWithProject: targets.length > 0 });
  const [first = [], ...rest] = revisions.bases.map((base) => base.changed);
  const { covers } = resolveTargets(root, paths, (path) => first.includes(path));
  const changed = first.filter(covers).filter((path) => rest.every((list) => list.includes(path)));
  const { overlay } = revisions;
  return scanProject({ ...common, paths: changed, overlay, compareWithProject: true, allowEmpty: true });
}

/** The smells that the changed files had, and the clones elsewhere that a changed file has added a copy to. */
function commitReference(scan: Scan, { changed, earlier }: Changeset, read: Reader): Reference {
  const [scanned, present] = [new Set(scan.files), new Set(changed)];
  const untouchedCopies = scan.findings.flatMap(copiesOf).filter(({ path }) => !earlier.has(path));
  const texts = new Map([...earlier, ...untouchedCopies.map(({ path }) => [path, read(path)] as const)]);
  // Any other smell of an untouched file still stands there, so it cannot excuse a copy of itself as moved.
  const isRelevant = ({ type }: Finding, { path, range }: Span): boolean =>
    earlier.has(path)
      ? scanned.has(path) || !present.has(path)
      : type === 'duplicate_code' &&
        untouchedCopies.some((copy) => copy.path === path && overlaps(copy.range, range));
  const before = scan.withTexts([...texts].map(([path, text]) => ({ path, text })));
  const smells = before.findings
    .filter((finding) => copiesOf(finding).some((copy) => isRelevant(finding, copy)))
    .map(toKnown);
  return { smells, isAccountedFor: () => true };
}

function commitReferences(root: string, scan: Scan, revisions: Revisions | undefined): Reference[] {
  const read: Reader = (path) => revisions?.overlay.get(path) ?? readSourceFile(root, path)?.bytes ?? null;
  if (scan.findings.length === 0) return [];
  return (revisions?.bases ?? []).map((base) => commitReference(scan, base, read));
}

function baselineReference(root: string, scan: Scan, { smells }: Baseline): Reference {
  const scanned = new Set(scan.files);
  const isSparse = sparseFiles(root);
  const isDeleted = (path: string): boolean => !existsSync(join(root, path)) && !isSparse(path);
  return { smells, isAccountedFor: (path) => scanned.has(path) || isDeleted(path) };
}

/** A finding counts only if it is new or worse against every reference; the first one words the change. */
function changesAgainst(
  references: readonly Reference[],
  findings: readonly Finding[],
  { thresholds }: Settings,
): Changes {
  const all = references.map((reference) => changesSince(findings, reference, thresholds));
  const kept = findings.filter((finding) => all.every((changes) => changes.has(finding)));
  return new Map(kept.map((finding) => [finding, all[0]?.get(finding)]));
}

/** Scans, narrows to what is new or worse under `--staged`, `--since` or a baseline, and ranks. */
export async function surveyProject(options: SurveyOptions): Promise<Survey> {
  const { root, settings, staged, since, backlog } = options;
  const revisions = revisionsFor(options);
  const selection = new Selection(root, options.paths, options.only ?? [], settings.thresholds);
  const scan = await scanFor(options, selection, revisions);
  const commits = commitReferences(root, scan, revisions);
  const accepted = options.all || selection.isTargetsAlone ? undefined : readBaseline(root);
  const baseline = accepted ? [baselineReference(root, scan, accepted)] : [];
  const changesOf = (findings: readonly Finding[], references: Reference[]): Changes =>
    selection.narrow(changesAgainst(references, findings, settings), scan.findings, findings);
  const changes = changesOf(scan.findings, [...commits, ...baseline]);
  const reported = backlog?.smellsAmong(scan.findings);
  const asked = [...changes.keys()].filter((finding) => reported?.has(finding) ?? true);
  const { smells, warnings } = triage(root, asked, settings, options.cache ?? true);
  const names = [staged ? 'the last commit' : since, accepted?.file];
  return {
    scan,
    overlay: revisions?.overlay ?? new Map(),
    smells: smells.map((smell) => ({ ...smell, change: changes.get(smell.finding) })),
    comparedWith: names.filter(Boolean).join(' and ') || undefined,
    scope: selection.scope,
    inBaseline: baseline.length > 0 ? changesOf(scan.findings, commits).size - changes.size : 0,
    warnings: [
      ...(revisions?.warnings ?? []),
      ...unreadWarnings(scan.skipped),
      ...scan.ignoreWarnings,
      ...selection.warnings(scan.findings, settings.refactorable_smells.min_severity),
      ...(backlog?.warnings(scan.findings) ?? []),
      ...warnings,
    ],
    narrow: (findings) => [...changesOf(findings, [...commits, ...baseline]).keys()],
  };
}
