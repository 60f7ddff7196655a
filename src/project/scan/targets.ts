import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../user-error.js';
import { pathWithin } from '../workspace/paths.js';
import { folderOf, perFolder } from './paths.js';
import { globMatcher } from './patterns.js';

/** What the user asked to have scanned. */
export interface Targets {
  readonly folders: readonly string[];
  /** The paths that are not folders, whether or not they exist. */
  readonly files: readonly string[];
  readonly covers: (path: string) => boolean;
  /** Whether a skipped file or folder is worth a mention: it is covered, or holds a target. */
  touches(path: string): boolean;
}

/** Follows links to folders, which is how a shell may have spelt the path. A linked file stays a link. */
function locate(root: string, written: string): string {
  const absolute = resolve(root, written);
  let real = absolute;
  if (existsSync(absolute)) {
    const isFolder = statSync(absolute).isDirectory();
    real = isFolder ? realpathSync(absolute) : join(realpathSync(dirname(absolute)), basename(absolute));
  }
  const path =
    pathWithin(realpathSync(root), real) ?? (real === absolute ? pathWithin(root, real) : undefined);
  if (path !== undefined) return path;
  throw new UserError(`${written} is outside the project at ${root}.`, 'Run the command from that project.');
}

/** `isKnown` vouches for a path that is not on disk. */
export function resolveTargets(
  root: string,
  written: readonly string[],
  isKnown: (path: string) => boolean,
): Targets {
  const plain = new Set<string>();
  const globs: string[] = [];
  for (const path of written.map((entry) => locate(root, entry))) {
    const exists = existsSync(join(root, path));
    if (!exists && /[*?{[]/.test(path)) globs.push(path, `${path}/**`);
    else if (!exists && !isKnown(path))
      throw new UserError(`There is no file or folder ${path}.`, 'Check the path.');
    plain.add(path);
  }
  const matchesGlob = globs.length > 0 ? globMatcher(globs) : () => false;
  const inFolder: (folder: string) => boolean = perFolder(
    (folder) => plain.has(folder) || (folder !== '' && inFolder(folderOf(folder))),
  );
  const covers = (path: string): boolean => plain.has(path) || inFolder(folderOf(path)) || matchesGlob(path);
  const holdsTarget = (folder: string): boolean => [...plain].some((path) => path.startsWith(folder));
  const isFolder = (path: string): boolean =>
    existsSync(join(root, path)) && statSync(join(root, path)).isDirectory();
  return {
    folders: [...plain].filter(isFolder),
    files: [...plain].filter((path) => !isFolder(path)),
    covers,
    touches: (path) => covers(path) || (path.endsWith('/') && holdsTarget(path)),
  };
}
