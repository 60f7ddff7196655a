import { readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { CommandCheck, Settings } from '../../project/config/settings.js';
import { hideKey } from '../../llm/key.js';
import { runChecks, type CheckResult } from '../../checks/checks.js';
import { runShell, type ShellResult } from '../../checks/shell.js';
import { suitesFor, type Suite } from '../../checks/suite.js';
import { runTests, type TestRun } from '../../checks/tests.js';
import type { FileEdit } from '../../project/workspace/patch.js';
import { pathWithin } from '../../project/workspace/paths.js';
import { createWorkingCopy, type WorkingCopy } from '../../project/workspace/working-copy.js';

export interface TestRunnerOptions {
  readonly root: string;
  readonly settings: Settings;
  readonly outputDir: string;
  readonly signal: AbortSignal;
}

/** A changed copy of the project, in which its commands run. */
export interface TestRunner {
  test(suite: Suite, measure?: readonly string[]): Promise<TestRun>;
  check(check: CommandCheck): Promise<CheckResult[]>;
  run(command: string): Promise<ShellResult>;
  /** Reads and removes a file that a command has left. Undefined if there is none, or it is not JSON. */
  takeJson(path: string): unknown;
}

/** The suites that judge these files. Each file is measured under the first, which is its own package's if it has one. */
export async function suitesOfRequest(
  { root, settings }: TestRunnerOptions,
  paths: readonly string[],
): Promise<{ suite: Suite; paths: string[] }[]> {
  const unmeasured = new Set(paths);
  const suites = await suitesFor(root, settings.verification.test_command, paths);
  return suites.map((entry) => ({ ...entry, paths: entry.paths.filter((path) => unmeasured.delete(path)) }));
}

/** Paths in it come from the project root. */
function takeJson(copy: WorkingCopy, path: string): unknown {
  const relative = (_key: string, value: unknown): unknown =>
    (typeof value === 'string' && isAbsolute(value) && pathWithin(copy.root, value)) || value;
  try {
    return JSON.parse(readFileSync(join(copy.root, path), 'utf8'), relative);
  } catch {
    return undefined;
  } finally {
    copy.write(path, undefined);
  }
}

/** The copy lasts only as long as `work`, so that no test runner of the user's ever comes across it. */
export async function withTestRunner<Result>(
  { root, settings, outputDir, signal }: TestRunnerOptions,
  edits: readonly FileEdit[],
  work: (runner: TestRunner) => Promise<Result>,
): Promise<Result> {
  const { test_timeout_seconds: timeoutSeconds, coverage_file: coverageFile } = settings.verification;
  const copy = createWorkingCopy(root, [outputDir]);
  const shared = { timeoutSeconds, signal, env: copy.env };
  // A removed file still calls for the checks about it, but cannot be handed to one.
  const filesFor = ({ command }: CommandCheck): string[] =>
    edits.filter(({ after }) => after !== undefined || !command.includes('{files}')).map(({ path }) => path);
  // The copy's folder has a new name each time, which would make one failure look like many.
  const portable = <Run extends { output: string }>(run: Run): Run => ({
    ...run,
    output: hideKey(run.output.replaceAll(copy.root, root)),
  });
  try {
    for (const { path, after } of edits) copy.write(path, after);
    return await work({
      test: async (suite, measure) =>
        portable(await runTests(suite, { ...shared, root: copy.root, measure, coverageFile })),
      check: async (check) =>
        (await runChecks([check], filesFor(check), { ...shared, cwd: copy.root })).map(portable),
      run: async (command) => portable(await runShell(command, { ...shared, cwd: copy.root })),
      takeJson: (path) => takeJson(copy, path),
    });
  } finally {
    copy.remove();
  }
}
