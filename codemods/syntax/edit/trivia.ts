import type { Range } from '../ast.js';
import { lineAt, lineStart } from '../lines.js';
import type { Comment, Source } from '../source.js';

/** Comments that a tool reads, and that only work next to their code. */
const DIRECTIVE =
  /^[\s*]*(@ts-|eslint|(istanbul|c8|v8|node:coverage) |(prettier|biome|oxlint|deno-lint)-|[@#]__|@(type|satisfies)\b|(webpack|turbopack)[A-Z]|@vite-ignore|svelte-ignore\b)/;

const NO_MORE_CODE = /^[ \t]*(\/\*((?!\*\/).)*\*\/[ \t]*)?(\/\/|\r?\n|$)/;

export function isDirectiveComment(comment: Comment): boolean {
  return DIRECTIVE.test(comment.value);
}

/** The indentation of the line that holds `offset`. */
export function indentAt(source: Source, offset: number): string {
  const start = lineStart(source, lineAt(source, offset));
  const indent = /[ \t]*/y;
  indent.lastIndex = start;
  return indent.exec(source.text)?.[0] ?? '';
}

/** True when only indentation stands before `offset` on its line. */
export function startsLine(source: Source, offset: number): boolean {
  return lineStart(source, lineAt(source, offset)) + indentAt(source, offset).length >= offset;
}

/** The index of the first comment that ends after `offset`. */
function commentIndexAt({ comments }: Source, offset: number): number {
  let [low, high] = [0, comments.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((comments[middle]?.range[1] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function commentsIn(source: Source, range: Range): Comment[] {
  return source.comments.slice(commentIndexAt(source, range[0]), commentIndexAt(source, range[1]));
}

/** The comments directly above `offset`: not parted from it by a blank line, and not trailing earlier code. */
export function leadingComments(source: Source, offset: number): Comment[] {
  const found: Comment[] = [];
  let edge = offset;
  for (let index = commentIndexAt(source, offset) - 1; ; index--) {
    const comment = source.comments[index];
    if (!comment || !/^[ \t]*(\r?\n)?[ \t]*$/.test(source.text.slice(comment.range[1], edge))) break;
    found.unshift(comment);
    edge = comment.range[0];
  }
  const first = found.findIndex(
    ({ range }) => startsLine(source, range[0]) && !source.text.startsWith('#!', range[0]),
  );
  return first === -1 ? [] : found.slice(first);
}

/** A range widened over the comments above it and those that end its last line. */
export function withComments(source: Source, range: Range): Range {
  let end = range[1];
  for (let index = commentIndexAt(source, end); ; index++) {
    const comment = source.comments[index];
    if (!comment || !/^[ \t]*$/.test(source.text.slice(end, comment.range[0]))) break;
    end = comment.range[1];
  }
  const endsLine = /^[ \t]*(\r?\n|$)/.test(source.text.slice(end, end + 200));
  return [leadingComments(source, range[0])[0]?.range[0] ?? range[0], endsLine ? end : range[1]];
}

/**
 * A statement's range without the semicolon that guards the next line in `a\n;[b] = c`,
 * which the parser gives to `a`. One with no code after it guards nothing, and may be the whole body of a loop.
 */
export function withoutGuardSemicolon(source: Source, range: Range): Range {
  const last = range[1] - 1;
  if (source.text[last] !== ';' || !startsLine(source, last) || last === range[0]) return range;
  if (NO_MORE_CODE.test(source.text.slice(range[1], range[1] + 200))) return range;
  let end = last;
  for (;;) {
    while (/\s/.test(source.text[end - 1] ?? '')) end--;
    const comment = source.comments[commentIndexAt(source, end - 1)];
    if (comment?.range[1] !== end) return [range[0], end];
    end = comment.range[0];
  }
}

/** Where a statement starts, with the semicolon that guards it in `;[b] = c`. */
export function startWithGuard(source: Source, start: number): number {
  return source.text[start - 1] === ';' && startsLine(source, start - 1) ? start - 1 : start;
}

/** The offsets of `char` within a stretch of the text that holds only punctuation, keywords and comments. */
export function offsetsOf(source: Source, char: string, range: Range): number[] {
  const comments = commentsIn(source, range);
  const offsets: number[] = [];
  for (let at = range[0]; at < range[1]; at++) {
    const isCode = !comments.some((comment) => comment.range[0] <= at && at < comment.range[1]);
    if (isCode && source.text[at] === char) offsets.push(at);
  }
  return offsets;
}

/** The text from the next token on. */
export function codeAfter({ text }: Source, offset: number): string {
  return text.slice(offset).replace(/^(\s|\/\/.*|\/\*[^]*?\*\/)*/, '');
}

export function hasBlankLineBefore(source: Source, offset: number): boolean {
  return /\n[ \t]*\r?\n[ \t]*$/.test(source.text.slice(Math.max(0, offset - 200), offset));
}

export function hasBlankLineAfter(source: Source, offset: number): boolean {
  return /^[ \t]*\r?\n[ \t]*\r?\n/.test(source.text.slice(offset, offset + 200));
}

/** What to delete to take a range out: its whole lines where it has them to itself, leaving no double blank line. */
export function removalRange(source: Source, range: Range): Range {
  const { text } = source;
  const rest = /^[ \t]*\r?\n/.exec(text.slice(range[1], range[1] + 200))?.[0];
  if (rest === undefined || !startsLine(source, range[0])) return range;
  const [start, end] = [lineStart(source, lineAt(source, range[0])), range[1] + rest.length];
  const [before, after] = [text.slice(Math.max(0, start - 200), start), text.slice(end, end + 200)];
  const blankAbove = /\n([ \t]*\r?\n)$/.exec(before)?.[1];
  const blankBelow = /^[ \t]*\r?\n/.exec(after)?.[0];
  if (blankBelow && (blankAbove || /(^|\{[ \t]*\r?\n)$/.test(before)))
    return [start, end + blankBelow.length];
  return blankAbove && /^[ \t]*(\}|$)/.test(after) ? [start - blankAbove.length, end] : [start, end];
}

/** Whether a comment or a blank line sets the code at `offset` apart from what is above it. */
export function startsParagraph(source: Source, offset: number): boolean {
  return leadingComments(source, offset).length > 0 || hasBlankLineBefore(source, offset);
}

const NAMED_STEP = /^[\s*]*((step|pass|phase|part) \d+|(first|second|third) (pass|phase|step))\b/i;

/** As in `// 2. Update imports`, `// Step 3` and `// Second pass`. */
export function isStepNumber({ value }: Comment): boolean {
  return NAMED_STEP.test(value) || /^[\s*]*(\d+(\.\d+)*[.):#](\s|$)|\d+(\.\d+)+(\s*$| [A-Z]))/.test(value);
}

/** Comments that speak for the whole file, and that tools look for at its top. */
export const FILE_COMMENT = new RegExp(
  [
    /@(jsx\w*|(no)?flow|ts-(no)?check|ts-self-types|license|file\w*|module|format|preserve|refresh|OnlyCurrentDoc)\b/,
    /@(jest|vitest)-environment\b|copyright|==\/User(Script|Style)==|\bignore[ -](file|all)\b/,
    /^\s*((es|ox)lint-(disable|env)\s|tslint:disable(?!-)|(es|js)[hl]int\s|globals?\s|\/\s*<reference)/,
    // The manifest of a Sprockets bundle.
    /(^|\*)=\s*(require|include|depend_on|link|stub)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
