import { join } from 'node:path';
import type { Resolve } from '../../../codemods/syntax/modules/files.js';
import { createResolver } from '../resolver.js';
import { decodeSource, encodeSource } from '../encoding.js';
import { listFiles, type Listing } from '../scan/listing.js';
import { readSourceFile, type SourceFile } from '../scan/read.js';
import { hashOf, hashOnDisk } from '../journal/replace.js';
import type { FileWrite } from '../journal/transaction.js';
import { makePatch, type FileEdit } from '../workspace/patch.js';
import { isOtherComponent, isSourcePath } from '../scan/paths.js';
import { basePackagesOf, scriptsOf } from './base-packages.js';

export function wordsIn(text: string): string[] {
  return text.match(/[\p{ID_Continue}$]+/gu) ?? [];
}

const wordIndexes = new WeakMap<Listing, Map<string, string[]>>();

/** The project's files as the run first read them, whatever the disk holds later. */
export class OriginalFiles {
  private readonly files = new Map<string, SourceFile | undefined>();
  private pathsByWord: Map<string, string[]> | undefined;
  private inheritedWords: Set<string> | undefined;
  readonly resolve: Resolve;

  /** `overlay` holds contents that stand in for the disk's; null for a file that counts as absent. Runs with one `listing` share an index. */
  constructor(
    readonly root: string,
    overlay: ReadonlyMap<string, Uint8Array | null> = new Map(),
    private readonly listing?: Listing,
  ) {
    this.resolve = createResolver(root);
    for (const [path, bytes] of overlay) {
      const decoded = bytes && decodeSource(bytes);
      this.files.set(
        path,
        decoded && 'text' in decoded ? { ...decoded, bytes: Buffer.from(bytes) } : undefined,
      );
    }
  }

  get(path: string): SourceFile | undefined {
    if (!this.files.has(path)) this.files.set(path, readSourceFile(this.root, path));
    return this.files.get(path);
  }

  /** The source files that hold the word, tests and ignored files included. Reads them all, once. */
  filesWith(word: string): readonly string[] {
    return (this.pathsByWord ??= this.indexWords()).get(word) ?? [];
  }

  /** Also in a package whose class the project extends: a new method must not override one of that class. */
  mentions(word: string): boolean {
    return this.filesWith(word).length > 0 || (this.inheritedWords ??= this.indexBasePackages()).has(word);
  }

  private indexBasePackages(): Set<string> {
    const folders = this.filesWith('extends').flatMap((path) =>
      basePackagesOf(join(this.root, path), readSourceFile(this.root, path)?.text ?? ''),
    );
    const words = new Set<string>();
    for (const folder of new Set(folders))
      for (const text of scriptsOf(folder)) for (const word of wordsIn(text)) words.add(word);
    return words;
  }

  private indexWords(): Map<string, string[]> {
    const listing = this.listing ?? listFiles(this.root);
    const known = wordIndexes.get(listing);
    if (known) return known;
    const index = new Map<string, string[]>();
    for (const path of listing.files.filter((each) => isSourcePath(each) || isOtherComponent(each))) {
      const file = this.files.get(path) ?? readSourceFile(this.root, path);
      for (const word of new Set(wordsIn(file?.text ?? '')))
        if (!index.get(word)?.push(path)) index.set(word, [path]);
    }
    wordIndexes.set(listing, index);
    return index;
  }

  isUtf16(path: string): boolean {
    return this.get(path)?.encoding.charset.startsWith('utf-16') === true;
  }

  isStillOnDisk(path: string): boolean {
    return hashOnDisk(this.root, path) === hashOf(this.get(path)?.bytes);
  }

  /** The text in the encoding that the file was saved in. */
  toWrite(path: string, text: string): FileWrite {
    const original = this.get(path);
    return { path, original: original?.bytes, bytes: encodeSource(text, original?.encoding) };
  }

  patch(edits: readonly FileEdit[], prefix = ''): string {
    const marked = edits.map(({ path, before, after }) => {
      const mark = this.get(path)?.encoding.bom ? '\uFEFF' : '';
      return { path, before: before && mark + before, after: after && mark + after };
    });
    return makePatch(marked, prefix);
  }
}
