// Copies the sample project into a scratch git repository, fixes its smells under its tests, and shows the diff.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import colors from 'picocolors';

const BIN = fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url));
const SAMPLE = fileURLToPath(new URL('../fixtures/demo', import.meta.url));
const GIT_SETTINGS = ['user.name=demo', 'user.email=demo@example.invalid', 'commit.gpgSign=false'];

const cwd = mkdtempSync(join(tmpdir(), 'refactor-trigger-demo-'));
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
const options = { cwd, env, stdio: ['ignore', 'inherit', 'inherit'] };

function git(...args) {
  execFileSync(
    'git',
    ['--no-pager', ...GIT_SETTINGS.flatMap((setting) => ['-c', setting]), ...args],
    options,
  );
}

function announce(command) {
  console.log(`\n${colors.bold(`$ ${command}`)}`);
}

try {
  cpSync(SAMPLE, cwd, { recursive: true });
  git('init', '--quiet', '--initial-branch=main');
  git('add', '--all');
  git('commit', '--quiet', '--no-verify', '--message', 'Open the bookshop');
  console.log(
    'fixtures/demo, a small bookshop with three smells and no settings file, is now a scratch repository.',
  );

  announce('refactor-trigger src --yes');
  process.exitCode = spawnSync(process.execPath, [BIN, 'src', '--yes'], options).status ?? 1;

  announce('git diff');
  git('add', '--intent-to-add', '--all');
  git('diff', '--no-ext-diff');
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
