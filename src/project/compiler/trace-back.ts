import type { Range } from '../../../codemods/syntax/range.js';

interface Line {
  /** Without the space around it, and the comma or semicolon that ends it. */
  readonly code: string;
  /** The offset of `code`. */
  readonly start: number;
}

/** A line that agrees with another this far in both directions is told apart no better by looking further. */
const CONTEXT_LINES = 40;

function linesOf(text: string): Line[] {
  return [...text.matchAll(/\S(?:.*\S)?/g)].map(({ 0: code, index }) => ({
    code: code.replace(/[,;]$/, ''),
    start: index,
  }));
}

/** A text, ready to be searched for the lines of a later version. */
export class LineIndex {
  readonly lines: readonly Line[];
  private readonly places = new Map<string, number[]>();

  constructor(readonly text: string) {
    this.lines = linesOf(text);
    for (const [at, { code }] of this.lines.entries()) {
      const places = this.places.get(code);
      if (places) places.push(at);
      else this.places.set(code, [at]);
    }
  }

  /** Where code that has at most been moved or indented stood in this text. Undefined unless that is beyond doubt. */
  traceBack(later: LineIndex, [start, end]: Range): Range | undefined {
    if (later.text === this.text) return [start, end];
    const [first, last] = [start, end - 1].map((offset) =>
      later.lines.findLastIndex((line) => line.start <= offset),
    );
    const origin = first === undefined ? undefined : this.originOf(later, first);
    if (first === undefined || last === undefined || origin === undefined) return undefined;
    if (this.agreement(origin, later, first, 1, last - first) < last - first) return undefined;
    const shift = (line: number): number =>
      (this.lines[origin + line - first]?.start ?? 0) - (later.lines[line]?.start ?? 0);
    return [start + shift(first), end + shift(last)];
  }

  private originOf(later: LineIndex, line: number): number | undefined {
    const code = later.lines[line]?.code ?? '';
    const places = this.places.get(code) ?? [];
    if (places.length === 1 && later.places.get(code)?.length === 1) return places[0];
    const [best, next] = places
      .map((place) => ({
        place,
        score: this.agreement(place, later, line, 1) + this.agreement(place, later, line, -1),
      }))
      .sort((a, b) => b.score - a.score);
    // One neighbour in common may be no more than a closing brace.
    return best && best.score > Math.max(1, next?.score ?? 0) ? best.place : undefined;
  }

  /** For how many lines the two texts go on alike. */
  private agreement(
    own: number,
    later: LineIndex,
    theirs: number,
    step: 1 | -1,
    most = CONTEXT_LINES,
  ): number {
    let count = 0;
    while (count < most) {
      const distance = (count + 1) * step;
      const line = this.lines[own + distance];
      if (!line || line.code !== later.lines[theirs + distance]?.code) break;
      count++;
    }
    return count;
  }
}
