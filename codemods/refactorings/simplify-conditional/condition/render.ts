import { contains, type Range, type TSESTree } from '../../../syntax/ast.js';
import { isOneOf, type NodeType } from '../../../syntax/kinds.js';
import type { Comment, Source } from '../../../syntax/source.js';
import { applyEdits, insertAt, type Edit } from '../../../syntax/edit/edits.js';
import { fits } from '../../../syntax/edit/layout.js';
import { movedText } from '../../../syntax/edit/move.js';
import { commentsIn } from '../../../syntax/edit/trivia.js';
import type { ConditionStyle } from './style.js';
import { isCastWhole, isEquality, type Group, type Leaf, type Term } from './terms.js';

export interface Printer {
  readonly source: Source;
  readonly style: ConditionStyle;
  /** Changes to make inside the operands. */
  readonly replacements?: readonly Edit[];
}

const TIGHT: readonly NodeType[] = [
  'CallExpression',
  'ChainExpression',
  'Identifier',
  'Literal',
  'MemberExpression',
  'MetaProperty',
  'NewExpression',
  'TaggedTemplateExpression',
  'TemplateElement',
  'TemplateLiteral',
  'ThisExpression',
  'UnaryExpression',
  'TSNonNullExpression',
];
const LOOSE: readonly NodeType[] = [
  'ArrowFunctionExpression',
  'AssignmentExpression',
  'AssignmentPattern',
  'ConditionalExpression',
  'LogicalExpression',
  'SequenceExpression',
  'YieldExpression',
  'TSAsExpression',
  'TSAsyncKeyword',
  'TSSatisfiesExpression',
];

function bracket({ pad }: ConditionStyle, text: string): string {
  return /^\r?\n/.test(text) ? `(${text})` : `(${pad}${text}${pad})`;
}

function flipEquality(source: Source, { left, operator, right }: TSESTree.BinaryExpression): Edit {
  let at = source.text.indexOf(operator, left.range[1]);
  for (const { range } of commentsIn(source, [left.range[1], right.range[0]]))
    if (range[0] < at && at < range[1]) at = source.text.indexOf(operator, range[1]);
  return { range: [at, at + 1], text: operator.startsWith('!') ? '=' : '!' };
}

/** The edits that turn a comparison into its opposite, if any do. */
function oppositeOf({ source, style }: Printer, leaf: Leaf): Edit[] {
  const [{ node }, emptiness] = [leaf, leaf.emptiness?.()];
  const [start, end] = node.range;
  if (!emptiness) return isEquality(node) ? [flipEquality(source, node)] : [];
  const comparison: Range = [source.text.lastIndexOf('>', end - 1), end];
  if (emptiness === 'zero') return [{ range: comparison, text: '=== 0' }];
  const count = source.text.slice(start, comparison[0]).trimEnd();
  return [insertAt(start, `!${style.afterNot}`), { range: [start + count.length, end], text: '' }];
}

function printLeaf(printer: Printer, leaf: Leaf, indent: string, isOperand: boolean): string {
  const { source, style, replacements = [] } = printer;
  const { node, negated, range: whole } = leaf;
  const flips = negated ? oppositeOf(printer, leaf) : [];
  const edits = [...flips, ...replacements.filter(({ range }) => contains(node.range, range))];
  const line = applyEdits(source.text, edits, whole);
  const text = line.includes('\n') ? movedText(source, whole, indent, edits) : line;
  if (negated && flips.length === 0)
    return `!${style.afterNot}${isOneOf(node.type, TIGHT) || isCastWhole(leaf) ? text : bracket(style, text)}`;
  if (isCastWhole(leaf)) return text;
  const wraps = isOperand
    ? leaf.parenthesised || isOneOf(node.type, LOOSE)
    : node.type === 'AssignmentExpression';
  return wraps ? bracket(style, text) : text;
}

function commentsText({ source }: Printer, comments: readonly Comment[], indent: string): string[] {
  return comments.map(({ range }) => movedText(source, range, indent));
}

function needsLines(term: Term): boolean {
  const isLine = [...term.before, ...term.after].some(
    ({ type, value }) => type === 'Line' || /\n|ignore/.test(value),
  );
  return isLine || (term.kind === 'group' && term.terms.some(needsLines));
}

function enclose(style: ConditionStyle, group: Group, text: string, isOperand: boolean): string {
  if (group.negated) return `!${style.afterNot}${bracket(style, text)}`;
  return isOperand ? bracket(style, text) : text;
}

function bareLine(printer: Printer, term: Term, indent: string, isOperand: boolean): string {
  if (term.kind === 'named') return term.negated ? `!${printer.style.afterNot}${term.text}` : term.text;
  if (term.kind === 'leaf') return printLeaf(printer, term, indent, isOperand);
  const operands = term.terms.map((inner) => oneLine(printer, inner, indent, true));
  return enclose(printer.style, term, operands.join(` ${term.operator} `), isOperand);
}

