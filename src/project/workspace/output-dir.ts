import { existsSync, readFileSync, realpathSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from 'diff';
import { isSourcePath } from '../source-path.js';
import { UserError } from '../user-error.js';
import { isOutputFolder, PATCH_FILE } from './artifacts.js';
import { writeAtomically } from './atomic-write.js';
import { splitNul, tryGit } from './git.js';
import { linkOnTheWay, pathWithin, whyOutOfBounds } from './paths.js';

/** Ends the name of a file that no test runner is to pick up. */
export const SET_ASIDE = '.new';
/** Release 0.1.0 left each file the time at which it was written. */
const SAME_RUN_MS = 500;
const CHOOSE = 'Give --output-dir a new or empty folder.';

interface OutputFile {
  readonly path: string;
  readonly bytes: string | Uint8Array;
}

function holdsProjectFiles(root: string, folder: string): boolean {
  const inside = pathWithin(root, folder);
  if (inside === undefined || isOutputFolder(root, inside)) return false;
  const listed = (...kinds: string[]): string[] =>
    splitNul(tryGit(root, ['ls-files', '-z', ...kinds, '--', inside]));
  return (
    listed('--cached').some((path) => !/(^|\/)\.(git)?(keep|ignore)$/.test(path)) ||
    listed('--others', '--exclude-standard').some(isSourcePath)
  );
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

/** A run's files bear the time of its patch, so one that is newer has been edited since. So may one that is older, if the patch has. */
function isEdited(folder: string, path: string): boolean {
  const age = statSync(join(folder, PATCH_FILE)).mtimeMs - statSync(join(folder, path)).mtimeMs;
  return age < 0 || age > SAME_RUN_MS;
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function whyKept(folder: string, { path, bytes }: OutputFile, isEarlierResult: boolean): string | undefined {
  const file = join(folder, path);
  if (!existsSync(file) || (isFile(file) && readFileSync(file).equals(Buffer.from(bytes)))) return undefined;
  if (!isEarlierResult || !isFile(file)) return 'is in the way';
  return isEdited(folder, path)
    ? `has been edited since an earlier run wrote it, or ${PATCH_FILE} has`
    : undefined;
}

function bearsRunTime(folder: string, path: string): boolean {
  return !whyOutOfBounds(folder, path) && isFile(join(folder, path)) && !isEdited(folder, path);
}

/** Its time alone is too little to remove a file by: it must also hold what the diff made. */
function isUntouchedResult(folder: string, path: string, diff: StructuredPatch): boolean {
  if (!bearsRunTime(folder, path)) return false;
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
  // A patch with none of its results beside it may be the user's own.
  const isOwnPatch = [...earlier.keys()].some((path) => bearsRunTime(folder, path));
  const mark = { path: PATCH_FILE, bytes: patch };
  for (const file of [...files, mark]) {
    const isEarlierResult = file === mark ? isOwnPatch : earlier.has(file.path);
    const fault = whyOutOfBounds(folder, file.path) ?? whyKept(folder, file, isEarlierResult);
    if (fault) throw new UserError(`${join(folder, file.path)} ${fault}.`, CHOOSE);
  }
  for (const [path, diff] of earlier) if (isUntouchedResult(folder, path, diff)) rmSync(join(folder, path));
  const now = new Date();
  // The patch goes first, to mark the folder as ours even if this is cut short.
  for (const { path, bytes } of [mark, ...files]) {
    writeAtomically(join(folder, path), bytes);
    utimesSync(join(folder, path), now, now);
  }
}
