import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageFinder } from '../project/scan/workspaces.js';
import { artifactsDir } from '../project/workspace/artifacts.js';
import { collectCoverage } from './coverage/collect.js';
import { forGateOnly, type Coverage } from './coverage/model.js';
import { instrument, notesOf, type Instrumented } from './instrument/index.js';
import { callsOf, type RecordedCall, type Watched } from './instrument/recorder.js';
import { droppedExitCodes, runsNothing, updatesSnapshots } from './script.js';
import { runShell, wasNotFound, type ShellResult } from './shell.js';
import type { Suite } from './suite.js';
import { countTests, type TestCounts } from './test-counts.js';

export interface TestOptions {
  /** The project, or a working copy of it. */
  readonly root: string;
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
  /** The files to measure coverage for. */
  readonly measure?: readonly string[];
  /** In place of `measure`: where the runner can tell, only the tests that import one of these files run. */
  readonly related?: readonly string[];
  /** The functions whose arguments are to be recorded. */
  readonly watched?: readonly Watched[];
  /** The `coverage_file` setting. */
  readonly coverageFile?: string | null;
  readonly env?: NodeJS.ProcessEnv;
}

export interface TestRun {
  /** "empty": it ran no test. "missing": the shell did not find the command. */
  readonly outcome: 'passed' | 'failed' | 'empty' | 'missing' | 'timeout';
  /** Undefined when the output has no summary that we know. */
  readonly counts: TestCounts | undefined;
  readonly output: string;
  readonly coverage: Coverage;
  /** How many of its Node processes failed. Counted only where the exit code may not tell. */
  readonly failedProcesses?: number;
  /** Why its passing is no evidence, as the rest of a sentence that starts with the command. */
  readonly doubt?: string;
  /** True when a runner took part that can pick the tests related to a file. */
  readonly canPickRelated?: boolean;
  readonly calls?: readonly RecordedCall[];
}

const COVERAGE_SCRATCH = 'coverage-';
/** A result that a task runner replays has run nothing, and a daemon of theirs would outlive us. */
const NO_REPLAY = {
  TURBO_FORCE: 'true',
  TURBO_DAEMON: 'false',
  NX_SKIP_NX_CACHE: 'true',
  NX_DAEMON: 'false',
};

type Seen = Pick<TestRun, 'counts' | 'failedProcesses'>;

function outcomeOf(suite: Suite, result: ShellResult, { counts, failedProcesses }: Seen): TestRun['outcome'] {
  if (result.timedOut) return 'timeout';
  if (!counts && wasNotFound(result)) return 'missing';
  // A pipe or an `|| true` hides the runner's exit code, but neither its summary nor how its process ended.
  const isHiddenFailure = counts
    ? counts.failed > 0
    : failedProcesses && droppedExitCodes(suite.script) === 'last';
  if (result.exitCode !== 0 || isHiddenFailure) return 'failed';
  return counts?.passed === 0 || runsNothing(suite.script) ? 'empty' : 'passed';
}

function doubtOf({ script }: Suite, counts: TestCounts | undefined): string | undefined {
  if (updatesSnapshots(script)) return 'rewrites its snapshots where it would compare them';
  return !counts && droppedExitCodes(script)
    ? 'drops the exit code of its tests, and prints no summary'
    : undefined;
}

function prepare(
  suite: Suite,
  { root, measure = [], related = [], watched = [] }: TestOptions,
  scratch: string,
): Instrumented {
  if (measure.length + related.length + watched.length === 0 && !droppedExitCodes(suite.script))
    return { command: suite.command, env: {} };
  const packageOf = packageFinder(root);
  return instrument(suite, join(root, suite.folder), {
    scratch,
    measure: measure.map((path) => ({ file: join(root, path), folder: join(root, packageOf(path)) })),
    related: related.map((path) => join(root, path)),
    watched: watched.map((each) => ({ ...each, path: join(root, each.path) })),
  });
}

async function runIn(scratch: string, suite: Suite, options: TestOptions): Promise<TestRun> {
  const { root, timeoutSeconds, signal, measure = [] } = options;
  const { command, env } = prepare(suite, options, scratch);
  const startedAt = Date.now();
  const result = await runShell(command, {
    cwd: join(root, suite.folder),
    timeoutSeconds,
    signal,
    env: { ...NO_REPLAY, ...options.env, ...env },
  });
  const { output } = result;
  const [counts, notes] = [countTests(output), notesOf(scratch)];
  const isExitCodeSure = counts !== undefined && !droppedExitCodes(suite.script);
  const failedProcesses = isExitCodeSure ? undefined : notes.filter(({ kind }) => kind === 'failed').length;
  const outcome = outcomeOf(suite, result, { counts, failedProcesses });
  const files = outcome === 'passed' ? measure : [];
  const run = { ...options, suite, folder: suite.folder, scratch, startedAt, files, notes, output };
  const [coverage, doubt] = [collectCoverage(run), doubtOf(suite, counts)];
  return {
    outcome,
    counts,
    output,
    coverage: doubt ? forGateOnly(coverage) : coverage,
    failedProcesses,
    doubt,
    canPickRelated: notes.some(({ kind }) => kind === 'runner'),
    calls: callsOf(scratch),
  };
}

export async function runTests(suite: Suite, options: TestOptions): Promise<TestRun> {
  // Runners report real paths: past macOS's linked /tmp, and with Windows's long names and true letter case.
  const root = realpathSync.native(options.root);
  const scratch = mkdtempSync(join(artifactsDir(root, 'scratch'), COVERAGE_SCRATCH));
  try {
    return await runIn(scratch, suite, { ...options, root });
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
