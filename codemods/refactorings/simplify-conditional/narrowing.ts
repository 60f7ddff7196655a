import type { Node } from '../../syntax/ast.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { enclosingFunction, walk } from '../../syntax/walk.js';
import { pathOf, unwrap } from '../../syntax/paths.js';
import { leavesOf, rangeOf, type Term } from './condition/terms.js';

/** A property that is asked about may be the tag of a union, and so narrows its owner too. */
function withOwner(reference: Node): Node[] {
  const node = unwrap(reference);
  if (node.type !== 'MemberExpression') return [node];
  return [
    node,
    ...(node.optional || reference.type === 'ChainExpression'
      ? withOwner(node.object)
      : [unwrap(node.object)]),
  ];
}

/** The variables and properties whose types a question may narrow. */
function narrowedBy(question: Node): Node[] {
  const node = unwrap(question);
  switch (node.type) {
    case 'UnaryExpression':
      return narrowedBy(node.argument);
    case 'LogicalExpression':
      return [...narrowedBy(node.left), ...narrowedBy(node.right)];
    case 'BinaryExpression':
      return /^[=!]==?$|^in/.test(node.operator) ? [...narrowedBy(node.left), ...narrowedBy(node.right)] : [];
    case 'AssignmentExpression':
      return [node.left];
    case 'CallExpression':
      return [...node.arguments, ...withOwner(node.callee).slice(1)];
    default:
      return withOwner(question);
  }
}

/** TypeScript follows a condition through a `const` only for names that are never assigned. */
function isFollowedThroughConstant(source: Source, node: Node): boolean {
  const variable = node.type === 'Identifier' ? scopesOf(source).variableOf(node) : undefined;
  const [definition] = variable?.defs ?? [];
  if (definition?.type === 'Variable') return definition.parent.kind === 'const';
  return definition?.type === 'Parameter' && !variable?.references.some((use) => use.isWrite() && !use.init);
}

/** Whether code after `part` may rely on what the compiler learns from it, which a name would hide. */
export function mayLoseNarrowing(
  source: Source,
  part: Term,
  owner: Node,
  becomes: 'constant' | 'function',
): boolean {
  const narrowed = leavesOf(part).flatMap(({ node }) => narrowedBy(node));
  const lost = narrowed.filter((node) => becomes === 'function' || !isFollowedThroughConstant(source, node));
  const paths = new Set(
    lost.flatMap((node) => pathOf(node) ?? []).filter((path) => path !== 'this' && path !== 'undefined'),
  );
  const [, end] = rangeOf(part);
  let isUsed = false;
  walk(enclosingFunction(owner) ?? source.program, (node) => {
    isUsed ||= node.range[0] >= end && paths.has(pathOf(node) ?? '');
    return !isUsed && node.range[1] > end;
  });
  return isUsed;
}
