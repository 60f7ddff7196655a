import { isWithin } from '../../engine/react/captures.js';
import { isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { textOf, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import {
  attributeOf,
  attributesOf,
  childrenOf,
  columnPartOf,
  elementsIn,
  hasLogic,
  isMarkup,
  resultsOf,
  tagOf,
  type Markup,
} from './markup.js';
import { outcomesOf } from './rivals.js';
import { MIN_LINES, type Site } from './sites.js';

// The markup that should be treated as a site is.

/** Siblings are alike up to this ratio of their sizes. */
const ALIKE_SIZE = 2;
/** With fewer, the same tags may be chance. */
const FEWEST_TAGS = 3;
const FEW_ATTRIBUTES = 3;
const TABLE_PARTS = /^(thead|tbody|Table(Head|Header|Body))$/;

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

function tagsOf(node: Node): string[] {
  return elementsIn([node]).map(tagOf);
}

/** Of the same tags throughout, or of one shape but for a single attribute among several. */
function areOfAKind(source: Source, one: Markup, other: Markup): boolean {
  if (tagsOf(one).length >= FEWEST_TAGS && tagsOf(one).join() === tagsOf(other).join()) return true;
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

/** Beside a part that is plain text and tags, the longer parts that hold conditions: those are what a reader trips on. */
function harderSiblings(source: Source, element: Markup): Markup[] {
  const parent = parentMarkupOf(element);
  if (!parent || hasLogic(element) || /\bon[A-Z]\w*=/.test(textOf(source, element))) return [];
  const lines = codeLines(source, element.range);
  return childrenOf(parent)
    .filter(isMarkup)
    .filter((other) => codeLines(source, other.range) > lines && hasLogic(other));
}

/** `{renderTag()}` beside `{renderStatus()}`. */
function fellowRenderCalls(call: Node, { places }: Site): Node[] {
  const parent = call.parent?.type === 'JSXExpressionContainer' ? call.parent.parent : undefined;
  return (isMarkup(parent) ? parent.children : [])
    .flatMap((child) => (child.type === 'JSXExpressionContainer' ? [child.expression] : []))
    .filter(
      (other) =>
        other.type === 'CallExpression' &&
        /^render[A-Z]/.test(lastName(other) ?? '') &&
        !places.includes(other),
    );
}

/** What reads oddly if it stays behind. Beside several copies, that is only an element with the very same tags. */
export function twinsOf(source: Source, site: Site): Node[] {
  if (site.kind === 'function') return site.places.flatMap((call) => fellowRenderCalls(call, site));
  if (site.kind !== 'element') return [];
  const { element, places } = site;
  if (places.length === 1)
    return [
      ...new Set([
        ...alikeSiblings(source, element),
        ...fellowInputs(element),
        ...rivalCases(source, element),
        ...harderSiblings(source, element),
      ]),
    ];
  const beside = isMarkup(element.parent) ? childrenOf(element.parent).filter(isMarkup) : [];
  return beside.filter((other) => !places.includes(other) && tagsOf(other).join() === tagsOf(element).join());
}
