import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Jsonc from 'jsonc-parser';
import { decodeSource } from '../encoding.js';
import { UserError } from '../user-error.js';

const require = createRequire(import.meta.url);
const MEGABYTE = 1024 * 1024;
const DEFAULT_MAX_BYTES = 256 * MEGABYTE;
const MAX_JSON_DEPTH = 200;

/** UTF-8 or UTF-16, without the byte order mark. `name` is what an error calls the input. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const decoded = decodeSource(bytes);
  // Binary data may decode too. A file that two tools have saved may have two marks.
  if ('text' in decoded && !decoded.text.includes('\0')) return decoded.text.replace(/^\uFEFF+/, '');
  throw new UserError(`${name} is not UTF-8 or UTF-16 text.`, 'Save it as UTF-8.');
}

const READ_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

function readBytes(path: string, name: string, maxBytes: number): Buffer {
  try {
    if (statSync(path).size <= maxBytes) return readFileSync(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot read ${name}: ${READ_FAULTS[code] ?? message}.`, 'Check the path.');
  }
  const limit = Math.ceil(maxBytes / MEGABYTE);
  throw new UserError(`${name} is over the limit of ${limit} MB.`, 'Check that it is the right file.');
}

export function readTextFile(path: string, name = path, maxBytes = DEFAULT_MAX_BYTES): string {
  return decodeText(readBytes(path, name, maxBytes), name);
}

function syntaxError(text: string, name: string, offset: number, code: string): UserError {
  const lines = text.slice(0, offset).split(/\r\n|[\r\n]/);
  const place = `line ${lines.length}, column ${(lines.at(-1) ?? '').length + 1}`;
  const cause = code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  const near = /^.{0,30}/.exec(text.slice(offset))?.[0];
  const nextStep = code.includes('Escape')
    ? 'In a JSON string, write a backslash as \\\\, or use forward slashes.'
    : 'Correct it. Keys and strings take straight double quotes; comments and trailing commas are fine.';
  const where = near ? `near ${near}` : 'at the end';
  return new UserError(`${name} is not valid JSON: ${cause} at ${place}, ${where}`, nextStep);
}

/** Stops at the first fault, where the library would go on and guess. */
function parseWithComments(text: string, name: string): unknown {
  const jsonc = require('jsonc-parser') as typeof Jsonc;
  const options = { allowTrailingComma: true };
  let depth = 0;
  const enter = (): void => {
    if (++depth <= MAX_JSON_DEPTH) return;
    throw new UserError(`${name} nests over ${MAX_JSON_DEPTH} levels.`, 'Check that it is the right file.');
  };
  const leave = (): void => void depth--;
  const onError = (code: Jsonc.ParseErrorCode, offset: number): never => {
    throw syntaxError(text, name, offset, jsonc.printParseErrorCode(code));
  };
  const nesting = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave };
  jsonc.visit(text, { ...nesting, onError }, options);
  // The library's own values would take a "__proto__" key for a prototype.
  const tree = jsonc.parseTree(text, [], options);
  return tree && JSON.parse(JSON.stringify(jsonc.getNodeValue(tree)));
}

/** JSON, with comments and trailing commas allowed. */
export function parseJson(text: string, name: string): unknown {
  if (text.trim() === '') throw new UserError(`${name} is empty.`, 'Check that it is the right file.');
  try {
    return JSON.parse(text);
  } catch {
    return parseWithComments(text, name);
  }
}

export function readJsonFile(path: string, name = path, maxBytes = DEFAULT_MAX_BYTES): unknown {
  return parseJson(readTextFile(path, name, maxBytes), name);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
