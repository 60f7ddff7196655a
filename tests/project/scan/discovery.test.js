import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createProject } from '../../support/project.js';
import { filesNamed, reasonsOf, scan } from './support.js';

describe.each([true, false])('with git: %s', (git) => {
  it('takes real source, and says why it leaves the rest', async () => {
    const real = [
      '-a $(b) [é].js',
      'lib/a.cjs',
      'logs/keep.js',
      'src/build/b.mts',
      'src/commands/test.ts',
      'src/test-command.tsx',
    ];
    const project = createProject(
      {
        ...filesNamed(
          ...real,
          'node_modules/a/b.js',
          'dist/a.js',
          'build/a.js',
          'esm/a.js',
          'refactored/a.js',
          '.artifacts/a.js',
        ),
        ...filesNamed(
          'src/a.d.ts',
          'src/a.min.js',
          'src/a.test.ts',
          'src/Grid.jest.js',
          'src/__tests__/a.js',
          'test.js',
          'tmp/a.js',
          'logs/a.js',
          'a.css',
        ),
        '.gitignore': 'tmp\n',
        'logs/.gitignore': '*.js\n!keep.js\n',
        'tsconfig.json': '{ "compilerOptions": {\n// "outDir": "lib",\n"outDir": "./esm/" } }',
      },
      { git },
    );
    const result = await scan(project);
    expect(result.files).toEqual(real);
    expect(reasonsOf(result)).toEqual({
      '.artifacts/': 'own-output',
      'build/': 'build-output',
      'dist/': 'build-output',
      'esm/': 'build-output',
      'logs/a.js': 'git-ignored',
      'node_modules/': 'dependency',
      'refactored/': 'own-output',
      'src/__tests__/': 'test',
      'src/a.d.ts': 'declaration',
      'src/a.min.js': 'minified',
      'src/a.test.ts': 'test',
      'src/Grid.jest.js': 'test',
      'test.js': 'test',
      'tmp/': 'git-ignored',
    });
    expect(result.skipped.filter(({ warn }) => warn)).toEqual([]);
  });

  it('follows no link and enters no other repository', async () => {
    const outside = createProject(filesNamed('secret.js'), { git: false });
    const project = createProject(filesNamed('a.js', 'moved/secret.js'), { git });
    rmSync(join(project.root, 'moved'), { recursive: true });
    symlinkSync(outside.root, join(project.root, 'moved'));
    symlinkSync(join(outside.root, 'secret.js'), join(project.root, 'link.js'));
    renameSync(createProject(filesNamed('b.js')).root, join(project.root, 'inner'));
    const result = await scan(project);
    expect(result.files).toEqual(['a.js']);
    expect(reasonsOf(result)).toMatchObject({ 'link.js': 'symlink', 'inner/': 'submodule' });
    await expect(scan(project, { paths: ['moved'] })).rejects.toThrow('outside the project');
  });
});

it('names a submodule, and takes untracked files but not deleted ones', async () => {
  const project = createProject(filesNamed('a.js', 'gone.js'));
  project.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    createProject(filesNamed('b.js')).root,
    'sub',
  );
  project.write('new.js', 'go();');
  rmSync(join(project.root, 'gone.js'));
  const result = await scan(project);
  expect([result.files, reasonsOf(result)]).toEqual([['a.js', 'new.js'], { 'sub/': 'submodule' }]);
});

it('scans a project that the repository around it ignores', async () => {
  const { root } = createProject({ '.gitignore': 'scratch', ...filesNamed('scratch/a.js') });
  expect((await scan({ root: join(root, 'scratch') })).files).toEqual(['a.js']);
});

it('leaves vendored code unless it is named, but not code about vendors', async () => {
  const files = filesNamed('vendor/a.js', 'public/js/vendor/a.js', 'src/vendored/a.js', 'src/vendor/a.js');
  const { root } = createProject(files, { git: false });
  expect((await scan({ root })).files).toEqual(['src/vendor/a.js']);
  expect((await scan({ root }, { paths: ['vendor'] })).files).toEqual(['vendor/a.js']);
});

it('takes no folder for output because a patch of its own files was saved there', async () => {
  const patch = '--- a/web/src/a.js\n+++ b/web/src/a.js\n';
  const files = {
    ...filesNamed('web/src/a.js', 'web/new/src/a.js'),
    'web/src/refactor.patch': patch,
    'web/new/refactor.patch': patch,
  };
  const { root } = createProject(files, { git: false });
  expect((await scan({ root })).files).toEqual(['web/src/a.js']);
  expect((await scan({ root: join(root, 'web') })).files).toEqual(['src/a.js']);
});

it('knows the output folder of an earlier run by its patch', async () => {
  const patches = { 'refactor.patch': '', 'proposed/refactor.patch': '', 'pkg/refactor.patch': '' };
  const files = {
    ...filesNamed('a.js', 'proposed/a.js', 'pkg/a.js'),
    ...patches,
    'pkg/package.json': { name: 'pkg' },
  };
  const result = await scan(createProject(files, { git: false }));
  expect([result.files, reasonsOf(result)]).toEqual([['a.js', 'pkg/a.js'], { 'proposed/': 'own-output' }]);
});

it('does not mistake a workspace package for build output', async () => {
  const files = filesNamed('packages/build/index.js', 'packages/build/build/a.js');
  const project = createProject({ ...files, 'packages/build/package.json': { name: 'build' } });
  expect((await scan(project)).files).toEqual(['packages/build/index.js']);
});

describe('paths and patterns', () => {
  const FILES = filesNamed('app/[id]/page.js', 'build/task.js', 'src/a.js', 'src/a.test.js', 'src/old/b.ts');
  const scanned = async (options) => (await scan(createProject(FILES, { git: false }), options)).files;

  it.each([
    [
      ['src/old/', './src/a.js', 'src/a.test.js'],
      ['src/a.js', 'src/old/b.ts'],
    ],
    [['src/**/*.ts'], ['src/old/b.ts']],
    [['app/[id]'], ['app/[id]/page.js']],
    [['build'], ['build/task.js']],
  ])('takes the paths %j', async (paths, expected) => {
    expect(await scanned({ paths })).toEqual(expected);
  });

  it.each([
    [['old', 'app/[id]'], ['src/a.js']],
    [['*.js'], ['src/old/b.ts']],
    [['./src/', 'app\\**'], []],
    [
      ['src/**', 'app', '!src/old', '!build'],
      ['build/task.js', 'src/old/b.ts'],
    ],
  ])('ignores %j', async (ignore, expected) => {
    expect(await scanned({ settings: { ignore }, allowEmpty: true })).toEqual(expected);
  });

  it('leaves out the output folder', async () => {
    expect(await scanned({ paths: ['src'], excludeFolders: ['src/old'] })).toEqual(['src/a.js']);
  });

  it.each([
    [['nope'], 'There is no file or folder nope.'],
    [['src/*.tsx'], 'No source files to scan in src/*.tsx.'],
    [['src/a.test.js'], 'Skipped src/a.test.js: it is test code.'],
    [['..'], 'outside the project'],
  ])('refuses %j', async (paths, message) => {
    await expect(scanned({ paths })).rejects.toMatchObject({
      name: 'UserError',
      message: expect.stringContaining(message),
    });
  });
});
