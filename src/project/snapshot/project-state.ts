import type { FileEdit } from '../workspace/patch.js';

/** The project's files at one moment. */
export interface ProjectState {
  /** Without a byte order mark; undefined for a file that is not there. */
  read(path: string): string | undefined;
  /** The files that may read differently from the disk. */
  readonly texts: ReadonlyMap<string, string | undefined>;
}

/** What `read` gives, with these texts in place. Undefined takes a file away. */
export function projectStateOf(
  read: ProjectState['read'],
  texts: ReadonlyMap<string, string | undefined> = new Map(),
): ProjectState {
  return { texts, read: (path) => (texts.has(path) ? texts.get(path) : read(path)) };
}

export function editsBetween(before: ProjectState, after: ProjectState): FileEdit[] {
  return [...new Set([...after.texts.keys(), ...before.texts.keys()])]
    .map((path) => ({ path, before: before.read(path), after: after.read(path) }))
    .filter((edit) => edit.before !== edit.after);
}
