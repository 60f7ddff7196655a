import type { Helper } from '../../engine/extraction/helper.js';
import type { TypeOracle } from '../../engine/type-oracle.js';
import { contains, type Node, type TSESTree } from '../../syntax/ast.js';
import { applyEdits, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { passedBefore, sureReadsOf } from '../../syntax/flow/looked-into.js';
import { isCallee } from '../../syntax/paths.js';
import { lastName } from '../../syntax/function-name.js';
import { lookUp } from '../../engine/region/mentions.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Copy } from './copy.js';
import { isConstantCallee, isStable } from './unify/stability.js';

// `isTracked(entry.name)` in one copy and no test in another are best merged by passing `isTracked` and `() => true`.
// The other copy then works out the arguments too, which must do nothing and must not throw.

export interface Setting {
  readonly fuller: Copy;
  readonly other: Copy;
  readonly counterparts: ReadonlyMap<Variable, Variable>;
  readonly types: TypeOracle | undefined;
  /** The statement of the other copy before which the test would run. */
  readonly place: Node;
}

/** Whether the copy has looked into the variable on every way to the place, so that it holds an object. */
function isLookedInto(variable: Variable, { other, place }: Setting): boolean {
  return sureReadsOf(variable, passedBefore(place), scopesOf(other.source)).length > 0;
}

/** The other copy's variable for this one, if it has its one value at the place. */
export function counterpartOf(
  node: Node,
  { fuller, other, counterparts, place }: Setting,
): Variable | undefined {
  const own = scopesOf(fuller.source).variableOf(node);
  const variable = own && counterparts.get(own);
  const [definition] = variable?.defs ?? [];
  if (!variable || !definition || definition.name.range[1] > place.range[0]) return undefined;
  const isFixed =
    definition.type === 'Parameter'
      ? variable.references.every((use) => !use.isWrite())
      : definition.type === 'Variable' &&
        definition.parent.kind === 'const' &&
        definition.node.range[1] <= place.range[0];
  const isInSight = lookUp({ scopes: scopesOf(other.source), first: place }, variable.name) === variable;
  return isFixed && isInSight ? variable : undefined;
}

/** The other copy's own read of the same property. */
function sameRead(node: TSESTree.MemberExpression, setting: Setting): Node | undefined {
  const variable = node.computed || node.optional ? undefined : counterpartOf(node.object, setting);
  if (!variable || !isLookedInto(variable, setting)) return undefined;
  return variable.references
    .map(({ identifier }): Node => identifier.parent)
    .find(
      (read) =>
        read.type === 'MemberExpression' &&
        !read.computed &&
        !isCallee(read) &&
        lastName(read) === lastName(node) &&
        contains(setting.other.range, read.range),
    );
}

/** To put an object in a template would call its `toString`. */
function isText(node: Node, setting: Setting): boolean {
  const { other, types } = setting;
  const same =
    node.type === 'MemberExpression' ? sameRead(node, setting) : counterpartOf(node, setting)?.identifiers[0];
  const type = same && types?.typeAt({ file: other.source, range: same.range })?.text;
  return type === 'string' || type === 'number';
}

/** The edits that put an argument in the other copy's words. Undefined unless it is harmless there. */
function translated(node: Node, setting: Setting): Edit[] | undefined {
  switch (node.type) {
    case 'Literal':
      return [];
    case 'Identifier': {
      const variable = counterpartOf(node, setting);
      return variable && [{ range: node.range, text: variable.name }];
    }
    case 'MemberExpression':
      return sameRead(node, setting) && translated(node.object, setting);
    case 'TemplateLiteral':
      return node.expressions.every((part) => isText(part, setting))
        ? allTranslated(node.expressions, setting)
        : undefined;
    default:
      return undefined;
  }
}

function allTranslated(nodes: readonly Node[], setting: Setting): Edit[] | undefined {
  const lists = nodes.map((node) => translated(node, setting));
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

/** For `test(…)` or `!test(…)`, the same with a function that always makes it `value`, in the other copy's words. */
export function standInTest(test: Node, value: boolean, setting: Setting): string | undefined {
  const { fuller, other } = setting;
  const isNegated = test.type === 'UnaryExpression' && test.operator === '!';
  const call = isNegated ? test.argument : test;
  if (call.type !== 'CallExpression' || call.callee.type !== 'Identifier' || call.typeArguments)
    return undefined;
  const edits = allTranslated(call.arguments, setting);
  if (!edits || !isStable(call.callee, fuller) || !styleOf(other.source).modern) return undefined;
  const constant: Edit = { range: call.callee.range, text: `(() => ${value !== isNegated})` };
  return applyEdits(fuller.source.text, [constant, ...edits], test.range);
}

/** `false`, `(() => false)(…)` or `!(() => true)(…)`. */
function isNeverMet(test: Node, wanted = false): boolean {
  if (test.type === 'UnaryExpression') return test.operator === '!' && isNeverMet(test.argument, !wanted);
  const callee = test.type === 'CallExpression' && isConstantCallee(test.callee) ? test.callee : undefined;
  const value = callee?.type === 'ArrowFunctionExpression' ? callee.body : test;
  return value.type === 'Literal' && value.value === wanted;
}

/**
 * Whether a copy leaves only by guards that stand in for another's, so that its call need not look for an exit.
 * A compiler still wants a result tested before it is used.
 */
export function neverLeaves({ region: { shape, leavingJumps, outputs }, typing }: Helper): boolean {
  const isDead = ({ parent }: Node): boolean =>
    parent?.type === 'IfStatement' && !parent.alternate && isNeverMet(parent.test);
  const mayBeIgnored =
    shape.kind === 'optional' || shape.kind === 'tagged'
      ? typing === 'none'
      : outputs.length === 0 && shape.kind !== 'tail' && shape.kind !== 'expression';
  return mayBeIgnored && leavingJumps.length > 0 && leavingJumps.every(isDead);
}
