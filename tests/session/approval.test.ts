import { spawn, spawnSync } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import { invoicing } from '../support/invoice.js';
import { BIN } from '../support/project.js';
import {
  codesOf,
  differences,
  FLAT,
  gateCodes,
  keptFiles,
  scripted,
  shop,
  smelly,
  stateOf,
} from './support.js';

function user(answers) {
  const dialog = {
    offer: vi.fn(),
    pick: vi.fn(),
    confirm: vi.fn(),
    countDown: vi.fn(),
    goOnWithoutCoverage: vi.fn(),
  };
  for (const [question, answer] of Object.entries(answers)) {
    dialog[question].mockImplementation(async (about) =>
      typeof answer === 'function' ? answer(about) : answer,
    );
  }
  return { approved: false, dialog };
}

const unattended = (conditions) => ({
  refactoring_trigger: { ask_before_invoking: false, auto_invoke_conditions: conditions },
});

describe('the offer', () => {
  it('applies all', async () => {
    const asked = user({ offer: 'all' });
    expect((await shop({ names: ['a', 'b'] }).refactor(asked)).smells_fixed).toBe(2);
    expect(asked.dialog.offer.mock.calls[0][0]).toMatchObject([
      { risk: 'low' },
      { smell: { roi: { multiplier: 4 } } },
    ]);
  });

  it('applies none', async () => {
    const project = shop();
    const before = stateOf(project);
    const result = await project.refactor(user({ offer: 'none' }));
    expect([result.status, codesOf(result), differences(project, before)]).toEqual([
      'cancelled',
      ['declined'],
      [],
    ]);
  });

  it('goes one by one, and plans again what stood on a declined change', async () => {
    const project = shop({ files: { 'src/a.js': smelly('first') + smelly('second') } });
    const result = await project.refactor(
      user({
        offer: 'each',
        pick: ({ smell }) => ({ kind: smell.subject === 'second' ? 'accept' : 'skip' }),
      }),
    );
    expect(result.refactorings_applied).toMatchObject([{ subject: 'second', evidence: 'tested' }]);
    expect(project.read('src/a.js')).toContain(smelly('first'));
  });

  it('says that there is no other option, without showing the one again', async () => {
    const asked = [];
    const pick = (question) => ({ kind: asked.push(question) === 1 ? 'next' : 'skip' });
    const text = ['a', 'b', 'c', 'd']
      .map((name) => `export const ${name} = (bus) => bus.emit('order:paid');\n`)
      .join('');
    const settings = {
      refactorable_smells: { min_severity: 'suggestion' },
      prerequisites: { min_test_coverage: 0 },
    };
    const project = shop({ files: { 'src/b.js': text }, settings });
    await project.refactor({ ...user({ offer: 'each', pick }), paths: ['src/b.js'] });
    expect(asked[1]).toMatchObject({
      isRepeated: true,
      problems: ['There is no other option.'],
      item: { resolves: true },
    });
  });

  it('tells a skipped fix from one that was never shown, and says when the limit ends the choosing', async () => {
    const settings = { refactorable_smells: { max_smells_per_invocation: 2 } };
    const project = shop({ names: ['a', 'b', 'c'], settings });
    const { recommendations } = await project.refactor(user({ offer: 'each', pick: { kind: 'quit' } }));
    expect(recommendations.slice(0, 2).map(({ reason }) => reason)).toEqual([
      'Its fix was offered, and skipped.',
      'The choosing ended before its turn.',
    ]);
    const progress = { status: vi.fn(), note: vi.fn() };
    await project.refactor({ ...user({ offer: 'each', pick: { kind: 'accept' } }), progress });
    expect(progress.note).toHaveBeenCalledWith(expect.stringMatching(/limit of 2[^]*--max/));
  });

  it.each([
    [true, 1, undefined],
    [false, 0, ['unknown-coverage']],
  ])('offers to go on without coverage: %s', async (goOnWithoutCoverage, fixed, codes) => {
    const project = shop({ settings: { verification: { test_command: 'test -f package.json' } } });
    const result = await project.refactor(user({ goOnWithoutCoverage, offer: 'all' }));
    expect([result.smells_fixed, gateCodes(result)]).toEqual([fixed, codes]);
  });
});

