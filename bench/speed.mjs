import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { restore, run } from './install.mjs';
import { markdownTable, median, race, timeOnce } from './measure.mjs';
import { eslint, fallow, jscpd, ours, oxlint } from './peers.mjs';
import { prepareProject } from './projects.mjs';
import { linesIn, nestTree, tenfoldTree, webpackTree } from './trees.mjs';

/** 1,700 lines, with smells and clones of its own. */
const EDITED_FILE = 'lib/NormalModule.js';
const COLD_CHECK = ours('check', 'lib', '--no-cache');

const time = (seconds) => `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
const cost = ({ seconds, megabytes }) => `${time(seconds)}, ${Math.round(megabytes)} MB`;
let edits = 0;
const edit = (cwd) => appendFileSync(join(cwd, EDITED_FILE), `module.exports.revision = ${++edits};\n`);

function cold(runs) {
  const cwd = webpackTree();
  const commands = {
    us: COLD_CHECK,
    sonar: eslint('lib'),
    clones: jscpd('lib'),
    health: fallow('health'),
    dupes: fallow('dupes'),
  };
  const contenders = Object.entries(commands).map(([name, command]) => [name, { cwd, command }]);
  const { us, sonar, clones, health, dupes } = race(runs, Object.fromEntries(contenders));
  const ratio = (sonar.seconds + clones.seconds) / us.seconds;
  return {
    work: '`check --no-cache`',
    us: cost(us),
    peers: `ESLint with SonarJS ${cost(sonar)}; jscpd ${time(clones.seconds)}; fallow health and dupes ${time(health.seconds + dupes.seconds)}`,
    result: `${ratio.toFixed(1)} times as fast as ESLint plus jscpd`,
    target: '6 times, under 500 MB',
    met: ratio >= 6 && us.megabytes < 500,
  };
}

function changed(runs) {
  const cwd = webpackTree();
  timeOnce(cwd, ours('check', 'lib'));
  const { us, sizes, clones } = race(runs * 3, {
    us: { cwd, command: ours('check', 'lib'), before: () => edit(cwd) },
    sizes: { cwd, command: oxlint('lib') },
    clones: { cwd, command: jscpd('lib') },
  });
  const ratio = us.seconds / (sizes.seconds + clones.seconds);
  return {
    work: '`check` after one file changed',
    us: cost(us),
    peers: `oxlint ${time(sizes.seconds)}; jscpd ${time(clones.seconds)}`,
    result: `${ratio.toFixed(2)} of their time together`,
    target: 'at most 1',
    met: ratio <= 1,
  };
}

function staged(runs) {
  const cwd = webpackTree();
  timeOnce(cwd, ours('check'));
  const stage = () => {
    edit(cwd);
    run(cwd, 'git', 'add', EDITED_FILE);
  };
  const { us, sonar } = race(runs * 3, {
    us: { cwd, command: ours('check', '--staged'), before: stage },
    sonar: { cwd, command: eslint(EDITED_FILE) },
  });
  const ratio = us.seconds / sonar.seconds;
  return {
    work: '`check --staged`, one file, cache warm',
    us: cost(us),
    peers: `ESLint with SonarJS on that file ${cost(sonar)}`,
    result: `${ratio.toFixed(2)} of its time`,
    target: 'at most 0.5',
    met: ratio <= 0.5,
  };
}

function tenfold(runs) {
  const cwd = tenfoldTree();
  const { small, large } = race(runs, {
    small: { cwd: webpackTree(), command: COLD_CHECK },
    large: { cwd, command: COLD_CHECK },
  });
  const ratio = large.seconds / small.seconds;
  return {
    work: `\`check --no-cache\`, ten times the code (${linesIn(join(cwd, 'lib')).toLocaleString('en')} lines)`,
    us: cost(large),
    peers: `itself on webpack ${time(small.seconds)}`,
    result: `${ratio.toFixed(1)} times the time`,
    target: 'at most 12, under 2 GB',
    met: ratio <= 12 && large.megabytes < 2048,
  };
}

/** Planning every fix of a generated project, and of one with ten times the smells. */
function planTenfold(runs, work, small, large) {
  const command = ours('--dry-run', '--eager', '--max', '1000');
  const times = race(runs, { small: { cwd: small, command }, large: { cwd: large, command } });
  const ratio = times.large.seconds / times.small.seconds;
  return {
    work: `\`--dry-run\`, ${work}`,
    us: cost(times.large),
    peers: `itself on a tenth of them ${cost(times.small)}`,
    result: `${ratio.toFixed(1)} times the time`,
    target: 'at most 12',
    met: ratio <= 12,
  };
}

