import fs from 'node:fs';
import { artifactPath, artifactsDir } from '../workspace/artifacts.js';
import { clearScratch } from '../workspace/working-copy.js';
import { needsOf } from './dependents.js';
import { readJournal, writeJournal, type Journal } from './format.js';
import { BACKUPS, LAST, PENDING } from './places.js';
import { restoreFiles, type Restoration } from './restore.js';

export interface Undone extends Restoration {
  readonly journal: Journal;
  /** False for a run that had ended well. */
  readonly interrupted: boolean;
}

export function discardBackups(root: string, journal: Journal): void {
  if (journal.keep_backups || !fs.existsSync(artifactPath(root, BACKUPS, journal.id))) return;
  fs.rmSync(artifactsDir(root, BACKUPS, journal.id), { recursive: true, force: true });
}

export function hasFailed({ left }: Restoration): boolean {
  return left.some(({ cause }) => cause === 'failed');
}

/** After a restore with no failure: the run stays on record, for `resume`, but holds no file any more. */
export function releaseFiles(root: string, journal: Journal, { left }: Restoration): void {
  writeJournal(root, PENDING, {
    ...journal,
    files: [],
    tied: [],
    folders_made: [],
    keep_backups: true,
    restored: true,
  });
  if (left.length === 0) discardBackups(root, journal);
}

/** Takes back whatever an interrupted run left. Call it only under the lock. */
export function recoverInterrupted(root: string): Undone | undefined {
  clearScratch(root);
  const journal = readJournal(root, PENDING);
  if (!journal) return undefined;
  const restoration = restoreFiles(root, journal);
  if (!hasFailed(restoration)) releaseFiles(root, journal, restoration);
  return { ...restoration, journal, interrupted: true };
}

/** A file that is at its original may only be stashed, or on another branch, so its entry waits for its return. */
function notRestored({ files }: Journal, { restored }: Restoration): Journal['files'] {
  return files.filter(({ path }) => !restored.includes(path));
}

/** Undefined when there is no such run, or only one in which an earlier `undo` found nothing to restore either. */
function undoInterrupted(root: string): Undone | undefined {
  const journal = readJournal(root, PENDING);
  if (!journal) return undefined;
  const undone = { ...restoreFiles(root, journal), journal, interrupted: true };
  if (hasFailed(undone)) return undone;
  if (undone.restored.length === 0 && journal.files.length > 0) {
    if (journal.restored) return undefined;
    const keep = journal.keep_backups || undone.left.length > 0;
    writeJournal(root, PENDING, { ...journal, restored: true, keep_backups: keep });
    return undone;
  }
  fs.rmSync(artifactPath(root, PENDING));
  if (undone.left.length === 0) discardBackups(root, journal);
  return undone;
}

function undoFinished(root: string): Undone | undefined {
  const journal = readJournal(root, LAST);
  if (!journal) return undefined;
  const restoration = restoreFiles(root, journal, { needs: needsOf(root, journal) });
  const files = notRestored(journal, restoration);
  if (files.length > 0) {
    const keep = journal.keep_backups || restoration.left.length > 0;
    writeJournal(root, LAST, { ...journal, files, keep_backups: keep });
  } else {
    fs.rmSync(artifactPath(root, LAST));
    discardBackups(root, journal);
  }
  return { ...restoration, journal, interrupted: false };
}

/** Takes back the interrupted run if there is one, or else the last that kept a change. Only under the lock. */
export function undoLastRun(root: string): Undone | undefined {
  clearScratch(root);
  return undoInterrupted(root) ?? undoFinished(root);
}
