import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startCli, createProject } from '../support/project.js';
import { CLEAN, nestedFunction, UNGATED } from '../support/samples.js';

const SMELLY = nestedFunction('ship');
const HOOK = '.git/hooks/pre-commit';

async function hooked({ folder = '.', fix = false } = {}) {
  const project = createProject({
    [`${folder}/.refactorrc.json`]: UNGATED,
    [`${folder}/old.js`]: nestedFunction('legacy'),
    [`${folder}/a.js`]: CLEAN,
    [`${folder}/b.js`]: CLEAN,
  });
  await startCli(join(project.root, folder), ['init', '--hook']).done;
  if (fix) project.write(HOOK, project.read(HOOK).replace('check --staged', '--staged --yes'));
  return project;
}

function commit(cwd, ...args) {
  return spawnSync('git', ['commit', '-q', '-m', 'x', ...args], { cwd, encoding: 'utf8' });
}

function gitState({ git }) {
  return [git('rev-parse', 'HEAD'), git('ls-files', '--stage'), git('stash', 'list')];
}

describe.each([
  ['git commit', ['a.js'], []],
  ['git commit -a', [], ['-a']],
  ['git commit <path>', [], ['a.js']],
  ['git commit --amend', ['a.js'], ['--amend']],
])('%s', (_, staged, args) => {
  function attempt(project) {
    if (staged.length > 0) project.git('add', ...staged);
    const before = gitState(project);
    const { status, stderr } = commit(project.root, ...args);
    if (status !== 0) expect(gitState(project)).toEqual(before);
    return { status, stderr };
  }

  test('is stopped for its own smell and for no other', async () => {
    const project = await hooked();
    project.write('a.js', SMELLY);
    const { status, stderr } = attempt(project);
    expect([status, stderr]).toEqual([1, expect.stringContaining('a.js:2-10')]);
    expect(stderr).not.toContain('old.js');
    expect(project.read('a.js')).toBe(SMELLY);
  });

  test('with --yes, is stopped with the fix in the working tree alone, and passes once that is reviewed', async () => {
    const project = await hooked({ fix: true });
    project.write('a.js', SMELLY);
    expect(attempt(project).status).toBe(1);
    const fixed = project.read('a.js');
    expect(fixed).not.toBe(SMELLY);
    expect(attempt(project).status).toBe(0);
    expect(project.git('show', 'HEAD:a.js')).toBe(fixed);
    expect(project.git('status', '--porcelain')).toBe('');
    expect(project.read('old.js')).toBe(nestedFunction('legacy'));
  });
});

test('git commit <path> is not stopped for a smell that is staged in another file', async () => {
  const project = await hooked();
  project.write('a.js', SMELLY);
  project.git('add', 'a.js');
  project.write('b.js', `${CLEAN}// more\n`);
  expect(commit(project.root, 'b.js').status).toBe(0);
  expect(project.git('status', '--porcelain')).toBe('M  a.js\n');
});

test('a fix that would empty the commit stops it, and leaves the index as it was', async () => {
  const project = await hooked({ fix: true });
  project.write('a.js', SMELLY);
  commit(project.root, '-a');
  expect(commit(project.root, '-a').status).toBe(0);
  project.write('a.js', SMELLY);
  project.git('add', 'a.js');
  const before = gitState(project);
  expect(commit(project.root).status).toBe(1);
  expect(gitState(project)).toEqual(before);
  expect(project.read('a.js')).toBe(project.git('show', 'HEAD:a.js'));
});

test('with --yes, a partly staged file is left alone, with the reason', async () => {
  const project = await hooked({ fix: true });
  project.write('a.js', SMELLY);
  project.git('add', 'a.js');
  project.write('a.js', `${SMELLY}// not staged\n`);
  expect(commit(project.root)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/unstaged|partly staged/),
  });
  expect([project.read('a.js'), project.git('show', ':a.js')]).toEqual([`${SMELLY}// not staged\n`, SMELLY]);
});

test.each(['.', 'packages/app'])('in a linked worktree, with the project in %s', async (folder) => {
  const project = await hooked({ folder, fix: true });
  const tree = join(createProject({}, { git: false }).root, 'tree');
  project.git('worktree', 'add', '-q', tree);
  writeFileSync(join(tree, folder, 'a.js'), SMELLY);
  expect(commit(tree, '-a')).toMatchObject({ status: 1, stderr: expect.stringContaining(' a.js:2-10') });
  expect(readFileSync(join(tree, folder, 'a.js'), 'utf8')).not.toBe(SMELLY);
  expect(commit(tree, '-a').status).toBe(0);
  expect(project.git('status', '--porcelain')).toBe('');
});
