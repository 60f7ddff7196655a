import { printable } from '../../report/printable.js';
import { interruptibly } from '../../session/interrupt.js';
import { RETRY_UNDO } from '../../session/recovery.js';
import { plural } from '../../session/words.js';
import { hasFailed, undoLastRun, type Undone } from '../../project/journal/recover.js';
import { acquireLock } from '../../project/workspace/lock.js';
import type { Invocation } from '../invocation.js';
import { EXIT, writeOutput } from '../output.js';

function messageOf(undone: Undone | undefined): string {
  if (!undone) return 'Nothing to undo.';
  const { journal, restored, left, interrupted } = undone;
  const run = `the ${interrupted ? 'interrupted ' : ''}run of ${journal.started_at}`;
  if (restored.length + left.length === 0) return `Nothing to restore: no change is left of ${run}.`;
  return `Restored ${plural(restored.length, 'file')} to the state before ${run}.`;
}

function nextStepOf(undone: Undone | undefined): string | undefined {
  if (!undone) return undefined;
  if (hasFailed(undone)) return RETRY_UNDO;
  if (undone.left.length > 0)
    return 'Compare each file that is left with its original, and keep what you want.';
  const { commits, files } = undone.journal;
  if (undone.restored.length === 0 && files.length > 0)
    return 'If its changes are stashed or on another branch, bring them back and run `undo` again.';
  if (commits.length === 0) return undefined;
  return `History is never rewritten, so its ${plural(commits.length, 'commit')} stay. Commit the restored files, or drop the commits with \`git reset ${commits[0]?.slice(0, 12)}^\`.`;
}

export async function undoCommand({ root, flags }: Invocation): Promise<number> {
  // The restore is synchronous, so Ctrl-C waits until it is through.
  const undone = await interruptibly(async () => {
    const unlock = await acquireLock(root);
    try {
      return undoLastRun(root);
    } finally {
      unlock();
    }
  });
  const { restored = [], left = [] } = undone ?? {};
  const [message, recommendation] = [messageOf(undone), nextStepOf(undone)];
  if (flags.format === 'json') {
    const status = left.length > 0 ? 'error' : 'success';
    const result = {
      format_version: 1,
      status,
      message,
      recommendation,
      files_restored: restored,
      files_left: left,
    };
    writeOutput(`${JSON.stringify(result, null, 2)}\n`, flags);
  } else {
    const lines = [
      message,
      ...restored.map((path) => `  ${path}`),
      ...left.map((file) => file.message),
      recommendation,
    ];
    writeOutput(`${printable(lines.filter(Boolean).join('\n'))}\n`, flags);
  }
  return left.length > 0 ? EXIT.smells : EXIT.clean;
}
