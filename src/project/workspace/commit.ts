import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { artifactsDir } from './artifacts.js';
import { git, splitNul, tryGit, type Repository } from './git.js';

export interface PlannedCommit {
  readonly message: string;
  readonly files: readonly {
    readonly path: string;
    /** What the working tree held before the run; undefined for a new file. */
    readonly original: Uint8Array | undefined;
    readonly bytes: Uint8Array;
  }[];
}

/** `git add` leaves the CRLFs of a file that was committed with them, which `hash-object` does not know to do. */
function isStoredWithCrlf(root: string, original: Uint8Array | undefined, blob: string | undefined): boolean {
  if (!original || !Buffer.from(original).includes('\r\n')) return false;
  return git(root, ['hash-object', '--stdin', '--no-filters'], { input: original }).trim() === blob;
}

/** Lines for `git update-index --index-info`, which names files from the top of the repository. */
function indexEntries(root: string, { prefix }: Repository, { files }: PlannedCommit): string {
  const entries = files.map(({ path, original, bytes }) => {
    const [mode = '100644', stored] =
      splitNul(git(root, ['ls-files', '--stage', '-z', '--', path]))[0]?.split(' ') ?? [];
    const filters = isStoredWithCrlf(root, original, stored) ? '--no-filters' : `--path=${path}`;
    const blob = git(root, ['hash-object', '-w', '--stdin', filters], { input: bytes }).trim();
    return `${mode} ${blob}\t${prefix}${path}\0`;
  });
  return entries.join('');
}

/** Makes the commits in an index of our own, so that what the user has staged stays out of them. Runs no commit hook. */
export function commitOnTop(
  root: string,
  repository: Repository,
  head: string,
  planned: readonly PlannedCommit[],
): string[] {
  const env = { GIT_INDEX_FILE: join(artifactsDir(root, 'scratch'), 'index') };
  const sign = tryGit(root, ['config', '--type=bool', 'commit.gpgSign'])?.trim() === 'true' ? ['-S'] : [];
  const update = ['update-index', '-z', '--index-info'];
  const commits: string[] = [];
  let entries = '';
  try {
    git(root, ['read-tree', head], { env });
    for (const commit of planned) {
      const input = indexEntries(root, repository, commit);
      entries += input;
      git(repository.topLevel, update, { env, input });
      const tree = git(root, ['write-tree'], { env }).trim();
      const parent = commits.at(-1) ?? head;
      commits.push(git(root, ['commit-tree', ...sign, '-p', parent, tree], { input: commit.message }).trim());
    }
  } finally {
    rmSync(env.GIT_INDEX_FILE, { force: true });
  }
  // The index goes first: a branch that moved without it would have the user's next commit take ours back.
  git(repository.topLevel, update, { input: entries });
  git(root, ['update-ref', '-m', 'refactor-trigger', 'HEAD', commits.at(-1) ?? head, head]);
  tryGit(root, ['update-index', '-q', '--refresh']);
  return commits;
}
