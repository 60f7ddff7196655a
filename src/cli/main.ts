#!/usr/bin/env node
import { CommanderError } from 'commander';
import { UserError } from '../user-error.js';
import { EXIT, note } from './output.js';
import { commandFirst, createProgram } from './program.js';

function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.clean : EXIT.error;
  if (error instanceof UserError) {
    note(`error: ${error.message}\n${error.nextStep}`);
    return EXIT.error;
  }
  const verbose = process.argv.includes('--verbose');
  const detail = error instanceof Error ? (verbose ? error.stack : error.message) : String(error);
  note(`internal error: ${detail}`);
  if (!verbose) note('Run it again with --verbose for the stack trace, and please report it.');
  return EXIT.error;
}

// A closed pipe, as after `| head`, must not end a run that still has files to restore.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.once('exit', () => (process.exitCode = EXIT.error));
  });
}
process.on('uncaughtException', (error) => process.exit(reportFailure(error)));

try {
  const program = createProgram((code) => (process.exitCode = code));
  await program.parseAsync(commandFirst(process.argv.slice(2)), { from: 'user' });
} catch (error) {
  process.exitCode = reportFailure(error);
}
