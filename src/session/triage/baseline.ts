import { existsSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { SMELL_TYPES } from '../../../codemods/smells/finding.js';
import { idAtPath } from '../../../codemods/smells/identity.js';
import { isRecord, parseJson, readTextFile } from '../../project/config/decode.js';
import { foldersUpFrom } from '../../project/config/locate.js';
import { matchChoice } from '../../project/config/nearest.js';
import { isUnder } from '../../project/scan/paths.js';
import { UserError } from '../../project/user-error.js';
import { pathWithin } from '../../project/workspace/paths.js';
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

export interface Baseline {
  /** From the root, as are the paths of its smells. */
  readonly file: string;
  readonly smells: readonly KnownSmell[];
}

/** The smells in `folder`, as a scan from there names them. An id holds a hash of its smell's path. */
function seenFrom(folder: string, smells: readonly KnownSmell[]): KnownSmell[] {
  return smells
    .filter(({ files }) => files.some((file) => isUnder(file, folder)))
    .map((smell) => {
      const files = smell.files.map((file) => posix.relative(folder, file));
      return { ...smell, files, id: idAtPath(smell.id, smell.type, files[0] ?? '') };
    });
}

/** The project's own, or else the nearest above it in the repository, as at the top of a workspace. */
export function readBaseline(root: string): Baseline | undefined {
  const folder = foldersUpFrom(root).find((each) => existsSync(join(each, BASELINE_FILE)));
  if (folder === undefined) return undefined;
  const path = join(folder, BASELINE_FILE);
  const read = (): KnownSmell[] => parseBaseline(readTextFile(path, BASELINE_FILE, MAX_BYTES));
  const inner = pathWithin(folder, root);
  if (!inner) return { file: BASELINE_FILE, smells: read() };
  try {
    return { file: relative(root, path), smells: seenFrom(inner, read()) };
  } catch (error) {
    throw error instanceof UserError
      ? new UserError(`In ${folder}, ${error.message}`, error.nextStep)
      : error;
  }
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
