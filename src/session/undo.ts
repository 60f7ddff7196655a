import { otherRootsWith } from '../project/journal/other-roots.js';
import { LAST, PENDING } from '../project/journal/places.js';
import { hasFailed, undoLastRun, type Undone } from '../project/journal/recover.js';
import { findRepository, headCommit } from '../project/workspace/git.js';
import { acquireLock } from '../project/workspace/lock.js';
import { changedFilesIfKnown } from '../project/workspace/watch.js';
import { RETRY_UNDO } from './recovery.js';
import { plural, someOf } from './words.js';

/** What `undo --format json` prints. */
export interface UndoResult {
  readonly format_version: 1;
  readonly status: 'success' | 'error';
  readonly message: string;
  readonly recommendation: string | undefined;
  readonly files_restored: Undone['restored'];
  readonly files_left: Undone['left'];
}

function whyNotLatest({ later_run: later }: Undone['journal']): string {
  if (!later) return '';
  const did = later.output_dir
    ? `wrote only to ${later.output_dir}, which is left as it is`
    : 'changed no file';
  return ` That was not the latest run: a later one ${did}.`;
}

function messageOf(undone: Undone | undefined): string {
  if (!undone) return 'Nothing to undo.';
  const { journal, restored, left, interrupted } = undone;
  const run = `the ${interrupted ? 'interrupted ' : ''}run of ${journal.started_at}`;
  if (restored.length + left.length === 0) return `Nothing to restore: no change is left of ${run}.`;
  return `Restored ${plural(restored.length, 'file')} to the state before ${run}.${whyNotLatest(journal)}`;
}

function runElsewhere(root: string): string | undefined {
  const [other] = [PENDING, LAST].flatMap((name) => otherRootsWith(root, name));
  return other && `A run is on record in ${other}. To take it back, run \`undo\` there.`;
}

/** The next commit would bring back what was just undone. */
function stillStaged(root: string, { restored }: Undone): string | undefined {
  const files = changedFilesIfKnown(root, findRepository(root));
  const staged = restored.filter((path) => files.get(path)?.staged && files.get(path)?.unstaged);
  if (staged.length === 0) return undefined;
  return `The index is left as it was, and still holds another version of ${someOf(staged)}. Check it before you commit.`;
}

function nextStepOf(root: string, undone: Undone): string | undefined {
  if (hasFailed(undone)) return RETRY_UNDO;
  if (undone.left.length > 0)
    return 'Compare each file that is left with its original, and keep what you want.';
  const { commits, files } = undone.journal;
  if (undone.restored.length === 0 && files.length > 0)
    return 'If its changes are stashed or on another branch, bring them back and run `undo` again.';
  if (commits.length === 0) return stillStaged(root, undone);
  const stay = `History is never rewritten, so its ${plural(commits.length, 'commit')} will stay. Commit the restored files`;
  // A reset would drop any later commit too.
  const isLatest = headCommit(root) === commits.at(-1);
  return isLatest
    ? `${stay}, or drop the commits with \`git reset ${commits[0]?.slice(0, 12)}^\`.`
    : `${stay}.`;
}

function resultOf(root: string, undone: Undone | undefined): UndoResult {
  const { restored = [], left = [] } = undone ?? {};
  return {
    format_version: 1,
    status: left.length > 0 ? 'error' : 'success',
    message: messageOf(undone),
    recommendation: undone ? nextStepOf(root, undone) : runElsewhere(root),
    files_restored: restored,
    files_left: left,
  };
}

/** Takes back the last run. The restore is synchronous, so no signal handler can cut into it. */
export async function undo(root: string): Promise<UndoResult> {
  const unlock = await acquireLock(root);
  try {
    return resultOf(root, undoLastRun(root));
  } finally {
    unlock();
  }
}
