import { spawnSync } from 'node:child_process';
import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readHistory } from '../../src/project/history.js';
import { cli, cliJson } from '../support/in-process.js';
import { REPOSITORY } from '../support/project.js';
import { codesOf, differences, FLAT, keptFiles, scripted, shop, smelly, stateOf } from './support.js';

const WRONG = (name) => FLAT(name).replace('&&', '||');

describe('a batch', () => {
  it('of good changes costs two test runs, coverage included', async () => {
    const project = shop({ names: ['a', 'b', 'c', 'd'] });
    const { code, stdout, stderr } = await project.run(['src', '--fix', '--format', 'json']);
    expect(JSON.parse(stdout)).toMatchObject({
      status: 'success',
      smells_fixed: 4,
      smells_failed: 0,
      refactorings_applied: Array(4).fill({
        smell: 'complex_conditional',
        evidence: 'tested',
        metrics_before: { nesting_depth: 4 },
        metrics_after: { nesting_depth: expect.toBeOneOf([1, 2, 3]) },
      }),
      overall_metrics: {
        complexity_before: 40,
        tests_passing: true,
        files_modified: 4,
        time_invested_minutes: 40,
      },
      verification: { tests_passed: true, behavior_preserved: true, metrics_improved: true },
      roi: { time_invested: '40 minutes', roi_multiplier: 4 },
    });
    expect([code, project.testRuns()]).toEqual([0, 2]);
    expect(stderr).toContain('Running `node test.js` with 4 changes');
    expect(project.git('status', '--porcelain')).not.toContain('.artifacts');
    expect(readHistory(project.root)).toMatchObject([{ smells_before: 4, smells_after: 0, fixed: 4 }]);
  });

  it.each(['a', 'c', 'e'])('loses exactly the change that fails: %s', async (name) => {
    const names = ['a', 'b', 'c', 'd', 'e'];
    const project = shop({ names, extra: `if (changed('src/${name}.js')) fail();` });
    const before = stateOf(project);
    const { code, stdout } = await cli(project.root, '--yes', '--format', 'json');
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({
      status: 'error',
      error_type: 'refactoring_failure',
      smells_fixed: 4,
      smells_failed: 1,
    });
    expect(result.refactorings_reverted).toMatchObject([
      { location: `src/${name}.js:2-10`, reason: expect.stringMatching(/1 failing test/) },
    ]);
    expect(differences(project, before)).toEqual(
      names.filter((other) => other !== name).map((other) => `src/${other}.js`),
    );
    expect([code, codesOf(result)]).toEqual([1, ['reverted']]);
    const reproduced = spawnSync(result.refactorings_reverted[0].reproduce, {
      cwd: project.root,
      shell: true,
      encoding: 'utf8',
    });
    expect(reproduced.stdout).toContain('not ok 1');
  });

  it('separates changes that were planned on top of one another', async () => {
    const files = { 'src/a.js': ['first', 'second', 'third'].map(smelly).join('') };
    const extra = `if (!fs.readFileSync('src/a.js', 'utf8').includes(${JSON.stringify(smelly('second'))})) fail();`;
    const project = shop({ files, extra });
    const result = await project.refactor();
    expect(result.refactorings_applied.map(({ subject }) => subject).sort()).toEqual(['first', 'third']);
    expect(result.refactorings_reverted).toMatchObject([{ subject: 'second' }]);
    expect(result.verification.behavior_preserved).toBe(true);
    expect(spawnSync('node', ['test.js'], { cwd: project.root }).status).toBe(0);
  });

  it('takes --max smells by falling ROI, and one that is held back uses no place', async () => {
    const project = shop({ names: ['a', 'b', 'c'] });
    project.write('src/c.js', smelly('busiest'));
    project.commit();
    expect(keptFiles(await cliJson(project.root, '--dry-run', '--max', '1'))).toEqual(['src/c.js']);
    const settings = { prerequisites: { protected_paths: ['src/c.js'] } };
    const held = await cliJson(shop({ names: ['c', 'd', 'e'], settings }).root, '--yes', '--max', '1');
    expect([keptFiles(held), codesOf(held)]).toEqual([['src/d.js'], ['protected-path', 'over-limit']]);
  });
});

describe('planning', () => {
  it('counts a smell that went away with another as fixed', async () => {
    const project = shop({ files: { 'src/a.js': smelly('first') + smelly('second') } });
    const result = await project.refactor({ sources: [scripted(() => [FLAT('first') + FLAT('second')])] });
    expect(result).toMatchObject({ status: 'success', smells_fixed: 2, smells_failed: 0, smells_left: 0 });
    expect(result.refactorings_applied).toMatchObject([{ also_fixed: [{ smell: 'complex_conditional' }] }]);
  });

  it('follows a smell into the helper that it was moved to', async () => {
    const deeper = smelly('a').replace('if (order.paid) {', 'if (order) if (order.paid) {');
    const moved = `export function a(order) {\n  return order ? inner(order) : 'waiting';\n}\n${smelly('inner').replace('export ', '')}`;
    const sources = [scripted(({ finding }) => (finding.subject === 'a' ? [moved] : []))];
    const project = shop({ files: { 'src/a.js': deeper } });
    expect(await project.refactor({ sources })).toMatchObject({
      smells_fixed: 1,
      smells_left: 0,
      refactorings_applied: [{ resolved: true }],
    });
    expect(project.read('src/a.js')).toContain('function inner');
  });

  it('goes on to the next proposal after a static check fails, and says why', async () => {
    const seen = [];
    function* texts({ failures }) {
      yield 'export function (';
      yield `${smelly('a')}// the same\n`;
      seen.push(...failures.map(({ stage }) => stage));
      yield FLAT('a');
    }
    const project = shop();
    await project.refactor({ sources: [scripted(texts)] });
    expect([seen, project.read('src/a.js'), project.testRuns()]).toEqual([
      ['parse', 'metrics'],
      FLAT('a'),
      2,
    ]);
  });

  it('survives a source that throws', async () => {
    const sources = [scripted(() => JSON.parse('{'))];
    expect((await shop().refactor({ sources })).refactorings_applied).toMatchObject([{ source: 'codemod' }]);
  });

  it('honours --max-risk', async () => {
    const sources = [scripted(() => [FLAT('a')], { risk: 'medium' })];
    const sourceAt = async (maxRisk) =>
      (await shop().refactor({ sources, maxRisk, dryRun: true })).refactorings_applied[0].source;
    expect([await sourceAt('low'), await sourceAt(undefined)]).toEqual(['codemod', 'script']);
  });
});

