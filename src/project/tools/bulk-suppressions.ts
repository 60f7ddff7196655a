import { join, relative } from 'node:path';
import type { FileChange } from '../../../codemods/engine/contract.js';
import { forwardSlashed } from '../compiler/tsconfig.js';
import { isRecord } from '../config/decode.js';
import type { ProjectState } from '../snapshot/project-state.js';
import { ProjectEslint } from './eslint.js';
import type { ProjectLinter } from './lint.js';
import { scriptsAbove } from './project-tools.js';

/** By file and rule. ESLint exits with 2 when a count is too high, and reports all the errors when it is too low. */
type Counts = Record<string, Record<string, { count: number }>>;

/** Undefined for a text that holds no counts, as during a merge conflict. */
function parseCounts(text: string): Counts | undefined {
  const holds = (value: unknown, fits: (entry: unknown) => boolean): boolean =>
    isRecord(value) && Object.values(value).every(fits);
  try {
    const counts: unknown = JSON.parse(text);
    return holds(counts, (rules) => holds(rules, isRecord)) ? (counts as Counts) : undefined;
  } catch {
    return undefined;
  }
}

function sortedByKey<T>(record: Record<string, T>): [string, T][] {
  return Object.entries(record).sort(([a], [b]) => Number(a > b) - Number(a < b));
}

/** As ESLint writes it, with the line ends and indentation that the file has. */
function print(counts: Counts, old: string): string {
  const files = sortedByKey(counts)
    .map(([file, rules]) => [file, sortedByKey(rules).filter(([, { count }]) => count > 0)] as const)
    .flatMap(([file, rules]) => (rules.length > 0 ? [[file, Object.fromEntries(rules)]] : []));
  const json = JSON.stringify(Object.fromEntries(files), null, /^[ \t]+/m.exec(old)?.[0] ?? 2);
  return json.replaceAll('\n', old.includes('\r\n') ? '\r\n' : '\n') + old.slice(old.trimEnd().length);
}

/** A breach that has moved to another of these files takes its suppression along; a new one gets none. */
function recount(counts: Counts, rule: string, found: ReadonlyMap<string, number>): void {
  const countOf = (file: string): number => counts[file]?.[rule]?.count ?? 0;
  let freed = [...found].reduce((sum, [file, count]) => sum + Math.max(0, countOf(file) - count), 0);
  for (const [file, wanted] of found) {
    const count = Math.min(wanted, countOf(file) + freed);
    freed -= Math.max(0, count - countOf(file));
    counts[file] = { ...counts[file], [rule]: { count } };
  }
}

/** The `eslint-suppressions.json` of one ESLint config, brought up to date with changes to these files. */
async function updated(
  linter: ProjectLinter,
  folder: string,
  paths: readonly string[],
  after: ProjectState,
): Promise<FileChange[]> {
  const name =
    /--suppressions-location[= ]([\w./-]+)/.exec(scriptsAbove(folder))?.[1] ?? 'eslint-suppressions.json';
  const path = forwardSlashed(relative(linter.root, join(folder, name)));
  const old = after.read(path);
  if (old === undefined) return [];
  const counts = parseCounts(old);
  if (!counts) {
    linter.warn(
      `${path} is damaged, and is left as it is: mend it, then run \`eslint --prune-suppressions\`.`,
    );
    return [];
  }
  const keyOf = (file: string): string => forwardSlashed(relative(folder, join(linter.root, file)));
  const rules = new Set(paths.flatMap((file) => Object.keys(counts[keyOf(file)] ?? {})));
  const errors = rules.size > 0 ? await linter.errors(paths, after, rules) : [];
  const before = print(counts, old);
  for (const rule of rules) {
    const count = (file: string): number =>
      errors.filter((each) => each.path === file && each.rule === rule).length;
    recount(counts, rule, new Map(paths.map((file) => [keyOf(file), count(file)])));
  }
  const text = print(counts, old);
  // Had the config failed to load, no errors would have been found.
  const isLinted = paths.every((file) => linter.lintersFor(file).some((each) => each.folder === folder));
  if (text === before || !isLinted) return [];
  if (!path.startsWith('../')) return [{ path, text }];
  linter.warn(
    `${path} is outside the project, and is left as it is: run \`eslint --prune-suppressions\` there.`,
  );
  return [];
}

/** The changes that keep ESLint's bulk suppressions true, now that `paths` read as `after` has them. */
export async function suppressionChanges(
  linter: ProjectLinter,
  paths: readonly string[],
  after: ProjectState,
): Promise<FileChange[]> {
  const folderOf = (path: string): string | undefined =>
    linter.lintersFor(path).find((each) => each instanceof ProjectEslint)?.folder;
  const changes: FileChange[] = [];
  for (const folder of new Set(paths.flatMap((path) => folderOf(path) ?? [])))
    changes.push(
      ...(await updated(
        linter,
        folder,
        paths.filter((path) => folderOf(path) === folder),
        after,
      )),
    );
  return changes;
}
