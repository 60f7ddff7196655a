import { posix, resolve } from 'node:path';
import { noteLaterRun } from '../../project/journal/later-run.js';
import { findRepository } from '../../project/workspace/git.js';
import { PATCH_FILE } from '../../project/workspace/artifacts.js';
import { writeOutputDir } from '../../project/workspace/output-dir.js';
import { SET_ASIDE } from '../../project/workspace/output-record.js';
import type { PendingFiles } from '../pending-files.js';
import { isTestFile } from '../scope.js';
import { Halt, type RequestContext } from '../context.js';
import type { PipelineStep } from '../state.js';

/** A draft made from other text than the user now has would undo their work, and was never checked with it. */
export function checkOriginals(draft: PendingFiles): void {
  const outdated = draft.outdated().join(', ');
  if (!outdated) return;
  const remedy = 'Run the request again, or take that change back. The draft is in .artifacts/request.patch.';
  throw new Halt(`Since the request began, you have changed ${outdated}.`, remedy, 'abort');
}

export function deliver({ root, state, draft }: RequestContext): PipelineStep {
  const folder = state.request.output_dir;
  // Under its own name, the user's test runner would find a test here, far from the files that it imports.
  const files = draft
    .edits()
    .flatMap(({ path, after }) =>
      after === undefined ? [] : [{ path: isTestFile(path) ? path + SET_ASIDE : path, bytes: after }],
    );
  const prefix = findRepository(root)?.prefix;
  writeOutputDir(root, resolve(root, folder), files, draft.patch(prefix), prefix);
  noteLaterRun(root, resolve(root, folder));
  state.delivered = [PATCH_FILE, ...files.map(({ path }) => path)].map((path) => posix.join(folder, path));
  return 'end';
}
