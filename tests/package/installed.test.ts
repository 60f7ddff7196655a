import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { publint } from 'publint';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { REPOSITORY } from '../support/project.js';
import { nestedFunction } from '../support/samples.js';

const MANIFEST = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8'));
const NEST = nestedFunction('ship');
const SUITE = `import assert from 'node:assert';
import test from 'node:test';
import { ship } from '../src/ship.js';

test('ships only what is ready', () => {
  const order = {};
  for (const key of ['paid', 'packed', 'labelled', 'insured']) {
    assert.equal(ship(order), 'waiting');
    order[key] = true;
  }
  assert.equal(ship(order), 'ready');
});
`;
// Under `npm test`, these would point the scratch project's npm at this repository.
const ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(local_)?prefix|package_|lifecycle_)/.test(name),
  ),
);

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'refactor-trigger-')));
const app = join(scratch, 'app');
let tarball;

const must = (command, args, cwd = app) =>
  execFileSync(command, args, { cwd, env: ENV, encoding: 'utf8', stdio: 'pipe' });
const run = (command, ...args) => spawnSync(command, args, { cwd: app, env: ENV, encoding: 'utf8' });
const bin = (name, ...args) => run(join(app, 'node_modules/.bin', name), ...args);
const read = (path) => readFileSync(join(app, path), 'utf8');

function write(path, content) {
  mkdirSync(dirname(join(app, path)), { recursive: true });
  writeFileSync(join(app, path), typeof content === 'string' ? content : JSON.stringify(content));
}

/** From a copy with no scripts: `prepare` would rebuild dist/ while other tests run it. */
function pack() {
  const stage = join(scratch, 'stage');
  for (const path of [...MANIFEST.files, 'LICENSE'])
    cpSync(join(REPOSITORY, path), join(stage, path), { recursive: true });
  writeFileSync(join(stage, 'package.json'), JSON.stringify({ ...MANIFEST, scripts: {} }));
  must('npm', ['pack', '--pack-destination', scratch], stage);
  return join(scratch, `${MANIFEST.name}-${MANIFEST.version}.tgz`);
}

beforeAll(() => {
  tarball = pack();
  const devDependencies = { eslint: MANIFEST.devDependencies.eslint, 'refactor-trigger': `file:${tarball}` };
  write('package.json', { name: 'app', type: 'module', scripts: { test: 'node --test' }, devDependencies });
  // Our lock file holds the install to versions that npm has cached; npm drops what is not needed.
  write('package-lock.json', readFileSync(join(REPOSITORY, 'package-lock.json'), 'utf8'));
  write('.gitignore', 'node_modules\n');
  must('npm', ['install', '--prefer-offline', '--engine-strict', '--no-audit', '--no-fund']);
  must('git', ['init', '-q', '--initial-branch=main']);
  must('git', ['add', '--all']);
  must('git', ['commit', '-qm', 'start']);
  must('git', ['tag', 'start']);
});

beforeEach(() => {
  must('git', ['reset', '-q', '--hard', 'start']);
  must('git', ['clean', '-qfdx', '-e', 'node_modules']);
  rmSync(join(app, '.git/hooks/pre-commit'), { force: true });
  write('src/ship.js', NEST);
  write('test/ship.test.js', SUITE);
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test('publint finds nothing', async () => {
  const { messages } = await publint({ pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer } });
  expect(messages).toEqual([]);
});

test('in ESLint, it reports and fixes', () => {
  write(
    'eslint.config.js',
    "import refactor from 'refactor-trigger';\nexport default [refactor.configs.recommended];\n",
  );
  const [{ messages }] = JSON.parse(bin('eslint', 'src', '--format=json').stdout);
  expect(messages).toMatchObject([{ ruleId: 'refactor-trigger/complex-conditional', line: 2 }]);
  expect(bin('eslint', 'src', '--fix', '--max-warnings=0')).toMatchObject({ status: 0, stdout: '' });
  expect(run(process.execPath, '--test').status).toBe(0);
});

test('as a hook, it stops a commit until the smell is fixed under the tests', () => {
  expect(bin('refactor-trigger', 'init', '--hook').status).toBe(0);
  must('git', ['add', '--all']);
  expect(run('git', 'commit', '-m', 'ship')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('src/ship.js:2-10'),
  });
  const result = JSON.parse(bin('refactor-trigger', '--staged', '--yes', '--format=json').stdout);
  expect(result.refactorings_applied).toMatchObject([{ evidence: 'tested' }]);
  expect(run('git', 'commit', '-am', 'ship').status).toBe(0);
  expect(must('git', ['show', 'HEAD:src/ship.js'])).not.toBe(NEST);
});

