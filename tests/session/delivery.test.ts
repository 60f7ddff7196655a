import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { writeOutputDir } from '../../src/project/workspace/output-dir.js';
import { makePatch } from '../../src/project/workspace/patch.js';
import { cli, cliJson } from '../support/in-process.js';
import { UNGATED } from '../support/samples.js';
import { codesOf, differences, gateCodes, keptFiles, shop, smelly, stateOf, suite } from './support.js';

const UNTESTED = { ...UNGATED, verification: { test_command: null } };

function writeResults(project, texts) {
  const edits = Object.entries(texts).map(([path, after]) => ({ path, before: 'old', after }));
  const files = edits.map(({ path, after }) => ({ path, bytes: after }));
  writeOutputDir(project.root, project.path('out'), files, makePatch(edits, 'app/'), 'app/');
}

describe('--dry-run', () => {
  it('prints a patch that git applies, with no gate, tests or edits', async () => {
    const marked = `\uFEFF${smelly('b').trimEnd().replaceAll('\n', '\r\n')}`;
    const files = { 'src/b "é" c.js': marked };
    const [project, twin] = [shop({ files, extra: 'fail();' }), shop({ files })];
    const before = stateOf(project);
    const { code, stdout } = await cli(project.root, '--dry-run');
    expect([code, project.testRuns(), differences(project, before)]).toEqual([1, 0, []]);
    project.write('node_modules/patch', stdout);
    project.git('apply', 'node_modules/patch');
    await cli(twin.root, '--yes', '--min-coverage', '0');
    expect(differences(project, before)).toEqual(['src/a.js', 'src/b "é" c.js']);
    for (const path of differences(project, before)) expect(project.read(path)).toBe(twin.read(path));
  });
});

describe('undo', () => {
  it('suggests a reset only while that would drop no later commit', async () => {
    const adviceAfter = async (more) => {
      const project = shop();
      await cli(project.root, '--yes', '--commit');
      if (more) project.commit('mine');
      return (await cliJson(project.root, 'undo')).recommendation;
    };
    expect(await adviceAfter(false)).toContain('git reset');
    expect(await adviceAfter(true)).not.toContain('git reset');
  });

  it('takes back the last run that kept a change, once', async () => {
    const project = shop({ names: ['a', 'b'] });
    await cli(project.root, '--yes', 'src/a.js');
    const between = stateOf(project);
    await cli(project.root, '--yes');
    await cli(project.root, '--yes');
    expect(await cliJson(project.root, 'undo')).toMatchObject({
      status: 'success',
      message: expect.stringContaining('a later one changed no file'),
      files_restored: ['src/b.js'],
    });
    expect(await cli(project.root, 'undo')).toMatchObject({ code: 0, stdout: 'Nothing to undo.\n' });
    expect(differences(project, between)).toEqual([]);
    expect(readdirSync(project.path('.artifacts/backups'))).toEqual([]);
  });

  it('says so when it passes over a run that wrote to an output folder', async () => {
    const project = shop({ names: ['a', 'b'], settings: UNTESTED });
    await cli(project.root, '--yes', 'src/a.js');
    await cli(project.root, '--yes', '--output-dir', 'out');
    expect((await cliJson(project.root, 'undo')).message).toContain(`wrote only to ${project.path('out')}`);
  });

  it('leaves a file that was edited since, and names its backup', async () => {
    const project = shop({ names: ['a', 'b'] });
    await cli(project.root, '--yes');
    project.write('src/a.js', '// mine\n');
    const { code, stdout } = await cli(project.root, 'undo');
    expect([code, project.read('src/a.js'), project.read('src/b.js')]).toEqual([
      1,
      '// mine\n',
      smelly('status1'),
    ]);
    expect(project.read(/The original is (\S+)\./.exec(stdout)[1])).toBe(smelly('status0'));
  });
});

