import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeSource, type Decoded } from '../encoding.js';
import { isSkipped, MAX_FILE_BYTES, tooLarge, unreadable, type Skipped } from './skipped.js';

export interface SourceFile extends Decoded {
  readonly bytes: Buffer;
}

export function readBytes(root: string, path: string): Buffer | Skipped {
  try {
    const file = join(root, path);
    return statSync(file).size > MAX_FILE_BYTES ? tooLarge(path) : readFileSync(file);
  } catch (error) {
    return unreadable(path, error);
  }
}

/** Undefined for a file that is missing, too large or not text. */
export function readSourceFile(root: string, path: string): SourceFile | undefined {
  const bytes = readBytes(root, path);
  if (isSkipped(bytes)) return undefined;
  const decoded = decodeSource(bytes);
  return 'error' in decoded ? undefined : { ...decoded, bytes };
}
