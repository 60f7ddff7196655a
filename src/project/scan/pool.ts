import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { analyseFile, type Criteria, type FileResult } from './analyse.js';
import type { Job } from './batch.js';

/** Each thread must warm up its own compiler, which pays only with this much source to go through. */
const BYTES_PER_THREAD = 4_000_000;
const MAX_THREADS = 8;
const WORKER = new URL('./worker.js', import.meta.url);

/** The jobs in memory that all threads share. Job n lies between `offsets` n and n + 1. */
export interface Queue {
  readonly criteria: Criteria;
  readonly paths: readonly string[];
  readonly offsets: readonly number[];
  readonly bytes: Uint8Array;
  /** One number: the next job to take. */
  readonly next: Int32Array;
}

function queueOf(jobs: readonly Job[], criteria: Criteria, size: number): Queue {
  const bytes = new Uint8Array(new SharedArrayBuffer(size));
  const offsets = [0];
  let end = 0;
  for (const { content } of jobs) {
    const data = typeof content === 'string' ? Buffer.from(content) : content;
    bytes.set(data, end);
    offsets.push((end += data.length));
  }
  const next = new Int32Array(new SharedArrayBuffer(4));
  return { criteria, paths: jobs.map((job) => job.path), offsets, bytes, next };
}

export function drain({ criteria, paths, offsets, bytes, next }: Queue): FileResult[] {
  const results: FileResult[] = [];
  for (let index = Atomics.add(next, 0, 1); index < paths.length; index = Atomics.add(next, 0, 1)) {
    results.push(analyseFile(paths[index] ?? '', bytes.slice(offsets[index], offsets[index + 1]), criteria));
  }
  return results;
}

/** A worker that cannot start, or dies, gives nothing. */
function runWorker(queue: Queue): Promise<FileResult[]> {
  return new Promise<FileResult[]>((resolve, reject) => {
    const worker = new Worker(WORKER, {
      workerData: queue,
      execArgv: [],
      resourceLimits: { stackSizeMb: 16 },
    });
    worker.once('message', resolve).once('error', reject).once('exit', reject);
  }).catch(() => []);
}

function threadsFor(size: number): number {
  return Math.min(Math.floor(size / BYTES_PER_THREAD), availableParallelism(), MAX_THREADS);
}

/** Analyses on this thread and, for a large tree, on others too. */
export async function analyseAll(
  jobs: readonly Job[],
  criteria: Criteria,
  threads?: number,
): Promise<FileResult[]> {
  const analyse = ({ path, content }: Job): FileResult => analyseFile(path, content, criteria);
  const size = jobs.reduce((sum, job) => sum + Buffer.byteLength(job.content), 0);
  const helpers = (threads ?? threadsFor(size)) - 1;
  if (helpers < 1 || !existsSync(WORKER)) return jobs.map(analyse);
  const queue = queueOf(jobs, criteria, size);
  const workers = Array.from({ length: helpers }, () => runWorker(queue));
  const results = [drain(queue), ...(await Promise.all(workers))].flat();
  const done = new Set(results.map((result) => result.path));
  return [...results, ...jobs.filter((job) => !done.has(job.path)).map(analyse)];
}
