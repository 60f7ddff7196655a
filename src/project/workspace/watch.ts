import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { changedFiles, GitError, type FileStatus, type Repository } from './git.js';

/** For warnings, which are not worth stopping a run for when git cannot answer. */
export function changedFilesIfKnown(
  root: string,
  repository: Repository | undefined,
): Map<string, FileStatus> {
  try {
    return repository ? changedFiles(root, repository) : new Map();
  } catch (error) {
    if (error instanceof GitError) return new Map();
    throw error;
  }
}

function stampOf(file: string): string {
  try {
    const { size, mtimeMs } = lstatSync(file);
    return `${size} ${mtimeMs}`;
  } catch {
    return 'gone';
  }
}

/** The size and time of each file that differs from HEAD. What git ignores is nobody's work. */
function stampsOf(root: string, repository: Repository | undefined): Map<string, string> {
  const paths = [...changedFilesIfKnown(root, repository).keys()];
  return new Map(paths.map((path) => [path, stampOf(join(root, path))]));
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
