import { MAKERS } from '../../engine/naming/vocabulary.js';
import { isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { scopesOf } from '../../syntax/scopes.js';
import { lastName } from '../../syntax/function-name.js';
import type { Source } from '../../syntax/source.js';
import { camelCase, isVerb, wordsOf } from '../../engine/naming/words.js';

/** A possible name, unless the code gave nothing to make it from. */
export type Wish = string | undefined;

/** What the arguments of well-known functions are called. */
const ARGUMENTS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/Error$|Exception$|^(log|warn|error|info|debug|fail|reject)$/, ['message']],
  [/^(assert|invariant|ok)$/, ['condition', 'message']],
  [/^(toFixed|toPrecision)$/, ['digits']],
  [/^(split|join)$/, ['separator']],
  [/^(slice|substring)$/, ['start', 'end']],
  [/^pad(Start|End)$/, ['width', 'padding']],
  [/^replace(All)?$/, ['pattern', 'replacement']],
  [/^startsWith$/, ['prefix']],
  [/^endsWith$/, ['suffix']],
  [/^(indexOf|lastIndexOf|includes)$/, ['sought']],
  [
    /^(on|off|once|emit|listeners|listenerCount|(add|prepend|remove)(Event)?Listener)$/,
    ['eventName', 'listener'],
  ],
  [/^invoke$/, ['channel']],
  [/^set(Timeout|Interval)$/, ['callback', 'delay']],
  [/^(wait|sleep|delay)$/, ['delay']],
  [/^(get|set|has|delete|[gs]etItem|[gs]etAttribute|[gs]etHeader)$/, ['key', 'value']],
  [/^DataView$/, ['buffer', 'offset', 'length']],
  [/^parseInt$/, ['text', 'radix']],
  [/^toString$/, ['radix']],
  [/^min$/, ['maximum', 'maximum']],
  [/^max$/, ['minimum', 'minimum']],
  [/^(push|unshift|add)$/, ['entry']],
  [/^(fetch|URL)$/, ['url', 'baseUrl']],
  [/^querySelector(All)?$/, ['selector']],
  [/^(filter|find|findIndex|some|every)$/, ['matches']],
  [/^sort$/, ['compare']],
];
const OPERANDS: Readonly<Record<string, string>> = {
  '*': 'factor',
  '/': 'divisor',
  '%': 'modulus',
  '**': 'exponent',
  '&': 'mask',
  '<<': 'bits',
  '>>': 'bits',
  '>>>': 'bits',
  instanceof: 'type',
  in: 'key',
};

export function joined(...parts: (string | undefined)[]): string | undefined {
  return parts.includes(undefined) ? undefined : camelCase(parts.flatMap((part) => wordsOf(part ?? '')));
}

function subjectOf(node: Node): string | undefined {
  if (node.type === 'UnaryExpression') return subjectOf(node.argument);
  const name = node.type === 'Identifier' || node.type === 'MemberExpression' ? lastName(node) : undefined;
  return name && name.length > 1 ? name : undefined;
}

function asArgument(
  node: Node,
  call: TSESTree.CallExpression | TSESTree.NewExpression,
  source: Source,
): Wish[] {
  const index = call.arguments.findIndex((argument) => argument === node);
  const callee = lastName(call.callee) ?? '';
  const definition = scopesOf(source).variableOf(call.callee)?.defs[0]?.node;
  const declared = definition?.type === 'VariableDeclarator' ? definition.init : definition;
  const parameter = declared && isFunction(declared) ? declared.params[index] : undefined;
  const known = ARGUMENTS.find(([pattern]) => pattern.test(callee))?.[1][index];
  const receiver = call.callee.type === 'MemberExpression' ? subjectOf(call.callee.object) : undefined;
  // `setColour` takes a colour, but `rowCount` takes no count, and `createLink` no link.
  const [verb, ...object] = wordsOf(callee);
  const noun = isVerb(verb) && !MAKERS.has(verb) && object.length > 0 ? object.join(' ') : undefined;
  return [
    lastName(parameter),
    known,
    joined(receiver, known),
    index === 0 ? joined(noun) : undefined,
    joined(callee, 'argument'),
  ];
}

function isRejection(operand: Node): boolean {
  let test = operand.parent;
  while (test?.parent?.type === 'LogicalExpression' && test.parent.operator === '||') test = test.parent;
  const branch = test?.parent?.type === 'IfStatement' ? test.parent.consequent : undefined;
  return (branch?.type === 'BlockStatement' ? branch.body[0] : branch)?.type === 'ThrowStatement';
}

function asOperand(node: Node, { operator, left, right }: TSESTree.BinaryExpression, source: Source): Wish[] {
  const other = subjectOf(left === node ? right : left);
  if (/^[<>]=?$/.test(operator)) {
    // In a check that throws, `size < 2` sets a minimum.
    const bound = operator.startsWith('<') === (right === node) ? 'min' : 'max';
    return [
      isRejection(node) ? joined(bound, other) : undefined,
      joined(other, 'limit'),
      'limit',
      'threshold',
    ];
  }
  if (/^[!=]==?$/.test(operator)) return [joined('expected', other), 'expected'];
  if (operator !== '+' && operator !== '-') return [OPERANDS[operator], joined(other, OPERANDS[operator])];
  if (node.type === 'Literal' && typeof node.value === 'number') return ['offset', joined(other, 'offset')];
  const side = left === node ? 'prefix' : 'suffix';
  const [whole] = byPlace(node.parent ?? node, source);
  return [whole === 'message' ? joined(whole, side) : undefined, side, joined(whole, side)];
}

function asAssigned(target: Node, operator: string): Wish[] {
  const name = lastName(target);
  if (operator === '+=' || operator === '-=') return [joined(name, 'step'), 'step'];
  return operator === '=' ? [name, joined('new', name)] : [OPERANDS[operator.slice(0, -1)]];
}

/** Names for a value, after the use that is made of it. */
export function byPlace(node: Node, source: Source): Wish[] {
  const { parent } = node;
  switch (parent?.type) {
    case 'Property':
      // In `source: { value }` it is the outer key that says what the value is.
      if (lastName(parent.key) === 'value' && parent.parent.parent.type === 'Property')
        return byPlace(parent.parent, source);
      return [lastName(parent.key), joined(lastName(parent.key), 'value')];
    case 'JSXAttribute':
      return [joined(lastName(parent.name))];
    case 'VariableDeclarator':
      return [joined('initial', lastName(parent.id))];
    case 'AssignmentExpression':
      return asAssigned(parent.left, parent.operator);
    case 'AssignmentPattern':
    case 'LogicalExpression':
      return parent.left === node ? [] : [joined('default', subjectOf(parent.left)), 'fallback'];
    case 'CallExpression':
    case 'NewExpression':
      return parent.callee === node
        ? [parent.type === 'NewExpression' ? 'Type' : 'operation']
        : asArgument(node, parent, source);
    case 'BinaryExpression':
      return asOperand(node, parent, source);
    case 'ReturnStatement':
      return ['fallback', 'result'];
    case 'ForOfStatement':
      return ['items'];
    case 'MemberExpression':
      return [parent.object === node ? 'target' : 'key'];
    case 'ConditionalExpression':
    case 'JSXExpressionContainer':
    case 'TSAsExpression':
    case 'ArrayExpression':
      return byPlace(parent, source);
    default:
      return [];
  }
}