test("in CI, the manual's workflows annotate a new smell and push verified commits", () => {
  const manual = read('node_modules/refactor-trigger/docs/ci.md');
  const steps = [...manual.matchAll(/run: (?:\|\n((?: {10}.*\n)+)|(.*))/g)].map(
    ([, block, line]) => block ?? line,
  );
  must('git', ['add', '--all']);
  must('git', ['commit', '-qm', 'ship']);
  must('git', ['init', '-q', '--bare', join(scratch, 'origin')]);
  must('git', ['remote', 'add', 'origin', join(scratch, 'origin')]);
  const env = {
    ...ENV,
    BASE: 'start',
    BRANCH: 'refactor/1',
    RUNNER_TEMP: scratch,
    GITHUB_STEP_SUMMARY: join(scratch, 'summary'),
  };
  Object.assign(env, { GITHUB_SHA: must('git', ['rev-parse', 'HEAD']).trim(), GITHUB_REF_NAME: 'main' });
  // Nothing may reach GitHub: `gh` prints the description that it would have sent.
  const step = (part) =>
    spawnSync('bash', ['-ec', `gh() { cat "\${@: -1}"; }\n${steps.find((text) => text.includes(part))}`], {
      cwd: app,
      env,
      encoding: 'utf8',
    });

  expect(step('--format github')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('::warning file=src/ship.js,line=2'),
  });
  expect(step('gh pr create')).toMatchObject({ status: 0, stdout: '' });
  expect(step('--commit').status).toBe(0);
  expect(step('gh pr create').stdout).toMatch(/### What changed, and why[^]*Evidence: tested[^]*```diff/);
  expect(must('git', ['diff', '--name-only', 'main', 'origin/refactor/1'])).toBe('src/ship.js\n');
});

test('its types check with none of our dev dependencies, and catch a mistake', () => {
  write('tsconfig.json', {
    compilerOptions: { strict: true, module: 'nodenext', noEmit: true, skipLibCheck: false, types: [] },
    files: ['use.ts'],
  });
  write(
    'use.ts',
    `import { defineConfig } from 'eslint/config';
    import plugin, { refactor, scan, type RunResult, type Settings } from 'refactor-trigger';
    export default defineConfig(plugin.configs.recommended, { plugins: { mine: plugin } });
    const settings: Settings = { thresholds: { long_method: { lines: 40 } } };
    export const limit: number | undefined = (await scan({ settings })).detected_smells[0]?.worst.limit;
    export const result: RunResult = await refactor({ maxRisk: 'low' });
    // @ts-expect-error: there is no such risk
    await refactor({ maxRisk: 'none' });`,
  );
  expect(run(process.execPath, join(REPOSITORY, 'node_modules/typescript/bin/tsc'))).toMatchObject({
    status: 0,
    stdout: '',
  });
});

test('it can be required, and its schema and transforms are where the manual says', () => {
  const script = `const plugin = require('refactor-trigger');
    console.log(plugin.configs.recommended.name, require('refactor-trigger/refactorrc.schema.json').title);
    require('refactor-trigger/transforms/complex-conditional.cjs')({ path: 'src/ship.js', source: ${JSON.stringify(NEST)} }).then(console.log);`;
  const [names, ...code] = must(process.execPath, ['--input-type=commonjs', '-e', script]).split('\n');
  expect(names).toBe('refactor-trigger/recommended refactor-trigger settings');
  expect(code.join('\n')).toMatch(/order\.paid (&&|\|\|)|!order\.paid/);
});
