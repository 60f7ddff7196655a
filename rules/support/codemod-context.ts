import { join } from 'node:path';
import type { Snapshot } from '../../codemods/engine/contract.js';
import type { Thresholds } from '../../codemods/smells/finding.js';
import { WarmCompiler } from '../../src/project/compiler/warm.js';
import { listFiles } from '../../src/project/scan/listing.js';
import { stampOf } from '../../src/project/scan/live-index.js';
import { readSourceFile } from '../../src/project/scan/read.js';
import { OriginalFiles } from '../../src/project/snapshot/original-files.js';
import type { LintedFile } from './linted-file.js';

/** In a run through many files, the disk is looked at again this often. */
const RECHECK_MS = 2000;

/** The compiler and the index of a project's words, which cost too much to make for each file. */
class LiveProject {
  readonly compiler: WarmCompiler;
  private index: { readonly stamps: string; readonly files: OriginalFiles } | undefined;
  private checkedAt = -Infinity;
  private readonly servedSinceCheck = new Set<string>();

  constructor(readonly root: string) {
    this.compiler = new WarmCompiler(root);
  }

  /** A file that comes round again belongs to a new run, or is open in an editor. */
  filesFor(path: string): OriginalFiles {
    const { root, servedSinceCheck: served } = this;
    if (!this.index || served.has(path) || performance.now() - this.checkedAt > RECHECK_MS) {
      const stamps = listFiles(root)
        .files.map((file) => file + stampOf(join(root, file)))
        .join();
      if (this.index?.stamps !== stamps) this.index = { stamps, files: new OriginalFiles(root) };
      this.checkedAt = performance.now();
      served.clear();
    }
    served.add(path);
    return this.index.files;
  }
}

let latest: LiveProject | undefined;

/** The project as it is on disk, with the linted text in its file's place. */
export function codemodContext(
  { root, source }: LintedFile,
  thresholds: Thresholds,
  isTyped: boolean,
): Snapshot {
  const project = latest?.root === root ? latest : (latest = new LiveProject(root));
  const texts = new Map<string, string | undefined>([[source.path, source.text]]);
  const read = (path: string): string | undefined => {
    if (!texts.has(path)) texts.set(path, readSourceFile(root, path)?.text);
    return texts.get(path);
  };
  let known: OriginalFiles | undefined;
  const files = (): OriginalFiles => (known ??= project.filesFor(source.path));
  return {
    thresholds,
    read,
    types: isTyped ? project.compiler.get().typesOf(read) : undefined,
    resolve: (...request) => files().resolve(...request),
    filesWith: (word) => files().filesWith(word),
    mentions: (word) => source.text.includes(word) || files().mentions(word),
  };
}