describe('static checks', () => {
  async function stageThatStops(project, text) {
    let seen;
    const watch = scripted(({ failures }) => ((seen = failures), []));
    await project.refactor({ dryRun: true, sources: [scripted(() => [text]), watch] });
    return seen?.[0];
  }

  it('turn down a new type error', async () => {
    const typed = (text) => text.replace('(order)', '(order: Record<string, boolean>): string');
    const files = {
      'tsconfig.json': { compilerOptions: { strict: true, lib: ['es5'], types: [] } },
      'src/a.ts': typed(smelly('a')),
    };
    const failure = await stageThatStops(
      shop({ names: [], files }),
      typed(FLAT('a')).replace("'ready'", '7'),
    );
    expect(failure).toMatchObject({ stage: 'types', message: expect.stringContaining('src/a.ts:3') });
  });

  it("turn down a new error under the project's ESLint config", async () => {
    const files = { 'eslint.config.js': "export default [{ rules: { 'no-ternary': 'error' } }];\n" };
    expect(await stageThatStops(shop({ files }), FLAT('a'))).toMatchObject({
      stage: 'lint',
      message: expect.stringMatching(/no-ternary/),
    });
  });

  it('turn down more smells, and a suppression', async () => {
    const more =
      FLAT('a') +
      smelly('b').replaceAll('order', 'x').replaceAll('return', 'throw') +
      smelly('c').replaceAll('order', 'y').replaceAll('return', 'throw');
    expect((await stageThatStops(shop(), more)).message).toContain('raises the count');
    expect((await stageThatStops(shop(), `/* eslint-disable */\n${smelly('a')}`)).message).toContain(
      'suppression',
    );
  });

  it("format the changed part, and only that, with the project's Prettier", async () => {
    const untidy = 'const   untouched = {a:1}\n\n';
    const project = shop({
      files: { '.prettierrc': { singleQuote: true }, 'src/a.js': untidy + smelly('a') },
    });
    mkdirSync(project.path('node_modules'));
    symlinkSync(
      realpathSync(join(REPOSITORY, 'node_modules/prettier')),
      project.path('node_modules/prettier'),
    );
    await project.refactor({
      sources: [scripted(() => [untidy + FLAT('a').replace(' || ', '||').replace("'ready'", '"ready"')])],
    });
    expect(project.read('src/a.js')).toBe(untidy + FLAT('a'));
  });
});

describe('checks', () => {
  it('revert the change that they fail on, and apply only to their files', async () => {
    const checks = [
      { name: 'keeps b', command: 'git diff --quiet {files}', files: '**/b.js' },
      { name: 'no TODO', command: 'grep -q TODO {files}', expect: 'fail' },
      { name: 'other files', command: 'exit 1', files: '*.css' },
    ];
    const result = await shop({ names: ['a', 'b'], settings: { verification: { checks } } }).refactor();
    expect(keptFiles(result)).toEqual(['src/a.js']);
    expect(result.refactorings_reverted[0].reason).toBe(
      'With this change the check "keeps b" failed with exit code 1.',
    );
  });

  it('that cannot run are no expected failure, and the report says that the change is not the cause', async () => {
    const checks = [{ name: 'gone', command: 'no-such-program', expect: 'fail' }];
    const result = await shop({ settings: { verification: { checks } } }).refactor();
    expect(result.refactorings_reverted[0].reason).toMatch(
      /could not run .* does not pass without it either/,
    );
  });
});

describe('after a revert', () => {
  it.each([
    [false, 0],
    [true, 1],
  ])('retry_on_failure: %s', async (retry_on_failure, fixed) => {
    const project = shop({ settings: { refactoring_trigger: { retry_on_failure } } });
    const result = await project.refactor({ sources: [scripted(() => [WRONG('a'), FLAT('a')])] });
    expect(result).toMatchObject({ smells_fixed: fixed, smells_failed: 1 - fixed });
    expect(project.read('src/a.js')).toBe(fixed ? FLAT('a') : smelly('status0'));
  });
});

describe('the overall timeout', () => {
  it('cuts into planning that never yields', async () => {
    const spin = ({ preemptibly }) =>
      preemptibly(() => {
        for (;;);
      });
    const project = shop({ settings: { refactoring_trigger: { timeout_seconds: 1 } } });
    expect(await project.refactor({ dryRun: true, sources: [scripted(spin)] })).toMatchObject({
      error_type: 'timeout',
    });
  });

  it('ends the tests and takes back what was not verified', async () => {
    const project = shop({
      extra: 'await hang();',
      settings: { refactoring_trigger: { timeout_seconds: 1 } },
    });
    const before = stateOf(project);
    expect(await project.refactor()).toMatchObject({ status: 'error', error_type: 'timeout' });
    expect(differences(project, before)).toEqual([]);
  });
});
