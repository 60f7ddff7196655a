import type { Snapshot } from '../../engine/contract.js';
import { patternOf } from '../../engine/region/series.js';
import type { TraitCounts } from '../../engine/weights.js';
import { nestingDepth } from '../../smells/metrics/index.js';
import { contains, isLoop, overlaps, type Node } from '../../syntax/ast.js';
import { containerOf } from '../../syntax/flow/jumps.js';
import { isOneOf } from '../../syntax/kinds.js';
import { codeLines } from '../../syntax/lines.js';
import { isCallee } from '../../syntax/paths.js';
import { scopesOf } from '../../syntax/scopes.js';
import { textOf } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { isMarkup, tagOf } from '../extract-component/markup.js';
import { isVague } from '../merge-duplicates/hole-names.js';
import type { Hole } from '../merge-duplicates/holes.js';
import type { Loop } from './render.js';
import { siblingsIn, type Run } from './runs.js';

/** The lines that a run needs, and the further ones that each column and a list with a name should add to that. */
const WORTHWHILE = { lines: 5, perColumn: 4, perName: 2 } as const;
/** A row that repeats fewer characters is little more than its values. */
const PLAIN_ROW = 30;

function repeatedLength({ source, rows: [first], columns }: Run): number {
  const size = (node: Node): number => textOf(source, node).replace(/\s/g, '').length;
  const cells = columns.flatMap(({ places }) => places.map(([node]) => size(node)));
  return cells.reduce((left, cell) => left - cell, size(first));
}

/** A method, a field of `this`, a module's export, or a name that a minifier may shorten. */
function hidesMember({ source }: Run, { kind, places, values }: Hole): boolean {
  const hides = ({ parent }: Node): boolean => {
    if (parent?.type !== 'MemberExpression') return false;
    const isImported = scopesOf(source).variableOf(parent.object)?.defs[0]?.type === 'ImportBinding';
    return isImported || isCallee(parent) || parent.object.type === 'ThisExpression';
  };
  return kind === 'key' && (places.some(([key]) => hides(key)) || values.some((key) => /^_|_$/.test(key)));
}

function isPartOfText({ source }: Run, { kind, places, values }: Hole): boolean {
  return kind === 'text' && textOf(source, places[0][0]).trim() !== values[0];
}

function hasLikeNeighbour({ source, rows }: Run): boolean {
  const [first] = rows;
  const siblings = first.parent ? siblingsIn(first.parent) : [];
  const kindOf = (node: Node): string | undefined => (isMarkup(node) ? tagOf(node) : patternOf(source, node));
  const start = siblings.indexOf(first);
  const beside = [siblings[start - 1], siblings[start + rows.length]].filter((node) => node !== undefined);
  const isAsLong = (node: Node): boolean =>
    codeLines(source, node.range) <= 2 * codeLines(source, first.range);
  return (
    kindOf(first) !== undefined && beside.some((node) => kindOf(node) === kindOf(first) && isAsLong(node))
  );
}

/** `if (event === 'drop') …`: at most one row applies, and a reader would look the value up. */
function picksOneRow({ rows: [first], columns }: Run): boolean {
  const test = first.type === 'IfStatement' ? first.test : undefined;
  const isComparison = test?.type === 'BinaryExpression' && /^===?$/.test(test.operator);
  return (
    isComparison &&
    columns.some(({ kind, places }) => kind === 'value' && places.some(([cell]) => cell.parent === test))
  );
}

/** Whether another run would be a loop over the same list. */
export function sharesList(run: Run, runs: readonly Run[]): boolean {
  const listOf = ({ columns }: Run): string => columns.map(({ values }) => values).join();
  return runs.some((other) => !overlaps(other.range, run.range) && listOf(other) === listOf(run));
}

/** How many blocks stand around a row in its function. */
export function depthOf(row: Node): number {
  const { range } = containerOf(row);
  return [...ancestorsOf(row)].filter(
    (node) =>
      contains(range, node.range) &&
      (isLoop(node) || isOneOf(node.type, ['IfStatement', 'SwitchStatement', 'TryStatement'])),
  ).length;
}

export function traitsOf({ run, names }: Loop, isNamed: boolean, { thresholds }: Snapshot): TraitCounts {
  const { source, rows, columns, range } = run;
  const [first] = rows;
  const lines = codeLines(source, range);
  const depth = isMarkup(first) ? 0 : depthOf(first) + 1 + nestingDepth([first]);
  return {
    'looped-rows': true,
    'repeated-line': lines - codeLines(source, first.range),
    'short-run':
      lines < WORTHWHILE.lines + WORTHWHILE.perColumn * columns.length + WORTHWHILE.perName * Number(isNamed),
    'plain-rows': repeatedLength(run) < PLAIN_ROW,
    'further-column': columns.length - 1,
    'vague-column': [...names.values()].some(isVague),
    'hidden-member': columns.some((column) => hidesMember(run, column)),
    'text-argument': columns.some((column) => isPartOfText(run, column)),
    'sought-row': picksOneRow(run),
    'broken-run': hasLikeNeighbour(run),
    'added-nesting': depth > thresholds.complex_conditional.nesting_depth,
  };
}
