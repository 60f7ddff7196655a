import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ToolError } from '../llm/tool.js';
import { readSourceFile, type SourceFile } from '../project/scan/read.js';
import { makePatch, type FileEdit } from '../project/workspace/patch.js';
import type { State } from './state.js';

type Entry = State['draft'][number];

/** The project as the request has changed it so far. It lives in the state; no original is ever written. */
export class PendingFiles {
  private held = new Map<string, SourceFile | undefined>();

  constructor(
    private readonly root: string,
    private readonly state: Pick<State, 'draft'>,
  ) {}

  get entries(): readonly Entry[] {
    return this.state.draft;
  }

  get paths(): string[] {
    return this.entries.map(({ path }) => path);
  }

  readonly original = (path: string): string | undefined => {
    const entry = this.entryAt(path);
    return entry ? (entry.before ?? undefined) : this.onDisk(path)?.text;
  };

  readonly read = (path: string): string | undefined => {
    const entry = this.entryAt(path);
    return entry ? (entry.after ?? undefined) : this.original(path);
  };

  /**
   * While `work` runs, these files read as they do now. A model writes from the text that it was shown, so a save
   * in between must count as outdating the draft, and not as its starting point.
   */
  async holding<Result>(paths: readonly string[], work: () => Promise<Result>): Promise<Result> {
    this.held = new Map(paths.map((path) => [path, readSourceFile(this.root, path)]));
    try {
      return await work();
    } finally {
      this.held.clear();
    }
  }

  /** Null removes the file. */
  write(path: string, after: string | null): void {
    const entry = { ...(this.entryAt(path) ?? this.open(path)), after };
    this.revert(path);
    if (entry.before !== after)
      this.state.draft = [...this.entries, entry].sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  revert(path: string): void {
    this.state.draft = this.entries.filter((entry) => entry.path !== path);
  }

  /** As the files stand on disk: with their byte order marks. */
  edits(): FileEdit[] {
    return this.entries.map(({ path, before, after, bom }) => {
      const marked = (text: string | null): string | undefined =>
        text === null ? undefined : (bom ? '\uFEFF' : '') + text;
      return { path, before: marked(before), after: marked(after) };
    });
  }

  patch(prefix = ''): string {
    return makePatch(this.edits(), prefix);
  }

  /** The originals that someone has saved since the draft took them up. */
  outdated(): string[] {
    const stale = this.entries.filter(
      ({ path, before }) => (readSourceFile(this.root, path)?.text ?? null) !== before,
    );
    return stale.map(({ path }) => path);
  }

  private entryAt(path: string): Entry | undefined {
    return this.entries.find((entry) => entry.path === path);
  }

  private onDisk(path: string): SourceFile | undefined {
    return this.held.has(path) ? this.held.get(path) : readSourceFile(this.root, path);
  }

  private open(path: string): Entry {
    if (existsSync(join(this.root, path)) && readSourceFile(this.root, path)?.encoding.charset !== 'utf-8') {
      throw new ToolError(`${path} is not UTF-8 text, so no patch can carry a change to it.`);
    }
    const file = this.onDisk(path);
    return { path, before: file?.text ?? null, after: null, bom: file?.encoding.bom ?? false };
  }
}
