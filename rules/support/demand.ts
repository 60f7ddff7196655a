import { readSourceFile } from '../../src/project/scan/read.js';
import { IS_ESLINT_COMMAND, mayHaveFlag } from './host.js';
import type { LintedFile } from './linted-file.js';

/** What is worth planning for a file. */
export interface Demand {
  readonly fixes: boolean;
  readonly suggestions: boolean;
}

const FINDINGS_PER_BATCH = 30;
/** Each step of a plan parses the whole file, which past this size is not worth a count in ESLint's last line. */
const MOST_CHARACTERS_TO_COUNT = 15_000;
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
  const isUnsaved = (): boolean =>
    !IS_ESLINT_COMMAND && readSourceFile(root, source.path)?.text !== source.text;
  const decision = batch.decisions.get(key) ?? (hasRoom || isUnsaved());
  batch.decisions.set(key, decision);
  return decision;
}

/**
 * ESLint has every fix and suggestion worked out in full, and does not tell a rule whether any will be used.
 * Planning them costs as much as all the rest of a lint, so this goes by how ESLint was started. In doubt it plans.
 */
export function demandFor(file: LintedFile): Demand {
  const within = isWithinShare(file);
  const suggestions = within && mayHaveFlag(/^(-f|--format)/);
  const isCounted = within && file.source.text.length <= MOST_CHARACTERS_TO_COUNT;
  return { fixes: suggestions || isCounted || mayHaveFlag(/^--fix/), suggestions };
}

/** To be called when a rule has finished with a file. */
export function countFindings(count: number): void {
  batch.findings += count;
}
