import { contains, type Node } from '../../syntax/ast.js';
import { lineAt } from '../../syntax/lines.js';
import { textOf, type Comment, type Source } from '../../syntax/source.js';
import { applyEdits, insertAt, type Edit } from '../../syntax/edit/edits.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import {
  commentsIn,
  indentAt,
  isDirectiveComment,
  leadingComments,
  startsLine,
} from '../../syntax/edit/trivia.js';
import { replacedRange } from '../../engine/extraction/place.js';
import type { Region } from '../../engine/region/region.js';
import { at, each, type Each } from './copy.js';
import type { Matcher } from './unify/match.js';
import { wordsOf } from '../../engine/naming/words.js';

/** Where the comments go that the first copy would not bring into the helper, or should not. */
export interface CommentPlan {
  /** Comments of other copies, put above the same statement in the helper. */
  readonly edits: readonly Edit[];
  /** For each copy, the comments that those edits write. */
  readonly moved: Each<readonly Comment[]>;
  /** For each copy, the comments that stay above its call. */
  readonly kept: Each<readonly Comment[]>;
}

export function gistOf({ value }: Comment): string {
  return value.replace(/\s+/g, ' ').trim();
}

function headingOf({ source, textRange, shape }: Region): Comment[] {
  return shape.kind === 'expression' ? [] : leadingComments(source, textRange[0]);
}

/** The first copy's counterpart of the statement that a comment of another copy speaks of. */
function counterpart(
  comment: Comment,
  index: number,
  source: Source,
  rows: readonly Each<Node>[],
): Node | undefined {
  const [start, end] = comment.range;
  const row = startsLine(source, start)
    ? rows.find((nodes) => at(nodes, index).range[0] >= end)
    : rows.find(
        (nodes) =>
          lineAt(source, at(nodes, index).range[0]) === lineAt(source, start) &&
          at(nodes, index).range[0] < start,
      );
  return row?.[0];
}

function above(node: Node, { source, range }: Region, comment: Comment, from: Source): Edit | undefined {
  const start = leadingComments(source, node.range[0])[0]?.range[0] ?? node.range[0];
  if (start <= range[0] || start < node.range[0] || !startsLine(source, start)) return undefined;
  const { eol } = styleOf(source);
  const indent = indentAt(source, start);
  return insertAt(start - indent.length - eol.length, eol + indent + movedText(from, comment.range, indent));
}

/** The comments that speak of what only their own copy has, and so would be false of the others. */
function particularComments(moving: Each<readonly Comment[]>, regions: Each<Region>): Set<Comment> {
  const vocabularies = regions.map(({ source, range }, index) => {
    const code = applyEdits(
      source.text,
      at(moving, index)
        .filter((comment) => contains(range, comment.range))
        .map((comment) => ({ range: comment.range, text: ' ' })),
      range,
    );
    return new Set(wordsOf(code));
  });
  const isCommon = (comment: Comment): boolean =>
    moving.every((list) => list.map(gistOf).includes(gistOf(comment)));
  return new Set(
    regions.flatMap(({ source }, index) => {
      const isOwn = (word: string): boolean =>
        vocabularies[index]?.has(word) === true && !vocabularies.every((words) => words.has(word));
      const quotesOther = ({ value }: Comment): boolean =>
        wordsOf(value.match(/`[^`]+`/g)?.join(' ')).some((word) => !vocabularies[index]?.has(word));
      return at(moving, index).filter(
        (comment) =>
          startsLine(source, comment.range[0]) &&
          !isDirectiveComment(comment) &&
          !isCommon(comment) &&
          (wordsOf(comment.value).some(isOwn) || quotesOther(comment)),
      );
    }),
  );
}

/** Undefined when a comment that a tool reads would have to leave its line. */
export function planComments(
  regions: Each<Region>,
  { statements, differences }: Matcher,
): CommentPlan | undefined {
  const [first] = regions;
  const moving = each(regions, (region, index) =>
    commentsIn(region.source, replacedRange(region)).filter(
      ({ range }) => !differences.some(({ nodes }) => contains(at(nodes, index).range, range)),
    ),
  );
  // Headings that differ say what each copy is for, which only its call can still say.
  const headings = each(regions, (region) =>
    headingOf(region).filter((comment) => !isDirectiveComment(comment)),
  );
  const areOwn =
    new Set(headings.filter(({ length }) => length > 0).map((list) => list.map(gistOf).join())).size > 1;
  const particular = first.shape.kind === 'expression' ? new Set() : particularComments(moving, regions);
  const known = new Set(
    moving[0]
      .filter((comment) => !particular.has(comment) && !(areOwn && headings[0].includes(comment)))
      .map(gistOf),
  );
  const edits: Edit[] = [];
  const moved = each(regions, (): Comment[] => []);
  const kept = each(regions, ({ source }, index) =>
    at(moving, index).filter((comment) => {
      if (particular.has(comment)) return true;
      if (known.has(gistOf(comment))) return false;
      const node = counterpart(comment, index, source, statements);
      const edit = node && !isDirectiveComment(comment) ? above(node, first, comment, source) : undefined;
      if (!edit) return true;
      edits.push(edit);
      at(moved, index).push(comment);
      known.add(gistOf(comment));
      return false;
    }),
  );
  const isStranded = (list: readonly Comment[], index: number): boolean =>
    list.some(isDirectiveComment) || (list.length > 0 && at(regions, index).shape.kind === 'expression');
  return kept.some(isStranded) ? undefined : { edits, moved, kept };
}

/** The helper's text without the first copy's comments that stay with its call. */
export function withoutKept(helper: string, { source }: Region, kept: readonly Comment[]): string {
  return kept.reduce((text, comment) => {
    const pattern = textOf(source, comment)
      .replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
      .replace(/\s+/g, '\\s+');
    // A longer comment may begin with the same words.
    const end = pattern.startsWith('//') ? '(?=[ \\t]*(\\r?\\n|$))' : '';
    const start = startsLine(source, comment.range[0]) ? '(?<=(^|\\n)[ \\t]*)' : '';
    return text.replace(new RegExp(`${start}${pattern}${end}\\s*`), '');
  }, helper);
}

/** The comments as lines to stand above a call, which follows them with no indentation of its own. */
export function linesAbove({ source, textRange }: Region, comments: readonly Comment[]): string {
  const indent = indentAt(source, textRange[0]);
  return comments
    .map(({ range }) => movedText(source, range, indent) + styleOf(source).eol + indent)
    .join('');
}
