import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { isRefusal } from '../../../codemods/contract.js';
import { createTypeOracle } from '../../../src/typescript/oracle.js';
import { applyFix, limits } from '../../support/codemod.js';
import { createProject, REPOSITORY } from '../../support/project.js';
import { firstOutcome, nestsIn } from './support.js';

const CASES = join(REPOSITORY, 'fixtures/conditionals');
const COMPILER = {
  strict: true,
  noUnusedLocals: true,
  target: 'es2022',
  lib: ['es2022'],
  types: [],
  module: 'preserve',
  jsx: 'react',
};

/** What the case's driver prints for these sources. */
function behaviour(files, driver) {
  const compile = (fileName, text) =>
    ts.transpileModule(text, { fileName, compilerOptions: COMPILER }).outputText;
  const compiled = Object.entries(files).map(([path, text]) => [
    path.replace(/\.tsx?$/, '.js'),
    /\.tsx?$/.test(path) ? compile(path, text) : text,
  ]);
  const scripts = { ...Object.fromEntries(compiled), 'drive.mjs': driver.replace(/\.tsx?'/g, ".js'") };
  const { root } = createProject({ ...scripts, 'package.json': { type: 'module' } }, { git: false });
  return execFileSync(process.execPath, ['drive.mjs'], { cwd: root, encoding: 'utf8' });
}

test.each(readdirSync(CASES))('%s', (name) => {
  const read = (path) => readFileSync(join(CASES, name, path), 'utf8');
  const before = Object.fromEntries(
    readdirSync(join(CASES, name, 'src')).map((file) => [`src/${file}`, read(`src/${file}`)]),
  );
  const path = Object.keys(before).find((file) => file.includes('subject'));
  const { root } = createProject(
    { ...before, 'tsconfig.json': { compilerOptions: COMPILER } },
    { git: false },
  );
  const types = /\.tsx?$/.test(path) ? createTypeOracle(root, (file) => before[file]) : undefined;
  const mustFix = JSON.parse(read('case.json')).expect === 'fixed';

  const outcome = firstOutcome(before[path], { path, types });

  if (isRefusal(outcome)) return expect(mustFix, outcome.message).toBe(false);
  const after = applyFix(before, outcome);
  expect(behaviour(after, read('drive.mjs'))).toBe(behaviour(before, read('drive.mjs')));
  expect(types?.newErrors(outcome.changes) ?? []).toEqual([]);
  if (mustFix)
    expect(nestsIn(path, after[path], limits({ complex_conditional: { nesting_depth: 2 } }))).toEqual([]);
});
