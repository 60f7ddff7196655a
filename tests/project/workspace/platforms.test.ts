import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { percentCovered } from '../../../src/checks/coverage/model.js';
import { findSuite } from '../../../src/checks/suite.js';
import { runTests } from '../../../src/checks/tests.js';
import { writeAtomically } from '../../../src/project/workspace/atomic-write.js';
import { gateCodes, shop, smelly } from '../../session/support.js';
import { cli } from '../../support/in-process.js';
import { createProject } from '../../support/project.js';

const UNTESTED = { verification: { test_command: 'exit 0' }, prerequisites: { min_test_coverage: 0 } };

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

it('a file that Windows holds busy is waited for, and compared again before each try', () => {
  const project = createProject({ 'a.js': 'old' }, { git: false });
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  vi.spyOn(fs, 'renameSync').mockImplementationOnce(() => {
    throw Object.assign(new Error('busy'), { code: 'EPERM' });
  });
  const lastCheck = vi.fn();
  writeAtomically(join(project.root, 'a.js'), 'new', lastCheck);
  expect([project.read('a.js'), lastCheck.mock.calls.length]).toEqual(['new', 2]);
});

it("coverage is found under a root that is reached through a link, as macOS's /tmp is", async () => {
  const root = join(createProject({}, { git: false }).root, 'link');
  fs.symlinkSync(shop().root, root);
  const run = await runTests(await findSuite(root, 'node test.js'), {
    root,
    timeoutSeconds: 60,
    measure: ['src/a.js'],
  });
  expect(percentCovered(run.coverage.get('src/a.js'))).toBe(100);
});

it('under autocrlf, --commit keeps CRLF in the tree and LF in the commit', async () => {
  const project = shop({ settings: UNTESTED });
  project.git('config', 'core.autocrlf', 'true');
  project.write('src/a.js', smelly('other').replaceAll('\n', '\r\n'));
  project.commit();
  expect((await project.refactor({ commit: true })).smells_fixed).toBe(1);
  expect(project.git('ls-files', '--eol', 'src/a.js')).toMatch(/^i\/lf +w\/crlf/);
  expect(project.git('status', '--porcelain')).toBe('');
});

it("git's refusal of a repository is passed on in its own words", async () => {
  const project = shop({ settings: UNTESTED });
  vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
  const result = await project.refactor();
  expect([gateCodes(result), result.message]).toEqual([
    ['no-version-control'],
    expect.stringContaining('safe.directory'),
  ]);
  for (const args of [
    ['check', '--staged'],
    ['init', '--hook'],
  ])
    expect(await cli(project.root, ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('safe.directory'),
    });
});
