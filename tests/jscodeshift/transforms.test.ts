import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { transformFile } from '../../src/jscodeshift/transform.js';
import { cli, cliJson } from '../support/in-process.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { CLEAN, nestedFunction, totalFunction, UNGATED } from '../support/samples.js';

const NEST = nestedFunction('ship');
const STRINGS = `export function label(job) {\n${[1, 2, 3, 4].map((n) => `  if (job.step${n} === 'in-progress') return ${n};\n`).join('')}}\n`;

test('jscodeshift -t makes the edits of a run, and keeps the form of each file', async () => {
  const latin1 = Buffer.from(`// caf\xe9\n${NEST}`, 'latin1');
  const files = {
    '.refactorrc.json': UNGATED,
    'src/a.js': `\uFEFF${NEST.replaceAll('  ', '\t').replaceAll('\n', '\r\n')}`,
    'src/b.ts': NEST.replace('(order)', '(order: Record<string, boolean>)'),
    'src/clean.js': CLEAN,
    'src/latin1.js': latin1,
  };
  const [shifted, run] = [createProject(files), createProject(files)];
  const bin = join(REPOSITORY, 'node_modules/jscodeshift/bin/jscodeshift.js');
  const transform = join(REPOSITORY, 'transforms/complex-conditional.cjs');
  const { stdout } = spawnSync(
    process.execPath,
    [bin, '-t', transform, '--extensions=js,ts', '--cpus=1', 'src'],
    { cwd: shifted.root, encoding: 'utf8' },
  );
  expect(stdout).toMatch(/0 errors[^]*1 unmodified[^]*1 skipped[^]*2 ok/);
  await cli(run.root, '--yes');
  expect(shifted.git('diff')).toBe(run.git('diff'));
  expect(readFileSync(join(shifted.root, 'src/latin1.js'))).toEqual(latin1);
});

test.each([
  ['long_method', nestedFunction('ship', 6)],
  ['duplicate_code', `${totalFunction('cart')}\n${totalFunction('bill')}`],
  ['magic_string', STRINGS],
])('%s', async (smell, source) => {
  const project = createProject({ 'package.json': {}, 'a.js': source, 'b.js': totalFunction('other') });
  const severity = smell === 'magic_string' ? 'suggestion' : 'important';
  const found = async () =>
    (await cliJson(project.root, 'check', 'a.js', `--min-severity=${severity}`)).detected_smells.filter(
      ({ type }) => type === smell,
    );
  expect(await found()).toHaveLength(1);
  const outcome = await transformFile({ smell, path: join(project.root, 'a.js'), source });
  expect(project.git('status', '--porcelain')).toBe('');
  project.write('a.js', outcome.source);
  expect([await found(), outcome.notes]).toEqual([[], []]);
  const shim = readFileSync(join(REPOSITORY, `transforms/${smell.replace('_', '-')}.cjs`), 'utf8');
  expect(shim).toContain(`('${smell}')`);
});

test("it takes the project's limits, and says what it cannot read", async () => {
  const { root } = createProject({
    '.refactorrc.json': { thresholds: { complex_conditional: { nesting_depth: 6 } } },
  });
  const job = { smell: 'complex_conditional', path: join(root, 'a.js') };
  expect(await transformFile({ ...job, source: NEST })).toEqual({ source: NEST, notes: [] });
  expect((await transformFile({ ...job, source: 'function (' })).notes).toEqual([
    expect.stringContaining('cannot be parsed'),
  ]);
});

test.each([
  ['pay/a.js', 'is a protected path'],
  ['locked.js', 'is read-only'],
])('it leaves %s, which %s', async (path, reason) => {
  const settings = { prerequisites: { protected_paths: ['pay/**'] } };
  const { root } = createProject(
    { 'package.json': {}, '.refactorrc.json': settings, 'pay/a.js': NEST, 'locked.js': NEST },
    { git: false },
  );
  chmodSync(join(root, 'locked.js'), 0o444);
  const job = { smell: 'complex_conditional', path: join(root, path), source: NEST };
  expect(await transformFile(job)).toEqual({ source: NEST, notes: [expect.stringContaining(reason)] });
});

test('it leaves a file that git ignores', async () => {
  const { root } = createProject({ 'package.json': {}, '.gitignore': 'made\n', 'made/a.js': NEST });
  const job = { smell: 'complex_conditional', path: join(root, 'made/a.js'), source: NEST };
  expect(await transformFile(job)).toEqual({ source: NEST, notes: [] });
});

test('a fix that is not ready waits for --eager', async () => {
  const { root } = createProject({ 'package.json': {} });
  const ranking = (name, key) => `export function ${name}(sales, limit) {
  const totals = new Map();
  for (const sale of sales) {
    if (sale.refunded) continue;
    totals.set(sale.${key}, (totals.get(sale.${key}) ?? 0) + sale.amount);
  }
  const ranking = [...totals].map(([name, revenue]) => ({ name, revenue }));
  ranking.sort((a, b) => b.revenue - a.revenue);
  return ranking.slice(0, limit);
}
`;
  const source = `${ranking('revenueByAuthor', 'author')}\n${ranking('revenueByGenre', 'genre')}`;
  const job = { smell: 'duplicate_code', path: join(root, 'a.js'), source };
  expect(await transformFile(job)).toEqual({ source, notes: [expect.stringContaining('waits for')] });
  expect((await transformFile({ ...job, eager: true })).source).toContain("limit, 'genre')");
});
