import { isAbsolute, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isRecord, readJsonFile } from '../../project/config/decode.js';
import { UserError } from '../../project/user-error.js';

export interface OutsideError {
  /** As the report gives it, with forward slashes: relative to some folder, or absolute. */
  readonly path: string;
  readonly line: number | undefined;
  readonly rule: string;
  readonly message: string;
}

function dig(value: unknown, ...keys: (string | number)[]): unknown {
  return keys.reduce<unknown>(
    (inner, key) => (Array.isArray(inner) || isRecord(inner) ? Reflect.get(inner, key) : undefined),
    value,
  );
}

function listAt(value: unknown, ...keys: string[]): unknown[] {
  const list = dig(value, ...keys);
  return Array.isArray(list) ? list : [];
}

function decoded(uri: string): string {
  try {
    return uri.startsWith('file:') ? fileURLToPath(uri) : decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

function isOpenError(result: unknown, rules: readonly unknown[]): boolean {
  const [id, index] = [dig(result, 'ruleId'), dig(result, 'ruleIndex')];
  const rule = typeof index === 'number' ? rules[index] : rules.find((other) => dig(other, 'id') === id);
  const level = dig(result, 'level') ?? dig(rule, 'defaultConfiguration', 'level');
  const isSuppressed = listAt(result, 'suppressions').some(
    (entry) => (dig(entry, 'status') ?? 'accepted') === 'accepted',
  );
  return /^error$/i.test(String(level)) && !isSuppressed && dig(result, 'baselineState') !== 'absent';
}

function errorsOf(run: unknown): OutsideError[] {
  // Our own report lists the smells, which are no reason to leave them unfixed.
  if (dig(run, 'tool', 'driver', 'name') === 'refactor-trigger') return [];
  const components = [dig(run, 'tool', 'driver'), ...listAt(run, 'tool', 'extensions')];
  const rules = components.flatMap((component) => listAt(component, 'rules'));
  const errors = listAt(run, 'results').filter((result) => isOpenError(result, rules));
  return errors.flatMap((result) =>
    listAt(result, 'locations').flatMap((location): OutsideError[] => {
      const artifact = dig(location, 'physicalLocation', 'artifactLocation');
      const uri =
        dig(artifact, 'uri') ?? dig(run, 'artifacts', Number(dig(artifact, 'index')), 'location', 'uri');
      const line = Number(dig(location, 'physicalLocation', 'region', 'startLine')) || undefined;
      const [rule, message] = [dig(result, 'ruleId') ?? 'error', dig(result, 'message', 'text') ?? ''].map(
        String,
      );
      return typeof uri === 'string'
        ? [{ path: decoded(uri).replaceAll('\\', '/'), line, rule: rule ?? '', message: message ?? '' }]
        : [];
    }),
  );
}

/** The errors in another tool's SARIF report. */
export function readOutsideErrors(root: string, file: string): OutsideError[] {
  const name = relative(root, file);
  const runs = dig(readJsonFile(file, name), 'runs');
  if (Array.isArray(runs)) return runs.flatMap(errorsOf);
  throw new UserError(
    `${name} is not a SARIF report: it has no "runs".`,
    'Give --findings a SARIF 2.1.0 file.',
  );
}

/** A report may count from the project, from the repository (`prefix` above it), or from another machine's disk. */
export function isAbout(
  { path: reported }: OutsideError,
  root: string,
  prefix: string,
  path: string,
): boolean {
  const isRooted = isAbsolute(reported) || /^[a-z]:\//i.test(reported);
  if (!isRooted) return [path, prefix + path].includes(reported.replace(/^\.\//, ''));
  return reported.startsWith(`${root}/`)
    ? resolve(reported) === resolve(root, path)
    : reported.endsWith(`/${path}`);
}
