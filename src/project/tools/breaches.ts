import { Files } from '../../../codemods/syntax/modules/files.js';
import { ModuleGraph } from '../../../codemods/syntax/modules/graph.js';
import { leadingImports } from '../../../codemods/syntax/modules/imports.js';
import { lineAt } from '../../../codemods/syntax/lines.js';
import { textOf } from '../../../codemods/syntax/source.js';
import type { ProjectState } from '../snapshot/project-state.js';
import { linesOf } from '../workspace/changed-lines.js';
import type { LintError } from './linter.js';

/** A lint error, with the code on its line. */
export interface Breach extends LintError {
  readonly code: string;
}

/** Rules that read an imported file from the disk, by their names without the plugin. */
const READS_IMPORTED_FILE = new Set(
  `default export extensions file-extension-in-import named namespace no-missing-import no-missing-require
  no-unresolved`.split(/\s+/),
);

/** How ESLint's rules speak of a function, which a refactoring may rename or make a declaration. */
const FUNCTION =
  /\b(?:(?:private|static|async|arrow|generator) )*(?:function|method)\b(?: '[^']*'| #[\w$]+)?/i;

/** Surest first: the same line anywhere, the same words anywhere, and in one file a changed measure or name. */
const SAME_BREACH: readonly ((breach: Breach) => string)[] = [
  ({ rule, path, message, code }) => `${rule} ${path} ${message} ${code}`,
  ({ rule, code }) => `${rule} ${code}`,
  ({ rule, message }) => `${rule} ${message}`,
  ({ rule, path, message }) => `${rule} ${path} ${/\d/.test(message) ? '' : message.replace(FUNCTION, '')}`,
];

export function breachesOf(errors: readonly LintError[], revision: ProjectState): Breach[] {
  const lines = new Map(
    [...new Set(errors.map(({ path }) => path))].map((path) => [path, linesOf(revision.read(path))]),
  );
  return errors.map((error) => ({
    ...error,
    code: lines.get(error.path)?.[error.line - 1]?.trim() ?? error.path,
  }));
}

/** Those of `now` that are none of `old`, wherever their code has moved. */
export function newBreaches(now: readonly Breach[], old: readonly Breach[]): Breach[] {
  const [left, spare] = [new Set(now), new Set(old)];
  for (const keyOf of SAME_BREACH) {
    const waiting = new Map<string, Breach[]>();
    for (const breach of spare) waiting.set(keyOf(breach), [...(waiting.get(keyOf(breach)) ?? []), breach]);
    for (const breach of left) {
      const earlier = waiting.get(keyOf(breach))?.shift();
      if (earlier && spare.delete(earlier)) left.delete(breach);
    }
  }
  return [...left];
}

/** Whether a rule objects to an import only for want of a planned file, which it looked for on the disk. */
export function missesPlannedFile({ rule, path, line }: LintError, revision: ProjectState): boolean {
  if (!rule.includes('/') || !READS_IMPORTED_FILE.has(rule.slice(rule.lastIndexOf('/') + 1))) return false;
  const files = new Files(revision.read);
  const source = files.source(path);
  if (!source) return false;
  const statement = leadingImports(source).find(
    ({ range }) => lineAt(source, range[0]) <= line && line <= lineAt(source, range[1]),
  );
  const specifier = statement && /(?:from|require\()\s*['"]([^'"]+)/.exec(textOf(source, statement))?.[1];
  const target = specifier && new ModuleGraph(files).resolve(path, specifier);
  return target !== undefined && revision.texts.has(target);
}
