import { isWithin } from '../../engine/react/captures.js';
import { isCalledAtOnce } from '../../engine/react/evaluation.js';
import { conditionOf } from '../../smells/metrics/index.js';
import { isFunction, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { isComponent, lastName } from '../../syntax/function-name.js';
import { isCallee, pathOf, unwrap } from '../../syntax/paths.js';
import type { Variable } from '../../syntax/scopes.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { isMarkup, listOf, rowMakerOf } from './markup.js';
import type { Site } from './sites.js';

// When a component is passed a property in place of the object that has it.

function memberOn(node: Node): TSESTree.MemberExpression | undefined {
  const { parent } = node;
  const isPlain = parent?.type === 'MemberExpression' && !parent.computed && !parent.optional;
  return isPlain && parent.object === node ? parent : undefined;
}

function between(node: Node, range: Range): Node[] {
  return [...ancestorsOf(node)].filter((ancestor) => isWithin([range], ancestor));
}

function isEager(node: Node, { range, kind }: Site): boolean {
  const around = between(node, range).filter((each) => kind !== 'function' || each.range !== range);
  return isWithin([range], node) && around.every((each) => !isFunction(each) || isCalledAtOnce(each));
}

function isAlwaysEvaluated(node: Node, range: Range): boolean {
  const isSkipped = (each: Node): boolean => {
    const { parent } = each;
    if (!parent || !isWithin([range], parent)) return false;
    if (parent.type === 'ConditionalExpression') return parent.test !== each;
    if (parent.type === 'ChainExpression') return parent.range[0] !== node.range[0];
    return isFunction(parent) || (parent.type === 'LogicalExpression' && parent.right === each);
  };
  return isWithin([range], node) && ![node, ...between(node, range)].some(isSkipped);
}

/** The properties whose type a test narrows: `a.b` in `!a.b`, `a.b?.c` or `a.b.kind === 'x'`. */
function narrowedBy(test: Node): Node[] {
  const node = unwrap(test);
  if (node.type === 'UnaryExpression') return narrowedBy(node.argument);
  if (node.type === 'LogicalExpression') return [node.left, node.right].flatMap(narrowedBy);
  if (node.type === 'CallExpression')
    return /^is[A-Z]/.test(lastName(node) ?? '') ? node.arguments.flatMap(narrowedBy) : [];
  if (node.type === 'MemberExpression') return [node, ...optionalOwners(node)];
  if (node.type !== 'BinaryExpression') return [];
  const left = unwrap(node.left);
  if (left.type !== 'MemberExpression') return narrowedBy(left);
  const isTag = node.right.type === 'Literal' && typeof node.right.value === 'string';
  if (isTag) return [left.object, ...optionalOwners(left)];
  return /^[!=]=|^instanceof/.test(node.operator) ? narrowedBy(left) : optionalOwners(left);
}

function optionalOwners(node: Node): Node[] {
  if (node.type !== 'MemberExpression') return [];
  return [...(node.optional ? [node.object] : []), ...optionalOwners(node.object)];
}

/** The compiler forgets what the guards around a place showed about a property, once its owner is passed on. */
function narrowedPaths(place: Node): Set<string | undefined> {
  const tests = [place, ...ancestorsOf(place)].flatMap((node) => {
    const earlier = (statementsOf(node.parent) ?? []).filter(({ range }) => range[1] <= node.range[0]);
    const own = node.type === 'LogicalExpression' ? node.left : conditionOf(node);
    return [node === place ? undefined : own, ...earlier.map(conditionOf)];
  });
  return new Set(tests.flatMap((test) => (test ? narrowedBy(test) : [])).map(pathOf));
}

function needsNarrowing(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'JSXExpressionContainer') return !isMarkup(parent.parent);
  return parent?.type === 'MemberExpression' ? !parent.optional : parent?.type !== 'TemplateLiteral';
}

export function groupByPath(nodes: readonly Node[]): Node[][] {
  const groups = new Map<string | undefined, Node[]>();
  for (const node of nodes) groups.set(pathOf(node), [...(groups.get(pathOf(node)) ?? []), node]);
  return [...groups.values()];
}

function narrowedUses(source: Source, site: Site, uses: readonly Node[]): Node[][] {
  if (!isTypeScript(source) || site.kind === 'function') return [];
  const narrowed = narrowedPaths(site.places[0]);
  const longest = (node: Node): Node | undefined => {
    const member = memberOn(node);
    if (!member || isCallee(member)) return undefined;
    return longest(member) ?? (narrowed.has(pathOf(member)) ? member : undefined);
  };
  const paths = uses.filter((use) => isEager(use, site)).flatMap((use) => longest(use) ?? []);
  return groupByPath(paths).filter(
    (group) => group.some(needsNarrowing) && group.some((node) => isAlwaysEvaluated(node, site.range)),
  );
}

/** Whether one property is all that the site wants of an object, and the call may read it as well. */
function readsOneField(site: Site, members: readonly Node[]): boolean {
  const [group = [], other] = groupByPath(members);
  const isValue = (node: Node): boolean =>
    !isCallee(node) && !/^(current|length|size)$/.test(lastName(node) ?? '') && isEager(node, site);
  return !other && group.every(isValue) && group.some((node) => isAlwaysEvaluated(node, site.range));
}

function isPropsObject(
  site: Site,
  { name, defs, scope: { block } }: Variable,
  members: readonly Node[],
): boolean {
  if (name !== 'props' || defs[0]?.type !== 'Parameter') return false;
  // Only a component's are sure to be there.
  return (
    (isFunction(block) && isComponent(block)) || members.some((node) => isAlwaysEvaluated(node, site.range))
  );
}

/** The properties of a variable that are passed in its place, each with its uses. */
export function propertyUses(
  source: Source,
  site: Site,
  variable: Variable,
  uses: readonly Node[],
): Node[][] {
  const members = uses.flatMap((use) => memberOn(use) ?? []);
  const list = listOf(site.places[0]);
  const isRowItem = list !== undefined && rowMakerOf(list) === variable.scope.block;
  const narrowed = narrowedUses(source, site, uses);
  const isTakenApart =
    isPropsObject(site, variable, members) ||
    (!isRowItem && site.kind !== 'function' && narrowed.length === 0 && readsOneField(site, members));
  return isTakenApart && members.length === uses.length ? groupByPath(members) : narrowed;
}

/** A base class other than React's may have getters that cannot be seen from here. */
function mayBeGetter(member: Node): boolean {
  const owner = [...ancestorsOf(member)].find((node) => node.type === 'ClassBody');
  const name = lastName(member);
  const own = owner?.body.find((each) => 'key' in each && lastName(each.key) === name);
  if (own) return own.type === 'MethodDefinition' && own.kind !== 'method';
  return name !== 'state' && !/^(Pure)?Component$/.test(lastName(owner?.parent.superClass) ?? '');
}

/** `this.props.title`, or a field that is read while rendering. */
export function instanceUse(self: Node, site: Site): Node | undefined {
  const member = memberOn(self);
  if (!member || !isEager(self, site)) return undefined;
  if (lastName(member) === 'props') return memberOn(member);
  const inner = lastName(member) === 'state' ? memberOn(member) : member;
  const mayRunEarly = mayBeGetter(member) && !isAlwaysEvaluated(member, site.range);
  return inner && !isCallee(inner) && !mayRunEarly ? inner : undefined;
}
