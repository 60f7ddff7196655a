import { existsSync } from 'node:fs';
import { artifactPath, readArtifact } from '../workspace/artifacts.js';
import { lockHolder } from '../workspace/lock.js';
import { PENDING } from './places.js';

/** For commands that edit nothing, and so leave an interrupted run as it is. */
export function interruptedRunNotice(root: string): string | undefined {
  if (!existsSync(artifactPath(root, PENDING))) return undefined;
  const holder = lockHolder(root);
  if (holder) return `Another run (process ${holder}) is at work in this tree, so files may be changing.`;
  // A run that restored its files has said so itself. This much is not worth loading the journal's schema for.
  if (readArtifact(root, PENDING)?.includes('\n  "restored": true')) return undefined;
  return 'An earlier run was interrupted, and may have left changes that were never verified. `npx refactor-trigger undo` restores the files; `npx refactor-trigger resume` finishes it.';
}
