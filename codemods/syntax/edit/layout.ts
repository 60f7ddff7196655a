import type { Style } from './style.js';

/** A bracketed list with what stands around it on its line: `open` ends with the bracket, `close` starts with one. */
export interface List {
  readonly open: string;
  readonly items: readonly string[];
  readonly close: string;
  /** Defaults to a comma. */
  readonly separator?: string;
}

export function fits(style: Style, indent: string, text: string): boolean {
  return (indent + text).split('\n').every((line) => line.trimEnd().length <= style.width);
}

export function inline(style: Style, { open, items, close, separator = ',' }: List): string {
  const isPadded = open.endsWith('{') ? style.bracketSpacing : open.endsWith('(') && style.parenSpacing;
  const pad = isPadded && items.length > 0 ? ' ' : '';
  return open + pad + items.join(`${separator} `) + pad + close;
}

export function onePerLine(
  style: Style,
  indent: string,
  { open, items, close, separator = ',' }: List,
): string {
  const trailing = open.endsWith('(')
    ? style.trailingArgumentComma
    : style.trailingComma && !open.endsWith('<');
  const between = separator === ';' ? style.semi : separator;
  const lines = items.map((item, index) => {
    const isLast = index === items.length - 1 && separator === ',';
    return `${style.eol}${indent}${style.indent}${item}${isLast && !trailing ? '' : between}`;
  });
  return `${open}${lines.join('')}${style.eol}${indent}${close}`;
}

/** On one line where that fits at `indent`, else one item a line. */
export function layOut(style: Style, indent: string, list: List): string {
  const line = inline(style, list);
  const isFlat = !list.items.some((item) => item.includes('\n'));
  return list.items.length === 0 || (isFlat && fits(style, indent, line))
    ? line
    : onePerLine(style, indent, list);
}

/** `{ a, b }`, or `{ a: a, b: b }` in ES5. Entries that hold a colon are taken as written. */
export function objectEntries(style: Style, names: readonly string[]): string[] {
  return names.map((name) => (style.modern || name.includes(':') ? name : `${name}: ${name}`));
}

/** What follows a head such as `if (a)` to open its block. */
export function openBrace(style: Style, indent: string): string {
  return style.braceOnOwnLine ? `${style.eol}${indent}{` : ' {';
}

/** `head { … }` with one statement a line. Lines after a statement's first must already be indented. */
export function block(style: Style, indent: string, head: string, statements: readonly string[]): string {
  const body = statements.map((text) =>
    text === '' ? style.eol : `${style.eol}${indent}${style.indent}${text}`,
  );
  return `${head}${openBrace(style, indent)}${body.join('')}${style.eol}${indent}}`;
}

/** `if (test) jump`, braced as the file would. `jump` is a whole statement. */
export function guard(style: Style, indent: string, test: string, jump: string): string {
  const head = inline(style, { open: 'if (', items: [style.parenSpacing ? test.trim() : test], close: ')' });
  const line = `${head} ${jump}`;
  const isShort = !style.bracedGuards && !line.includes('\n') && fits(style, indent, line);
  return isShort ? line : block(style, indent, head, [jump]);
}

export function quoted(style: Style, text: string): string {
  return (
    style.quote + text.replaceAll('\\', '\\\\').replaceAll(style.quote, `\\${style.quote}`) + style.quote
  );
}
