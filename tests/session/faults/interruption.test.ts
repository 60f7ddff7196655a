import { readdirSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { cli, cliJson } from '../../support/in-process.js';
import { differences, isAlive, keptFiles, shop, smelly, stateOf, untilGone } from '../support.js';

/** A run that has written its changes, and whose tests now hang. */
async function runInMidTest(before = '', args = []) {
  const project = shop({ names: ['a', 'b'], extra: `if (run === 2) { ${before}; await hang(); }` });
  const state = stateOf(project);
  const { child, done } = project.start(['--yes', '--format', 'json', ...args]);
  const tests = await project.untilHanging();
  expect(differences(project, state)).not.toEqual([]);
  return { project, state, child, done, tests };
}

describe('1. a signal during the tests', () => {
  it.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
    '%s stops the children, restores and exits 130',
    async (signal) => {
      const { project, state, child, done, tests } = await runInMidTest();
      child.kill(signal);
      const { code, stdout } = await done;
      expect(JSON.parse(stdout)).toMatchObject({
        status: 'cancelled',
        smells_fixed: 0,
        refactorings_applied: [],
      });
      expect([code, isAlive(tests), differences(project, state)]).toEqual([130, false, []]);
      expect((await cliJson(project.root, 'resume')).smells_fixed).toBe(2);
    },
  );
});

describe('2. trouble during the restore', () => {
  it('is not cut short by more Ctrl-Cs, closed output, or tests that ignore SIGTERM', async () => {
    const { project, state, child, done, tests } = await runInMidTest("process.on('SIGTERM', () => {})");
    child.stdout.destroy();
    child.stderr.destroy();
    const impatience = setInterval(() => child.kill('SIGINT'), 2);
    const { code, signal } = await done;
    clearInterval(impatience);
    await untilGone(tests);
    // The very last one may land when the process has already let go of its handlers.
    expect(code ?? signal).toBeOneOf([130, 'SIGINT']);
    expect(differences(project, state)).toEqual([]);
  });
});

describe('3. a kill between edit and verdict', () => {
  async function killedRun(args) {
    const { child, done, tests, ...rest } = await runInMidTest('', args);
    child.kill('SIGKILL');
    await done;
    await untilGone(tests);
    return rest;
  }

  it('is reported by commands that edit nothing, and undone to the byte', async () => {
    const { project, state } = await killedRun();
    for (const args of [['check'], [], ['--dry-run']]) {
      const { stdout, stderr } = await cli(project.root, ...args);
      expect(stdout + stderr).toMatch(/interrupted.*never verified.*refactor-trigger undo/);
    }
    expect(await cliJson(project.root, 'undo')).toMatchObject({ files_restored: ['src/a.js', 'src/b.js'] });
    expect(differences(project, state)).toEqual([]);
    expect(readdirSync(project.path('.artifacts'))).not.toContain('scratch');
    expect((await cli(project.root, 'resume')).stderr).toContain('Nothing to resume');
  });

  it('is not resumed on line numbers of a file that has changed since', async () => {
    const project = shop({ extra: 'if (run === 2) await hang();' });
    const { child, done } = project.start(['extract', 'src/a.js:2-10', '--name', 'stageOf']);
    await project.untilHanging();
    child.kill('SIGTERM');
    await done;
    const original = project.read('src/a.js');
    project.write('src/a.js', `// Orders\n${original}`);
    expect(await cli(project.root, 'resume')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('has changed since'),
    });
    project.write('src/a.js', original);
    await cli(project.root, 'resume');
    expect(project.read('src/a.js')).toContain('function stageOf(');
  });

  it('is finished by resume, with the flags that it had', async () => {
    const { project, state } = await killedRun(['src/b.js']);
    const result = await cliJson(project.root, 'resume');
    expect([keptFiles(result), result.verification.behavior_preserved]).toEqual([['src/b.js'], true]);
    await cli(project.root, 'undo');
    expect(differences(project, state)).toEqual([]);
  });

  it('is recovered by the next run, which keeps what the user has typed since', async () => {
    const { project } = await killedRun();
    project.write('src/a.js', 'export {}; // rewritten by hand\n');
    const result = await cliJson(project.root, '--yes');
    expect(result.warnings.join()).toMatch(/was interrupted. Restored src\/b.js.*src\/a.js was changed/);
    expect([keptFiles(result), project.read('src/a.js')]).toEqual([
      ['src/b.js'],
      'export {}; // rewritten by hand\n',
    ]);
    expect(project.read(/The original is (\S+)\./.exec(result.warnings.join(' '))[1])).toBe(
      smelly('status0'),
    );
  });

  it('5. keeps the journal when a backup is damaged, and names it', async () => {
    const { project } = await killedRun();
    const backup = `.artifacts/backups/${readdirSync(project.path('.artifacts/backups'))[0]}/src/a.js.orig`;
    project.write(backup, 'damaged');
    expect(await cli(project.root, 'undo')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(backup),
    });
    expect((await cliJson(project.root, '--yes')).details.prerequisites).toMatchObject([
      { code: 'interrupted-run' },
    ]);
    project.write(backup, smelly('status0'));
    expect((await cli(project.root, 'undo')).code).toBe(0);
    expect(project.git('status', '--porcelain')).toBe('');
  });

  it('gives a clear error for a journal that is damaged', async () => {
    const project = shop({ files: { '.artifacts/journal.json': '{"format_version": 1, "fil' } });
    expect(await cli(project.root, '--yes')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/journal.json cannot be used[^]*backups/),
    });
    rmSync(project.path('.artifacts/journal.json'));
    expect((await cli(project.root, '--yes')).code).toBe(0);
  });
});
