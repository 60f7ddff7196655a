import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { artifactsDir } from '../project/workspace/artifacts.js';
import { collectCoverage } from './coverage/collect.js';
import { instrument } from './coverage/instrument.js';
import type { Coverage } from './coverage/model.js';
import { runShell, type ShellResult } from './shell.js';
import type { Suite } from './suite.js';
import { countTests, runsNothing, type TestCounts } from './test-counts.js';

export interface TestOptions {
  /** The project, or a working copy of it. */
  readonly root: string;
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
  /** The files to measure coverage for. Without any, the command runs just as it is. */
  readonly measure?: readonly string[];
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
}

const COVERAGE_SCRATCH = 'coverage-';
const NOT_FOUND_CODES = [126, 127, 9009];

function outcomeOf(suite: Suite, result: ShellResult, counts: TestCounts | undefined): TestRun['outcome'] {
  if (result.timedOut) return 'timeout';
  if (!counts && NOT_FOUND_CODES.includes(result.exitCode ?? 0)) return 'missing';
  // A pipe or an `|| true` hides the runner's exit code, but not its summary.
  if (result.exitCode !== 0 || (counts?.failed ?? 0) > 0) return 'failed';
  return counts?.passed === 0 || runsNothing(suite.script) ? 'empty' : 'passed';
}

export async function runTests(suite: Suite, options: TestOptions): Promise<TestRun> {
  const { root, timeoutSeconds, signal, measure = [] } = options;
  const scratch = mkdtempSync(join(artifactsDir(root, 'scratch'), COVERAGE_SCRATCH));
  try {
    const cwd = join(root, suite.folder);
    const { command, env } = measure.length > 0 ? instrument(suite, cwd, scratch) : { ...suite, env: {} };
    const startedAt = Date.now();
    const result = await runShell(command, { cwd, timeoutSeconds, signal, env: { ...options.env, ...env } });
    const counts = countTests(result.output);
    const outcome = outcomeOf(suite, result, counts);
    const files = outcome === 'passed' ? measure : [];
    const coverage = collectCoverage({ ...options, suite, folder: suite.folder, scratch, startedAt, files });
    return { outcome, counts, output: result.output, coverage };
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
