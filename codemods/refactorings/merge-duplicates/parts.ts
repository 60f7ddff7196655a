import { overlaps, type Node } from '../../syntax/ast.js';
import { codeLines } from '../../syntax/lines.js';
import { walk } from '../../syntax/walk.js';
import { stretchesIn, type Stretch } from './align.js';
import { allOf, at, copyOf, each, statementsOf, type Copy, type Each } from './copy.js';
import { Matcher } from './unify/match.js';
import type { Outlook } from './unify/bindings.js';

/** How many statements may be left off each end of a run that is alike. */
const TRIM = 5;
const MAX_FURTHER_MATCHES = 8;

/** The copies as far as these rows go. */
function cut(copies: Each<Copy>, rows: Stretch): Each<Copy> | undefined {
  return allOf(
    copies.map(({ source }, index) => {
      const nodes = allOf(rows.map((row) => at(row, index)));
      return nodes && copyOf(source, nodes);
    }),
  );
}

/** Undefined if the copies, each as a whole, cannot be written as one. */
export function unify(copies: Each<Copy>, outlook: Outlook): Matcher | undefined {
  const matcher = new Matcher(copies, outlook);
  const rows = copies[0].nodes.map((_, position) => each(copies, ({ nodes }): Node => at(nodes, position)));
  return rows.every((row) => matcher.match(row)) ? matcher : undefined;
}

function split(stretch: Stretch, keeps: (row: Each<Node>) => boolean): Stretch[] {
  const runs: Each<Node>[][] = [[]];
  for (const row of stretch) {
    if (keeps(row)) runs.at(-1)?.push(row);
    else runs.push([]);
  }
  return runs.filter(({ length }) => length > 0);
}

function trimmed(run: Stretch): Stretch[] {
  const cuts = Array.from({ length: Math.min(TRIM + 1, run.length) }, (_, count) => count);
  return cuts.flatMap((head) =>
    cuts.filter((tail) => head + tail < run.length).map((tail) => run.slice(head, run.length - tail)),
  );
}

export function linesOf(copies: readonly Copy[]): number {
  return copies.reduce((least, { source, range }) => Math.min(least, codeLines(source, range)), Infinity);
}

/** The parts of the copies that may be alike enough to share, longest first. */
export function partsIn(copies: Each<Copy>, outlook: Outlook, minimumLines: number): Each<Copy>[] {
  const runs = stretchesIn(each(copies, ({ nodes }) => nodes)).flatMap((stretch) => {
    const whole = cut(copies, stretch);
    if (!whole || linesOf(whole) < minimumLines) return [];
    const found = new Map(
      stretch.map((row) => {
        const alone = cut(copies, [row]);
        return [row, alone && unify(alone, outlook)?.differences] as const;
      }),
    );
    const isPlain = (row: Each<Node>): boolean =>
      found.get(row)?.every(({ kind }) => kind !== 'callback') === true;
    const tests = [
      (row: Each<Node>) => found.get(row) !== undefined,
      isPlain,
      (row: Each<Node>) => found.get(row)?.length === 0,
    ];
    return tests.flatMap((test) => split(stretch, test)).flatMap(trimmed);
  });
  const parts = runs.map((run) => cut(copies, run)).filter((part) => part !== undefined);
  const distinct = new Map(parts.map((part) => [part[0].range.join(), part]));
  return [...distinct.values()]
    .filter((part) => linesOf(part) >= minimumLines)
    .sort((a, b) => linesOf(b) - linesOf(a));
}

/** Whether some long enough part answers statement for statement, whatever its expressions are. */
export function runInStep(copies: Each<Copy>, minimumLines: number): boolean {
  const parts = stretchesIn(each(copies, ({ nodes }) => nodes)).map((stretch) => cut(copies, stretch));
  return parts.some((part) => part !== undefined && linesOf(part) >= minimumLines);
}

export function skeletonOf({ nodes }: Copy): string {
  const types: string[] = [];
  for (const root of nodes) walk(root, ({ type }) => types.push(type));
  return types.join();
}

/** Other runs of statements in the copies' files that have the same shape. */
export function furtherMatches(copies: Each<Copy>): Copy[] {
  const [first] = copies;
  const [skeleton, found] = [skeletonOf(first), [...copies]];
  const isMatch = (run: Copy): boolean =>
    first.nodes.every(({ type }, index) => run.nodes[index]?.type === type) &&
    !found.some(({ source, range }) => source === run.source && overlaps(range, run.range)) &&
    skeletonOf(run) === skeleton;
  for (const source of new Set(copies.map((copy) => copy.source))) {
    walk(source.program, (node) => {
      const list = statementsOf(node) ?? [];
      list.forEach((statement, index) => {
        const run = copyOf(source, [statement, ...list.slice(index + 1, index + first.nodes.length)]);
        if (isMatch(run)) found.push(run);
      });
    });
  }
  return found.slice(copies.length, copies.length + MAX_FURTHER_MATCHES);
}