describe('--commit', () => {
  it('makes one commit for each refactoring, with nothing else in it', async () => {
    const files = { 'src/a.js': smelly('first') + smelly('second') };
    const project = shop({ names: ['a', 'b', 'c'], files });
    chmodSync(project.path('src/b.js'), 0o755);
    project.commit();
    project.write('notes.txt', 'staged\n');
    project.git('add', 'notes.txt');
    project.write('src/c.js', `${smelly('c')}// unfinished\n`);
    const result = await cliJson(project.root, '--yes', '--commit');
    expect(codesOf(result)).toEqual(['uncommitted-changes']);
    expect(project.git('status', '--porcelain')).toBe('A  notes.txt\n M src/c.js\n');
    expect(project.git('rev-list', '--reverse', 'HEAD~3..').trim().split('\n')).toEqual(
      result.refactorings_applied.map(({ commit }) => commit),
    );
    for (const { commit, subject, files_modified } of result.refactorings_applied) {
      expect(project.git('show', '--format=%s', '--name-only', commit)).toBe(
        `Simplify the conditions in ${subject}\n\n${files_modified}\n`,
      );
    }
    const head = project.git('rev-parse', 'HEAD');
    expect((await cli(project.root, 'undo')).stdout).toContain('3 commits will stay');
    expect([project.read('src/a.js'), project.git('rev-parse', 'HEAD')]).toEqual([files['src/a.js'], head]);
  });

  it('keeps the CRLFs that a file was committed with, under core.autocrlf', async () => {
    const project = shop({ files: { 'src/a.js': smelly('a').replaceAll('\n', '\r\n') } });
    project.git('config', 'core.autocrlf', 'true');
    await cli(project.root, '--yes', '--commit');
    expect(project.git('rev-list', '--count', 'HEAD')).toBe('2\n');
    expect(project.git('show', 'HEAD:src/a.js')).toBe(project.read('src/a.js'));
  });

  it('works from a package below the top of the repository', async () => {
    const files = {
      'app/.refactorrc.json': { verification: { test_command: 'node test.js' } },
      'app/test.js': suite(['x.js']),
      'app/x.js': smelly('x'),
    };
    const project = shop({ files });
    await cli(project.path('app'), '--yes', '--commit');
    expect([project.git('show', '--format=', '--name-only'), project.git('status', '--porcelain')]).toEqual([
      'app/x.js\n',
      '',
    ]);
  });
});