describe('with ask_before_invoking off', () => {
  it('takes only the smells in files that change often enough', async () => {
    const project = shop({ names: ['a', 'b'], settings: unattended({ min_roi_multiplier: 10 }) });
    for (const round of [1, 2]) {
      project.write('src/b.js', `${smelly('busy')}// ${round}\n`);
      project.commit();
    }
    const result = await project.refactor({ approved: false });
    expect([keptFiles(result), codesOf(result)]).toEqual([['src/b.js'], ['needs-approval']]);
  });

  it('runs no tests when no smell pays enough', async () => {
    const project = shop({ settings: unattended({}) });
    expect((await project.refactor({ approved: false })).status).toBe('not_invoked');
    expect(project.testRuns()).toBe(0);
  });

  it('needs its own coverage', async () => {
    const files = { 'src/a.js': `${smelly('a')}function unused() {\n  return 1;\n}\n` };
    const project = shop({ files, settings: unattended({ min_roi_multiplier: 1, min_test_coverage: 95 }) });
    expect((await project.refactor({ approved: false })).recommendations[0].reason).toContain('95% coverage');
  });

  it.each([
    ['low', 'codemod'],
    ['medium', 'script'],
  ])('takes no more than %s risk', async (max_risk, source) => {
    const sources = [scripted(() => [FLAT('a')], { risk: 'medium' })];
    const project = shop({ settings: unattended({ min_roi_multiplier: 1, max_risk }) });
    expect((await project.refactor({ approved: false, sources })).refactorings_applied).toMatchObject([
      { source },
    ]);
  });

  it.each([
    [true, 'success'],
    [false, 'cancelled'],
  ])('gives a terminal five seconds to cancel', async (countDown, status) => {
    const asked = user({ countDown });
    const result = await shop({ settings: unattended({ min_roi_multiplier: 1 }) }).refactor(asked);
    expect([result.status, asked.dialog.countDown.mock.calls[0][1]]).toEqual([status, 5]);
    expect(asked.dialog.offer).not.toHaveBeenCalled();
  });
});

const hasTerminal = spawnSync('script', ['-qec', 'true', '/dev/null']).status === 0;

describe.skipIf(!hasTerminal)('in a real terminal', () => {
  async function converse(project, exchanges, flags = '', columns = 100) {
    const command = `stty cols ${columns} rows 40; exec '${process.execPath}' '${BIN}' ${flags}`;
    const child = spawn('script', ['-qec', command, '/dev/null'], {
      cwd: project.root,
      env: { ...process.env, TERM: 'xterm' },
    });
    let [screen, answered] = ['', 0];
    child.stdout.setEncoding('utf8').on('data', (text) => (screen += text));
    const ended = new Promise((resolve) => child.on('close', resolve));
    for (const [question, keys] of exchanges) {
      await vi.waitFor(() => expect(screen.slice(answered)).toContain(question), { timeout: 20_000 });
      answered = screen.length;
      child.stdin.write(keys);
    }
    return { code: await ended, screen };
  }

  it('shows the offer and each diff, takes names and a reason, and tests it all once', async () => {
    const project = invoicing(
      { 'src/a.js': smelly('first'), 'src/b.js': smelly('second') },
      { refactorable_smells: { exclude_smells: ['duplicate_code'] } },
    );
    const { code, screen } = await converse(
      project,
      [
        ['None', '\u001B[B\r'],
        ['done', 'o'],
        ['done', 'r'],
        ['Name for lines', 'order\r'],
        ['done', 'r'],
        ['[order]', 'tallyUp\r'],
        ['done', 'y'],
        ['done', 'd'],
        ['Why leave it', 'mirrors the form\r'],
        ['done', 'n'],
      ],
      '--eager',
    );
    expect(screen).toMatch(
      /refactorings on offer[^]*Total, estimated[^]*\+\+\+ b\/src\/invoice.js[^]*Option 2[^]*"order" is already in use[^]*Fixed 1 of 3 smells with 1 refactoring; 1 declined for good; 1 left[^]*2 files changed/,
    );
    expect(project.read('src/invoice.js')).toContain('function tallyUp(');
    expect(project.git('diff')).toContain('+  // refactor-ignore complex-conditional: mirrors the form\n');
    expect([code, project.read('node_modules/runs')]).toEqual([1, '..']);
  });

  it('fits its keys to a narrow one, and takes Ctrl-C for no answer', async () => {
    const exchanges = [
      ['None', '\u001B[B\r'],
      ['done', '\u0003'],
    ];
    const { code, screen } = await converse(shop(), exchanges, '', 40);
    expect(stripVTControlCharacters(screen)).toMatch(
      /d decline,\r\nq done, \? help > \r\n[^]*run was interrupted/,
    );
    expect(code).toBe(130);
  });

  it('exits 130 on Ctrl-C at the offer', async () => {
    const project = shop();
    const before = stateOf(project);
    expect((await converse(project, [['None', '\u0003']])).code).toBe(130);
    expect(differences(project, before)).toEqual([]);
  });
});
