import { isTypeScript, type Source } from '../syntax/source.js';
import type { Snapshot } from './contract.js';
import { graphOf } from './top-level.js';

/** Whether a compiler checks the file, going by the file and the settings beside it. For where there is none to ask. */
export function looksTypeChecked(source: Source, snapshot: Snapshot): boolean {
  const { path, text } = source;
  if (isTypeScript(source) || text.includes('@ts-check')) return true;
  return (
    !text.includes('@ts-nocheck') && graphOf(snapshot).files.compilerOption(path, 'checkJs').includes(true)
  );
}
