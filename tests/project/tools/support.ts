import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readSourceFile } from '../../../src/project/scan/read.js';
import { projectStateOf } from '../../../src/project/snapshot/project-state.js';
import { ProjectLinter } from '../../../src/project/tools/lint.js';
import { createProject, REPOSITORY } from '../../support/project.js';

/** A project that has these packages installed, its linter, and its revisions. */
export function toolProject(files, packages = []) {
  const project = createProject({ 'package.json': { type: 'module' }, ...files }, { git: false });
  for (const name of packages) {
    const link = join(project.root, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(join(REPOSITORY, 'node_modules', name)), link);
  }
  const warnings = [];
  const linter = new ProjectLinter(project.root, (warning) => warnings.push(warning));
  const read = (path) => readSourceFile(project.root, path)?.text;
  const before = projectStateOf(read);
  const planned = (texts) => projectStateOf(read, new Map(Object.entries(texts)));
  const added = async (texts) =>
    (await linter.addedErrors(before, planned(texts))).map(
      ({ path, line, rule }) => `${path}:${line} ${rule}`,
    );
  return { ...project, linter, warnings, before, planned, added };
}

export const eslintConfig = (rules) => `export default [{ rules: ${JSON.stringify(rules)} }];\n`;
