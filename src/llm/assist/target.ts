import type { Snapshot } from '../../../codemods/engine/contract.js';
import { contains, isFunction, type FunctionNode, type Node } from '../../../codemods/syntax/ast.js';
import type { Finding } from '../../../codemods/smells/finding.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { scopesOf } from '../../../codemods/syntax/scopes.js';
import type { Source } from '../../../codemods/syntax/source.js';
import { ancestorsOf, pathTo } from '../../../codemods/syntax/walk.js';

/** What a model may rewrite for one smell. */
export interface Target {
  readonly source: Source;
  /** One function, or one for each copy of a clone, in the order of the text. */
  readonly functions: readonly FunctionNode[];
  /** The statement beside which helpers go: the nearest whose scope all the functions see. */
  readonly anchor: Node;
}

function holdsDeclarations(node: Node): boolean {
  return node.type === 'Program' || (node.type === 'BlockStatement' && isFunction(node.parent));
}

function findAnchor(functions: readonly FunctionNode[]): Node | undefined {
  const last = functions.at(-1);
  return [...(last ? [last, ...ancestorsOf(last)] : [])].find(
    ({ parent }) =>
      parent && holdsDeclarations(parent) && functions.every((fn) => contains(parent.range, fn.range)),
  );
}

/** Undefined for a smell outside any function, or in more than one file. */
export function findTarget(finding: Finding, context: Snapshot): Target | undefined {
  const { path } = finding.span;
  const spans = [finding.span, ...finding.others];
  if (finding.type === 'magic_string' || spans.some((span) => span.path !== path)) return undefined;
  const source = parseSource(path, context.read(path) ?? '');
  if (isParseFailure(source)) return undefined;
  scopesOf(source);
  const holders = spans.map(({ range }) => pathTo(source.program, range).findLast(isFunction));
  if (!holders.every((holder) => holder !== undefined)) return undefined;
  const functions = [...new Set(holders)]
    .filter((fn) => !holders.some((outer) => outer !== fn && contains(outer.range, fn.range)))
    .sort((a, b) => a.range[0] - b.range[0]);
  const anchor = findAnchor(functions);
  return anchor && { source, functions, anchor };
}
