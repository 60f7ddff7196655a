import { overlaps, type Node, type Range } from '../../syntax/ast.js';
import { isOneOf, type NodeType } from '../../syntax/kinds.js';
import { codeLines, lineAt } from '../../syntax/lines.js';
import { isCallee } from '../../syntax/paths.js';
import { pinAgainstReplacing } from '../../syntax/pinned/index.js';
import { scopesOf } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { nodesOf } from '../../syntax/walk.js';
import { followsNew, isReplaceable } from '../merge-duplicates/unify/positions.js';
import { lastLineOf, rangeOfLines, runOnLines, type Lines, type Run } from './regions.js';
import { whyNoRun } from './why-not.js';

/** The code that a user points at. */
export interface GivenCode {
  readonly lines: Lines;
  /** Just the expression within the lines that is written so. `…` stands for its middle. */
  readonly expression?: string;
}

/** They compute something, and give the same from inside a function. */
const COMPUTED: readonly NodeType[] = [
  'ArrayExpression',
  'BinaryExpression',
  'CallExpression',
  'ConditionalExpression',
  'LogicalExpression',
  'NewExpression',
  'ObjectExpression',
  'TemplateLiteral',
  'UnaryExpression',
];

/** Without the blank lines and comments at either end. Undefined where there is nothing else. */
function trimmed(source: Source, lines: Lines): Lines | undefined {
  const hasCode = (line: number): boolean => codeLines(source, rangeOfLines(source, [line, line])) > 0;
  let [first, last] = [lines[0], Math.min(lines[1], lineAt(source, source.text.trimEnd().length))];
  while (first <= last && !hasCode(first)) first++;
  while (first <= last && !hasCode(last)) last--;
  return first <= last ? [first, last] : undefined;
}

function isWrittenAs(text: string, pattern: string): boolean {
  const [code, ...ends] = [text, ...pattern.split('…')].map((each) => each.replace(/\s+/g, ''));
  const [head = '', tail] = ends;
  return tail === undefined ? code === head : !!code?.startsWith(head) && code.endsWith(ends.at(-1) ?? '');
}

/** A call can take its place: it is no callee, no target, no part of an optional chain, and no tool reads it. */
function givesOnlyValue(source: Source, node: Node): boolean {
  const isAwaited = node.parent?.type === 'AwaitExpression';
  return (
    isOneOf(node.type, COMPUTED) &&
    isReplaceable(node) &&
    !(isCallee(node) || followsNew(node) || isAwaited) &&
    !pinAgainstReplacing(source, node.range)
  );
}

/** A chosen expression, where other extractions have left it. */
export function runAt(source: Source, range: Range): Run | string {
  scopesOf(source);
  const found = nodesOf(source).find(
    (node) => node.range.join() === range.join() && givesOnlyValue(source, node),
  );
  return found ? [found] : 'The expression is gone.';
}

function expressionOn(source: Source, lines: Lines, expression: string): Run | string {
  const range = rangeOfLines(source, lines);
  scopesOf(source);
  const found = nodesOf(source).filter(
    (node) =>
      range[0] <= node.range[0] &&
      node.range[1] <= range[1] &&
      givesOnlyValue(source, node) &&
      isWrittenAs(textOf(source, node), expression),
  );
  const [outermost] = found;
  const quoted = JSON.stringify(expression);
  if (!outermost)
    return `They hold no whole expression ${quoted} that a call could replace. In a chain such as \`a && b && c\`, \`a && b\` is one and \`b && c\` is not.`;
  return found.every((node) => overlaps(node.range, outermost.range))
    ? [outermost]
    : `They hold ${quoted} more than once.`;
}

/** Gives the statements or the expression, or why there are none. */
export function runOf(source: Source, { lines, expression }: GivenCode): Run | string {
  const code = trimmed(source, lines);
  if (code && expression !== undefined) return expressionOn(source, code, expression);
  const run = code && runOnLines(source, code);
  if (run) return run;
  if (lines[1] > lastLineOf(source)) return `The file ends at line ${lastLineOf(source)}.`;
  return code ? whyNoRun(source, code) : 'They hold no code, only comments or blank lines.';
}
