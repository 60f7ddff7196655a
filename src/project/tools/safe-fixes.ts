import { diffArrays } from 'diff';
import { applyEdits, type Edit } from '../../../codemods/syntax/edit/edits.js';
import { lineAt, lineStart } from '../../../codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { projectStateOf, type ProjectState } from '../snapshot/project-state.js';
import { linesOf } from '../workspace/changed-lines.js';
import { keepsLoadOrder, withTemplates } from './keep-meaning.js';
import type { ProjectLinter } from './lint.js';
import { hasSafeFix, UNUSED_SUPPRESSION, type LintError } from './linter.js';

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

/** Its lines without their indentation, and without the lists of imports and exports, whose order is checked apart. */
function codeLinesOf(path: string, text = ''): string[] {
  const source = parseSource(path, text);
  const lists = (isParseFailure(source) ? [] : source.program.body).filter(
    (node) => 'source' in node && !('declaration' in node && node.declaration),
  );
  const blanks = lists.map(({ range }) => ({ range, text: text.slice(...range).replace(/.+/g, '') }));
  return linesOf(applyEdits(text, blanks)).map((line) => line.trim());
}

/** Whether a linter that fixes whole files has rewritten the user's own code, but for a new breach with a safe fix. */
function rewritesOldCode(
  errors: readonly LintError[],
  path: string,
  fixed: string,
  [before, after]: readonly [ProjectState, ProjectState],
): boolean {
  const old = new Set([...after.texts.keys()].flatMap((each) => codeLinesOf(each, before.read(each))));
  const safe = errors.filter(({ rule }) => hasSafeFix(rule)).map(({ line }) => line);
  const parts = diffArrays(codeLinesOf(path, after.read(path)), codeLinesOf(path, fixed));
  let end = 1;
  return parts
    .filter(({ added }) => !added)
    .some(({ value, removed }) => {
      const start = end;
      end += value.length;
      const isExcused = safe.some((line) => start <= line && line < end);
      return removed && !isExcused && value.some((line) => /\w/.test(line) && old.has(line));
    });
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
  const fixed = fixer?.fixFile?.(path, after);
  return fixed === undefined || rewritesOldCode(errors, path, fixed, [before, after]) ? text : fixed;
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
      const planned = current.read(path) ?? '';
      const fixed = fixedText(
        linter,
        errors.filter((error) => error.path === path),
        path,
        [before, current],
      );
      const text = withTemplates(path, planned, fixed, true);
      if (text !== planned && keepsLoadOrder(linter.root, path, text, [before, current]))
        texts.set(path, text);
    }
    if (texts.size === 0) break;
    current = projectStateOf(after.read, new Map([...current.texts, ...texts]));
  }
  return current;
}
