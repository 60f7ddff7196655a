import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SMELL_TYPES } from '../../../codemods/smells/finding.js';
import { isRecord, parseJson, readTextFile } from '../../project/config/decode.js';
import { matchChoice } from '../../project/config/nearest.js';
import { UserError } from '../../project/user-error.js';
import type { KnownSmell } from './known.js';

export const BASELINE_FILE = '.refactor-baseline.json';
const FORMAT_VERSION = 1;
const MAX_BYTES = 64 * 1024 * 1024;
const REWRITE = 'Restore it from git, or run `refactor-trigger baseline` to write it afresh.';

function fault(problem: string, nextStep = REWRITE): UserError {
  return new UserError(`${BASELINE_FILE} ${problem}.`, nextStep);
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}

function isMetrics(value: unknown): value is Record<string, number> {
  return isRecord(value) && Object.values(value).every(Number.isFinite);
}

// Checked by hand, because every run in a project with a baseline would otherwise load zod.
function parseEntry(entry: unknown, index: number): KnownSmell {
  const wrong = (key: string): UserError => fault(`has no valid "${key}" in smells[${index}]`);
  const {
    id,
    type: spelled,
    files,
    subject,
    metrics,
  } = isRecord(entry) ? entry : ({} as Record<string, unknown>);
  const type = matchChoice(spelled, SMELL_TYPES);
  if (!isText(id)) throw wrong('id');
  if (!type) throw wrong('type');
  if (!Array.isArray(files) || files.length === 0 || !files.every(isText)) throw wrong('files');
  if (!isText(subject)) throw wrong('subject');
  if (!isMetrics(metrics)) throw wrong('metrics');
  const paths = files.map((file) => file.replaceAll('\\', '/').replace(/^\.\//, ''));
  return { id, type, files: paths, subject, metrics };
}

export function parseBaseline(text: string): KnownSmell[] {
  if (/^<{7} /m.test(text)) throw fault('holds an unresolved merge conflict');
  if (text.trim() === '') throw fault('is empty');
  const content = parseJson(text, BASELINE_FILE);
  if (!isRecord(content)) throw fault('is not a baseline');
  const { format_version: version, smells } = content;
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw fault(`has format version ${version}, which is too new`, 'Upgrade refactor-trigger.');
  }
  if (version !== FORMAT_VERSION) throw fault('has no valid "format_version"');
  if (!Array.isArray(smells)) throw fault('has no list of "smells"');
  return smells.map(parseEntry);
}

/** Undefined when the project has none. */
export function readBaseline(root: string): KnownSmell[] | undefined {
  const path = join(root, BASELINE_FILE);
  return existsSync(path) ? parseBaseline(readTextFile(path, BASELINE_FILE, MAX_BYTES)) : undefined;
}

/** One smell a line, sorted, with no line numbers or dates: it changes, and conflicts, only when a smell does. */
export function formatBaseline(smells: readonly KnownSmell[]): string {
  const lines = smells
    .map(
      ({ files, type, subject, metrics, id }) =>
        `    ${JSON.stringify({ files, type, subject, metrics, id })}`,
    )
    .sort();
  const list = lines.length > 0 ? `[\n${lines.join(',\n')}\n  ]` : '[]';
  return `{\n  "format_version": ${FORMAT_VERSION},\n  "smells": ${list}\n}\n`;
}
