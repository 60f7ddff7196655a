import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { isJumpOrThrow } from '../../syntax/flow/completion.js';
import type { Variable } from '../../syntax/scopes.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { isOnlyTested } from '../../syntax/flow/truthiness.js';
import { conditionOf } from '../../smells/metrics/index.js';
import { textOf } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import type { TypeSource } from './type-source.js';

// The compiler knows that `a.b` is there after a test or an assignment, but not across a call.
// Seeing in the tree that a cut would lose this spares a run of the compiler.

/** The nodes that expect a type of a value that stands directly in them. */
const TAKES_VALUE = new Set<string>([
  'CallExpression',
  'NewExpression',
  'Property',
  'AssignmentExpression',
  'VariableDeclarator',
  'ReturnStatement',
  'JSXExpressionContainer',
]);

const PART_OF_TEST = new Set<string>([
  'BinaryExpression',
  'CallExpression',
  'ChainExpression',
  'LogicalExpression',
  'MemberExpression',
  'UnaryExpression',
]);

/** `a.b` in `a.b?.c()`. */
function optionalIn(link: Node): Node[] {
  if (link.type !== 'MemberExpression' && link.type !== 'CallExpression') return [];
  const inner = link.type === 'MemberExpression' ? link.object : link.callee;
  return [...(link.optional && inner.type === 'MemberExpression' ? [inner] : []), ...optionalIn(inner)];
}

/** The properties that a test shows to be there or not: `a.b` in `!a.b` or `a.b === undefined`. */
function testedProperties(test: Node): Node[] {
  if (test.type === 'UnaryExpression') return testedProperties(test.argument);
  if (test.type === 'ChainExpression')
    return [...testedProperties(test.expression), ...optionalIn(test.expression)];
  if (test.type === 'LogicalExpression') return [test.left, test.right].flatMap(testedProperties);
  if (test.type !== 'BinaryExpression') return test.type === 'MemberExpression' ? [test] : [];
  const isFixed =
    test.right.type === 'Literal' || (test.right.type === 'Identifier' && test.right.name === 'undefined');
  return isFixed || test.operator === 'instanceof' ? testedProperties(test.left) : [];
}

function narrowedBy(node: Node): Node[] {
  const value = node.type === 'ExpressionStatement' ? node.expression : undefined;
  if (value?.type === 'AssignmentExpression')
    return value.left.type === 'MemberExpression' ? [value.left] : [];
  const test = node.type === 'LogicalExpression' ? node.left : conditionOf(node);
  return test ? testedProperties(test) : [];
}

function isDereferenced(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'MemberExpression') return parent.object === node && !parent.optional;
  return parent?.type === 'CallExpression' && parent.callee === node && !parent.optional;
}

/** Whether a value that is missing would be an error here. */
function mustBeThere(node: Node, types: TypeSource): boolean {
  if (isDereferenced(node) || types.mayBeUnseen(node)) return true;
  const expected = TAKES_VALUE.has(node.parent?.type ?? '') ? types.expected(node) : undefined;
  return expected !== undefined && !/\b(undefined|null|unknown|any|ReactNode)$/.test(expected);
}

/** Those of the `known` properties that `code` needs to be there, without making sure of them itself. */
function reliedOn(
  known: readonly Node[],
  code: readonly Node[],
  { source }: Region,
  types: TypeSource,
): Node[] {
  const unsure = new Set(known.map((property) => textOf(source, property)));
  const needed = new Set<string>();
  for (const root of known.length > 0 ? code : []) {
    walk(root, (node) => {
      for (const property of narrowedBy(node)) unsure.delete(textOf(source, property));
      const path = node.type === 'MemberExpression' ? textOf(source, node) : '';
      if (unsure.has(path) && mustBeThere(node, types)) needed.add(path);
      return !isFunction(node);
    });
  }
  return known.filter((property) => needed.has(textOf(source, property)));
}

