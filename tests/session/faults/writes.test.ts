import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { undoLastRun } from '../../../src/project/journal/recover.js';
import { Transaction } from '../../../src/project/journal/transaction.js';
import { BIN, createProject } from '../../support/project.js';
import { totalFunction } from '../../support/samples.js';
import { differences, shop, smelly, stateOf } from '../support.js';

const STEPS = ['mkdirSync', 'openSync', 'writeSync', 'fchmodSync', 'fsyncSync', 'renameSync', 'rmSync'];
const INTENT = {
  paths: ['.'],
  flags: { max: 1, minSeverity: 'important', minRoi: 1, minCoverage: 0, llm: false },
};

afterEach(() => vi.restoreAllMocks());

/** Makes the write steps fail for which `fails(number, step, path)` says so. */
function inject(fails) {
  const counter = { steps: 0 };
  for (const step of STEPS) {
    const real = fs[step];
    vi.spyOn(fs, step).mockImplementation((...args) => {
      const isRead = step === 'openSync' && args[1] !== 'wx';
      if (isRead || !fails(++counter.steps, step, String(step === 'renameSync' ? args[1] : args[0])))
        return real(...args);
      throw Object.assign(new Error(`ENOSPC: no space left on device, ${step}`), {
        code: 'ENOSPC',
        syscall: step,
      });
    });
  }
  return counter;
}

describe('4. a failure at each write step', () => {
  const OLD = { 'a.js': 'old a', 'b.js': 'old b', 'new/c.js': undefined };
  const edit = (path) => ({
    path,
    original: OLD[path] && Buffer.from(OLD[path]),
    bytes: Buffer.from(`new ${path}`),
  });
  const contents = ({ root }) =>
    Object.keys(OLD).map((path) =>
      fs.existsSync(`${root}/${path}`) ? fs.readFileSync(`${root}/${path}`, 'utf8') : undefined,
    );

  /** Edits three files together, takes two back as halving does, and keeps all. True if it got through. */
  function transact(root, { rollsBack }) {
    let transaction;
    try {
      transaction = new Transaction(root, INTENT);
      for (const paths of [Object.keys(OLD), ['a.js'], Object.keys(OLD)])
        transaction.show(paths.map(edit), [paths]);
      transaction.finish();
      return true;
    } catch (error) {
      expect(error.code).toBe('ENOSPC');
      if (rollsBack) transaction?.rollBack({ resumable: true });
      return false;
    }
  }

  it.each([
    ['once, and the run rolls back by itself', (at) => (step) => step === at, true],
    ['from then on, as after a kill, and undo restores', (at) => (step) => step >= at, false],
  ])('%s', (_, failing, rollsBack) => {
    let at = 1;
    for (let isHit = true; isHit; at++) {
      const project = createProject({ 'a.js': OLD['a.js'], 'b.js': OLD['b.js'] }, { git: false });
      const counter = inject(failing(at));
      const isKept = transact(project.root, { rollsBack });
      vi.restoreAllMocks();
      isHit = counter.steps >= at;
      for (const [index, path] of Object.keys(OLD).entries())
        expect(contents(project)[index]).toBeOneOf([OLD[path], `new ${path}`]);
      if (isKept || !rollsBack) undoLastRun(project.root);
      expect(contents(project), `step ${at}`).toEqual(Object.values(OLD));
      expect(
        fs.readdirSync(project.root).filter((name) => name !== '.artifacts'),
        `step ${at}`,
      ).toEqual(['a.js', 'b.js']);
    }
    expect(at).toBeGreaterThan(80);
  });

  it('finishes a write that the system takes in pieces', async () => {
    const [project, twin] = [shop(), shop()];
    await twin.refactor();
    const real = fs.writeSync;
    vi.spyOn(fs, 'writeSync').mockImplementation((descriptor, bytes, offset, ...rest) =>
      rest.length > 0
        ? real(descriptor, bytes, offset, ...rest)
        : real(descriptor, bytes, offset, Math.min(7, bytes.length - offset)),
    );
    expect((await project.refactor()).smells_fixed).toBe(1);
    expect(project.read('src/a.js')).toBe(twin.read('src/a.js'));
  });

  it('rolls the whole batch back when its second file cannot be written', async () => {
    const project = shop({ names: ['a', 'b'] });
    const before = stateOf(project);
    inject((_, step, path) => step === 'renameSync' && path.endsWith('src/b.js'));
    expect(await project.refactor()).toMatchObject({
      status: 'error',
      smells_fixed: 0,
      message: expect.stringContaining('no space left'),
    });
    expect(differences(project, before)).toEqual([]);
  });
});

