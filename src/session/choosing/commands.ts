import { join, relative, sep } from 'node:path';
import type { Fix, Snapshot } from '../../../codemods/engine/contract.js';
import type { Finding } from '../../../codemods/smells/finding.js';
import { quote, quotePath } from '../../checks/shell.js';
import type { RunOptions } from '../options.js';
import { isSmellId } from '../triage/targets.js';
import { nameEntriesOf, optionId, type NameEntry } from './options.js';

/** What a printed command must share with the one that prints it, to see the same smells. */
export type Caller = Pick<RunOptions, 'root' | 'cwd' | 'configFile' | 'settings'>;

/** A path from the root, as it is written in the caller's folder. */
export function fromCaller({ root, cwd = root }: Pick<Caller, 'root' | 'cwd'>, path: string): string {
  return relative(cwd, join(root, path)).split(sep).join('/');
}

/** `targets` are paths or targets from the root. */
export function commandLine(caller: Caller, command: string, targets: readonly string[]): string {
  const { configFile, settings } = caller;
  const local = targets.map((target) => (isSmellId(target) ? target : fromCaller(caller, target)));
  const words = [
    'npx refactor-trigger',
    command,
    ...(local.join() === '' ? [] : local.map((path) => quotePath(path || '.'))),
    configFile !== undefined && `--config ${quotePath(configFile)}`,
    settings.refactorable_smells.min_severity === 'suggestion' && '--min-severity suggestion',
  ];
  return words.filter(Boolean).join(' ');
}

export function optionsCommand(caller: Caller, target: string): string {
  return commandLine(caller, 'options', [target]);
}

/** With the names that want a better one spelled out, ready to be typed over. */
export function applyCommand(
  caller: Caller,
  target: string,
  option: string,
  names: readonly NameEntry[],
): string {
  const flags = names
    .filter(({ weak, suggested }) => weak || suggested === null)
    .map(({ key, suggested }) => ` --name ${key}=${suggested === null ? 'NAME' : quote(suggested)}`);
  return `${commandLine(caller, 'apply', [target])} --option ${option}${flags.join('')}`;
}

/** The last manual step of a smell whose fixes have not all been worked out. */
export function stepToLook(caller: Caller, target: string): string {
  return `\`${optionsCommand(caller, target)}\` shows the ways to fix it.`;
}

/** The last manual step of a smell whose fix is not ready. */
export function stepToChoose(
  caller: Caller,
  target: string,
  finding: Finding,
  fix: Fix,
  read: Snapshot['read'],
): string {
  const command = applyCommand(caller, target, optionId(finding, fix, read), nameEntriesOf(fix));
  return `\`${optionsCommand(caller, target)}\` shows other ways. To carry out this one: \`${command}\``;
}
