import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../user-error.js';
import { writeAtomically } from './atomic-write.js';
import { splitNul, tryGit } from './git.js';
import { linkOnTheWay, pathWithin, whyOutOfBounds } from './paths.js';

export const PATCH_FILE = 'refactor.patch';
const CHOOSE = 'Give --output-dir a new or empty folder.';

function holdsProjectFiles(root: string, folder: string): boolean {
  const inside = pathWithin(root, folder);
  if (inside === undefined || existsSync(join(folder, PATCH_FILE))) return false;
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

/** The patch is written last, so a file that is newer than it has been edited since. */
function whyKept(folder: string, path: string, bytes: string | Uint8Array): string | undefined {
  const [file, patch] = [path, PATCH_FILE].map((name) =>
    statSync(join(folder, name), { throwIfNoEntry: false }),
  );
  if (!file) return undefined;
  if (!patch) return 'is in the way';
  const isEdited =
    file.mtimeMs > patch.mtimeMs && !readFileSync(join(folder, path)).equals(Buffer.from(bytes));
  return isEdited ? 'has been edited since an earlier run wrote it' : undefined;
}

/** Writes the changed files under their own paths, and the patch. Replaces only the results of an earlier run. */
export function writeOutputDir(
  folder: string,
  files: readonly { readonly path: string; readonly bytes: string | Uint8Array }[],
  patch: string,
): void {
  // It goes first as well, to mark the folder as ours even if this is cut short.
  const mark = { path: PATCH_FILE, bytes: patch };
  const all = [mark, ...files, mark];
  for (const { path, bytes } of all) {
    const fault = whyOutOfBounds(folder, path) ?? whyKept(folder, path, bytes);
    if (fault) throw new UserError(`${join(folder, path)} ${fault}.`, CHOOSE);
  }
  for (const { path, bytes } of all) writeAtomically(join(folder, path), bytes);
}
