import { readJournal, writeJournal } from './format.js';
import { LAST } from './places.js';

/** For a run that edited nothing, so that `undo` can say that it goes further back. Only under the lock. */
export function noteLaterRun(root: string, outputDir: string | undefined): void {
  try {
    const last = readJournal(root, LAST);
    if (!last) return;
    writeJournal(root, LAST, { ...last, later_run: { output_dir: outputDir ?? last.later_run?.output_dir } });
  } catch {
    // The run is done, and a damaged record is for `undo` to report.
  }
}
