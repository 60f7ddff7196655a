import { diffLines } from 'diff';
import type { Range } from '../../../codemods/syntax/ast.js';
import { lineAt, lineStart } from '../../../codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import type { Source } from '../../../codemods/syntax/source.js';
import { changedLines } from '../workspace/changed-lines.js';
import { formatterFor, type Formatter } from './formatters.js';

/** The rest of a statement's line, and the blank lines after it. */
const PARAGRAPH_END = /[^\S\n]*(?:\/\/.*)?\r?\n(?:[^\S\n]*\n)+/y;

/** `formatted` where it differs from `text` on one of these lines, and `text` elsewhere. */
function mergeAt(lines: ReadonlySet<number>, text: string, formatted: string): string {
  let [merged, line] = ['', 1];
  let takeNext: boolean | undefined;
  for (const { value, count, added, removed } of diffLines(text, formatted)) {
    const touched = Array.from({ length: count }, (_, at) => line + at).some((number) => lines.has(number));
    const isUsed = added ? (takeNext ?? lines.has(line)) : !(removed && touched);
    if (isUsed) merged += value;
    takeNext = removed ? touched : undefined;
    if (!added) line += count;
  }
  return merged;
}

/** The file, cut at the blank lines between its statements. No part affects how another is formatted. */
function paragraphsOf({ text, program }: Source): Range[] {
  const cuts = program.body.slice(0, -1).flatMap(({ range }) => {
    PARAGRAPH_END.lastIndex = range[1];
    return PARAGRAPH_END.test(text) ? [PARAGRAPH_END.lastIndex] : [];
  });
  return [0, ...cuts].map((start, index) => [start, cuts[index] ?? text.length]);
}

/** Formats what a change touches with the project's own formatter. Without one, or on any doubt, it does nothing. */
export class ProjectFormatter {
  private readonly formatters = new Map<string, Promise<Formatter | undefined>>();
  /** By path: whether the first text seen there was formatted. Changes keep it so. */
  private readonly tidy = new Map<string, boolean>();

  constructor(private readonly root: string) {}

  async format(path: string, before: string | undefined, after: string): Promise<string> {
    try {
      if (!this.formatters.has(path))
        this.formatters.set(path, formatterFor(this.root, path, before ?? after));
      const formatter = await this.formatters.get(path);
      if (!formatter) return after;
      if (before === undefined) return await formatter.format(after);
      const isTidy = async (): Promise<boolean> => {
        if (!this.tidy.has(path)) this.tidy.set(path, (await formatter.format(before)) === before);
        return this.tidy.get(path) === true;
      };
      return await formatParts(formatter, { path, before, after }, isTidy);
    } catch {
      return after;
    }
  }
}

/** A paragraph at a time where the formatter allows it, so that the cost is that of the change and not of the file. */
async function formatParts(
  formatter: Formatter,
  { path, before, after }: { path: string; before: string; after: string },
  isTidy: () => Promise<boolean>,
): Promise<string> {
  const source = parseSource(path, after);
  if (isParseFailure(source)) return after;
  const { added, afterGaps } = changedLines(before, after);
  const touched = [...added, ...afterGaps, ...afterGaps.map((line) => Math.max(1, line - 1))];
  const starts = touched.map((line) => lineStart(source, line));
  let result = '';
  for (const [start, end] of formatter.takesParts ? paragraphsOf(source) : [[0, after.length] as const]) {
    const text = after.slice(start, end);
    if (!starts.some((offset) => start <= offset && offset < end)) {
      result += text;
      continue;
    }
    const gap = end < after.length ? (/\r?\n$/.exec(text)?.[0] ?? '') : '';
    const format = async (input: string): Promise<string> => (await formatter.format(input)) + gap;
    const own = new Set(added.map((line) => line - lineAt(source, start) + 1));
    result += await formatLines(format, text, own, isTidy);
  }
  return result;
}

async function formatLines(
  format: Formatter['format'],
  text: string,
  lines: ReadonlySet<number>,
  isTidy: () => Promise<boolean>,
): Promise<string> {
  const formatted = await format(text);
  const merged = formatted === text ? text : mergeAt(lines, text, formatted);
  if (merged === formatted || (await isTidy())) return formatted;
  // Half of a re-wrapped expression could mean something else; the same program formats the same.
  return (await format(merged)) === formatted ? merged : text;
}
