import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ToolError } from '../llm/tool.js';
import { readSourceFile } from '../project/scan/read.js';
import { makePatch, type FileEdit } from '../project/workspace/patch.js';
import type { State } from './state.js';

type Entry = State['draft'][number];

/** The project as the request has changed it so far. It lives in the state; no original is ever written. */
export class PendingFiles {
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
    return entry ? (entry.before ?? undefined) : readSourceFile(this.root, path)?.text;
  };

  readonly read = (path: string): string | undefined => {
    const entry = this.entryAt(path);
    return entry ? (entry.after ?? undefined) : this.original(path);
  };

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

  private open(path: string): Entry {
    const file = readSourceFile(this.root, path);
    if (existsSync(join(this.root, path)) && file?.encoding.charset !== 'utf-8') {
      throw new ToolError(`${path} is not UTF-8 text, so no patch can carry a change to it.`);
    }
    return { path, before: file?.text ?? null, after: null, bom: file?.encoding.bom ?? false };
  }
}
