// Fixes the sample project in a scratch git repository, then has `verify` catch a slip in an edit made by hand.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import colors from 'picocolors';

const BIN = fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url));
const SAMPLE = fileURLToPath(new URL('../fixtures/demo', import.meta.url));
const GIT_SETTINGS = [
  'user.name=demo',
  'user.email=demo@example.invalid',
  'commit.gpgSign=false',
  'core.hooksPath=no-hooks',
  `color.ui=${colors.isColorSupported ? 'always' : 'never'}`,
].flatMap((setting) => ['-c', setting]);

/** A guard clause with the commonest slip: the opposite of `>` is `<=`. */
const SLIP = {
  file: 'src/shipping.js',
  before: `  if (grams > 2000) {
    const surcharge = Math.ceil(grams / 1000) * 100;
    return base + surcharge;
  }
  return base;`,
  after: `  if (grams < 2000) return base;
  const surcharge = Math.ceil(grams / 1000) * 100;
  return base + surcharge;`,
};

const cwd = mkdtempSync(join(tmpdir(), 'refactor-trigger-demo-'));
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
if (colors.isColorSupported) env.FORCE_COLOR = '1';

/** Runs a command, passes its output on, and stops the demo unless it ends as expected. */
function run(label, [command, ...args], { status = 0, shows = [] } = {}) {
  const result = spawnSync(command, args, {
    cwd,
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (result.error) throw new Error(`\`${label}\` did not start: ${result.error.message}`);
  process.stdout.write(result.stdout);
  if (result.status !== status) throw new Error(`\`${label}\` ended with ${result.status}, not ${status}.`);
  const missing = shows.find((pattern) => !pattern.test(stripVTControlCharacters(result.stdout)));
  if (missing) throw new Error(`\`${label}\` did not print ${missing}.`);
}

function git(...args) {
  run(`git ${args[0]}`, ['git', ...GIT_SETTINGS, ...args]);
}

function commit(message) {
  git('add', '--all');
  git('commit', '--quiet', '--message', message);
}

function announce(command) {
  console.log(`\n${colors.bold(`$ ${command}`)}`);
}

function showDiff() {
  announce('git diff');
  git('add', '--intent-to-add', '--all');
  git('diff', '--no-ext-diff');
}

function refactorTrigger(args, expected) {
  const label = `refactor-trigger ${args.join(' ')}`;
  announce(label);
  run(label, [process.execPath, BIN, ...args], expected);
}

function fixSmells() {
  cpSync(SAMPLE, cwd, { recursive: true });
  git('init', '--quiet', '--initial-branch=main');
  commit('Open the bookshop');
  console.log('1. fixtures/demo is a bookshop with a nest, a long method, a dispatcher and a duplicate.');
  refactorTrigger(['--yes'], { shows: [/^Fixed 4 of 4 smells/m, /ran every changed line in 4 of 4/] });
  showDiff();
  commit('Fix four smells');
}

function catchSlip() {
  console.log('\n2. Someone adds a guard clause by hand. The tests still pass, but none sends exactly 2 kg.');
  const path = join(cwd, SLIP.file);
  writeFileSync(path, readFileSync(path, 'utf8').replace(SLIP.before, SLIP.after));
  showDiff();
  refactorTrigger(['verify'], {
    status: 1,
    shows: [/^different +shippingCost/m, /shippingCost\(2000, /, /`npm test` passes/],
  });
}

try {
  fixSmells();
  catchSlip();
  console.log(
    '\nFour smells are fixed under the tests, and `verify` has caught the slip that the tests miss.',
  );
} catch (error) {
  console.error(`\nThe demo failed: ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
