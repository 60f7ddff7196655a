import type { Range } from '../ast.js';
import type { Comment, Source } from '../source.js';
import { commentsIn } from './trivia.js';

// A JSDoc cast is a comment and the parentheses that follow it. The tree shows neither.

export function isCast({ type, value }: Comment): boolean {
  return type === 'Block' && /^\*[\s*]*@(type|satisfies)\b/.test(value);
}

function skipSpace(text: string, from: number, step: 1 | -1): number {
  let offset = from;
  while (/\s/.test(text[offset] ?? '')) offset += step;
  return offset;
}

/** Where the cast starts whose parenthesis opens at this offset. */
function castBefore(source: Source, offset: number): number | undefined {
  if (source.text[offset] !== '(') return undefined;
  const last = skipSpace(source.text, offset - 1, -1);
  const [comment] = commentsIn(source, [last, last + 1]);
  return comment && isCast(comment) ? comment.range[0] : undefined;
}

/** An expression's range with the casts around it, and with the comment of a cast that it starts with. */
export function withCasts(source: Source, [from, end]: Range): Range {
  const start = castBefore(source, from) ?? from;
  const close = skipSpace(source.text, end, 1);
  const around =
    source.text[close] === ')' ? castBefore(source, skipSpace(source.text, start - 1, -1)) : undefined;
  return around === undefined ? [start, end] : withCasts(source, [around, close + 1]);
}
