import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, cliJson } from '../../support/in-process.js';
import { createProject } from '../../support/project.js';
import { CLEAN, longFunction, nestedFunction, totalFunction } from '../../support/samples.js';

const LONG = longFunction('mix', 65, 1);
const NEST = nestedFunction('ship', 5);
const BEFORE = {
  'src/a.js': LONG + NEST,
  'src/b.js': totalFunction('cart'),
  'src/c.js': totalFunction('invoice'),
};

/** What changes, and the smells that must then be reported. Null deletes a file. */
const CHANGES = [
  ['nothing that matters', { 'src/d.js': CLEAN }, []],
  ['lines move', { 'src/a.js': `// header\n\n${CLEAN}${NEST}${LONG}` }, []],
  [
    'files are renamed',
    { 'src/a.js': null, 'lib/z.js': LONG + NEST, 'src/b.js': null, 'lib/y.js': totalFunction('cart') },
    [],
  ],
  ['a function moves to another file', { 'src/a.js': NEST, 'src/d.js': LONG }, []],
  [
    'functions are renamed',
    { 'src/a.js': (LONG + NEST).replace('mix', 'blend').replace('ship', 'send') },
    [],
  ],
  [
    "a nest's first condition is reworded",
    { 'src/a.js': LONG + NEST.replace('order.paid', 'isPaid(order)') },
    [],
  ],
  ['smells shrink', { 'src/a.js': longFunction('mix', 55, 1) + nestedFunction('ship', 4) }, []],
  ['a smell is fixed', { 'src/a.js': NEST, 'src/c.js': CLEAN }, []],
  ['a function grows', { 'src/a.js': longFunction('mix', 105, 1) + NEST }, ['mix lines 65 -> 105']],
  [
    'a nest deepens',
    { 'src/a.js': LONG + nestedFunction('ship', 6) },
    ['ship nesting_depth 5 -> 6', 'ship new'],
  ],
  [
    'a function grows as its file is renamed',
    { 'src/a.js': null, 'src/z.js': longFunction('mix', 66, 1) + NEST },
    ['mix lines 65 -> 66'],
  ],
  ['a smell is pasted into a new file', { 'src/d.js': NEST }, ['ship new', 'ship new']],
  [
    'a smell is pasted into a new file under another name, and the original gets a comment',
    { 'src/a.js': `// header\n${LONG}${NEST}`, 'src/0.js': NEST.replace('ship', 'send') },
    ['send new', 'send new'],
  ],
  ['a smell is added', { 'src/d.js': longFunction('stir', 60) }, ['stir new']],
  ['one smell is swapped for another', { 'src/a.js': longFunction('stir', 60) + NEST }, ['stir new']],
  ['a clone gains a copy', { 'src/d.js': totalFunction('quote') }, ['cart copies 2 -> 3']],
  ['a clone gains a copy that sorts first', { 'src/0.js': totalFunction('quote') }, ['quote copies 2 -> 3']],
];

const MODES = {
  baseline: { args: [], prepare: (project) => cli(project.root, 'baseline') },
  '--since': { args: ['--since', 'HEAD'] },
  '--staged': { args: ['--staged'], verify: (project) => project.git('add', '--all') },
};

function summarise({ detected_smells: smells }) {
  const growth = ({ metric, before, after }) => `${metric} ${before} -> ${after}`;
  return smells.map(({ subject, change }) => `${subject} ${change.grown?.map(growth) ?? change.kind}`);
}

describe.each(Object.keys(MODES))('%s', (mode) => {
  test.each(CHANGES)('%s', async (_, files, expected) => {
    const project = createProject(BEFORE);
    await MODES[mode].prepare?.(project);
    for (const [path, text] of Object.entries(files)) {
      if (text === null) rmSync(join(project.root, path));
      else project.write(path, text);
    }
    MODES[mode].verify?.(project);
    const { code, stdout } = await cli(project.root, 'check', ...MODES[mode].args, '--format=json');
    expect(summarise(JSON.parse(stdout))).toEqual(expected);
    expect(code).toBe(expected.length > 0 ? 1 : 0);
  });
});

