import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadSettings } from '../../src/project/config/load.js';
import { cli } from '../support/in-process.js';
import { createProject } from '../support/project.js';

const BIN = 'node_modules/.bin/refactor-trigger';
const CALL = `${BIN} check --staged`;
const ANYWHERE = `"$([ -x ${BIN} ] || echo "$(git rev-parse --git-common-dir)"/../)"${CALL}`;
const HOOK = '.git/hooks/pre-commit';

function executable(project, path, content) {
  project.write(path, content);
  chmodSync(join(project.root, path), 0o755);
}

/** A project whose installed binary only logs its call, since these tests are about the hook's script. */
function installed(files = {}) {
  const project = createProject({ 'package.json': {}, ...files });
  executable(project, BIN, '#!/bin/sh\necho "check in $(basename "$PWD")" >&2\nexit ${CHECK:-0}\n');
  return project;
}

function commit(project, env = {}) {
  const options = { cwd: project.root, encoding: 'utf8', env: { ...process.env, ...env } };
  const { status, stderr } = spawnSync('git', ['commit', '-q', '--allow-empty', '-m', 'x'], options);
  return {
    status,
    log: stderr
      .trim()
      .split('\n')
      .map((line) => line.split(' ')[0]),
  };
}

describe('the settings file', () => {
  test.each([
    [{ 'package.json': { scripts: { test: 'mocha' } } }, 'npm test'],
    [{ 'package.json': { scripts: { test: 'jest' } }, 'pnpm-lock.yaml': '' }, 'pnpm test'],
    [{ 'package.json': { devDependencies: { vitest: '4' } } }, 'npx vitest run'],
    [{ 'package.json': { scripts: { test: 'turbo test' }, workspaces: ['packages/*'] } }, null],
    [{}, null],
  ])('%j gives %s', async (files, command) => {
    const { root } = createProject(files, { git: false });
    expect((await cli(root, 'init')).code).toBe(0);
    const { settings, settingsFile } = await loadSettings(root);
    expect([settingsFile, settings.verification.test_command]).toEqual([
      join(root, '.refactorrc.json'),
      command,
    ]);
  });

  test("in a workspace's package, it names no command, so that its dependents' tests run too", async () => {
    const project = createProject(
      {
        '.git/HEAD': '',
        'package.json': { workspaces: ['a'] },
        'node_modules/refactor-trigger/refactorrc.schema.json': {},
        'a/package.json': { name: 'a', scripts: { test: 'mocha' } },
      },
      { git: false },
    );
    await cli(join(project.root, 'a'), 'init');
    expect(JSON.parse(project.read('a/.refactorrc.json'))).toMatchObject({
      $schema: '../node_modules/refactor-trigger/refactorrc.schema.json',
      verification: { test_command: null },
    });
  });

  test('one that exists is kept', async () => {
    const { root } = createProject({ '.refactorrc.yaml': 'ignore: [a]' }, { git: false });
    expect((await cli(root, 'init')).stdout).toContain('Kept .refactorrc.yaml');
    expect(existsSync(join(root, '.refactorrc.json'))).toBe(false);
  });
});

