import { homeIndent, insertAbove, type Origin } from '../../engine/react/declare.js';
import { constantKeyword } from '../../engine/top-level.js';
import type { Range } from '../../syntax/ast.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { block, fits, inline, layOut } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import {
  commentsIn,
  indentAt,
  startWithGuard,
  withComments,
  withoutGuardSemicolon,
} from '../../syntax/edit/trivia.js';
import { textOf, type Comment } from '../../syntax/source.js';
import { at } from '../merge-duplicates/copy.js';
import { argumentFor, holeEdits, type Hole } from '../merge-duplicates/holes.js';
import { hasHeading } from './names.js';
import { keyColumn } from './obstacles.js';
import { isMarkupRun, type Run } from './runs.js';

export interface Loop {
  readonly run: Run;
  readonly names: ReadonlyMap<Hole, string>;
  /** Set where the list stands in the module. */
  readonly origin: Origin | undefined;
}

const MOST_UNNAMED = 6;

/** Each row with the comments that go to the list. */
function extentsOf(run: Run): Range[] {
  const { source, rows } = run;
  return rows.map((row, index) => {
    const [start, end] = withComments(source, withoutGuardSemicolon(source, row.range));
    return [index === 0 && hasHeading(run) ? row.range[0] : start, end];
  });
}

export function replacedRange(run: Run): Range {
  const extents = extentsOf(run);
  return [startWithGuard(run.source, extents[0]?.[0] ?? run.range[0]), extents.at(-1)?.[1] ?? run.range[1]];
}

function entryOf({ run, names }: Loop, index: number, indent: string): string {
  const cells = [...names].map(([column, name]) => {
    const value = argumentFor(column, index, at(run.copies, index));
    return names.size === 1 || value === name ? value : `${name}: ${value}`;
  });
  return names.size === 1
    ? cells.join()
    : layOut(styleOf(run.source), indent, { open: '{', items: cells, close: '}' });
}

/** The list with one row a line, each under and before its comments. */
function tallList(loop: Loop, indent: string): string {
  const { source, rows } = loop.run;
  const style = styleOf(source);
  const [extents, inner] = [extentsOf(loop.run), indent + style.indent];
  const textsOf = (comments: readonly Comment[]): string[] =>
    comments.map(({ range }) => movedText(source, range, inner));
  const lines = rows.flatMap(({ range }, index) => {
    const [start, end] = extents[index] ?? range;
    const above = commentsIn(source, [extents[index - 1]?.[1] ?? start, range[0]]);
    const comma = index < rows.length - 1 || style.trailingComma ? ',' : '';
    const after = textsOf(commentsIn(source, [range[0], end]));
    return [...textsOf(above), [entryOf(loop, index, inner) + comma, ...after].join(' ')];
  });
  return `[${lines.map((line) => style.eol + inner + line).join('')}${style.eol}${indent}]`;
}

/** The list on one line, if it has one column and no comments. */
function flatList(loop: Loop): string | undefined {
  const { run, names } = loop;
  const isFlat = names.size === 1 && commentsIn(run.source, replacedRange(run)).length === 0;
  return isFlat ? `[${run.rows.map((_, index) => entryOf(loop, index, '')).join(', ')}]` : undefined;
}

function declarationOf(loop: Loop, name: string, suffix: string, indent: string): string {
  const { run, origin } = loop;
  const style = styleOf(run.source);
  const keyword = origin ? constantKeyword(run.source, origin.home.anchor.parent) : 'const';
  const around = (list: string): string => `${keyword} ${name} = ${list}${suffix}${style.semi}`;
  const flat = flatList(loop);
  return around(flat && fits(style, indent, around(flat)) ? flat : tallList(loop, indent));
}

function bindingOf({ run, names }: Loop): string {
  const items = [...names.values()];
  return items.length === 1 ? items.join() : inline(styleOf(run.source), { open: '{', items, close: '}' });
}

function headOf(loop: Loop, list: string): string {
  const items = [`const ${bindingOf(loop)} of ${list}`];
  return inline(styleOf(loop.run.source), { open: 'for (', items, close: ')' });
}

/** The list as it would stand in the head of the loop, if it is short enough to need no name. */
export function listInHead(loop: Loop, suffix: string): string | undefined {
  const { source, rows, range } = loop.run;
  const flat = isMarkupRun(loop.run) ? undefined : flatList(loop);
  if (!flat) return undefined;
  const indent = indentAt(source, range[0]);
  if (fits(styleOf(source), indent, `${headOf(loop, flat + suffix)} {`)) return flat + suffix;
  return rows.length <= MOST_UNNAMED ? tallList(loop, indent) + suffix : undefined;
}

function keyEdits({ run, names }: Loop): Edit[] {
  const [[row], column] = [run.rows, keyColumn(run)];
  if (row.type !== 'JSXElement' || !column) return [];
  const { name, typeArguments, attributes } = row.openingElement;
  const [, end] = (typeArguments ?? name).range;
  const gap = attributes[0] ? textOf(run.source, { range: [end, attributes[0].range[0]] }) : ' ';
  return [insertAt(end, `${gap || ' '}key={${names.get(column)}}`)];
}

function loopText(loop: Loop, list: string, indent: string): string {
  const { source, rows, copies } = loop.run;
  const style = styleOf(source);
  const edits = [...holeEdits(loop.names, copies), ...keyEdits(loop)];
  const body = movedText(source, withoutGuardSemicolon(source, rows[0].range), indent + style.indent, edits);
  if (!isMarkupRun(loop.run)) return block(style, indent, headOf(loop, list), [body]);
  return [`{${list}.map((${bindingOf(loop)}) => (`, style.indent + body, '))}'].join(style.eol + indent);
}

/** The edit in place comes first. Without a name, the list stands in the head of the loop. */
export function loopEdits(loop: Loop, name: string | undefined, suffix: string): [Edit, ...Edit[]] {
  const { run, origin } = loop;
  const range = replacedRange(run);
  const indent = indentAt(run.source, run.range[0]);
  const text = loopText(loop, name ?? listInHead(loop, suffix) ?? '', indent);
  if (name === undefined) return [{ range, text }];
  if (origin)
    return [{ range, text }, insertAbove(origin, [declarationOf(loop, name, suffix, homeIndent(origin))])];
  return [
    { range, text: declarationOf(loop, name, suffix, indent) + styleOf(run.source).eol + indent + text },
  ];
}
