import { describe, expect, it, vi } from 'vitest';
import { KEPT_OUTPUT } from '../../../src/checks/captured-output.js';
import { runShell } from '../../../src/checks/shell.js';
import { createProject } from '../../support/project.js';
import { differences, FLAT, gateCodes, scripted, shop, smelly, stateOf, untilGone } from '../support.js';

const withCommand = (test_command, more = {}) =>
  shop({ settings: { verification: { test_command, ...more } } });

describe('20. a test command that misbehaves', () => {
  it('is missing', async () => {
    expect(gateCodes(await withCommand('no-such-runner').refactor())).toEqual(['tests-missing']);
  });

  it('hangs before any change', async () => {
    const project = withCommand('sleep 600 & echo $! > pid; wait', { test_timeout_seconds: 1 });
    expect(gateCodes(await project.refactor())).toEqual(['tests-timeout']);
    await untilGone(Number(project.read('pid')));
  });

  it('hangs with a change, which is reverted', async () => {
    const verification = { test_command: 'git diff --quiet || sleep 600', test_timeout_seconds: 3 };
    const project = shop({ settings: { verification, prerequisites: { min_test_coverage: 0 } } });
    const before = stateOf(project);
    expect((await project.refactor()).refactorings_reverted[0].reason).toContain('timed out');
    expect(differences(project, before)).toEqual([]);
  });

  it('waits on stdin, and leaves a child that holds its output open', async () => {
    const project = withCommand('cat; sleep 600 & echo $! > .git/pid; node test.js');
    expect((await project.refactor()).smells_fixed).toBe(1);
    await untilGone(Number(project.read('.git/pid')));
  });

  it('prints without end: the start and the summary are kept', async () => {
    const { root } = createProject({}, { git: false });
    const { output } = await runShell('echo first; yes | head -c 20000000; echo last', {
      cwd: root,
      timeoutSeconds: 100,
    });
    expect(output.length).toBeLessThan(2 * KEPT_OUTPUT + 100);
    expect([output.startsWith('first'), output.includes('left out'), output.endsWith('last\n')]).toEqual([
      true,
      true,
      true,
    ]);
  });
});

describe('21. tests that prove nothing', () => {
  it('fail behind a pipe', async () => {
    const project = shop({
      extra: 'fail();',
      settings: { verification: { test_command: 'node test.js | cat' } },
    });
    expect(gateCodes(await project.refactor())).toEqual(['tests-failing']);
  });

  it('run nothing', async () => {
    const files = {
      'none/.keep': '',
      'skipped.test.js': "import './src/a.js';\nimport test from 'node:test';\ntest.skip('later');\n",
    };
    for (const test_command of ['node --test skipped.test.js', 'cd none && node --test']) {
      const settings = { verification: { test_command }, prerequisites: { min_test_coverage: 0 } };
      expect(gateCodes(await shop({ files, settings }).refactor())).toEqual(['tests-empty']);
    }
  });

  it('are a stand-in that the settings name: the change is static, not verified', async () => {
    const settings = { verification: { test_command: 'exit 0' }, prerequisites: { min_test_coverage: 0 } };
    const result = await shop({ settings }).refactor();
    expect(result).toMatchObject({
      refactorings_applied: [{ evidence: 'static' }],
      verification: { tests_passed: null, behavior_preserved: null },
    });
    expect(result.warnings.join()).toContain('ran no tests');
  });

  it('stop early with exit code 0 because of a change', async () => {
    const result = await shop({ extra: "if (changed('src/a.js')) process.exit(0);" }).refactor();
    expect(result.refactorings_reverted[0].reason).toContain('only 0 of the 5 tests ran');
  });

  it.each([
    ['once', 'run === 2', ['a']],
    ['before any change', 'run === 1', ['a']],
    ['every other time, from the first', 'run % 2 === 1', ['a']],
    ['every other time', 'run % 2 === 0', ['a', 'b']],
    ['every other time, under a larger batch', 'run % 2 === 0', ['a', 'b', 'c', 'd']],
    ['after their first run', 'run > 1', ['a', 'b']],
  ])('fail %s: named as flaky, and no change is blamed or kept', async (_, when, names) => {
    const project = shop({ names, extra: `if (${when}) fail();` });
    const before = stateOf(project);
    const result = await project.refactor();
    expect(result).toMatchObject({
      error_type: 'prerequisite_failure',
      refactorings_reverted: [],
      message: expect.stringContaining('flaky'),
    });
    expect(differences(project, before)).toEqual([]);
  });

  it('are flaky where none are required: changes stay, as static', async () => {
    const project = shop({
      extra: 'if (run === 2) fail();',
      settings: { prerequisites: { require_tests_passing: false } },
    });
    expect(await project.refactor()).toMatchObject({
      refactorings_applied: [{ evidence: 'static' }],
      warnings: [expect.stringContaining('flaky')],
    });
  });

  it('fail only while coverage is measured: they still judge changes, with unknown evidence', async () => {
    const project = shop({
      extra: 'if (process.env.NODE_V8_COVERAGE) fail();',
      settings: { prerequisites: { min_test_coverage: 0 } },
    });
    expect((await project.refactor()).refactorings_applied).toMatchObject([{ evidence: 'unknown' }]);
  });

  it('write files, which are reported and left', async () => {
    const project = shop({ extra: "fs.writeFileSync('snapshot.txt', String(run));" });
    expect((await project.refactor()).warnings.join()).toMatch(/changed while the tests.*snapshot.txt/);
    expect(project.read('snapshot.txt')).toBe('2');
  });
});

