import type { Fix, Snapshot } from '../../../codemods/engine/contract.js';
import type { Finding } from '../../../codemods/smells/finding.js';
import { quote, quotePath } from '../../checks/shell.js';
import { nameEntriesOf, optionId, type NameEntry } from './options.js';

export function optionsCommand(target: string): string {
  return `npx refactor-trigger options ${quotePath(target)}`;
}

/** With the names that want a better one spelled out, ready to be typed over. */
export function applyCommand(target: string, option: string, names: readonly NameEntry[]): string {
  const flags = names
    .filter(({ weak, suggested }) => weak || suggested === null)
    .map(({ key, suggested }) => ` --name ${key}=${suggested === null ? 'NAME' : quote(suggested)}`);
  return `npx refactor-trigger apply ${quotePath(target)} --option ${option}${flags.join('')}`;
}

/** The last manual step of a smell whose fix is not ready. */
export function stepToChoose(target: string, finding: Finding, fix: Fix, read: Snapshot['read']): string {
  const command = applyCommand(target, optionId(finding, fix, read), nameEntriesOf(fix));
  return `\`${optionsCommand(target)}\` shows other ways. To carry out this one: \`${command}\``;
}
