import { isFunction, type Node, type Range } from '../syntax/ast.js';
import { codeLines, isMarkupComment, lineAt, lineStart } from '../syntax/lines.js';
import type { Comment, Source } from '../syntax/source.js';
import { walk } from '../syntax/walk.js';
import { SMELL_TYPES, type SmellType } from './finding.js';

export const IGNORE = 'refactor-ignore';

/** The rules, up to the colon that starts the reason. It may be any line of a doc comment. */
const IGNORE_COMMENT = /^[\s*]*refactor-ignore[ \t]+([^:\r\n]+)/gm;
/** Any line that is meant as one: what sticks to the word, its rules, and the colon. */
const ATTEMPT = /^[ \t*]*refactor-ignore(-[\w-]*)?(?!\w)([^:\r\n]*)(:?)/gm;
/** A function inside one of these is not the one that a comment above them speaks of. */
const BODIES = new Set(['BlockStatement', 'ClassBody', 'ObjectExpression', 'SwitchStatement']);

/** Smells of `type` that start in `range` are declined for good. */
export interface Declined {
  readonly type: SmellType;
  readonly range: Range;
}

/** A comment, or a part of one, that switches nothing off. */
export interface InertIgnore {
  readonly line: number;
  /** As the end of a sentence about the comment. */
  readonly fault: string;
}

function typeNamed(word: string): SmellType | undefined {
  return SMELL_TYPES.find((type) => word.replaceAll('-', '_') === type);
}

function typesIn({ value }: Comment): SmellType[] {
  const words = [...value.matchAll(IGNORE_COMMENT)].flatMap(([, rules = '']) => rules.split(/[\s,/]+/));
  return SMELL_TYPES.filter((type) => words.some((word) => typeNamed(word) === type));
}

function nextLineOfCode(source: Source, { range }: Comment): Range {
  for (let line = lineAt(source, range[1] - 1) + 1; ; line++) {
    const whole: Range = [lineStart(source, line), lineStart(source, line + 1)];
    if (whole[0] === source.text.length || (codeLines(source, whole) > 0 && !isMarkupComment(source, line)))
      return whole;
  }
}

function outermostNodeOn({ program }: Source, [start, end]: Range): Node | undefined {
  let found: Node | undefined;
  walk(program, (node) => {
    if (node !== program && start <= node.range[0] && node.range[0] < end) found ??= node;
    return !found && node.range[0] < end && start < node.range[1];
  });
  return found;
}

/** Where the function that a declaration, member or call stands for begins, which may be below its decorators. */
function functionStartIn(node: Node): number | undefined {
  let start: number | undefined;
  walk(node, (inner) => {
    if (isFunction(inner)) start ??= inner.range[0] + 1;
    return start === undefined && !BODIES.has(inner.type) && inner.type !== 'Decorator';
  });
  return start;
}

/**
 * From `// refactor-ignore RULE: reason`. It covers the statement or function below it, except that a long
 * function inside an ignored one is still reported.
 */
export function declinedIn(source: Source): Declined[] {
  const comments = source.comments.filter(({ value }) => value.includes(IGNORE));
  return comments.flatMap((comment) => {
    const line = nextLineOfCode(source, comment);
    const node = outermostNodeOn(source, line);
    return typesIn(comment).map((type): Declined => {
      const end = node && (type === 'long_method' ? functionStartIn(node) : node.range[1]);
      return { type, range: [line[0], Math.max(line[1], end ?? 0)] };
    });
  });
}

function faultOf([, suffix, list = '', colon]: RegExpMatchArray): string | undefined {
  if (suffix) return `is written as ${IGNORE}${suffix}, which is not read`;
  const [rules = ''] = list.split(/\s-+\s/);
  const words = rules.match(/[^\s,]+/g) ?? [];
  const unknown = words.filter((word) => !word.split('/').some(typeNamed));
  if (words.length === 0) return 'names no rule';
  // With no colon, the words after a rule may be the reason.
  const mayBeReason = !colon && unknown.length < words.length && /[^\s,]\s+[^\s,]/.test(rules);
  return unknown.length === 0 || mayBeReason
    ? undefined
    : `names ${JSON.stringify(unknown[0])}, which is no rule`;
}

export function inertIgnoresIn(source: Source): InertIgnore[] {
  return source.comments
    .filter(({ value }) => value.includes(IGNORE))
    .flatMap(({ value, range }) =>
      [...value.matchAll(ATTEMPT)].flatMap((match) => {
        const fault = faultOf(match);
        return fault ? { line: lineAt(source, range[0] + '//'.length + match.index), fault } : [];
      }),
    );
}
