import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commandLineOf, suitesFor } from '../../src/checks/suite.js';
import { createWorkingCopy } from '../../src/project/workspace/working-copy.js';
import { cli, cliJson } from '../support/in-process.js';
import { createProject } from '../support/project.js';
import { UNGATED } from '../support/samples.js';
import { AS_CODEMOD, FLAT, gateCodes, keptFiles, scripted, shop, smelly, suite } from './support.js';

const member = (name, more = {}) => ({ name, type: 'module', scripts: { test: 'node test.js' }, ...more });
const uses = (name) => ({ dependencies: { [name]: 'workspace:*' } });

describe('the suites that judge a shared package', () => {
  const FILES = {
    '.gitignore': 'node_modules\ndist\n',
    'package.json': { name: 'top', scripts: { test: 'pnpm -r test' } },
    'pnpm-workspace.yaml': 'packages:\n  - "packages/*"\n  - "!packages/old"\n',
    'packages/shared/package.json': member('@w/shared'),
    'packages/ui/package.json': `\uFEFF${JSON.stringify({ name: 'ui', ...uses('@w/shared') })}`,
    'packages/app/package.json': member('app', uses('ui')),
    'packages/hoisted/package.json': member('hoisted'),
    'packages/hoisted/index.js': "import '@w/shared/a.js';\n",
    'packages/old/package.json': member('old', uses('@w/shared')),
    'packages/other/package.json': member('other'),
  };
  async function commandsWith(files, from = '') {
    const { root } = createProject({ ...FILES, ...files });
    const suites = await suitesFor(`${root}/${from}`, null, [from ? 'a.js' : 'packages/shared/a.js']);
    return suites.map((entry) => commandLineOf(entry.suite));
  }

  it('are its own and those of its dependents, direct or not, declared or not, from its own folder too', async () => {
    expect(await commandsWith({}, 'packages/shared')).toEqual([
      'pnpm test',
      '(cd ../hoisted && pnpm test)',
      '(cd ../app && pnpm test)',
    ]);
  });

  it('include a user whose import is not committed yet', async () => {
    const project = createProject(FILES);
    project.write('packages/other/new.js', "import '@w/shared';\n");
    const suites = await suitesFor(project.root, null, ['packages/shared/a.js']);
    expect(suites.map((entry) => entry.suite.folder)).toContain('packages/other');
  });

  it('run through turbo or nx, which build what they need', async () => {
    const turbo = { 'turbo.json': { tasks: { test: {} } }, 'node_modules/turbo/package.json': {} };
    expect(await commandsWith(turbo)).toEqual([
      'pnpm exec turbo run test --filter=@w/shared --filter=hoisted --filter=app',
    ]);
    expect(await commandsWith({ 'nx.json': {}, 'node_modules/nx/package.json': {} })).toEqual([
      'pnpm exec nx affected -t test --files=packages/shared/package.json',
    ]);
  });

  it('follow its build, when that is what they import', async () => {
    const built = member('@w/shared', { exports: { '.': './dist/a.js' }, scripts: { build: 'tsc' } });
    expect(await commandsWith({ 'packages/shared/package.json': built })).toEqual([
      '(cd packages/shared && pnpm run build && cd ../hoisted && pnpm test && cd ../app && pnpm test)',
    ]);
  });
});

it("a package with no tests is fixed on its dependent's coverage, and loses the fix that breaks them", async () => {
  const project = shop({
    names: [],
    settings: { verification: { test_command: null } },
    files: {
      'package.json': { name: 'top', workspaces: ['packages/*'], packageManager: 'pnpm@10.0.0' },
      'packages/shared/package.json': { name: 'shared', type: 'module' },
      'packages/shared/a.js': smelly('a'),
      'packages/shared/b.js': smelly('b'),
      'packages/app/package.json': member('app', uses('shared')),
      'packages/app/test.js': suite(['../shared/a.js', '../shared/b.js']),
    },
  });
  // Starting a real package manager six times would only add seconds.
  mkdirSync(project.path('node_modules/.bin'), { recursive: true });
  symlinkSync(process.execPath, project.path('node_modules/.bin/pnpm'));
  const source = scripted(
    ({ finding: { subject } }) => [FLAT(subject).replace('&&', subject === 'b' ? '||' : '&&')],
    AS_CODEMOD,
  );
  const result = await project.refactor({ sources: [source] });
  expect([keptFiles(result), result.verification.coverage]).toEqual([
    ['packages/shared/a.js'],
    { 'packages/shared/a.js': 100, 'packages/shared/b.js': 100 },
  ]);
  expect(result.refactorings_reverted).toMatchObject([
    { reproduce: expect.stringContaining('cd packages/app') },
  ]);
});

it('bisecting asks jest for the related tests, and only the whole suite keeps a change', async () => {
  const jest = `import fs from 'node:fs';
fs.appendFileSync('node_modules/asked', process.argv.includes('--findRelatedTests') ? 'r' : 'W');
await import('../../../test.js');`;
  const project = shop({
    names: ['a', 'b', 'c'],
    extra: "if (changed('src/b.js')) fail();",
    files: { 'node_modules/jest/bin/jest.js': jest, 'node_modules/jest/package.json': { type: 'module' } },
    settings: {
      verification: { test_command: 'node node_modules/jest/bin/jest.js' },
      prerequisites: { min_test_coverage: 0 },
    },
  });
  expect(keptFiles(await project.refactor())).toEqual(['src/a.js', 'src/c.js']);
  expect(project.read('node_modules/asked')).toMatch(/^WWr+W$/);
});

it('a working copy holds the whole workspace, also where that is not the top of the repository', () => {
  const { root } = createProject({ 'js/package.json': {}, 'js/a/package.json': {}, 'js/b/package.json': {} });
  const copy = createWorkingCopy(join(root, 'js/a'));
  expect(existsSync(join(copy.root, '../b/package.json'))).toBe(true);
});

it('a run that was started in a package is known at the top', async () => {
  const project = shop({ files: { 'pkg/.refactorrc.json': UNGATED, 'pkg/b.js': smelly('b') } });
  await cli(project.path('pkg'), '--yes');
  expect((await cliJson(project.root, 'undo')).recommendation).toContain(project.path('pkg'));

  project.write('pkg/.artifacts/journal.json', project.read('pkg/.artifacts/last-run.json'));
  expect((await cli(project.root, 'check')).stderr).toContain(`In ${project.path('pkg')}, `);
  expect((await cliJson(project.root, 'resume')).message).toContain(project.path('pkg'));
  expect(gateCodes(await project.refactor())).toEqual(['interrupted-run']);
  await cli(project.path('pkg'), 'undo');
  expect((await cli(project.root, 'check')).stderr).toBe('');
});
