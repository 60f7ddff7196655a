import { existsSync } from 'node:fs';
import { artifactPath, readArtifact } from '../artifacts.js';
import { lockHolder } from '../lock.js';
import { PENDING } from './places.js';

/** For commands that edit nothing, and so leave an interrupted run as it is. */
export function interruptedRunNotice(root: string): string | undefined {
  if (!existsSync(artifactPath(root, PENDING))) return undefined;
  const holder = lockHolder(root);
  if (holder) return `Another run (process ${holder}) is at work in this tree, so files may be changing.`;
  // Only the wording hangs on this, which is not worth loading the journal's schema for.
  const isRestored = readArtifact(root, PENDING)?.includes('"files": []');
  return isRestored
    ? 'An earlier run was interrupted, and left no change. `refactor-trigger resume` finishes it; `refactor-trigger undo` drops it.'
    : 'An earlier run was interrupted, and may have left changes that were never verified. `refactor-trigger undo` restores the files; `refactor-trigger resume` finishes it.';
}
