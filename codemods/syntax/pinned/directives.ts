import { isFunction, type Node, type Range } from '../ast.js';
import { isCast } from '../edit/casts.js';
import { conditionalBlocks } from '../edit/conditional.js';
import { lineAt, lineStart } from '../lines.js';
import type { Comment, Source } from '../source.js';
import { pathTo } from '../walk.js';
import { hold, type Hold, type Survey } from './survey.js';

// Directives, and the comments that act as such.

const COVERAGE = /^[\s*]*(?:istanbul|c8|v8|node:coverage)\s+(?:ignore\s+)?(\w+)(?:\s+(\d+))?/;
const FILE_PRAGMA = /@refresh\s|@ts-nocheck/;
/** React Compiler reads these on components and hooks, and applies them to all that is inside. */
const COMPILER_DIRECTIVES = new Set(['use no memo', 'use no forget', 'use memo', 'use forget']);

/** The directives of a function or a file, without their quotes. */
export function directivesOf(node: Node): string[] {
  const body = isFunction(node) ? node.body : node;
  if (body.type !== 'BlockStatement' && body.type !== 'Program') return [];
  const found: string[] = [];
  for (const statement of body.body) {
    if (statement.type !== 'ExpressionStatement' || !statement.directive) break;
    found.push(statement.directive);
  }
  return found;
}

/** The directives that a new component or hook needs, if it is made of this code. A plain function needs none. */
export function directivesAround(source: Source, range: Range): string[] {
  const functions = pathTo(source.program, range).filter(isFunction);
  return [...new Set(functions.flatMap(directivesOf))].filter((directive) =>
    COMPILER_DIRECTIVES.has(directive),
  );
}

/** A function is compiled by what it says of itself, and a file's directive or pragma covers that file alone. */
export function directives(survey: Survey): Hold[] {
  const { program, comments, text } = survey.source;
  const own = survey.all('ExpressionStatement').flatMap((statement) => {
    const fn = statement.directive ? statement.parent.parent : undefined;
    return fn ? [hold('text', statement, { range: [fn.range[0], fn.range[0] + 1] })] : [];
  });
  const isMarked =
    directivesOf(program).some(
      (directive) => COMPILER_DIRECTIVES.has(directive) || directive === 'worklet',
    ) || comments.some(({ value }) => FILE_PRAGMA.test(value));
  return isMarked ? [...own, hold('file', { range: [0, text.length] })] : own;
}

/** The outermost node that starts next after a comment. */
function nodeAfter(source: Source, comment: Comment): Node | undefined {
  const gap = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y;
  gap.lastIndex = comment.range[1];
  gap.test(source.text);
  const offset = gap.lastIndex;
  return pathTo(source.program, [offset, offset + 1]).find(
    (node) => node !== source.program && node.range[0] === offset,
  );
}

function ignoredBy(
  source: Source,
  comment: Comment,
  word: string,
  lines: string | undefined,
): Range | undefined {
  const from = comment.range[1];
  if (word === 'start' || word === 'disable') {
    const stop = source.comments.find(
      ({ value, range }) => range[0] > from && /^(stop|enable)$/.test(COVERAGE.exec(value)?.[1] ?? ''),
    );
    return [from, stop?.range[0] ?? source.text.length];
  }
  if (lines) return [from, lineStart(source, lineAt(source, from) + Number(lines) + 1) - 1];
  const node = nodeAfter(source, comment);
  if (node?.type === 'IfStatement' && word === 'if') return node.consequent.range;
  if (node?.type === 'IfStatement' && word === 'else') return node.alternate?.range;
  return word === 'next' ? node?.range : undefined;
}

export function coverageHints({ source }: Survey): Hold[] {
  return source.comments.flatMap((comment) => {
    const [, word, lines] = COVERAGE.exec(comment.value) ?? [];
    if (word === 'file') return [hold('file', { range: [0, source.text.length] })];
    const range = word && ignoredBy(source, comment, word, lines);
    return range ? [hold('guard', comment, { range })] : [];
  });
}

export function casts({ source }: Survey): Hold[] {
  return source.comments.filter(isCast).flatMap(({ range }) => {
    const gap = /^\s*\(/.exec(source.text.slice(range[1], range[1] + 200))?.[0];
    return gap ? [hold('text', { range: [range[0], range[1] + gap.length] })] : [];
  });
}

/** Each build has its own flow through a function with such a block, and the tree shows none of them. */
export function conditionalCode({ source }: Survey): Hold[] {
  return conditionalBlocks(source).map((range) => {
    const fn = pathTo(source.program, range).findLast(isFunction);
    return fn ? hold('text', fn) : hold('place', { range });
  });
}
