import { posix } from 'node:path';
import type { Source } from '../source.js';
import { isRelative, specifiersIn } from './graph.js';
import { leadingImports } from './imports.js';

/** The groups in which linters and people sort imports, in their usual order. */
const GROUPS = ['builtin', 'package', 'alias', 'parent', 'sibling'] as const;

function groupOf(specifier: string): number {
  if (isRelative(specifier)) return GROUPS.indexOf(specifier.startsWith('..') ? 'parent' : 'sibling');
  if (/^(@\/|[~#])/.test(specifier)) return GROUPS.indexOf('alias');
  return GROUPS.indexOf(specifier.startsWith('node:') ? 'builtin' : 'package');
}

function compareByCode(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

export function compareAlphabetically(a: string, b: string): number {
  return compareByCode(a.toLowerCase(), b.toLowerCase()) || compareByCode(a, b);
}

function specifiersOf(source: Source): string[] {
  return leadingImports(source).map((statement) =>
    statement.type === 'ImportDeclaration'
      ? statement.source.value
      : (specifiersIn(source, statement)[0] ?? ''),
  );
}

/** Whether an import at this position is the first of the group below it, and not the last of the one above. */
export function opensGroup(source: Source, specifier: string, position: number): boolean {
  const [above, below] = specifiersOf(source)
    .slice(position - 1, position + 1)
    .map(groupOf);
  const own = groupOf(specifier);
  // With no group of its own, `../a` is nearer to `./b` than to a package.
  const joinsSiblings = GROUPS[own] === 'parent' && GROUPS[below ?? -1] === 'sibling';
  return (below === own || joinsSiblings) && above !== own;
}

/** After how many of the file's imports a new one belongs: in its group, in alphabetical order if that has one, or else with its folder. */
export function orderedPosition(source: Source, specifier: string): number {
  const specifiers = specifiersOf(source);
  if (specifiers.includes(specifier)) return specifiers.lastIndexOf(specifier) + 1;
  const group = groupOf(specifier);
  const peers = specifiers.filter((other) => groupOf(other) === group);
  if (peers.length === 0) return specifiers.findLastIndex((other) => groupOf(other) < group) + 1;
  // Paths are sorted folder by folder, so a slash comes before any other character.
  const byFolder = (compare: typeof compareByCode) => (a: string, b: string) =>
    compare(a.replaceAll('/', '\0'), b.replaceAll('/', '\0'));
  const order = [compareByCode, compareAlphabetically]
    .map(byFolder)
    .find((compare) => peers.toSorted(compare).join() === peers.join());
  const next = order && peers.find((other) => order(other, specifier) > 0);
  const fellows = order ? [] : peers.filter((other) => posix.dirname(other) === posix.dirname(specifier));
  return next ? specifiers.indexOf(next) : specifiers.lastIndexOf(fellows.at(-1) ?? peers.at(-1) ?? '') + 1;
}