describe('4. a change across files', () => {
  const copies = {
    'src/cart.js': totalFunction('cartTotal'),
    'src/invoice.js': totalFunction('invoiceTotal'),
  };
  const settings = { prerequisites: { min_test_coverage: 0 }, refactorable_smells: { exclude_smells: [] } };
  const sharing = (extra) => shop({ files: copies, settings, extra });

  it('is reverted whole, its new module included, and the change planned after it stays', async () => {
    const project = sharing("if (!fs.readFileSync('src/cart.js', 'utf8').includes('RangeError')) fail();");
    const before = stateOf(project);
    expect((await project.refactor()).refactorings_reverted).toMatchObject([{ smell: 'duplicate_code' }]);
    expect(differences(project, before)).toEqual(['src/a.js']);
  });

  it('is undone whole, or left whole when one of its files was edited since', async () => {
    const project = sharing('');
    const before = stateOf(project);
    const { files_modified: shared } = (await project.refactor()).refactorings_applied[0];
    const refactored = project.read('src/cart.js');
    project.write('src/cart.js', `${refactored}// mine\n`);
    undoLastRun(project.root);
    expect(differences(project, before)).toEqual(shared.toSorted());
    project.write('src/cart.js', refactored);
    undoLastRun(project.root);
    expect([shared.length > 1, differences(project, before)]).toEqual([true, []]);
  });

  it.each([
    ['a new module', undefined, "import * as all from './b.js';\n", ['src/b.js']],
    ['a new export', 'function total() {}\n', "const { total } = await import('./b');\n", ['src/b.js']],
    ['an old export', 'export function total() {}\n', "import { total } from './b.js';\n", []],
  ])('is left by undo only if code written since needs it: %s', (_, old, importer, left) => {
    const project = shop({ files: old ? { 'src/b.js': old } : {}, git: false });
    const transaction = new Transaction(project.root, INTENT);
    const bytes = Buffer.from('export function total() {\n}\n');
    transaction.show([{ path: 'src/b.js', original: old && Buffer.from(old), bytes }], []);
    transaction.finish();
    project.write('src/mine.js', importer);
    expect(undoLastRun(project.root).left).toMatchObject(
      left.map((path) => ({ path, message: expect.stringContaining('src/mine.js imports') })),
    );
  });
});

describe('5. the backup or the restore fails', () => {
  it('makes no edit when a real limit on file size stops the backup', () => {
    const project = shop({
      files: { 'src/a.js': smelly('a') + '// filler\n'.repeat(4000) },
      settings: { verification: { test_command: 'test -f test.js' } },
    });
    const before = stateOf(project);
    const limited = `trap '' XFSZ; ulimit -f 16; exec "$0" "$1" --yes --min-coverage 0 --no-cache`;
    const { status, stdout } = spawnSync('sh', ['-c', limited, process.execPath, BIN], {
      cwd: project.root,
      encoding: 'utf8',
    });
    expect([status, differences(project, before)]).toEqual([1, []]);
    expect(stdout).toContain('EFBIG');
  });

  it('keeps and names the backup when the revert cannot be written', async () => {
    const project = shop({ extra: "if (changed('src/a.js')) fail();" });
    const before = stateOf(project);
    inject((_, step, path) => step === 'renameSync' && path.endsWith('src/a.js') && project.testRuns() > 1);
    const error = await project.refactor().catch((thrown) => thrown);
    vi.restoreAllMocks();
    expect(error).toMatchObject({
      name: 'UserError',
      nextStep: expect.stringContaining('refactor-trigger undo'),
    });
    expect(project.read(/The original is (\S+)\./.exec(error.message)[1])).toBe(smelly('status0'));
    undoLastRun(project.root);
    expect(differences(project, before)).toEqual([]);
  });

  it('reverts even when the tests clean the backups away', async () => {
    const project = shop({
      extra: "if (changed('src/a.js')) { fs.rmSync('.artifacts', { recursive: true }); fail(); }",
    });
    const before = stateOf(project);
    expect((await project.refactor()).smells_failed).toBe(1);
    expect(differences(project, before)).toEqual([]);
  });
});
