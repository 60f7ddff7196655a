import { SMELL_TYPES, type SmellType } from '../../codemods/smells/finding.js';
import { isRecord } from './config/decode.js';
import { readArtifact, writeArtifact } from './workspace/artifacts.js';

export interface HistoryEntry {
  readonly timestamp: string;
  readonly smells_before: number;
  readonly smells_after: number;
  readonly fixed: number;
  /** Of the smells that were left. */
  readonly by_type: Readonly<Record<SmellType, number>>;
}

const HISTORY = 'debt-history.json';
const RUNS_KEPT = 1000;

function isEntry(value: unknown): value is HistoryEntry {
  if (!isRecord(value) || !isRecord(value.by_type)) return false;
  const { timestamp, smells_before: before, smells_after: after, fixed, by_type: types } = value;
  const counts = [before, after, fixed, ...SMELL_TYPES.map((type) => types[type])];
  return (
    typeof timestamp === 'string' && !Number.isNaN(Date.parse(timestamp)) && counts.every(Number.isFinite)
  );
}

/** Oldest first. The history is only plotted, so what cannot be read is passed over. */
export function readHistory(root: string): HistoryEntry[] {
  try {
    const { runs } = JSON.parse(readArtifact(root, HISTORY) ?? '') as { runs: unknown[] };
    return runs.filter(isEntry);
  } catch {
    return [];
  }
}

export function addToHistory(root: string, entry: HistoryEntry): void {
  const runs = [...readHistory(root), entry].slice(-RUNS_KEPT);
  writeArtifact(root, HISTORY, `${JSON.stringify({ format_version: 1, runs }, null, 2)}\n`);
}
