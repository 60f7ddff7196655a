import { existsSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from 'diff';
import { UserError } from '../user-error.js';
import { isOutputFolder, PATCH_FILE } from './artifacts.js';
import { writeAtomically } from './atomic-write.js';
import { splitNul, tryGit } from './git.js';
import { linkOnTheWay, pathWithin, whyOutOfBounds } from './paths.js';

/** Ends the name of a file that no test runner is to pick up. */
export const SET_ASIDE = '.new';
const CHOOSE = 'Give --output-dir a new or empty folder.';

interface OutputFile {
  readonly path: string;
  readonly bytes: string | Uint8Array;
}

function holdsProjectFiles(root: string, folder: string): boolean {
  const inside = pathWithin(root, folder);
  if (inside === undefined || isOutputFolder(root, inside)) return false;
  const tracked = splitNul(tryGit(root, ['ls-files', '-z', '--', inside]));
  return tracked.some((path) => !/(^|\/)\.(git)?(keep|ignore)$/.test(path));
}

/** Throws unless results can go to `folder`, an absolute path, without landing on the project's own files. */
export function checkOutputDir(root: string, folder: string): void {
  const link = linkOnTheWay(root, pathWithin(root, folder) ?? '');
  if (link) throw new UserError(`The output folder lies behind the symbolic link ${link}.`, CHOOSE);
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) throw new UserError(`${folder} is not a folder.`, CHOOSE);
  const real = realpathSync(folder);
  if (pathWithin(real, root) !== undefined || holdsProjectFiles(root, real)) {
    throw new UserError(`The output folder ${folder} holds files of the project itself.`, CHOOSE);
  }
}

/** The diffs in the patch of an earlier run, by the paths in the folder that their files may have. */
function earlierResults(folder: string, prefix: string): Map<string, StructuredPatch> {
  const results = new Map<string, StructuredPatch>();
  try {
    for (const diff of parsePatch(readFileSync(join(folder, PATCH_FILE), 'utf8'))) {
      if (!diff.newFileName?.startsWith(`b/${prefix}`)) continue;
      const path = diff.newFileName.slice(`b/${prefix}`.length);
      results.set(path, diff).set(path + SET_ASIDE, diff);
    }
  } catch {
    // With no patch to go by, nothing there is known to be ours.
  }
  return results;
}

/** The patch is written last, so a file that is newer than it has been edited since. */
function isEdited(folder: string, path: string): boolean {
  return statSync(join(folder, path)).mtimeMs > statSync(join(folder, PATCH_FILE)).mtimeMs;
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function whyKept(folder: string, { path, bytes }: OutputFile, isEarlierResult: boolean): string | undefined {
  const file = join(folder, path);
  if (!existsSync(file) || (isFile(file) && readFileSync(file).equals(Buffer.from(bytes)))) return undefined;
  if (!isEarlierResult || !isFile(file)) return 'is in the way';
  return isEdited(folder, path) ? 'has been edited since an earlier run wrote it' : undefined;
}

/** Its time alone is too little to remove a file by: it must also hold what the diff made. */
function isUntouchedResult(folder: string, path: string, diff: StructuredPatch): boolean {
  if (whyOutOfBounds(folder, path) || !isFile(join(folder, path)) || isEdited(folder, path)) return false;
  return applyPatch(readFileSync(join(folder, path), 'utf8'), reversePatch(diff)) !== false;
}

/**
 * Writes the changed files under their own paths, and the patch, whose names start with `prefix`. Only the
 * results of an earlier run are replaced, or removed where the new patch does not cover them.
 */
export function writeOutputDir(
  folder: string,
  files: readonly OutputFile[],
  patch: string,
  prefix = '',
): void {
  const earlier = earlierResults(folder, prefix);
  // It goes first as well, to mark the folder as ours even if this is cut short.
  const mark = { path: PATCH_FILE, bytes: patch };
  const all = [mark, ...files, mark];
  for (const file of all) {
    const fault =
      whyOutOfBounds(folder, file.path) ?? whyKept(folder, file, file === mark || earlier.has(file.path));
    if (fault) throw new UserError(`${join(folder, file.path)} ${fault}.`, CHOOSE);
  }
  for (const [path, diff] of earlier) if (isUntouchedResult(folder, path, diff)) rmSync(join(folder, path));
  for (const { path, bytes } of all) writeAtomically(join(folder, path), bytes);
}
