import { compareEdits, describeVerdict } from '../../checks/comparison/index.js';
import { quotePath } from '../../checks/shell.js';
import { isSourcePath } from '../../project/scan/paths.js';
import type { Issue, Verification } from '../artifacts.js';
import type { PendingFiles } from '../pending-files.js';
import { isTestFile } from '../scope.js';
import { reproduction } from '../state.js';
import type { TestRunnerOptions } from './test-runner.js';

export type Behaviour = Pick<Verification, 'comparison' | 'issues'>;

/** Runs the old and the new code side by side. A difference is a bug where the plan claims that there is none. */
export async function compareBehaviour(
  { root, signal }: TestRunnerOptions,
  draft: PendingFiles,
  isClaimed: boolean,
): Promise<Behaviour> {
  const edits = draft.entries
    .filter(({ path }) => !isTestFile(path))
    .map(({ path, before, after }) => ({ path, before: before ?? undefined, after: after ?? undefined }));
  if (!edits.some(({ path }) => isSourcePath(path))) return { comparison: null, issues: [] };
  const comparison = await compareEdits({ root, edits, signal });
  const different = comparison.functions.filter(({ verdict }) => verdict === 'different');
  const issues = different.map((fn): Issue => {
    const file = fn.location.replace(/:[\d-]+$/, '');
    return {
      type: isClaimed ? 'bug' : 'suspect',
      description: `The change was planned as a pure refactoring, but ${fn.name} in ${file} behaves differently.`,
      evidence: `${describeVerdict({ verdict: fn.verdict, functions: [fn] })}.`,
      reproduce: reproduction(`npx refactor-trigger verify --no-tests ${quotePath(file)}`),
    };
  });
  return { comparison: { verdict: comparison.verdict, summary: describeVerdict(comparison) }, issues };
}
