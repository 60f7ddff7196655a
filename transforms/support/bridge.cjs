'use strict';

// jscodeshift passes every module that a transform loads through Babel, the TypeScript compiler included.
// A worker thread has a module loader of its own, so the codemods run there.
const { once } = require('node:events');
const { join } = require('node:path');
const { MessageChannel, Worker } = require('node:worker_threads');

let worker;

async function ask(job) {
  worker ??= new Worker(join(__dirname, '../../dist/src/jscodeshift/worker.js'), { execArgv: [] });
  const { port1: answers, port2: reply } = new MessageChannel();
  worker.postMessage({ job, reply }, [reply]);
  worker.unref();
  const [outcome] = await once(answers, 'message');
  answers.close();
  if (outcome.error) throw new Error(outcome.error);
  return outcome;
}

module.exports = function transformFor(smell) {
  return async function transform({ path, source }, api, options = {}) {
    // jscodeshift reads every file as UTF-8, and would write the damage back.
    if (source.includes('\uFFFD') || source.includes('\0')) {
      api?.report?.('Skipped: it is not UTF-8.');
      return undefined;
    }
    const outcome = await ask({
      smell,
      path,
      source,
      maxRisk: options['max-risk'],
      eager: options.eager === true,
    });
    for (const note of outcome.notes) api?.report?.(note);
    return outcome.source;
  };
};
