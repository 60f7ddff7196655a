import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ARTIFACTS, artifactPath, artifactsDir } from './artifacts.js';
import { writeAtomically } from './atomic-write.js';
import { findRepository } from './git.js';
import { pathWithin, whyOutOfBounds } from './paths.js';

export interface WorkingCopy {
  /** Absolute. */
  readonly root: string;
  /** For commands that run in the copy: keeps their git from finding the user's repository. */
  readonly env: NodeJS.ProcessEnv;
  /** Undefined content removes the file. Throws for a path that leads out of the copy. */
  write(path: string, content: string | Uint8Array | undefined): void;
  remove(): void;
}

interface Copying {
  readonly from: string;
  readonly to: string;
  readonly excluded: ReadonlySet<string>;
}

/** Folders of node_modules whose entries may lead to the project's own packages. */
const HOLDS_LINKS = /^(@.*|\.bin)$/;
const NEVER_COPIED = new Set(['.git', ARTIFACTS]);
/** Tools write here, so sharing these would change the original. */
const TOOL_CACHE = /^\.(cache|vite.*|tmp)$/;

/** A link to one of the project's own files leads to its copy; any other leads where it did. */
function link(path: string, { from, to }: Copying): void {
  const original = join(from, path);
  const target = fs.existsSync(original)
    ? fs.realpathSync(original)
    : resolve(dirname(original), fs.readlinkSync(original));
  const inside = pathWithin(from, target);
  const isOwn = inside !== undefined && !inside.split('/').includes('node_modules');
  const isFolder = fs.statSync(target, { throwIfNoEntry: false })?.isDirectory();
  fs.symlinkSync(isOwn ? join(to, inside) : target, join(to, path), isFolder ? 'junction' : 'file');
}

function linkPackages(folder: string, copying: Copying): void {
  fs.mkdirSync(join(copying.to, folder));
  for (const entry of fs.readdirSync(join(copying.from, folder), { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory() && HOLDS_LINKS.test(entry.name)) linkPackages(path, copying);
    // On Windows the shims in .bin are plain files, and a link to a file takes a privilege.
    else if (entry.isFile()) copyFile(path, copying);
    else if (!TOOL_CACHE.test(entry.name)) link(path, copying);
  }
}

function copyFile(path: string, { from, to }: Copying): void {
  fs.copyFileSync(join(from, path), join(to, path), fs.constants.COPYFILE_FICLONE);
  // Build tools, and our own test for a stale build, go by these times.
  const { atimeMs, mtimeMs } = fs.statSync(join(from, path));
  fs.utimesSync(join(to, path), atimeMs / 1000, mtimeMs / 1000);
}

function copyFolder(folder: string, copying: Copying): void {
  fs.mkdirSync(join(copying.to, folder), { recursive: true });
  for (const entry of fs.readdirSync(join(copying.from, folder), { withFileTypes: true })) {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    if (NEVER_COPIED.has(entry.name) || copying.excluded.has(path)) continue;
    if (entry.isSymbolicLink()) link(path, copying);
    else if (entry.isFile()) copyFile(path, copying);
    else if (entry.isDirectory()) (entry.name === 'node_modules' ? linkPackages : copyFolder)(path, copying);
  }
}

/** Removes the copies and coverage data that a killed run left. Call it only under the lock. */
export function clearScratch(root: string): void {
  if (!fs.existsSync(artifactPath(root, 'scratch'))) return;
  fs.rmSync(artifactsDir(root, 'scratch'), { recursive: true, force: true, maxRetries: 3 });
}

/** A package of a workspace needs its neighbours and the shared settings above it, so the copy starts there. */
function topOf(root: string): string {
  const top = findRepository(root)?.topLevel ?? root;
  const steps = pathWithin(top, root)?.split('/') ?? [];
  const folders = steps.map((_, depth) => join(top, ...steps.slice(0, depth)));
  return folders.find((folder) => fs.existsSync(join(folder, 'package.json'))) ?? root;
}

/**
 * A copy of the project under `.artifacts/`, with installed packages linked and workspace packages leading to
 * their copies. Other paths may still reach the originals, so only coverage proves that the copy ran.
 */
export function createWorkingCopy(root: string, exclude: readonly string[] = []): WorkingCopy {
  const from = topOf(root);
  const holder = fs.mkdtempSync(join(artifactsDir(root, 'scratch'), 'copy-'));
  const to = join(holder, basename(from));
  const remove = (): void => fs.rmSync(holder, { recursive: true, force: true, maxRetries: 3 });
  try {
    const excluded = new Set(exclude.flatMap((path) => pathWithin(from, resolve(root, path)) ?? []));
    copyFolder('', { from, to, excluded });
  } catch (error) {
    remove();
    throw error;
  }
  const copy = join(to, pathWithin(from, root) ?? '');
  return {
    root: copy,
    // Left to itself, pnpm may find the links out of date, and install through them.
    env: { GIT_CEILING_DIRECTORIES: holder, pnpm_config_verify_deps_before_run: 'false' },
    write(path, content) {
      const fault = whyOutOfBounds(copy, path);
      if (fault) throw new Error(`${path} ${fault}`);
      if (content === undefined) fs.rmSync(join(copy, path), { force: true });
      else writeAtomically(join(copy, path), content);
    },
    remove,
  };
}
