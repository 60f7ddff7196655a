import { contains, type Node } from '../../../syntax/ast.js';
import { scopesOf, type Reference, type Variable } from '../../../syntax/scopes.js';
import { textOf, type Source } from '../../../syntax/source.js';
import { styleOf } from '../../../syntax/edit/style.js';
import { traitsOf } from '../../../engine/region/traits.js';
import type { Copy } from '../copy.js';
import { isDeclaredIn } from './bindings.js';
import { isUnderTypeof } from './globals.js';
import { isCallee } from '../../../syntax/paths.js';

/** The references in a node to variables that are declared outside it. */
export function freeReferences(source: Source, node: { range: Copy['range'] }): Reference[] {
  const { references } = scopesOf(source);
  let [low, high] = [0, references.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((references[middle]?.identifier.range[0] ?? 0) < node.range[0]) low = middle + 1;
    else high = middle;
  }
  while (high < references.length && contains(node.range, references[high]?.identifier.range ?? [-1, -1]))
    high++;
  return references.slice(low, high).filter(({ resolved }) => !resolved || !isDeclaredIn(node, resolved));
}

/** Whether the helper would hold this variable, or a copy of it that comes to differ from the caller's. */
export function livesInHelper(variable: Variable, copy: Copy): boolean {
  const isWritten = variable.references.some(
    (use) => use.isWrite() && contains(copy.range, use.identifier.range),
  );
  return isWritten || isDeclaredIn(copy, variable);
}

/** Whether an expression means the same in a callback, given the helper's variables as arguments. */
export function canDefer(node: Node, copy: Copy): boolean {
  const { source } = copy;
  const traits = traitsOf([node]);
  const bound = [
    traits.awaits,
    traits.yields,
    traits.hooks,
    traits.superCalls,
    traits.stackReads,
    traits.newTarget,
  ];
  if (bound.some(({ length }) => length > 0) || textOf(source, node).includes('\n')) return false;
  // A method needs its object, and `typeof` may be asking about a name that does not exist.
  if (isCallee(node) || node.type === 'JSXIdentifier' || isUnderTypeof(node)) return false;
  const ownThis = new Set(traitsOf(copy.nodes).this);
  if (traits.this.some((use) => !ownThis.has(use) || !styleOf(source).modern)) return false;
  const scope = scopesOf(source).scopeAround(node).variableScope;
  return freeReferences(source, node).every((reference) => {
    const { resolved, identifier, from } = reference;
    if (reference.isWrite() || identifier.name === 'arguments') return false;
    if (!resolved || !livesInHelper(resolved, copy)) return true;
    // An argument is read once, before the expression runs, and whether or not it has a value yet.
    const changes = resolved.references.filter((use) => use.isWrite() && !use.init);
    const isShared = changes.some((use) => use.from.variableScope !== scope) || from.variableScope !== scope;
    const isDeclared = resolved.defs.every(
      ({ type, node: { range } }) => type !== 'Variable' || range[1] <= node.range[0],
    );
    return reference.isValueReference && isDeclared && !(isShared && changes.length > 0);
  });
}
