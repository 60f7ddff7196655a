import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Criteria, FileResult } from './analyse.js';
import type { Job } from './batch.js';
import analyseChunk from './worker.js';

/** Each thread must warm up its own compiler, which pays only with this much source to go through. */
const BYTES_PER_THREAD = 4_000_000;
const MAX_THREADS = 8;
/** Enough that a message costs little beside its work, and few enough that the threads end together. */
const FILES_PER_CHUNK = 32;
const WORKER = new URL('./worker.js', import.meta.url);

function threadsFor(jobs: readonly Job[]): number {
  const size = jobs.reduce((sum, job) => sum + job.content.length, 0);
  return Math.min(Math.floor(size / BYTES_PER_THREAD), availableParallelism(), MAX_THREADS);
}

/** Analyses on this thread or, for a large tree, on several others. */
export async function analyseAll(
  jobs: readonly Job[],
  criteria: Criteria,
  threads = threadsFor(jobs),
): Promise<FileResult[]> {
  if (threads < 2 || !existsSync(WORKER)) return analyseChunk({ jobs, criteria });
  const { Tinypool } = await import('tinypool');
  const pool = new Tinypool({
    filename: WORKER.href,
    minThreads: threads,
    maxThreads: threads,
    execArgv: [],
    resourceLimits: { stackSizeMb: 16 },
  });
  const results = Array.from({ length: Math.ceil(jobs.length / FILES_PER_CHUNK) }, (_, index) => {
    const chunk = { jobs: jobs.slice(index * FILES_PER_CHUNK, (index + 1) * FILES_PER_CHUNK), criteria };
    // The work of a thread that dies is done here.
    return (pool.run(chunk) as Promise<FileResult[]>).catch(() => analyseChunk(chunk));
  });
  try {
    return (await Promise.all(results)).flat();
  } finally {
    await pool.destroy();
  }
}
