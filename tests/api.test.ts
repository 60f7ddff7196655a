import { expect, test } from 'vitest';
import { refactor, scan, UserError } from '../index.js';
import { cliJson } from './support/in-process.js';
import { createProject } from './support/project.js';
import { longFunction, nestedFunction, UNGATED } from './support/samples.js';

const NEST = nestedFunction('ship');

test('scan gives what check prints', async () => {
  const { root } = createProject({ 'src/a.js': NEST, 'lib/b.js': NEST });
  const printed = await cliJson(root, 'check', 'src');
  expect(await scan({ cwd: root, paths: ['src'] })).toEqual({ ...printed, timestamp: expect.any(String) });
  expect((await scan({ cwd: root, since: 'HEAD' })).detected_smells).toEqual([]);
});

test("settings are laid over the project's own, key by key, and checked", async () => {
  const { root: cwd } = createProject({
    '.refactorrc.json': { thresholds: { long_method: { lines: 20 } } },
    'a.js': longFunction('mix', 30) + NEST,
  });
  const { detected_smells: smells } = await scan({
    cwd,
    settings: { thresholds: { long_method: { complexity: 5 } } },
  });
  expect(smells.filter(({ type }) => type === 'long_method').map(({ worst }) => worst.limit)).toEqual([
    5, 20,
  ]);
  await expect(scan({ cwd, settings: { ignored: [] } })).rejects.toThrow(UserError);
});

test.each([
  [{ dryrun: true }, 'no option "dryrun"'],
  [{ paths: 'a.js' }, '"paths" is wrong'],
  [{ maxRisk: 'none' }, '"maxRisk" is wrong'],
])('%j is refused, and not passed over', async (options, message) => {
  const { root: cwd } = createProject({ 'a.js': NEST }, { git: false });
  await expect(refactor({ cwd, ...options })).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining(message),
  });
});

test('a key of the caller’s own is passed over', async () => {
  const { root: cwd } = createProject({ 'a.js': NEST }, { git: false });
  expect((await scan({ cwd, label: 'nightly' })).detected_smells).toHaveLength(1);
});

test('refactor holds to the gate, can be a dry run, and needs no other approval', async () => {
  const project = createProject({ 'a.js': NEST });
  const cwd = project.root;
  expect(await refactor({ cwd })).toMatchObject({ status: 'error', error_type: 'prerequisite_failure' });
  expect((await refactor({ cwd, dryRun: true })).patch).toContain('--- a/a.js');
  expect(await refactor({ cwd, settings: UNGATED, signal: AbortSignal.abort() })).toMatchObject({
    status: 'cancelled',
  });
  expect(project.read('a.js')).toBe(NEST);
  expect(await refactor({ cwd, settings: UNGATED })).toMatchObject({ status: 'success', smells_fixed: 1 });
  expect(project.read('a.js')).not.toBe(NEST);
});
