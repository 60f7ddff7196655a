#!/usr/bin/env node
import { Console } from 'node:console';
import { EXIT } from './output.js';
import { reportFailure, runCli } from './run-cli.js';
import { optimiseSooner } from './v8.js';

optimiseSooner();
const args = process.argv.slice(2);

// The project's configs and plugins run in this process, and what they log must not end up in a patch or in JSON.
globalThis.console = new Console(process.stderr);

// A closed pipe, as after `| head`, must not end a run that still has files to restore.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.once('exit', () => (process.exitCode = EXIT.error));
  });
}
process.on('uncaughtException', (error) => process.exit(reportFailure(error, args)));

process.exitCode = await runCli(args);
