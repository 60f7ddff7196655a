import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { restore, run } from './install.mjs';
import { cost, race, time, timeOnce } from './measure.mjs';
import { eslint, fallow, jscpd, ours, oxlint } from './peers.mjs';
import { linesIn, tenfoldTree, webpackTree } from './trees.mjs';

/** 1,700 lines, with smells and clones of its own. */
const EDITED_FILE = 'lib/NormalModule.js';
const COLD_CHECK = ours('check', 'lib', '--no-cache');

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

export const SCANNING = { cold, changed, staged, tenfold, rules };
