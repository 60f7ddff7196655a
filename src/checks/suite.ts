import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isRecord, readJsonFile } from '../project/config/decode.js';
import { quotePath } from './shell.js';

export type PackageManager = 'npm' | 'pnpm' | 'yarn' | 'bun';

/** A test command, and where it runs. */
export interface Suite {
  /** Relative to the project root; empty for the root itself. */
  readonly folder: string;
  readonly command: string;
  /** What the command comes down to, with the package's scripts written out as far as they can be followed. */
  readonly script: string;
  readonly manager: PackageManager;
  /** Named in the settings, not taken from package.json. */
  readonly configured: boolean;
}

const LOCK_FILES: readonly (readonly [string, PackageManager])[] = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['pnpm-workspace.yaml', 'pnpm'],
  ['package-lock.json', 'npm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
];
const SCRIPT_CALL =
  /\b(?:npm|pnpm|yarn|bun)(?: run| run-script)?(?: -s| --silent)? ([\w:.-]+)(?: --(?= |$))?/g;
const NPM_PLACEHOLDER = 'no test specified';
const MAX_SCRIPT_DEPTH = 4;

function manifestIn(folder: string): Record<string, unknown> {
  const path = join(folder, 'package.json');
  const manifest = existsSync(path) ? readJsonFile(path) : undefined;
  return isRecord(manifest) ? manifest : {};
}

function packageManagerOf(folder: string): PackageManager {
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(String(manifestIn(folder).packageManager))?.[1];
  const locked = LOCK_FILES.find(([name]) => existsSync(join(folder, name)))?.[1];
  const manager = (declared as PackageManager | undefined) ?? locked;
  if (manager) return manager;
  const isTop = dirname(folder) === folder || existsSync(join(folder, '.git'));
  return isTop ? 'npm' : packageManagerOf(dirname(folder));
}

function writeOut(command: string, scripts: Record<string, unknown>, depth = 0): string {
  return command.replace(SCRIPT_CALL, (call, name: string) => {
    const script = scripts[name];
    return typeof script === 'string' && depth < MAX_SCRIPT_DEPTH
      ? writeOut(script, scripts, depth + 1)
      : call;
  });
}

function suiteIn(root: string, folder: string, configured: string | null): Suite | undefined {
  const { scripts: declared } = manifestIn(join(root, folder));
  const scripts = isRecord(declared) ? declared : {};
  const hasScript = typeof scripts.test === 'string' && !scripts.test.includes(NPM_PLACEHOLDER);
  if (!configured && !hasScript) return undefined;
  const manager = packageManagerOf(join(root, folder));
  const command = configured ?? (manager === 'bun' ? 'bun run test' : `${manager} test`);
  return { folder, command, script: writeOut(command, scripts), manager, configured: Boolean(configured) };
}

/** The command from the settings; else the test script of the package in `folder`; else the root's. */
export function findSuite(root: string, configured: string | null, folder = ''): Suite | undefined {
  if (configured) return suiteIn(root, '', configured);
  return suiteIn(root, folder, null) ?? suiteIn(root, '', null);
}

/** The command as typed at the project root. */
export function commandLineOf({ folder, command }: Suite): string {
  return folder ? `(cd ${quotePath(folder)} && ${command})` : command;
}
