import { parentPort, type MessagePort } from 'node:worker_threads';
import { transformFile, type TransformJob } from './transform.js';

let queue = Promise.resolve();

// One file at a time: jscodeshift sends dozens at once, and each may load a compiler.
parentPort?.on('message', ({ job, reply }: { job: TransformJob; reply: MessagePort }) => {
  queue = queue.then(() =>
    transformFile(job).then(
      (outcome) => reply.postMessage(outcome),
      (error: unknown) =>
        reply.postMessage({ error: error instanceof Error ? error.message : String(error) }),
    ),
  );
});
