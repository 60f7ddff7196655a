import { compareEdits } from '../../../src/checks/comparison/index.js';
import { createProject } from '../../support/project.js';

/** Compares two versions of a project. A text stands for src/a.js. Gives the functions by name. */
export async function compare(before, after) {
  const [old, now] = [before, after].map((files) =>
    typeof files === 'string' ? { 'src/a.js': files } : files,
  );
  const edits = Object.keys({ ...old, ...now }).map((path) => ({
    path,
    before: old[path],
    after: now[path],
  }));
  const { functions } = await compareEdits({ root: createProject(now, { git: false }).root, edits });
  return Object.fromEntries(functions.map((each) => [each.name, each]));
}

export const verdictsOf = (functions) =>
  Object.fromEntries(Object.entries(functions).map(([name, { verdict }]) => [name, verdict]));

/** Many cases in one file cost one process. Each is a line of old code and a line of new code. */
export const sidesOf = (cases, head = '') =>
  [0, 1].map((side) => `${head}\n${cases.map((each) => each[side]).join('\n')}\n`);
