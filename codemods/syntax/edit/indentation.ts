import type { Source } from '../source.js';
import { styleOf } from './style.js';

/** The likeliest first. */
const TAB_WIDTHS = [4, 2, 8];

const tabWidths = new WeakMap<Source, number>();

function columnAfter(indent: string, tab: number): number {
  return [...indent].reduce(
    (column, char) => (char === '\t' ? column + tab - (column % tab) : column + 1),
    0,
  );
}

/** The width at which the most lines stand where their brackets put them, beside a line that is indented the other way. */
function detectTabWidth({ text }: Source): number {
  const lines = [...text.matchAll(/^([ \t]*)(\S.*)/gm)].map(([, indent = '', code = '']) => ({
    indent,
    code,
  }));
  const agreement = (tab: number): number =>
    lines.filter(({ indent, code }, index) => {
      const above = lines[index - 1];
      if (!above) return false;
      const step = Number(/[{([]\s*$/.test(above.code)) - Number(/^[})\]]/.test(code));
      return Math.sign(columnAfter(indent, tab) - columnAfter(above.indent, tab)) === step;
    }).length;
  const scores = TAB_WIDTHS.map(agreement);
  return TAB_WIDTHS[scores.indexOf(Math.max(...scores))] ?? 4;
}

function tabWidthOf(source: Source): number {
  const width = tabWidths.get(source) ?? detectTabWidth(source);
  tabWidths.set(source, width);
  return width;
}

/** Whether a line's own indentation can follow `to` as it followed `from`. After tabs, spaces may align. */
function carriesOver(own: string, from: string, to: string): boolean {
  if (own.includes('\t')) return !to.includes(' ');
  return own === '' || !(from.endsWith(' ') && to.endsWith('\t'));
}

/** The indentation of a line, once the code that it is part of has moved `from` one indentation `to` another. */
export function reindented(source: Source, old: string, from: string, to: string): string {
  const own = old.slice(from.length);
  if (old.startsWith(from) && carriesOver(own, from, to)) return to + own;
  if (from.startsWith(old)) return to.slice(0, old.length);
  const tab = tabWidthOf(source);
  const depth = Math.max(0, columnAfter(old, tab) - columnAfter(from, tab));
  const tabs = (to || styleOf(source).indent).endsWith('\t') ? Math.floor(depth / tab) : 0;
  return to + '\t'.repeat(tabs) + ' '.repeat(depth - tabs * tab);
}
