import { contains, isFunction, type Node, type Range } from '../../syntax/ast.js';
import { isContainer, type Container } from '../../syntax/flow/jumps.js';
import { scopesOf, type Scopes } from '../../syntax/scopes.js';
import { pinAgainstMoving } from '../../syntax/pinned/index.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import type { ExtractionReason } from './refusals.js';

const dynamicScopes = new WeakMap<Node, boolean>();

function hasDynamicScope(container: Container, scopes: Scopes): boolean {
  let found = false;
  walk(container, (node) => {
    const isEval =
      node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'eval';
    // Outside strict mode, such a function is also assigned to a hidden `var`.
    const isBlockFunction =
      node.type === 'FunctionDeclaration' &&
      !isContainer(node.parent) &&
      !isFunction(node.parent.parent ?? node);
    found ||= isEval || node.type === 'WithStatement' || (isBlockFunction && leaksFromBlock(node, scopes));
    return !found;
  });
  return found;
}

function leaksFromBlock(fn: Node & { id: { name: string } | null }, scopes: Scopes): boolean {
  const scope = scopes.scopeAround(fn);
  if (scope.isStrict || !fn.parent || fn.parent.type.startsWith('Export')) return false;
  const owner = scope.variableScope.block.range;
  return scopes.references.some(
    ({ identifier }) =>
      identifier.name === fn.id?.name &&
      contains(owner, identifier.range) &&
      !contains(scope.block.range, identifier.range),
  );
}

export function isScopeDynamic(source: Source, container: Container): boolean {
  const outermost = [container, ...ancestorsOf(container)].findLast(isFunction) ?? container;
  let isDynamic = dynamicScopes.get(outermost);
  if (isDynamic === undefined)
    dynamicScopes.set(outermost, (isDynamic = hasDynamicScope(outermost, scopesOf(source))));
  return isDynamic || [...ancestorsOf(container)].some((node) => node.type === 'WithStatement');
}

/** Why the code in `range`, or by default any part of this function's body, may not move out of it. */
export function hazardOf(source: Source, container: Container, range?: Range): ExtractionReason | undefined {
  if (isScopeDynamic(source, container)) return 'dynamic-scope';
  const [, end] = container.range;
  return pinAgainstMoving(source, range ?? [end - 1, end]);
}