describe('--output-dir', () => {
  it('tests a copy, and leaves the originals and no copy behind', async () => {
    const project = shop({ names: ['a', 'b'], extra: "if (changed('src/b.js')) fail();" });
    const before = stateOf(project);
    const result = await cliJson(project.root, '--yes', '--output-dir', 'out');
    expect(result.refactorings_applied).toMatchObject([{ evidence: 'tested', files_modified: ['src/a.js'] }]);
    expect(differences(project, before)).toEqual([
      'out/',
      'out/.refactor-output.json',
      'out/refactor.patch',
      'out/src/',
      'out/src/a.js',
    ]);
    expect(readdirSync(project.path('.artifacts/scratch'))).toEqual([]);
    project.git('apply', 'out/refactor.patch');
    expect(project.read('src/a.js')).toBe(project.read('out/src/a.js'));
  });

  it('replaces an earlier result, unless it has been edited', () => {
    const project = shop({ git: false });
    const write = (text) => writeResults(project, { 'a.js': text });
    write('first');
    // As a copy or a checkout leaves it.
    utimesSync(project.path('out/a.js'), 1, 1);
    write('second');
    project.write('out/a.js', 'mine');
    for (const path of ['out/a.js', 'out/refactor.patch']) utimesSync(project.path(path), 1, 1);
    expect(() => write('third')).toThrow('has been edited');
    expect(project.read('out/a.js')).toBe('mine');
  });

  it('keeps an edited result though the patch was edited later, and a patch of the user’s own', () => {
    const project = shop({ git: false });
    writeResults(project, { 'a.js': 'first' });
    project.write('out/a.js', 'mine');
    expect(() => writeResults(project, { 'a.js': 'second' })).toThrow('has been edited');
    project.write('out/refactor.patch', 'my own');
    expect(() => writeResults(project, { 'b.js': 'second' })).toThrow('refactor.patch has been edited');
    expect(['out/a.js', 'out/refactor.patch'].map(project.read)).toEqual(['mine', 'my own']);
  });

  it.each([
    ['untouched', {}, true],
    ['taken into the project', { 'a.js': 'a', 'b.js': 'b' }, true],
    ['with an edited result', { 'out/b.js': 'mine' }, false],
    [
      'with a diff cut from the patch',
      { 'out/refactor.patch': makePatch([{ path: 'a.js', before: 'old', after: 'a' }], 'app/') },
      false,
    ],
    ['whose originals have moved on', { 'a.js': 'newer' }, false],
  ])('replaces a folder of release 0.1.0 only if nothing is lost: %s', (_, edits, isReplaced) => {
    const project = shop({ git: false, files: { 'a.js': 'old', 'b.js': 'old' } });
    writeResults(project, { 'a.js': 'a', 'b.js': 'b' });
    rmSync(project.path('out/.refactor-output.json'));
    for (const [path, text] of Object.entries(edits)) project.write(path, text);
    const write = () => writeResults(project, { 'a.js': 'again' });
    if (isReplaced) write();
    else expect(write).toThrow('is in the way');
    expect([project.read('out/a.js'), project.exists('out/b.js')]).toEqual([
      isReplaced ? 'again' : 'a',
      !isReplaced,
    ]);
  });

  it.each([
    ['{ "format_version": 2 }', 'too new'],
    ['{ "format_version": 1, "sha', 'is damaged'],
  ])('is left alone with the record %s', (record, message) => {
    const project = shop({ git: false, files: { 'out/.refactor-output.json': record } });
    expect(() => writeResults(project, { 'a.js': 'a' })).toThrow(message);
    expect(project.exists('out/a.js')).toBe(false);
  });

  it('is no folder with source that is not committed yet', async () => {
    const project = shop();
    project.write('feature/new.js', 'export {};\n');
    expect((await cli(project.root, '--yes', '--output-dir', 'feature')).stderr).toContain(
      'files of the project',
    );
  });

  it('leaves a file in UTF-16 out of the patch, which git would reject whole', async () => {
    const project = shop({ files: { 'src/wide.js': Buffer.from(`\uFEFF${smelly('wide')}`, 'utf16le') } });
    const { warnings } = await cliJson(project.root, '--yes', '--min-coverage', '0', '--output-dir', 'out');
    expect([warnings.join(), project.exists('out/src/wide.js')]).toEqual([
      expect.stringContaining('copy src/wide.js'),
      true,
    ]);
    project.git('apply', 'out/refactor.patch');
  });

  it('removes an earlier result that the new patch does not cover, and nothing else', () => {
    const project = shop({ git: false });
    writeResults(project, { 'a.js': 'a', 'b.js': 'b', 'edited.js': 'c' });
    for (const path of ['out/edited.js', 'out/own.js']) project.write(path, 'mine');
    writeResults(project, { 'a.js': 'again' });
    expect(readdirSync(project.path('out'))).toEqual([
      '.refactor-output.json',
      'a.js',
      'edited.js',
      'own.js',
      'refactor.patch',
    ]);
    for (const path of ['edited.js', 'own.js'])
      expect(() => writeResults(project, { [path]: 'new' })).toThrow('is in the way');
  });

  it('notices tests that reach the originals and not the copy', async () => {
    const project = shop();
    project.write('test.js', suite([project.path('src/a.js')]));
    const result = await cliJson(project.root, '--yes', '--output-dir', 'out');
    expect([gateCodes(result), result.message]).toEqual([
      ['low-coverage'],
      expect.stringContaining('reaching the original'),
    ]);
    const forced = await cliJson(project.root, '--yes', '--output-dir', 'out', '--min-coverage', '0');
    expect(forced.refactorings_applied).toMatchObject([{ evidence: 'untested' }]);
    expect(forced.warnings.join()).toContain('Nothing shows that the tests ran the working copy');
  });

  it("leads a workspace package's link to its copy", async () => {
    const files = {
      'packages/core/package.json': { name: '@shop/core', type: 'module' },
      'packages/core/index.js': smelly('core'),
    };
    const project = shop({
      names: [],
      files: { ...files, 'test.js': suite(['node_modules/@shop/core/index.js']) },
    });
    mkdirSync(project.path('node_modules/@shop'), { recursive: true });
    symlinkSync('../../packages/core', project.path('node_modules/@shop/core'));
    const result = await cliJson(project.root, '--yes', '--output-dir', 'out');
    expect(result.refactorings_applied).toMatchObject([{ evidence: 'tested' }]);
  });

  it.each(['.', 'src', '..'])('refuses %s, where the originals are', async (folder) => {
    const { code, stderr } = await cli(shop().root, '--yes', '--output-dir', folder);
    expect([code, stderr]).toEqual([2, expect.stringContaining('holds files of the project itself')]);
  });
});

