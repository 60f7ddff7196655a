import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { artifactPath } from '../workspace/artifacts.js';
import { writeAtomically } from '../workspace/atomic-write.js';
import { gitDirOf } from '../workspace/git.js';
import { pathWithin } from '../workspace/paths.js';

// A workspace and each of its packages keep a journal of their own, over the same files.

function listOf(root: string): string | undefined {
  const gitDir = gitDirOf(root);
  return gitDir && join(gitDir, 'refactor-trigger', 'roots.json');
}

/** The latest first. */
function rootsIn(list: string | undefined): string[] {
  try {
    const { roots } = JSON.parse(readFileSync(list ?? '', 'utf8')) as { roots: unknown[] };
    return roots.filter((each) => typeof each === 'string');
  } catch {
    return [];
  }
}

/** Lets commands in the folders above and below find this one's journal. Only under the lock. */
export function noteRoot(root: string): void {
  const list = listOf(root);
  const known = rootsIn(list);
  if (!list || known[0] === root) return;
  writeAtomically(list, JSON.stringify({ format_version: 1, roots: [...new Set([root, ...known])] }));
}

/** The roots above or below this one that hold a journal of that name. */
export function otherRootsWith(root: string, name: string): string[] {
  return rootsIn(listOf(root)).filter(
    (other) => (pathWithin(root, other) || pathWithin(other, root)) && existsSync(artifactPath(other, name)),
  );
}