const smells = (runs) => planTenfold(runs, '200 smells in one file', nestTree(1, 20), nestTree(1, 200));
const files = (runs) => planTenfold(runs, '500 files with a smell each', nestTree(50, 1), nestTree(500, 1));

function refactorOnce() {
  const cwd = prepareProject('query-core');
  const log = join(cwd, '.git/test-runs');
  writeFileSync(log, '');
  const { seconds, megabytes, stdout } = timeOnce(cwd, ours('--yes', '--format', 'json'), {
    BENCH_TEST_LOG: log,
  });
  const tests = readFileSync(log, 'utf8').split('\n').filter(Boolean).map(Number);
  const testing = tests.reduce((sum, value) => sum + value, 0);
  const kept = JSON.parse(stdout).refactorings_applied.length;
  return { seconds: seconds - testing, megabytes, testing, testRuns: tests.length, kept };
}

function refactor(runs) {
  const samples = Array.from({ length: runs }, refactorOnce);
  const middle = (key) => median(samples.map((sample) => sample[key]));
  const [seconds, testRuns, kept] = [middle('seconds'), middle('testRuns'), middle('kept')];
  return {
    work: '`--yes` on query-core, without its tests’ time',
    us: cost({ seconds, megabytes: Math.max(...samples.map((sample) => sample.megabytes)) }),
    peers: `its tests ${time(middle('testing'))}`,
    result: `${kept} refactorings kept, ${testRuns} test runs`,
    target: '10 refactorings, 2 test runs, at most 10 s',
    met: kept >= 10 && testRuns === 2 && seconds <= 10,
  };
}

function rules(runs) {
  const cwd = webpackTree();
  const command = eslint('lib', { withOurs: true });
  const { first, again, sonar } = race(runs, {
    first: { cwd, command, before: () => restore(cwd) },
    again: { cwd, command },
    sonar: { cwd, command: eslint('lib') },
  });
  const added = ({ seconds }) => Math.round((seconds / sonar.seconds - 1) * 100);
  return {
    work: 'ESLint with SonarJS and our `recommended`',
    us: `${cost(first)}; with our cache ${time(again.seconds)}`,
    peers: `without our rules ${cost(sonar)}`,
    result: `adds ${added(first)}%; with our cache ${added(again)}%`,
    target: 'at most 25%',
    met: added(first) <= 25,
    remark: added(first) > 25 && added(again) <= 25 ? ' on a first run, met with the cache' : '',
  };
}

function agent(runs) {
  const cwd = prepareProject('query-core');
  const smells = JSON.parse(timeOnce(cwd, ours('check', '--only', 'long_method', '--format', 'json')).stdout);
  const [first, second] = smells.detected_smells.map(({ id }) => id);
  const script = fileURLToPath(new URL('./warm-options.mjs', import.meta.url));
  const session = () => JSON.parse(timeOnce(cwd, [process.execPath, script, first, first, second]).stdout);
  const samples = Array.from({ length: runs }, session);
  const [again, other] = [1, 2].map((call) => median(samples.map((seconds) => seconds[call])));
  const commands = [first, second].map((id) => [id, { cwd, command: ours('options', id) }]);
  const { [first]: cold, [second]: coldOther } = race(runs, Object.fromEntries(commands));
  const ratio = again / cold.seconds;
  return {
    work: 'A second `get_options` in a warm server, on query-core',
    us: `${time(again)}; for another smell ${time(other)}`,
    peers: `\`options\` ${time(cold.seconds)}; for that other ${time(coldOther.seconds)}`,
    result: `${ratio.toFixed(2)} of its time; ${(other / coldOther.seconds).toFixed(2)}`,
    target: 'at most 0.2',
    met: ratio <= 0.2,
  };
}

export const ROWS = { cold, changed, staged, tenfold, smells, files, refactor, agent, rules };

export function speedTable(names, runs) {
  const rows = names.map((name) => {
    console.error(`Measuring ${name}…`);
    const { work, us, peers, result, target, met, remark = '' } = ROWS[name](runs);
    return [work, us, peers, result, `${target}: ${met ? 'met' : '**missed**'}${remark}`];
  });
  return markdownTable(['Work', 'Time, peak memory', 'Compared with', 'Result', 'Target'], rows);
}
