import { isReassigned, isWithin, usesOf } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { mayWriteFragment } from '../../engine/react/project.js';
import { isFunction, type FunctionNode, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import { commentsIn, hasBlankLineBefore, leadingComments, startsLine } from '../../syntax/edit/trivia.js';
import { codeLines } from '../../syntax/lines.js';
import { type Comment, type Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import {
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
