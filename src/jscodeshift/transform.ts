import { dirname, resolve } from 'node:path';
import { RISKS } from '../../codemods/engine/risk.js';
import { SMELL_TYPES, type SmellType } from '../../codemods/smells/finding.js';
import { loadSettings } from '../project/config/load.js';
import { matchChoice } from '../project/config/nearest.js';
import type { Settings } from '../project/config/settings.js';
import { ProjectSnapshot } from '../project/snapshot/snapshot.js';
import { OriginalFiles } from '../project/snapshot/original-files.js';
import { patternList } from '../project/scan/patterns.js';
import { PROTECTED_PATH } from '../session/gate/files.js';
import type { Obstacle } from '../session/plan/change.js';
import { Planner } from '../session/plan/planner.js';
import { CODEMODS } from '../session/plan/search.js';
import { scanProject } from '../project/scan/index.js';
import { rank } from '../session/triage/index.js';
import { UserError } from '../project/user-error.js';
import { pathWithin, whyNotWritable } from '../project/workspace/paths.js';

export interface TransformJob {
  readonly smell: SmellType;
  readonly path: string;
  readonly source: string;
  /** As given to jscodeshift with `--max-risk`. */
  readonly maxRisk?: unknown;
  readonly eager?: boolean;
}

export interface TransformOutcome {
  readonly source: string;
  /** For each smell that is left, the reason. */
  readonly notes: readonly string[];
}

const NO_HISTORY = { commits: new Map<string, number>(), shallow: false };
const OTHER_FILE = { code: 'other-file', reason: 'A transform can change only the file that it is given.' };

/** Asking for a smell by name outweighs its exclusion. The others still count, so that no fix adds one. */
function settingsFor(smell: SmellType, settings: Settings): Settings {
  const { exclude_smells: excluded, min_severity: severity } = settings.refactorable_smells;
  const isString = smell === 'magic_string';
  const wanted = {
    exclude_smells: isString
      ? SMELL_TYPES.filter((type) => type !== smell)
      : excluded.filter((type) => type !== smell),
    min_severity: isString ? 'suggestion' : severity,
  };
  return { ...settings, refactorable_smells: { ...settings.refactorable_smells, ...wanted } };
}

/** jscodeshift writes whatever it is given back. */
function obstacleAt(root: string, path: string, { prerequisites }: Settings): Obstacle | undefined {
  if (patternList(prerequisites.protected_paths)(path))
    return { code: PROTECTED_PATH, reason: `${path} is a protected path.` };
  const fault = whyNotWritable(root, path);
  return fault ? { code: 'not-writable', reason: `${path} ${fault}.` } : undefined;
}

/** Fixes one kind of smell in one file's text, under the static checks of a run. No tests are run. */
export async function transformFile(job: TransformJob): Promise<TransformOutcome> {
  const maxRisk = matchChoice(job.maxRisk ?? 'low', RISKS);
  if (!maxRisk) throw new UserError(`--max-risk must be one of ${RISKS.join(', ')}.`, 'Correct it.');
  const project = await loadSettings(dirname(resolve(job.path)));
  const { root } = project;
  const settings = settingsFor(job.smell, project.settings);
  const path = pathWithin(root, resolve(job.path)) ?? job.path;
  const overlay = new Map([[path, Buffer.from(job.source)]]);
  const scan = await scanProject({ root, paths: [path], settings, overlay, cache: false, allowEmpty: true });
  // A file in the overlay is scanned whatever git says of it.
  if (scan.skipped.some(({ reason }) => reason === 'git-ignored')) return { source: job.source, notes: [] };
  const notes = scan.skipped.filter(({ warn }) => warn).map(({ message }) => `Skipped: ${message}.`);
  const smells = rank(
    scan.findings.filter(({ type }) => type === job.smell),
    NO_HISTORY,
    settings,
  );
  const planner = new Planner(ProjectSnapshot.of(new OriginalFiles(root, overlay), scan), {
    root,
    thresholds: settings.thresholds,
    linter: undefined,
    obstacleFor: (other) => (other === path ? obstacleAt(root, path, settings) : OTHER_FILE),
    signal: new AbortController().signal,
  });
  const policy = { sources: [CODEMODS], maxRisk, eager: job.eager };
  const snapshot = (await planner.plan(smells, Infinity, policy)).at(-1)?.after ?? planner.start;
  for (const { finding } of smells.filter((smell) => snapshot.remainsOf(smell.finding).length > 0)) {
    notes.push(`Left: ${finding.description}. ${planner.tries.deadEndOf(finding)?.reason ?? ''}`.trim());
  }
  const text = snapshot.texts.get(path);
  const mark = job.source.startsWith('\uFEFF') ? '\uFEFF' : '';
  return { source: text === undefined ? job.source : mark + text, notes };
}
