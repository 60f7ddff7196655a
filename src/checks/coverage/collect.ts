import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { readTextFile } from '../../project/config/decode.js';
import { readSourceFile } from '../../project/scan/read.js';
import { pathWithin } from '../../project/workspace/paths.js';
import type { Suite } from '../suite.js';
import { NO_PROVIDER, REPORT_FOLDER, V8_FOLDER } from './instrument.js';
import { placeReports, type Placement } from './match.js';
import { NEVER_LOADED, staleBuild, type Coverage, type FileCoverage, type Measured } from './model.js';
import { parseReport } from './reports.js';
import { readScripts, type Script } from './v8-data.js';
import { coverageFromV8 } from './v8.js';

export interface Collection {
  readonly root: string;
  readonly suite: Suite;
  /** The suite's. */
  readonly folder: string;
  readonly scratch: string;
  readonly startedAt: number;
  readonly files: readonly string[];
  readonly coverageFile?: string | null;
}

const USUAL_REPORTS = ['coverage/coverage-final.json', 'coverage/lcov.info'];
const BUILD_FOLDER = /(^|\/)(dist|build|out|compiled)\//;
const INSTALL = { npm: 'npm install -D', pnpm: 'pnpm add -D', yarn: 'yarn add -D', bun: 'bun add -d' };
/** A file's clock ticks more coarsely than ours. */
const CLOCK_SLACK_MS = 20;

function writtenSince(path: string, time: number): boolean {
  return (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= time - CLOCK_SLACK_MS;
}

function readReports(
  paths: readonly string[],
  run: Omit<Placement, 'foreign'>,
  foreign = false,
): Map<string, Measured> {
  const files = paths.flatMap((path) => {
    const name = pathWithin(run.root, path) ?? path;
    return parseReport(readTextFile(path, name), name);
  });
  return placeReports(files, { ...run, foreign });
}

/** The reports that we asked jest or vitest for. */
function requestedReports({ scratch }: Collection): string[] {
  const folder = join(scratch, REPORT_FOLDER);
  const runs = existsSync(folder) ? readdirSync(folder) : [];
  return runs.map((name) => join(folder, name, 'coverage-final.json')).filter((path) => existsSync(path));
}

/** A report that the test command wrote of its own accord, as under nyc. */
function volunteeredReports({ root, suite, startedAt }: Collection): string[] {
  const usual = USUAL_REPORTS.map((path) => join(root, suite.folder, path));
  return usual.filter((path) => writtenSince(path, startedAt)).slice(0, 1);
}

function noData({ scratch, suite }: Collection): FileCoverage {
  const marker = join(scratch, NO_PROVIDER);
  const version = existsSync(marker) ? readFileSync(marker, 'utf8') : undefined;
  if (version === undefined && !/\bvitest\b/.test(suite.script)) {
    const remedy = 'Set verification.coverage_file to an lcov or Istanbul JSON report.';
    return { kind: 'unknown', reason: 'the test command left no coverage data', remedy };
  }
  const install = `${INSTALL[suite.manager]} @vitest/coverage-v8${version ? `@${version}` : ''}`;
  const where = suite.folder ? ` in ${suite.folder}` : '';
  return {
    kind: 'unknown',
    reason: 'vitest has no coverage provider',
    remedy: `Run \`${install}\`${where}.`,
  };
}

/** The same for src/a/b.ts and for what is built from it in lib/a/b.js. */
function stemOf(path: string): string {
  return path.replace(/(?<=^|\/)(src|lib|dist|build|out|esm?|cjs)\/|\.\w+$/g, '');
}

/** For a file that the tests never load: they may be running what was built from it. */
function unloaded(path: string, loaded: readonly string[], run: Collection): FileCoverage {
  const inPackage = loaded.filter((other) => pathWithin(join(run.root, run.folder), join(run.root, other)));
  const others = inPackage.filter((other) => !/(^|[/._])(tests?|spec)[/._]/.test(other));
  const isTwin = (other: string): boolean => /\.[cm]?js$/.test(other) && stemOf(other) === stemOf(path);
  const build = others.find(isTwin) ?? others.find((other) => BUILD_FOLDER.test(other));
  if (!build || BUILD_FOLDER.test(path)) return NEVER_LOADED;
  if (!writtenSince(join(run.root, build), run.startedAt)) return staleBuild(path, build);
  const reason = `the tests run the build ${build}, which has no source map that leads to ${path}`;
  return { kind: 'unknown', reason, remedy: 'Turn on source maps in the build.' };
}

function fromScripts(scripts: readonly Script[], root: string, path: string): FileCoverage | undefined {
  const file = scripts.length > 0 ? readSourceFile(root, path) : undefined;
  const source = file && parseSource(path, file.text);
  if (!source || isParseFailure(source)) return undefined;
  return coverageFromV8(scripts, root, source, file.bytes[0] === 0xef);
}

function measured(run: Collection): (path: string) => FileCoverage {
  const requested = requestedReports(run);
  const reported = readReports(requested, run);
  const scripts = existsSync(join(run.scratch, NO_PROVIDER)) ? [] : readScripts(join(run.scratch, V8_FOLDER));
  const ran = scripts.flatMap(({ file }) => pathWithin(run.root, file) ?? []);
  const loaded = [...new Set([...ran, ...reported.keys()])].filter((path) => !path.startsWith('.artifacts/'));
  let volunteered: Map<string, Measured> | undefined;
  return (path) => {
    const found = reported.get(path) ?? fromScripts(scripts, run.root, path);
    if (found && found.kind !== 'unknown') return found;
    volunteered ??= readReports(volunteeredReports(run), run);
    const hasData = loaded.length + requested.length > 0;
    return volunteered.get(path) ?? found ?? (hasData ? unloaded(path, loaded, run) : noData(run));
  };
}

/** What the report named in the settings says. It is `saved` unless this very run wrote it. */
export function configuredCoverage(run: Omit<Collection, 'scratch' | 'suite'>): Coverage | undefined {
  const { root, folder, coverageFile } = run;
  if (!coverageFile) return undefined;
  const named = coverageFile.replaceAll('\\', '/');
  const path = [resolve(root, folder, named), resolve(root, named)].find((place) => existsSync(place));
  if (!path) return undefined;
  const saved = !writtenSince(path, run.startedAt);
  const report = readReports([path], run, true);
  return new Map(run.files.map((file) => [file, { ...(report.get(file) ?? NEVER_LOADED), saved }]));
}

/** Must be called before the files change again: offsets are read against the text on disk. */
export function collectCoverage(run: Collection): Coverage {
  if (run.files.length === 0) return new Map();
  const measure = measured(run);
  const configured = configuredCoverage(run);
  return new Map(
    run.files.map((path) => {
      const [own, theirs] = [measure(path), configured?.get(path)];
      const isFresh = theirs?.kind === 'measured' && !theirs.saved;
      return [path, isFresh && own.kind !== 'stale' ? theirs : own];
    }),
  );
}
