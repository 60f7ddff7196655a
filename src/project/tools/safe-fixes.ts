import { loadsQuietly } from '../../../codemods/refactorings/merge-duplicates/modules/load-order.js';
import { applyEdits, type Edit } from '../../../codemods/syntax/edit/edits.js';
import { Files } from '../../../codemods/syntax/modules/files.js';
import { ModuleGraph, specifiersIn } from '../../../codemods/syntax/modules/graph.js';
import { lineAt, lineStart } from '../../../codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { createResolver } from '../resolver.js';
import { projectStateOf, type ProjectState } from '../snapshot/project-state.js';
import type { ProjectLinter } from './lint.js';
import { UNUSED_SUPPRESSION, type LintError } from './linter.js';

/** One fix can call for another, as a moved import does. */
const MOST_PASSES = 5;

/** A comment that suppresses nothing goes with its line, if it has one to itself. */
function editFor({ path, rule, line, fix }: LintError, text: string): Edit | undefined {
  const source = rule === UNUSED_SUPPRESSION ? parseSource(path, text) : undefined;
  if (!source || isParseFailure(source)) return fix;
  const [start, end] = [lineStart(source, line), lineStart(source, line + 1)];
  const comment = source.comments.find(({ range }) => lineAt(source, range[0]) === line);
  if (!comment) return fix;
  const [from, to] = comment.range;
  // Of several rules in one comment, some may still be needed.
  const isWhole = fix ? fix.range[0] <= from : !comment.value.replace(/(--|:) .*/, '').includes(',');
  const isAlone = to <= end && (text.slice(start, from) + text.slice(to, end)).trim() === '';
  if (!isWhole) return fix;
  if (isAlone) return { range: [start, end], text: '' };
  return comment.type === 'Line'
    ? { range: [start + text.slice(start, from).trimEnd().length, to], text: '' }
    : fix;
}

function withoutOverlaps(edits: readonly Edit[]): Edit[] {
  let end = -1;
  return edits
    .toSorted((a, b) => a.range[0] - b.range[0])
    .filter(({ range }) => range[0] > end && (end = range[1]) >= 0);
}

/** Sorting may move an import only if it is the new one, and it makes no difference when that loads. */
function keepsLoadOrder(
  root: string,
  path: string,
  fixed: string,
  before: ProjectState,
  after: ProjectState,
): boolean {
  const loads = (text = ''): string[] => {
    const source = parseSource(path, text);
    return isParseFailure(source) ? [] : [...new Set(specifiersIn(source))];
  };
  const [old, planned, sorted] = [loads(before.read(path)), loads(after.read(path)), loads(fixed)];
  const files = new Files(after.read, createResolver(root));
  const graph = new ModuleGraph(files);
  const isFree = (specifier: string): boolean => {
    const target = old.includes(specifier) ? undefined : graph.resolve(path, specifier);
    return target !== undefined && loadsQuietly(target, { files, graph });
  };
  const hasBarrier =
    /^import\s*['"]/m.test(fixed) || old.some((specifier) => graph.leadsTo(path, specifier, [path]));
  const fixedOrder = (all: readonly string[]): string =>
    all.filter((specifier) => sorted.includes(specifier) && (hasBarrier || !isFree(specifier))).join();
  return fixedOrder(planned) === fixedOrder(sorted);
}

function fixedText(
  linter: ProjectLinter,
  errors: readonly LintError[],
  path: string,
  [before, after]: readonly [ProjectState, ProjectState],
): string {
  const text = after.read(path) ?? '';
  const edits = withoutOverlaps(errors.flatMap((error) => editFor(error, text) ?? []));
  if (edits.length > 0) return applyEdits(text, edits);
  // A linter that fixes whole files may do so only where it had nothing to fix before.
  const fixer = linter
    .lintersFor(path)
    .find(
      (each) =>
        each.fixFile && (before.read(path) === undefined || each.fixFile(path, before) === before.read(path)),
    );
  return fixer?.fixFile?.(path, after) ?? text;
}

/** Whether `withSafeFixes` may mend it. */
export function mayBeFixed(linter: ProjectLinter, error: LintError): boolean {
  const fixesFiles = linter.lintersFor(error.path).some((each) => each.fixFile);
  return error.fix !== undefined || error.rule === UNUSED_SUPPRESSION || fixesFiles;
}

/** `after` with the linter's own fixes for the new breaches of these rules, and for nothing else. */
export async function withSafeFixes(
  linter: ProjectLinter,
  rules: ReadonlySet<string>,
  before: ProjectState,
  after: ProjectState,
): Promise<ProjectState> {
  let current = after;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const errors = await linter.addedErrors(before, current, { rules });
    const texts = new Map<string, string>();
    for (const path of new Set(errors.map((error) => error.path))) {
      const text = fixedText(
        linter,
        errors.filter((error) => error.path === path),
        path,
        [before, current],
      );
      if (text !== current.read(path) && keepsLoadOrder(linter.root, path, text, before, current))
        texts.set(path, text);
    }
    if (texts.size === 0) break;
    current = projectStateOf(after.read, new Map([...current.texts, ...texts]));
  }
  return current;
}
