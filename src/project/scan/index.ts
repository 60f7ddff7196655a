import { SMELL_TYPES } from '../../../codemods/smells/finding.js';
import type { Settings } from '../config/settings.js';
import { UserError } from '../user-error.js';
import { pathWithin } from '../workspace/paths.js';
import type { Criteria } from './analyse.js';
import { Batch } from './batch.js';
import { discoverFiles, type Overlay } from './discover.js';
import { Exclusions } from './exclusions.js';
import type { Listing } from './listing.js';
import { analyseAll } from './pool.js';
import { Scan } from './scan.js';
import type { Skipped } from './skipped.js';
import { resolveTargets } from './targets.js';
import { packageFinder } from './workspaces.js';

export type { Overlay, Scan, Skipped };
export type { TextChange } from './scan.js';

export interface ScanOptions {
  readonly root: string;
  /** Files, folders or globs, absolute or from the root. Without it, the whole project; when empty, nothing. */
  readonly paths?: readonly string[];
  readonly settings: Pick<Settings, 'ignore' | 'thresholds' | 'refactorable_smells'>;
  readonly overlay?: Overlay;
  /** The project's files, where the caller has just listed them. */
  readonly listing?: Listing;
  /** On unless false. */
  readonly cache?: boolean;
  /** Reports on `paths` alone, but looks for their copies in the rest of their packages too. */
  readonly compareWithProject?: boolean;
  /** Folders that this tool writes to. */
  readonly excludeFolders?: readonly string[];
  /** Takes paths that are missing, or hold nothing to scan, without an error. */
  readonly allowEmpty?: boolean;
}

const REASONS_SHOWN = 5;

function criteriaOf({ thresholds, refactorable_smells: wanted }: ScanOptions['settings']): Criteria {
  const smells = SMELL_TYPES.filter((type) => !wanted.exclude_smells.includes(type));
  return { thresholds, minSeverity: wanted.min_severity, smells };
}

function nothingToScan(paths: readonly string[], skipped: readonly Skipped[]): UserError {
  const where = paths.filter((path) => path !== '.').join(', ') || 'this project';
  const reasons = skipped
    .toSorted((a, b) => Number(b.warn) - Number(a.warn))
    .slice(0, REASONS_SHOWN)
    .map(({ path, message }) => ` Skipped ${path}: ${message}.`);
  const more = skipped.length > REASONS_SHOWN ? ` Skipped ${skipped.length - REASONS_SHOWN} more.` : '';
  return new UserError(
    `No source files to scan in ${where}.${reasons.join('')}${more}`,
    'Name a file or folder with .js, .jsx, .ts, .tsx, .cjs, .mjs, .cts, .mts, .vue or .svelte source.',
  );
}

export async function scanProject(options: ScanOptions): Promise<Scan> {
  const { root, paths = ['.'], settings, overlay, cache = true, allowEmpty = false } = options;
  const criteria = criteriaOf(settings);
  const targets = resolveTargets(root, paths, (path) => allowEmpty || overlay?.has(path) === true);
  const outputFolders = options.excludeFolders?.flatMap((folder) => pathWithin(root, folder) || []);
  const exclusions = new Exclusions({ root, ignore: settings.ignore, named: targets.folders, outputFolders });
  const compares = options.compareWithProject && criteria.smells.includes('duplicate_code');
  const found = discoverFiles(root, exclusions, {
    overlay,
    listing: options.listing,
    wanted: compares ? undefined : targets.covers,
  });

  // A changed file that is gone now may come back through `withTexts`, so its package is read too.
  const packageOf = packageFinder(root);
  const reported = found.files.filter(targets.covers);
  const packages = new Set([...reported, ...targets.files].map(packageOf));
  const needed = found.files.filter((path) => packages.has(packageOf(path)));
  const batch = new Batch(needed, { root, criteria, overlay, cache });
  const results = batch.finish(await analyseAll(batch.jobs, criteria));

  const skipped = found.skipped.filter((entry) => targets.touches(entry.path));
  const scan = new Scan({ criteria, exclusions, packageOf, skipped }, results, new Set(reported));
  if (!allowEmpty && scan.files.length === 0) throw nothingToScan(paths, scan.skipped);
  void scan.findings;
  batch.save();
  return scan;
}
