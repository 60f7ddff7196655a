import { capturesOf, isSettledAt, isWithin, referencesIn, renamed } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { isCalledAtOnce } from '../../engine/react/evaluation.js';
import type { ReactReason } from '../../engine/react/refusals.js';
import { isUsable } from '../../engine/naming/fresh.js';
import { camelCase, wordsOf } from '../../engine/naming/words.js';
import { traitsOf } from '../../engine/region/traits.js';
import { conditionOf } from '../../smells/metrics/index.js';
import { isFunction, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { pathOf, unwrap } from '../../syntax/paths.js';
import { isHookName, pinAgainstReplacing } from '../../syntax/pinned/index.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import { isMarkup } from './markup.js';
import type { Site } from './sites.js';

/** What one call passes: an expression, the text of a string, or markup between its tags. */
export type Argument =
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'expression' | 'children'; readonly range: Range }
  | { readonly kind: 'string'; readonly quoted: string };

export interface Prop {
  readonly name: string;
  /** The same for every call, or one for each; undefined where a call leaves it out. */
  readonly passed: Argument | readonly (Argument | undefined)[];
  /** Its type is this node's, the one that is expected there, the one written there, or is known. */
  readonly type:
    { readonly of: Node } | { readonly expected: Node } | { readonly written: Node } | 'string' | 'ReactNode';
  /** What makes the moved code use it. */
  readonly edits: readonly Edit[];
  readonly variable?: Variable;
  readonly optional?: boolean;
}

/** The code that a component is made of. */
export interface Moved {
  readonly site: Site;
  /** Declarations that go into it. */
  readonly along: readonly Node[];
  /** Parts of the site that stay at the calls. */
  readonly left: readonly Range[];
}

/** React or a styling library takes a prop of such a name for itself. */
const RESERVED = new Map([
  ['key', 'itemKey'],
  ['ref', 'elementRef'],
  ['css', 'cssStyles'],
  ['tw', 'twStyles'],
]);

export function rangesOf({ site, along }: Moved): Range[] {
  return [...along.map(({ range }) => range), site.range];
}

function memberOn(node: Node): TSESTree.MemberExpression | undefined {
  const { parent } = node;
  const isPlain = parent?.type === 'MemberExpression' && !parent.computed && !parent.optional;
  return isPlain && parent.object === node ? parent : undefined;
}

