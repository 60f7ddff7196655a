import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { join, posix } from 'node:path';
import { artifactPath, writeArtifact } from '../workspace/artifacts.js';
import { renameOver } from '../workspace/atomic-write.js';
import { readJournal, writeJournal, type Entry, type Intent, type Journal } from './format.js';
import { noteLaterRun } from './later-run.js';
import { backupName, LAST, PENDING } from './places.js';
import { discardBackups, hasFailed, releaseFiles } from './recover.js';
import { Conflict, hashOf, hashOnDisk, replaceFile } from './replace.js';
import { restoreFiles, type Restoration } from './restore.js';

export interface FileWrite {
  readonly path: string;
  /** What the edit was planned on; undefined for a new file. */
  readonly original: Uint8Array | undefined;
  readonly bytes: Uint8Array;
}

function missingFolders(root: string, path: string): string[] {
  const folder = posix.dirname(path);
  return fs.existsSync(join(root, folder)) ? [] : [folder, ...missingFolders(root, folder)];
}

/**
 * The edits of one run to the user's files. The order of its writes is what makes a kill harmless: first the
 * backup, then the journal with the hash of what is to come, and only then the file.
 */
export class Transaction {
  private readonly journal: Journal;
  private readonly originals = new Map<string, Uint8Array | undefined>();
  /** The hash of what each file held when we last saw it. */
  private readonly current = new Map<string, string | null>();

  constructor(
    private readonly root: string,
    intent: Intent,
  ) {
    const now = new Date().toISOString();
    const id = `${now.replace(/[-:]|\..*/g, '')}-${randomBytes(3).toString('hex')}`;
    const empty = {
      files: [],
      tied: [],
      folders_made: [],
      commits: [],
      keep_backups: false,
      restored: false,
    };
    this.journal = { format_version: 1, id, started_at: now, intent, ...empty };
    this.save();
  }

  /** Makes the tree hold exactly these edits: any other file that was edited before goes back to its original. */
  show(writes: readonly FileWrite[], tied: readonly (readonly string[])[]): void {
    this.assertUntouched();
    for (const write of writes) this.announce(write);
    this.journal.tied = tied.map((group) => [...group]);
    this.save();
    const wanted = new Map([...this.originals, ...writes.map(({ path, bytes }) => [path, bytes] as const)]);
    for (const [path, bytes] of wanted) {
      const [before = null, after] = [this.current.get(path), hashOf(bytes)];
      if (before !== after) replaceFile(this.root, path, before, bytes);
      this.current.set(path, after);
    }
  }

  /** Throws a Conflict if a file that holds an edit of ours was written to by something else. */
  assertUntouched(): void {
    for (const { path, original } of [...this.journal.files]) {
      if (hashOnDisk(this.root, path) === this.current.get(path)) continue;
      if (this.current.get(path) !== original) throw new Conflict(path);
      this.forget(path);
    }
  }

  /** After `finish`, so that `undo` can name them. */
  recordCommits(commits: readonly string[]): void {
    writeJournal(this.root, LAST, { ...this.journal, commits: [...commits] });
  }

  /** Keeps what the tree holds now, as the run that `undo` takes back. `outputDir` is where results went instead. */
  finish(outputDir?: string): void {
    const { root, journal } = this;
    const edited = journal.files.filter(({ path, original }) => this.current.get(path) !== original);
    if (edited.length === 0) {
      this.rollBack({ resumable: false });
      return noteLaterRun(root, outputDir);
    }
    const previous = this.previousRun();
    journal.files = edited;
    this.save();
    renameOver(artifactPath(root, PENDING), artifactPath(root, LAST));
    try {
      if (previous) discardBackups(root, previous);
    } catch {
      // The run is done; old backups that linger harm nothing.
    }
  }

  /** Never throws. With `resumable`, or if a restore fails, the journal stays. */
  rollBack({ resumable }: { resumable: boolean }): Restoration {
    const restoration = restoreFiles(this.root, this.journal, { inMemory: this.originals });
    try {
      if (hasFailed(restoration)) return restoration;
      if (resumable) releaseFiles(this.root, this.journal, restoration);
      else fs.rmSync(artifactPath(this.root, PENDING), { force: true });
      if (restoration.left.length === 0) discardBackups(this.root, this.journal);
    } catch {
      // The files are back. A journal that stays only makes the next run look at them again.
    }
    return restoration;
  }

  /** A file that is back to its original is the user's again. */
  private forget(path: string): void {
    this.journal.files = this.journal.files.filter((entry) => entry.path !== path);
    this.originals.delete(path);
    this.current.delete(path);
  }

  private previousRun(): Journal | undefined {
    try {
      return readJournal(this.root, LAST);
    } catch {
      return undefined;
    }
  }

  private announce({ path, original, bytes }: FileWrite): void {
    const entry = this.journal.files.find((file) => file.path === path) ?? this.enter(path, original);
    const hash = hashOf(bytes) ?? '';
    if (!entry.written.includes(hash)) entry.written.push(hash);
  }

  private enter(path: string, original: Uint8Array | undefined): Entry {
    const entry: Entry = { path, original: hashOf(original), written: [] };
    if (hashOnDisk(this.root, path) !== entry.original) throw new Conflict(path);
    this.originals.set(path, original);
    this.current.set(path, entry.original);
    this.journal.folders_made.push(...missingFolders(this.root, path));
    this.journal.files.push(entry);
    return entry;
  }

  /** Backups are looked for each time, since a test command may have cleaned them away. */
  private save(): void {
    for (const [path, bytes] of this.originals) {
      const name = backupName(this.journal.id, path);
      if (bytes && !fs.existsSync(artifactPath(this.root, name))) writeArtifact(this.root, name, bytes);
    }
    writeJournal(this.root, PENDING, this.journal);
  }
}