/** The compiler narrows by `const isText = typeof a === 'string'` wherever `isText` is tested. */
function isNamedTest({ type, parent }: Node): boolean {
  return (
    (type === 'BinaryExpression' || type === 'LogicalExpression') && parent.type === 'VariableDeclarator'
  );
}

/** Whether a branch depends on this value, or on a member of it. */
function isAsked(node: Node): boolean {
  const { parent } = node;
  if (isOnlyTested(node) || isNamedTest(node) || parent?.type === 'SwitchStatement') return true;
  return !!parent && PART_OF_TEST.has(parent.type) && isAsked(parent);
}

/** Whether the code may check a value, as a test or by a jump or an assertion, for the code after it. */
function hasChecks({ source, nodes, first }: Region): boolean {
  let checks = isOnlyTested(first) || first.parent?.type === 'LogicalExpression';
  for (const root of nodes) {
    walk(root, (node) => {
      const isAssertion =
        node.type === 'CallExpression' && /assert|invariant/i.test(textOf(source, node.callee));
      checks ||= isAssertion || isJumpOrThrow(node) || isNamedTest(node);
      return !isFunction(node);
    });
  }
  return checks;
}

function mayNarrowInput(region: Region, types: TypeSource): boolean {
  const { inputs, range } = region;
  const isWide = (input: Variable): boolean => {
    const type = types.declared(input) ?? '';
    const isAskedHere = input.references.some(
      ({ identifier }) => contains(range, identifier.range) && isAsked(identifier),
    );
    // A name may stand for a union.
    return /\||^unknown$/.test(type) || (isAskedHere && /^[A-Z].*[^\]]$/.test(type));
  };
  const isUsedLater = ({ references }: Variable): boolean =>
    references.some(({ identifier }) => identifier.range[0] >= range[1]);
  return hasChecks(region) && inputs.some((input) => isWide(input) && isUsedLater(input));
}

/** Whether the next use of an input needs the narrower type that the code's checks have left it with. */
function narrowsInput(region: Region, types: TypeSource): boolean {
  const { inputs, outputs, range, first } = region;
  const isNeeded = ({ references }: Variable): boolean => {
    const uses = references.map(({ identifier }) => identifier);
    const inside = uses.filter((use) => contains(range, use.range));
    const next = uses.find((use) => use.range[0] >= range[1]);
    if (!inside[0] || !inside.some(isAsked) || !next || !contains(first.parent?.range ?? range, next.range))
      return false;
    const [wide, narrow] = [inside[0], next].map((use) => types.at(use, range[0]));
    return wide !== narrow && TAKES_VALUE.has(next.parent.type) && types.expected(next) === narrow;
  };
  return hasChecks(region) && inputs.some((input) => !outputs.includes(input) && isNeeded(input));
}

export function losesNarrowing(region: Region, types: TypeSource): boolean {
  const { first, container, nodes, range } = region;
  const path = [first, ...ancestorsOf(first)].filter(
    (node) => node !== container && contains(container.range, node.range),
  );
  const earlier = path.flatMap((node) =>
    (statementsOf(node.parent) ?? []).filter((other) => other.range[1] <= node.range[0]),
  );
  const later = (statementsOf(first.parent) ?? []).filter((other) => other.range[0] >= range[1]);
  const before = [...path.slice(1), ...earlier]
    .flatMap(narrowedBy)
    .filter((property) => !contains(range, property.range));
  const lost = [
    ...reliedOn(before, nodes, region, types),
    ...reliedOn(nodes.flatMap(narrowedBy), later, region, types),
  ];
  if (!types.hasCompiler) return lost.length > 0 || mayNarrowInput(region, types);
  if (narrowsInput(region, types)) return true;
  return lost.some(
    (property) =>
      types.mayBeUnseen(property) || /\| (undefined|null)$/.test(types.at(property, range[0]) ?? ''),
  );
}
