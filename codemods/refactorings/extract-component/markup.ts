import { isFunction, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import { lastName } from '../../syntax/function-name.js';
import { remembered } from '../../syntax/remembered.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';

export type Element = TSESTree.JSXElement;
export type Markup = Element | TSESTree.JSXFragment;

export const COLUMN_PARTS = new Set(['cell', 'header', 'footer']);
export const TEXT_ONLY = new Set(['noscript', 'option', 'script', 'style', 'textarea', 'title']);
const MAPS = new Set(['map', 'flatMap', 'from']);

export function isMarkup(node: Node | null | undefined): node is Markup {
  return node?.type === 'JSXElement' || node?.type === 'JSXFragment';
}

function nameOf(name: TSESTree.JSXTagNameExpression): string {
  if (name.type === 'JSXMemberExpression') return `${nameOf(name.object)}.${name.property.name}`;
  return name.type === 'JSXIdentifier' ? name.name : `${name.namespace.name}:${name.name.name}`;
}

/** `div` or `Tabs.List`; empty for a fragment, however it is written. */
export function tagOf(node: Markup): string {
  const tag = node.type === 'JSXElement' ? nameOf(node.openingElement.name) : '';
  return tag === 'Fragment' || tag === 'React.Fragment' ? '' : tag;
}

/** An element of the platform, such as `div`, and not a component. */
export function isHost(node: Markup): boolean {
  return /^[a-z][^.]*$/.test(tagOf(node));
}

/** Whether the element may tell one string among its children from the same text in pieces. */
export function needsWholeText(node: Markup): boolean {
  return tagOf(node) !== '' && (!isHost(node) || TEXT_ONLY.has(tagOf(node)));
}

export function attributesOf(node: Markup): (TSESTree.JSXAttribute | TSESTree.JSXSpreadAttribute)[] {
  return node.type === 'JSXElement' ? node.openingElement.attributes : [];
}

export function attributeOf(node: Markup, name: string): TSESTree.JSXAttribute | undefined {
  return attributesOf(node)
    .filter((attribute) => attribute.type === 'JSXAttribute')
    .find((attribute) => lastName(attribute.name) === name);
}

export function valueOf(attribute: TSESTree.JSXAttribute | undefined): Node | undefined {
  const value = attribute?.value ?? undefined;
  return value?.type === 'JSXExpressionContainer' ? value.expression : value;
}

export function hasSpread(node: Markup): boolean {
  return attributesOf(node).some(({ type }) => type === 'JSXSpreadAttribute');
}

export function isComment(child: Node): boolean {
  return child.type === 'JSXExpressionContainer' && child.expression.type === 'JSXEmptyExpression';
}

export function isLayout(child: Node): boolean {
  return child.type === 'JSXText' && /^[ \t\r]*\n[ \t\r\n]*$/.test(child.raw);
}

/** The children as React counts them: without comments, and without the white space between lines. */
export function childrenOf(node: Markup): TSESTree.JSXChild[] {
  return node.children.filter((child) => !isComment(child) && !isLayout(child));
}

/** Each candidate asks about its whole component. */
const elementsUnder = remembered((root: Node): readonly Markup[] => {
  const found: Markup[] = [];
  walk(root, (node) => void (isMarkup(node) && found.push(node)));
  return found;
});

export function elementsIn(roots: readonly Node[]): Markup[] {
  return roots.flatMap(elementsUnder);
}

/** `ref="name"` belongs to the class that is rendering when the element is made. */
export function hasStringRef(roots: readonly Node[]): boolean {
  return elementsIn(roots).some((element) => {
    const value = valueOf(attributeOf(element, 'ref'));
    const start = value?.type === 'BinaryExpression' ? value.left : value;
    return (
      start?.type === 'TemplateLiteral' || (start?.type === 'Literal' && typeof start.value === 'string')
    );
  });
}

/** The markup around a node, innermost first. */
export function markupAround(node: Node): Markup[] {
  return [...ancestorsOf(node)].filter(isMarkup);
}

/** What a function returns; null for a bare `return`. */
export function resultsOf({ body }: FunctionNode): (Node | null)[] {
  if (body.type !== 'BlockStatement') return [body];
  const results: (Node | null)[] = [];
  walk(body, (node) => {
    if (node.type === 'ReturnStatement') results.push(node.argument);
    return !isFunction(node);
  });
  return results;
}

/** The function that returns this very node. */
export function returnerOf(node: Node): FunctionNode | undefined {
  const { parent } = node;
  if (parent?.type === 'ArrowFunctionExpression') return parent.body === node ? parent : undefined;
  return parent?.type === 'ReturnStatement' ? [...ancestorsOf(node)].find(isFunction) : undefined;
}

/** The callback that makes the rows of `items.map(…)`. */
export function rowMakerOf(node: Node): FunctionNode | undefined {
  if (node.type !== 'CallExpression' || !MAPS.has(lastName(node.callee) ?? '')) return undefined;
  return node.arguments.find((argument) => isFunction(argument));
}

/** The expression around a node that may have the node's value as its own. */
export function carrierOf(node: Node): Node | undefined {
  const { parent } = node;
  switch (parent?.type) {
    case 'ConditionalExpression':
      return parent.test === node ? undefined : parent;
    case 'LogicalExpression':
      return parent.operator === '&&' && parent.left === node ? undefined : parent;
    case 'JSXExpressionContainer':
    case 'ChainExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return parent;
    default:
      return undefined;
  }
}

/** The outermost expression that may have the node's value. */
export function outermostCarrier(node: Node): Node {
  const carrier = carrierOf(node);
  return carrier ? outermostCarrier(carrier) : node;
}

/** The `cell` or `header` of a table's column, where this is what its function gives. */
export function columnPartOf(node: Node): TSESTree.Property | undefined {
  const property = returnerOf(outermostCarrier(node))?.parent;
  return property?.type === 'Property' && COLUMN_PARTS.has(lastName(property.key) ?? '')
    ? property
    : undefined;
}

/** The call that makes a list of which this is a row. */
export function listOf(node: Node): TSESTree.CallExpression | undefined {
  const maker = returnerOf(outermostCarrier(node));
  return maker?.parent.type === 'CallExpression' && rowMakerOf(maker.parent) === maker
    ? maker.parent
    : undefined;
}

/** Whether it holds a condition or a function, such as that of a list's rows. */
export function hasLogic(root: Node): boolean {
  let found = false;
  walk(
    root,
    (node) =>
      !(found ||= isFunction(node) || isOneOf(node.type, ['ConditionalExpression', 'LogicalExpression'])),
  );
  return found;
}
