import { replacesNodeOptions } from '../instrument/index.js';
import type { Note } from '../instrument/preload.js';
import { managerCommand, type Suite } from '../suite.js';
import type { Unmeasured } from './model.js';

export interface Observed {
  readonly suite: Suite;
  readonly notes: readonly Note[];
  readonly output: string;
}

export const USE_A_FILE = 'Set verification.coverage_file to an lcov or Istanbul JSON report.';

const REPLAYED =
  /cache hit, (replaying|suppressing)|\[(local|remote) cache\]|existing outputs match the cache/;
const OUTSIDE_NODE = /\b(bun test|deno test|docker|karma|cypress|playwright|web-test-runner|wtr)\b/;

function unknown(reason: string, remedy = USE_A_FILE): Unmeasured {
  return { kind: 'unknown', reason, remedy };
}

/** Undefined unless a vitest ran that could not measure. */
export function missingProvider({ suite, notes }: Observed): Unmeasured | undefined {
  const note = notes.find((entry) => entry.kind === 'no-provider');
  if (!note) return undefined;
  const provider = `@vitest/coverage-v8${note.version && `@${note.version}`}`;
  const install = managerCommand(suite.manager, 'add', ['-D', provider]).replace(/^npm i /, 'npm install ');
  const where = suite.folder ? ` in ${suite.folder}` : '';
  return unknown('vitest has no coverage provider', `Run \`${install}\`${where}.`);
}

/** Why a passing test run has measured none of the project's files. */
export function whyNoData(run: Observed): Unmeasured {
  const { suite, notes, output } = run;
  const runner = notes.find((note) => note.kind === 'runner');
  const elsewhere = OUTSIDE_NODE.exec(suite.script)?.[0];
  if (REPLAYED.test(output))
    return unknown('the test results were replayed from a cache', 'Turn that cache off in the test command.');
  if (runner) return missingProvider(run) ?? unknown(`${runner.name} ran, but wrote no coverage report`);
  if (elsewhere)
    return unknown(`the tests run under ${elsewhere}, where they cannot be measured from outside`);
  if (replacesNodeOptions(suite.script)) {
    const remedy = 'Have the script keep its value, as in NODE_OPTIONS="$NODE_OPTIONS …".';
    return unknown('the test script replaces NODE_OPTIONS, through which coverage is asked for', remedy);
  }
  if (/--env-mode[= ]strict|\benv -i\b/.test(suite.script)) {
    const remedy = 'Let NODE_OPTIONS and NODE_V8_COVERAGE through to the tests.';
    return unknown('the test command hides the variables through which coverage is asked for', remedy);
  }
  return unknown(
    notes.length === 0
      ? 'the test command starts no Node process that could be measured'
      : 'the test command left no coverage data',
  );
}
