import { contains, type TSESTree } from '../../../src/analysis/ast.js';
import type { Comment, Source } from '../../../src/analysis/source.js';
import { applyEdits, type Edit } from '../../edit/edits.js';
import { fits } from '../../edit/layout.js';
import { movedText } from '../../edit/move.js';
import type { Style } from '../../edit/style.js';
import { isEquality, type Group, type Leaf, type Term } from './terms.js';

/** The file's style, and how it breaks a long condition over lines. */
export interface ConditionStyle extends Style {
  /** `&& b` at the start of a line, rather than `a &&` at the end of one. */
  readonly operatorFirst: boolean;
  /** The first operand stays on the line of `if (`. */
  readonly hanging: boolean;
}

export interface Printer {
  readonly source: Source;
  readonly style: ConditionStyle;
  /** Changes to make inside the operands. */
  readonly replacements?: readonly Edit[];
}

const TIGHT = /^(Identifier|Literal|This|Member|Call|Chain|New|Unary|Template|Tagged|Meta|TSNonNull)/;
const LOOSE = /^(Assignment|Conditional|Sequence|Yield|Arrow|Logical|TSAs|TSSatisfies)/;

export function conditionStyle({ text }: Source, style: Style): ConditionStyle {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return {
    ...style,
    operatorFirst: count(/^[ \t]*(&&|\|\|)/gm) > count(/(&&|\|\|)[ \t]*\r?$/gm),
    hanging: count(/\bif \(.+((&&|\|\|)\r?$|\r?\n[ \t]*(&&|\|\|))/gm) > count(/\bif \(\r?$/gm),
  };
}

function flipEquality({ text }: Source, { left, operator, right }: TSESTree.BinaryExpression): Edit {
  const at = left.range[1] + text.slice(left.range[1], right.range[0]).lastIndexOf(operator);
  return { range: [at, at + 1], text: operator.startsWith('!') ? '=' : '!' };
}

function printLeaf(
  { source, replacements = [] }: Printer,
  leaf: Leaf,
  indent: string,
  isOperand: boolean,
): string {
  const { node, negated } = leaf;
  const flips = negated && isEquality(node) ? [flipEquality(source, node)] : [];
  const edits = [...flips, ...replacements.filter(({ range }) => contains(node.range, range))];
  const line = applyEdits(source.text, edits, node.range);
  const text = line.includes('\n') ? movedText(source, node.range, indent, edits) : line;
  if (negated && flips.length === 0) return TIGHT.test(node.type) ? `!${text}` : `!(${text})`;
  const wraps = isOperand
    ? leaf.parenthesised || LOOSE.test(node.type)
    : node.type === 'AssignmentExpression';
  return wraps ? `(${text})` : text;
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

function enclose(group: Group, text: string, isOperand: boolean): string {
  if (group.negated) return `!(${text})`;
  return isOperand ? `(${text})` : text;
}

function bareLine(printer: Printer, term: Term, indent: string, isOperand: boolean): string {
  if (term.kind === 'named') return term.negated ? `!${term.text}` : term.text;
  if (term.kind === 'leaf') return printLeaf(printer, term, indent, isOperand);
  const operands = term.terms.map((inner) => oneLine(printer, inner, indent, true));
  return enclose(term, operands.join(` ${term.operator} `), isOperand);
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
  return enclose(term, opensBlock ? style.eol + deeper + lines + style.eol + indent : lines, true);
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

/** `keyword (condition)`, for a line at `indent` that goes on with ` {`. */
export function printHead(printer: Printer, keyword: string, term: Term, indent: string): string {
  const { eol, hanging, indent: unit } = printer.style;
  const line = ifItFits(printer, term, indent, [`${keyword} (`, ') {']);
  if (line !== undefined) return `${keyword} (${line})`;
  if (hanging && !needsLines(term)) {
    return `${keyword} (${severalLines(printer, term, indent + (unit === '  ' ? '    ' : unit))})`;
  }
  return `${keyword} (${eol}${indent}${unit}${severalLines(printer, term, indent + unit)}${eol}${indent})`;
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

/** A condition inside a larger expression, between the given parts of its line. */
export function printInline(
  printer: Printer,
  term: Term,
  indent: string,
  around: readonly [string, string],
): string {
  const line = ifItFits(printer, term, indent, around);
  return line ?? severalLines(printer, term, around[0] === '' ? indent : indent + printer.style.indent);
}
