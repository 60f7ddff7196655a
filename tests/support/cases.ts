import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { createTypeOracle } from '../../src/project/compiler/oracle.js';
import { createProject, REPOSITORY } from './project.js';

export const COMPILER_OPTIONS = {
  strict: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  target: 'es2022',
  lib: ['es2022', 'esnext.disposable'],
  types: [],
  module: 'preserve',
  jsx: 'react',
  noEmit: true,
  allowImportingTsExtensions: true,
  skipLibCheck: true,
};

/** The cases in a folder of fixtures/: each has sources, a driver that prints their behaviour, and what to expect. */
export function casesIn(folder) {
  return readdirSync(join(REPOSITORY, 'fixtures', folder)).map((name) => {
    const root = join(REPOSITORY, 'fixtures', folder, name);
    const read = (path) => readFileSync(join(root, path), 'utf8');
    const entries = readdirSync(join(root, 'src'), { recursive: true, withFileTypes: true });
    const paths = entries
      .filter((entry) => entry.isFile())
      .map((entry) => relative(root, join(entry.parentPath, entry.name)));
    const files = Object.fromEntries(paths.map((path) => [path, read(path)]));
    return { name, files, driver: read('drive.mjs'), ...JSON.parse(read('case.json')) };
  });
}

/** What the driver prints when Node runs it beside these sources. */
export function outputOf(files, driver) {
  const compiled = Object.entries({ ...files, 'drive.mjs': driver }).map(([fileName, text]) => [
    fileName.replace(/\.tsx?$/, '.js'),
    (/\.tsx?$/.test(fileName)
      ? ts.transpileModule(text, { fileName, compilerOptions: COMPILER_OPTIONS }).outputText
      : text
    ).replace(/\.tsx?'/g, ".js'"),
  ]);
  const { root } = createProject(
    { ...Object.fromEntries(compiled), 'package.json': { type: 'module' } },
    { git: false },
  );
  return execFileSync(process.execPath, ['drive.mjs'], { cwd: root, encoding: 'utf8' });
}

/** The real compiler over these files; undefined when none of them is checked. */
export function typesFor(files, compilerOptions = {}) {
  if (!compilerOptions.checkJs && !Object.keys(files).some((path) => /\.tsx?$/.test(path))) return undefined;
  const tsconfig = { compilerOptions: { ...COMPILER_OPTIONS, ...compilerOptions } };
  const { root } = createProject({ 'tsconfig.json': tsconfig, ...files }, { git: false });
  return createTypeOracle(root, (path) => files[path]);
}
