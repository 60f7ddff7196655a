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

/** After how many of the file's imports a new one belongs: in its group, and in alphabetical order if that has one. */
export function orderedPosition(source: Source, specifier: string): number {
  const specifiers = leadingImports(source).map((statement) =>
    statement.type === 'ImportDeclaration'
      ? statement.source.value
      : (specifiersIn(source, statement)[0] ?? ''),
  );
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
  return next ? specifiers.indexOf(next) : specifiers.findLastIndex((other) => groupOf(other) === group) + 1;
}
