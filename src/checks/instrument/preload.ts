import { RECORDER, type Watched } from './recorder.js';

/** What the preload is to do in one test run. Paths are absolute. */
export interface Orders {
  /** This run's own folder. */
  readonly scratch: string;
  /** The files to measure, each with the folder of its package. With none, no coverage is asked for. */
  readonly measure: readonly { readonly file: string; readonly folder: string }[];
  /** With any, jest and vitest run only the tests that import one of these. */
  readonly related: readonly string[];
  readonly watched: readonly Watched[];
}

/** What the preload has seen, one a line in the file `NOTES`. */
export type Note =
  | { readonly kind: 'node' | 'failed' }
  | { readonly kind: 'runner'; readonly name: Runner }
  | { readonly kind: 'no-provider'; readonly version: string };

export type Runner = keyof typeof FLAGS;

export const NOTES = 'notes';
export const V8_FOLDER = 'v8';
export const REPORT_FOLDER = 'reports';
export const PROVIDERS = ['v8', 'istanbul'];

/** The last flag of each takes the report's folder. A project's own thresholds are no verdict on a change. */
export const FLAGS = {
  jest: ['--coverage', '--coverageReporters=json', '--coverageThreshold={}', '--coverageDirectory='],
  vitest: [
    '--coverage.enabled',
    '--coverage.reporter=json',
    '--no-coverage.thresholds',
    '--coverage.reportsDirectory=',
  ],
};

