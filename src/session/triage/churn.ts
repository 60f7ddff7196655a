import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { writeAtomically } from '../../project/workspace/atomic-write.js';
import { splitNul, tryGit } from '../../project/workspace/git.js';

const CACHE_FILE = 'refactor-trigger/churn.json';
const CACHE_FORMAT = 1;

export interface Churn {
  /** Commits in the last year, by each file's present path. */
  readonly commits: ReadonlyMap<string, number>;
  readonly shallow: boolean;
}

/** Reads `git log --name-status -z`, newest first, crediting a renamed file with its earlier commits. */
function countCommits(log: string | undefined): Map<string, number> {
  const commits = new Map<string, number>();
  const presentPath = new Map<string, string>();
  const fields = splitNul(log).values();
  for (const status of fields) {
    const before = status.trim().startsWith('R') ? fields.next().value : undefined;
    const after = fields.next().value ?? '';
    const path = presentPath.get(after) ?? after;
    commits.set(path, (commits.get(path) ?? 0) + 1);
    if (before !== undefined) presentPath.set(before, path);
  }
  return commits;
}

function isPartialClone(packFolder: string): boolean {
  return existsSync(packFolder) && readdirSync(packFolder).some((name) => name.endsWith('.promisor'));
}

function logCommits(root: string, packFolder: string): Map<string, number> {
  // Judging how alike two files are would make a partial clone download them.
  const renames = isPartialClone(packFolder) ? '-M100%' : '-M';
  const flags = ['--since=1.year.ago', '--no-merges', '--root', '--relative', '--name-status', renames, '-z'];
  return countCommits(tryGit(root, ['log', ...flags, '--format=', '--no-notes', 'HEAD', '--']));
}

/** A year of a busy repository takes seconds to read, and is the same all day for one commit. */
function cached(file: string, key: string, count: () => Map<string, number>): Map<string, number> {
  try {
    const stored = JSON.parse(readFileSync(file, 'utf8')) as { key: string; commits: [string, number][] };
    if (stored.key === key) return new Map(stored.commits);
  } catch {
    // A cache that is missing or damaged only costs time.
  }
  const commits = count();
  try {
    writeAtomically(file, JSON.stringify({ key, commits: [...commits] }));
  } catch {
    // So does a folder that cannot be written to.
  }
  return commits;
}

/** One `git log` for all files. Outside git, and before the first commit, there is no history. */
export function readChurn(root: string, cache = false): Churn {
  const questions = [
    '--is-shallow-repository',
    '--git-path',
    'objects/pack',
    '--git-path',
    CACHE_FILE,
    'HEAD',
  ];
  const answers = tryGit(root, ['rev-parse', ...questions, '--']);
  if (answers === undefined) return { commits: new Map(), shallow: false };
  const [isShallow, packFolder = '', cacheFile = '', head] = answers.split('\n');
  const shallow = isShallow === 'true';
  const count = (): Map<string, number> => logCommits(root, resolve(root, packFolder));
  const key = [CACHE_FORMAT, head, new Date().toISOString().slice(0, 10), root].join(' ');
  return { commits: cache && !shallow ? cached(resolve(root, cacheFile), key, count) : count(), shallow };
}
