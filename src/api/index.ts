import { relative, resolve } from 'node:path';
import type { Risk } from '../../codemods/engine/risk.js';
import { loadSettings } from '../project/config/load.js';
import { overlaySettings, type PartialSettings } from '../project/config/overlay.js';
import type { RefactoringRequest } from '../report/json.js';
import type { RunResult } from '../session/result.js';
import type { Request, Session } from '../session/session.js';

export interface ScanOptions {
  /** Where the project and its settings are looked for. By default the working folder. */
  readonly cwd?: string;
  /** Files, folders, globs or `FILE:LINE`, from `cwd`, or the ids of smells. By default all of `cwd`. */
  readonly paths?: readonly string[];
  /** Laid over the project's settings, key by key. */
  readonly settings?: PartialSettings;
  /** Only what is new or worse since this git ref. */
  readonly since?: string;
  /** Ignores the baseline. */
  readonly all?: boolean;
  /** Only smells of these types, or past the limits of these metrics. */
  readonly only?: readonly string[];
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

/** Loaded on first use, since ESLint loads this module for the rules. */
async function open(options: ScanOptions): Promise<{ session: Session; request: Request }> {
  (await import('./options.js')).checkOptions(options);
  const { cwd = '.', paths = ['.'], settings: given, since, all, only, cache } = options;
  const { root, settings } = await loadSettings(resolve(cwd));
  const { parseSettings } = await import('../project/config/validate.js');
  const { isSmellId } = await import('../session/triage/targets.js');
  const { openSession } = await import('./run.js');
  const fromRoot = (path: string): string =>
    isSmellId(path) ? path : relative(root, resolve(cwd, path)) || '.';
  const laidOver = parseSettings(overlaySettings(settings, given), 'The settings option');
  return {
    session: openSession(root),
    request: { paths: paths.map(fromRoot), settings: laidOver, since, all, only, cache },
  };
}

/** What `refactor-trigger check --format json` prints. Runs nothing and edits nothing. */
export async function scan(options: ScanOptions = {}): Promise<RefactoringRequest> {
  const { session, request } = await open(options);
  const { checkResultOf } = await import('../report/check-result.js');
  const { requestOf } = await import('../report/json.js');
  return requestOf(checkResultOf(await session.list(request), request.settings, {}), session.root);
}

/** What `refactor-trigger --yes --format json` does and prints: the call is the approval, and the gate holds. */
export async function refactor(options: RefactorOptions = {}): Promise<RunResult> {
  const { session, request } = await open(options);
  const { dryRun, eager, maxRisk, signal } = options;
  return session.apply({ ...request, approved: true, dryRun, eager, maxRisk, signal });
}
