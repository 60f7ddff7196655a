import { chmodSync, lstatSync, readFileSync, renameSync, statSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { UserError } from '../../project/user-error.js';
import { writeProjectFile } from '../project-file.js';

const MARKER = '# refactor-trigger hook, format 1';
const SHELL = /^#!.*\b(sh|bash|dash|zsh|ksh)\b/;
/** The head of a script: its comments, and the lines that set up the environment, such as husky's or nvm's. */
const PREAMBLE =
  /^(?:(?:#(?! refactor-trigger hook).*|(?:\.|source|export|set) [^\\\n]*|\[ -s [^\\\n]*nvm\.sh.*|[ \t\r]*)\n)*/;
/** Husky 4's hook sources a script that never returns. Husky 8's `_/husky.sh` runs the hook again, and so is harmless. */
const HANDS_OVER = /^\. .*(?<!_)\/husky\.sh[^]*/m;
/** One script that serves several hooks, as overcommit's does, learns from its own name which one it is. */
const READS_OWN_NAME = /basename.*(\$\{?0|BASH_SOURCE|__FILE__|__filename|argv\[|PROGRAM_NAME)|\$\{0##/i;

/** The check, as a shell command. */
export interface Command {
  readonly line: string;
  /** Without its way round a missing node_modules: for a person to type, and as release 0.1.0 wrote it. */
  readonly plain: string;
}

/** Empty where there is no file. */
export function textOf(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'latin1') : '';
}

function folderOf(call: string): string | undefined {
  return /\(cd (.+?) && /.exec(call)?.[1];
}

/** A call for another package of the repository does not count. */
export function callsUs(text: string, command: string): boolean {
  const calls = text.match(/^[^#\n]*refactor-trigger.*--staged/gm) ?? [];
  return calls.some((call) => [undefined, folderOf(command)].includes(folderOf(call)));
}

/** Whether the command on this line goes on in the next. */
function isOpen(line: string): boolean {
  const code = line.replace(/"[^"]*"|'[^']*'|`[^`]*`|(^|\s)#.*/g, '');
  const count = (marks: RegExp): number => code.match(marks)?.length ?? 0;
  return count(/[({]/g) > count(/[)}]/g) || /["'`]|<<|([|&]|\b(then|do))\s*$/.test(code);
}

/** First, and not last: a hook may end in `exit` or `exec`, and its last command gives its status. */
function withCall(script: string, call: string): string {
  const text = script === '' || script.endsWith('\n') ? script : `${script}\n`;
  const lines = (PREAMBLE.exec(text)?.[0] ?? '').replace(HANDS_OVER, '').split(/(?<=\n)/);
  const open = lines.findIndex(isOpen);
  const head = (open < 0 ? lines : lines.slice(0, open)).join('');
  return `${head}${call}${text.slice(head.length)}`;
}

function writeScript(path: string, script: string): void {
  writeProjectFile(path, Buffer.from(script, 'latin1'));
  chmodSync(path, lstatSync(path).mode | 0o111);
}

function checkRenamable(name: string, script: string, command: string): void {
  if (!READS_OWN_NAME.test(script)) return;
  throw new UserError(
    `${name} goes by its own name, so it would stop working if it were moved aside.`,
    `Add \`${command}\` to what it runs.`,
  );
}

/** A hook that cannot take another line is moved aside, and called from the new one. */
function wrap(path: string, call: string, isHusky: boolean): string {
  const kept = `${path}.before-refactor-trigger`;
  const name = relative(process.cwd(), kept);
  if (lstatSync(kept, { throwIfNoEntry: false })) {
    throw new UserError(`${name} is in the way of keeping your hook.`, 'Move it, and run this again.');
  }
  renameSync(path, kept);
  try {
    const run = isHusky
      ? 'if [ -f "$kept" ]; then exec sh -e "$kept" "$@"; fi'
      : 'if [ -x "$kept" ]; then exec "$kept" "$@"; fi';
    writeScript(path, `#!/bin/sh\n${call}kept="$(dirname "$0")/${basename(kept)}"\n${run}\n`);
  } catch (error) {
    renameSync(kept, path);
    throw error;
  }
  return `Wrote ${relative(process.cwd(), path)}. Your hook is now ${name}, and runs after the check.`;
}

/** As Latin-1, any bytes survive the round trip. */
function callOf(command: string): string {
  return Buffer.from(`${MARKER}\n${command} || exit $?\n`).toString('latin1');
}

/** Adds `command` to the script at `path`. Husky runs its scripts with sh, whatever their mode or first line. */
export function addToHookScript(path: string, command: Command, isHusky: boolean): string {
  const name = relative(process.cwd(), path);
  const [call, oldCall] = [callOf(command.line), callOf(command.plain)];
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) {
    writeScript(path, isHusky ? call : `#!/bin/sh\n${call}`);
    return `Wrote ${name}.`;
  }
  const script = textOf(path);
  if (call !== oldCall && stats.isFile() && script.includes(oldCall)) {
    writeProjectFile(path, Buffer.from(script.split(oldCall).join(call), 'latin1'));
    return `Updated the check in ${name}, so that it also runs in linked worktrees.`;
  }
  if (script.includes(call) || callsUs(script, call)) return `${name} already runs refactor-trigger.`;
  const isActive = process.platform === 'win32' || (stats.mode & 0o100) !== 0;
  if (!stats.isFile() || !(isHusky || (isActive && SHELL.test(script)))) {
    checkRenamable(name, script, command.plain);
    return wrap(path, call, isHusky);
  }
  writeProjectFile(path, Buffer.from(withCall(script, call), 'latin1'));
  return `Added the check to ${name}, and kept what was there.`;
}
