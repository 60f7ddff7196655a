import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { renderJson } from '../../report/json.js';
import { plural } from '../../report/wording.js';
import { scanProject } from '../../project/scan/index.js';
import { resolveTargets } from '../../project/scan/targets.js';
import { BASELINE_FILE, formatBaseline, readBaseline } from '../../session/triage/baseline.js';
import { toKnown, type KnownSmell } from '../../session/triage/known.js';
import type { Invocation } from '../invocation.js';
import { EXIT, warn, writeOutput } from '../output.js';
import { noteSkipped } from '../print.js';
import { writeProjectFile } from '../project-file.js';

/** With paths given, what the baseline says of the other files stands. */
function smellsElsewhere({ root, paths }: Invocation): KnownSmell[] {
  if (paths.includes('.')) return [];
  const { covers } = resolveTargets(root, paths, () => true);
  const isElsewhere = ({ files }: KnownSmell): boolean =>
    !files.some(covers) && files.some((file) => existsSync(join(root, file)));
  return (readBaseline(root) ?? []).filter(isElsewhere);
}

export async function baselineCommand(invocation: Invocation): Promise<number> {
  const { cwd, root, paths, settings, flags } = invocation;
  const scan = await scanProject({ root, paths, settings, cache: flags.cache, compareWithProject: true });
  noteSkipped(scan, flags);
  for (const file of scan.skipped) if (file.warn) warn(`Skipped ${file.path}: ${file.message}.`);
  const smells = [...smellsElsewhere(invocation), ...scan.findings.map(toKnown)];
  const path = join(root, BASELINE_FILE);
  writeProjectFile(path, formatBaseline(smells));
  const summary = { format_version: 1, file: BASELINE_FILE, smells: smells.length };
  const text =
    `Wrote ${relative(cwd, path)} with ${plural(smells.length, 'smell')}.\n` +
    'Commit it. From now on only a smell that is new or has got worse fails a check.\n';
  writeOutput(flags.format === 'json' ? renderJson(summary) : text, flags);
  return EXIT.clean;
}
