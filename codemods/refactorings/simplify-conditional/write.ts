import { isLoop, type Node, type Range } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { textOf, type Comment, type Source } from '../../syntax/source.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { fits, openBrace } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import {
  commentsIn,
  hasBlankLineAfter,
  hasBlankLineBefore,
  indentAt,
  isDirectiveComment,
  leadingComments,
  startsLine,
  withoutGuardSemicolon,
} from '../../syntax/edit/trivia.js';
import { armsOf, endOfBranch, ladderRange, type Body } from './arms.js';
import { isJumpOrThrow } from '../../syntax/flow/completion.js';
import { printHead } from './condition/render.js';
import type { Term } from './condition/terms.js';
import type { FileContext } from './step.js';

const JOINS_PREVIOUS_LINE = /^[([`+\-/<]/;

export function commentLines(source: Source, comments: readonly Comment[], indent: string): string[] {
  return comments.map(({ range }) => movedText(source, range, indent));
}

/** A body's comments and code, each entry to start a line at `indent`. */
export function bodyLines(source: Source, body: Body, indent: string, edits: readonly Edit[] = []): string[] {
  const code = movedText(source, body.range, indent, edits);
  return [...commentLines(source, body.notes, indent), ...(code === '' ? [] : [code])];
}

/** `{ … }` after a head that stands at `indent`. */
export function braced({ style }: FileContext, indent: string, lines: readonly string[]): string {
  const inner = lines.map((line) => style.eol + indent + style.indent + line).join('');
  const open = style.braceOnOwnLine ? openBrace(style, indent) : `${style.beforeBrace}{`;
  return `${open}${inner}${style.eol}${indent}}`;
}

/** An `if` that holds `lines`. A lone jump goes on the same line where the file does so. */
export function printIf(file: FileContext, indent: string, term: Term, lines: readonly string[]): string {
  const head = printHead(file, 'if', term, indent);
  const line = `${head} ${lines.join('\n')}`;
  const isLoneJump =
    /^(return|throw|break|continue)\b(?!.*\/[/*])/.test(lines[0] ?? '') && !line.includes('\n');
  const isShort = isLoneJump && !file.style.bracedGuards && fits(file.style, indent, line);
  return isShort ? line : head + braced(file, indent, lines);
}

/** The semicolon that a statement needs in front once the brace before it has gone. */
export function semicolonBefore({ source, style }: FileContext, statement: Node | undefined): Edit[] {
  const joins = statement && JOINS_PREVIOUS_LINE.test(textOf(source, statement));
  return joins && style.semi === '' ? [insertAt(statement.range[0], ';')] : [];
}

/** Whether the file sets an `if` that only leaves apart from the next statement by a blank line. */
export function spacesGuards(source: Source, statement: Node): boolean {
  let balance = 0;
  for (let node: Node | undefined = statement; node; node = node.parent) {
    const guards = (statementsOf(node.parent) ?? []).slice(0, -1).filter(isGuard);
    for (const { range } of guards) balance += hasBlankLineAfter(source, range[1]) ? 1 : -1;
  }
  const isSpaced =
    hasBlankLineBefore(source, statement.range[0]) || /\n\s*\n/.test(textOf(source, statement));
  return balance === 0 ? isSpaced : balance > 0;
}

function isGuard(node: Node): boolean {
  if (node.type !== 'IfStatement' || node.alternate) return false;
  return isJumpOrThrow(statementsOf(node.consequent)?.at(-1) ?? node.consequent);
}

/** The comments that end the lines of a ladder's branches without braces, and may be about its tests. */
function remarksOn(source: Source, statement: Node): Comment[] {
  const arms = statement.type === 'IfStatement' ? armsOf(source, statement) : [];
  return arms.flatMap(({ node }) => commentsIn(source, [node.range[1], endOfBranch(source, node)]));
}

/** Whether a comment that a tool reads is tied to a line of the statement's own, or to one of `others`. */
export function isPinned(source: Source, statement: Node, others: readonly Comment[] = []): boolean {
  return [...leadingComments(source, statement.range[0]), ...remarksOn(source, statement), ...others].some(
    isDirectiveComment,
  );
}

function endsLine(source: Source, offset: number): boolean {
  const end = source.text.indexOf('\n', offset);
  const rest: Range = [offset, end === -1 ? source.text.length : end];
  const code = textOf(source, { range: [offset, commentsIn(source, rest)[0]?.range[0] ?? rest[1]] });
  return code.trim() === '';
}

/** What a slot takes the place of. */
export function extentOf(source: Source, statement: Node): Range {
  return statement.type === 'IfStatement'
    ? ladderRange(source, statement)
    : withoutGuardSemicolon(source, statement.range);
}

/** Where several statements can take the place of one. */
export interface Slot {
  readonly indent: string;
  /** `end` is given when the statements after the old one are replaced as well. */
  fill(text: string, end?: number): Edit;
}

/** For the whole body of a loop or a branch that has no braces yet. */
export function slotInBraces(file: FileContext, statement: Node): Slot | undefined {
  const { source, style } = file;
  const owner = statement.parent ?? statement;
  const start = source.text.slice(0, statement.range[0]).trimEnd().length;
  const [, end] = extentOf(source, statement);
  if (!endsLine(source, end) || commentsIn(source, [owner.range[0], statement.range[0]]).length > 0)
    return undefined;
  const outer = indentAt(source, owner.range[0]);
  return {
    indent: outer + style.indent,
    fill: (text) => ({ range: [start, end], text: braced(file, outer, [text]) }),
  };
}

/** Undefined where the statement shares its lines with others, or is neither in a list nor a loop's whole body. */
export function slotOf(file: FileContext, statement: Node): Slot | undefined {
  const { source } = file;
  const [start, end] = extentOf(source, statement);
  const { parent } = statement;
  if (!parent || !endsLine(source, end)) return undefined;
  if (isLoop(parent)) return slotInBraces(file, statement);
  if (!statementsOf(parent) || !startsLine(source, start)) return undefined;
  return { indent: indentAt(source, start), fill: (text, until = end) => ({ range: [start, until], text }) };
}
