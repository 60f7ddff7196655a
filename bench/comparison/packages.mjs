// The comparison on the codemods' own fixes in real packages, as they are and with faults planted.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareEdits } from '../../dist/src/checks/comparison/index.js';
import { suitesFor } from '../../dist/src/checks/suite.js';
import { runTests } from '../../dist/src/checks/tests.js';
import { run, writeJson } from '../install.mjs';
import { timeOnce } from '../measure.mjs';
import { ours } from '../peers.mjs';
import { prepareProject, PROJECTS } from '../projects.mjs';

const SETTINGS = {
  prerequisites: { require_tests_passing: false, min_test_coverage: 0 },
  verification: { test_command: 'exit 0' },
  refactorable_smells: { max_smells_per_invocation: 1000 },
};
/** A fault can make a test loop for ever, which counts as caught. */
const TEST_SECONDS = 60;

/** The package with its smells fixed. The fixes are made once, and kept as a patch until `isFresh`. */
export function refactored(name, isFresh) {
  const root = prepareProject(name);
  const patch = `${root}.patch`;
  if (existsSync(patch) && !isFresh) {
    run(root, 'git', 'apply', patch);
    run(root, 'git', 'add', '--intent-to-add', '.');
    return root;
  }
  writeJson(join(root, '.refactorrc.json'), SETTINGS);
  timeOnce(root, ours(...PROJECTS[name].sources, '--yes', '--eager', '--format', 'json'));
  rmSync(join(root, '.refactorrc.json'));
  run(root, 'git', 'add', '--intent-to-add', '.');
  writeFileSync(patch, run(root, 'git', 'diff'));
  return root;
}

export function editsIn(root) {
  const lines = run(root, 'git', 'diff', '--name-status', 'HEAD').trim().split('\n');
  return lines.map((line) => {
    const [status, path] = line.split('\t');
    const before = status === 'A' ? undefined : run(root, 'git', 'show', `HEAD:${path}`);
    return { path, before, after: readFileSync(join(root, path), 'utf8') };
  });
}

/** Takes the values that the package's tests pass, as `verify` does. */
export function recorderFor(root) {
  return async (watched) => {
    const [{ suite }] = await suitesFor(root, 'npm test', ['package.json']);
    const { calls } = await runTests(suite, { root, timeoutSeconds: TEST_SECONDS, watched });
    return calls ?? [];
  };
}

/** Each function's comparison, with the time that it took. */
export async function compareTimed(root, edits, record) {
  const times = [];
  const onFunction = () => times.push(performance.now() / 1000);
  const { functions } = await compareEdits({ root, edits, onFunction, record });
  onFunction();
  return functions.map((each, at) => ({ ...each, seconds: times[at + 1] - times[at] || 0 }));
}

async function withFault(root, { path, text }, work) {
  const sound = readFileSync(join(root, path));
  writeFileSync(join(root, path), text);
  try {
    return await work();
  } finally {
    writeFileSync(join(root, path), sound);
  }
}

export function compareFault(root, edits, fault, record) {
  const { path, line, text } = fault;
  return withFault(root, fault, () =>
    compareEdits({
      root,
      edits: edits.map((edit) => (edit.path === path ? { ...edit, after: text } : edit)),
      isWanted: (other, first, last) => other === path && first <= line && line <= last,
      record,
    }),
  );
}

/** Whether the package's tests fail. The answer is kept, since it does not depend on this tool. */
export async function testsCatch(root, fault) {
  const { id } = fault;
  const file = `${root}.tests.json`;
  const known = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  if (id in known) return known[id];
  // Throws if they fail with no fault, when they would seem to catch every one.
  if (!existsSync(file)) run(root, 'npm', 'test');
  const { status } = await withFault(root, fault, () =>
    spawnSync('timeout', [String(TEST_SECONDS), 'npm', 'test'], { cwd: root, stdio: 'ignore' }),
  );
  writeJson(file, { ...known, [id]: status !== 0 });
  return status !== 0;
}
