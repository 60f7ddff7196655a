import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../../project/user-error.js';
import { git, tryGit, type Repository } from '../../project/workspace/git.js';
import { pathWithin } from '../../project/workspace/paths.js';
import { addToHookScript } from './hook-script.js';
import { addToLefthook, findLefthookConfig } from './lefthook.js';

const BIN = 'node_modules/.bin/refactor-trigger';
const HOOK = 'pre-commit';
const NOT_INSTALLED = 'refactor-trigger is not installed in this project; add it as a dev dependency.';

/** Git runs hooks with sh on every system. */
function word(path: string): string {
  const slashed = path.split(sep).join('/');
  return /^[\w./@:+-]+$/.test(slashed) ? slashed : `'${slashed.replaceAll("'", `'\\''`)}'`;
}

/** The installed binary itself where there is one: npx takes longer to start than the check takes to run. */
function installedProgram(root: string, topLevel: string): string | undefined {
  for (let folder = root; pathWithin(topLevel, folder) !== undefined; folder = dirname(folder)) {
    if (existsSync(join(folder, BIN))) return word(relative(root, join(folder, BIN)));
    if (existsSync(join(folder, '.pnp.cjs'))) return 'yarn run refactor-trigger';
    if (folder === dirname(folder)) break;
  }
  return undefined;
}

function commandFor(program: string, { prefix }: Repository): string {
  const command = `${program} check --staged`;
  return prefix ? `(cd ${word(`./${prefix}`)} && ${command})` : command;
}

function huskyFolder(root: string, topLevel: string, hooks: string): string | undefined {
  const active = /^(.*[\\/]\.husky)(?:[\\/]_)?$/.exec(hooks)?.[1];
  return (
    active ?? [root, topLevel].map((folder) => join(folder, '.husky')).find((folder) => existsSync(folder))
  );
}

/** Through husky or lefthook where the project has one, since they overwrite or bypass git's own hook. */
function addToManager(
  root: string,
  { topLevel }: Repository,
  hooks: string,
  command: string,
): string[] | undefined {
  const husky = huskyFolder(root, topLevel, hooks);
  if (husky) {
    const isActive = pathWithin(husky, hooks) !== undefined && existsSync(hooks);
    const report = addToHookScript(join(husky, HOOK), command, true);
    return isActive ? [report] : [report, 'Husky is not set up in this clone yet: run `npx husky`.'];
  }
  const lefthook = findLefthookConfig(topLevel);
  if (!lefthook) return undefined;
  const isActive =
    existsSync(join(hooks, HOOK)) && readFileSync(join(hooks, HOOK), 'utf8').includes('lefthook');
  const report = addToLefthook(lefthook, command);
  return isActive ? [report] : [report, 'Run `npx lefthook install` to switch it on.'];
}

/** Gives what to tell the user. */
export function installHook(root: string, repository: Repository): string[] {
  const { topLevel } = repository;
  const gitPath = (...question: string[]): string =>
    resolve(topLevel, git(topLevel, ['rev-parse', ...question]).trim());
  const hooks = gitPath('--git-path', 'hooks');
  const installed = installedProgram(root, topLevel);
  const portable = commandFor(installed ?? 'npx --no -- refactor-trigger', repository);
  const remarks = installed ? [] : [NOT_INSTALLED];
  const managed = addToManager(root, repository, hooks, portable);
  if (managed) return [...managed, ...remarks];
  if (pathWithin(gitPath('--git-common-dir'), hooks) !== undefined) {
    // Nobody else gets this hook, so it may name this very copy of the program.
    const self = `node ${word(fileURLToPath(new URL('../main.js', import.meta.url)))}`;
    return [addToHookScript(join(hooks, HOOK), commandFor(installed ?? self, repository), false)];
  }
  if (pathWithin(topLevel, hooks) !== undefined)
    return [addToHookScript(join(hooks, HOOK), portable, false), ...remarks];
  throw new UserError(
    `core.hooksPath is ${tryGit(topLevel, ['config', 'core.hooksPath'])?.trim()}, outside this repository, where other repositories may share it.`,
    `If the check should run for all of them, add \`${portable}\` to the pre-commit hook there.`,
  );
}
