import { alwaysHolds, givesList, isNewList } from '../../../engine/region/values.js';
import type { Node, TSESTree } from '../../../syntax/ast.js';
import { lastName } from '../../../syntax/function-name.js';
import { isCallee, pathOf, unwrap } from '../../../syntax/paths.js';
import { scopesOf, type Variable } from '../../../syntax/scopes.js';
import type { Source } from '../../../syntax/source.js';
import { enclosingFunction, walk } from '../../../syntax/walk.js';

/**
 * How to say the opposite of `items.length > 0`. `=== 0` is right only where the length is sure to be there;
 * `!items.length` is wherever it is a count, and so not negative.
 */
export type Emptiness = 'zero' | 'falsy';

const LIST_METHOD =
  /^(forEach|map|flatMap|filter|reduce|some|every|find|join|push|pop|shift|slice|includes|indexOf|split|trim|values)$/;
/** A query that can `find` or `filter` has a `size` too, which may be -1 or text. */
const SET_METHOD = /^(forEach|has|values)$/;

function showsCollection(use: Node, methods: RegExp): boolean {
  const { parent } = use;
  if (parent?.type === 'ForOfStatement') return parent.right === use;
  if (parent?.type === 'CallExpression') return pathOf(parent.callee) === 'Array.isArray';
  if (parent?.type === 'SpreadElement') return parent.parent.type !== 'ObjectExpression';
  if (parent?.type !== 'MemberExpression' || parent.object !== use) return false;
  const { computed, property } = parent;
  if (!computed) return isCallee(parent) && methods.test(lastName(parent) ?? '');
  return property.type === 'Literal'
    ? typeof property.value === 'number'
    : /^[ijk]$/.test(pathOf(property) ?? '');
}

function rootVariable(source: Source, node: Node): Variable | undefined {
  const inner = unwrap(node);
  return inner.type === 'MemberExpression'
    ? rootVariable(source, inner.object)
    : scopesOf(source).variableOf(inner);
}

function isUsedAsCollection(source: Source, count: TSESTree.MemberExpression): boolean {
  const { object: holder } = count;
  const [path, root] = [pathOf(holder), rootVariable(source, holder)];
  const methods = lastName(count) === 'size' ? SET_METHOD : LIST_METHOD;
  const isHolder = (node: Node): boolean => pathOf(node) === path && rootVariable(source, node) === root;
  const variable = lastName(count) === 'length' ? scopesOf(source).variableOf(holder) : undefined;
  let isUsed =
    variable !== undefined &&
    variable.defs.length > 0 &&
    alwaysHolds(variable, (value) => givesList(unwrap(value)));
  walk(enclosingFunction(holder) ?? source.program, (node) => {
    isUsed ||= path !== undefined && showsCollection(node, methods) && isHolder(node);
    return !isUsed;
  });
  return isUsed;
}

function isSureCount(source: Source, count: TSESTree.MemberExpression): boolean {
  const scopes = scopesOf(source);
  const isNewSet = (node: Node): boolean =>
    node.type === 'NewExpression' &&
    /^(Map|Set)$/.test(pathOf(node.callee) ?? '') &&
    !scopes.variableOf(node.callee)?.defs.length;
  const isNew = lastName(count) === 'size' ? isNewSet : isNewList;
  const variable = scopes.variableOf(count.object);
  return variable ? alwaysHolds(variable, isNew) : isNew(count.object);
}

/** The `items.length` in `items.length > 0`. */
function countIn(test: Node): TSESTree.MemberExpression | undefined {
  if (test.type !== 'BinaryExpression' || test.operator !== '>') return undefined;
  const { left, right } = test;
  const count = left.type === 'ChainExpression' ? left.expression : left;
  const isCount =
    count.type === 'MemberExpression' && !count.computed && /^(length|size)$/.test(count.property.name);
  return isCount && right.type === 'Literal' && right.value === 0 ? count : undefined;
}

/** Undefined for any other test, and for a `length` that may be a measure, as a parcel's is. */
export function emptinessOf(source: Source, test: Node): Emptiness | undefined {
  const count = countIn(test);
  if (!count) return undefined;
  if (count.parent === test && isSureCount(source, count)) return 'zero';
  return isUsedAsCollection(source, count) ? 'falsy' : undefined;
}
