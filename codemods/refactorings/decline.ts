import type { FileChange, Fix, Refusal, Snapshot } from '../engine/contract.js';
import { ruleNameOf } from '../smells/descriptors.js';
import type { Finding, Span } from '../smells/finding.js';
import { IGNORE } from '../smells/ignore-comments.js';
import { contains } from '../syntax/ast.js';
import { applyEdits, insertAt, type Edit } from '../syntax/edit/edits.js';
import { styleOf } from '../syntax/edit/style.js';
import { commentsIn, indentAt, isDirectiveComment, leadingComments } from '../syntax/edit/trivia.js';
import { isMarkupComment, lineAt, lineStart } from '../syntax/lines.js';
import { isParseFailure, parseSource } from '../syntax/parse.js';
import { scriptsOf } from '../syntax/sfc/scripts.js';
import type { Source } from '../syntax/source.js';
import { pathTo } from '../syntax/walk.js';

/** The pattern of a fix that only writes the comment. */
export const DECLINE = 'decline';

const NO_PLACE: Refusal = {
  kind: 'refusal',
  reason: 'no-place-for-comment',
  message: 'Its line starts inside a string, a comment or the text of markup, where no comment can stand.',
  steps: [`Start it on a line of its own, and write the ${IGNORE} comment above that.`],
};

/** Undefined where a line above `start` would become part of a string or change the text of markup. */
function commentAt(source: Source, start: number, code: number, words: string): string | undefined {
  const around = pathTo(source.program, [Math.max(0, start - 1), start]).at(-1);
  if (around?.type === 'JSXText') return around.range[1] === code ? `{/* ${words} */}` : undefined;
  const isQuoted = around?.type === 'Literal' || around?.type === 'TemplateElement';
  return isQuoted || commentsIn(source, [start, start + 1]).some(({ range }) => range[0] < start)
    ? undefined
    : `// ${words}`;
}

function isDirectiveInMarkup(source: Source, line: number): boolean {
  return (
    line > 0 &&
    isMarkupComment(source, line) &&
    commentsIn(source, [lineStart(source, line), lineStart(source, line + 1)]).some(isDirectiveComment)
  );
}

function commentAbove(source: Source, span: Span, words: string): Edit | undefined {
  let { startLine } = span;
  while (isDirectiveInMarkup(source, startLine - 1)) startLine--;
  const indent = indentAt(source, lineStart(source, startLine));
  const code = lineStart(source, startLine) + indent.length;
  // A comment that a tool reads must stay next to its line.
  const top = leadingComments(source, code).find(isDirectiveComment)?.range[0] ?? code;
  const start = lineStart(source, lineAt(source, top));
  const scripts = scriptsOf(source);
  if (scripts.length > 0 && !scripts.some(({ range }) => contains(range, [start, start]))) return undefined;
  const comment = commentAt(source, start, code, words);
  return comment === undefined ? undefined : insertAt(start, indent + comment + styleOf(source).eol);
}

/** Writes `refactor-ignore` above a smell, and above each copy of a clone. */
export function decline(finding: Finding, { read }: Snapshot, reason: string): Fix | Refusal {
  const oneLine = reason.replace(/[\s\p{Cc}]+/gu, ' ').replaceAll('*/', '* /');
  const words = `${IGNORE} ${ruleNameOf(finding.type)}: ${oneLine.trim()}`;
  const spans = [finding.span, ...(finding.type === 'duplicate_code' ? finding.others : [])];
  const changes: FileChange[] = [];
  for (const path of new Set(spans.map((span) => span.path))) {
    const source = parseSource(path, read(path) ?? '');
    if (isParseFailure(source)) return NO_PLACE;
    const edits = spans.filter((span) => span.path === path).map((span) => commentAbove(source, span, words));
    if (!edits.every((edit) => edit !== undefined)) return NO_PLACE;
    changes.push({ path, text: applyEdits(source.text, edits) });
  }
  return { kind: 'fix', pattern: DECLINE, risk: 'low', changes, names: [], summary: words };
}
