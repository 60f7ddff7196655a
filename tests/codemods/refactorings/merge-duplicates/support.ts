import { expect } from 'vitest';
import { proposeFixes } from '../../../../codemods/refactorings/index.js';
import { findClones, fingerprint } from '../../../../codemods/smells/clones/index.js';
import { outputOf, typesFor } from '../../../support/cases.js';
import { applyFix, contextFor, limits, parsed } from '../../../support/codemod.js';

const THRESHOLDS = limits({ duplicate_code: { lines: 6, tokens: 40 } });
const SOURCE = /\.([cm]?[jt]sx?|vue)$/;

export function clonesIn(files) {
  const sources = Object.entries(files).filter(([path]) => SOURCE.test(path));
  const fingerprints = sources.map(([path, text]) => fingerprint(parsed(path, text), THRESHOLDS));
  return findClones(fingerprints, THRESHOLDS).filter(({ severity }) => severity !== 'suggestion');
}

const kebab = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The fix with another name for its function and that one's file, and with new files first. */
function renamed(fix, files, name = fix.sharedMethod) {
  const rename = (text) =>
    text.replaceAll(fix.sharedMethod, name).replaceAll(kebab(fix.sharedMethod), kebab(name));
  const isNew = ({ path }) => Number(!(path in files));
  const changes = fix.changes.map(({ path, text }) => ({ path: rename(path), text: rename(text) }));
  return { ...fix, changes: changes.toSorted((a, b) => isNew(b) - isNew(a)) };
}

export function snapshotOf(files, compiler = true, thresholds = THRESHOLDS) {
  const all = { 'package.json': '{ "type": "module" }', ...files };
  const filesWith = (word) =>
    Object.keys(files).filter((path) => files[path].split(/[^\w$]+/).includes(word));
  return { ...contextFor(all, thresholds, compiler ? typesFor(all) : undefined), filesWith };
}

/** The first answer for the first clone in these files. `as` stands for the helper's name in tests that are not about it. */
export function propose(
  files,
  { compiler = true, thresholds = THRESHOLDS, as = undefined, ...context } = {},
) {
  const [finding] = clonesIn(files);
  expect(finding, 'a clone').toBeDefined();
  const [outcome] = proposeFixes(finding, { ...snapshotOf(files, compiler, thresholds), ...context });
  return outcome.kind === 'fix' ? renamed(outcome, { 'package.json': '', ...files }, as) : outcome;
}

/** Markup is compiled along with TypeScript. */
function runnable(files) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replace(/jsx$/, 'tsx'), text]));
}

/** Prints the keys of each module, then what each call in `calls` gives or throws. `m` holds all exports. */
function driverFor(files, calls) {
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
      console.log(inspect(result, { depth: null }).replaceAll(process.cwd(), ''));
    }`;
}

/** Merges the first clone, checks that the calls give what they gave, and returns the files that changed. */
export function merged(given, calls, options = {}) {
  const files = typeof given === 'string' ? { 'a.js': given } : given;
  return changedBy(propose(files, options), files, calls);
}

export function changedBy(fix, files, calls) {
  const after = applyFix(files, fix);
  const driver = driverFor(files, calls);
  expect(outputOf(runnable(after), driver)).toBe(outputOf(runnable(files), driver));
  const changes = fix.changes.toSorted((a, b) => a.path.localeCompare(b.path));
  return changes.map((change) => (changes.length > 1 ? `--- ${change.path}\n` : '') + change.text).join('');
}
