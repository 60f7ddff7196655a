export interface TestCounts {
  readonly passed: number;
  readonly failed: number;
}

/** Each yields the line or lines in which a runner sums up. */
const SUMMARIES = [
  /^[#ℹ] (?:pass|fail) +\d+$/gm, // node:test, tape
  /^ {2}\d+ (?:passing \(\d+\w+\)|failing)$/gm, // mocha
  /^Tests: +.{0,200}\d+ total$/gm, // jest
  /^ {1,10}Tests {2}.{0,200}\(\d+\)$/gm, // vitest
  /^ {2}\d+ tests? (?:passed|failed)$/gm, // ava
];
const NOTHING_FOUND =
  /^(?:No tests found|No test files found|Error: No test files found|1\.\.0$|.{0,12}No tasks were (?:run|executed))/m;
/** What turbo, pnpm, and nx or lerna put before each line of a package's output. */
const TASK_PREFIX =
  /^(?:[\w@/.-]+(?::[\w-]+)+: |[\w@/.-]+ test[\w:-]*: |[a-z@][\w@/.-]*: (?=[#ℹ ]|Tests:))/gm;

function total(summary: string, outcome: 'pass' | 'fail'): number {
  const counts = summary.matchAll(new RegExp(`(\\d+) (?:tests? )?${outcome}|${outcome} +(\\d+)`, 'g'));
  return [...counts].reduce((sum, [, before, after]) => sum + Number(before ?? after), 0);
}

/** What the runners in this output say that they ran, or undefined when none that we know spoke. */
export function countTests(printed: string): TestCounts | undefined {
  const output = printed.replace(TASK_PREFIX, '');
  const summary = SUMMARIES.flatMap((pattern) => output.match(pattern) ?? []).join('\n');
  if (summary) return { passed: total(summary, 'pass'), failed: total(summary, 'fail') };
  return NOTHING_FOUND.test(output) ? { passed: 0, failed: 0 } : undefined;
}
