import { isRefusal, type Snapshot } from '../../engine/contract.js';
import { describeRegion } from '../../engine/extraction/index.js';
import { overlaps, type Range } from '../../syntax/ast.js';
import type { Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import {
  canRender,
  linesOfRange,
  movableStatements,
  rangeOfLines,
  rangeOfRun,
  runOnLines,
  type Lines,
  type Run,
} from './regions.js';

const NEAREST = { shown: 3, tried: 40 };
/** How many statements before and after either end of the lines a nearby range may start or end at. */
const REACH = 4;

function runsAround(source: Source, range: Range): Run[] {
  const runs: Run[] = [];
  walk(source.program, (node) => {
    if (!overlaps(node.range, range)) return false;
    const all = movableStatements(source, node, node.range);
    const near = (index: number): number[] =>
      [...all.keys()].filter((other) => index !== -1 && Math.abs(other - index) <= REACH);
    const ends = near(all.findLastIndex((statement) => overlaps(statement.range, range)));
    for (const start of near(all.findIndex((statement) => overlaps(statement.range, range)))) {
      const slices = ends.map((end) => all.slice(start, end + 1));
      runs.push(...slices.flatMap(([first, ...rest]): Run[] => (first ? [[first, ...rest]] : [])));
    }
    return true;
  });
  return runs.filter((run) => overlaps(rangeOfRun(run), range));
}

/** A sentence on the lines that could move in place of these. */
export function nearestRanges(source: Source, lines: Lines, snapshot: Snapshot): string {
  const distance = ([first, last]: Lines): number => Math.abs(first - lines[0]) + Math.abs(last - lines[1]);
  const candidates = runsAround(source, rangeOfLines(source, lines))
    .map((run) => linesOfRange(source, rangeOfRun(run)))
    .filter((other) => distance(other) > 0)
    .sort((a, b) => distance(a) - distance(b));
  const found = new Set<string>();
  for (const other of candidates.slice(0, NEAREST.tried)) {
    const run = runOnLines(source, other);
    const region = run && describeRegion(source, run);
    if (region && !isRefusal(region) && canRender(region, snapshot)) found.add(other.join('-'));
    if (found.size === NEAREST.shown) break;
  }
  return found.size > 0
    ? `The nearest lines that can move: ${[...found].join(', ')}.`
    : 'No lines near them can move.';
}
