import { posix } from 'node:path';
import { isOfReact, type Candidate, type Target } from '../candidate.js';
import type { Snapshot } from '../contract.js';

// Finds copies that are too short to be reported as clones. A helper for one of them alone invites a second, equal helper.

/** A comment, a string, a property or a callee, any other word, or a space. */
const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|((['"])(?:\\.|(?!\2)[^\\\n])*\2|\.[\w$]+|[\w$]+(?=\s*[(:]))|([\w$]+)|\s+/g;
const MOST_FILES = 12;

/** The code without its layout, its comments and the names of its variables. */
function skeletonOf(code: string): string {
  return code.replace(
    TOKEN,
    (_, kept: string | undefined, __, word: string | undefined) => kept ?? (word ? '_' : ''),
  );
}

/** Its neighbours alone, since a build folder holds a copy of everything. */
function filesLike(path: string, code: string, { filesWith }: Snapshot): string[] {
  const areaOf = (file: string): string => posix.dirname(file).split('/')[0] + posix.extname(file);
  const holders = [...new Set(code.match(/[A-Za-z_$][\w$]{5,}/g))].map((word) =>
    (filesWith?.(word) ?? []).filter((other) => other !== path && areaOf(other) === areaOf(path)),
  );
  const [rarest = []] = holders.sort((a, b) => a.length - b.length);
  return rarest.slice(0, MOST_FILES);
}

/** Whether the code that a candidate moves into a new function stands outside its holder too. */
export function leavesCopy(candidate: Candidate, { source, holder }: Target, snapshot: Snapshot): boolean {
  const { ranges, slots } = candidate;
  if (!slots.some(({ kind }) => kind === 'function')) return false;
  const { path, text } = source;
  const code = text.slice(...ranges[0]);
  const skeleton = skeletonOf(code);
  const holdsCopy = (other = ''): boolean => skeletonOf(other).includes(skeleton);
  if (holdsCopy(text.slice(0, holder.range[0]) + text.slice(holder.range[1]))) return true;
  // The screens of an application are alike by design, and each keeps its own parts.
  return (
    !isOfReact(candidate) && filesLike(path, code, snapshot).some((other) => holdsCopy(snapshot.read(other)))
  );
}
