import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { detect, resolveCommand, type Agent } from 'package-manager-detector';
import { isRecord, readJsonFile } from '../project/config/decode.js';
import { packageFinder } from '../project/scan/workspaces.js';
import { exportsBuild, Monorepo, packageIn, type Package } from '../project/monorepo.js';
import { delegates, runsNothing, writeOut } from './script.js';
import { quote, quotePath } from './shell.js';

/** A test command, and where it runs. */
export interface Suite {
  /** Relative to the project root, which it may lie outside of; empty for the root itself. */
  readonly folder: string;
  readonly command: string;
  /** What the command comes down to, with the package's scripts written out as far as they can be followed. */
  readonly script: string;
  readonly manager: Agent;
  /** Named in the settings, not taken from package.json. */
  readonly configured: boolean;
}

const NPM_PLACEHOLDER = 'no test specified';

async function managerOf(cwd: string): Promise<Agent> {
  const found = await detect({
    cwd,
    stopDir: (folder) => existsSync(join(folder, '.git')),
    packageJsonParser: (_, path) => readJsonFile(path),
  });
  return found?.agent ?? 'npm';
}

/** How this package manager is told to do something. */
export function managerCommand(
  manager: Agent,
  action: 'add' | 'run' | 'execute-local',
  words: string[],
): string {
  const { command = 'npx', args = words } = resolveCommand(manager, action, words) ?? {};
  return [command, ...args].map((word) => quote(word)).join(' ');
}

function scriptsOf({ manifest }: Package): Record<string, unknown> {
  return isRecord(manifest.scripts) ? manifest.scripts : {};
}

function hasTestScript(member: Package): boolean {
  const { test } = scriptsOf(member);
  return typeof test === 'string' && !test.includes(NPM_PLACEHOLDER);
}

function folderFrom(root: string, folder: string): string {
  return relative(root, folder).split(sep).join('/');
}

async function suiteIn(root: string, member: Package, configured: string | null): Promise<Suite | undefined> {
  if (!configured && !hasTestScript(member)) return undefined;
  const manager = await managerOf(member.folder);
  const [program] = manager.split(/[@-]/);
  // `bun test` is Bun's own runner, and not the script.
  const command = configured ?? (program === 'bun' ? 'bun run test' : `${program} test`);
  const script = writeOut(command, scriptsOf(member));
  return {
    folder: folderFrom(root, member.folder),
    command,
    script,
    manager,
    configured: Boolean(configured),
  };
}

/** The command from the settings; else the root's test script. */
export function findSuite(root: string, configured: string | null): Promise<Suite | undefined> {
  return suiteIn(root, packageIn(root), configured);
}

function hasTurboTests(top: string): boolean {
  const path = ['turbo.json', 'turbo.jsonc'].map((name) => join(top, name)).find(existsSync);
  const config = path && readJsonFile(path);
  const tasks = isRecord(config) && (config.tasks ?? config.pipeline);
  return isRecord(tasks) && 'test' in tasks;
}

/** The task runner's command for a package and its dependents. It alone knows what must be built for their tests. */
function taskRunnerWords(top: string, changed: Package, members: readonly Package[]): string[] | undefined {
  const isInstalled = (name: string): boolean => existsSync(join(top, 'node_modules', name));
  const tested = members.filter(hasTestScript);
  if (tested.length > 0 && tested.every(({ name }) => name) && isInstalled('turbo') && hasTurboTests(top))
    return ['turbo', 'run', 'test', ...tested.map(({ name }) => `--filter=${name}`)];
  if (!isInstalled('nx') || !existsSync(join(top, 'nx.json'))) return undefined;
  // Targets that nx infers, or reads from project.json, stand in no script.
  if (tested.length === 0 && hasTestScript(packageIn(top))) return undefined;
  return ['nx', 'affected', '-t', 'test', `--files=${folderFrom(top, changed.folder)}/package.json`];
}

