import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import type { Fingerprint } from '../../../codemods/smells/clones/index.js';
import { ARTIFACTS, artifactsDir } from '../workspace/artifacts.js';
import { writeAtomically } from '../workspace/atomic-write.js';
import { gitDirOf } from '../workspace/git.js';
import type { Criteria, FileResult } from './analyse.js';
import { traces, type Trace } from './clone-replay.js';
import { isSkipped } from './skipped.js';

const FORMAT = 'refactor-trigger scan cache 1\n';
const DIGEST_LENGTH = 40;
/** One file for each project root, set of criteria and build of this tool. The newest few are kept. */
const FILES_KEPT = 12;

interface Entry {
  readonly hash: string;
  readonly result: FileResult;
  readonly trace: Trace | undefined;
}

type Entries = Map<string, Entry>;

function fingerprintOf(result: FileResult): Fingerprint | undefined {
  return isSkipped(result) ? undefined : result.fingerprint;
}

function currentTrace({ result }: Entry): Trace | undefined {
  const fingerprint = fingerprintOf(result);
  return fingerprint && traces.get(fingerprint);
}

export function hashOf(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha1');
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}

function codeUnder(folder: string): Buffer[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return codeUnder(path);
    return entry.name.endsWith('.d.ts') ? [] : readFileSync(path);
  });
}

let buildHash: string | undefined;

/** A version number would not do: an install from git changes the code and keeps the number. */
function thisBuild(): string {
  const here = dirname(fileURLToPath(import.meta.url));
  const parser = createRequire(import.meta.url).resolve('oxc-parser/package.json');
  buildHash ??= hashOf(
    process.versions.v8,
    readFileSync(parser),
    ...codeUnder(here),
    ...['syntax', 'smells'].flatMap((folder) => codeUnder(join(here, '../../../codemods', folder))),
  );
  return buildHash;
}

function readEntries(file: string): Entries {
  try {
    const bytes = readFileSync(file);
    const bodyStart = FORMAT.length + DIGEST_LENGTH;
    const body = bytes.subarray(bodyStart);
    if (bytes.toString('latin1', 0, bodyStart) === FORMAT + hashOf(body)) return deserialize(body) as Entries;
  } catch {
    // A cache that is missing or damaged only costs time.
  }
  return new Map();
}

function pruneFolder(folder: string): void {
  const files = readdirSync(folder).map((name) => join(folder, name));
  if (files.length <= FILES_KEPT) return;
  const dated = files.map((file) => ({ file, time: statSync(file).mtimeMs })).sort((a, b) => b.time - a.time);
  for (const { file } of dated.slice(FILES_KEPT)) rmSync(file, { force: true });
}

/** Each file's result by the hash of its bytes. It lives in git's own folder, or without git under `.artifacts/`. */
export class ResultCache {
  private readonly gitDir: string | undefined;
  private readonly file: string;
  private readonly entries: Entries;

  constructor(
    private readonly root: string,
    criteria: Criteria,
  ) {
    this.gitDir = gitDirOf(root);
    const home = this.gitDir ? join(this.gitDir, 'refactor-trigger') : join(root, ARTIFACTS);
    this.file = join(home, 'scan-cache', hashOf(thisBuild(), root, JSON.stringify(criteria)).slice(0, 16));
    this.entries = readEntries(this.file);
    for (const { result, trace } of this.entries.values()) {
      const fingerprint = fingerprintOf(result);
      if (fingerprint && trace) traces.set(fingerprint, trace);
    }
  }

  get(path: string, hash: string): FileResult | undefined {
    const entry = this.entries.get(path);
    return entry?.hash === hash ? entry.result : undefined;
  }

  set(hash: string, result: FileResult): void {
    this.entries.set(result.path, { hash, result, trace: undefined });
  }

  /** Forgets the files that `exists` denies. Failing to save is no error: the folder may be read-only. */
  save(exists: (path: string) => boolean): void {
    try {
      const kept = [...this.entries].filter(([path]) => exists(path));
      const body = serialize(
        new Map(kept.map(([path, entry]) => [path, { ...entry, trace: currentTrace(entry) }])),
      );
      if (!this.gitDir) artifactsDir(this.root, 'scan-cache');
      writeAtomically(this.file, Buffer.concat([Buffer.from(FORMAT + hashOf(body)), body]));
      pruneFolder(dirname(this.file));
    } catch {
      // The next scan is a cold one.
    }
  }
}
