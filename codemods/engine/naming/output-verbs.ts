import { contains, isFunction, isLoop, type Node } from '../../syntax/ast.js';
import type { Variable } from '../../syntax/scopes.js';
import { lastName } from '../../syntax/function-name.js';
import { ancestorsOf } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { isQuestion } from './situations.js';
import { unwrapped } from './effects.js';
import { spelledOut, wordsOf, type Words } from './words.js';

export function nounFor(variable: Variable): Words {
  return spelledOut(wordsOf(variable.name));
}

function isInLoop(node: Node, { range }: Region): boolean {
  return [...ancestorsOf(node)].some(
    (ancestor) => contains(range, ancestor.range) && (isLoop(ancestor) || lastName(ancestor) === 'forEach'),
  );
}

function valuesOf(variable: Variable, { range, adopted }: Region): Node[] {
  const writes = variable.references.filter(
    ({ identifier, init }) => contains(range, identifier.range) || (init && adopted.includes(variable)),
  );
  return writes.flatMap((reference) =>
    reference.isWrite() ? [reference.writeExpr ?? reference.identifier.parent] : [],
  );
}

export function isClosure(variable: Variable, region: Region): boolean {
  return (
    variable.defs[0]?.type === 'FunctionName' || valuesOf(variable, region).map(unwrapped).some(isFunction)
  );
}

export function isFlag(variable: Variable, region: Region): boolean {
  return valuesOf(variable, region).some(
    (value) => value.type === 'Literal' && typeof value.value === 'boolean',
  );
}

/** A variable whose name and value are both those of a condition. */
export function isCondition(variable: Variable, region: Region): boolean {
  const words = nounFor(variable);
  const isTest = (value: Node): boolean =>
    value.type === 'LogicalExpression'
      ? value.operator === '&&'
      : value.type === 'UnaryExpression' && value.operator === '!';
  return /^(skip|allow|keep|need|include)$/.test(words[0] ?? '') && valuesOf(variable, region).some(isTest);
}

/** The verb for making a value of this kind. */
export function verbForValue(node: Node): string | undefined {
  const value = unwrapped(node);
  if (value.type.startsWith('JSX')) return 'render';
  if (isFunction(value) || value.type === 'NewExpression') return 'create';
  if (value.type === 'ObjectExpression' || value.type === 'ArrayExpression') return 'build';
  if (value.type === 'TemplateLiteral') return 'format';
  if (value.type === 'BinaryExpression' || value.type === 'UpdateExpression') return 'compute';
  const [verb] = value.type === 'CallExpression' ? wordsOf(lastName(value.callee)) : [];
  return /^(create|build|parse|find|read|load|fetch|resolve|format|render|compute|merge|select|push|spawn|decode|encode|normalize|split)$/.test(
    verb ?? '',
  )
    ? verb
    : undefined;
}

function verbForLoop(values: readonly Node[]): string {
  const [start] = values;
  if (start?.type === 'ArrayExpression' || start?.type === 'NewExpression') return 'collect';
  if (start?.type === 'ObjectExpression' || start?.type === 'TemplateLiteral') return 'build';
  const initial = start?.type === 'Literal' ? typeof start.value : '';
  if (initial === 'string' || values.some((value) => value.type === 'TemplateLiteral')) return 'build';
  if (initial === 'number' || values.some((value) => verbForValue(value) === 'compute')) return 'compute';
  return values.some((value) => value.type === 'CallExpression') ? 'build' : 'find';
}

function isStatementCall({ parent }: Node): boolean {
  return parent?.type === 'CallExpression' && parent.parent.type === 'ExpressionStatement';
}

/** Verbs for the way in which the region arrives at a variable's value, best first. */
export function verbsFor(variable: Variable, region: Region): string[] {
  const values = valuesOf(variable, region);
  if (isClosure(variable, region)) return ['create', 'make'];
  if (region.traits.yields.length > 0) return ['obtain', 'get'];
  if (region.inputs.includes(variable)) return updateVerbs(variable, values);
  if (isQuestion(wordsOf(variable.name)) || isFlag(variable, region)) return ['check', 'compute'];
  const uses = variable.references.filter(({ identifier }) => contains(region.range, identifier.range));
  const gathers = values.length > 1 || /^(Array|Object|New)Expression$/.test(values[0]?.type ?? '');
  if (gathers && uses.some(({ identifier }) => isInLoop(identifier, region)))
    return [verbForLoop(values), 'compute', 'calculate'];
  const [first] = values.map(verbForValue);
  const isWorkedOn = uses.some(
    ({ identifier: { parent } }) => parent.type === 'MemberExpression' && isStatementCall(parent),
  );
  const plain = isWorkedOn ? 'prepare' : 'get';
  const fallback = region.traits.awaits.length > 0 ? 'load' : plain;
  const isFilled = first === 'build' || first === 'create';
  return [values.length > 1 && !isFilled ? 'resolve' : (first ?? fallback), 'compute', 'determine'];
}

function updateVerbs(variable: Variable, values: readonly Node[]): string[] {
  const appends = values.every(
    ({ parent }) => parent?.type === 'AssignmentExpression' && parent.operator === '+=',
  );
  const isText = values.some(
    (value) => /Template/.test(value.type) || (value.type === 'Literal' && typeof value.value === 'string'),
  );
  if (appends && isText) return ['append to', 'extend'];
  const isPosition = /^(index|position|offset|cursor)$/.test(nounFor(variable).at(-1) ?? '');
  if (isPosition) return ['advance', 'update'];
  return variable.defs[0]?.type === 'Parameter' ? ['normalize', 'adjust'] : ['update', 'adjust'];
}
