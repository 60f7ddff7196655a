import { quotePath } from '../../checks/shell.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import { ARTIFACTS, writeArtifact } from '../../project/workspace/artifacts.js';
import type { FileEdit } from '../../project/workspace/patch.js';
import { fromCaller, type Caller } from '../choosing/commands.js';
import type { Job } from '../job.js';
import type { Change } from '../plan/change.js';

function save({ run, originals }: Job, name: string, edits: readonly FileEdit[]): string {
  writeArtifact(run.root, `reverted/${name}`, originals.patch(edits, run.repository?.prefix));
  return `${ARTIFACTS}/reverted/${name}`;
}

/** The change's own patch where that fits `tree`, and else one that leads from there to the files that failed. */
function patchFor(job: Job, { smell, edits, before, after }: Change, tree: ProjectSnapshot): string {
  const own = save(job, `${smell.finding.id}.patch`, edits);
  const holdsEarlierChanges = tree !== job.planner.start || before.texts.size === 0;
  if (holdsEarlierChanges && edits.every((edit) => tree.read(edit.path) === edit.before)) return own;
  const paths = [...new Set([...tree.texts.keys(), ...after.texts.keys()])];
  const toFailure = paths.map((path) => ({ path, before: tree.read(path), after: after.read(path) }));
  return save(job, `${smell.finding.id}.as-tested.patch`, toFailure);
}

/** A command for the project root, as it is typed in the caller's folder. */
export function inRoot(caller: Pick<Caller, 'root' | 'cwd'>, command: string): string {
  const root = fromCaller(caller, '.');
  return root ? `(cd ${quotePath(root)} && ${command})` : command;
}

/** Saves a patch, and gives the command that applies it and fails again, once the run has left what it keeps. */
export function reproduction(job: Job, change: Change, command: string): string {
  const { options } = job.run;
  const patch = patchFor(job, change, options.outputDir ? job.planner.start : job.finalSnapshot);
  const steps = [`git apply ${quotePath(patch)}`, command || [...job.tests.commands][0]];
  return inRoot(options, steps.filter(Boolean).join(' && '));
}
