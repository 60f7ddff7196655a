import { join } from 'node:path';
import { listFiles } from '../scan/listing.js';
import { foldersOf, stampOf } from '../scan/live-index.js';
import { ProjectCompiler } from './oracle.js';

/** What a compiler reads once, in any folder. */
const SET_UP = ['tsconfig.json', 'tsconfig.base.json', 'tsconfig.app.json', 'jsconfig.json', 'package.json'];

/** One of these changes with every install. */
const INSTALLED = ['node_modules/.package-lock.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock'];

/** One compiler for a process that lives on. It sees edits to source by itself; any other change replaces it. */
export class WarmCompiler {
  private current: { readonly setUp: string; readonly compiler: ProjectCompiler } | undefined;

  constructor(private readonly root: string) {}

  get(): ProjectCompiler {
    const { root } = this;
    const { files } = listFiles(root);
    const configs = [...foldersOf(files)].flatMap((folder) => SET_UP.map((name) => join(folder, name)));
    const stamps = [...configs, ...INSTALLED].map((path) => stampOf(join(root, path))).filter(Boolean);
    // A declaration file counts though nothing imports it.
    const setUp = [...stamps, ...files.filter((path) => /\.d\.[cm]?ts$/.test(path))].join();
    if (this.current?.setUp !== setUp) this.current = { setUp, compiler: new ProjectCompiler(root) };
    return this.current.compiler;
  }
}
