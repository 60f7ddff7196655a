import { lstatSync, readFileSync, renameSync, chmodSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { UserError } from '../../project/user-error.js';
import { writeProjectFile } from '../project-file.js';

const MARKER = '# refactor-trigger hook, format 1';
const SHELL = /^#!.*\b(sh|bash|dash|zsh|ksh)\b/;
/** The head of a script: its comments, and the lines that set up the environment, such as husky's or nvm's. */
const PREAMBLE = /^(?:(?:#.*|(?:\.|source|export|set) [^\\\n]*|\[ -s [^\\\n]*nvm\.sh.*|[ \t\r]*)\n)*/;
/** Husky 4's hook sources a script that never returns. Husky 8's `_/husky.sh` runs the hook again, and so is harmless. */
const HANDS_OVER = /^\. .*(?<!_)\/husky\.sh[^]*/m;

export function callsUs(text: string): boolean {
  return /^[^#\n]*refactor-trigger.*--staged/m.test(text);
}

/** First, and not last: a hook may end in `exit` or `exec`, and its last command gives its status. */
function withCall(script: string, call: string): string {
  const text = script === '' || script.endsWith('\n') ? script : `${script}\n`;
  const head = (PREAMBLE.exec(text)?.[0] ?? '').replace(HANDS_OVER, '');
  return `${head}${call}${text.slice(head.length)}`;
}

function writeScript(path: string, script: string): void {
  writeProjectFile(path, Buffer.from(script, 'latin1'));
  chmodSync(path, lstatSync(path).mode | 0o111);
}

/** A hook that cannot take another line is moved aside, and called from the new one. */
function wrap(path: string, call: string): string {
  const kept = `${path}.before-refactor-trigger`;
  const name = relative(process.cwd(), kept);
  if (lstatSync(kept, { throwIfNoEntry: false })) {
    throw new UserError(`${name} is in the way of keeping your hook.`, 'Move it, and run this again.');
  }
  renameSync(path, kept);
  try {
    const chain = `kept="$(dirname "$0")/${basename(kept)}"\nif [ -x "$kept" ]; then exec "$kept" "$@"; fi\n`;
    writeScript(path, `#!/bin/sh\n${call}${chain}`);
  } catch (error) {
    renameSync(kept, path);
    throw error;
  }
  return `Wrote ${relative(process.cwd(), path)}. Your hook is now ${name}, and runs after the check.`;
}

/** Adds `command` to the script at `path`. Husky runs its scripts with sh, whatever their mode or first line. */
export function addToHookScript(path: string, command: string, isHusky: boolean): string {
  const name = relative(process.cwd(), path);
  // As Latin-1, any bytes survive the round trip.
  const call = Buffer.from(`${MARKER}\n${command} || exit $?\n`).toString('latin1');
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) {
    writeScript(path, isHusky ? call : `#!/bin/sh\n${call}`);
    return `Wrote ${name}.`;
  }
  const script = stats.isFile() ? readFileSync(path, 'latin1') : undefined;
  if (script === undefined) return wrap(path, call);
  if (callsUs(script)) return `${name} already runs refactor-trigger.`;
  const isActive = process.platform === 'win32' || (stats.mode & 0o100) !== 0;
  if (!isHusky && !(isActive && SHELL.test(script))) return wrap(path, call);
  writeProjectFile(path, Buffer.from(withCall(script, call), 'latin1'));
  return `Added the check to ${name}, and kept what was there.`;
}
