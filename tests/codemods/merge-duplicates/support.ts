import { execFileSync } from 'node:child_process';
import ts from 'typescript';
import { expect } from 'vitest';
import { mergeDuplicates } from '../../../codemods/merge-duplicates/index.js';
import { findClones, fingerprint } from '../../../src/analysis/clones/index.js';
import { createTypeOracle } from '../../../src/typescript/oracle.js';
import { applyFix, contextFor, limits, parsed } from '../../support/codemod.js';
import { createProject } from '../../support/project.js';

const THRESHOLDS = limits({ duplicate_code: { lines: 6, tokens: 40 } });
const SOURCE = /\.[cm]?[jt]sx?$/;
const TYPESCRIPT = /\.[cm]?tsx?$/;
const TSCONFIG = JSON.stringify({
  compilerOptions: {
    strict: true,
    noUnusedLocals: true,
    noUnusedParameters: true,
    target: 'es2022',
    lib: ['es2022'],
    types: [],
    module: 'preserve',
    moduleResolution: 'bundler',
    jsx: 'react',
  },
});

export function clonesIn(files) {
  const sources = Object.entries(files).filter(([path]) => SOURCE.test(path));
  const fingerprints = sources.map(([path, text]) => fingerprint(parsed(path, text), THRESHOLDS));
  return findClones(fingerprints, THRESHOLDS).filter(({ severity }) => severity !== 'suggestion');
}

/** The codemod's first answer for the first clone in these files. */
export function propose(files, { compiler = true } = {}) {
  const [finding] = clonesIn(files);
  expect(finding, 'a clone').toBeDefined();
  const isTyped = compiler && Object.keys(files).some((path) => TYPESCRIPT.test(path));
  const all = isTyped
    ? { 'package.json': '{ "type": "module" }', 'tsconfig.json': TSCONFIG, ...files }
    : files;
  const types = isTyped
    ? createTypeOracle(createProject(all, { git: false }).root, (path) => all[path])
    : undefined;
  const [outcome] = mergeDuplicates(finding, contextFor(all, THRESHOLDS, types));
  return outcome;
}

/** What a module prints when Node runs it beside these files. */
export function outputOf(files, driver) {
  const compilerOptions = { target: 'es2022', module: 'preserve', jsx: 'react' };
  const runnable = Object.entries(files).map(([path, text]) =>
    /\.(tsx?|jsx)$/.test(path)
      ? [
          path.replace(/\.\w+$/, '.js'),
          ts.transpileModule(text, { compilerOptions, fileName: path }).outputText,
        ]
      : [path, text],
  );
  const all = { 'package.json': { type: 'module' }, ...Object.fromEntries(runnable), 'drive.mjs': driver };
  const { root } = createProject(all, { git: false });
  return execFileSync(process.execPath, ['drive.mjs'], { cwd: root, encoding: 'utf8' }).replaceAll(root, '');
}

/** Prints the keys of each module, then what each call in `calls` gives or throws. `m` holds all exports. */
export function driverFor(files, calls) {
  const paths = Object.keys(files).filter((path) => SOURCE.test(path));
  return `
    import { inspect } from 'node:util';
    const m = {};
    for (const path of ${JSON.stringify(paths.map((path) => `./${path.replace(/\.(tsx?|jsx)$/, '.js')}`))}) {
      const loaded = await import(path);
      const exported = path.endsWith('.cjs') ? loaded.default : loaded;
      console.log(path, Object.keys(exported).sort());
      Object.assign(m, exported);
    }
    for (const call of [${calls.map((call) => `async () => ${call}`).join(', ')}]) {
      const result = await call().catch((error) => {
        if (error instanceof ReferenceError || /is not a function/.test(error.message)) throw error;
        return String(error);
      });
      console.log(inspect(result, { depth: null }));
    }`;
}

/** Merges the first clone, checks that the calls give what they gave, and returns the files that changed. */
export function merged(given, calls, options) {
  const files = typeof given === 'string' ? { 'a.js': given } : given;
  const fix = propose(files, options);
  const after = applyFix(files, fix);
  const driver = driverFor(files, calls);
  expect(outputOf(after, driver)).toBe(outputOf(files, driver));
  const changes = fix.changes.toSorted((a, b) => a.path.localeCompare(b.path));
  const texts = changes.map(({ path, text }) => (changes.length > 1 ? `--- ${path}\n${text}` : text));
  return texts.join('');
}
