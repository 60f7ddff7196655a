import type { Fix, Snapshot } from '../../../codemods/engine/contract.js';
import type { Finding } from '../../../codemods/smells/finding.js';
import { quote, quotePath } from '../../checks/shell.js';
import type { RunContext } from '../run-context.js';
import { nameEntriesOf, optionId, type NameEntry } from './options.js';

/** The flags without which another command would not see the same smells. */
export function carriedFlags({ options: { configFile }, settings }: RunContext): string {
  const config = configFile === undefined ? '' : ` --config ${quotePath(configFile)}`;
  return settings.refactorable_smells.min_severity === 'suggestion'
    ? `${config} --min-severity suggestion`
    : config;
}

export function optionsCommand(target: string, carried: string): string {
  return `npx refactor-trigger options ${quotePath(target)}${carried}`;
}

/** With the names that want a better one spelled out, ready to be typed over. */
export function applyCommand(
  target: string,
  option: string,
  names: readonly NameEntry[],
  carried: string,
): string {
  const flags = names
    .filter(({ weak, suggested }) => weak || suggested === null)
    .map(({ key, suggested }) => ` --name ${key}=${suggested === null ? 'NAME' : quote(suggested)}`);
  return `npx refactor-trigger apply ${quotePath(target)}${carried} --option ${option}${flags.join('')}`;
}

/** The last manual step of a smell whose fix is not ready. */
export function stepToChoose(
  target: string,
  finding: Finding,
  fix: Fix,
  read: Snapshot['read'],
  carried: string,
): string {
  const command = applyCommand(target, optionId(finding, fix, read), nameEntriesOf(fix), carried);
  return `\`${optionsCommand(target, carried)}\` shows other ways. To carry out this one: \`${command}\``;
}
