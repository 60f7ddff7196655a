import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { commandLineOf, suitesFor } from '../../src/checks/suite.js';
import { createProject } from '../support/project.js';
import { AS_CODEMOD, FLAT, keptFiles, scripted, shop, smelly, suite } from './support.js';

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
