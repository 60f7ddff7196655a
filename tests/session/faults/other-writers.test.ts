import { describe, expect, it } from 'vitest';
import { cli, cliJson } from '../../support/in-process.js';
import { createProject } from '../../support/project.js';
import { codesOf, differences, gateCodes, keptFiles, shop, smelly, stateOf } from '../support.js';

const SAVE = "fs.appendFileSync('src/a.js', '// saved meanwhile\\n')";

describe('6. a file is saved during the run', () => {
  it('before any edit: it is left alone, and the others are fixed', async () => {
    const project = shop({ names: ['a', 'b'], extra: `if (run === 1) ${SAVE};` });
    const result = await project.refactor();
    expect([keptFiles(result), codesOf(result)]).toEqual([['src/b.js'], ['changed-meanwhile']]);
    expect(project.read('src/a.js')).toBe(`${smelly('status0')}// saved meanwhile\n`);
  });

  it('while the offer is open', async () => {
    const project = shop({ names: ['a', 'b'] });
    const offer = async () => (project.write('src/a.js', 'export {};\n'), 'all');
    const result = await project.refactor({ approved: false, dialog: { offer } });
    expect([keptFiles(result), project.read('src/a.js')]).toEqual([['src/b.js'], 'export {};\n']);
  });

  it.each(['', 'fail();'])(
    'over our edit: both versions are kept, and none counts as verified (%s)',
    async (verdict) => {
      const project = shop({ names: ['a', 'b'], extra: `if (run === 2) { ${SAVE}; ${verdict} }` });
      const before = stateOf(project);
      const result = await project.refactor();
      expect(result).toMatchObject({
        status: 'error',
        smells_fixed: 0,
        message: expect.stringContaining('src/a.js was changed'),
      });
      expect(differences(project, before)).toEqual(['src/a.js']);
      expect(project.read('src/a.js')).toContain('// saved meanwhile');
      await cli(project.root, '--yes');
      await cli(project.root, 'undo');
      expect(project.read(/The original is (\S+)\./.exec(result.warnings.join(' '))[1])).toBe(
        smelly('status0'),
      );
    },
  );
});

describe('7. another git process holds the index', () => {
  it('does not stop an edit, a revert or undo, and keeps its lock', async () => {
    const project = shop({ names: ['a', 'b'], extra: "if (changed('src/b.js')) fail();" });
    project.write('.git/index.lock', 'theirs');
    const before = stateOf(project);
    expect(keptFiles(await project.refactor())).toEqual(['src/a.js']);
    await cli(project.root, 'undo');
    expect([differences(project, before), project.read('.git/index.lock')]).toEqual([[], 'theirs']);
  });

  it('costs --commit its commits, and nothing else', async () => {
    const project = shop();
    project.write('.git/index.lock', 'theirs');
    const before = stateOf(project);
    expect((await project.refactor({ commit: true })).message).toContain('were not committed');
    expect(differences(project, before)).toEqual(['src/a.js']);
  });
});

describe('8. two runs at once', () => {
  it('are kept apart in one tree, but not in sibling worktrees, and a stale lock does not count', async () => {
    const project = shop({ extra: 'if (process.env.HANG && run === 2) await hang();' });
    const sibling = `${createProject({}, { git: false }).root}/tree`;
    project.git('worktree', 'add', '--quiet', sibling);
    const { child, done } = project.start(['--yes'], { env: { HANG: '1' } });
    await project.untilHanging();
    const midRun = stateOf(project);
    expect(gateCodes(await cliJson(project.root, '--yes'))).toEqual(['another-run']);
    expect(await cli(project.root, 'undo')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`process ${child.pid}`),
    });
    expect(differences(project, midRun)).toEqual([]);
    expect((await cliJson(sibling, '--yes')).smells_fixed).toBe(1);
    child.kill('SIGKILL');
    await done;
    expect((await cliJson(project.root, '--yes')).smells_fixed).toBe(1);
  });
});
