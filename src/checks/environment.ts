import { delimiter, dirname, join } from 'node:path';

/** What `git rev-parse --local-env-vars` lists. Under a hook they would aim a test's git commands at the user's commit. */
const GIT_REPOSITORY =
  /^GIT_(ALTERNATE_OBJECT_DIRECTORIES|COMMON_DIR|CONFIG|CONFIG_(PARAMETERS|COUNT|KEY_\d+|VALUE_\d+)|DIR|GRAFT_FILE|IMPLICIT_WORK_TREE|INDEX_FILE|INTERNAL_SUPER_PREFIX|NO_REPLACE_OBJECTS|OBJECT_DIRECTORY|PREFIX|REPLACE_REF_BASE|SHALLOW_FILE|WORK_TREE)$/;

/** A test runner that finds these takes itself for the child of another, and may run nothing. */
const OUTER_RUNNER =
  /^(NODE_TEST_CONTEXT|NODE_V8_COVERAGE|JEST_WORKER_ID|VITEST(_\w+)?|FORCE_COLOR|TSESTREE_SINGLE_RUN)$/;

const MODEL = /^ANTHROPIC_/;

function binFolders(folder: string): string[] {
  const parent = dirname(folder);
  return [join(folder, 'node_modules', '.bin'), ...(parent === folder ? [] : binFolders(parent))];
}

/** The environment of the project's own commands. Its installed tools are on the path, as under `npm run`. */
export function childEnvironment(cwd: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => ![GIT_REPOSITORY, OUTER_RUNNER, MODEL].some((pattern) => pattern.test(name)),
  );
  // CI keeps runners out of watch mode, and from writing new snapshots.
  const env: NodeJS.ProcessEnv = { CI: 'true', ...Object.fromEntries(inherited) };
  const path = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  env[path] = [...binFolders(cwd), env[path]].filter(Boolean).join(delimiter);
  return env;
}
