import { contains, isFunction, type FunctionNode, type Node, type Range } from '../../syntax/ast.js';
import type { Span } from '../../smells/finding.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { pathTo } from '../../syntax/walk.js';
import type { Files } from '../../syntax/modules/files.js';

/** One item for each copy. The first copy is the one whose text becomes the helper. */
export type Each<T> = readonly [T, ...T[]];

export function each<T, U>(items: Each<T>, convert: (item: T, index: number) => U): Each<U> {
  const [first, ...rest] = items;
  return [convert(first, 0), ...rest.map((item, index) => convert(item, index + 1))];
}

/** The items, if there are any and none is missing. */
export function allOf<T>(items: readonly (T | null | undefined)[]): Each<T> | undefined {
  const [first, ...rest] = items.filter((item) => item !== undefined && item !== null);
  return first !== undefined && rest.length + 1 === items.length ? [first, ...rest] : undefined;
}

export function at<T>(items: Each<T>, index: number): T {
  return items[index] ?? items[0];
}

export function agree<T>(
  items: readonly T[],
  key: (item: T, index: number) => unknown = (item) => item,
): boolean {
  return new Set(items.map(key)).size <= 1;
}

/** Sibling statements, or the expression that is the body of an arrow function. */
export interface Copy {
  readonly source: Source;
  readonly nodes: Each<Node>;
  readonly range: Range;
}

export function copyOf(source: Source, nodes: Each<Node>): Copy {
  return { source, nodes, range: [nodes[0].range[0], (nodes.at(-1) ?? nodes[0]).range[1]] };
}

/** The statements that a node holds directly; for an arrow function with no block, its one expression. */
export function statementsOf(node: Node): readonly Node[] | undefined {
  switch (node.type) {
    case 'Program':
    case 'BlockStatement':
    case 'StaticBlock':
    case 'TSModuleBlock':
      return node.body.filter((statement) => !('directive' in statement && statement.directive));
    case 'SwitchCase':
      return node.consequent;
    case 'ArrowFunctionExpression':
      return node.body.type === 'BlockStatement' ? undefined : [node.body];
    default:
      return undefined;
  }
}

/** The function whose whole body this copy is. */
export function wholeFunction({ nodes }: Copy): FunctionNode | undefined {
  const { parent } = nodes[0];
  if (parent?.type === 'ArrowFunctionExpression') return parent;
  const fn = parent?.type === 'BlockStatement' ? parent.parent : undefined;
  return fn && parent && isFunction(fn) && statementsOf(parent)?.length === nodes.length ? fn : undefined;
}

/** The code that a span of a finding stands for, unless the file has changed. */
export function locate(span: Span, files: Files): Copy | undefined {
  const source = files.source(span.path);
  if (!source) return undefined;
  scopesOf(source);
  const [start, end] = span.range;
  for (const node of pathTo(source.program, span.range).reverse()) {
    const isWhole = isFunction(node) && node.range[0] === start && node.range[1] === end;
    const list = isWhole ? (statementsOf(node) ?? statementsOf(node.body)) : statementsOf(node);
    const nodes = allOf(list?.filter(({ range }) => contains(span.range, range)) ?? []);
    const copy = nodes && copyOf(source, nodes);
    if (copy && (isWhole || (copy.range[0] === start && copy.range[1] === end))) return copy;
  }
  return undefined;
}