function oneLine(printer: Printer, term: Term, indent: string, isOperand = false): string {
  const [before, after] = [
    commentsText(printer, term.before, indent),
    commentsText(printer, term.after, indent),
  ];
  return [...before, bareLine(printer, term, indent, isOperand), ...after].join(' ');
}

function bareLines(printer: Printer, term: Term, indent: string, isOperand: boolean): string {
  const { style } = printer;
  if (term.kind !== 'group') return bareLine(printer, term, indent, isOperand);
  if (!isOperand && !term.negated) return operandLines(printer, term, indent);
  const line = bareLine(printer, term, indent, isOperand);
  if (!term.terms.some(needsLines) && !line.includes('\n') && fits(style, indent, `${line} &&`)) return line;
  const deeper = indent + style.indent;
  const lines = operandLines(printer, term, deeper);
  const opensBlock = term.negated || term.terms.some(needsLines);
  return enclose(style, term, opensBlock ? style.eol + deeper + lines + style.eol + indent : lines, true);
}

function commented(printer: Printer, term: Term, indent: string, line: string): string {
  const above = commentsText(printer, term.before, indent);
  const trailed = [line, ...commentsText(printer, term.after, indent)].join(' ');
  return [...above, trailed].join(printer.style.eol + indent);
}

function operandLines(printer: Printer, { terms, operator }: Group, indent: string): string {
  const { eol, operatorFirst } = printer.style;
  const lines = terms.map((term, index) => {
    const head = operatorFirst && index > 0 ? `${operator} ` : '';
    const tail = !operatorFirst && index < terms.length - 1 ? ` ${operator}` : '';
    const line = head + bareLines(printer, term, indent, true);
    const isLabelled = term.after.every(({ type }) => type === 'Block');
    return isLabelled
      ? commented(printer, term, indent, line) + tail
      : commented(printer, term, indent, line + tail);
  });
  return lines.join(eol + indent);
}

function severalLines(printer: Printer, term: Term, indent: string): string {
  return commented(printer, term, indent, bareLines(printer, term, indent, false));
}

function ifItFits(
  printer: Printer,
  term: Term,
  indent: string,
  around: readonly [string, string],
): string | undefined {
  if (needsLines(term)) return undefined;
  const line = oneLine(printer, term, indent);
  const isFlat = term.kind !== 'group' || !line.includes('\n');
  return isFlat && fits(printer.style, indent, around[0] + line + around[1]) ? line : undefined;
}

/** `(condition)`, for a line at `indent` that starts with `keyword` and goes on with ` {`. */
export function printTest(printer: Printer, keyword: string, term: Term, indent: string): string {
  const { eol, hanging, pad, indent: unit } = printer.style;
  const line = ifItFits(printer, term, indent, [`${keyword} (${pad}`, `${pad}) {`]);
  if (line !== undefined) return `(${pad}${line}${pad})`;
  if (hanging && !needsLines(term)) {
    return `(${pad}${severalLines(printer, term, indent + (unit === '  ' ? '    ' : unit))}${pad})`;
  }
  return `(${eol}${indent}${unit}${severalLines(printer, term, indent + unit)}${eol}${indent})`;
}

export function printHead(printer: Printer, keyword: string, term: Term, indent: string): string {
  return keyword + printer.style.afterKeyword + printTest(printer, keyword, term, indent);
}

/** A whole statement that starts with `lead`, such as `return` or `const isOpen =`. */
export function printStatement(printer: Printer, lead: string, term: Term, indent: string): string {
  const { eol, semi, indent: unit } = printer.style;
  const line = ifItFits(printer, term, indent, [`${lead} `, semi]);
  if (line !== undefined) return `${lead} ${line}${semi}`;
  const deeper = indent + unit;
  if (lead === 'return' || needsLines(term)) {
    return `${lead} (${eol}${deeper}${severalLines(printer, term, deeper)}${eol}${indent})${semi}`;
  }
  const lines = ifItFits(printer, term, deeper, ['', semi]) ?? severalLines(printer, term, deeper);
  return `${lead}${eol}${deeper}${lines}${semi}`;
}

/** Such a comment would part the condition from a `return` before it, or take in the code after it. */
function hasCommentAtEdge(term: Term): boolean {
  const operands = term.kind === 'group' && !term.negated ? term.terms : [];
  const [first = term, last = term] = [operands[0], operands.at(-1)];
  const endsLine = [...term.after, ...last.after].some(({ type }) => type === 'Line');
  return endsLine || term.before.length + first.before.length > 0;
}

/** A condition inside a larger expression, between the given parts of its line. */
export function printInline(
  printer: Printer,
  term: Term,
  indent: string,
  around: readonly [string, string],
): string {
  const line = ifItFits(printer, term, indent, around);
  if (line !== undefined) return line;
  const { eol, indent: unit } = printer.style;
  if (hasCommentAtEdge(term))
    return `(${eol}${indent}${unit}${severalLines(printer, term, indent + unit)}${eol}${indent})`;
  return severalLines(printer, term, around[0] === '' ? indent : indent + unit);
}
