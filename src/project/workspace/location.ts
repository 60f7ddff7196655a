import { existsSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isSourcePath } from '../source-path.js';
import { UserError } from '../user-error.js';
import { pathWithin, whyOutOfBounds } from './paths.js';

export interface Location {
  /** From the project root. */
  readonly path: string;
  readonly startLine: number;
  readonly endLine: number;
}

const FORM = 'Write a location as "src/a.ts:45-120", with the path from the project root.';
const LONGEST = 4096;
/** A line or a range, either end with a column or not, as compilers and links write them. */
const LINES = /(?::|#L)\s*L?(\d{1,9})(?::\d+)?(?:\s*(?:[-–—]|\.\.)\s*L?(\d{1,9})(?::\d+)?)?$/i;

/** A path from a Windows machine cannot exist here, but its end can. */
function endingHere(root: string, path: string): string | undefined {
  const parts = path.split('/').slice(1);
  return parts.map((_, index) => parts.slice(index).join('/')).find((end) => existsSync(join(root, end)));
}

function projectPath(root: string, written: string): string | undefined {
  const path = posix.normalize(written.replace(/^file:\/\/(\/(?=[a-z]:))?/i, '').replaceAll('\\', '/'));
  const isForeign = /^[a-z]:\//i.test(path) && process.platform !== 'win32';
  const place = isForeign ? endingHere(root, path) : path;
  if (!place) return undefined;
  // The project may have been reached through a link, as /tmp is on macOS.
  const isLinked = posix.isAbsolute(place) && pathWithin(root, place) === undefined && existsSync(place);
  return pathWithin(root, isLinked ? realpathSync(place) : place) || undefined;
}

/** `field` is what an error calls it. */
export function parseLocation(root: string, written: string, field: string): Location {
  const fault = (problem: string): UserError =>
    new UserError(`${field} ${JSON.stringify(written.slice(0, 200))} ${problem}.`, FORM);
  if (written.length > LONGEST || written.includes('\0')) throw fault('is not a location');
  const text = written.trim();
  const lines = LINES.exec(text);
  if (!lines) throw fault('has no line number');
  const [startLine, endLine] = [Number(lines[1]), Number(lines[2] ?? lines[1])];
  if (startLine < 1) throw fault('has no valid range of lines: they count from 1');
  if (endLine < startLine) throw fault('has no valid range of lines: it ends before it starts');
  const path = projectPath(root, text.slice(0, lines.index).trimEnd());
  if (!path) throw fault('names no file inside the project');
  return { path, startLine, endLine };
}

function whyNoPlace(root: string, path: string): string | undefined {
  const hasFolder = existsSync(join(root, posix.dirname(path)));
  return whyOutOfBounds(root, path) ?? (hasFolder ? undefined : 'is in no folder that exists');
}

/** The path of one of the project's own source files, which need not exist yet. `field` is what an error calls it. */
export function parseSourcePath(root: string, written: string, field: string): string {
  const path =
    written.length > LONGEST || written.includes('\0') ? undefined : projectPath(root, written.trim());
  const problem =
    path && isSourcePath(path) ? whyNoPlace(root, path) : 'names no source file inside the project';
  if (path && !problem) return path;
  throw new UserError(
    `${field} ${JSON.stringify(written.slice(0, 200))}, which ${problem}.`,
    'Write a path as "src/a.ts", from the project root.',
  );
}
