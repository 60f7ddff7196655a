import { isFunction, type Node } from '../../syntax/ast.js';
import { isWritten, unwrap } from '../../syntax/paths.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import type { Home } from './home.js';

/** `Parser.prototype.run = …` names a function, and neither calls it nor hands it on. */
function isSetUp(use: Node): boolean {
  const { parent } = use;
  return (
    parent?.type === 'MemberExpression' && parent.object === use && (isWritten(parent) || isSetUp(parent))
  );
}

/** The statement of a block that holds a node, or the declarator where that statement has some. */
function partOf(block: Node | undefined, node: Node): Node | undefined {
  const path = [node, ...ancestorsOf(node)];
  const isWrapping = ({ type }: Node): boolean => type === 'VariableDeclaration' || type.startsWith('Export');
  return block && path.slice(0, path.indexOf(block)).findLast((each) => !isWrapping(each));
}

/** The name of the function that it defines, if it runs nothing. */
function functionDefinedBy(part: Node): Node | undefined {
  if (part.type === 'FunctionDeclaration') return part.id ?? part;
  const isPlain = part.type === 'VariableDeclarator' && part.id.type === 'Identifier';
  return isPlain && part.init && isFunction(unwrap(part.init)) ? part.id : undefined;
}

/** Whether a statement of the block that starts before `offset` can run one of its parts. */
function isReachedBefore(
  source: Source,
  block: Node | undefined,
  own: Node | undefined,
  offset: number,
): boolean {
  const reached = new Set<Node>(own ? [own] : []);
  for (const part of reached) {
    const name = functionDefinedBy(part);
    if (!name && part.range[0] < offset) return true;
    const uses = (name && scopesOf(source).variableOf(name)?.references) ?? [];
    for (const { identifier } of uses.filter((use) => use.isRead() && !isSetUp(use.identifier)))
      reached.add(partOf(block, identifier) ?? part);
  }
  return false;
}

/** Whether the statements above a home can call the function around `inner`, before a constant there has its value. */
export function mayRunAbove(source: Source, { anchor }: Home, inner: Node): boolean {
  const own = partOf(anchor.parent, inner);
  return own?.type === 'FunctionDeclaration' && isReachedBefore(source, anchor.parent, own, anchor.range[0]);
}

/** Whether the file's own statements can run this code. */
export function mayRunWhileLoading(source: Source, inner: Node): boolean {
  return isReachedBefore(source, source.program, partOf(source.program, inner), Infinity);
}
