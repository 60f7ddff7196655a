import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { readTextFile } from '../../project/config/decode.js';
import { readSourceFile } from '../../project/scan/read.js';
import { packageFinder } from '../../project/scan/workspaces.js';
import { pathWithin } from '../../project/workspace/paths.js';
import { REPORT_FOLDER, V8_FOLDER } from '../instrument/preload.js';
import { withoutIgnored } from './ignored.js';
import { placeReports, type Placement } from './match.js';
import {
  joined,
  NEVER_LOADED,
  staleBuild,
  type Coverage,
  type FileCoverage,
  type Measured,
} from './model.js';
import { missingProvider, whyNoData, type Observed } from './no-data.js';
import { parseReport } from './reports.js';
import { readScripts, type Script } from './v8-data.js';
import { coverageFromV8 } from './v8.js';

export interface Collection extends Observed {
  readonly root: string;
  /** The suite's. */
  readonly folder: string;
  readonly scratch: string;
  readonly startedAt: number;
  readonly files: readonly string[];
  readonly coverageFile?: string | null;
}

const USUAL_REPORTS = ['coverage/coverage-final.json', 'coverage/lcov.info'];
const BUILD_FOLDER = /(^|\/)(dist|build|out|compiled)\//;
/** A file's clock ticks more coarsely than ours. */
const CLOCK_SLACK_MS = 20;

function writtenSince(path: string, time: number): boolean {
  return (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= time - CLOCK_SLACK_MS;
}

function readReports(
  paths: readonly string[],
  run: Omit<Placement, 'foreign'> & Pick<Collection, 'files'>,
  foreign = false,
): Map<string, Measured> {
  const files = paths.flatMap((path) => {
    const name = pathWithin(run.root, path) ?? path;
    return parseReport(readTextFile(path, name), name);
  });
  const placed = placeReports(files, { ...run, foreign });
  for (const path of run.files) {
    const file = placed.get(path);
    if (file) placed.set(path, withoutIgnored(file, readSourceFile(run.root, path)?.text ?? ''));
  }
  return placed;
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

/** The same for src/a/b.ts and for what is built from it in lib/a/b.js. */
function stemOf(path: string): string {
  return path.replace(/(?<=^|\/)(src|lib|dist|build|out|esm?|cjs)\/|\.\w+$/g, '');
}

/** For a file that the tests never load: they may be running what was built from it. */
function unloaded(path: string, loaded: readonly string[], run: Collection): FileCoverage {
  const packageOf = packageFinder(run.root);
  const inPackage = loaded.filter((other) => packageOf(other) === packageOf(path));
  const others = inPackage.filter((other) => !/(^|[/._])(tests?|spec)[/._]/.test(other));
  const isTwin = (other: string): boolean => /\.[cm]?js$/.test(other) && stemOf(other) === stemOf(path);
  const build = others.find(isTwin) ?? others.find((other) => BUILD_FOLDER.test(other));
  if (!build || BUILD_FOLDER.test(path)) return missingProvider(run) ?? NEVER_LOADED;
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
  const scripts = readScripts(join(run.scratch, V8_FOLDER));
  const ran = scripts.flatMap(({ file }) => pathWithin(run.root, file) ?? []);
  const loaded = [...new Set([...ran, ...reported.keys()])].filter((path) => !path.startsWith('.artifacts/'));
  const hasData = requested.length > 0 || scripts.length > 0;
  let volunteered: Map<string, Measured> | undefined;
  return (path) => {
    const direct = fromScripts(scripts, run.root, path);
    const found = direct ? joined(reported.get(path), direct) : reported.get(path);
    if (found && found.kind !== 'unknown') return found;
    volunteered ??= readReports(volunteeredReports(run), run);
    const unmeasured = found && (missingProvider(run) ?? found);
    return volunteered.get(path) ?? unmeasured ?? (hasData ? unloaded(path, loaded, run) : whyNoData(run));
  };
}

/** What the report named in the settings says. It is `gateOnly` unless this very run wrote it. */
export function configuredCoverage(run: Omit<Collection, 'scratch' | keyof Observed>): Coverage | undefined {
  const { root, folder, coverageFile } = run;
  if (!coverageFile) return undefined;
  const named = coverageFile.replaceAll('\\', '/');
  const path = [resolve(root, folder, named), resolve(root, named)].find((place) => existsSync(place));
  if (!path) return undefined;
  const gateOnly = !writtenSince(path, run.startedAt);
  const report = readReports([path], run, true);
  return new Map(run.files.map((file) => [file, { ...(report.get(file) ?? NEVER_LOADED), gateOnly }]));
}

/** Must be called before the files change again: offsets are read against the text on disk. */
export function collectCoverage(run: Collection): Coverage {
  if (run.files.length === 0) return new Map();
  const measure = measured(run);
  const configured = configuredCoverage(run);
  return new Map(
    run.files.map((path) => {
      const [own, theirs] = [measure(path), configured?.get(path)];
      const isFresh = theirs?.kind === 'measured' && !theirs.gateOnly;
      return [path, isFresh && own.kind !== 'stale' ? theirs : own];
    }),
  );
}
