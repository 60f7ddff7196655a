import { existsSync, readdirSync, type Dirent } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Ignore } from 'ignore';
import { splitNul, tryGit } from '../workspace/git.js';
import { mayHoldScripts } from './paths.js';
import { readSourceFile } from './read.js';
import { leftOut, unreadable, type Skipped } from './skipped.js';

const require = createRequire(import.meta.url);

export interface Listing {
  /** Files that may hold scripts, and that git does not ignore. Some may be links, or deleted. */
  readonly files: string[];
  readonly skipped: Skipped[];
}

const GITLINK_MODE = '160000';

function listByGit(root: string): Listing | undefined {
  const list = (...flags: string[]): string[] => splitNul(tryGit(root, ['ls-files', '-z', ...flags]));
  const untracked = ['--others', '--exclude-standard', '--exclude=node_modules'];
  const entries = list('-t', '--stage', ...untracked);
  // There is no repository, or the one around the project ignores all of it.
  if (entries.length === 0) return undefined;
  const files = new Set<string>();
  const submodules: Skipped[] = [];
  for (const entry of entries) {
    const path = entry.slice(entry.startsWith('?') ? 2 : entry.indexOf('\t') + 1);
    if (path.endsWith('/')) submodules.push(leftOut(path, 'submodule'));
    else if (!entry.startsWith('?') && entry.startsWith(GITLINK_MODE, 2))
      submodules.push(leftOut(`${path}/`, 'submodule'));
    else if (mayHoldScripts(path)) files.add(path);
  }
  let ignored: Skipped[] | undefined;
  return {
    files: [...files],
    // Most callers want only the files, and are spared a second run of git.
    get skipped() {
      ignored ??= list(...untracked, '--ignored', '--directory')
        .filter((path) => path.endsWith('/') || mayHoldScripts(path))
        .map((path) => leftOut(path, 'git-ignored'));
      return [...submodules, ...ignored];
    },
  };
}

interface IgnoreFile {
  /** Empty, or ending in a slash. */
  readonly prefix: string;
  readonly rules: Ignore;
}

function isIgnored(path: string, ignoreFiles: readonly IgnoreFile[]): boolean {
  const verdicts = ignoreFiles.map(({ prefix, rules }) => rules.test(path.slice(prefix.length)));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** Does without git what git would: heeds .gitignore files, and enters no link and no other repository. */
class Walk implements Listing {
  readonly files: string[] = [];
  readonly skipped: Skipped[] = [];

  constructor(private readonly root: string) {
    this.enter('', []);
  }

  private enter(prefix: string, inherited: readonly IgnoreFile[]): void {
    let entries: Dirent[] = [];
    try {
      entries = readdirSync(join(this.root, prefix), { withFileTypes: true });
    } catch (error) {
      this.skipped.push(unreadable(prefix, error));
    }
    const ignoreFiles = [...inherited];
    if (entries.some(({ name }) => name === '.gitignore')) {
      const rules = (require('ignore') as (options: object) => Ignore)({
        ignorecase: false,
        allowRelativePaths: true,
      });
      ignoreFiles.push({
        prefix,
        rules: rules.add(readSourceFile(this.root, `${prefix}.gitignore`)?.text ?? ''),
      });
    }
    for (const entry of entries) if (entry.name !== '.git') this.take(entry, prefix, ignoreFiles);
  }

  private take(entry: Dirent, prefix: string, ignoreFiles: readonly IgnoreFile[]): void {
    const isFolder = entry.isDirectory();
    const path = prefix + entry.name + (isFolder ? '/' : '');
    if (!isFolder && !mayHoldScripts(path)) return;
    if (entry.name === 'node_modules' || isIgnored(path, ignoreFiles))
      this.skipped.push(leftOut(path, 'git-ignored'));
    else if (!isFolder) this.files.push(path);
    else if (existsSync(join(this.root, path, '.git'))) this.skipped.push(leftOut(path, 'submodule'));
    else this.enter(path, ignoreFiles);
  }
}

export function listFiles(root: string): Listing {
  return listByGit(root) ?? new Walk(root);
}
