import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { pathWithin } from '../../project/workspace/paths.js';
import { markLine, type Measured } from './model.js';
import type { ReportedFile } from './reports.js';
import { fileOf } from './v8-data.js';

export interface Placement {
  readonly root: string;
  /** The package whose tests wrote the report. */
  readonly folder: string;
  /** Whether paths may come from another checkout or machine. Never so for a report of the run at hand. */
  readonly foreign: boolean;
}

function longestTailHere(root: string, path: string): string | undefined {
  const parts = path.split('/').filter((part) => part !== '' && part !== '..');
  const tails = parts.map((_, index) => parts.slice(index).join('/'));
  return tails.find((tail) => existsSync(join(root, tail)));
}

function projectPathOf(reported: string, { root, folder, foreign }: Placement): string | undefined {
  const path = posix.normalize((fileOf(reported) ?? reported).replaceAll('\\', '/'));
  if (path.includes('\0') || path.includes('/node_modules/')) return undefined;
  const here = [resolve(root, folder, path), resolve(root, path)].find((place) => existsSync(place));
  const inside = here && pathWithin(root, here);
  return inside ?? (foreign ? longestTailHere(root, path) : undefined);
}

/** The reports' files by their path in the project, with several runs of one file joined. */
export function placeReports(files: readonly ReportedFile[], placement: Placement): Map<string, Measured> {
  const placed = new Map<string, Measured>();
  for (const file of files) {
    const path = projectPathOf(file.path, placement);
    if (!path) continue;
    const lines = new Map(placed.get(path)?.lines);
    for (const [line, ran] of file.lines) markLine(lines, line, ran);
    placed.set(path, { kind: 'measured', lines, loaded: true, shape: file.shape });
  }
  return placed;
}
