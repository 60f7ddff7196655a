import { callsIn, isLog } from '../../engine/naming/effects.js';
import { rangeOf, type Node, type Range } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { ModuleGraph } from '../../syntax/modules/graph.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { textOf, type Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { isLayout, isMarkup } from '../extract-component/markup.js';
import { agree, allOf, copyOf, each, type Copy, type Each } from '../merge-duplicates/copy.js';
import { gatherHoles, type Hole } from '../merge-duplicates/holes.js';
import { Matcher } from '../merge-duplicates/unify/match.js';

/** Consecutive statements or elements that differ only in values which can be worked out before the first. */
export interface Run {
  readonly source: Source;
  readonly rows: Each<Node>;
  readonly copies: Each<Copy>;
  readonly columns: readonly Hole[];
  readonly range: Range;
}

const FEWEST_ROWS = 3;
const FEWEST_LINES = 6;
const MOST_COLUMNS = 4;

function isColumn({ kind, values }: Hole): boolean {
  return kind !== 'callback' && kind !== 'type' && !values.some((value) => value.includes('\n'));
}

function runOf(source: Source, rows: Each<Node>, graph: ModuleGraph): Run | undefined {
  const copies = each(rows, (row) => copyOf(source, [row]));
  const matcher = new Matcher(copies, {
    graph,
    sees: (identifiers, variables) => agree(identifiers, lastName) && agree(variables),
    isLocal: () => false,
    sharesThis: true,
    sharesFile: true,
    sharesFolder: true,
  });
  if (!agree(rows, ({ type }) => type) || !matcher.match(rows)) return undefined;
  // A function takes its name from its variable.
  if (!matcher.bindings.slots.every((slot) => agree(slot, ({ name }) => name))) return undefined;
  const columns = gatherHoles(matcher.differences, copies, matcher.bindings);
  const fits = columns.length > 0 && columns.length <= MOST_COLUMNS && columns.every(isColumn);
  return fits ? { source, rows, copies, columns, range: rangeOf(rows) } : undefined;
}

/** Lines of output and plain assignments are a table as they stand, and a failed assertion is known by its line. */
function mayBeRow(source: Source, node: Node): boolean {
  if (node.type !== 'ExpressionStatement') return isOneOf(node.type, ['IfStatement', 'JSXElement']);
  const { expression } = node;
  if (/^(await )?(assert|expect)\b/.test(textOf(source, expression))) return false;
  if (expression.type !== 'AssignmentExpression') return !callsIn(expression).some(isLog);
  return expression.operator !== '=' || /[(.]/.test(textOf(source, expression.right));
}

export function siblingsIn(node: Node): readonly Node[] {
  if (isMarkup(node)) return node.children.filter((child) => !isLayout(child));
  return node.type === 'BlockStatement' ? node.body : [];
}

function runsAmong(source: Source, siblings: readonly Node[], graph: ModuleGraph): Run[] {
  const groups: Node[][] = [];
  let open: Node[] = [];
  for (const node of siblings.length < FEWEST_ROWS ? [] : siblings) {
    if (!mayBeRow(source, node)) open = [];
    else if (open[0] && runOf(source, [open[0], node], graph)) open.push(node);
    else groups.push((open = [node]));
  }
  return groups
    .filter((rows) => rows.length >= FEWEST_ROWS && codeLines(source, rangeOf(rows)) >= FEWEST_LINES)
    .map(allOf)
    .flatMap((rows) => (rows && runOf(source, rows, graph)) ?? []);
}

export function runsIn(source: Source, root: Node, graph: ModuleGraph): Run[] {
  const runs: Run[] = [];
  walk(root, (node) => void runs.push(...runsAmong(source, siblingsIn(node), graph)));
  return runs;
}

export function isMarkupRun({ rows }: Run): boolean {
  return isMarkup(rows[0]);
}
