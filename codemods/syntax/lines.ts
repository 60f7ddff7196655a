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

/** Entry n is 1 when line n holds code. */
function markCodeLines(source: Source): Uint32Array {
  const starts = lineStartsOf(source);
  const marks = new Uint32Array(starts.length + 1);
  const visible = /\S/g;
  let [comment, line] = [0, 1];
  while (visible.test(source.text)) {
    const offset = visible.lastIndex - 1;
    while ((source.comments[comment]?.range[1] ?? Infinity) <= offset) comment++;
    const range = source.comments[comment]?.range;
    while ((starts[line] ?? Infinity) <= offset) line++;
    // As in ESLint, a line that two comments share counts as code.
    const followsComment = (source.comments[comment - 1]?.range[1] ?? 0) > (starts[line - 1] ?? 0);
    if (range && range[0] <= offset && (range[0] < offset || !followsComment)) {
      visible.lastIndex = range[1];
      continue;
    }
    marks[line] = 1;
    visible.lastIndex = starts[line] ?? source.text.length;
  }
  return marks;
}

/** Entry n is the number of code lines among the first n lines. */
function countCodeLines(source: Source): Uint32Array {
  let total = 0;
  return markCodeLines(source).map((mark) => (total += mark));
}

/** The lines that `range` touches, less those that are blank or hold only comments. */
export function codeLines(source: Source, range: Range): number {
  let totals = codeLineTotals.get(source);
  if (!totals) codeLineTotals.set(source, (totals = countCodeLines(source)));
  const last = lineAt(source, Math.max(range[0], range[1] - 1));
  return (totals[last] ?? 0) - (totals[lineAt(source, range[0]) - 1] ?? 0);
}

/** Whether a line holds one comment in the braces of markup, and nothing else. */
export function isMarkupComment(source: Source, line: number): boolean {
  return /^\s*\{\/\*((?!\*\/).)*\*\/\}\s*$/.test(
    source.text.slice(lineStart(source, line), lineStart(source, line + 1)),
  );
}
