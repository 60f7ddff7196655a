import { existsSync, realpathSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isSourcePath } from '../source-path.js';
import { UserError } from '../user-error.js';
import { isOutputFolder, PATCH_FILE } from './artifacts.js';
import { writeAtomically } from './atomic-write.js';
import { splitNul, tryGit } from './git.js';
import { CHOOSE, earlierResults, hashIn, hashOf, recordResults, type Hashes } from './output-record.js';
import { linkOnTheWay, pathWithin, whyOutOfBounds } from './paths.js';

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

function whyKept(folder: string, { path, bytes }: OutputFile, earlier: Hashes): string | undefined {
  if (!existsSync(join(folder, path))) return undefined;
  const hash = hashIn(folder, path);
  if (hash === hashOf(bytes) || (hash !== undefined && hash === earlier.get(path))) return undefined;
  return hash !== undefined && earlier.has(path)
    ? 'has been edited since an earlier run wrote it'
    : 'is in the way';
}

/**
 * Writes the changed files under their own paths, and the patch, whose names start with `prefix`. Only the
 * results of an earlier run are replaced, or removed where the new patch does not cover them.
 */
export function writeOutputDir(
  root: string,
  folder: string,
  files: readonly OutputFile[],
  patch: string,
  prefix = '',
): void {
  const earlier = earlierResults(root, folder, prefix);
  const results = [{ path: PATCH_FILE, bytes: patch }, ...files];
  for (const file of results) {
    const fault = whyOutOfBounds(folder, file.path) ?? whyKept(folder, file, earlier);
    if (fault) throw new UserError(`${join(folder, file.path)} ${fault}.`, CHOOSE);
  }
  for (const [path, hash] of earlier) if (hashIn(folder, path) === hash) rmSync(join(folder, path));
  // The record and the patch go first, to mark the folder as ours even if this is cut short.
  recordResults(folder, new Map(results.map(({ path, bytes }) => [path, hashOf(bytes)])));
  for (const { path, bytes } of results) writeAtomically(join(folder, path), bytes);
}
