import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { cost, median, race, time, timeOnce } from './measure.mjs';
import { ours } from './peers.mjs';
import { APPLICATION, prepareProject } from './projects.mjs';
import { nestTree } from './trees.mjs';

const EAGER = ['--eager'];
/** Two long functions in different files of the application. */
const [FIRST_TARGET, SECOND_TARGET] = ['src/InMemoryEventStore.ts:125', 'src/startStdioServer.ts:50'];

const planAll = (...flags) => ours('src', '--dry-run', '--max', '1000', ...flags);
const shown = (...flags) => `\`${flags.join(' ')}\``;
const application = () => prepareProject('application', APPLICATION);

function planApplication(runs, flags) {
  const cwd = application();
  const own = (name, ...args) => ({ cwd, command: [join(cwd, 'node_modules/.bin', name), ...args] });
  const { us, types, lint } = race(runs, {
    us: { cwd, command: planAll(...flags) },
    types: own('tsc'),
    lint: own('eslint', 'src'),
  });
  const ratio = us.seconds / (types.seconds + lint.seconds);
  return {
    work: `${shown('--dry-run', ...flags)}, every smell of mcp-proxy`,
    us: cost(us),
    peers: `its type check ${time(types.seconds)}; its linter ${time(lint.seconds)}`,
    result: `${ratio.toFixed(1)} times their time together`,
    target: 'at most 3, 1,200 MB',
    met: ratio <= 3 && us.megabytes <= 1200,
  };
}

/** Planning every fix of a generated project, and of one with ten times the smells. */
function planTenfold(runs, work, small, large) {
  const command = planAll(...EAGER);
  const times = race(runs, { small: { cwd: small, command }, large: { cwd: large, command } });
  const ratio = times.large.seconds / times.small.seconds;
  return {
    work: `${shown('--dry-run', ...EAGER)}, ${work}`,
    us: cost(times.large),
    peers: `itself on a tenth of them ${cost(times.small)}`,
    result: `${ratio.toFixed(1)} times the time`,
    target: 'at most 12',
    met: ratio <= 12,
  };
}

function refactorOnce(flags) {
  const cwd = prepareProject('query-core');
  const log = join(cwd, '.git/test-runs');
  writeFileSync(log, '');
  const { seconds, megabytes, stdout } = timeOnce(cwd, ours('--yes', ...flags, '--format', 'json'), {
    BENCH_TEST_LOG: log,
  });
  const tests = readFileSync(log, 'utf8').split('\n').filter(Boolean).map(Number);
  const testing = tests.reduce((sum, value) => sum + value, 0);
  const kept = JSON.parse(stdout).refactorings_applied.length;
  return { seconds: seconds - testing, megabytes, testing, testRuns: tests.length, kept };
}

/** Only an eager run is sure to find as many fixes as one run may take. */
function refactor(runs, flags) {
  const samples = Array.from({ length: runs }, () => refactorOnce(flags));
  const middle = (key) => median(samples.map((sample) => sample[key]));
  const [seconds, testRuns, kept] = [middle('seconds'), middle('testRuns'), middle('kept')];
  const isEager = flags === EAGER;
  return {
    work: `${shown('--yes', ...flags)} on query-core, without its tests’ time`,
    us: cost({ seconds, megabytes: Math.max(...samples.map((sample) => sample.megabytes)) }),
    peers: `its tests ${time(middle('testing'))}`,
    result: `${kept} refactorings kept, ${testRuns} test runs`,
    target: `${isEager ? '10 refactorings, ' : ''}2 test runs, at most 10 s`,
    met: kept >= (isEager ? 10 : 1) && testRuns === 2 && seconds <= 10,
  };
}

/** The seconds that each target's options take, asked for one after another of a new server. */
async function askServer(cwd, targets) {
  const [command, ...args] = ours('mcp');
  const client = new Client({ name: 'bench', version: '0' });
  await client.connect(new StdioClientTransport({ command, args, cwd }));
  try {
    const seconds = [];
    for (const target of targets) {
      const started = performance.now();
      const answer = await client.callTool({ name: 'get_options', arguments: { target } });
      if (!answer.structuredContent?.options.length)
        throw new Error(`${target} has no options: ${answer.content[0].text}`);
      seconds.push((performance.now() - started) / 1000);
    }
    return seconds;
  } finally {
    await client.close();
  }
}

async function warm(runs) {
  const cwd = application();
  const samples = [];
  for (let round = 0; round < runs; round++) {
    const { seconds: cold } = timeOnce(cwd, ours('options', SECOND_TARGET));
    const [, second, again] = await askServer(cwd, [FIRST_TARGET, SECOND_TARGET, SECOND_TARGET]);
    samples.push({ cold, second, again });
  }
  const [cold, second, again] = ['cold', 'second', 'again'].map((key) =>
    median(samples.map((each) => each[key])),
  );
  return {
    work: 'a server’s second `get_options`, for a smell in another file',
    us: `${time(second)}; for the same smell again ${time(again)}`,
    peers: `\`options\` for that smell ${time(cold)}`,
    result: `${(second / cold).toFixed(2)} of its time`,
    target: 'at most 0.2',
    met: second / cold <= 0.2,
  };
}

export const PLANNING = {
  plan: (runs) => planApplication(runs, []),
  'plan-eager': (runs) => planApplication(runs, EAGER),
  smells: (runs) => planTenfold(runs, '200 smells in one file', nestTree(1, 20), nestTree(1, 200)),
  files: (runs) => planTenfold(runs, '500 files with a smell each', nestTree(50, 1), nestTree(500, 1)),
  refactor: (runs) => refactor(runs, []),
  'refactor-eager': (runs) => refactor(runs, EAGER),
  warm,
};
