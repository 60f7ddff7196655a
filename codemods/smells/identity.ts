import type { SmellType } from './finding.js';

/** FNV-1a. */
function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

function joinId(type: SmellType, path: string, keyHash: string): string {
  return `${type}-${shortHash(path)}-${keyHash}`;
}

/** `key` tells the smell from the others of its type in the file, and holds no position. */
export function findingId(type: SmellType, path: string, key: string): string {
  return joinId(type, path, shortHash(key));
}

/** The id of the same finding where its file goes by another path. */
export function idAtPath(id: string, type: SmellType, path: string): string {
  return joinId(type, path, id.slice(id.lastIndexOf('-') + 1));
}

/** Numbers the second and later uses of a key. */
export function distinctKey(seen: Map<string, number>, key: string): string {
  const count = seen.get(key) ?? 0;
  seen.set(key, count + 1);
  return count === 0 ? key : `${key}#${count}`;
}
