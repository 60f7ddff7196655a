import type { Range } from './ast.js';
import type { Source } from './source.js';

const lineStartsBySource = new WeakMap<Source, number[]>();
const codeLineTotals = new WeakMap<Source, Uint32Array>();

function lineStartsOf(source: Source): number[] {
  let starts = lineStartsBySource.get(source);
  if (!starts) {
    starts = [0];
    const lineEnd = /\r\n|[\n\r\u2028\u2029]/g;
    while (lineEnd.test(source.text)) starts.push(lineEnd.lastIndex);
    lineStartsBySource.set(source, starts);
  }
  return starts;
}

/** The line, counted from 1, that holds `offset`. */
export function lineAt(source: Source, offset: number): number {
  const starts = lineStartsOf(source);
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}

export function lineStart(source: Source, line: number): number {
  return lineStartsOf(source)[line - 1] ?? source.text.length;
}

/** Entry n is the number of code lines among the first n lines. */
function countCodeLines(source: Source): Uint32Array {
  const starts = lineStartsOf(source);
  const totals = new Uint32Array(starts.length + 1);
  const visible = /\S/g;
  let comment = 0;
  while (visible.test(source.text)) {
    const offset = visible.lastIndex - 1;
    while ((source.comments[comment]?.range[1] ?? Infinity) <= offset) comment++;
    const range = source.comments[comment]?.range;
    if (range && range[0] <= offset) {
      visible.lastIndex = range[1];
      continue;
    }
    const line = lineAt(source, offset);
    totals[line] = 1;
    visible.lastIndex = starts[line] ?? source.text.length;
  }
  for (let line = 1; line < totals.length; line++)
    totals[line] = (totals[line] ?? 0) + (totals[line - 1] ?? 0);
  return totals;
}

/** The lines that `range` touches, less those that are blank or hold only comments. */
export function codeLines(source: Source, range: Range): number {
  let totals = codeLineTotals.get(source);
  if (!totals) codeLineTotals.set(source, (totals = countCodeLines(source)));
  const last = lineAt(source, Math.max(range[0], range[1] - 1));
  return (totals[last] ?? 0) - (totals[lineAt(source, range[0]) - 1] ?? 0);
}
