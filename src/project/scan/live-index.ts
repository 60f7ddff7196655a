import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../../../codemods/smells/finding.js';
import { analyseFile, type Analysed, type Criteria, type FileResult } from './analyse.js';
import { Batch } from './batch.js';
import { clonesAmong } from './clones.js';
import { discoverFiles } from './discover.js';
import { Exclusions } from './exclusions.js';
import { folderOf } from './paths.js';
import { readSourceFile } from './read.js';
import { isSkipped } from './skipped.js';
import { packageFinder } from './workspaces.js';

/** Looking for changes on disk may take one part in this many of the time that passes. */
const CHECK_SHARE = 100;
/** A file in a folder that had no source before shows in no stamp, so now and then all are listed afresh. */
const RELIST_AFTER_MS = 30_000;
/** For fewer files, a cache on disk saves too little to be worth leaving behind. */
const CACHE_FROM = 100;

export interface PackageClones {
  readonly files: readonly Analysed[];
  readonly clones: readonly Finding[];
}

export function stampOf(file: string): string {
  try {
    const { mtimeMs, ctimeMs, size, ino } = statSync(file);
    return `${mtimeMs} ${ctimeMs} ${size} ${ino}`;
  } catch {
    return '';
  }
}

export function foldersOf(paths: readonly string[]): Set<string> {
  const folders = new Set(['']);
  for (const path of paths) {
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  }
  return folders;
}

/** The clones of a project as it is on disk, for a process that lives on while files change. Synchronous. */
export class LiveIndex {
  private packages = new Map<string, string[]>();
  private packageOf: (path: string) => string = () => '';
  private folderStamps = new Map<string, string>();
  private listedAt = -Infinity;
  private nextCheck = 0;
  private readonly askedSinceCheck = new Set<string>();
  private readonly results = new Map<string, { stamp: string; result: FileResult }>();
  private readonly clones = new Map<string, PackageClones>();

  constructor(
    private readonly root: string,
    private readonly ignore: readonly string[],
    private readonly criteria: Criteria,
  ) {}

  /** The clones in the package of `path`, with `text` in that file's place. */
  clonesAround(path: string, text: string): PackageClones {
    // A file that comes round again belongs to a new run, or is open in an editor.
    if (this.askedSinceCheck.has(path) || performance.now() >= this.nextCheck) this.check();
    this.askedSinceCheck.add(path);
    const folder = this.packageOf(path);
    const known = this.clones.get(folder);
    if (known && this.isSaved(path, text)) return known;

    const paths = this.packages.get(folder) ?? [];
    const batch = this.load(paths.filter((file) => !this.results.has(file)));
    const onDisk = paths.flatMap((file) => this.results.get(file)?.result ?? []);
    const isSaved = this.isSaved(path, text);
    const others = onDisk.filter((file) => file.path !== path);
    const clones = this.search(isSaved ? onDisk : [...others, analyseFile(path, text, this.criteria)]);
    if (isSaved) this.clones.set(folder, clones);
    batch.save();
    return clones;
  }

  private isSaved(path: string, text: string): boolean {
    const { root, results } = this;
    return (
      results.get(path)?.stamp === stampOf(join(root, path)) && readSourceFile(root, path)?.text === text
    );
  }

  private search(results: readonly FileResult[]): PackageClones {
    const files = results.filter((result): result is Analysed => !isSkipped(result));
    return { files, clones: clonesAmong(files, this.criteria) };
  }

  private load(missing: readonly string[]): Batch {
    const { root, criteria } = this;
    const stamps = new Map(missing.map((path) => [path, stampOf(join(root, path))]));
    const batch = new Batch(missing, { root, criteria, cache: missing.length >= CACHE_FROM });
    const fresh = batch.finish(batch.jobs.map((job) => analyseFile(job.path, job.content, criteria)));
    for (const [path, result] of fresh) this.results.set(path, { stamp: stamps.get(path) ?? '', result });
    return batch;
  }

  private check(): void {
    const started = performance.now();
    const changed = ([path, stamp]: [string, string]): boolean => stampOf(join(this.root, path)) !== stamp;
    const mustList = started - this.listedAt > RELIST_AFTER_MS || [...this.folderStamps].some(changed);
    for (const [path, { stamp }] of this.results) {
      if (!changed([path, stamp])) continue;
      this.results.delete(path);
      this.clones.clear();
    }
    this.askedSinceCheck.clear();
    this.nextCheck = started + (performance.now() - started) * CHECK_SHARE;
    if (mustList) this.list();
  }

  private list(): void {
    const { root, ignore } = this;
    const { files } = discoverFiles(root, new Exclusions({ root, ignore }));
    const before = JSON.stringify([...this.packages]);
    this.packageOf = packageFinder(root);
    this.packages = new Map(files.map((path) => [this.packageOf(path), []]));
    for (const path of files) this.packages.get(this.packageOf(path))?.push(path);
    if (JSON.stringify([...this.packages]) !== before) this.clones.clear();
    const listed = new Set(files);
    for (const path of this.results.keys()) if (!listed.has(path)) this.results.delete(path);
    this.folderStamps = new Map([...foldersOf(files)].map((folder) => [folder, stampOf(join(root, folder))]));
    this.listedAt = performance.now();
  }
}
