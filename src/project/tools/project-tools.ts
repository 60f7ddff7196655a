import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse as parseJsonc } from 'jsonc-parser';
import { asRecord, type Json } from '../../../codemods/syntax/modules/files.js';
import { readSourceFile } from '../scan/read.js';

/** The copy of a package that code in `folder` would get, or undefined when it has none. */
export async function importFrom<Module>(folder: string, name: string): Promise<Module | undefined> {
  let entry: string;
  try {
    entry = createRequire(join(folder, 'package.json')).resolve(name);
  } catch {
    return undefined;
  }
  const loaded = (await import(pathToFileURL(entry).href)) as Module & { default?: Module };
  return loaded.default ?? loaded;
}

/** The nearest folder, from `folder` up to the top of the repository, that passes `test`. */
export function findUp(folder: string, test: (folder: string) => boolean): string | undefined {
  if (test(folder)) return folder;
  const isTop = dirname(folder) === folder || existsSync(join(folder, '.git'));
  return isTop ? undefined : findUp(dirname(folder), test);
}

export function holds(folder: string, names: readonly string[]): boolean {
  return names.some((name) => existsSync(join(folder, name)));
}

/** A JSON file that may have comments; empty if it is missing or holds no object. */
export function readConfig(folder: string, name: string): Json {
  return asRecord(parseJsonc(readSourceFile(folder, name)?.text ?? ''));
}

/** The scripts of the package.json files from `folder` up, as one text. */
export function scriptsAbove(folder: string): string {
  const scripts: unknown[] = [];
  findUp(folder, (place) => !scripts.push(readConfig(place, 'package.json').scripts));
  return JSON.stringify(scripts);
}

export interface CommandResult {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export type Command = (cwd: string, args: readonly string[], input?: string) => CommandResult;

/** A linter that takes longer than this over a few files is stuck. */
const COMMAND_TIMEOUT_MS = 120_000;

/** The command of a package that is installed for `folder`. Those that we run are all Node scripts. */
export function commandOf(folder: string, name: string): Command | undefined {
  const manifest = join('node_modules', name, 'package.json');
  const top = findUp(folder, (place) => holds(place, [manifest]));
  const bin = top && readConfig(top, manifest).bin;
  const [entry] = typeof bin === 'string' ? [bin] : Object.values(asRecord(bin));
  if (!top || typeof entry !== 'string') return undefined;
  const script = join(top, dirname(manifest), entry);
  return (cwd, args, input = '') => {
    const options = {
      cwd,
      input,
      encoding: 'utf8',
      maxBuffer: Infinity,
      timeout: COMMAND_TIMEOUT_MS,
    } as const;
    const result = spawnSync(process.execPath, [script, ...args], options);
    if (result.error && result.status === null) throw result.error;
    return result;
  };
}
