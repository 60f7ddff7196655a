import { statSync } from 'node:fs';
import { join } from 'node:path';
import { changedFiles, GitError, type Repository } from './git.js';

/** The size and time of each file that differs from HEAD. What git ignores is nobody's work. */
function stampsOf(root: string, repository: Repository | undefined): Map<string, string> {
  try {
    const paths = repository ? [...changedFiles(root, repository).keys()] : [];
    const stats = paths.map((path) => [path, statSync(join(root, path), { throwIfNoEntry: false })] as const);
    return new Map(stats.map(([path, stat]) => [path, `${stat?.size} ${stat?.mtimeMs}`]));
  } catch (error) {
    if (error instanceof GitError || (error as NodeJS.ErrnoException).code) return new Map();
    throw error;
  }
}

/** Call before a command; the result then names the files that changed while it ran. */
export function watchFiles(root: string, repository: Repository | undefined): () => string[] {
  const before = stampsOf(root, repository);
  return () => {
    const after = stampsOf(root, repository);
    const paths = new Set([...before.keys(), ...after.keys()]);
    return [...paths].filter((path) => before.get(path) !== after.get(path));
  };
}
