import picocolors from 'picocolors';
import { printable } from './printable.js';

export type Colors = ReturnType<typeof picocolors.createColors>;
type Paint = (text: string) => string;

export interface Screen {
  /** Infinity where the text goes to a pipe or a file, so that each fact stays on one line. */
  readonly width: number;
  readonly color: boolean;
  readonly verbose: boolean;
}

/** A command in backticks, or a "before -> after", is never broken across lines. */
const UNBREAKABLE = /(?:`[^`\n]*`|\d+ -> |\S)+/g;

function wrap(text: string, width: number): string[] {
  if (text.length <= width) return [text];
  const lines: string[] = [];
  for (const word of text.match(UNBREAKABLE) ?? []) {
    const last = lines.at(-1);
    if (last === undefined || last.length + 1 + word.length > width) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines;
}

/** Collects wrapped, indented, coloured lines. Whatever it is given is shown as text, never obeyed. */
export class Page {
  readonly colors: Colors;
  private readonly lines: string[] = [];

  constructor(readonly screen: Screen) {
    this.colors = picocolors.createColors(screen.color);
  }

  /** `lead` starts the first line, and the others are indented to match. */
  paragraph(lead: string, text: string | undefined, paint: Paint = String): void {
    if (!text) return;
    const width = Math.max(this.screen.width - lead.length, 20);
    const lines = printable(text)
      .split('\n')
      .flatMap((line) => wrap(line, width));
    const indent = ' '.repeat(lead.length);
    lines.forEach((line, index) => this.lines.push(paint((index === 0 ? lead : indent) + line)));
  }

  /** Differently coloured parts on one line, or on more where they do not fit. A part is never broken. */
  row(lead: string, parts: readonly (readonly [text: string, paint: Paint])[]): void {
    let [line, used] = [lead, lead.length];
    for (const [index, [raw, paint]] of parts.filter(([text]) => text !== '').entries()) {
      const text = printable(raw).replaceAll('\n', '\\n');
      if (index > 0 && used + text.length > this.screen.width) {
        this.lines.push(line.trimEnd());
        [line, used] = [' '.repeat(lead.length), lead.length];
      }
      line += `${paint(text)}  `;
      used += text.length + 2;
    }
    this.lines.push(line.trimEnd());
  }

  /** Output and diffs keep their own line breaks. */
  verbatim(indent: string, lines: readonly string[], paint: Paint = String): void {
    for (const line of lines) this.lines.push(indent + paint(printable(line)));
  }

  /** A unified diff, in git's colours. */
  diff(indent: string, diff: string): void {
    const { green, red, cyan, bold } = this.colors;
    const paints: Record<string, Paint> = { '+': green, '-': red, '@': cyan };
    for (const line of diff.trimEnd().split(/\r?\n/)) {
      const isHeader = /^(--- "?a|\+\+\+ "?b|--- )\//.test(line);
      if (!line.startsWith('diff --git '))
        this.verbatim(indent, [line], isHeader ? bold : paints[line.charAt(0)]);
    }
  }

  gap(): void {
    if (this.lines.at(-1)) this.lines.push('');
  }

  toString(): string {
    return `${this.lines.join('\n').trimEnd()}\n`;
  }
}
