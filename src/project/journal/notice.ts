import { existsSync } from 'node:fs';
import { artifactPath, readArtifact } from '../workspace/artifacts.js';
import { lockHolder } from '../workspace/lock.js';
import { otherRootsWith } from './other-roots.js';
import { PENDING } from './places.js';

/** A run that restored its files has said so itself. This much is not worth loading the journal's schema for. */
function isUnsettled(root: string): boolean {
  return (
    existsSync(artifactPath(root, PENDING)) && !readArtifact(root, PENDING)?.includes('\n  "restored": true')
  );
}

/** A root above or below this one, whose interrupted run may have left changes here. */
export function unsettledRootNear(root: string): string | undefined {
  return otherRootsWith(root, PENDING).find(isUnsettled);
}

/** For commands that edit nothing, and so leave an interrupted run as it is. */
export function interruptedRunNotice(root: string): string | undefined {
  const folder = isUnsettled(root) ? root : unsettledRootNear(root);
  if (!folder) return undefined;
  const holder = lockHolder(root);
  if (holder) return `Another run (process ${holder}) is at work in this tree, so files may be changing.`;
  const there = folder === root ? '' : `In ${folder}, `;
  return `An earlier run was interrupted, and may have left changes that were never verified. ${there}\`npx refactor-trigger undo\` restores the files; \`npx refactor-trigger resume\` finishes it.`;
}
