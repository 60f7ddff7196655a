import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { childEnvironment } from '../environment.js';
import { delegates } from '../script.js';
import { quote } from '../shell.js';
import type { Suite } from '../suite.js';
import {
  FLAGS,
  NOTES,
  preloadFor,
  PROVIDERS,
  REPORT_FOLDER,
  V8_FOLDER,
  type Note,
  type Orders,
  type Runner,
} from './preload.js';

export interface Instrumented {
  readonly command: string;
  readonly env: NodeJS.ProcessEnv;
}

const WINDOWS = process.platform === 'win32';

/** Such a script shuts the preload out. */
export function replacesNodeOptions(script: string): boolean {
  return /\bNODE_OPTIONS=(?!["']?[$%]\{?NODE_OPTIONS)/.test(script);
}

function providerIn(cwd: string): string | undefined {
  const { resolve } = createRequire(join(cwd, 'package.json'));
  return PROVIDERS.find((name) => {
    try {
      return resolve(`@vitest/coverage-${name}`);
    } catch {
      return false;
    }
  });
}

/** Where `ownNode` cannot help, on Windows and under Yarn: if the script ends in the runner, flags can follow it. */
function withFlags({ command, script, manager }: Suite, cwd: string, scratch: string): string {
  const runner = /\b(jest|vitest)\b[^&|;]*$/.exec(script)?.[1] as Runner | undefined;
  const isShutOut = replacesNodeOptions(script) && !script.includes('cross-env') && !delegates(script);
  if (!runner || !isShutOut || !(WINDOWS || manager.startsWith('yarn'))) return command;
  const provider = runner === 'vitest' && providerIn(cwd);
  if (provider === undefined) return command;
  const flags = [...FLAGS[runner]];
  flags.push(`${flags.pop()}${join(scratch, REPORT_FOLDER, runner)}`);
  if (provider) flags.push(`--coverage.provider=${provider}`);
  const separator = /^npm /.test(command) && !command.includes(' -- ') ? ['--'] : [];
  return [command, ...separator, ...flags.map((flag) => quote(flag))].join(' ');
}

/** In the script itself, or in one that cannot be seen from here. */
function mayLosePreload({ script }: Suite, cwd: string): boolean {
  const hasUnseen = delegates(script) || /\b(sh|bash|make|concurrently|npm|pnpm)\b/.test(script);
  return hasUnseen || replacesNodeOptions(script) || existsSync(join(cwd, '.npmrc'));
}

/** Puts a `node` first on the path that adds the preload again, however deep the script that dropped it. */
function ownNode(folder: string, option: string, cwd: string): NodeJS.ProcessEnv {
  const { PATH: path = '' } = childEnvironment(cwd);
  const script = [
    '#!/bin/sh',
    `option=${quote(option)}`,
    'case "$NODE_OPTIONS" in *"$option"*) ;; *) export NODE_OPTIONS="$NODE_OPTIONS $option" ;; esac',
    `exec "$(PATH=${quote(path)} command -v node)" "$@"`,
  ];
  writeFileSync(join(folder, 'node'), `${script.join('\n')}\n`, { mode: 0o755 });
  return { PATH: folder + delimiter + path };
}

function measuresItself({ script }: Suite): boolean {
  const mayRunOthers = delegates(script) || /--test\b|\b(mocha|tape|ava)\b/.test(script);
  return /\b(jest|vitest|react-scripts)\b/.test(script) && !mayRunOthers;
}

/** The command and variables that make a suite follow these orders. */
export function instrument(suite: Suite, cwd: string, orders: Orders): Instrumented {
  const { scratch, measure } = orders;
  // Under that name, the project's own coverage tool does not count the preload against its thresholds.
  const preload = join(scratch, 'node_modules', 'preload.cjs');
  mkdirSync(dirname(preload));
  writeFileSync(preload, preloadFor(orders));
  const option = `--require ${JSON.stringify(preload)}`;
  const env = {
    NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} ${option}`.trim(),
    ...(measure.length > 0 && !measuresItself(suite) && { NODE_V8_COVERAGE: join(scratch, V8_FOLDER) }),
    ...(!WINDOWS && mayLosePreload(suite, cwd) && ownNode(dirname(preload), option, cwd)),
    // By default turbo passes on only the variables that turbo.json lists.
    TURBO_ENV_MODE: 'loose',
  };
  return { command: measure.length > 0 ? withFlags(suite, cwd, scratch) : suite.command, env };
}

/** What the preload saw in a run. */
export function notesOf(scratch: string): Note[] {
  const path = join(scratch, NOTES);
  const lines = existsSync(path) ? (readFileSync(path, 'utf8').match(/^\{[^{}]*\}$/gm) ?? []) : [];
  return lines.map((line) => JSON.parse(line) as Note);
}
