import { capturesOf, isReassigned, leavesJsxFactory, usesOf } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { graphOf } from '../../engine/top-level.js';
import { needsStrictMode } from '../../engine/region/strictness.js';
import { traitsOf } from '../../engine/region/traits.js';
import { isVisibleAt } from '../../engine/region/home.js';
import { isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { specifiersIn } from '../../syntax/modules/graph.js';
import { isOpenGlobal } from '../../syntax/modules/imports.js';
import { readsLiveImport } from '../../syntax/modules/origins.js';
import { isWritten, unwrap } from '../../syntax/paths.js';
import { isAmbient, scopesOf } from '../../syntax/scopes.js';
import { textOf } from '../../syntax/source.js';
import { nodesOf } from '../../syntax/walk.js';

const GLOBAL_VALUES = new Set(['undefined', 'NaN', 'Infinity']);

/** Places in which a name is not a value that the code looks at. */
const NAMES_ONLY = new Set([
  'ExportSpecifier',
  'JSXMemberExpression',
  'TSQualifiedName',
  'TSTypeQuery',
  'TSTypeReference',
]);

function isCapitalised(node: Node): boolean {
  return /^[A-Z]/.test(lastName(node) ?? '');
}

/** Whether the name has its one value by the time that the module has loaded as far as the holder. */
function isLoaded(
  { source, snapshot, home }: Origin,
  name: TSESTree.Identifier | TSESTree.JSXIdentifier,
): boolean {
  const variable = scopesOf(source).variableOf(name);
  const [definition] = variable?.defs ?? [];
  if (!variable || !definition) return GLOBAL_VALUES.has(name.name);
  if (!isVisibleAt(home, variable) || isReassigned(variable) || isOpenGlobal(source, variable)) return false;
  if (definition.parent?.type !== 'ImportDeclaration') {
    return !isAmbient(variable) && variable.defs.every(({ node }) => node.range[1] <= home.anchor.range[0]);
  }
  // A name in lower case may be a package's live binding, and a module in a cycle may not have run yet.
  const graph = graphOf(snapshot);
  const isLive = [name, name.parent].some((node) => readsLiveImport(source, node, graph));
  return (
    isCapitalised(name) &&
    !isLive &&
    !graph.leadsTo(source.path, definition.parent.source.value, [source.path])
  );
}

/** Whether a definition shows that a member may have another value later than when the module loads. */
function mayChangeMember({ source, snapshot }: Origin, definition: Node, member: string): boolean {
  const text = textOf(source, definition);
  // A getter, or a variable that a namespace exports.
  const live = [...text.matchAll(/\b(?:get|export\s+(?:let|var))\s+([\w$]+)/g)].map(([, name]) => name);
  // A module that is required in a cycle may not have filled its exports yet.
  const isInCycle = specifiersIn(source, definition).some((specifier) =>
    graphOf(snapshot).leadsTo(source.path, specifier, [source.path]),
  );
  // The object may go by another name too, as after `const Limits = config.limits`.
  const isSetElsewhere =
    definition.type === 'VariableDeclarator' &&
    definition.init !== null &&
    !hasIdentity(definition.init) &&
    nodesOf(source).some(
      (node) => node.type === 'MemberExpression' && lastName(node) === member && isWritten(node),
    );
  // Its own methods can assign to it without its name.
  return /\bthis\b/.test(text) || live.includes(member) || isInCycle || isSetElsewhere;
}

/** `Mode.Dark`, unless the file assigns to `Mode`'s members, or does anything else with it, such as asking whether it is there. */
function isFixedMember(origin: Origin, node: TSESTree.MemberExpression): boolean {
  const variable = scopesOf(origin.source).variableOf(node.object);
  const onlyReads = (use: Node): boolean =>
    use.parent?.type === 'MemberExpression'
      ? !use.parent.optional && !isWritten(use.parent)
      : NAMES_ONLY.has(use.parent?.type ?? '');
  const isNamedSo = !node.computed && isCapitalised(node) && isCapitalised(node.object);
  return (
    isNamedSo &&
    variable !== undefined &&
    !variable.defs.some((definition) => mayChangeMember(origin, definition.node, lastName(node) ?? '')) &&
    isConstant(origin, node.object) &&
    usesOf(variable).every(onlyReads)
  );
}

function isConstantCollection(
  origin: Origin,
  { callee, arguments: [items, other] }: TSESTree.NewExpression,
): boolean {
  const name = callee.type === 'Identifier' && !scopesOf(origin.source).variableOf(callee) ? callee.name : '';
  if (!items || other || !isConstant(origin, items)) return false;
  // What a named list holds may change, and a collection copies it when it is made.
  const lists = [items, ...(name === 'Map' ? membersOf([items]) : [])].map(unwrap);
  if (!lists.every(({ type }) => type === 'ArrayExpression' || type === 'Literal')) return false;
  return name === 'Set' || (name === 'Map' && !membersOf(membersOf([items])).some(hasIdentity));
}

/** Whether the expression gives an equal value whenever it is evaluated, also while the module loads. */
export function isConstant(origin: Origin, written: Node | null): boolean {
  const node = written && unwrap(written);
  const all = (nodes: readonly (Node | null)[]): boolean => nodes.every((each) => isConstant(origin, each));
  switch (node?.type) {
    case 'Literal':
      // These flags make a pattern remember where it stopped.
      return !('regex' in node) || !/[gy]/.test(node.regex.flags);
    case 'TemplateLiteral':
      return node.expressions.length === 0;
    case 'UnaryExpression':
      return node.argument.type === 'Literal';
    case 'BinaryExpression':
      return (
        [node.left, node.right].every(({ type }) => type === 'Literal' || type === 'BinaryExpression') &&
        all([node.left, node.right]) &&
        !/^in/.test(node.operator)
      );
    case 'Identifier':
    case 'JSXIdentifier':
      return isLoaded(origin, node);
    case 'MemberExpression':
      return isFixedMember(origin, node);
    case 'ArrayExpression':
      return all(node.elements);
    case 'ObjectExpression':
      return all(node.properties);
    case 'Property':
      return node.kind === 'init' && all(node.computed ? [node.key, node.value] : [node.value]);
    case 'NewExpression':
      return isConstantCollection(origin, node);
    default:
      return node?.type === 'ArrowFunctionExpression' && needsNothing(origin, node);
  }
}

/** Whether the code could stand in the module, as far as its names and strict mode go. */
export function needsNothing({ source, home }: Origin, node: Node): boolean {
  const { values, types } = capturesOf(source, home, [node.range]);
  const { this: selves, classBound, newTarget } = traitsOf([node]);
  const needs = values.size + types.length + selves.length + classBound.length + newTarget.length;
  return (
    needs === 0 && !leavesJsxFactory(source, home, node) && !needsStrictMode([node], home, scopesOf(source))
  );
}

/** Whether each evaluation of this part of a constant makes a new object. */
export function hasIdentity(written: Node): boolean {
  const node = unwrap(written);
  if (node.type === 'Literal') return 'regex' in node;
  return isFunction(node) || ['ArrayExpression', 'ObjectExpression', 'NewExpression'].includes(node.type);
}

/** What these parts of a constant hold, under a key or under any. */
export function membersOf(values: readonly Node[], key?: string): Node[] {
  return values.map(unwrap).flatMap((node): Node[] => {
    if (node.type === 'ArrayExpression')
      return key === 'length' ? [] : node.elements.filter((each) => each !== null);
    if (node.type === 'NewExpression')
      return lastName(node.callee) === 'Set' && key !== 'size' ? membersOf(node.arguments) : [];
    const properties =
      node.type === 'ObjectExpression' ? node.properties.filter((each) => each.type === 'Property') : [];
    return properties
      .filter((each) => key === undefined || each.computed || lastName(each.key) === key)
      .map(({ value }) => value);
  });
}
