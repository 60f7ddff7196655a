import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../workspace/atomic-write.js';
import { whyOutOfBounds } from '../workspace/paths.js';

/** Someone else wrote to a file since we last saw it. */
export class Conflict extends Error {
  constructor(readonly path: string) {
    super(`${path} was changed by something else during the run`);
  }
}

/** Null stands for no file. */
export function hashOf(bytes: Uint8Array | undefined): string | null {
  return bytes ? createHash('sha256').update(bytes).digest('hex') : null;
}

/** Undefined when a link or a folder has taken the file's place, which matches no content of ours. */
export function hashOnDisk(root: string, path: string): string | null | undefined {
  if (whyOutOfBounds(root, path)) return undefined;
  const stats = fs.lstatSync(join(root, path), { throwIfNoEntry: false });
  if (!stats) return null;
  return stats.isFile() ? hashOf(fs.readFileSync(join(root, path))) : undefined;
}

/** Writes or removes a project file, but only while it still holds what we expect. */
export function replaceFile(root: string, path: string, expected: string | null, bytes?: Uint8Array): void {
  const check = (): void => {
    if (hashOnDisk(root, path) !== expected) throw new Conflict(path);
  };
  check();
  if (bytes) writeAtomically(join(root, path), bytes, check);
  else fs.rmSync(join(root, path), { force: true });
}
