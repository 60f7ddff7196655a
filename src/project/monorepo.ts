import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { defaultLoadersSync } from 'cosmiconfig';
import { globSync } from 'tinyglobby';
import { isRecord, readJsonFile, readTextFile } from './config/decode.js';
import { isSourcePath } from './scan/paths.js';
import { UserError } from './user-error.js';
import { splitNul, tryGit } from './workspace/git.js';
import { pathWithin } from './workspace/paths.js';

export type Manifest = Readonly<Record<string, unknown>>;

export interface Package {
  /** Absolute. */
  readonly folder: string;
  readonly name: string | undefined;
  readonly manifest: Manifest;
}

const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

export function packageIn(folder: string): Package {
  const path = join(folder, 'package.json');
  const content = existsSync(path) ? readJsonFile(path) : undefined;
  const manifest = isRecord(content) ? content : {};
  return { folder, name: typeof manifest.name === 'string' ? manifest.name : undefined, manifest };
}

function readYamlFile(path: string): unknown {
  const text = readTextFile(path);
  try {
    return defaultLoadersSync['.yaml'](path, text);
  } catch (error) {
    throw new UserError((error as Error).message, 'Correct the file.');
  }
}

/** Undefined for a folder that is not the top of a workspace. */
function memberPatterns(folder: string): string[] | undefined {
  const pnpm = join(folder, 'pnpm-workspace.yaml');
  const declared: unknown = existsSync(pnpm) ? readYamlFile(pnpm) : packageIn(folder).manifest.workspaces;
  const list = isRecord(declared) ? declared.packages : declared;
  return Array.isArray(list) ? list.map(String) : undefined;
}

function entryPointsIn(value: unknown): string[] {
  if (typeof value === 'string') return /\.[cm]?js$/.test(value) ? [value] : [];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(entryPointsIn) : [];
}

/** True when what others import from it is no source, but a build that git ignores. */
export function exportsBuild({ folder, manifest }: Package): boolean {
  const input = entryPointsIn([manifest.exports, manifest.main, manifest.module]).join('\0');
  const env = { GIT_LITERAL_PATHSPECS: '0' };
  return input !== '' && tryGit(folder, ['check-ignore', '--stdin', '-z'], { input, env }) !== undefined;
}

function declares({ manifest }: Package, name: string): boolean {
  const lists = DEPENDENCY_FIELDS.map((field) => manifest[field]).filter(isRecord);
  const isAlias = (version: unknown): boolean => String(version).startsWith(`workspace:${name}@`);
  return lists.some((list) => Object.hasOwn(list, name) || Object.values(list).some(isAlias));
}

/**
 * The packages of an npm, pnpm, yarn or bun workspace. Read here, since @manypkg throws on a package.json with a byte
 * order mark, which the package managers take, and so must we.
 */
export class Monorepo {
  private readonly importers = new Map<string, ReadonlySet<Package | undefined>>();

  private constructor(
    /** Absolute. */
    readonly top: string,
    /** Inner folders first, and the top's own package last. */
    private readonly packages: readonly Package[],
  ) {}

  /** The nearest workspace at or above `folder`, within its repository. */
  static around(folder: string): Monorepo | undefined {
    const patterns = memberPatterns(folder);
    if (!patterns) {
      const isTop = dirname(folder) === folder || existsSync(join(folder, '.git'));
      return isTop ? undefined : Monorepo.around(dirname(folder));
    }
    const options = {
      cwd: folder,
      onlyDirectories: true,
      expandDirectories: false,
      ignore: '**/node_modules',
    };
    const folders = [...globSync(patterns, options), ''].map((path) => resolve(folder, path));
    const members = [...new Set(folders)].filter((path) => existsSync(join(path, 'package.json')));
    return new Monorepo(folder, members.sort().reverse().map(packageIn));
  }

  /** The member in exactly this folder. */
  memberAt(folder: string): Package | undefined {
    return this.packages.find((member) => pathWithin(member.folder, folder) === '');
  }

  /** Those that use it, directly or through others. */
  dependentsOf(used: Package): Package[] {
    const found = new Set([used]);
    // A set's iterator also visits what is added on the way.
    for (const { name } of found) {
      if (name === undefined) continue;
      const importers = this.importersOf(name);
      for (const user of this.packages) if (declares(user, name) || importers.has(user)) found.add(user);
    }
    return [...found].slice(1);
  }

  /** Hoisting lets a package import a neighbour that it never declared. */
  private importersOf(name: string): ReadonlySet<Package | undefined> {
    const known = this.importers.get(name);
    if (known) return known;
    const pattern = `(from|import|require)[ (]*['"]${name.replace(/[^\w@/-]/g, '.')}['"/]`;
    const files = splitNul(
      tryGit(this.top, ['grep', '-lzE', '--untracked', '--no-full-name', '-e', pattern]),
    );
    const holderOf = (path: string): Package | undefined =>
      this.packages.find(({ folder }) => pathWithin(folder, join(this.top, path)) !== undefined);
    const importers = new Set(files.filter(isSourcePath).map(holderOf));
    this.importers.set(name, importers);
    return importers;
  }
}
