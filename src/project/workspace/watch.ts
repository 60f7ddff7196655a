import { createHash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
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

/** Larger files are known by their size and time. */
const LARGEST_HASHED = 5_000_000;

function stampOf(file: string, isHashed: boolean): string {
  try {
    const { size, mtimeMs } = lstatSync(file);
    if (!isHashed || size > LARGEST_HASHED) return `${size} ${mtimeMs}`;
    return createHash('sha1').update(readFileSync(file)).digest('hex');
  } catch {
    return 'gone';
  }
}

/** The files that differ from HEAD at one moment. What git ignores is nobody's work. */
export class TreeState {
  private readonly files: ReadonlyMap<string, FileStatus & { readonly stamp: string }>;

  /** The files that `isCompared` picks are told apart by content, so writing the same bytes again is no change. */
  constructor(root: string, repository: Repository | undefined, isCompared: (path: string) => boolean) {
    const files = [...changedFilesIfKnown(root, repository)];
    this.files = new Map(
      files.map(([path, status]) => [
        path,
        { ...status, stamp: stampOf(join(root, path), isCompared(path)) },
      ]),
    );
  }

  changedSince(earlier: TreeState): string[] {
    const paths = new Set([...earlier.files.keys(), ...this.files.keys()]);
    return [...paths].filter((path) => earlier.files.get(path)?.stamp !== this.files.get(path)?.stamp);
  }

  /** As `changedSince`, without the files that are new. */
  rewrittenSince(earlier: TreeState): string[] {
    return this.changedSince(earlier).filter(
      (path) => earlier.files.has(path) || !this.files.get(path)?.untracked,
    );
  }
}
