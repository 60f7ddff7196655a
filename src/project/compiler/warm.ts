import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { isRecord, readJsonFile } from '../config/decode.js';
import { listFiles, type Listing } from '../scan/listing.js';
import { foldersOf, stampOf } from '../scan/live-index.js';
import { ProjectCompiler } from './oracle.js';

/** What a compiler reads once, in any folder. */
const SET_UP = /^([tj]sconfig(\..+)?|package)\.json$/;

/** One of these changes with every install. */
const INSTALLED = ['node_modules/.package-lock.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock'];

/** A fault in a config is the compiler's to report. */
function basesOf(config: string): string[] {
  try {
    const content = readJsonFile(config);
    const bases = isRecord(content) ? [content.extends ?? []].flat() : [];
    return bases.map((base) => createRequire(config).resolve(String(base)));
  } catch {
    return [];
  }
}

/** With all that they extend. */
function setUpFiles(folders: readonly string[]): string[] {
  const files = new Set(
    folders.filter(stampOf).flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => SET_UP.test(name))
        .map((name) => join(folder, name)),
    ),
  );
  for (const file of files) for (const base of basesOf(file)) files.add(base);
  return [...files];
}

/** One compiler for a process that lives on. It sees edits to source by itself; any other change replaces it. */
export class WarmCompiler {
  private current: { readonly setUp: string; readonly compiler: ProjectCompiler } | undefined;

  constructor(private readonly root: string) {}

  get({ files }: Listing = listFiles(this.root)): ProjectCompiler {
    const { root } = this;
    const configs = setUpFiles([...foldersOf(files)].map((folder) => join(root, folder)));
    const stamps = [...configs, ...INSTALLED.map((path) => join(root, path))].map(stampOf).filter(Boolean);
    // A declaration file counts though nothing imports it.
    const setUp = [...stamps, ...files.filter((path) => /\.d\.[cm]?ts$/.test(path))].join();
    if (this.current?.setUp !== setUp) this.current = { setUp, compiler: new ProjectCompiler(root) };
    return this.current.compiler;
  }
}
