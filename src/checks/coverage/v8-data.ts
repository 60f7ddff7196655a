import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';

interface CountedRange {
  readonly startOffset: number;
  readonly endOffset: number;
  readonly count: number;
}

export interface RecordedMap {
  /** Of the code that ran. */
  readonly lineLengths: readonly number[];
  readonly data: {
    readonly mappings: string;
    readonly sources: readonly string[];
    readonly sourcesContent?: readonly (string | null)[];
  };
}

/** One script as one process ran it. */
export interface Script {
  readonly url: string;
  /** Absolute. */
  readonly file: string;
  /** The first is the whole script. */
  readonly ranges: readonly CountedRange[];
  readonly map: RecordedMap | undefined;
}

interface Dump {
  readonly result: readonly { url: string; functions: readonly { ranges: readonly CountedRange[] }[] }[];
  readonly 'source-map-cache'?: Record<string, RecordedMap | undefined>;
}

export function fileOf(url: string): string | undefined {
  try {
    return isAbsolute(url) ? url : fileURLToPath(url);
  } catch {
    return undefined;
  }
}

function scriptsIn(path: string): Script[] {
  try {
    const dump = JSON.parse(readFileSync(path, 'utf8')) as Dump;
    return dump.result.flatMap(({ url, functions }) => {
      const file = /[\\/]node_modules[\\/]/.test(url) ? undefined : fileOf(url);
      if (!file) return [];
      const map = dump['source-map-cache']?.[url];
      const isWhole = map?.data?.sources && map.lineLengths;
      return [
        { url, file, ranges: functions.flatMap(({ ranges }) => ranges), map: isWhole ? map : undefined },
      ];
    });
  } catch {
    // A process that was killed leaves half a file. Without it, coverage can only come out lower.
    return [];
  }
}

/** What NODE_V8_COVERAGE left in `folder`, installed packages aside. */
export function readScripts(folder: string): Script[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names.filter((name) => name.endsWith('.json')).flatMap((name) => scriptsIn(join(folder, name)));
}

export function lengthOf({ ranges: [whole] }: Script): number {
  return whole?.startOffset === 0 ? whole.endOffset : -1;
}

/** 1 for each character that ran. The innermost range around a character decides. */
export function charactersRun(script: Script): Uint8Array {
  const run = new Uint8Array(Math.max(0, lengthOf(script)));
  const outerFirst = script.ranges.toSorted(
    (a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset,
  );
  for (const { startOffset, endOffset, count } of outerFirst)
    run.fill(count > 0 ? 1 : 0, startOffset, endOffset);
  return run;
}
