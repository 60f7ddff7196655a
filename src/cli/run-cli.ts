import { CommanderError } from 'commander';
import { UserError } from '../project/user-error.js';
import { EXIT, note } from './output.js';
import { commandFirst, createProgram } from './program.js';

/** Prints an error as the user should see it, and gives the exit code. */
export function reportFailure(error: unknown, args: readonly string[]): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.clean : EXIT.error;
  if (error instanceof UserError) {
    note(`error: ${error.message}\n${error.nextStep}`);
    return EXIT.error;
  }
  const verbose = args.includes('--verbose');
  // A full disk or a missing permission is no fault of ours to report.
  if (error instanceof Error && 'syscall' in error && !verbose)
    return reportFailure(new UserError(error.message, 'Remove the cause, and run this again.'), args);
  const detail = error instanceof Error ? (verbose ? error.stack : error.message) : String(error);
  note(`internal error: ${detail}`);
  if (!verbose) note('Run it again with --verbose for the stack trace, and please report it.');
  return EXIT.error;
}

export async function runCli(args: readonly string[]): Promise<number> {
  let exitCode: number = EXIT.clean;
  try {
    await createProgram((code) => (exitCode = code)).parseAsync(commandFirst(args), { from: 'user' });
    return exitCode;
  } catch (error) {
    return reportFailure(error, args);
  }
}
