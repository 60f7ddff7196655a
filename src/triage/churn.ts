import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { splitNul, tryGit } from '../workspace/git.js';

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

/** One `git log` for all files. Outside git, and before the first commit, there is no history. */
export function readChurn(root: string): Churn {
  const answers = tryGit(root, ['rev-parse', '--is-shallow-repository', '--git-path', 'objects/pack']);
  if (answers === undefined) return { commits: new Map(), shallow: false };
  const [shallow, packFolder = ''] = answers.split('\n');
  // Judging how alike two files are would make a partial clone download them.
  const renames = isPartialClone(resolve(root, packFolder)) ? '-M100%' : '-M';
  const flags = ['--since=1.year.ago', '--no-merges', '--root', '--relative', '--name-status', renames, '-z'];
  const log = tryGit(root, ['log', ...flags, '--format=', '--no-notes', 'HEAD', '--']);
  return { commits: countCommits(log), shallow: shallow === 'true' };
}
