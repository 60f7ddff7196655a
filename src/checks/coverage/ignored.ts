import { linesOf } from '../../project/workspace/changed-lines.js';
import type { Measured } from './model.js';

const HINT =
  /\/[*/]\s*(?:(?:[cv]8|node:coverage) ignore (?<range>next|start|stop)(?: (?<count>\d+))?|node:coverage (?<mode>disable|enable))/;

/** The lines that comments tell c8, Node, or the V8 providers of jest and vitest, to pass over. */
function ignoredLines(text: string): (line: number) => boolean {
  const ignored = new Set<number>();
  let [isInRange, until] = [false, 0];
  for (const [index, row] of linesOf(text).entries()) {
    const hint = HINT.exec(row);
    const { range, mode, count = 1 } = hint?.groups ?? {};
    if (hint || isInRange || index <= until - 1) ignored.add(index + 1);
    if (!hint) continue;
    // After code, `next` means its own line.
    if (range !== 'next') isInRange = range === 'start' || mode === 'disable';
    else if (!/\w/.test(row.slice(0, hint.index))) until = Math.max(until, index + 1 + Number(count));
  }
  return (line) => ignored.has(line);
}

/** Those tools report an ignored line as run. It is not known either way, so it is taken out. */
export function withoutIgnored(file: Measured, text: string): Measured {
  if (!HINT.test(text)) return file;
  const isIgnored = ignoredLines(text);
  return { ...file, lines: new Map([...file.lines].filter(([line]) => !isIgnored(line))) };
}
