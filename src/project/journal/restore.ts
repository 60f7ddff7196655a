import fs from 'node:fs';
import { join } from 'node:path';
import { ARTIFACTS, artifactPath, writeArtifact } from '../workspace/artifacts.js';
import { clearStaging } from '../workspace/atomic-write.js';
import { whyOutOfBounds } from '../workspace/paths.js';
import type { Needs } from './dependents.js';
import type { Entry, Journal } from './format.js';
import { backupName } from './places.js';
import { Conflict, hashOf, hashOnDisk, replaceFile } from './replace.js';

export interface Unrestored {
  readonly path: string;
  /** "failed" is worth another try; the others are left on purpose. */
  readonly cause: 'edited' | 'tied' | 'failed';
  /** A sentence that names the file and its backup. */
  readonly message: string;
}

export interface Restoration {
  readonly restored: readonly string[];
  readonly left: readonly Unrestored[];
}

/** The originals that are still in memory, which outlive a test command that cleans the tree. */
type Originals = ReadonlyMap<string, Uint8Array | undefined>;

function originalOf(
  root: string,
  { id }: Journal,
  entry: Entry,
  inMemory: Originals,
): Uint8Array | undefined {
  if (entry.original === null) return undefined;
  const bytes = inMemory.get(entry.path) ?? fs.readFileSync(artifactPath(root, backupName(id, entry.path)));
  if (hashOf(bytes) !== entry.original) throw new Error('its backup has been changed');
  return bytes;
}

/** The files that were edited since, and those that would break them by going back alone. */
function filesToLeave(root: string, journal: Journal, needs: Needs): Map<string, 'edited' | 'tied'> {
  const isOurs = new Set(journal.files.map(({ path }) => path));
  const others = [...needs.keys()].filter((path) => !isOurs.has(path));
  const leave = new Map<string, 'edited' | 'tied'>(others.map((path) => [path, 'edited']));
  for (const { path, original, written } of journal.files) {
    const now = hashOrNothing(root, path);
    if (now !== 'unreadable' && now !== original && !written.includes(now ?? '')) leave.set(path, 'edited');
  }
  // A map's iterator also visits the entries that are added on the way.
  for (const path of leave.keys()) {
    const partners = journal.tied.filter((group) => group.includes(path)).flat();
    for (const partner of [...partners, ...(needs.get(path) ?? [])])
      leave.set(partner, leave.get(partner) ?? 'tied');
  }
  return leave;
}

function hashOrNothing(root: string, path: string): string | null | undefined {
  try {
    return hashOnDisk(root, path);
  } catch {
    return 'unreadable';
  }
}

function unrestored({ id }: Journal, entry: Entry, cause: Unrestored['cause'], detail = ''): Unrestored {
  const what = {
    edited: 'was changed by something else after this tool edited it, and is left as it is',
    tied: `is left as it is, because ${detail ? `${detail} imports what the run added to it` : 'a file that was changed since may depend on it'}`,
    failed: `could not be restored (${detail})`,
  }[cause];
  const backup = entry.original
    ? `The original is ${ARTIFACTS}/${backupName(id, entry.path)}.`
    : 'It is a new file.';
  return { path: entry.path, cause, message: `${entry.path} ${what}. ${backup}` };
}

function quietly(action: () => unknown): void {
  try {
    action();
  } catch {
    // Tidying up is never worth stopping a restore for.
  }
}

function tidy(root: string, journal: Journal, left: readonly Unrestored[], inMemory: Originals): void {
  const isSafe = (path: string): boolean => !whyOutOfBounds(root, path);
  for (const { path } of journal.files) quietly(() => isSafe(path) && clearStaging(join(root, path)));
  for (const folder of journal.folders_made.toSorted().reverse()) {
    quietly(() => isSafe(folder) && fs.rmdirSync(join(root, folder)));
  }
  for (const { path } of left) {
    const [name, bytes] = [backupName(journal.id, path), inMemory.get(path)];
    if (bytes && !fs.existsSync(artifactPath(root, name))) quietly(() => writeArtifact(root, name, bytes));
  }
}

/** Puts back every file that still holds what the run wrote. Needs no git, prints nothing, and is safe to repeat. */
export function restoreFiles(
  root: string,
  journal: Journal,
  { inMemory = new Map(), needs = new Map() }: { inMemory?: Originals; needs?: Needs } = {},
): Restoration {
  const leave = filesToLeave(root, journal, needs);
  const importerOf = (path: string): string | undefined =>
    [...needs].find(([importer, targets]) => leave.get(importer) === 'edited' && targets.includes(path))?.[0];
  const restored: string[] = [];
  const left: Unrestored[] = [];
  for (const entry of journal.files) {
    try {
      const now = hashOnDisk(root, entry.path);
      if (now === entry.original) continue;
      const cause = leave.get(entry.path) ?? (entry.written.includes(now ?? '') ? undefined : 'edited');
      if (cause) {
        left.push(unrestored(journal, entry, cause, importerOf(entry.path)));
        continue;
      }
      replaceFile(root, entry.path, now ?? null, originalOf(root, journal, entry, inMemory));
      restored.push(entry.path);
    } catch (error) {
      left.push(
        unrestored(journal, entry, error instanceof Conflict ? 'edited' : 'failed', (error as Error).message),
      );
    }
  }
  tidy(root, journal, left, inMemory);
  return { restored, left };
}
