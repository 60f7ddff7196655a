// Kills runs at random moments, and checks that nothing is lost.
// Usage: node scripts/kill-loop.mjs [runs = 200] [seed = 1]
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url));
const NAMES = ['a', 'b', 'c', 'd'];
const runs = Number(process.argv[2] ?? 200);
let state = Number(process.argv[3] ?? 1) * 7919;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;

const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'kill-loop-')));
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
const options = { cwd: root, env, encoding: 'utf8' };
const git = (...args) =>
  execFileSync(
    'git',
    ['-c', 'user.name=loop', '-c', 'user.email=loop@example.invalid', '-c', 'commit.gpgSign=false', ...args],
    options,
  );
const cli = (...args) => spawnSync(process.execPath, [BIN, ...args], options);

const sourceOf = (name) => `export function ${name}(order) {
  if (order.paid) {
    if (order.packed) {
      if (order.labelled) {
        if (order.insured) {
          return '${name}';
        }
      }
    }
  }
}
`;

/** The tests refuse any change to c.js, so each run writes, halves, reverts and writes again. */
function createProject() {
  const settings = {
    prerequisites: { min_test_coverage: 0 },
    refactorable_smells: { exclude_smells: ['duplicate_code'] },
    verification: { test_command: 'git diff --quiet -- src/c.js' },
  };
  fs.mkdirSync(join(root, 'src'));
  fs.writeFileSync(join(root, '.refactorrc.json'), JSON.stringify(settings));
  for (const name of NAMES) fs.writeFileSync(join(root, `src/${name}.js`), sourceOf(name));
  fs.chmodSync(join(root, 'src/b.js'), 0o755);
  git('init', '--quiet');
  git('add', '--all');
  git('commit', '--quiet', '--no-verify', '--message', 'start');
  // Work that git could not bring back.
  fs.writeFileSync(join(root, 'src/a.js'), `\uFEFF${sourceOf('a')}// not committed`.replaceAll('\n', '\r\n'));
}

function snapshot() {
  const files = fs.readdirSync(join(root, 'src')).map((name) => {
    const path = join(root, 'src', name);
    return [name, `${fs.statSync(path).mode} ${fs.readFileSync(path, 'hex')}`];
  });
  return { ...Object.fromEntries(files), git: git('ls-files', '--stage') + git('show-ref', '--head') };
}

/** Starts a run. Its clock starts with the journal, since most of the time before that only loads code. */
function startRun(onJournal) {
  const child = spawn(process.execPath, [BIN, '--yes'], { ...options, stdio: 'ignore' });
  const watch = setInterval(() => {
    if (!fs.existsSync(join(root, '.artifacts/journal.json'))) return;
    clearInterval(watch);
    onJournal(child);
  }, 1);
  const ended = new Promise((resolve) => child.on('exit', (_, signal) => resolve(signal)));
  return { child, ended: ended.finally(() => clearInterval(watch)) };
}

/** In turn: any time from the start, any time from the journal on, and right at a random write to a source file. */
async function killRun(round, times) {
  const timers = [];
  const killIn = (child, longest) => timers.push(setTimeout(() => child.kill('SIGKILL'), random() * longest));
  const { child, ended } = startRun(() => round % 3 === 1 && killIn(child, times.fromJournal));
  if (round % 3 === 0) killIn(child, times.whole);
  let events = round % 3 === 2 ? 1 + Math.floor(random() * 30) : Infinity;
  const watcher = fs.watch(join(root, 'src'), () => --events === 0 && child.kill('SIGKILL'));
  const signal = await ended;
  watcher.close();
  timers.forEach(clearTimeout);
  return signal === 'SIGKILL';
}

async function referenceRun() {
  const startedAt = performance.now();
  let journalAt = startedAt;
  await startRun(() => (journalAt = performance.now())).ended;
  return { whole: performance.now() - startedAt, fromJournal: performance.now() - journalAt };
}

function checkRecovery({ original, finished }, resumes, tally) {
  const killed = snapshot();
  for (const name of NAMES.map((stem) => `${stem}.js`)) {
    if (name !== 'c.js')
      assert.ok([original[name], finished[name]].includes(killed[name]), `${name} is torn`);
  }
  const isPending = fs.existsSync(join(root, '.artifacts/journal.json'));
  const isDirty = JSON.stringify(killed) !== JSON.stringify(original);
  if (isDirty && !isPending)
    assert.deepEqual(killed, finished, 'unverified changes are left with no journal');
  if (isDirty && isPending) {
    tally.midEdit++;
    assert.match(cli('check').stderr, /interrupted/);
  }
  if (isPending && resumes) {
    tally.resumed++;
    cli('resume');
    assert.deepEqual(snapshot(), finished, 'resume did not finish the work');
  }
  assert.equal(cli('undo').status, 0);
  assert.deepEqual(snapshot(), original, 'undo did not restore every byte');
}

try {
  createProject();
  const original = snapshot();
  const times = await referenceRun();
  const states = { original, finished: snapshot() };
  assert.deepEqual(
    NAMES.filter((name) => original[`${name}.js`] !== states.finished[`${name}.js`]),
    ['a', 'b', 'd'],
  );
  cli('undo');
  const tally = { killed: 0, midEdit: 0, resumed: 0 };
  for (let round = 1; tally.killed < runs; round++) {
    if (await killRun(round, times)) tally.killed++;
    checkRecovery(states, round % 4 === 0, tally);
  }
  console.log(
    `${tally.killed} runs killed, ${tally.midEdit} of them with unverified edits on disk; ${tally.resumed} resumed; nothing lost`,
  );
  fs.rmSync(root, { recursive: true });
} catch (error) {
  console.error(`The project is left in ${root}`);
  throw error;
}
