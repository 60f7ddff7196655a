import { isReassigned, isWithin, usesOf } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { mayWriteFragment } from '../../engine/react/project.js';
import { isFunction, type FunctionNode, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import { commentsIn, hasBlankLineBefore, leadingComments, startsLine } from '../../syntax/edit/trivia.js';
import { codeLines } from '../../syntax/lines.js';
import { textOf, type Comment, type Source } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import {
  attributeOf,
  attributesOf,
  childrenOf,
  columnPartOf,
  elementsIn,
  isComment,
  isLayout,
  isMarkup,
  listOf,
  outermostCarrier,
  resultsOf,
  returnerOf,
  tagOf,
  type Markup,
} from './markup.js';
import { outcomesOf, variableHolding } from './rivals.js';

interface Stretch {
  /** The code that moves. */
  readonly nodes: readonly [Node, ...Node[]];
  readonly range: Range;
  /** Where its value is used, and the new element will stand. */
  readonly places: readonly [Node, ...Node[]];
}

/** Code that a component can be made of. */
export type Site = Stretch &
  (
    | { readonly kind: 'element'; readonly element: Markup }
    | { readonly kind: 'choice'; readonly choice: TSESTree.ConditionalExpression }
    | { readonly kind: 'children'; readonly parent: Markup }
    | {
        readonly kind: 'function';
        readonly fn: FunctionNode;
        readonly statement: Node;
        readonly name: string;
      }
  );

/** Less than this reads better where it is. */
export const MIN_LINES = 6;
/** Siblings are alike up to this ratio of their sizes. */
const ALIKE_SIZE = 2;
const FEW_ATTRIBUTES = 3;
const TABLE_PARTS = /^(thead|tbody|Table(Head|Header|Body))$/;

export function elementSite(element: Markup): Site {
  return { kind: 'element', element, nodes: [element], range: element.range, places: [element] };
}

/** The children that the author set off with blank lines or comments. */
function paragraphsOf(source: Source, parent: Markup): Site[] {
  const runs: Node[][] = [[]];
  for (const child of parent.children.filter((each) => !isLayout(each))) {
    if (isComment(child) || hasBlankLineBefore(source, child.range[0])) runs.push([]);
    // A rule between two paragraphs belongs to neither.
    const isRule =
      isMarkup(child) && /^hr$|(Separator|Divider)$/.test(tagOf(child)) && runs.at(-1)?.length === 0;
    if (!isComment(child) && !isRule) runs.at(-1)?.push(child);
  }
  const paragraphs = runs.filter((run) => run.length > 0);
  return (paragraphs.length > 1 ? paragraphs : []).flatMap(([first, ...rest]): Site[] => {
    const last = rest.at(-1);
    if (!first || !last || first.type === 'JSXText' || last.type === 'JSXText') return [];
    const range: Range = [first.range[0], last.range[1]];
    const nodes = [first, ...rest] as const;
    return startsLine(source, range[0]) ? [{ kind: 'children', parent, nodes, range, places: nodes }] : [];
  });
}

function choiceSite(node: Node): Site[] {
  if (node.type !== 'ConditionalExpression' || !isMarkup(node.parent.parent)) return [];
  const givesMarkup = (branch: Node): boolean =>
    branch.type === 'ConditionalExpression'
      ? [branch.consequent, branch.alternate].every(givesMarkup)
      : isMarkup(branch);
  return givesMarkup(node)
    ? [{ kind: 'choice', choice: node, nodes: [node], range: node.range, places: [node] }]
    : [];
}

function isPlainCall(use: Node, fn: FunctionNode): boolean {
  const call = use.parent;
  if (call?.type !== 'CallExpression' || call.callee !== use || isWithin([fn.range], call)) return false;
  return (
    call.arguments.length <= fn.params.length && call.arguments.every(({ type }) => type !== 'SpreadElement')
  );
}

/** An inner function that returns markup, and is only ever called. */
function functionSite(source: Source, fn: FunctionNode): Site[] {
  const statement = fn.type === 'FunctionDeclaration' ? fn : fn.parent.parent;
  const isAlone =
    statement === fn || (statement?.type === 'VariableDeclaration' && statement.declarations.length === 1);
  const variable = variableHolding(source, fn);
  if (!statement || !isAlone || !variable || isReassigned(variable)) return [];
  const isPlain =
    !fn.async && !fn.generator && !fn.typeParameters && !variable.identifiers[0]?.typeAnnotation;
  if (!isPlain || fn.params.some(({ type }) => type !== 'Identifier')) return [];
  const uses = usesOf(variable);
  const [call, ...calls] = uses.flatMap(({ parent }) => parent ?? []);
  if (!call || !uses.every((use) => isPlainCall(use, fn))) return [];
  if (!outcomesOf(source, resultsOf(fn)).some(isMarkup)) return [];
  return [
    {
      kind: 'function',
      fn,
      statement,
      name: variable.name,
      nodes: [fn.body],
      range: fn.range,
      places: [call, ...calls],
    },
  ];
}

export function sitesIn({ source, holder }: Origin): Site[] {
  const sites: Site[] = [];
  const isOnlyResult = (node: Node): boolean =>
    returnerOf(node) === holder && resultsOf(holder).length === 1 && !listOf(node);
  walk(holder.body, (node) => {
    if (codeLines(source, node.range) < MIN_LINES) return false;
    if (isMarkup(node) && !isOnlyResult(node)) sites.push(elementSite(node));
    if (isMarkup(node)) sites.push(...paragraphsOf(source, node));
    if (isFunction(node)) sites.push(...functionSite(source, node));
    sites.push(...choiceSite(node));
    return true;
  });
  return sites.filter(
    ({ kind, range }) =>
      codeLines(source, range) >= MIN_LINES && (kind !== 'children' || mayWriteFragment(source)),
  );
}

/** What the author wrote above a site, or above the guard that shows it. */
export function commentOn(source: Source, site: Site): string {
  const outer = outermostCarrier(site.places[0]);
  const textIn = (comments: readonly Comment[]): string => comments.map(({ value }) => value).join(' ');
  if (!isMarkup(outer.parent)) return textIn(leadingComments(source, site.range[0]));
  const siblings = outer.parent.children.filter((child) => !isLayout(child));
  const previous = siblings[siblings.findIndex((child) => child === outer) - 1];
  const isBranch =
    site.places[0].parent?.type === 'ConditionalExpression' && outcomesOf(source, [outer]).length > 1;
  return previous && isComment(previous) && !isBranch ? textIn(commentsIn(source, previous.range)) : '';
}

/** The same for elements that a reader takes for two of a kind. */
export function shapeOf(source: Source, element: Markup): string {
  const names = attributesOf(element).map((each) =>
    each.type === 'JSXAttribute' ? textOf(source, each.name) : '...',
  );
  const classes = attributeOf(element, 'className');
  const [first] = childrenOf(element);
  const inner = names.length === 0 && isMarkup(first) ? tagOf(first) : '';
  return [tagOf(element), ...names, classes ? textOf(source, classes) : '', inner].join(' ');
}

/** Of one shape, or of one but for a single attribute among several. */
function areOfAKind(source: Source, one: Markup, other: Markup): boolean {
  const [own, theirs] = [shapeOf(source, one).split(' '), shapeOf(source, other).split(' ')];
  const odd = [
    ...own.filter((part) => !theirs.includes(part)),
    ...theirs.filter((part) => !own.includes(part)),
  ];
  return odd.length === 0 || (odd.length === 1 && attributesOf(one).length > FEW_ATTRIBUTES);
}

/** A column's header and its cell, where both are a checkbox or the like. */
function alikeInColumn(source: Source, { parent: column }: TSESTree.Property, element: Markup): Markup[] {
  const results = column.properties.flatMap((each) =>
    each.type === 'Property' && isFunction(each.value) ? resultsOf(each.value) : [],
  );
  return results
    .filter(isMarkup)
    .filter(
      (other) =>
        other !== element && tagOf(other) === tagOf(element) && codeLines(source, other.range) >= MIN_LINES,
    );
}

/** The element around this one, past any condition but no function. */
function parentMarkupOf(element: Markup): Markup | undefined {
  const parent = [...ancestorsOf(element)].find((node) => isMarkup(node) || isFunction(node));
  return isMarkup(parent) ? parent : undefined;
}

/** The elements beside this one, guarded or not, that are of its kind and size. */
function alikeSiblings(source: Source, element: Markup): Markup[] {
  const part = columnPartOf(element);
  if (part) return alikeInColumn(source, part, element);
  const parent = parentMarkupOf(element);
  if (!parent || tagOf(element) === '') return [];
  const lines = codeLines(source, element.range);
  const beside = outcomesOf(source, childrenOf(parent)).filter(isMarkup);
  const alike = beside.filter((other) => {
    const size = codeLines(source, other.range);
    const isSized = size >= MIN_LINES && Math.max(size, lines) <= ALIKE_SIZE * Math.min(size, lines);
    const isTablePart = size >= MIN_LINES && [element, other].every((each) => TABLE_PARTS.test(tagOf(each)));
    return isTablePart || (isSized && isWithin([parent.range], other) && areOfAKind(source, element, other));
  });
  return alike.filter((other) => other !== element);
}

/** The other inputs of a form, where the element is one by itself. */
function fellowInputs(element: Markup): Markup[] {
  const root = /^input$/i.test(tagOf(element))
    ? [...ancestorsOf(element)].filter(isMarkup).at(-1)
    : undefined;
  return elementsIn(root ? [root] : []).filter(
    (other) => other !== element && tagOf(other) === tagOf(element),
  );
}

/** Of the cases that each stand under a condition, the longer ones, and the one for the opposite condition. */
function rivalCases(source: Source, element: Markup): Markup[] {
  const parent = parentMarkupOf(element);
  const testOf = ({ parent: guard }: Node): string | undefined =>
    guard?.type === 'LogicalExpression' ? textOf(source, guard.left) : undefined;
  const own = testOf(element);
  if (!parent || own === undefined) return [];
  return outcomesOf(source, childrenOf(parent))
    .filter(isMarkup)
    .filter((other) => {
      const test = testOf(other);
      const isLonger =
        test !== undefined && codeLines(source, other.range) > codeLines(source, element.range);
      return isLonger || test === `!${own}` || own === `!${test}`;
    });
}

/** What reads oddly if it stays behind. Beside several copies, that is only an element with the very same tags. */
export function twinsOf(source: Source, site: Site): Markup[] {
  if (site.kind !== 'element') return [];
  const { element, places } = site;
  if (places.length === 1)
    return [
      ...new Set([
        ...alikeSiblings(source, element),
        ...fellowInputs(element),
        ...rivalCases(source, element),
      ]),
    ];
  const tagsOf = (node: Node): string => elementsIn([node]).map(tagOf).join();
  const beside = isMarkup(element.parent) ? childrenOf(element.parent).filter(isMarkup) : [];
  return beside.filter((other) => !places.includes(other) && tagsOf(other) === tagsOf(element));
}
