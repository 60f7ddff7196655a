import type { Node, TSESTree } from '../ast.js';
import { lastName } from '../function-name.js';
import { isCallee, isWritten, unwrap } from '../paths.js';
import type { Scopes } from '../scopes.js';

/** They hand the list to no callback. */
const READS = /^(at|includes|indexOf|join|lastIndexOf)$/;

function onlyReads(use: Node): boolean {
  const { parent } = use;
  if (parent?.type !== 'MemberExpression' || parent.object !== use)
    return parent?.type === 'ForOfStatement' || parent?.type === 'TSTypeQuery';
  return isCallee(parent) ? !parent.computed && READS.test(lastName(parent) ?? '') : !isWritten(parent);
}

/** The array that the node is, or that it names, if nothing can ever change it. */
export function fixedListOf(node: Node, scopes: Scopes): TSESTree.ArrayExpression | undefined {
  const written = unwrap(node);
  if (written.type === 'ArrayExpression') return written;
  const variable = scopes.variableOf(written);
  const [definition] = variable?.defs ?? [];
  if (!variable || definition?.type !== 'Variable' || variable.scope.type === 'global') return undefined;
  const { parent: declaration, node: declarator } = definition;
  const isPrivate = declaration.kind === 'const' && declaration.parent.type !== 'ExportNamedDeclaration';
  const list = declarator.id.type === 'Identifier' && declarator.init ? unwrap(declarator.init) : undefined;
  if (!isPrivate || list?.type !== 'ArrayExpression') return undefined;
  return variable.references.every((use) => use.init || onlyReads(use.identifier)) ? list : undefined;
}

/** Whether the loop's body runs at least once. */
export function hasFirstRound(loop: Node, scopes: Scopes): boolean {
  const list = loop.type === 'ForOfStatement' && !loop.await ? fixedListOf(loop.right, scopes) : undefined;
  return list?.elements.some((item) => item?.type !== 'SpreadElement') ?? false;
}
