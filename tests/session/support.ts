import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { parseSettings } from '../../src/project/config/validate.js';
import { openSession } from '../../src/api/run.js';
import { createProject } from '../support/project.js';
import { nestedFunction } from '../support/samples.js';

export const KEYS = ['paid', 'packed', 'labelled', 'insured'];

/** A smell that a codemod fixes. Each name gives code that is no clone of another's. */
export const smelly = (name) => nestedFunction(name);

/**
 * A suite that runs every line of `files`, and then `extra`, which can use:
 * `run` (1 for the first), `changed(path)`, `fail()`, `hang()` and `fs`.
 */
export function suite(files, extra = '') {
  return `import assert from 'node:assert';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
const log = process.env.RUN_LOG ?? 'node_modules/runs';
fs.mkdirSync('node_modules', { recursive: true });
fs.appendFileSync(log, '.');
const run = fs.readFileSync(log).length;
const changed = (path) => !/^ {8}if \\(order.insured/m.test(fs.readFileSync(path, 'utf8'));
const fail = () => { console.log('not ok 1 - as told\\n# pass 4\\n# fail 1'); process.exit(1); };
const hang = () => { fs.writeFileSync('node_modules/hanging', String(process.pid)); return new Promise(() => setInterval(() => {}, 1000)); };
const keys = ${JSON.stringify(KEYS)};
for (const file of ${JSON.stringify(files)}) {
  for (const check of Object.values(await import(pathToFileURL(file)))) {
    for (let count = 0; count <= keys.length; count++) {
      const order = Object.fromEntries(keys.slice(0, count).map((key) => [key, true]));
      assert.equal(check(order), count === keys.length ? 'ready' : 'waiting');
    }
  }
}
${extra}
console.log('# pass 5\\n# fail 0');
`;
}

const BASE = {
  verification: { test_command: 'node test.js' },
  refactorable_smells: { exclude_smells: ['duplicate_code'] },
};

export function settingsWith(overrides = {}) {
  const merge = (key) => (BASE[key] ? { ...BASE[key], ...overrides[key] } : overrides[key]);
  return Object.fromEntries(Object.keys({ ...BASE, ...overrides }).map((key) => [key, merge(key)]));
}

/** A repository with one smell in each of src/<name>.js, under a passing suite. */
export function shop({ names = ['a'], extra = '', settings = {}, files = {}, git = true } = {}) {
  const paths = names.map((name) => `src/${name}.js`);
  const project = createProject(
    {
      'package.json': { name: 'shop', type: 'module' },
      '.gitignore': 'node_modules\n',
      '.refactorrc.json': settingsWith(settings),
      'test.js': suite(paths, extra),
      ...Object.fromEntries(paths.map((path, index) => [path, smelly(`status${index}`)])),
      ...files,
    },
    { git },
  );
  const path = (name) => join(project.root, name);
  return Object.assign(project, {
    path,
    exists: (name) => existsSync(path(name)),
    testRuns: () => (project.exists('node_modules/runs') ? project.read('node_modules/runs').length : 0),
    /** The runner in this process, approved unless told otherwise. */
    refactor: (options = {}) =>
      openSession(project.root).apply({
        paths: ['.'],
        settings: parseSettings(JSON.parse(project.read('.refactorrc.json')), 'settings'),
        approved: true,
        ...options,
      }),
    /** Gives the process id of a suite that has called hang(). */
    async untilHanging() {
      await vi.waitUntil(
        () => project.exists('node_modules/hanging') && project.read('node_modules/hanging'),
        { timeout: 100_000 },
      );
      return Number(project.read('node_modules/hanging'));
    },
  });
}

function filesUnder(root, folder = '') {
  return readdirSync(join(root, folder)).flatMap((name) => {
    const path = folder ? `${folder}/${name}` : name;
    if (['.git', '.artifacts', 'node_modules'].includes(name)) return [];
    const stats = lstatSync(join(root, path));
    if (stats.isDirectory()) return [[`${path}/`, ''], ...filesUnder(root, path)];
    const content = stats.isSymbolicLink()
      ? readlinkSync(join(root, path))
      : readFileSync(join(root, path), 'latin1');
    return [[path, `${stats.mode.toString(8)} ${content}`]];
  });
}

/** Everything that a run must not lose: bytes, modes, index entries, HEAD, stashes and operation state. */
export function stateOf(project) {
  const ask = (...args) => {
    try {
      return project.git(...args);
    } catch {
      return null;
    }
  };
  const gitDir = ask('rev-parse', '--absolute-git-dir')?.trim();
  return {
    ...Object.fromEntries(filesUnder(project.root)),
    ':index': ask('ls-files', '--stage'),
    ':refs': ask('show-ref', '--head'),
    ':operation':
      gitDir &&
      readdirSync(gitDir)
        .filter((name) => /HEAD|MERGE|rebase|lock/.test(name))
        .join(),
  };
}

/** The names in which the project now differs from an earlier state. */
export function differences(project, before) {
  const now = stateOf(project);
  return Object.keys({ ...before, ...now })
    .filter((name) => before[name] !== now[name])
    .sort();
}

export function isAlive(pid) {
  try {
    // An orphan that nobody reaps stays listed, but runs no more.
    return (
      process.kill(pid, 0) &&
      !(existsSync('/proc') && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
    );
  } catch {
    return false;
  }
}

export const untilGone = (pid) => vi.waitUntil(() => !isAlive(pid), { timeout: 30_000 });

export const FLAT = (name) =>
  `export function ${name}(order) {\n  if (!order.paid || !order.packed) return 'waiting';\n  return order.labelled && order.insured ? 'ready' : 'waiting';\n}\n`;

/** A source of fixes that replaces the smell's file with each text that `texts(request)` gives. */
export function scripted(texts, { risk = 'low', ...traits } = {}) {
  return {
    name: 'script',
    order: 'before',
    ...traits,
    async *propose(request) {
      for (const text of texts(request)) {
        const changes = typeof text === 'string' ? [{ path: request.finding.span.path, text }] : text;
        yield { kind: 'fix', pattern: 'rewrite', risk, changes, names: [] };
      }
    },
  };
}

/** Makes a scripted source pass for a faulty codemod, whose slips only the tests can catch: it is not compared. */
export const AS_CODEMOD = { usesCodemods: true };

export const codesOf = (result) => result.recommendations.map(({ code }) => code);
export const keptFiles = (result) =>
  result.refactorings_applied.flatMap((entry) => entry.files_modified).sort();
export const gateCodes = (result) => result.details?.prerequisites?.map(({ code }) => code);
