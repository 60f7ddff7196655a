import { describe, expect, it } from 'vitest';
import { readHistory } from '../../src/project/history.js';
import { undoLastRun } from '../../src/project/journal/recover.js';
import { Transaction } from '../../src/project/journal/transaction.js';
import { complexityOf } from '../../src/session/plan/measure.js';
import { estimateRoi } from '../../src/session/triage/roi.js';
import { cli, cliJson } from '../support/in-process.js';
import { createProject } from '../support/project.js';
import { totalFunction } from '../support/samples.js';
import { AS_CODEMOD, FLAT, scripted, shop, smelly } from './support.js';

const UNTESTED = { verification: { test_command: 'exit 0' }, prerequisites: { min_test_coverage: 0 } };

describe('the totals', () => {
  it('count a new helper, and no function that stayed as it was', () => {
    const around = (code) => `function outer(a) { if (a) { if (a.b) return ${code}; } }`;
    const before = around('(x) => { for (const y of x) if (y) go(y ? 1 : 2); }');
    const after = `${around('(x) => { for (const y of x) visit(y); }')}\nfunction visit(y) { if (y) go(y ? 1 : 2); }`;
    expect(complexityOf([{ path: 'a.js', before, after }])).toEqual({
      before: { total: 6, worst: 6 },
      after: { total: 4, worst: 3 },
    });
  });

  it('do not call a clone gone that one change hid and the next wrote out again', async () => {
    const helper = totalFunction('sum').replace('export ', '');
    const files = { 'src/a.js': smelly('a') + totalFunction('cart'), 'src/b.js': totalFunction('invoice') };
    files['src/b.js'] += smelly('b').replaceAll('return', 'throw');
    // The copy in a.js is bent out of likeness, then the one in b.js in the same way.
    const bent = helper.replace(/^( +)(.*;)$/gm, '$1{ $2 }');
    const source = scripted(
      ({ finding: { type, subject } }) => (type === 'complex_conditional' ? [FLAT(subject) + bent] : []),
      AS_CODEMOD,
    );
    const settings = { ...UNTESTED, refactorable_smells: { exclude_smells: [], min_roi_multiplier: 3 } };
    const result = await shop({ names: [], files, settings }).refactor({ sources: [source] });
    expect(result).toMatchObject({ smells_found: 3, smells_fixed: 2, smells_left: 1 });
    expect(result.recommendations).toMatchObject([{ smell: 'duplicate_code', code: 'moved' }]);
  });

  it('price a smell by its size, from twice the limit on', () => {
    const settings = { minutes_lost_per_change: 30, minutes_invested: { long_method: 10 } };
    const priceOf = (value) => estimateRoi({ type: 'long_method', worst: { value, limit: 50 } }, 1, settings);
    expect([75, 100, 400].map((lines) => priceOf(lines).minutes_invested)).toEqual([10, 10, 40]);
  });
});

it('the debt trend counts the smells that a baseline hides', async () => {
  const { root } = shop({ names: ['a', 'b'] });
  await cli(root, 'baseline');
  await cli(root);
  expect(readHistory(root)).toMatchObject([{ smells_after: 2, by_type: { complex_conditional: 2 } }]);
});

it('a --commit that git refuses is a failure, and the changes stay', async () => {
  const project = shop({ settings: UNTESTED });
  project.git('config', 'commit.gpgsign', 'true');
  project.git('config', 'gpg.program', 'false');
  const { code, stdout } = await cli(project.root, '--yes', '--commit', '--format', 'json');
  expect([code, project.git('status', '--porcelain')]).toEqual([1, ' M src/a.js\n']);
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'error',
    message: expect.stringMatching(/not committed: .*gpg failed/),
  });
});

describe('undo forgets no file that it did not restore', () => {
  it('while some or all of the changes are stashed', async () => {
    const project = shop({ names: ['a', 'b'], settings: UNTESTED });
    const undo = async () => (await cliJson(project.root, 'undo')).files_restored;
    await project.refactor();
    project.git('stash');
    expect(await undo()).toEqual([]);
    project.git('stash', 'pop');
    project.git('stash', 'push', 'src/b.js');
    expect(await undo()).toEqual(['src/a.js']);
    project.git('stash', 'pop');
    expect([await undo(), project.git('status', '--porcelain')]).toEqual([['src/b.js'], '']);
  });

  it('after a kill', () => {
    const project = createProject({ 'a.js': 'old' }, { git: false });
    const flags = { max: 1, minSeverity: 'important', minRoi: 1, minCoverage: 0, llm: false };
    const write = { path: 'a.js', original: Buffer.from('old'), bytes: Buffer.from('new') };
    new Transaction(project.root, { paths: ['.'], flags }).show([write], []);
    project.write('a.js', 'old');
    expect([undoLastRun(project.root).restored, undoLastRun(project.root)]).toEqual([[], undefined]);
    project.write('a.js', 'new');
    expect([undoLastRun(project.root).restored, project.read('a.js')]).toEqual([['a.js'], 'old']);
  });
});

describe('tests that cannot fail are no evidence', () => {
  const WRONG = FLAT('a').replace('&&', '||');
  const load = "import fs from 'node:fs';\nimport { a } from './src/a.js';\n";
  const results =
    '[{}, { paid: 1, packed: 1, labelled: 1 }, { paid: 1, packed: 1, labelled: 1, insured: 1 }].map(a).join()';
  const refactorTo = (text, test_command, files) => {
    const settings = { verification: { test_command } };
    const project = shop({ files: { 'src/a.js': smelly('a'), ...files }, settings });
    return project
      .refactor({ sources: [scripted(() => [text], AS_CODEMOD)] })
      .then((result) => ({ project, ...result }));
  };

  it('a crash whose exit code a script swallows reverts the change', async () => {
    const files = {
      'test.js': `${load}if (${results} !== 'waiting,waiting,ready') throw new Error();`,
      'run.sh': 'node test.js | cat',
    };
    expect((await refactorTo(WRONG, 'sh run.sh', files)).refactorings_reverted).toMatchObject([
      { reason: expect.stringContaining('the test command hides that') },
    ]);
  });

  it('a rewritten snapshot reverts the change, and is as it was', async () => {
    const files = {
      'test.js': `${load}fs.writeFileSync('a.golden', ${results});`,
      'a.golden': 'waiting,waiting,ready',
    };
    const { project, refactorings_reverted: reverted } = await refactorTo(WRONG, 'node test.js', files);
    expect([reverted, project.git('status', '--porcelain')]).toMatchObject([
      [{ reason: expect.stringContaining('rewrote what they expect, in a.golden') }],
      '',
    ]);
  });

  it('a sound change under such a command is kept, but not as tested', async () => {
    expect(await refactorTo(FLAT('a'), 'UPDATE_SNAPSHOTS=1 node test.js', {})).toMatchObject({
      refactorings_applied: [{ evidence: 'unknown' }],
      verification: { behavior_preserved: null },
      warnings: [expect.stringContaining('no evidence')],
    });
  });
});