describe('22. a bad fix', () => {
  it('that is cut off, edits tests or changes nothing never reaches the disk, and good fixes stay', async () => {
    const seen = [];
    function* bad({ finding, failures }) {
      if (finding.span.path !== 'src/a.js') return;
      yield FLAT('a').slice(0, 60);
      yield [
        { path: 'src/a.js', text: FLAT('a') },
        { path: 'test.js', text: '' },
      ];
      yield smelly('status0');
      seen.push(...failures.map(({ stage }) => stage));
    }
    const project = shop({ names: ['a', 'b'] });
    const before = stateOf(project);
    const result = await project.refactor({ sources: [scripted(bad)] });
    expect([seen, result.smells_fixed, project.testRuns()]).toEqual([['parse', 'scope', 'scope'], 2, 2]);
    expect(differences(project, before)).toEqual(['src/a.js', 'src/b.js']);
  });

  it('that goes on for ever is capped', async () => {
    let proposals = 0;
    function* endless() {
      for (;;) yield `${smelly('a')}// ${proposals++}\n`;
    }
    expect((await shop().refactor({ sources: [scripted(endless)] })).smells_fixed).toBe(1);
    expect(proposals).toBeLessThan(10);
  });

  it('by a model is kept only if the tests ran it, and the model hears why not', async () => {
    vi.stubEnv('ANTHROPIC_BASE_URL', 'http://127.0.0.1:9');
    const sound = FLAT('status0');
    const untested = sound.replace(
      '{\n',
      "{\n  if (order.late && !order.paid) {\n    return 'waiting';\n  }\n",
    );
    const attempts = [untested, `${sound}// The tests object to this.\n`, sound];
    const heard = [];
    const rewrite = ({ failures }) => (heard.push(failures.at(-1)?.message), [attempts[failures.length]]);
    const extra = "if (fs.readFileSync('src/a.js', 'utf8').includes('object to')) fail();";
    const project = shop({ extra, settings: { llm: { enabled: true } } });
    const result = await project.refactor({ sources: [scripted(rewrite, { risk: 'high', isModel: true })] });
    expect(heard).toEqual([
      undefined,
      expect.stringContaining('did not run src/a.js:3'),
      expect.stringContaining('tests failed'),
    ]);
    expect(result.refactorings_applied).toMatchObject([{ risk: 'high', evidence: 'tested' }]);
    expect(project.read('src/a.js')).toBe(sound);
  });
});
