import { lstatSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { Exclusions } from './exclusions.js';
import { listFiles, type Listing } from './listing.js';
import { folderOf, isSourcePath, mayHoldScripts, perFolder } from './paths.js';
import { leftOut, unreadable, type Skipped } from './skipped.js';

/** Texts that stand in for what is on disk, by path. Null says that the file is not there. */
export type Overlay = ReadonlyMap<string, string | Uint8Array | null>;

interface Search {
  readonly wanted?: (path: string) => boolean;
  readonly overlay?: Overlay;
  readonly listing?: Listing;
}

/** Git still lists a file that was deleted, or whose folder has been replaced by a link. */
function inspector(root: string): (path: string) => Stats | Skipped | undefined {
  const inspect = (path: string): Stats | Skipped | undefined => {
    const folder = folderOf(path) === '' ? undefined : inspectFolder(folderOf(path));
    if (folder && 'reason' in folder) return folder;
    try {
      const stats = lstatSync(join(root, path));
      return stats.isSymbolicLink() ? leftOut(path, 'symlink') : stats;
    } catch (error) {
      const isGone = ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
      return isGone ? undefined : unreadable(path, error);
    }
  };
  const inspectFolder = perFolder(inspect);
  return inspect;
}

/** The source files to scan, in a fixed order, and what was left out by its path. */
export function discoverFiles(
  root: string,
  exclusions: Exclusions,
  { wanted, overlay, listing = listFiles(root) }: Search = {},
): Listing {
  const skipped = listing.skipped.map((entry) => {
    // "It is a dependency" says more than "git ignores it".
    const byName = entry.path.endsWith('/') ? exclusions.ofFolder(entry.path.slice(0, -1)) : undefined;
    return byName ?? entry;
  });
  const inspect = inspector(root);
  const candidates = new Set([...listing.files, ...[...(overlay?.keys() ?? [])].filter(mayHoldScripts)]);
  const files: string[] = [];
  for (const path of [...candidates].filter(wanted ?? Boolean).sort()) {
    const text = overlay?.get(path);
    if (text === null) continue;
    const found = exclusions.ofFile(path) ?? (text === undefined ? inspect(path) : undefined);
    if (found && 'reason' in found) skipped.push(found);
    else if (!isSourcePath(path)) skipped.push(leftOut(path, 'other-format'));
    else if (text !== undefined || found?.isFile()) files.push(path);
  }
  return { files, skipped: [...new Map(skipped.map((entry) => [entry.path, entry])).values()] };
}
