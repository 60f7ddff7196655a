import { readSourceFile } from '../../src/scan/read.js';
import type { LintedFile } from './linted-file.js';

const SUGGESTIONS_PER_BATCH = 30;
const PAUSE_THAT_ENDS_A_BATCH_MS = 2000;

/** ESLint's own command prints no suggestions unless it is given another formatter. */
const NOBODY_LOOKS =
  /(^|[\\/])eslint(\.js)?$/.test(process.argv[1] ?? '') &&
  !process.argv.some((argument) => /^(-f|--format|--mcp)(=|$)/.test(argument));

const batch = { decisions: new Map<string, boolean>(), planned: 0, lastActive: -Infinity };

/**
 * ESLint wants every suggestion worked out in full, though only an editor shows any, and planning an extraction
 * costs more than all the linting. So a run through many saved files stops planning them after the first few.
 */
export function maySuggest({ root, source }: LintedFile): boolean {
  if (NOBODY_LOOKS) return false;
  if (performance.now() - batch.lastActive > PAUSE_THAT_ENDS_A_BATCH_MS) {
    batch.decisions.clear();
    batch.planned = 0;
  }
  const key = `${root}/${source.path}`;
  const hasRoom = batch.planned < SUGGESTIONS_PER_BATCH;
  const allowed =
    batch.decisions.get(key) ?? (hasRoom || readSourceFile(root, source.path)?.text !== source.text);
  batch.decisions.set(key, allowed);
  return allowed;
}

/** To be called when a rule has finished with a file. */
export function countSuggestions(planned: number): void {
  batch.planned += planned;
  batch.lastActive = performance.now();
}
