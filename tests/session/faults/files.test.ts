import { chmodSync, linkSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { runChecks } from '../../../src/checks/checks.js';
import { cli, cliJson } from '../../support/in-process.js';
import { createProject } from '../../support/project.js';
import { differences, FLAT, keptFiles, scripted, shop, smelly, stateOf } from '../support.js';

describe('17. awkward and many names', () => {
  const names = [
    'a b.js',
    '[id].js',
    '$(touch ran).js',
    '`touch ran`.js',
    '-n.js',
    'größe 日本.js',
    "it's.js",
    '"q";touch ran.js',
    '$&.js',
  ];

  it.each(['{files}', '"{files}"', "'{files}'"])(
    'stay data in a check with %s, and in git',
    async (placeholder) => {
      const checks = [{ name: 'list', command: `ls ${placeholder} > node_modules/listed` }];
      const files = Object.fromEntries(names.map((name) => [name, smelly('a')]));
      const project = shop({
        names: [],
        files,
        settings: { verification: { checks }, prerequisites: { min_test_coverage: 0 } },
      });
      expect(keptFiles(await project.refactor({ commit: placeholder === '{files}' }))).toEqual(
        names.toSorted(),
      );
      expect(
        project
          .read('node_modules/listed')
          .trim()
          .split('\n')
          .map((name) => name.replace('./', ''))
          .sort(),
      ).toEqual(names.toSorted());
      expect(readdirSync(project.root).filter((name) => name.startsWith('ran'))).toEqual([]);
    },
  );

  it('are passed in batches', async () => {
    const { root } = createProject({}, { git: false });
    const many = Array.from({ length: 2000 }, (_, index) => `src/some folder/file-${index}.js`);
    const check = { name: 'list', command: "printf '%s\\n' {files}", expect: 'pass' };
    const results = await runChecks([check], many, { cwd: root, timeoutSeconds: 100 });
    expect(results.flatMap(({ output }) => output.trim().split('\n'))).toEqual(many);
    expect(Math.max(...results.map(({ command }) => command.length))).toBeLessThan(8191);
  });
});

describe('18. links and modes', () => {
  it('keeps the mode, and skips hard-linked and read-only files with a reason', async () => {
    const project = shop({ names: ['a', 'b', 'c'] });
    chmodSync(project.path('src/a.js'), 0o750);
    chmodSync(project.path('src/b.js'), 0o444);
    linkSync(project.path('src/c.js'), project.path('c.link'));
    const before = stateOf(project);
    const result = await project.refactor();
    expect(result.recommendations.map(({ reason }) => reason)).toEqual([
      'src/b.js is read-only.',
      expect.stringContaining('src/c.js has hard links'),
    ]);
    expect([differences(project, before), statSync(project.path('src/a.js')).mode & 0o777]).toEqual([
      ['src/a.js'],
      0o750,
    ]);
    await cli(project.root, 'undo');
    expect(differences(project, before)).toEqual([]);
  });

  it('never writes through a symbolic link, whoever names it', async () => {
    const outside = createProject({ 'x.js': smelly('x') }, { git: false });
    const project = shop({ settings: { prerequisites: { min_test_coverage: 0 } } });
    symlinkSync(`${outside.root}/x.js`, project.path('src/link.js'));
    symlinkSync(outside.root, project.path('linked'));
    const detected_smells = ['src/link.js:2', 'linked/x.js:2'].map((location) => ({
      type: 'complex_conditional',
      location,
    }));
    project.write('request.json', { detected_smells });
    const before = stateOf(project);
    for (const args of [
      ['apply', 'request.json'],
      ['linked'],
      ['src/link.js'],
      ['--output-dir', 'linked/out'],
    ])
      await cli(project.root, ...args, '--yes');
    expect([differences(project, before), readdirSync(outside.root), outside.read('x.js')]).toEqual([
      [],
      ['x.js'],
      smelly('x'),
    ]);
  });

  it('keeps no artifacts behind a link', async () => {
    const [outside, project] = [createProject({}, { git: false }), shop()];
    symlinkSync(outside.root, project.path('.artifacts'));
    expect(await cli(project.root, '--yes')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('.artifacts is a symbolic link'),
    });
    expect(readdirSync(outside.root)).toEqual([]);
  });

  it('takes no path out of the project from a fix', async () => {
    const project = shop();
    const sources = [
      scripted(() =>
        ['../escape.js', '.git/hooks/x.js'].map((path) => [
          { path: 'src/a.js', text: FLAT('a') },
          { path, text: '' },
        ]),
      ),
    ];
    expect((await project.refactor({ sources })).refactorings_applied).toMatchObject([{ source: 'codemod' }]);
    expect([project.exists('../escape.js'), project.exists('.git/hooks/x.js')]).toEqual([false, false]);
  });
});

describe('19. files as they were saved', () => {
  it('keep their BOM, line ends and missing last newline; undecodable ones are skipped', async () => {
    const saved = (text) => `\uFEFF// größe 🙂\n${text.trimEnd()}`.replaceAll('\n', '\r\n');
    const files = {
      'src/b.js': saved(smelly('status0')),
      'src/wide.js': Buffer.from(saved(smelly('status0')), 'utf16le'),
      'src/latin.js': Buffer.from(`// größe\n${smelly('latin')}`, 'latin1'),
    };
    const project = shop({ names: ['a', 'b'], files });
    const before = stateOf(project);
    const result = await cliJson(project.root, '--yes', '--min-coverage', '0');
    const expected = saved(project.read('src/a.js'));
    expect([project.read('src/b.js'), readFileSync(project.path('src/wide.js'), 'utf16le')]).toEqual([
      expected,
      expected,
    ]);
    expect(result.refactorings_applied.find(({ location }) => location.startsWith('src/b.js')).evidence).toBe(
      'tested',
    );
    expect(result.warnings.join()).toContain('src/latin.js');
    await cli(project.root, 'undo');
    expect(differences(project, before)).toEqual([]);
  });
});
