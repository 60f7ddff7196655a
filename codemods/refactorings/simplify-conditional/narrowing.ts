import type { TypeSource } from '../../engine/extraction/type-source.js';
import { isReassigned, usesOf } from '../../engine/react/captures.js';
import { declaratorOf } from '../../engine/region/declarations.js';
import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { enclosingFunction, walk } from '../../syntax/walk.js';
import { isWritten, pathOf, unwrap } from '../../syntax/paths.js';
import { leavesOf, rangeOf, type Term } from './condition/terms.js';

/** What a part of a condition is put into. */
type Holder = 'const' | 'var' | 'function';

/** For a link at or after a `?.`, the one before it, which is there if the chain gives a value. */
function optionalBase(link: Node): Node | undefined {
  if (link.type !== 'MemberExpression' && link.type !== 'CallExpression') return undefined;
  const base = link.type === 'MemberExpression' ? link.object : link.callee;
  return link.optional || optionalBase(unwrap(base)) ? base : undefined;
}

/** A property that is asked about may be the tag of a union, and so narrows its owner too. */
function withOwner(reference: Node): Node[] {
  const node = unwrap(reference);
  const base = optionalBase(node);
  if (base) return [node, ...withOwner(base)];
  return node.type === 'MemberExpression' ? [node, unwrap(node.object)] : [node];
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
      return [...node.arguments, ...withOwner(node.callee).slice(node.optional ? 0 : 1)];
    default:
      return withOwner(question);
  }
}

/** What a question assigns, however deep, is known to have a value only where the question is in sight. */
function assignedBy(question: Node): Node[] {
  const targets: Node[] = [];
  walk(question, (node) => {
    if (node.type === 'AssignmentExpression') targets.push(node.left);
    return !isFunction(node);
  });
  return targets;
}

/** TypeScript follows a condition through a `const` only for names that are never assigned. */
function isFollowedThroughConstant(source: Source, node: Node): boolean {
  const variable = node.type === 'Identifier' ? scopesOf(source).variableOf(node) : undefined;
  const [definition] = variable?.defs ?? [];
  if (definition?.type === 'Variable') return definition.parent.kind === 'const';
  return definition?.type === 'Parameter' && variable !== undefined && !isReassigned(variable);
}

/** `item.Icon` for the tag of `<item.Icon />`. */
function tagPathOf(node: Node): string | undefined {
  if (node.type === 'JSXMemberExpression') return `${tagPathOf(node.object)}.${node.property.name}`;
  return node.type === 'JSXIdentifier' ? node.name : undefined;
}

/** `a.b` for the `b` in `const { b } = a`, which has the narrowed type too. */
function pathReadBy(node: Node): string | undefined {
  if (node.type === 'JSXOpeningElement') return tagPathOf(node.name);
  if (node.type !== 'Property' || node.parent.type !== 'ObjectPattern') return pathOf(node);
  const { parent: holder } = node.parent;
  const value = holder.type === 'VariableDeclarator' ? holder.init : holder;
  const owner = value && pathReadBy(value.type === 'AssignmentExpression' ? value.right : value);
  const key = node.key.type === 'Literal' ? String(node.key.value) : pathOf(node.key);
  return owner && key ? `${owner}.${key}` : undefined;
}

/** The places after `part` that may rely on what the compiler learns from it, each with what `part` asks about. */
function narrowedUses(
  source: Source,
  part: Term,
  owner: Node,
  becomes: Holder,
): { asked: Node; use: Node }[] {
  const narrowed = leavesOf(part).flatMap(({ node }) => [...narrowedBy(node), ...assignedBy(node)]);
  const lost = narrowed.filter((node) => becomes !== 'const' || !isFollowedThroughConstant(source, node));
  const byPath = new Map(lost.toReversed().map((node) => [pathOf(node), node]));
  for (const path of [undefined, 'this', 'undefined']) byPath.delete(path);
  const [, end] = rangeOf(part);
  const uses: { asked: Node; use: Node }[] = [];
  walk(enclosingFunction(owner) ?? source.program, (use) => {
    const asked = use.range[0] >= end ? byPath.get(pathReadBy(use)) : undefined;
    if (asked) uses.push({ asked, use });
    return byPath.size > 0 && use.range[1] > end;
  });
  return uses;
}

/** Whether code after `part` may rely on what the compiler learns from it, which a name would hide. */
export function mayLoseNarrowing(source: Source, part: Term, owner: Node, becomes: Holder): boolean {
  return narrowedUses(source, part, owner, becomes).length > 0;
}

/** Whether the statement reaches into, or casts, a value that has its type only thanks to `part`. */
export function needsNarrowing(source: Source, part: Term, owner: Node, types: TypeSource): boolean {
  const typeOf = (node: Node): string | undefined => types.at(node, node.range[0]);
  return narrowedUses(source, part, owner, 'function').some(({ asked, use }) => {
    const { parent } = use;
    const isReached = parent?.type === 'MemberExpression' && parent.object === use && !parent.optional;
    const isOwn = contains(owner.range, use.range) && (isReached || parent?.type === 'TSAsExpression');
    return isOwn && (types.mayBeUnseen(use) || typeOf(use) !== typeOf(asked));
  });
}

/** Whether code reaches into the value, calls it or compares it, which the type `never` does not allow. */
function isExamined(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'MemberExpression') return parent.object === node;
  if (parent?.type === 'CallExpression' || parent?.type === 'NewExpression') return parent.callee === node;
  if (parent?.type === 'ChainExpression' || parent?.type === 'TSNonNullExpression') return isExamined(parent);
  return isOneOf(parent?.type, ['BinaryExpression', 'SpreadElement', 'TSAsExpression']);
}

/** `const found = []` has no type until something has been put in. */
function isStillUntyped(variable: Variable, offset: number): boolean {
  const { id, init } = declaratorOf(variable) ?? {};
  const isEmpty = init?.type === 'ArrayExpression' && init.elements.length === 0;
  return isEmpty && !id?.typeAnnotation && usesOf(variable).every(({ range }) => range[0] > offset);
}

/** Whether a copy of `jump` that only some ways through `statement` reach may see a type too narrow for it. */
export function mayNarrowTooFar(source: Source, jump: Node, statement: Node): boolean {
  const changed = new Set<string | undefined>();
  walk(statement, (node) => {
    const asked = node.type === 'IfStatement' ? narrowedBy(node.test) : isWritten(node) ? [node] : [];
    // What its tag rules out leaves an owner the members that it had.
    for (const each of asked.filter(({ parent }) => parent?.type !== 'MemberExpression'))
      changed.add(pathOf(each));
  });
  changed.delete(undefined);
  let found = false;
  walk(jump, (node) => {
    const variable = scopesOf(source).variableOf(node);
    found ||=
      (changed.has(pathOf(node)) && isExamined(node)) ||
      (variable !== undefined && isStillUntyped(variable, statement.range[0]));
  });
  return found;
}
