import { contains, isFunction, isLoop, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { pathOf } from '../../syntax/paths.js';
import type { Variable } from '../../syntax/scopes.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { isForEach, unwrapped } from './effects.js';
import { setOf } from './vocabulary.js';
import { isPlural, spelledOut, wordsOf, type Words } from './words.js';
import { isSurelyBoolean } from '../../syntax/flow/truthiness.js';

/** Verbs of a call that are as true of the code that prepares for it and takes its result. */
const PRODUCERS = setOf(`
  build compile compute create decode encode extract fetch find format generate load merge normalize open parse read render
  resolve select spawn start
`);
const TEXTS = setOf('data description label line message summary text title');
const PRODUCERS_BY_CALL = new Map(
  Object.entries({
    setInterval: 'start',
    setTimeout: 'start',
    require: 'load',
    filter: 'select',
    map: 'build',
    flatMap: 'collect',
    reduce: 'build',
    join: 'format',
    findIndex: 'find',
    indexOf: 'find',
  }),
);

export function nounFor(variable: Variable): Words {
  return spelledOut(wordsOf(variable.name));
}

function isInLoop(node: Node, { range }: Region): boolean {
  return [...ancestorsOf(node)].some(
    (each) => contains(range, each.range) && (isLoop(each) || isForEach(each)),
  );
}

/** What the region assigns to a variable, in order. */
export function valuesOf(variable: Variable, { range, adopted }: Region): Node[] {
  const writes = variable.references.filter(
    ({ identifier, init }) => contains(range, identifier.range) || (init && adopted.includes(variable)),
  );
  return writes.flatMap((reference) =>
    reference.isWrite() ? [unwrapped(reference.writeExpr ?? reference.identifier.parent)] : [],
  );
}

export function isClosure(variable: Variable, region: Region): boolean {
  return variable.defs[0]?.type === 'FunctionName' || valuesOf(variable, region).some(isFunction);
}

/** A guess that is good enough for a name. */
export function isBoolean(value: Node): boolean {
  if (value.type === 'LogicalExpression') {
    const { left, operator, right } = value;
    // After several tests, a last term is one more.
    const followsTests =
      operator === '&&' && left.type === 'LogicalExpression' && right.type === 'Identifier';
    return operator !== '??' && isBoolean(followsTests ? left : right);
  }
  if (value.type === 'CallExpression')
    return /^(some|every|includes|test|(is|has)([A-Z].*)?)$/.test(lastName(value) ?? '');
  return value.type === 'Literal' ? typeof value.value === 'boolean' : isSurelyBoolean(value);
}

export function isText(value: Node): boolean {
  if (value.type === 'BinaryExpression')
    return value.operator === '+' && [value.left, value.right].some(isText);
  return value.type === 'TemplateLiteral' || (value.type === 'Literal' && typeof value.value === 'string');
}

function splitsText(node: Node): boolean {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return false;
  return lastName(node) === 'split' || splitsText(node.callee.object);
}

function verbForCall(call: TSESTree.CallExpression): string | undefined {
  const name = lastName(call) ?? '';
  const [verb = ''] = wordsOf(name);
  if (name === 'map' && splitsText(call)) return 'parse';
  if (name === 'reduce' && lastName(call.arguments[1]) === '0') return 'compute';
  if (pathOf(call.callee) === 'Object.assign') return 'create';
  if (pathOf(call.callee)?.startsWith('Math.')) return 'compute';
  if (pathOf(call.callee)?.startsWith('path.')) return 'resolve';
  return PRODUCERS_BY_CALL.get(name) ?? (PRODUCERS.has(verb) ? verb : undefined);
}

/** The verb for making a value of this kind. */
export function verbForValue(node: Node): string | undefined {
  const value = unwrapped(node);
  switch (value.type) {
    case 'JSXElement':
    case 'JSXFragment':
      return 'render';
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'NewExpression':
      return 'create';
    case 'ObjectExpression':
    case 'ArrayExpression':
    case 'TemplateLiteral':
      return 'build';
    case 'BinaryExpression':
    case 'UpdateExpression':
      return isText(value) ? 'build' : 'compute';
    case 'ConditionalExpression':
      return (
        [value.consequent, value.alternate]
          .map(verbForValue)
          .find((verb) => verb === 'render' || verb === 'start') ?? 'resolve'
      );
    case 'CallExpression':
      return verbForCall(value);
    default:
      return undefined;
  }
}

/** The verb for a value that a loop works towards. */
function verbForLoop([start, ...later]: readonly Node[], noun: Words): string {
  const isSet = start?.type === 'NewExpression' && (lastName(start.callee) === 'Set' || isPlural(noun));
  if (start?.type === 'ArrayExpression' || isSet) return 'collect';
  const isMade = start?.type === 'CallExpression' && verbForCall(start) === 'create';
  if (start?.type === 'ObjectExpression' || start?.type === 'NewExpression' || isMade) return 'build';
  const operators = later.map(
    ({ parent, type }) =>
      type === 'UpdateExpression' || (parent?.type === 'AssignmentExpression' && parent.operator !== '='),
  );
  if (start && isText(start)) return operators.includes(true) ? 'build' : 'find';
  const keepsBest =
    start?.type === 'Literal' &&
    start.value === 0 &&
    later.some((value) => value.type === 'ConditionalExpression');
  if (keepsBest || operators.includes(true) || later.some((value) => verbForValue(value) === 'compute'))
    return 'compute';
  return later.map(verbForValue).find(Boolean) ?? 'find';
}

/** Where the code gets its data from outside, which matters more to a reader than what it makes of it. */
function sourceVerb({ nodes }: Region): string | undefined {
  let verb: string | undefined;
  for (const root of nodes) {
    walk(root, (node) => {
      const name = node.type === 'CallExpression' ? (lastName(node) ?? '') : '';
      if (/^(readFile|readdir|readJson)/.test(name)) verb = 'read';
      if (name === 'fetch') verb = name;
      return !isFunction(node);
    });
  }
  return verb;
}

function isFilledAt(use: Node): boolean {
  const { parent } = use;
  if (parent?.type === 'MemberExpression' && parent.object === use) return isFilledAt(parent);
  return parent?.type === 'AssignmentExpression' && parent.left === use && use.type === 'MemberExpression';
}

/** The verb for the way in which the region arrives at a new value of a variable. */
export function verbFor(variable: Variable, region: Region): string {
  const values = valuesOf(variable, region);
  const uses = variable.references.filter(({ identifier }) => contains(region.range, identifier.range));
  const first = values[0] && verbForValue(values[0]);
  const isFilled = first === 'build' || first === 'create';
  const isGathered = values.length > 1 || isFilled || !uses.some(({ init }) => init);
  if (isGathered && uses.some(({ identifier }) => isInLoop(identifier, region)))
    return verbForLoop(values, nounFor(variable));
  const source = isFilled && values.length === 1 ? undefined : sourceVerb(region);
  if (source) return source;
  const plain = uses.some(({ identifier }) => isFilledAt(identifier)) ? 'build' : 'get';
  if (values.length === 1) return first ?? (region.traits.awaits.length > 0 ? 'load' : plain);
  return verbForSeveral(values, nounFor(variable).at(-1) ?? '', region);
}

export function isAppended(value: Node): boolean {
  return value.parent?.type === 'AssignmentExpression' && value.parent.operator === '+=';
}

/** The verb for a variable that is assigned more than once, in no loop. */
function verbForSeveral(values: readonly Node[], noun: string, { traits }: Region): string {
  const verbs = values.map(verbForValue);
  const [only, other] = new Set(verbs.filter(Boolean));
  if (only && !other && (verbs.every(Boolean) || only === 'parse')) return only;
  if (values.some((value) => isAppended(value) && isText(value))) return 'build';
  // To pick one of several texts is not to format it.
  if (TEXTS.has(noun))
    return values.some((value) => isText(value) && value.type !== 'Literal') ? 'format' : 'get';
  if (traits.awaits.length > 0) return 'load';
  // To resolve an error is to put it right.
  return /^(error|problem|conflict|issue)s?$/.test(noun) ? 'get' : 'resolve';
}
