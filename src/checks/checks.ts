import picomatch from 'picomatch';
import type { CommandCheck } from '../project/config/settings.js';
import { quotePath, runShell, wasNotFound, type ShellOptions, type ShellResult } from './shell.js';

export interface CheckResult {
  readonly name: string;
  /** As it was run, with the files filled in. */
  readonly command: string;
  readonly passed: boolean;
  /** Why it did not pass, as the rest of a sentence that starts with the check's name. */
  readonly problem?: string;
  readonly output: string;
}

/** Under the 8,191 characters that cmd.exe takes. */
const LONGEST_LIST = 6000;
/** From here on, exit codes are the shell's: not found, not executable, or killed. */
const FIRST_SHELL_CODE = 126;

function inBatches(words: readonly string[]): string[] {
  const batches: string[] = [];
  for (const word of words) {
    const last = batches.at(-1);
    if (last !== undefined && last.length + word.length < LONGEST_LIST)
      batches.splice(-1, 1, `${last} ${word}`);
    else batches.push(word);
  }
  return batches;
}

/** Steps out of any quotes that the user put around the placeholder, since they would undo ours. */
function fillIn(command: string, list: string): string {
  let open = '';
  return command.replace(/\{files\}|\\[^{]|["']/g, (token) => {
    if (token === '{files}') return `${open}${list}${open}`;
    if (token === open) open = '';
    else if (open === '' && token.length === 1) open = token;
    return token;
  });
}

/** None when the check is about other files; several when the list is too long for one. */
export function commandsOf(check: CommandCheck, changed: readonly string[]): string[] {
  const glob = check.files;
  const matches = glob ? picomatch(glob, { dot: true, basename: !glob.includes('/') }) : () => true;
  const files = changed.filter((path) => matches(path));
  if (files.length === 0) return [];
  if (!check.command.includes('{files}')) return [check.command];
  return inBatches(files.map(quotePath)).map((list) => fillIn(check.command, list));
}

function problemWith(check: CommandCheck, result: ShellResult): string | undefined {
  const { exitCode, timedOut, output } = result;
  if (timedOut) return 'timed out';
  if (exitCode === null) return 'was killed';
  if (check.expect === 'pass' && exitCode !== 0) return `failed with exit code ${exitCode}`;
  if (check.expect === 'fail' && exitCode === 0) return 'passed, where it must fail';
  if (check.expect === 'fail' && (exitCode >= FIRST_SHELL_CODE || wasNotFound(result)))
    return `could not run (exit code ${exitCode})`;
  if (check.output && !new RegExp(check.output, 'm').test(output)) return `did not print /${check.output}/`;
  return undefined;
}

/** Runs each check that applies to the changed files, whose paths are relative to `options.cwd`. */
export async function runChecks(
  checks: readonly CommandCheck[],
  changed: readonly string[],
  options: ShellOptions,
): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of checks) {
    for (const command of commandsOf(check, changed)) {
      const result = await runShell(command, options);
      const problem = problemWith(check, result);
      results.push({ name: check.name, command, passed: !problem, problem, output: result.output });
    }
  }
  return results;
}
