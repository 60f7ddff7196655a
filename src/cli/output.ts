import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { printable } from '../report/printable.js';
import { UserError } from '../project/user-error.js';
import type { Flags } from './flags.js';

export const EXIT = { clean: 0, smells: 1, error: 2, interrupted: 130 } as const;

/** One line of progress, on stderr. */
export function note(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export function warn(message: string): void {
  note(`warning: ${message}`);
}

/** A command's result goes to `--output`, or else to stdout. */
export function writeOutput(text: string, { output }: Pick<Flags, 'output'>): void {
  if (output === undefined) {
    process.stdout.write(text);
    return;
  }
  try {
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(output, text);
  } catch (error) {
    process.stdout.write(text);
    throw new UserError(
      `Cannot write ${output}: ${(error as Error).message}`,
      'The result went to stdout instead. Give --output a file that can be written.',
    );
  }
  note(`Wrote ${relative(process.cwd(), output)}`);
}
