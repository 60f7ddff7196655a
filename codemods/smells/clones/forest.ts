import type { Span } from '../finding.js';
import { Column, Flag, ROW, type Fingerprint } from './layout.js';

export const NONE = -1;

/** Sibling units, from `first` to `last`. */
export interface Run {
  readonly first: number;
  readonly last: number;
}

/** The units of many files under one numbering. */
export class Forest {
  readonly count: number;
  readonly words: Uint16Array;
  private readonly rows: Int32Array;
  private readonly wordStarts: Int32Array;
  private readonly tokensBefore: Int32Array;
  private readonly fileIndexes: Int32Array;
  readonly fileStarts: number[] = [];

  constructor(readonly files: readonly Fingerprint[]) {
    this.count = files.reduce((sum, file) => sum + file.units.length, 0) / ROW;
    this.rows = new Int32Array(this.count * ROW);
    this.words = new Uint16Array(files.reduce((sum, file) => sum + file.words.length, 0));
    this.fileIndexes = new Int32Array(this.count);
    let [unit, word] = [0, 0];
    files.forEach((file, index) => {
      this.rows.set(file.units, unit * ROW);
      this.words.set(file.words, word);
      this.fileStarts.push(unit);
      this.fileIndexes.fill(index, unit, (unit += file.units.length / ROW));
      word += file.words.length;
    });
    this.wordStarts = this.runningTotals(Column.words);
    this.tokensBefore = this.runningTotals(Column.tokens);
  }

  private runningTotals(column: number): Int32Array {
    const { rows, count } = this;
    const totals = new Int32Array(count + 1);
    for (let unit = 0, total = 0; unit < count; unit++)
      totals[unit + 1] = total += rows[unit * ROW + column] ?? 0;
    return totals;
  }

  get(unit: number, column: number): number {
    return this.rows[unit * ROW + column] ?? 0;
  }

  is(unit: number, flag: number): boolean {
    return (this.get(unit, Column.flags) & flag) !== 0;
  }

  wordStart(unit: number): number {
    return this.wordStarts[unit] ?? 0;
  }

  /** The first unit that follows this one and is not nested in it. */
  after(unit: number): number {
    return unit + this.get(unit, Column.size);
  }

  parent(unit: number): number {
    const distance = this.get(unit, Column.parent);
    return distance === 0 ? NONE : unit - distance;
  }

  next(unit: number): number {
    const next = this.after(unit);
    const goesOn = next < this.count && !this.is(next, Flag.opensRun);
    return goesOn && this.parent(next) === this.parent(unit) ? next : NONE;
  }

  previous(unit: number): number {
    if (this.is(unit, Flag.opensRun)) return NONE;
    const parent = this.parent(unit);
    let previous = unit - 1;
    while (this.parent(previous) !== parent) previous = this.parent(previous);
    return previous;
  }

  /** The tokens of the units from `start` up to, and without, `end`. */
  tokensBetween(start: number, end: number): number {
    return (this.tokensBefore[end] ?? 0) - (this.tokensBefore[start] ?? 0);
  }

  tokens(first: number, last = first): number {
    return this.tokensBetween(first, this.after(last));
  }

  fileIndex(unit: number): number {
    return this.fileIndexes[unit] ?? 0;
  }

  private file(unit: number): Fingerprint {
    const file = this.files[this.fileIndex(unit)];
    if (!file) throw new RangeError(`no file holds unit ${unit}`);
    return file;
  }

  /** A function's signature counts as one line, however many it takes. */
  codeLines({ first, last }: Run): number {
    const lines = this.linesFrom(this.get(first, Column.startLine), last);
    if (!this.is(first, Flag.block)) return lines;
    const body =
      this.after(first) > first + 1 ? this.linesFrom(this.get(first + 1, Column.startLine), last) : 1;
    return Math.min(lines, body + 1);
  }

  private linesFrom(start: number, last: number): number {
    const marks = this.file(last).codeLines;
    const end = this.get(last, Column.endLine);
    let lines = 0;
    for (let line = start; line <= end; line++) lines += marks[line] ?? 0;
    return lines;
  }

  span({ first, last }: Run): Span {
    return {
      path: this.file(first).path,
      range: [this.get(first, Column.start), this.get(last, Column.end)],
      startLine: this.get(first, Column.startLine),
      endLine: this.get(last, Column.endLine),
    };
  }

  /** The name of the nearest function that is, or holds, this unit. */
  functionName(unit: number): string | undefined {
    const { names } = this.file(unit);
    const fileStart = this.fileStarts[this.fileIndex(unit)] ?? 0;
    for (let current = unit; current !== NONE; current = this.parent(current)) {
      const name = names[current - fileStart];
      if (name) return name;
    }
    return undefined;
  }
}
