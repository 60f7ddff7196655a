import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';

function stagingPathOf(path: string): string {
  return join(dirname(path), `.${basename(path).slice(0, 60)}.${process.pid}.refactor-tmp`);
}

function copyOwnership(descriptor: number, old: fs.Stats): void {
  try {
    fs.fchownSync(descriptor, old.uid, old.gid);
  } catch {
    // Only root may give a file away; for anyone else it becomes theirs, as it would in an editor.
  }
  fs.fchmodSync(descriptor, old.mode & 0o7777);
}

function stage(staging: string, bytes: Uint8Array, old: fs.Stats | undefined): void {
  fs.rmSync(staging, { force: true });
  const descriptor = fs.openSync(staging, 'wx');
  try {
    for (let offset = 0; offset < bytes.length;) {
      const written = fs.writeSync(descriptor, bytes, offset);
      if (written === 0) throw new Error(`the disk took only ${offset} of ${bytes.length} bytes`);
      offset += written;
    }
    if (old?.isFile()) copyOwnership(descriptor, old);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Leaves the file wholly old or wholly new, with its mode. Makes missing folders.
 * `lastCheck` runs just before the switch, and may throw to call it off.
 */
export function writeAtomically(path: string, content: string | Uint8Array, lastCheck?: () => void): void {
  const staging = stagingPathOf(path);
  fs.mkdirSync(dirname(path), { recursive: true });
  try {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    stage(staging, bytes, fs.lstatSync(path, { throwIfNoEntry: false }));
    lastCheck?.();
    fs.renameSync(staging, path);
  } catch (error) {
    fs.rmSync(staging, { force: true });
    throw error;
  }
}

/** Removes what killed writers of this file left beside it. */
export function clearStaging(path: string): void {
  const start = basename(stagingPathOf(path)).replace(/\d+\.refactor-tmp$/, '');
  const isStaging = (name: string): boolean =>
    name.startsWith(start) && /^\d+\.refactor-tmp$/.test(name.slice(start.length));
  for (const name of fs.readdirSync(dirname(path)).filter(isStaging)) fs.rmSync(join(dirname(path), name));
}
