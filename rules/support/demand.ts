import { readSourceFile } from '../../src/scan/read.js';
import { mayHaveFlag } from './host.js';
import type { LintedFile } from './linted-file.js';

/** What is worth planning for a file. */
export interface Demand {
  readonly fixes: boolean;
  readonly suggestions: boolean;
}

const FINDINGS_PER_BATCH = 30;
const IDLE_THAT_ENDS_A_BATCH_MS = 500;

const batch = { decisions: new Map<string, boolean>(), findings: 0, idle: 0 };

/** False once a run through many saved files has had its share. An editor lints few, and mostly unsaved text. */
function isWithinShare({ root, source }: LintedFile): boolean {
  // Idle time, since a slow machine or a large file is no pause.
  const { idle } = performance.eventLoopUtilization();
  if (idle - batch.idle > IDLE_THAT_ENDS_A_BATCH_MS) {
    batch.decisions.clear();
    batch.findings = 0;
  }
  batch.idle = idle;
  const key = `${root}/${source.path}`;
  const hasRoom = batch.findings < FINDINGS_PER_BATCH;
  const decision =
    batch.decisions.get(key) ?? (hasRoom || readSourceFile(root, source.path)?.text !== source.text);
  batch.decisions.set(key, decision);
  return decision;
}

/**
 * ESLint has every fix and suggestion worked out in full, and does not tell a rule whether any will be used.
 * Planning them costs as much as all the rest of a lint, so this goes by how ESLint was started. In doubt it plans.
 */
export function demandFor(file: LintedFile): Demand {
  const within = isWithinShare(file);
  return { fixes: within || mayHaveFlag(/^--fix/), suggestions: within && mayHaveFlag(/^(-f|--format)/) };
}

/** To be called when a rule has finished with a file. */
export function countFindings(count: number): void {
  batch.findings += count;
}
