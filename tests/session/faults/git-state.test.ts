import { spawnSync } from 'node:child_process';
import { chmodSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { cli, cliJson } from '../../support/in-process.js';
import { BIN, createProject } from '../../support/project.js';
import { UNGATED } from '../../support/samples.js';
import { codesOf, differences, gateCodes, keptFiles, shop, smelly, stateOf } from '../support.js';

function installHook(project, name, script) {
  project.write(`.git/hooks/${name}`, `#!/bin/sh\n${script}\n`);
  chmodSync(project.path(`.git/hooks/${name}`), 0o755);
}

const FIX_STAGED = `exec '${process.execPath}' '${BIN}' --staged --yes`;
const gitIn = (cwd, ...args) => spawnSync('git', args, { cwd, encoding: 'utf8' });

describe('9. the variables of a hook', () => {
  it("do not reach tests that use git, which would wreck the user's index", () => {
    const usesGit = `
      const { execSync } = await import('node:child_process');
      fs.mkdirSync('node_modules/scratch', { recursive: true });
      execSync('git init -q && touch stray && git add -A', { cwd: 'node_modules/scratch' });
      assert.deepEqual(Object.keys(process.env).filter((name) => /^GIT_(DIR|INDEX_FILE|PREFIX)|^ANTHROPIC/.test(name)), []);`;
    const project = shop({ extra: usesGit, files: { 'src/a.js': 'export {};\n' } });
    const tree = `${createProject({}, { git: false }).root}/tree`;
    project.git('worktree', 'add', '--quiet', tree);
    installHook(project, 'pre-commit', `export ANTHROPIC_BASE_URL=http://127.0.0.1:9\n${FIX_STAGED}`);
    spawnSync('tee', ['src/a.js'], { cwd: tree, input: smelly('added') });
    gitIn(tree, 'add', 'src/a.js');
    const index = gitIn(tree, 'ls-files', '--stage').stdout;
    const commit = gitIn(tree, 'commit', '-m', 'add');
    expect([commit.status, commit.stderr]).toEqual([1, expect.stringContaining('Fixed 1 of 1')]);
    expect(gitIn(tree, 'ls-files', '--stage').stdout).toBe(index);
  });
});

describe('10. a partly staged file', () => {
  it('is skipped with a reason; the others are fixed in the working tree only', async () => {
    const project = shop({ names: ['a', 'b'], files: { 'src/a.js': '', 'src/b.js': '' } });
    for (const name of ['a', 'b']) project.write(`src/${name}.js`, smelly(name));
    project.git('add', 'src');
    project.write('src/a.js', `${smelly('a')}// not staged\n`);
    const before = stateOf(project);
    const result = await cliJson(project.root, '--staged', '--yes');
    expect([codesOf(result), differences(project, before)]).toEqual([['partly-staged'], ['src/b.js']]);
  });
});

describe('11. unstaged and untracked files elsewhere', () => {
  it('are left alone, and the report says that the working tree was tested', async () => {
    const project = shop({ files: { 'notes.md': 'one\n' } });
    project.write('notes.md', 'stashed\n');
    project.git('stash');
    project.write('notes.md', 'two\n');
    project.write('draft.txt', 'new\n');
    const before = stateOf(project);
    expect((await project.refactor()).warnings.join()).toMatch(
      /ran on the working tree.*notes.md, draft.txt/,
    );
    expect(differences(project, before)).toEqual(['src/a.js']);
  });
});

describe('12. a fix that would empty the commit', () => {
  it('stops the commit, and leaves the index as it was', async () => {
    const project = shop();
    await project.refactor();
    project.commit('flatten');
    const flat = project.read('src/a.js');
    installHook(project, 'pre-commit', FIX_STAGED);
    project.write('src/a.js', smelly('status0'));
    const before = stateOf(project);
    expect(gitIn(project.root, 'commit', '-a', '-m', 'nest again').status).toBe(1);
    expect([project.read('src/a.js'), differences(project, before)]).toEqual([flat, ['src/a.js']]);
  });
});

describe('13. an operation in progress', () => {
  it.each([
    ['merge', ['merge', 'other']],
    ['rebase', ['rebase', 'other']],
    ['cherry-pick', ['cherry-pick', 'other']],
  ])('%s: reports only, and leaves its state intact', async (name, command) => {
    const project = shop();
    for (const [branch, flag] of [
      ['other', '-c'],
      ['main', '--no-guess'],
    ]) {
      project.git('switch', '--quiet', flag, branch);
      project.write('notes.md', branch);
      project.commit();
    }
    expect(gitIn(project.root, ...command).status).toBe(1);
    const before = stateOf(project);
    const result = await project.refactor();
    expect([gateCodes(result), differences(project, before)]).toEqual([['operation-in-progress'], []]);
    expect(result.recommendation).toContain(`git ${name} --continue`);
  });
});

describe('14. unusual repositories', () => {
  it('works behind a linked .git', async () => {
    const project = shop();
    const elsewhere = `${createProject({}, { git: false }).root}/git`;
    renameSync(project.path('.git'), elsewhere);
    symlinkSync(elsewhere, project.path('.git'));
    expect((await project.refactor({ commit: true })).refactorings_applied).toMatchObject([
      { commit: project.git('rev-parse', 'HEAD').trim() },
    ]);
  });

  it('never descends into a submodule, but works from inside one', async () => {
    const project = shop();
    project.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', shop().root, 'inner');
    project.commit();
    project.write('node_modules/request.json', {
      detected_smells: [{ type: 'complex_conditional', location: 'inner/src/a.js:2-10' }],
    });
    expect(
      keptFiles(
        await cliJson(project.root, 'apply', 'node_modules/request.json', '--yes', '--min-coverage', '0'),
      ),
    ).toEqual([]);
    expect(keptFiles(await cliJson(project.root, '--yes', '--min-coverage', '0'))).toEqual(['src/a.js']);
    expect(project.read('inner/src/a.js')).toBe(smelly('status0'));
    expect(keptFiles(await cliJson(project.path('inner'), '--yes'))).toEqual(['src/a.js']);
  });
});

describe('15. little or no history', () => {
  it.each([
    ['no repository', () => {}],
    ['no first commit', (project) => project.git('init', '--quiet')],
    ['intent to add', (project) => project.git('init', '--quiet') + project.git('add', '-N', '.')],
  ])('%s: revert and undo still work', async (_, prepare) => {
    const settings = { prerequisites: { require_version_control: false } };
    const project = shop({
      git: false,
      names: ['a', 'b'],
      extra: "if (changed('src/a.js')) fail();",
      settings,
    });
    prepare(project);
    const before = stateOf(project);
    await project.refactor();
    expect(differences(project, before)).toEqual(['src/b.js']);
    await cli(project.root, 'undo');
    expect(differences(project, before)).toEqual([]);
  });

  it('brings back nothing that was deleted or renamed, before or after the run', async () => {
    const project = shop({ names: ['a', 'b'], files: { 'src/gone.js': smelly('gone') } });
    rmSync(project.path('src/gone.js'));
    await project.refactor();
    project.git('mv', 'src/a.js', 'src/moved.js');
    const before = stateOf(project);
    expect((await cli(project.root, 'undo')).stdout).toContain('src/a.js was changed');
    expect([differences(project, before), project.exists('src/gone.js')]).toEqual([['src/b.js'], false]);
  });
});

describe("16. the user's git configuration", () => {
  it('changes nothing, and no hook of theirs fires', async () => {
    const project = shop({ names: ['é', 'b'] });
    const settings = {
      'color.ui': 'always',
      'core.quotePath': 'true',
      'status.short': 'true',
      'status.branch': 'true',
      'status.showUntrackedFiles': 'no',
      'diff.noprefix': 'true',
      'core.autocrlf': 'true',
      'core.safecrlf': 'warn',
      'log.showSignature': 'true',
    };
    for (const [key, value] of Object.entries(settings)) project.git('config', key, value);
    for (const hook of ['post-checkout', 'pre-commit', 'post-commit'])
      installHook(project, hook, 'touch fired');
    const result = await project.refactor({ commit: true });
    expect([keptFiles(result), result.warnings]).toEqual([['src/b.js', 'src/é.js'], []]);
    expect([
      project.git('rev-list', '--count', 'HEAD'),
      project.git('status', '--porcelain', '-uall'),
    ]).toEqual(['3\n', '']);
  });
});

it('a project that the repository around it ignores is neither committed to it nor called unchanged', async () => {
  const project = shop({
    files: { '.gitignore': 'own\n', 'own/.refactorrc.json': UNGATED, 'own/a.js': smelly('a') },
  });
  expect(codesOf(await cliJson(project.path('own'), '--yes', '--commit'))).toEqual(['uncommitted-changes']);
  for (const args of [['verify'], ['check', '--since=HEAD']])
    expect((await cli(project.path('own'), ...args)).stderr).toContain('is ignored by the repository');
});

it('a merge of several branches is not blamed for the smells of any', async () => {
  const project = shop();
  for (const name of ['x', 'y']) {
    project.git('switch', '--create', name, 'main');
    project.write(`src/${name}.js`, smelly(name));
    project.commit();
  }
  project.git('switch', 'main');
  project.git('merge', '--no-ff', '--no-commit', 'x', 'y');
  expect((await cli(project.root, 'check', '--staged')).code).toBe(0);
});

it('undo says so when the index still holds what it took back', async () => {
  const project = createProject({ '.refactorrc.json': UNGATED, 'a.js': smelly('a') });
  await cli(project.root, '--yes');
  project.git('add', 'a.js');
  expect((await cliJson(project.root, 'undo')).recommendation).toContain('another version of a.js');
});

it('undo works while the settings are broken', async () => {
  const project = shop();
  const before = project.read('src/a.js');
  expect((await cliJson(project.root, '--yes')).smells_fixed).toBe(1);
  project.write('.refactorrc.json', '{ "thresholds": ');
  expect(await cli(project.root, 'undo')).toMatchObject({ code: 0 });
  expect(project.read('src/a.js')).toBe(before);
});