const SOURCE = String.raw`
const { appendFileSync, realpathSync } = require('node:fs');
const Module = require('node:module');
const { basename, isAbsolute, join, relative } = require('node:path');

const attempt = (action) => { try { return action(); } catch {} };
const note = (entry) => attempt(() => appendFileSync(join(scratch, NOTES), JSON.stringify(entry) + '\n'));
const slashed = (path) => path.replaceAll('\\', '/');
const main = slashed(attempt(() => realpathSync(process.argv[1])) ?? '');
const args = process.argv.slice(2);
const isOutside = ({ file }) => { const path = relative('', file); return path.startsWith('..') || isAbsolute(path); };

function withFlags(theirs, flags) {
  const end = theirs.includes('--') ? theirs.indexOf('--') : theirs.length;
  return [...theirs.slice(0, end), ...flags, ...theirs.slice(end)];
}

// Both leave out what lies outside their own folder, as a shared package does for the tests of its users.
function outsideFlags(runner) {
  const folders = [...new Set(measure.filter(isOutside).map(({ folder }) => folder))];
  if (folders.length === 0) return [];
  const inside = measure.filter((entry) => !isOutside(entry)).map(({ file }) => slashed(relative('', file)));
  if (runner === 'vitest') {
    const globs = [...inside, ...folders.map((folder) => '**/' + basename(folder) + '/**')];
    return ['--coverage.allowExternal', ...globs.map((glob) => '--coverage.include=' + glob)];
  }
  process.env.REFACTOR_TRIGGER_OUTSIDE = '1';
  const globs = [...inside, ...folders.map((folder) => slashed(relative('', folder)) + '/**')];
  const cache = '--cacheDirectory=' + join(scratch, 'jest-cache');
  return ['--coverageProvider=babel', cache, ...globs.map((glob) => '--collectCoverageFrom=' + glob)];
}

// Jest has no option for it, and leaves the last word to this class of Istanbul's. Jest's own filter still comes first.
function letJestMeasureOutside() {
  const load = Module._load;
  Module._load = function (name) {
    const loaded = load.apply(this, arguments);
    if (name === 'test-exclude' && loaded.prototype) loaded.prototype.shouldInstrument = () => true;
    return loaded;
  };
}

function withoutCoverage() {
  const ours = /^--(no-)?(coverage|collect-?coverage)(=|$|\.(enabled|provider|report|thresh)|-?(dir|report|thresh))/i;
  const takesValue =
    /^--coverage(\.(provider|report(er|sDirectory)|thresholds\.(lines|functions|branches|statements))|-?(directory|reporters|threshold))$/i;
  return args.filter((arg, at) => !ours.test(arg) && !takesValue.test(args[at - 1]));
}

function measuringArgs(runner) {
  const flags = [...FLAGS[runner]];
  flags.push(flags.pop() + join(scratch, REPORT_FOLDER, String(process.pid)));
  if (runner === 'vitest') {
    const places = [main, join(process.cwd(), 'package.json')].map((path) => Module.createRequire(path));
    const isInstalled = (name) => places.some((place) => attempt(() => place.resolve('@vitest/coverage-' + name)));
    const provider = PROVIDERS.find(isInstalled);
    if (!provider) {
      note({ kind: 'no-provider', version: attempt(() => places[0]('./package.json').version) ?? '' });
      return args;
    }
    flags.push('--coverage.provider=' + provider);
  }
  const theirs = withoutCoverage();
  const outside = outsideFlags(runner).filter((flag) => {
    const [name] = flag.split('=');
    return !/cacheDirectory|coverageProvider/.test(name) || !theirs.some((arg) => arg.startsWith(name));
  });
  return withFlags(theirs, [...flags, ...outside]);
}

function relatedArgs(runner) {
  // A part of the tests would miss the project's coverage thresholds.
  if (runner === 'jest')
    return withFlags(withoutCoverage(), ['--coverage=false', '--passWithNoTests', '--findRelatedTests', ...related]);
  const rest = withoutCoverage().filter((arg, at) => arg !== '--run' && (at > 0 || !/^(run|watch|dev)$/.test(arg)));
  return ['related', ...related, ...withFlags(rest, ['--coverage.enabled=false', '--run', '--passWithNoTests'])];
}

function argsFor(runner) {
  process.env.REFACTOR_TRIGGER_MEASURING = '1';
  note({ kind: 'runner', name: runner });
  if (related.length > 0) return relatedArgs(runner);
  return measure.length > 0 ? measuringArgs(runner) : args;
}

// Both take their own flags up to the first other word, and a flag outranks their settings files.
function dropThresholds() {
  if (args[0] === 'check-coverage') process.exit(0);
  const isCheck = (arg) => /^--(check-?coverage|100)(=true)?$/i.test(arg);
  const theirs = args.filter((arg, at) => !isCheck(arg) && !(isCheck(args[at - 1]) && /^(true|false)$/.test(arg)));
  const at = /^(report|merge|instrument)$/.test(theirs[0]) ? 1 : 0;
  process.argv.splice(2, Infinity, ...theirs.slice(0, at), '--check-coverage=false', '--100=false', ...theirs.slice(at));
}

function start() {
  note({ kind: 'node' });
  process.on('exit', (code) => code && note({ kind: 'failed' }));
  const isJest = /\/(jest(-cli)?\/bin\/jest|react-scripts\/scripts\/test)\.js$/.test(main);
  const runner = isJest ? 'jest' : /\/vitest\/vitest\.mjs$/.test(main) && 'vitest';
  if (runner && !process.env.REFACTOR_TRIGGER_MEASURING) process.argv.splice(2, Infinity, ...argsFor(runner));
  if (/\/cross-env(-shell)?\.js$/.test(main)) {
    const kept = (arg) => /^NODE_OPTIONS=/.test(arg) && !arg.includes('$NODE_OPTIONS');
    process.argv.splice(2, Infinity, ...args.map((arg) => (kept(arg) ? arg + ' $NODE_OPTIONS' : arg)));
  }
  if (/\/(c8\/bin\/c8|nyc\/bin\/nyc)\.js$/.test(main)) dropThresholds();
  // c8 empties the folder that it is given, and reports on all that it finds there.
  if (/\/c8\/bin\/c8\.js$/.test(main) && process.env.NODE_V8_COVERAGE)
    process.env.NODE_V8_COVERAGE = join(scratch, V8_FOLDER, String(process.pid));
}

if (require('node:worker_threads').isMainThread) start();
if (process.env.REFACTOR_TRIGGER_OUTSIDE) letJestMeasureOutside();
`;

/**
 * A CommonJS script for every Node process of the test command, which so reaches jest and vitest behind any wrapper.
 * Both transform code on the way in, which makes V8's own offsets worthless; they must measure for themselves.
 */
export function preloadFor(orders: Orders): string {
  const values = { ...orders, FLAGS, NOTES, PROVIDERS, REPORT_FOLDER, V8_FOLDER };
  return `const { ${Object.keys(values).join(', ')} } = ${JSON.stringify(values)};\n${SOURCE}${RECORDER}`;
}