function isCallee(node: Node): boolean {
  const { parent } = node;
  return (
    (parent?.type === 'CallExpression' && parent.callee === node) ||
    parent?.type === 'TaggedTemplateExpression'
  );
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

function groupByPath(nodes: readonly Node[]): Node[][] {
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

/** The properties of a variable that are passed in its place, each with its uses. */
function propertyUses(source: Source, site: Site, variable: Variable, uses: readonly Node[]): Node[][] {
  const members = uses.flatMap((use) => memberOn(use) ?? []);
  const isProps = variable.name === 'props' && variable.defs[0]?.type === 'Parameter';
  return isProps && members.length === uses.length ? groupByPath(members) : narrowedUses(source, site, uses);
}

/** `this.props.title`, or a field that is read while rendering. */
function instanceUse(self: Node, site: Site): Node | undefined {
  const member = memberOn(self);
  if (!member || !isEager(self, site)) return undefined;
  if (lastName(member) === 'props') return memberOn(member);
  const inner = lastName(member) === 'state' ? memberOn(member) : member;
  return inner && !isCallee(inner) ? inner : undefined;
}

/** Hands out names that nothing in the moved code or the module has. */
export class PropNames {
  private readonly taken = new Set<string>();

  constructor({ source, home }: Origin, moved: Moved) {
    for (const name of home.scope.set.keys()) this.taken.add(name);
    for (const root of [...moved.along, ...moved.site.nodes]) {
      walk(root, (node) => {
        if (node.type === 'Identifier' && scopesOf(source).variableOf(node)) this.taken.add(node.name);
        return !isWithin(moved.left, node);
      });
    }
    for (const { identifier } of rangesOf(moved).flatMap((range) => referencesIn(source, range)))
      if (!isWithin(moved.left, identifier)) this.taken.add(identifier.name);
  }

  take(wishes: readonly (string | undefined)[]): string | undefined {
    const name = wishes.find(
      (wish) => wish && isUsable(wish) && !this.taken.has(wish) && !RESERVED.has(wish),
    );
    if (name) this.taken.add(name);
    return name;
  }
}

function propertyProp(
  source: Source,
  names: PropNames,
  site: Site,
  group: readonly Node[],
): Prop | undefined {
  const first = group.find((node) => isWithin([site.range], node)) ?? group[0];
  if (!first || group.some(({ range }) => pinAgainstReplacing(source, range))) return undefined;
  const path = pathOf(first)?.split('.') ?? [];
  const name = names.take([path.at(-1), camelCase(path.slice(-2).flatMap(wordsOf))]);
  const edits = group.map(({ range }) => ({ range, text: name ?? '' }));
  return name === undefined
    ? undefined
    : { name, passed: { kind: 'expression', range: first.range }, type: { of: first }, edits };
}

function variableProp(
  names: PropNames,
  site: Site,
  variable: Variable,
  uses: readonly Node[],
): Prop | undefined {
  const other = RESERVED.get(variable.name);
  const name = other === undefined ? variable.name : names.take([other]);
  const first = uses.find((use) => isWithin([site.range], use)) ?? uses[0];
  if (!name || !first || isHookName(name)) return undefined;
  const edits = other === undefined ? [] : uses.map((use) => renamed(use, name));
  return { name, passed: { kind: 'name', name: variable.name }, type: { of: first }, edits, variable };
}

function parameterProps(site: Site): (Prop | undefined)[] {
  if (site.kind !== 'function') return [];
  return site.fn.params.map((param, index) => {
    if (param.type !== 'Identifier' || RESERVED.has(param.name) || param.name === 'this') return undefined;
    const passed = site.places.map((call): Argument | undefined => {
      const argument = call.type === 'CallExpression' ? call.arguments[index] : undefined;
      return argument && { kind: 'expression', range: argument.range };
    });
    const written = param.typeAnnotation?.typeAnnotation;
    return {
      name: param.name,
      passed,
      type: written ? { written } : { of: param },
      edits: [],
      optional: param.optional,
    };
  });
}

/** The props that the moved code needs, without the variables that are `inReach` of it. */
export function propsOf(
  origin: Origin,
  moved: Moved,
  names: PropNames,
  inReach: ReadonlySet<Variable>,
): Prop[] | ReactReason {
  const { source, home } = origin;
  const { site, along, left } = moved;
  const props = parameterProps(site);
  for (const [variable, uses] of capturesOf(source, home, rangesOf(moved), left).values) {
    if (inReach.has(variable)) continue;
    if (!site.places.every((place) => isSettledAt(source, variable, place))) return 'unsettled-value';
    const groups = propertyUses(source, site, variable, uses);
    const whole = uses.filter(
      (use) =>
        !isWithin(
          groups.flat().map(({ range }) => range),
          use,
        ),
    );
    if (whole.length > 0) props.push(variableProp(names, site, variable, whole));
    props.push(...groups.map((group) => propertyProp(source, names, site, group)));
  }
  const selves = traitsOf([...along, ...site.nodes]).this.filter((self) => !isWithin(left, self));
  const fields = selves.flatMap((self) => instanceUse(self, site) ?? []);
  props.push(...groupByPath(fields).map((group) => propertyProp(source, names, site, group)));
  const named = props.filter((prop) => prop !== undefined);
  const isDistinct = new Set(named.map(({ name }) => name)).size === props.length;
  if (!isDistinct || fields.length < selves.length) return 'bound-to-place';
  // Values come before callbacks by custom. A call's own arguments keep their order.
  const rank = ({ name, passed }: Prop): number =>
    Number('kind' in passed && /^(on|set|handle)[A-Z]/.test(name));
  return named.sort((a, b) => rank(a) - rank(b));
}
