/** For each line that can run, whether it did. */
export type LineHits = ReadonlyMap<number, boolean>;

export interface Measured {
  readonly kind: 'measured';
  readonly lines: LineHits;
  /** False when the data never mentions the file. */
  readonly loaded: boolean;
  /** Where the tool saw each statement. The same shape for another text gives a stale build away. */
  readonly shape?: string;
  /** Fit for the gate, but no evidence for a change: this test run did not write it, or could not have failed. */
  readonly gateOnly?: boolean;
}

export interface Unmeasured {
  /** "stale": the tests run a build that was not made from the file as it is now. */
  readonly kind: 'unknown' | 'stale';
  readonly reason: string;
  readonly remedy: string;
}

export type FileCoverage = Measured | Unmeasured;

/** By path from the project root. Holds exactly the files that were asked for. */
export type Coverage = ReadonlyMap<string, FileCoverage>;

export const NEVER_LOADED: Measured = { kind: 'measured', lines: new Map(), loaded: false };

/** Rounded down to a tenth, so that a shortfall never shows as the limit itself. Null when it is not known. */
export function percentCovered(file: FileCoverage | undefined): number | null {
  if (file?.kind !== 'measured') return null;
  if (file.lines.size === 0) return 0;
  const run = [...file.lines.values()].filter(Boolean).length;
  return Math.floor((1000 * run) / file.lines.size) / 10;
}

export function markLine(lines: Map<number, boolean>, line: number, ran: boolean): void {
  lines.set(line, ran || (lines.get(line) ?? false));
}

export function staleBuild(path: string, build = 'a build'): Unmeasured {
  return {
    kind: 'stale',
    reason: `the tests run ${build}, a stale build that the test command does not remake from ${path}`,
    remedy: 'Have the test command build first, with source maps, or have the tests import the sources.',
  };
}

export function forGateOnly(coverage: Coverage): Coverage {
  return new Map(
    [...coverage].map(([path, file]) => [
      path,
      file.kind === 'measured' ? { ...file, gateOnly: true } : file,
    ]),
  );
}

/** Of two answers about one file, the one that says more stands. */
function rankOf(file: FileCoverage): number {
  if (file.kind !== 'measured') return file.kind === 'stale' ? 2 : 1;
  if (!file.loaded) return 0;
  return file.gateOnly ? 3 : 4;
}

/** What two runners, or two suites, show together. */
export function joined(first: FileCoverage | undefined, second: FileCoverage): FileCoverage {
  if (!first || rankOf(first) < rankOf(second)) return second;
  if (rankOf(first) > rankOf(second) || first.kind !== 'measured' || second.kind !== 'measured') return first;
  const lines = new Map(first.lines);
  for (const [line, ran] of second.lines) markLine(lines, line, ran);
  return { ...first, lines };
}