describe('an existing hook is kept', () => {
  test.each([
    ['ends in exit', '#!/bin/sh\necho mine >&2\nexit ${MINE:-0}'],
    ['ends in exec', "#!/usr/bin/env bash\nset -e\nexec sh -c 'echo mine >&2; exit ${MINE:-0}'\n"],
    ['takes its status from its last command', '#!/bin/sh\necho mine >&2\n[ -z "$MINE" ]\n'],
    [
      'is not a shell script',
      '#!/usr/bin/env node\nconsole.error("mine");\nprocess.exit(process.env.MINE ? 1 : 0);\n',
    ],
  ])('one that %s', async (_, script) => {
    const project = installed();
    executable(project, HOOK, script);
    await cli(project.root, 'init', '--hook');
    const written = project.read(HOOK);
    expect((await cli(project.root, 'init', '--hook')).stdout).toContain('already runs refactor-trigger');
    expect(project.read(HOOK)).toBe(written);
    expect(commit(project)).toEqual({ status: 0, log: ['check', 'mine'] });
    expect(commit(project, { MINE: '1' }).status).toBe(1);
    expect(commit(project, { CHECK: '1' })).toEqual({ status: 1, log: ['check'] });
  });

  test('a linked one, whose target is not edited', async () => {
    const project = installed();
    executable(project, 'scripts/hook', '#!/bin/sh\necho mine >&2\n');
    symlinkSync('../../scripts/hook', join(project.root, HOOK));
    await cli(project.root, 'init', '--hook');
    expect(commit(project)).toEqual({ status: 0, log: ['check', 'mine'] });
    expect(project.read('scripts/hook')).toBe('#!/bin/sh\necho mine >&2\n');
  });

  test('a linked one that goes by its own name is not moved', async () => {
    const project = installed();
    executable(project, 'scripts/hook', '#!/bin/sh\necho "$(basename "$0")" >&2\n');
    symlinkSync('../../scripts/hook', join(project.root, HOOK));
    expect(await cli(project.root, 'init', '--hook')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(CALL),
    });
    expect(commit(project).log).toEqual(['pre-commit']);
  });

  test('a linked script of husky, which need not be executable', async () => {
    const project = installed({ '.husky/other': '', 'shared.sh': 'echo mine >&2\n' });
    symlinkSync('../shared.sh', join(project.root, '.husky/pre-commit'));
    await cli(project.root, 'init', '--hook');
    const { stderr } = spawnSync('sh', ['.husky/pre-commit'], { cwd: project.root, encoding: 'utf8' });
    expect(stderr).toMatch(/^check.*\nmine\n$/);
  });

  test.each(['. ./env || {\n  exit 1\n}\n', 'export A=$(git diff |\n  grep js)\n', 'export A="one\ntwo"\n'])(
    'the check goes ahead of %j',
    async (lines) => {
      const project = installed();
      executable(project, HOOK, `#!/bin/sh\n${lines}`);
      await cli(project.root, 'init', '--hook');
      expect(project.read(HOOK)).toContain(`|| exit $?\n${lines}`);
    },
  );

  test('a disabled one stays disabled', async () => {
    const project = installed();
    project.write(HOOK, '#!/bin/sh\nexit 1\n');
    await cli(project.root, 'init', '--hook');
    expect(commit(project)).toEqual({ status: 0, log: ['check'] });
  });
});

describe('where the hook goes', () => {
  test("into the project's core.hooksPath", async () => {
    const project = installed();
    project.git('config', 'core.hooksPath', '.githooks');
    await cli(project.root, 'init', '--hook');
    expect(project.read('.githooks/pre-commit')).toContain(CALL);
    expect(commit(project).log).toEqual(['check']);
  });

  test('not into a folder that other repositories share', async () => {
    const [project, shared] = [installed(), createProject({}, { git: false })];
    project.git('config', 'core.hooksPath', shared.root);
    expect(await cli(project.root, 'init', '--hook')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(CALL),
    });
    expect(existsSync(join(shared.root, 'pre-commit'))).toBe(false);
  });

  test('it runs in the folder of a project that is not at the top, whatever its name', async () => {
    const project = installed({ "it's $x/package.json": {} });
    await cli(join(project.root, "it's $x"), 'init', '--hook');
    const { stderr } = spawnSync(join(project.root, HOOK), { cwd: project.root, encoding: 'utf8' });
    expect(stderr).toBe("check in it's $x\n");
  });

  test('once for each package that asks', async () => {
    const project = installed({ 'a/package.json': {}, 'b/package.json': {} });
    for (const name of ['a', 'b', 'a']) await cli(join(project.root, name), 'init', '--hook');
    const { stderr } = spawnSync(join(project.root, HOOK), { cwd: project.root, encoding: 'utf8' });
    expect(stderr).toBe('check in b\ncheck in a\n');
  });

  test('nowhere outside git, and then nothing is written', async () => {
    const { root } = createProject({}, { git: false });
    expect(await cli(root, 'init', '--hook')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('git init'),
    });
    expect(existsSync(join(root, '.refactorrc.json'))).toBe(false);
  });

  test.each([
    ['', 'npm test\n'],
    ['#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n\n', 'npm test\n'],
  ])("into husky's script, after %j", async (head, rest) => {
    const project = installed({ '.husky/pre-commit': head + rest });
    expect((await cli(project.root, 'init', '--hook')).stdout).toContain('run `npx husky`');
    expect(project.read('.husky/pre-commit')).toBe(
      `${head}# refactor-trigger hook, format 1\n${CALL} || exit $?\n${rest}`,
    );
    expect(existsSync(join(project.root, HOOK))).toBe(false);
  });
});

