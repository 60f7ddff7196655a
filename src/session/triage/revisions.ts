import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isSourcePath } from '../../project/scan/paths.js';
import { UserError } from '../../project/user-error.js';
import { git, gitBytes, requireRepository, splitNul, tryGit } from '../../project/workspace/git.js';

/** File contents by path; null for a file that is not there. */
export type Contents = Map<string, Uint8Array | null>;

export interface Changeset {
  /** The source files that differ from the earlier commit and still exist. */
  readonly changed: readonly string[];
  /** What stood in the files that differ; a renamed file's old text is under its new path. */
  readonly earlier: Contents;
}

export interface Revisions {
  /** One, or during a merge one for each parent. */
  readonly bases: readonly Changeset[];
  /** Where the text to judge is not the one in the working tree. */
  readonly overlay: Contents;
  readonly warnings: readonly string[];
}

interface DiffEntry {
  readonly path: string;
  /** The earlier blob; undefined where there was no regular file. */
  readonly blob: string | undefined;
  readonly exists: boolean;
}

const REGULAR_FILE = /^:?100/;

function diff(root: string, args: readonly string[]): DiffEntry[] {
  const flags = ['--raw', '-z', '--no-abbrev', '--relative', '--no-ext-diff', '--ignore-submodules=all'];
  const fields = splitNul(git(root, ['diff', ...flags, ...args, '--'])).values();
  const entries: DiffEntry[] = [];
  for (const header of fields) {
    const [oldMode = '', newMode = '', blob = '', , status = ''] = header.split(' ');
    const from = /^[RC]/.test(status) ? fields.next().value : undefined;
    const path = fields.next().value ?? '';
    const existed = REGULAR_FILE.test(oldMode) && /[^0]/.test(blob) && isSourcePath(from ?? path);
    const entry = { path, blob: existed ? blob : undefined, exists: REGULAR_FILE.test(newMode) };
    if (isSourcePath(path) && status !== 'U') entries.push(entry);
  }
  return entries;
}

function earlierContents(root: string, entries: readonly DiffEntry[]): Contents {
  const contents: Contents = new Map(entries.map(({ path }) => [path, null]));
  const stored = entries.filter((entry) => entry.blob);
  if (stored.length === 0) return contents;
  const output = gitBytes(root, ['cat-file', '--batch'], {
    input: stored.map(({ blob }) => `${blob}\n`).join(''),
  });
  let offset = 0;
  for (const { path } of stored) {
    const start = output.indexOf('\n', offset) + 1;
    const size = Number(output.toString('latin1', offset, start).split(' ')[2]);
    if (Number.isNaN(size)) {
      throw new UserError(
        `Git does not have the earlier text of ${path}.`,
        'Run `git fetch`, or `git fsck`.',
      );
    }
    contents.set(path, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return contents;
}

function projectStateOf(root: string, entries: readonly DiffEntry[]): Changeset {
  const changed = entries.filter((entry) => entry.exists).map((entry) => entry.path);
  return { changed, earlier: changed.length > 0 ? earlierContents(root, entries) : new Map() };
}

function untracked(root: string): DiffEntry[] {
  return splitNul(git(root, ['ls-files', '-z', '--others', '--exclude-standard']))
    .filter((path) => isSourcePath(path))
    .map((path) => ({ path, blob: undefined, exists: true }));
}

function commitOf(root: string, ref: string): string | undefined {
  return tryGit(root, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${ref}^{commit}`])?.trim();
}

/** The index against HEAD. In a hook that is the index of the commit being made, as git's variables name it. */
export function stagedRevisions(root: string): Revisions {
  const merging = join(requireRepository(root, '--staged').gitDir, 'MERGE_HEAD');
  const incoming = (existsSync(merging) && readFileSync(merging, 'utf8').match(/^[\da-f]+/gm)) || [];
  const parents = [[], ...incoming.map((commit) => [commit])];
  const bases = parents.map((parent) => projectStateOf(root, diff(root, ['--cached', '-M', ...parent])));
  if (bases.some((base) => base.changed.length === 0)) return { bases, overlay: new Map(), warnings: [] };
  const unstaged = [...diff(root, ['--no-renames']), ...untracked(root)];
  return { bases, overlay: earlierContents(root, unstaged), warnings: [] };
}

/** The point where HEAD left `ref`, so that what `ref` gained since is not counted. */
function forkFrom(root: string, ref: string): { fork: string; warnings: string[] } {
  const { shallow } = requireRepository(root, '--since');
  const commit = commitOf(root, ref);
  const deepen = 'Fetch the history: `git fetch --unshallow`, or `fetch-depth: 0` for actions/checkout.';
  if (!commit) {
    const nextStep = shallow
      ? deepen
      : 'Give a branch, tag or commit, such as origin/main; fetch it if need be.';
    throw new UserError(`--since: git knows no commit "${ref}".`, nextStep);
  }
  const fork = tryGit(root, ['merge-base', commit, 'HEAD'])?.trim();
  const unrelated = `HEAD and ${ref} have no commit in common, so the two are compared as they are.`;
  const warnings = fork ? [] : [shallow ? `${unrelated} ${deepen}` : unrelated];
  return { fork: fork ?? commit, warnings };
}

/** The working tree against the point where HEAD left `ref`. */
export function revisionsSince(root: string, ref: string): Revisions {
  const { fork, warnings } = forkFrom(root, ref);
  const entries = [...untracked(root), ...diff(root, ['-M', fork])];
  return { bases: [projectStateOf(root, entries)], overlay: new Map(), warnings };
}

/** What the source files that differ held at that point, each under the path that it had then. */
export function contentsAtFork(root: string, ref: string): { contents: Contents; warnings: string[] } {
  const { fork, warnings } = forkFrom(root, ref);
  return {
    contents: earlierContents(root, [...untracked(root), ...diff(root, ['--no-renames', fork])]),
    warnings,
  };
}
