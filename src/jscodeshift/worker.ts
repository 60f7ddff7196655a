import { parentPort, type MessagePort } from 'node:worker_threads';
import { UserError } from '../project/user-error.js';
import { transformFile, type TransformJob } from './transform.js';

let queue = Promise.resolve();

function describe(error: unknown): string {
  if (error instanceof UserError) return `${error.message} ${error.nextStep}`;
  return error instanceof Error ? error.message : String(error);
}

// One file at a time: jscodeshift sends dozens at once, and each may load a compiler.
parentPort?.on('message', ({ job, reply }: { job: TransformJob; reply: MessagePort }) => {
  queue = queue.then(() =>
    transformFile(job).then(
      (outcome) => reply.postMessage(outcome),
      (error: unknown) => reply.postMessage({ error: describe(error) }),
    ),
  );
});
