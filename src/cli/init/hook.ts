import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../../project/user-error.js';
import { git, tryGit, type Repository } from '../../project/workspace/git.js';
import { pathWithin } from '../../project/workspace/paths.js';
import { addToHookScript, textOf, type Command } from './hook-script.js';
import { BIN, findUp, NOT_INSTALLED, PNP } from './installed.js';
import { addToLefthook, findLefthookConfig } from './lefthook.js';

const HOOK = 'pre-commit';
/** These write git's hook afresh on each install, and leave their name in it. */
const REWRITERS = /simple-git-hooks|SIMPLE_GIT_HOOKS|pre-commit\.com|husky|yorkie|lefthook|overcommit/i;

/** Where git looks for hooks, and what the project has around it. */
interface Place extends Repository {
  readonly root: string;
  readonly hooks: string;
  /** `core.hooksPath`, as written. */
  readonly configured: string | undefined;
}

/** Git runs hooks with sh on every system. */
function word(path: string): string {
  const slashed = path.split(sep).join('/');
  return /^[\w./@:+-]+$/.test(slashed) ? slashed : `'${slashed.replaceAll("'", `'\\''`)}'`;
}

function commandFor(program: string, { prefix }: Repository): Command {
  const command = `${program} check --staged`;
  const line = prefix ? `(cd ${word(`./${prefix}`)} && ${command})` : command;
  return { line, plain: line };
}

/** The installed binary itself where there is one: npx takes longer to start than the check takes to run. */
function installedCommand(place: Place): Command | undefined {
  const bin = findUp(place.root, BIN);
  if (!bin) return findUp(place.root, PNP) ? commandFor('yarn run refactor-trigger', place) : undefined;
  const own = word(relative(place.root, bin));
  // Linked worktrees share the hook, and one with no node_modules borrows those of the main worktree.
  const main = `"$(git rev-parse --git-common-dir)"${word(`/../${place.prefix}`)}`;
  const { line } = commandFor(`"$([ -x ${own} ] || echo ${main})"${own}`, place);
  return { ...commandFor(own, place), line };
}

/** The folder that husky will use once a script of the project, such as `prepare`, has set it up. */
function plannedHuskyFolder(place: Place): string | undefined {
  const scripts = [place.root, place.topLevel]
    .map((folder) => textOf(join(folder, 'package.json')))
    .join('\n');
  const named = /["&;] ?(?:npx )?husky (?:install )?(?!install\b|init\b)([\w.][\w./-]*)/.exec(scripts)?.[1];
  const folder = named && join(place.topLevel, named);
  return folder && existsSync(folder) ? folder : findUp(place.root, '.husky');
}

/** Husky 9 points git at a folder `_` that it writes anew, and runs the scripts beside that folder. */
function addToHusky(place: Place, { plain }: Command): string[] | undefined {
  const { hooks, configured, topLevel } = place;
  const isHusky9 = configured !== undefined && basename(hooks) === '_' && pathWithin(topLevel, hooks);
  if (!isHusky9 && (configured || /lefthook/.test(textOf(join(hooks, HOOK))))) return undefined;
  const folder = isHusky9 ? dirname(hooks) : plannedHuskyFolder(place);
  if (!folder) return undefined;
  // Husky itself does not run in a worktree where nothing was installed.
  const report = addToHookScript(join(folder, HOOK), { line: plain, plain }, true);
  if (isHusky9 && existsSync(join(hooks, HOOK))) return [report];
  const setUp = `npx husky ${word(relative(topLevel, folder))}`.replace(/ \.husky$/, '');
  return [report, `Husky is not set up in this clone yet: run \`${setUp}\` at the top of the repository.`];
}

/** Lefthook writes only the hooks that its config named when it was last installed. */
function addThroughLefthook(place: Place, command: Command): string[] | undefined {
  const config = findLefthookConfig(place.topLevel);
  if (!config) return undefined;
  const report = addToLefthook(config, command, place.topLevel);
  const hook = join(place.hooks, HOOK);
  const bin = findUp(place.root, 'node_modules/.bin/lefthook');
  // Installing would move a hook of the user's aside.
  if (bin && !existsSync(hook) && !place.configured)
    spawnSync('sh', ['-c', '"$0" install', bin], { cwd: place.topLevel, stdio: 'ignore' });
  return /lefthook/.test(textOf(hook)) ? [report] : [report, 'Run `npx lefthook install` to switch it on.'];
}

function addToGitHook(hooks: string, command: Command, portable: Command): string[] {
  const rewriter = REWRITERS.exec(textOf(join(hooks, HOOK)).replaceAll('_/husky.sh', ''))?.[0];
  const report = addToHookScript(join(hooks, HOOK), command, false);
  if (!rewriter) return [report];
  const tool = rewriter.toLowerCase().replaceAll('_', '-');
  return [
    report,
    `That file is rewritten by ${tool}. To keep the check, add \`${portable.plain}\` to its settings.`,
  ];
}

/** Gives what to tell the user. Goes through husky or lefthook where the project has one, since they bypass git's own hook. */
export function installHook(root: string, repository: Repository): string[] {
  const { topLevel } = repository;
  const gitPath = (...question: string[]): string =>
    resolve(topLevel, git(topLevel, ['rev-parse', ...question]).trim());
  const hooks = gitPath('--git-path', 'hooks');
  const configured = tryGit(topLevel, ['config', 'core.hooksPath'])?.trim();
  const place = { ...repository, root, hooks, configured };
  const installed = installedCommand(place);
  const portable = installed ?? commandFor('npx --no -- refactor-trigger', repository);
  const remarks = installed ? [] : [NOT_INSTALLED];
  const managed = addToHusky(place, portable) ?? addThroughLefthook(place, portable);
  if (managed) return [...managed, ...remarks];
  if (pathWithin(gitPath('--git-common-dir'), hooks) !== undefined) {
    // Nobody else gets this hook, so it may name this very copy of the program.
    const self = `node ${word(fileURLToPath(new URL('../main.js', import.meta.url)))}`;
    return addToGitHook(hooks, installed ?? commandFor(self, repository), portable);
  }
  if (pathWithin(topLevel, hooks) !== undefined)
    return [...addToGitHook(hooks, portable, portable), ...remarks];
  throw new UserError(
    `core.hooksPath is ${configured}, outside this repository, where other repositories may share it.`,
    `If the check should run for all of them, add \`${portable.plain}\` to the pre-commit hook there.`,
  );
}
