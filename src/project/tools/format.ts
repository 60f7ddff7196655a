import { diffLines } from 'diff';
import type { Range } from '../../../codemods/syntax/ast.js';
import { lineAt, lineStart } from '../../../codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import type { Source } from '../../../codemods/syntax/source.js';
import { changedLines } from '../workspace/changed-lines.js';
import { formatterFor, type Formatter } from './formatters.js';
import { withTemplates } from './keep-meaning.js';

interface TextEdit {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** The rest of a statement's line, and the blank lines after it. */
const PARAGRAPH_END = /[^\S\n]*(?:\/\/.*)?\n(?:[^\S\n]*\n)+/y;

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

function withLf(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** `formatted`, which has LFs. A line that stayed ends as it does in `text`, and any other as the one before it. */
function withLineEndsOf(text: string, formatted: string): string {
  if (!text.includes('\r')) return formatted;
  const ends = text.match(/\r\n?|\n/g) ?? [];
  let [result, line] = ['', 0];
  for (const { value, count, added, removed } of diffLines(withLf(text), formatted)) {
    if (removed) line += count;
    else result += value.replace(/\n/g, () => ends[added ? line - 1 : line++] ?? ends[0] ?? '\n');
  }
  return result;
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
        this.formatters.set(
          path,
          formatterFor(this.root, path, before === undefined ? after : withLf(before)),
        );
      const formatter = await this.formatters.get(path);
      if (!formatter) return after;
      if (before === undefined) return withTemplates(path, after, await formatter.format(after), true);
      // A checkout may have other line ends than the formatter writes, as it does under `core.autocrlf`.
      const edit = { path, before: withLf(before), after: withLf(after) };
      const format = async (text: string): Promise<string> => withLf(await formatter.format(text));
      return withLineEndsOf(after, await this.formatEdit({ ...formatter, format }, edit));
    } catch {
      return after;
    }
  }

  private async formatEdit(formatter: Formatter, edit: TextEdit): Promise<string> {
    const { path, before, after } = edit;
    const isTidy = async (): Promise<boolean> => {
      if (!this.tidy.has(path)) this.tidy.set(path, (await formatter.format(before)) === before);
      return this.tidy.get(path) === true;
    };
    const formatted = await formatParts(formatter, edit, isTidy);
    const kept = withTemplates(path, after, formatted, false);
    // In a tidy file, it is the formatter that has laid out the `html` and `css` templates.
    return kept === formatted || (await isTidy()) ? formatted : kept;
  }
}

/** A paragraph at a time where the formatter allows it, so that the cost is that of the change and not of the file. */
async function formatParts(
  formatter: Formatter,
  { path, before, after }: TextEdit,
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
    const gap = end < after.length ? '\n' : '';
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
