import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CACHE } from './install.mjs';

const MEMORY_HOOK = fileURLToPath(new URL('./peak-memory.cjs', import.meta.url));
const MEMORY_FILE = join(CACHE, `memory-${process.pid}`);

export const time = (seconds) => `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
export const cost = ({ seconds, megabytes }) => `${time(seconds)}, ${Math.round(megabytes)} MB`;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Wall time of one command. Every tool here exits 1 for findings; anything else, or 1 in silence, is a failure. */
export function timeOnce(cwd, [command, ...args], env = {}) {
  const hook = { NODE_OPTIONS: `--require ${JSON.stringify(MEMORY_HOOK)}`, BENCH_MEMORY_FILE: MEMORY_FILE };
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    env: { ...process.env, ...hook, ...env },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0 && (status !== 1 || !stdout.trim())) {
    throw new Error(`${[command, ...args].join(' ')} failed (${status}): ${error?.message ?? stderr}`);
  }
  const megabytes = existsSync(MEMORY_FILE) ? Number(readFileSync(MEMORY_FILE, 'utf8')) / 1024 : NaN;
  rmSync(MEMORY_FILE, { force: true });
  return { seconds, megabytes, stdout };
}

/**
 * Runs the contenders in turn, `runs` times over, so that a slow moment of the machine falls on all alike.
 * Each is `{ cwd, command, before? }`. Gives the median time and the highest peak memory of each.
 */
export function race(runs, contenders) {
  const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < runs; round++) {
    for (const [name, { cwd, command, before }] of Object.entries(contenders)) {
      before?.();
      samples[name].push(timeOnce(cwd, command));
    }
  }
  const summarise = (list) => ({
    seconds: median(list.map((sample) => sample.seconds)),
    megabytes: Math.max(...list.map((sample) => sample.megabytes)),
  });
  return Object.fromEntries(Object.entries(samples).map(([name, list]) => [name, summarise(list)]));
}

export function markdownTable(head, rows) {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