describe('the command that reproduces a failure', () => {
  it.each([
    ['second', ['--output-dir', '../out']],
    ['first', []],
  ])('works from a subfolder, beside a kept change to the same lines: %s %j', async (name, args) => {
    // With no line between them, each one's diff has the other as its context.
    const both = ['first', 'second'].map((each) =>
      smelly(each).replace(/\n {2}return 'waiting';\n\}/, " return 'waiting'; }"),
    );
    const check = {
      name: 'mine',
      command: `(grep -A1 'function ${name}' src/a.js | grep -q 'paid) {' || exit 7)`,
    };
    const project = shop({
      files: { 'src/a.js': both.join('') },
      settings: { ...UNGATED, verification: { checks: [check], test_command: null } },
    });
    const cwd = project.path('src');
    const result = await cliJson(cwd, '--yes', ...args);
    expect([result.smells_fixed, result.smells_failed]).toEqual([1, 1]);
    expect(spawnSync(result.refactorings_reverted[0].reproduce, { cwd, shell: true }).status).toBe(7);
  });
});

describe('--since', () => {
  it('fixes only what is new', async () => {
    const project = shop({ names: ['a', 'b'], files: { 'src/b.js': 'export {};\n' } });
    project.write('src/b.js', smelly('added'));
    project.commit();
    const { code, stdout } = await cli(project.root, '--yes', '--since', 'HEAD~1', '--format', 'json');
    expect([code, keptFiles(JSON.parse(stdout))]).toEqual([0, ['src/b.js']]);
  });
});

describe('workspaces', () => {
  function monorepo(rootFiles) {
    const member = (name, extra) => ({
      [`packages/${name}/package.json`]: { name, type: 'module', scripts: { test: 'node test.js' } },
      [`packages/${name}/index.js`]: smelly(name),
      [`packages/${name}/test.js`]: suite(['index.js'], extra),
    });
    const files = { ...member('good'), ...member('broken', 'fail();'), ...rootFiles };
    return shop({ names: [], files, settings: { verification: { test_command: null } } });
  }

  it("runs each package's own tests, and holds back only the one whose tests fail", async () => {
    const project = monorepo({ 'package.json': { name: 'root', workspaces: ['packages/*'] } });
    const result = await project.refactor();
    expect(result.refactorings_applied).toMatchObject([
      { files_modified: ['packages/good/index.js'], evidence: 'tested' },
    ]);
    expect(result.recommendations).toMatchObject([
      { code: 'tests-failing', reason: expect.stringMatching(/cd packages\/broken && npm test/) },
    ]);
    expect(['good', 'broken'].map((name) => project.read(`packages/${name}/node_modules/runs`))).toEqual([
      '..',
      '..',
    ]);
  });

  it.each([
    ['pnpm', { 'pnpm-workspace.yaml': "packages: ['packages/*']\n" }],
    ['yarn', { 'package.json': { name: 'root', packageManager: 'yarn@4.5.0', workspaces: ['packages/*'] } }],
  ])('asks %s to run them where the project uses it', async (manager, files) => {
    const project = monorepo(files);
    project.write(`node_modules/.bin/${manager}`, '#!/bin/sh\n[ "$1" = test ] && exec node test.js\n');
    chmodSync(project.path(`node_modules/.bin/${manager}`), 0o755);
    const result = await project.refactor({ paths: ['packages/good'] });
    expect(result.verification).toMatchObject({
      test_command: `(cd packages/good && ${manager} test)`,
      behavior_preserved: true,
    });
  });
});
