import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Criteria, FileResult } from './analyse.js';
import { hashOf, ResultCache } from './cache.js';
import type { Overlay } from './discover.js';
import { readBytes } from './read.js';

/** Writing the whole cache costs more than analysing less than this share of the source again. */
const WORTH_SAVING = 0.03;

export interface Job {
  readonly path: string;
  readonly content: string | Uint8Array;
}

export interface BatchOptions {
  readonly root: string;
  readonly criteria: Criteria;
  readonly overlay?: Overlay;
  readonly cache?: boolean;
}

/** Reads files and answers what it can from the cache. The caller analyses `jobs`, here or on other threads. */
export class Batch {
  readonly jobs: Job[] = [];
  private readonly results = new Map<string, FileResult>();
  private readonly hashes = new Map<string, string>();
  private size = 0;
  private readonly cache: ResultCache | undefined;

  constructor(
    paths: readonly string[],
    private readonly options: BatchOptions,
  ) {
    const { root, criteria, overlay, cache } = options;
    this.cache = cache && paths.length > 0 ? new ResultCache(root, criteria) : undefined;
    for (const path of paths) {
      const content = overlay?.get(path) ?? readBytes(root, path);
      if (typeof content === 'string' || content instanceof Uint8Array) this.add({ path, content });
      else this.results.set(path, content);
    }
  }

  private add(job: Job): void {
    this.size += job.content.length;
    const hash = this.cache ? hashOf(job.content) : '';
    const known = this.cache?.get(job.path, hash);
    if (known) return void this.results.set(job.path, known);
    this.hashes.set(job.path, hash);
    this.jobs.push(job);
  }

  /** Takes the results of `jobs`, and gives those of every file. */
  finish(fresh: readonly FileResult[]): Map<string, FileResult> {
    for (const result of fresh) {
      this.results.set(result.path, result);
      this.cache?.set(this.hashes.get(result.path) ?? '', result);
    }
    return this.results;
  }

  /** Best called after the clone search, whose traces are saved too. */
  save(): void {
    const fresh = this.jobs.reduce((sum, job) => sum + job.content.length, 0);
    if (fresh <= this.size * WORTH_SAVING) return;
    this.cache?.save((path) => this.results.has(path) || existsSync(join(this.options.root, path)));
  }
}
