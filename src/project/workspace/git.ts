import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UserError } from '../user-error.js';

export interface GitOptions {
  readonly input?: string | Uint8Array;
  readonly env?: NodeJS.ProcessEnv;
}

export class GitError extends UserError {
  constructor(message: string) {
    super(message, 'Put right what git reports, and run this again.');
  }
}

/** Settings of the user's that would change git's output, or start other programs. */
const NEUTRAL = ['core.quotePath=false', 'color.ui=false', 'core.fsmonitor=false', 'log.showSignature=false'];

function nearestWorkTree(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : nearestWorkTree(dirname(folder));
}

function environment(extra: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1' };
  // With GIT_DIR set, as in a linked worktree's hook, git takes whatever folder it runs in for the top level.
  if (env.GIT_DIR) {
    env.GIT_DIR = resolve(env.GIT_DIR);
    env.GIT_WORK_TREE = resolve(env.GIT_WORK_TREE ?? nearestWorkTree(process.cwd()) ?? '.');
  }
  return { ...env, ...extra };
}

/** Runs git, keeping a hook's variables and taking paths literally. Throws a GitError on failure. */
export function gitBytes(cwd: string, args: readonly string[], options: GitOptions = {}): Buffer {
  const settings = NEUTRAL.flatMap((setting) => ['-c', setting]);
  const { status, stdout, stderr, error } = spawnSync('git', ['--no-pager', ...settings, ...args], {
    cwd,
    env: environment(options.env),
    input: options.input ?? '',
    maxBuffer: Infinity,
    windowsHide: true,
  });
  if (status === 0) return stdout;
  throw new GitError(`git ${args[0]} failed: ${stderr?.toString().trim() || error?.message}`);
}

export function git(cwd: string, args: readonly string[], options?: GitOptions): string {
  return gitBytes(cwd, args, options).toString();
}

/** Undefined when git is missing, or the command fails. */
export function tryGit(cwd: string, args: readonly string[], options?: GitOptions): string | undefined {
  try {
    return git(cwd, args, options);
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

/** The fields of output asked for with `-z`. */
export function splitNul(output: string | undefined): string[] {
  return (output ?? '').split('\0').filter(Boolean);
}

export interface Repository {
  readonly topLevel: string;
  /** This worktree's own git folder. */
  readonly gitDir: string;
  /** The path from the top level to the folder asked about: empty, or ending in a slash. */
  readonly prefix: string;
  readonly shallow: boolean;
}

export function findRepository(cwd: string): Repository | undefined {
  const questions = ['--show-toplevel', '--absolute-git-dir', '--show-prefix', '--is-shallow-repository'];
  const [topLevel, gitDir, prefix = '', shallow] =
    tryGit(cwd, ['rev-parse', ...questions])?.split('\n') ?? [];
  if (!topLevel || !gitDir) return undefined;
  return { topLevel: resolve(topLevel), gitDir: resolve(gitDir), prefix, shallow: shallow === 'true' };
}

/** Git's own words when it finds a repository but will not use it, as when `safe.directory` does not list it. */
export function gitRefusal(cwd: string): string | undefined {
  try {
    // In English, to tell its answers apart.
    git(cwd, ['rev-parse', '--show-toplevel'], { env: { LC_ALL: 'C' } });
    return undefined;
  } catch (error) {
    const said = /fatal: ([^]*)/.exec((error as Error).message)?.[1];
    return said?.startsWith('not a git repository (or any') ? undefined : said?.replace(/\s+/g, ' ');
  }
}

/** Spares a child process in the usual case. */
export function gitDirOf(root: string): string | undefined {
  return existsSync(join(root, '.git/HEAD')) ? join(root, '.git') : findRepository(root)?.gitDir;
}

/** For a command or flag, called `user` in an error, that has no meaning without git. */
export function requireRepository(root: string, user: string): Repository {
  const repository = findRepository(root);
  const env = { GIT_LITERAL_PATHSPECS: '0' };
  const isIgnored = repository?.prefix && tryGit(root, ['check-ignore', '.'], { env });
  if (repository && !isIgnored) return repository;
  const refusal = gitRefusal(root);
  if (refusal) throw new UserError(`Git refuses this repository: ${refusal}`, 'Do as git says.');
  if (tryGit(root, ['--version']) === undefined)
    throw new UserError(`${user} needs git, which is not installed.`, 'Install git.');
  const state = repository
    ? `is ignored by the repository at ${repository.topLevel}`
    : 'is not in a repository';
  throw new UserError(`${user} needs git, and ${root} ${state}.`, 'Run `git init` and commit first.');
}

/** Tells the files that a sparse checkout leaves out, which are missing but not deleted. Asks git at most once. */
export function sparseFiles(root: string): (path: string) => boolean {
  let entries: Set<string> | undefined;
  return (path) =>
    !existsSync(join(root, path)) &&
    (entries ??= new Set(splitNul(tryGit(root, ['ls-files', '-t', '-z'])))).has(`S ${path}`);
}

/** Undefined on a detached HEAD. */
export function currentBranch(cwd: string): string | undefined {
  return tryGit(cwd, ['symbolic-ref', '--quiet', 'HEAD'])
    ?.trim()
    .replace(/^refs\/heads\//, '');
}

/** Undefined before the first commit. */
export function headCommit(cwd: string): string | undefined {
  return tryGit(cwd, ['rev-parse', '--quiet', '--verify', 'HEAD^{commit}'])?.trim();
}

const OPERATIONS = [
  ['rebase-apply/applying', 'am'],
  ['rebase-merge', 'rebase'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
  ['sequencer', 'cherry-pick'],
] as const;

/** The git command, such as "merge", that is waiting to be finished. */
export function operationInProgress({ gitDir }: Repository): string | undefined {
  return OPERATIONS.find(([marker]) => existsSync(join(gitDir, marker)))?.[1];
}

export interface FileStatus {
  readonly staged: boolean;
  /** Differs from the index, or is untracked. */
  readonly unstaged: boolean;
  readonly untracked: boolean;
}

/** The files under `root` that differ from HEAD, by their path from `root`. */
export function changedFiles(root: string, { prefix }: Repository): Map<string, FileStatus> {
  const flags = ['--porcelain=v1', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=all'];
  return new Map(
    splitNul(git(root, ['status', ...flags, '--', '.'])).map((entry) => [
      entry.slice(3 + prefix.length),
      {
        staged: !' ?'.includes(entry.charAt(0)),
        unstaged: entry.charAt(1) !== ' ',
        untracked: entry.startsWith('?'),
      },
    ]),
  );
}