describe('--since', () => {
  test('shows growth as before -> after', async () => {
    const project = createProject(BEFORE);
    project.write('src/a.js', longFunction('mix', 105, 1));
    const { stdout } = await cli(project.root, 'check', '--since', 'main');
    expect(stdout).toContain('worse: lines 65 -> 105');
    expect(stdout).toContain('1 new or worse smell in 1 file, compared with main');
  });

  test('does not blame a branch for what the other side has fixed since', async () => {
    const project = createProject(BEFORE);
    project.git('branch', 'feature');
    project.write('src/a.js', CLEAN);
    project.commit();
    project.git('checkout', '-q', 'feature');
    project.write('src/d.js', longFunction('stir', 60));
    project.commit();
    expect(summarise(await cliJson(project.root, 'check', '--since', 'main'))).toEqual(['stir new']);
  });

  test('keeps to the paths given, and a smell outside them excuses none inside', async () => {
    const project = createProject(BEFORE);
    project.write('src/a.js', longFunction('mix', 70, 1));
    project.write('lib/a.js', longFunction('mix', 60, 2));
    expect(summarise(await cliJson(project.root, 'check', 'lib', '--since', 'HEAD'))).toEqual(['mix new']);
  });

  test.each([
    [['--since', 'nope'], 'git knows no commit "nope"'],
    [['--since=--output=x'], 'git knows no commit "--output=x"'],
    [['--since', ''], 'git knows no commit ""'],
    [['--since', 'HEAD', 'scr'], 'There is no file or folder scr'],
  ])('%j is an error', async (args, message) => {
    const result = await cli(createProject(BEFORE).root, 'check', ...args);
    expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});

describe('--staged', () => {
  test('judges the index, whatever the working tree holds', async () => {
    const project = createProject({ 'a.js': CLEAN, 'b.js': CLEAN });
    project.write('a.js', LONG);
    project.write('b.js', `${CLEAN}// edited\n`);
    project.write('gone.js', NEST);
    project.git('add', '--all');
    project.write('a.js', CLEAN);
    project.write('b.js', longFunction('unstaged', 60));
    rmSync(join(project.root, 'gone.js'));
    expect(summarise(await cliJson(project.root, 'check', '--staged'))).toEqual(['ship new', 'mix new']);
  });

  test('finds a copy of committed code, and none of untracked code', async () => {
    const project = createProject({ 'old.js': totalFunction('cart') });
    project.write('new.js', totalFunction('invoice'));
    project.git('add', 'new.js');
    project.write('draft.js', totalFunction('draft'));
    const { detected_smells: smells } = await cliJson(project.root, 'check', '--staged');
    expect(smells).toMatchObject([{ location: 'new.js:1-12', other_locations: ['old.js:1-12'] }]);
  });

  test('works before the first commit, and passes over a file that is only meant to be added', async () => {
    const project = createProject({ 'a.js': LONG, 'later.js': NEST }, { git: false });
    project.git('init', '-q');
    project.git('add', 'a.js');
    project.git('add', '--intent-to-add', 'later.js');
    expect(summarise(await cliJson(project.root, 'check', '--staged'))).toEqual(['mix new']);
  });

  test('passes with nothing staged, or only tests and prose', async () => {
    const project = createProject(BEFORE);
    expect((await cli(project.root, 'check', '--staged')).code).toBe(0);
    project.write('README.md', 'words');
    project.write('src/a.test.js', longFunction('check', 60));
    project.git('add', '--all');
    expect((await cli(project.root, 'check', '--staged')).code).toBe(0);
  });

  test('does not blame a merge for the smells that it brings in', async () => {
    const project = createProject({ 'a.js': CLEAN });
    project.git('checkout', '-qb', 'other');
    project.write('theirs.js', LONG);
    project.commit();
    project.git('checkout', '-q', 'main');
    project.git('merge', '-q', '--no-ff', '--no-commit', 'other');
    project.write('a.js', NEST);
    project.git('add', 'a.js');
    expect(summarise(await cliJson(project.root, 'check', '--staged'))).toEqual(['ship new']);
  });

  test('needs git', async () => {
    const { code, stderr } = await cli(createProject(BEFORE, { git: false }).root, 'check', '--staged');
    expect([code, stderr]).toEqual([2, expect.stringContaining('--staged needs git')]);
  });
});
