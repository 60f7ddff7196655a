import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, posix, resolve } from 'node:path';
import type { Project } from '../project/config/load.js';
import type { Settings } from '../project/config/settings.js';
import { UserError } from '../project/user-error.js';
import { pathWithin } from '../project/workspace/paths.js';
import type { Caller } from '../session/choosing/commands.js';
import { fileOfTarget, isSmellId } from '../session/triage/targets.js';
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

/** A shell's `$PWD` may lead through a link, where the working folder never does. */
function followedInto(root: string, path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  const outer = followedInto(root, folder);
  if (outer !== undefined) return posix.join(outer, basename(path));
  return existsSync(path) ? pathWithin(root, realpathSync(path)) : undefined;
}

/** A path or a target, as written in `cwd`. */
export function fromRoot(root: string, cwd: string, path: string): string {
  if (isSmellId(path)) return path;
  // Reports give their places from the root, and those are pasted in any folder.
  const file = fileOfTarget(path);
  const isPasted = file !== undefined && !existsSync(resolve(cwd, file)) && existsSync(resolve(root, file));
  const absolute = resolve(isPasted ? root : cwd, path);
  const inside = pathWithin(root, absolute) ?? followedInto(root, absolute);
  if (inside !== undefined) return inside || '.';
  throw new UserError(
    `${path} is outside the project at ${root}.`,
    'Run the command from inside that project.',
  );
}

export function callerOf({ root, cwd, settings, flags }: Invocation): Caller {
  return { root, cwd, settings, configFile: flags.config };
}

export function createInvocation(project: Project, paths: readonly string[], flags: Flags): Invocation {
  const cwd = process.cwd();
  const { root, settings, settingsFile, warnings } = project;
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
