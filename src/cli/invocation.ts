import { isAbsolute, relative, resolve, sep } from 'node:path';
import { loadSettings } from '../project/config/load.js';
import type { Settings } from '../project/config/settings.js';
import { UserError } from '../project/user-error.js';
import { isSmellId } from '../session/triage/targets.js';
import { applyFlags, type Flags } from './flags.js';
import { warn } from './output.js';

/** What every command is given. A command returns its exit code. */
export interface Invocation {
  readonly cwd: string;
  readonly root: string;
  /** With `--max`, `--min-severity`, `--min-roi`, `--min-coverage` and `--llm` already applied. */
  readonly settings: Settings;
  readonly settingsFile: string | undefined;
  /** Files, folders, globs or targets, relative to the root, with forward slashes. Never empty: "." is the root. */
  readonly paths: readonly string[];
  readonly flags: Flags;
}

/** A path or a target, as written in `cwd`. */
export function fromRoot(root: string, cwd: string, path: string): string {
  if (isSmellId(path)) return path;
  const inside = relative(root, resolve(cwd, path));
  if (inside.split(sep)[0] === '..' || isAbsolute(inside)) {
    throw new UserError(
      `${path} is outside the project at ${root}.`,
      'Run the command from inside that project.',
    );
  }
  return inside.split(sep).join('/') || '.';
}

export async function createInvocation(paths: readonly string[], flags: Flags): Promise<Invocation> {
  const cwd = process.cwd();
  const { root, settings, settingsFile, warnings } = await loadSettings(cwd, flags.config);
  warnings.forEach(warn);
  return {
    cwd,
    root,
    settings: applyFlags(settings, flags),
    settingsFile,
    paths: (paths.length > 0 ? paths : ['.']).map((path) => fromRoot(root, cwd, path)),
    flags,
  };
}
