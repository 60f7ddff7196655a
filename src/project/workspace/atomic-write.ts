import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** What Windows answers while an editor, an indexer or a virus scanner has either file open. */
const BUSY = new Set(['EPERM', 'EACCES', 'EBUSY']);
const RENAME_WAITS_MS = [10, 30, 100, 300, 1000];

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
    fs.writeFileSync(descriptor, bytes);
    if (old?.isFile()) copyOwnership(descriptor, old);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Waits for a file that Windows holds busy. `lastCheck` runs before each try, and may throw to call it off. */
export function renameOver(from: string, to: string, lastCheck?: () => void): void {
  for (const wait of [...(process.platform === 'win32' ? RENAME_WAITS_MS : []), undefined]) {
    lastCheck?.();
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (wait === undefined || !BUSY.has((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
}

/**
 * Leaves the file wholly old or wholly new, with its mode. Makes missing folders.
 * `lastCheck` runs just before the switch, and may throw to call it off. That is how a save of the user's is never
 * overwritten, and neither write-file-atomic nor atomically has a step between its write and its rename.
 */
export function writeAtomically(path: string, content: string | Uint8Array, lastCheck?: () => void): void {
  const staging = stagingPathOf(path);
  fs.mkdirSync(dirname(path), { recursive: true });
  try {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    stage(staging, bytes, fs.lstatSync(path, { throwIfNoEntry: false }));
    renameOver(staging, path, lastCheck);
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
