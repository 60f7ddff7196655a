import { existsSync } from 'node:fs';
import { extname, join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { defaultLoadersSync } from 'cosmiconfig';
import { UserError } from '../../project/user-error.js';
import { readProjectText, writeProjectText } from '../project-file.js';
import { callsUs, type Command } from './hook-script.js';
import { withJsonEntry } from './json-entry.js';

const NAME = 'refactor-trigger';
const FILES = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((stem) =>
  ['.yml', '.yaml', '.toml', '.json', '.jsonc'].map((ending) => stem + ending),
);
/** TOML lets nothing be added to a table that is written in braces. */
const INLINE_TABLE = /\b(pre-commit|commands)["']?\s*=\s*\{/;

type Config = { 'pre-commit'?: { commands?: object } | null } | null | undefined;

export function findLefthookConfig(topLevel: string): string | undefined {
  return FILES.map((name) => join(topLevel, name)).find((path) => existsSync(path));
}

function insertYaml(text: string, run: string): string {
  const entry = (indent: string, step: string): string => `${indent}${NAME}:\n${indent}${step}run: ${run}\n`;
  const section = /^(["']?pre-commit["']?:[ \t]*(?:#.*)?\n)((?:[ #].*\n|\n)*)/m.exec(text);
  if (!section) return `${text}${text.trim() ? '\n' : ''}pre-commit:\n  commands:\n${entry('    ', '  ')}`;
  const [, heading = '', body = ''] = section;
  const step = /^ +(?=[^\s#])/m.exec(body)?.[0] ?? '  ';
  const list = new RegExp(`^${step}commands:[ \\t]*(?:#.*)?\\n`, 'm').exec(body);
  const listEnd = list ? list.index + list[0].length : 0;
  const sibling = list && /^ *(?=[^\s#])/m.exec(body.slice(listEnd))?.[0];
  const indent = sibling && sibling.length > step.length ? sibling : step + step;
  const at = section.index + heading.length + listEnd;
  return text.slice(0, at) + (list ? '' : `${step}commands:\n`) + entry(indent, step) + text.slice(at);
}

/** Edits the text, so that comments and layout stay, and then proves that only our entry was added. */
function editYaml(text: string, command: string): string | undefined {
  const edited = insertYaml(text, /^[\w./][\w./ -]*$/.test(command) ? command : JSON.stringify(command));
  try {
    const [before, after] = [text, edited].map((yaml) => defaultLoadersSync['.yaml']('', yaml) as Config);
    const commands = { ...before?.['pre-commit']?.commands, [NAME]: { run: command } };
    const expected = { ...before, 'pre-commit': { ...before?.['pre-commit'], commands } };
    return isDeepStrictEqual(after, expected) ? edited : undefined;
  } catch {
    return undefined;
  }
}

function edit(text: string, name: string, command: string): string | undefined {
  const ending = extname(name);
  if (ending.startsWith('.json'))
    return withJsonEntry(text, name, ['pre-commit', 'commands', NAME], { run: command });
  if (ending !== '.toml') return editYaml(text, command);
  const isClosed = INLINE_TABLE.test(text) || text.includes(`[pre-commit.commands.${NAME}]`);
  return isClosed ? undefined : `${text}\n[pre-commit.commands.${NAME}]\nrun = ${JSON.stringify(command)}\n`;
}

export function addToLefthook(path: string, { line, plain }: Command, topLevel: string): string {
  const name = relative(process.cwd(), path);
  const original = readProjectText(path);
  if (callsUs(original, plain)) return `${name} already runs refactor-trigger.`;
  const text = original.replaceAll('\r\n', '\n').replace(/(?<=[^\n])$/, '\n');
  const edited = edit(text, name, line);
  if (edited === undefined) {
    throw new UserError(
      `${name} is laid out in a way that cannot be added to safely.`,
      `Add a pre-commit command that runs \`${plain}\`.`,
    );
  }
  writeProjectText(path, original.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited, topLevel);
  return `Added the check to ${name}, and kept what was there.`;
}
