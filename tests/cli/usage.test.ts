import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { VERSION } from '../../src/project/version.js';
import { cli, cliJson } from '../support/in-process.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { CLEAN, longFunction, totalFunction } from '../support/samples.js';

const FILES = { 'package.json': {}, 'src/a.js': longFunction('mix', 75), 'lib/b.js': CLEAN };
const folder = (files = FILES) => createProject(files, { git: false });

test.each([
  [['--frobnicate'], "unknown option '--frobnicate'"],
  [['check', '--yes'], "unknown option '--yes'"],
  [['--max', '0'], 'a whole number, at least 1'],
  [['--max', '2.5'], 'a whole number, at least 1'],
  [['--min-roi', 'lots'], 'must be a number'],
  [['--min-coverage', '101'], 'from 0 to 100'],
  [['--min-severity', 'high'], 'one of suggestion, important, critical'],
  [['plan', '--format', 'sarif'], 'one of text, json, markdown'],
  [['--dry-run', '--commit'], 'cannot be used with'],
  [['check', '--staged', '--since', 'main'], 'cannot be used with'],
  [['apply'], "missing required argument 'file'"],
  [['undo', 'src'], 'too many arguments'],
  [['chekc'], 'Did you mean `refactor-trigger check`?'],
  [['check', 'nowhere'], 'There is no file or folder nowhere'],
  [['check', '..'], 'is outside the project'],
  [['check', 'package.json'], 'No source files to scan'],
  [['check', '--config', 'nope.json'], 'Cannot read nope.json'],
  [['check', '-o', 'package.json'], 'would overwrite that settings file'],
  [['apply', 'src/a.js:3'], 'is a target, and needs --option'],
  [['check', '-o', 'src/a.js'], 'would overwrite that source file'],
  [['verify'], 'is not in a repository'],
])('%j exits 2 with its cause and no stack', async (args, message) => {
  const { code, stdout, stderr } = await cli(folder().root, ...args);
  expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('--version and --help exit 0, even beside a broken settings file', async () => {
  const { root } = folder({ '.refactorrc.json': '{' });
  expect(await cli(root, '--version')).toEqual({ code: 0, stdout: `${VERSION}\n`, stderr: '' });
  expect(await cli(root, 'check', '--help')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('--staged'),
  });
});

test('the manual names every command and flag', () => {
  const manual = readFileSync(join(REPOSITORY, 'docs/commands.md'), 'utf8');
  const program = createProgram(() => {});
  const flags = [program, ...program.commands].flatMap((command) => command.options.map(({ long }) => long));
  for (const name of [...program.commands.map((command) => command.name()), ...flags])
    expect(manual).toContain(`\`${name}`);
});

test("flags before a command are that command's", async () => {
  const { root } = folder();
  const { stdout } = await cli(root, '--format', 'JSON', '--min-severity', 'CRITICAL', 'check');
  expect(JSON.parse(stdout).detected_smells).toEqual([]);
});

test('check prints a request, and exits 1 only for a smell', async () => {
  const { root } = createProject({
    ...FILES,
    'src/c.js': totalFunction('cart'),
    'src/d.js': totalFunction('bill'),
  });
  expect(await cliJson(root, 'check')).toMatchObject({
    invocation_type: 'refactoring_request',
    source_agent: 'refactor-trigger',
    detected_smells: [
      {
        type: 'long_method',
        location: 'src/a.js:1-75',
        severity: 'important',
        suggested_refactoring: 'extract_method',
        metrics: { lines: 75, parameters: 1 },
      },
      { type: 'duplicate_code', location: 'src/c.js:1-12', duplicate_location: 'src/d.js:1-12' },
    ],
    context: {
      test_coverage: null,
      tests_passing: null,
      version_control: 'git',
      criticality: 'medium',
      files_affected: ['src/a.js', 'src/c.js', 'src/d.js'],
    },
    request_parameters: { comprehensive_verification: false, risk_tolerance: 'medium', user_approved: false },
  });
  expect((await cli(root, 'check', 'src')).code).toBe(1);
  expect(await cli(root, 'check', 'lib')).toEqual({ code: 0, stdout: 'No smells in 1 file.\n', stderr: '' });
  expect((await cliJson(root, 'check', '--max', '1')).detected_smells).toHaveLength(1);
});

test('in a subfolder, that folder is scanned, and paths start at the project root', async () => {
  const { root } = folder();
  expect((await cliJson(join(root, 'src'), 'check')).detected_smells[0].location).toBe('src/a.js:1-75');
  expect((await cli(join(root, 'lib'), 'check')).code).toBe(0);
});

test('a place from a report works in a subfolder, and a path through a link to the project', async () => {
  const { root } = folder();
  expect((await cli(join(root, 'lib'), 'check', 'src/a.js:1-75')).code).toBe(1);
  const link = join(folder({}).root, 'link');
  symlinkSync(root, link);
  expect((await cli(root, 'check', join(link, 'src/*.js'))).code).toBe(1);
});

test('what a config logs stays out of the result', async () => {
  const { run } = folder({ ...FILES, 'refactor.config.cjs': 'console.log("banner");' });
  expect(await run(['check', 'lib'])).toMatchObject({ stdout: 'No smells in 1 file.\n', stderr: 'banner\n' });
});

test.each([
  ['.git/index', ['check', '--staged']],
  ['.artifacts', ['verify']],
  ['pnpm-workspace.yaml', ['init']],
])('a damaged %s is named, and is no internal error', async (path, args) => {
  const project = createProject({ ...FILES, 'package.json': { scripts: { test: 'true' } } });
  project.write('lib/b.js', `${CLEAN}\n`);
  project.write(path, 'a: "b');
  const { code, stderr } = await cli(project.root, ...args);
  expect([code, stderr.match(/^error: .*/m)?.[0]]).toEqual([2, expect.stringContaining(path)]);
});

test('a file that cannot be parsed is always named; what is left out by default only under --verbose', async () => {
  const { root } = folder({ ...FILES, 'src/bad.js': 'function (', 'src/a.test.js': CLEAN });
  const quiet = await cli(root, 'check');
  expect([quiet.stdout, quiet.stderr]).toEqual([expect.stringContaining('Skipped src/bad.js'), '']);
  expect((await cli(root, 'check', '--verbose')).stderr).toContain('Skipped src/a.test.js: it is test code.');
});

test('--output writes the result, making its folder; if it cannot, the result is not lost', async () => {
  const project = folder();
  expect(await cli(project.root, 'check', '--format=json', '--output', 'out/r.json')).toMatchObject({
    code: 1,
    stdout: '',
  });
  expect(JSON.parse(project.read('out/r.json')).detected_smells).toHaveLength(1);
  const failed = await cli(project.root, 'check', '--output', 'src');
  expect(failed).toEqual({
    code: 2,
    stdout: expect.stringContaining('src/a.js'),
    stderr: expect.stringContaining('Cannot write'),
  });
});

test('a reader that goes away is no error', async () => {
  const { child, done } = folder().start(['check']);
  child.stdout.destroy();
  expect(await done).toMatchObject({ code: 1, stderr: '' });
});

test('check loads no compiler, SDK or prompt library, and with no settings file no zod', async () => {
  const { root, run } = createProject({
    ...FILES,
    '.hooks/spy.mjs':
      "import { writeSync } from 'node:fs';\nexport const resolve = (name, context, next) => (writeSync(2, `${name}\\n`), next(name, context));",
    '.hooks/on.mjs': "import { register } from 'node:module';\nregister('./spy.mjs', import.meta.url);",
  });
  const { stderr } = await run(['check', 'src'], { env: { NODE_OPTIONS: `--import=${root}/.hooks/on.mjs` } });
  const loaded = stderr.split('\n');
  expect(loaded).toContain('commander');
  expect(
    loaded.filter((name) => /^(zod|cosmiconfig|ts-morph|jscodeshift|eslint|@anthropic-ai|@clack)/.test(name)),
  ).toEqual([]);
});

test('--output - is stdout', async () => {
  const { root } = folder();
  expect(await cli(root, 'check', '-o', '-')).toEqual(await cli(root, 'check'));
});
