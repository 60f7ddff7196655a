import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { applyPatch, parsePatch, type StructuredPatch } from 'diff';
import { UserError } from '../user-error.js';
import { PATCH_FILE } from './artifacts.js';
import { writeAtomically } from './atomic-write.js';
import { whyOutOfBounds } from './paths.js';

// Which files in an output folder a run wrote, so that the next run replaces none of the user's.

/** Ends the name of a file that no test runner is to pick up. */
export const SET_ASIDE = '.new';
export const CHOOSE = 'Give --output-dir a new or empty folder.';
const RECORD_FILE = '.refactor-output.json';
const FORMAT_VERSION = 1;

/** By path in the folder. */
export type Hashes = ReadonlyMap<string, string>;

export function hashOf(bytes: string | Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** Undefined unless the path leads to a plain file inside the folder. */
function bytesIn(folder: string, path: string): Buffer | undefined {
  const file = join(folder, path);
  const isFile = !whyOutOfBounds(folder, path) && existsSync(file) && statSync(file).isFile();
  return isFile ? readFileSync(file) : undefined;
}

export function hashIn(folder: string, path: string): string | undefined {
  const bytes = bytesIn(folder, path);
  return bytes && hashOf(bytes);
}

export function recordResults(folder: string, hashes: Hashes): void {
  const record = { format_version: FORMAT_VERSION, sha256: Object.fromEntries(hashes) };
  writeAtomically(join(folder, RECORD_FILE), `${JSON.stringify(record, null, 2)}\n`);
}

function parseRecord(text: string): { format_version?: unknown; sha256?: unknown } {
  try {
    return Object(JSON.parse(text)) as object;
  } catch {
    return {};
  }
}

function recordedResults(folder: string): Hashes {
  const file = join(folder, RECORD_FILE);
  const { format_version: version, sha256 } = parseRecord(bytesIn(folder, RECORD_FILE)?.toString() ?? '');
  if (typeof version === 'number' && version > FORMAT_VERSION)
    throw new UserError(
      `${file} has format version ${version}, which is too new.`,
      'Upgrade refactor-trigger.',
    );
  if (version !== FORMAT_VERSION || !(sha256 instanceof Object))
    throw new UserError(`${file} is damaged.`, CHOOSE);
  return new Map(Object.entries(sha256).map(([path, hash]) => [path, String(hash)]));
}

function diffsIn(folder: string): StructuredPatch[] {
  try {
    return parsePatch(bytesIn(folder, PATCH_FILE)?.toString() ?? '');
  } catch {
    return [];
  }
}

/** The path in the folder of a diff's result, if that is what the diff makes of the project's file, or has made of it. */
function resultOf(root: string, folder: string, diff: StructuredPatch, prefix: string): string | undefined {
  if (!diff.newFileName?.startsWith(`b/${prefix}`)) return undefined;
  const path = diff.newFileName.slice(`b/${prefix}`.length);
  const current = bytesIn(root, path)?.toString() ?? '';
  const texts = [current, applyPatch(current, diff)];
  return [path, path + SET_ASIDE].find((each) => {
    const bytes = bytesIn(folder, each);
    return bytes && texts.includes(bytes.toString());
  });
}

/** Release 0.1.0 kept no record. Its folder is known to be untouched where the patch and the files account for each other. */
function unrecordedResults(root: string, folder: string, prefix: string): Hashes {
  const results = diffsIn(folder).map((diff) => resultOf(root, folder, diff, prefix));
  if (results.length === 0 || results.includes(undefined)) return new Map();
  const hashes = readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap((name) => {
    const path = name.split(sep).join('/');
    const hash = hashIn(folder, path);
    return hash === undefined ? [] : [[path, hash] as const];
  });
  return new Map(hashes.every(([path]) => path === PATCH_FILE || results.includes(path)) ? hashes : []);
}

/** The files of the last run, the patch among them, as it wrote them. */
export function earlierResults(root: string, folder: string, prefix: string): Hashes {
  return existsSync(join(folder, RECORD_FILE))
    ? recordedResults(folder)
    : unrecordedResults(root, folder, prefix);
}
