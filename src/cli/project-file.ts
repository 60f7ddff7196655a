import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { readTextFile } from '../project/config/decode.js';
import { decodeSource, encodeSource } from '../project/encoding.js';
import { UserError } from '../project/user-error.js';
import { writeAtomically } from '../project/workspace/atomic-write.js';
import { pathWithin, whyNotWritable } from '../project/workspace/paths.js';

const nameOf = (path: string): string => relative(process.cwd(), path);

/** Where a write to `path` belongs: links are followed, even to a file that is not there yet. */
function targetOf(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT')
      throw new UserError(`Cannot follow the path ${nameOf(path)} (${code}).`, 'Check the links on it.');
  }
  const file = join(targetOf(dirname(path)), basename(path));
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(dirname(file), readlinkSync(file))) : file;
}

/** Why `path` must stay as it is, as the rest of a sentence about it. A link may lead anywhere in `folder`. */
export function whyLeftAlone(path: string, folder: string): string | undefined {
  const target = targetOf(path);
  if (pathWithin(targetOf(folder), target) === undefined) return 'links out of the project';
  return whyNotWritable(dirname(target), basename(target));
}

export function writeProjectFile(path: string, content: string | Uint8Array, folder = dirname(path)): void {
  const fault = whyLeftAlone(path, folder);
  if (fault)
    throw new UserError(`${nameOf(path)} ${fault}.`, 'Make it a plain, writable file, and run this again.');
  try {
    writeAtomically(targetOf(path), content);
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? (error as Error).message;
    throw new UserError(
      `Cannot write ${nameOf(path)} (${cause}).`,
      'Check the permissions and the free space there.',
    );
  }
}

/** Empty for a file that is not there. */
export function readProjectText(path: string): string {
  return existsSync(path) ? readTextFile(path, nameOf(path)) : '';
}

/** In the encoding that the file has, with its byte order mark. */
export function writeProjectText(path: string, text: string, folder: string): void {
  const old = existsSync(path) ? decodeSource(readFileSync(path)) : undefined;
  writeProjectFile(path, encodeSource(text, old && 'encoding' in old ? old.encoding : undefined), folder);
}