describe('a commit runs the check', () => {
  const HUSKY_9 = '#!/bin/sh\nexec sh -e "$(dirname "$0")/../pre-commit"\n';
  const HUSKY_4 = '#!/bin/sh\n# husky\n. "$(dirname "$0")/husky.sh"\n';

  test.each([
    ['under husky 9 in a folder of its own', '.config/hooks/_', HUSKY_9, '.config/hooks/pre-commit'],
    ['where a .husky folder is no longer in use', '.githooks', '#!/bin/sh\n', '.githooks/pre-commit'],
    ['under husky 4, whose script never returns', '.git/hooks', HUSKY_4, HOOK],
  ])('%s', async (_, hooks, script, edited) => {
    const project = installed({ '.husky/pre-commit': 'true\n' });
    executable(project, `${hooks}/pre-commit`, script);
    project.write(`${hooks}/husky.sh`, 'exit 0\n');
    project.git('config', 'core.hooksPath', hooks);
    const { stdout } = await cli(project.root, 'init', '--hook');
    expect(project.read(edited)).toContain(CALL);
    expect(stdout.includes('rewritten by husky')).toBe(script === HUSKY_4);
    expect(commit(project, { CHECK: '1' })).toEqual({ status: 1, log: ['check'] });
  });

  test.each(['.', 'a b'])(
    'in a linked worktree with no node_modules, for the project in %s',
    async (folder) => {
      const project = installed({ 'a b/package.json': {} });
      await cli(join(project.root, folder), 'init', '--hook');
      const root = join(project.root, 'other tree');
      project.git('worktree', 'add', '-q', '--detach', root);
      expect(commit({ root })).toEqual({ status: 0, log: ['check'] });
      executable(project, `other tree/${BIN}`, '#!/bin/sh\necho own >&2\n');
      expect(commit({ root }).log).toEqual(['own']);
    },
  );

  test('from a line of release 0.1.0, which is brought up to date', async () => {
    const project = installed();
    const script = (call) => `#!/bin/sh\n# refactor-trigger hook, format 1\n${call} || exit $?\nmine\n`;
    executable(project, HOOK, script(CALL));
    await cli(project.root, 'init', '--hook');
    expect(project.read(HOOK)).toBe(script(ANYWHERE));
  });

  test('once husky is set up in the folder that the prepare script names', async () => {
    const project = installed({
      'package.json': { scripts: { prepare: 'husky tools/git' } },
      'tools/git/x': '',
    });
    expect((await cli(project.root, 'init', '--hook')).stdout).toContain('run `npx husky tools/git`');
    expect(project.read('tools/git/pre-commit')).toContain(CALL);
  });
});

