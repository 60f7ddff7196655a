import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import type { ProjectState } from '../snapshot/project-state.js';
import { findUp, holds } from './project-tools.js';

/** Tools follow a link to a config, and would then take the real folder for the project. */
const CONFIG = /^\.(\w*ignore|editorconfig)$|\.jsonc?$|\.config\.[cm]?[jt]s$/;

function mirrorFolder(folder: string, copy: string, skipped: ReadonlySet<string>): void {
  mkdirSync(copy, { recursive: true });
  for (const name of holds(folder, ['.']) ? readdirSync(folder) : []) {
    const [from, to] = [join(folder, name), join(copy, name)];
    const stats = skipped.has(from) ? undefined : statSync(from, { throwIfNoEntry: false });
    if (name === '.git') mkdirSync(to);
    else if (stats?.isDirectory()) symlinkSync(from, to, 'junction');
    else if (stats?.isFile() && (CONFIG.test(name) || process.platform === 'win32')) copyFileSync(from, to);
    else if (stats?.isFile()) symlinkSync(from, to);
  }
}

/**
 * For tools that read only from the disk: lays out the repository as `revision` has it, mostly by links, and gives
 * `use` the place of each real path in it. `paths` are real files there, which a tool may write to.
 */
export function withMirror<T>(
  { root, folder: home }: { readonly root: string; readonly folder: string },
  revision: ProjectState,
  paths: readonly string[],
  use: (mirrored: (real: string) => string) => T,
): T {
  const top = findUp(root, (folder) => holds(folder, ['.git'])) ?? (home.length < root.length ? home : root);
  const files = new Map(
    [...revision.texts.keys(), ...paths].map((path) => [join(root, path), revision.read(path)]),
  );
  const folders = new Set([top]);
  for (const file of files.keys())
    for (let folder = dirname(file); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  const copy = realpathSync(mkdtempSync(join(tmpdir(), 'refactor-trigger-lint-')));
  const mirrored = (real: string): string => join(copy, relative(top, real));
  try {
    const skipped = new Set([...folders, ...files.keys()]);
    for (const folder of folders) mirrorFolder(folder, mirrored(folder), skipped);
    for (const [file, text] of files) if (text !== undefined) writeFileSync(mirrored(file), text);
    return use(mirrored);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
