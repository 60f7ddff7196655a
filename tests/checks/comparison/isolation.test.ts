import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createProject } from '../../support/project.js';
import { compare, sidesOf, verdictsOf } from './support.js';

test('compared code reaches no disk, process, network, environment or real timer', async () => {
  const project = createProject({ 'keep.txt': 'kept' }, { git: false });
  const [keep, made] = ['keep.txt', 'made.txt'].map((name) => JSON.stringify(join(project.root, name)));
  let connections = 0;
  const server = createServer((_, response) => response.end()).on('connection', () => connections++);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const url = `'http://127.0.0.1:${server.address().port}/'`;
  process.env.COMPARISON_TEST = 'from the host';
  onTestFinished(() => void delete process.env.COMPARISON_TEST);

  const effects = {
    removes: `require('node:fs').rmSync(${keep})`,
    imports: `(await import('node:fs')).writeFileSync(${made}, '')`,
    spawns: `require('node:child_process').execFileSync('touch', [${made}])`,
    fetches: `await fetch(${url})`,
    requests: `require('node:http').get(${url})`,
    sleeps: 'await new Promise((resolve) => setTimeout(resolve, 86_400_000))',
    reads: 'console.log(process.env.COMPARISON_TEST)',
  };
  const [before, after] = sidesOf(
    Object.entries(effects).map(([name, effect]) =>
      [1, 2].map((result) => `exports.${name} = async () => { ${effect}; return ${result}; };`),
    ),
  ).map((text) => ({ 'src/a.cjs': text }));
  const found = await compare(before, after);

  // Each ran to its end, in both versions.
  expect(Object.values(found).map(({ counterexample }) => counterexample?.after)).toEqual(
    Array(7).fill('resolves to 2'),
  );
  expect(JSON.stringify(found)).not.toContain('from the host');
  expect([project.read('keep.txt'), existsSync(JSON.parse(made)), connections]).toEqual(['kept', false, 0]);
});

test('an endless loop, an exit and a lack of memory are results, and the next function is still compared', async () => {
  const found = await compare(
    ...sidesOf([
      [
        'export function loops() { return 1; }',
        'export function loops() { for (;;) try { continue; } catch {} }',
      ],
      ['export function exits() { return 1; }', 'export function exits() { process.exit(3); }'],
      [
        'export function grows() { return 1; }',
        'export function grows() { for (const all = []; ; ) all.push(Array(2e7).fill(0)); }',
      ],
      ['export const last = () => 1 + 1;', 'export const last = () => 2;'],
    ]),
  );
  expect(verdictsOf(found)).toEqual({
    loops: 'different',
    exits: 'different',
    grows: 'unknown',
    last: 'same',
  });
  expect(found.loops.counterexample.after).toBe('does not end');
  expect(found.grows.reason).toBe('it needs more than 512 MB of memory');
});
