import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { renderVerifyGithub, renderVerifyMarkdown } from '../../src/report/verification.js';
import { verifyChanges } from '../../src/session/verify.js';
import { parseSettings } from '../../src/project/config/validate.js';
import { cli, cliJson } from '../support/in-process.js';
import { createProject } from '../support/project.js';

const FEE =
  'export function fee(net) {\n  return net >= 5000 ? 0 : 499;\n}\nexport const twice = (n) => n * 2;\n';

function edited(text, files = {}) {
  const project = createProject({ 'package.json': { type: 'module' }, 'src/a.js': FEE, ...files });
  project.write('src/a.js', text);
  return project;
}

test('a slip fails with its counterexample, in every format, and nothing is edited', async () => {
  const project = edited(FEE.replace('>=', '>').replace('n * 2', 'n + n'));
  const { code, stdout } = await cli(project.root, 'verify', '--no-tests');
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /different +fee +src\/a\.js:1-3.*\n +fee\(5000\)\n +\/\/ before: returns 0\n +\/\/ after: +returns 499/,
  );
  expect(stdout).toContain('evidence, not proof');

  const status = vi.fn();
  const settings = parseSettings({}, 'settings');
  const result = await verifyChanges({
    root: project.root,
    settings,
    paths: ['src/a.js:2'],
    progress: { status },
  });
  expect(result).toMatchObject({
    verdict: 'different',
    passed: false,
    functions: [{ name: 'fee', changed_lines_run: 1 }],
  });
  expect(status).toHaveBeenCalledWith('Running both versions of fee (1 of 1)');
  expect(renderVerifyMarkdown(result)).toContain('```js\nfee(5000)\n');
  expect(renderVerifyGithub(result, 'web/')).toMatch(
    /^::error file=web\/src\/a\.js,line=1,endLine=3,.*::fee\(5000\)%0A/,
  );
  expect(project.git('status', '--porcelain')).toBe(' M src/a.js\n');
});

test('an import of what the edits took away fails, though no test loads it', async () => {
  const project = edited(FEE.replace('twice', 'double'), { 'src/b.js': "import { twice } from './a.js';\n" });
  const errors = async () => (await cliJson(project.root, 'verify', '--no-tests')).type_errors;
  expect(await errors()).toEqual([
    { path: 'src/b.js', message: 'It imports twice, which ./a.js no longer exports.' },
  ]);
  rmSync(join(project.root, 'src/a.js'));
  expect(await errors()).toEqual([{ path: 'src/b.js', message: 'It imports ./a.js, which is removed.' }]);
  project.write('src/b.js', '');
  expect(await errors()).toEqual([]);
  rmSync(join(project.root, 'src'), { recursive: true });
  expect((await cliJson(project.root, 'verify', '--no-tests', 'src')).files).toEqual([
    'src/a.js',
    'src/b.js',
  ]);
});

test('a file with no text to compare is unknown, and neither unchanged nor removed', async () => {
  const latin = (text) => Buffer.from(`// caf\xe9\n${text}`, 'latin1');
  const project = edited(FEE, { 'src/old.js': latin(FEE), 'lib/far.js': FEE });
  project.write('lib/far.js', FEE.replace('>=', '>'));
  project.commit();
  project.git('sparse-checkout', 'set', 'src');
  project.write('src/a.js', latin(FEE));
  project.write('src/old.js', latin(FEE.replace('>=', '>')));
  expect(await cliJson(project.root, 'verify', '--no-tests', '--strict', '--since=HEAD~1')).toMatchObject({
    passed: false,
    functions: [
      { name: 'lib/far.js', reason: expect.stringContaining('sparse') },
      { name: 'src/a.js', reason: expect.stringContaining('not UTF-8') },
      { name: 'src/old.js', reason: expect.stringContaining('not UTF-8') },
    ],
  });
});

test('unknown passes unless --strict, commits count with --since, and a syntax error fails', async () => {
  const project = edited(FEE.replace(/export const.*\n/, ''));
  const codeOf = async (...flags) => (await cli(project.root, 'verify', '--no-tests', ...flags)).code;
  expect([await codeOf(), await codeOf('--strict')]).toEqual([0, 1]);
  project.commit();
  expect((await cliJson(project.root, 'verify')).message).toBe('No source file has changed since HEAD.');
  expect([await codeOf('--strict', '--since', 'HEAD~1'), await codeOf('--since', 'nowhere')]).toEqual([1, 2]);
  project.write('src/a.js', `${FEE}}`);
  expect(await cliJson(project.root, 'verify', '--no-tests')).toMatchObject({
    passed: false,
    type_errors: [{ path: 'src/a.js' }],
  });
});

test('the values that the tests pass are tried too, and a failing test fails it', async () => {
  const check = (verdict) => `import { createHash } from 'node:crypto';
export function admit(user) {
  const hash = createHash('md5').update(user.word).digest('hex');
  return hash.startsWith('5f4dcc3b') ? '${verdict}' : 'ok';
}
`;
  const project = edited(check('poor'), {
    'package.json': { type: 'module', scripts: { test: 'node test.js' } },
    'src/a.js': check('weak'),
    'test.js': "import { admit } from './src/a.js';\nadmit({ word: 'password' });\nprocess.exitCode = 1;\n",
  });
  expect(await cliJson(project.root, 'verify')).toMatchObject({
    functions: [{ counterexample: { call: "admit({ word: 'password' })", after: "returns 'poor'" } }],
    tests: [{ outcome: 'failed' }],
  });
});
