import { relative, resolve } from 'node:path';
import type { Risk } from '../../codemods/engine/contract.js';
import { loadSettings } from '../project/config/load.js';
import { overlaySettings, type PartialSettings } from '../project/config/overlay.js';
import type { Settings } from '../project/config/settings.js';
import type { RefactoringRequest } from '../report/json.js';
import type { RunResult } from '../session/result.js';

export interface ScanOptions {
  /** Where the project and its settings are looked for. By default the working folder. */
  readonly cwd?: string;
  /** Files, folders or globs, from `cwd`. By default all of `cwd`. */
  readonly paths?: readonly string[];
  /** Laid over the project's settings, key by key. */
  readonly settings?: PartialSettings;
  /** Only what is new or worse since this git ref. */
  readonly since?: string;
  readonly cache?: boolean;
}

export interface RefactorOptions extends ScanOptions {
  /** Edits nothing and runs no tests; the result holds a `patch`. */
  readonly dryRun?: boolean;
  /** Also takes fixes that are safe, but wait for a name or a decision. */
  readonly eager?: boolean;
  readonly maxRisk?: Risk;
  /** Aborting stops the tests, restores the files, and gives a result with the status "cancelled". */
  readonly signal?: AbortSignal;
}

interface Target {
  readonly root: string;
  readonly paths: string[];
  readonly settings: Settings;
  readonly since: string | undefined;
  readonly cache: boolean | undefined;
}

async function targetOf({
  cwd = '.',
  paths = ['.'],
  settings: given,
  since,
  cache,
}: ScanOptions): Promise<Target> {
  const { root, settings } = await loadSettings(resolve(cwd));
  const { parseSettings } = await import('../project/config/validate.js');
  return {
    root,
    paths: paths.map((path) => relative(root, resolve(cwd, path)) || '.'),
    settings: parseSettings(overlaySettings(settings, given), 'The settings option'),
    since,
    cache,
  };
}

/** What `refactor-trigger check --format json` prints. Runs nothing and edits nothing. */
export async function scan(options: ScanOptions = {}): Promise<RefactoringRequest> {
  const target = await targetOf(options);
  const { surveyProject } = await import('../session/triage/survey.js');
  const { checkResultOf } = await import('../report/check-result.js');
  const { requestOf } = await import('../report/json.js');
  return requestOf(checkResultOf(await surveyProject(target), target.settings, {}), target.root);
}

/** What `refactor-trigger --yes --format json` does and prints: the call is the approval, and the gate holds. */
export async function refactor(options: RefactorOptions = {}): Promise<RunResult> {
  const { dryRun, eager, maxRisk, signal } = options;
  const { runWithSources } = await import('./run.js');
  return runWithSources({ ...(await targetOf(options)), approved: true, dryRun, eager, maxRisk, signal });
}