describe('lefthook', () => {
  const entry = `    refactor-trigger:\n      run: ${JSON.stringify(ANYWHERE)}\n`;
  const lint = '    lint:\n      run: eslint . # all\n';
  const jobs = '  jobs:\n    - run: eslint .\n';
  const wide = (text) => text.replace(/^ +/gm, '$&$&').replaceAll('\n', '\r\n');

  test.each([
    ['lefthook.yml', '# EXAMPLE', `# EXAMPLE\n\npre-commit:\n  commands:\n${entry}`],
    [
      'lefthook.yml',
      `pre-commit:\n  parallel: true\n  commands:\n${lint}`,
      `pre-commit:\n  parallel: true\n  commands:\n${entry}${lint}`,
    ],
    [
      '.lefthook.yaml',
      wide(`pre-commit:\n  commands:\n${lint}`),
      wide(`pre-commit:\n  commands:\n${entry}${lint}`),
    ],
    [
      'lefthook.yml',
      `pre-commit:\n${jobs}pre-push:\n  commands:\n${lint}`,
      `pre-commit:\n  commands:\n${entry}${jobs}pre-push:\n  commands:\n${lint}`,
    ],
    [
      'lefthook.toml',
      'colors = false\n',
      `colors = false\n\n[pre-commit.commands.refactor-trigger]\nrun = ${JSON.stringify(ANYWHERE)}\n`,
    ],
    [
      'lefthook.json',
      '{}\n',
      `${JSON.stringify({ 'pre-commit': { commands: { 'refactor-trigger': { run: ANYWHERE } } } }, null, 2)}\n`,
    ],
  ])('%s holding %j', async (name, before, after) => {
    const project = installed({ [name]: before });
    await cli(project.root, 'init', '--hook');
    await cli(project.root, 'init', '--hook');
    expect(project.read(name)).toBe(after);
  });

  test.each([
    ['lefthook.yml', 'pre-commit: { commands: { lint: { run: eslint } } }\n', CALL],
    ['lefthook.toml', '[pre-commit]\ncommands = { lint = { run = "eslint" } }\n', CALL],
    ['lefthook.json', '{ "pre-commit": null }', 'no object under "pre-commit"'],
    ['lefthook.json', '{ "pre-commit" {} }', 'not valid JSON'],
    ['lefthook.yml', Buffer.from('# caf\xe9\n', 'latin1'), 'Save it as UTF-8'],
  ])('%s that cannot be added to is left as it is: %s', async (name, before, said) => {
    const project = installed({ [name]: before });
    expect(await cli(project.root, 'init', '--hook')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(said),
    });
    expect(readFileSync(join(project.root, name))).toEqual(Buffer.from(before));
  });

  test('a linked config stays a link, and keeps its byte order mark', async () => {
    const project = installed({ 'config/hooks.yml': '\uFEFFpre-commit:\n' });
    symlinkSync('config/hooks.yml', join(project.root, 'lefthook.yml'));
    await cli(project.root, 'init', '--hook');
    expect(project.read('config/hooks.yml')).toBe(`\uFEFFpre-commit:\n  commands:\n${entry}`);
  });
});

describe('--agent', () => {
  const folder = (files) => createProject({ 'package.json': {}, ...files }, { git: false });
  const MINE = '    "mine": { "args": ["a", "b"] } // ours\n';

  test('says so when the server would not start', async () => {
    expect((await cli(folder().root, 'init', '--agent')).stdout).toContain('is not installed');
    const { stdout } = await cli(installed().root, 'init', '--agent');
    expect(stdout).not.toContain('is not installed');
    expect(stdout).toContain('Next: Restart your coding agent');
  });

  test.each([
    [`\uFEFF{\n  "mcpServers": {\n${MINE}  }\n}\n`, '\uFEFF{', MINE],
    ['// none yet', '// none yet\n{', '"mcpServers"'],
  ])('keeps what %j holds', async (before, start, kept) => {
    const project = folder({ '.mcp.json': before });
    await cli(project.root, 'init', '--agent');
    const after = project.read('.mcp.json');
    expect([after.startsWith(start), after.includes(kept), after.includes('"npx"')]).toEqual([
      true,
      true,
      true,
    ]);
  });

  test.each([
    [{ '.mcp.json': '{ "mcpServers": null }' }, 'no object under "mcpServers"'],
    [{ 'AGENTS.md/a': '' }, 'it is a folder'],
  ])('says what is wrong with %j', async (files, said) => {
    expect((await cli(folder(files).root, 'init', '--agent')).stderr).toContain(said);
  });

  test('follows links within the project, and leaves what is read-only or outside', async () => {
    const [project, outside] = [folder({ '.mcp.json': {}, '.vscode/a': '', 'CLAUDE.md': 'mine' }), folder()];
    const links = {
      'AGENTS.md': 'docs/agents.md',
      '.vscode/mcp.json': '../.mcp.json',
      '.cursor': outside.root,
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(project.root, path));
    chmodSync(join(project.root, 'CLAUDE.md'), 0o444);
    expect((await cli(project.root, 'init', '--agent')).stdout).toMatch(/links out[^]*is read-only/);
    expect(lstatSync(join(project.root, 'AGENTS.md')).isSymbolicLink()).toBe(true);
    expect(project.read('docs/agents.md')).toContain('## Refactoring');
    expect(Object.keys(JSON.parse(project.read('.mcp.json'))).sort()).toEqual(['mcpServers', 'servers']);
    expect([project.read('CLAUDE.md'), readdirSync(outside.root)]).toEqual(['mine', ['package.json']]);
  });
});
