import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { renderJson } from '../../report/json.js';
import { plural } from '../../report/wording.js';
import { scanProject, type Scan } from '../../project/scan/index.js';
import { resolveTargets } from '../../project/scan/targets.js';
import { sparseFiles } from '../../project/workspace/git.js';
import { BASELINE_FILE, formatBaseline, readBaseline, type Baseline } from '../../session/triage/baseline.js';
import { toKnown, type KnownSmell } from '../../session/triage/known.js';
import { Selection } from '../../session/triage/targets.js';
import type { Invocation } from '../invocation.js';
import { EXIT, warn, writeOutput } from '../output.js';
import { noteSkipped } from '../print.js';
import { writeProjectFile } from '../project-file.js';

/** With paths given, what the baseline says of the other files stands. */
function isElsewhere(root: string, paths: readonly string[]): (smell: KnownSmell) => boolean {
  if (paths.includes('.')) return () => false;
  const { covers } = resolveTargets(root, paths, () => true);
  return ({ files }) => !files.some(covers) && files.some((file) => existsSync(join(root, file)));
}

function earlierBaseline({ root, paths }: Invocation): Baseline | undefined {
  try {
    return readBaseline(root);
  } catch (error) {
    // This is how a damaged baseline is written afresh.
    if (paths.includes('.')) return undefined;
    throw error;
  }
}

/** A file that cannot be scanned just now has not lost its smells. */
function smellsNotScanned(
  root: string,
  paths: readonly string[],
  { skipped }: Scan,
  earlier: readonly KnownSmell[],
): KnownSmell[] {
  const unread = new Set(skipped.filter(({ warn }) => warn).map(({ path }) => path));
  const isOutside = isElsewhere(root, paths);
  const isSparse = sparseFiles(root);
  return earlier.filter(
    (smell) => isOutside(smell) || smell.files.some((file) => unread.has(file) || isSparse(file)),
  );
}

/** A target accepts its own smells, and none beside them in the file. */
function acceptedOf(selection: Selection, { findings }: Scan): KnownSmell[] {
  const miss = selection.miss(findings);
  if (miss) throw miss;
  const all = new Map(findings.map((finding) => [finding, undefined]));
  return [...selection.narrow(all, findings, findings).keys()].map(toKnown);
}

export async function baselineCommand(invocation: Invocation): Promise<number> {
  const { cwd, root, paths, settings, flags } = invocation;
  const selection = new Selection(root, paths, [], settings.thresholds);
  const scan = await scanProject({
    root,
    paths: selection.paths,
    settings,
    cache: flags.cache,
    compareWithProject: true,
  });
  noteSkipped(scan, flags);
  for (const file of scan.skipped) if (file.warn) warn(`Skipped ${file.path}: ${file.message}.`);
  const earlier = earlierBaseline(invocation);
  const accepted = acceptedOf(selection, scan);
  const ids = new Set(accepted.map(({ id }) => id));
  const standing = smellsNotScanned(root, selection.plain, scan, earlier?.smells ?? []);
  const smells = [...standing.filter(({ id }) => !ids.has(id)), ...accepted];
  const path = join(root, BASELINE_FILE);
  writeProjectFile(path, formatBaseline(smells));
  if (earlier && earlier.file !== BASELINE_FILE) {
    const outer = relative(cwd, join(root, earlier.file));
    warn(
      `${outer} is left as it is, and a check from its folder still goes by it. Run \`baseline\` there to change it.`,
    );
  }
  const summary = { format_version: 1, file: BASELINE_FILE, smells: smells.length };
  const text =
    `Wrote ${relative(cwd, path)} with ${plural(smells.length, 'smell')}.\n` +
    'Commit it. From now on only a smell that is new or has got worse fails a check.\n';
  writeOutput(flags.format === 'json' ? renderJson(summary) : text, flags);
  return EXIT.clean;
}
