import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { decodeSource } from '../project/encoding.js';
import { readBytes } from '../project/scan/read.js';
import { isSkipped } from '../project/scan/skipped.js';
import { UserError } from '../project/user-error.js';
import { headCommit, requireRepository, sparseFiles } from '../project/workspace/git.js';
import type { FileEdit } from '../project/workspace/patch.js';
import { contentsAtFork } from './triage/revisions.js';

export interface Edit extends FileEdit {
  /** Why one version has no text. The other then stands for both, so that nothing seems added or removed. */
  readonly unread?: string;
}

type Version = { readonly text: string | undefined } | { readonly error: string };

const ABSENT: Version = { text: undefined };

function onDisk(root: string, path: string): Version {
  if (!existsSync(join(root, path))) return ABSENT;
  const bytes = readBytes(root, path);
  return isSkipped(bytes) ? { error: bytes.message } : decodeSource(bytes);
}

function editOf(path: string, old: Version, now: Version): Edit {
  if ('error' in now) {
    const text = 'text' in old ? old.text : undefined;
    return { path, before: text, after: text, unread: now.error };
  }
  if ('error' in old)
    return { path, before: now.text, after: now.text, unread: 'its old version is not UTF-8 or UTF-16 text' };
  return { path, before: old.text, after: now.text };
}

/** The source files that differ from the commit where HEAD left `since`. */
export function editsSince(root: string, since: string, warnings: string[]): Edit[] {
  requireRepository(root, 'verify');
  if (!headCommit(root)) {
    throw new UserError(
      `verify compares with a commit, and ${root} has none.`,
      'Commit the code as it was before the edits, with git.',
    );
  }
  const fork = contentsAtFork(root, since);
  warnings.push(...fork.warnings);
  const isSparse = sparseFiles(root);
  const edits = [...fork.contents].map(([path, bytes]) => {
    const now = isSparse(path) ? { error: 'the sparse checkout leaves it out' } : onDisk(root, path);
    return editOf(path, bytes ? decodeSource(bytes) : ABSENT, now);
  });
  return edits.filter(({ before, after, unread }) => before !== after || unread);
}