/** With no task runner: one command that builds the package for its dependents, then runs each suite in its folder. */
function afterBuilding(root: string, changed: Package, suites: readonly Suite[]): Suite | undefined {
  const folder = folderFrom(root, changed.folder);
  const dependent = suites.find((suite) => suite.folder !== folder);
  if (!dependent || typeof scriptsOf(changed).build !== 'string' || !exportsBuild(changed)) return undefined;
  const steps = suites.flatMap((suite, index) => {
    const way = folderFrom(join(root, suites[index - 1]?.folder ?? folder), join(root, suite.folder));
    return way ? [`cd ${quotePath(way)}`, suite.command] : [suite.command];
  });
  const command = [managerCommand(dependent.manager, 'run', ['build']), ...steps].join(' && ');
  return { ...dependent, folder, command, script: suites.map(({ script }) => script).join(' && ') };
}

/** Says which suites judge a change to a file. Equal commands are one and the same Suite. */
export class SuiteFinder {
  private readonly packageOf: (path: string) => string;
  private readonly monorepo: Monorepo | undefined;
  private readonly byPackage = new Map<string, readonly Suite[]>();
  private readonly byCommand = new Map<string, Suite>();

  constructor(
    private readonly root: string,
    private readonly configured: string | null,
  ) {
    this.packageOf = packageFinder(root);
    this.monorepo = configured ? undefined : Monorepo.around(root);
  }

  /** The files that each suite answers for, a package's own suite first. Those with none are under undefined. */
  async bySuite(paths: readonly string[]): Promise<Map<Suite | undefined, string[]>> {
    const groups = new Map<Suite | undefined, string[]>();
    for (const path of paths) {
      const suites = await this.suitesOf(this.configured ? '' : this.packageOf(path));
      for (const suite of suites.length > 0 ? suites : [undefined])
        groups.set(suite, [...(groups.get(suite) ?? []), path]);
    }
    return groups;
  }

  private async suitesOf(folder: string): Promise<readonly Suite[]> {
    const known = this.byPackage.get(folder);
    if (known) return known;
    const found = (await this.search(join(this.root, folder))).map((suite) => {
      const first = this.byCommand.get(commandLineOf(suite)) ?? suite;
      this.byCommand.set(commandLineOf(suite), first);
      return first;
    });
    const suites = [...new Set(found)];
    this.byPackage.set(folder, suites);
    return suites;
  }

  private async search(folder: string): Promise<Suite[]> {
    const { root, monorepo } = this;
    const changed = monorepo?.memberAt(folder);
    if (!monorepo || !changed || changed.folder === monorepo.top) {
      const suite =
        (await suiteIn(root, packageIn(folder), this.configured)) ?? (await findSuite(root, null));
      return suite ? [suite] : [];
    }
    const members = [changed, ...monorepo.dependentsOf(changed)];
    const inner = members.filter((member) => member.folder !== monorepo.top);
    const own = await this.suitesOfMembers(monorepo.top, changed, inner);
    // The top's script stands in for a package that has none, unless it would only run the others' again.
    const top = await suiteIn(root, packageIn(monorepo.top), null);
    const isCovered = inner.length === members.length && inner.every(hasTestScript);
    return top && (own.length === 0 || !(isCovered || delegates(top.script))) ? [...own, top] : own;
  }

  private async suitesOfMembers(
    top: string,
    changed: Package,
    members: readonly Package[],
  ): Promise<Suite[]> {
    const found = await Promise.all(members.map((member) => suiteIn(this.root, member, null)));
    const scripted = found.filter((suite) => suite !== undefined);
    const real = scripted.filter(({ script }) => !runsNothing(script));
    if (real.length === 0 && scripted.length > 0) return scripted.slice(0, 1);
    const words = taskRunnerWords(top, changed, members);
    if (!words) {
      const building = afterBuilding(this.root, changed, real);
      return building ? [building] : real;
    }
    const manager = await managerOf(top);
    const command = managerCommand(manager, 'execute-local', words);
    const script = [command, ...real.map((suite) => suite.script)].join(' && ');
    return [{ folder: folderFrom(this.root, top), command, script, manager, configured: false }];
  }
}

/** The suites that judge these files, those of their packages' dependents included, each with its files. */
export async function suitesFor(
  root: string,
  configured: string | null,
  paths: readonly string[],
): Promise<{ suite: Suite; paths: string[] }[]> {
  const groups = await new SuiteFinder(root, configured).bySuite(paths);
  return [...groups].flatMap(([suite, files]) => (suite ? [{ suite, paths: files }] : []));
}

/** The command as typed at the project root. */
export function commandLineOf({ folder, command }: Suite): string {
  return folder ? `(cd ${quotePath(folder)} && ${command})` : command;
}
