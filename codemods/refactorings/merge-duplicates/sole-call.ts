import { lookUp } from '../../engine/region/mentions.js';
import { isFunction, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { inline, layOut, objectEntries } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, indentAt } from '../../syntax/edit/trivia.js';
import { localFunctionOf } from '../../syntax/flow/local-calls.js';
import { scopesOf } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';

// A wrapper that groups its parameters, or adds a function to them, can still give way where it has one caller.

type Property = Extract<TSESTree.ObjectLiteralElement, { type: 'Property' }>;

function isPlainProperty(node: TSESTree.ObjectLiteralElement): node is Property {
  return node.type === 'Property' && !node.computed && node.kind === 'init' && !node.method;
}

/** What the call passes, also inside object literals, in the order in which it is worked out. */
function passedValues({ arguments: passed }: TSESTree.CallExpression): Node[] {
  return passed.flatMap((argument): Node[] =>
    argument.type === 'ObjectExpression' && argument.properties.every(isPlainProperty)
      ? argument.properties.map(({ value }) => value)
      : [argument],
  );
}

function isParameter(fn: FunctionNode, value: Node): boolean {
  const { name } = value.type === 'Identifier' ? value : {};
  return fn.params.some((parameter) => parameter.type === 'Identifier' && parameter.name === name);
}

/** What the call passes beside the wrapper's parameters. Undefined unless it passes each of those once, in order. */
export function addedValues(
  source: Source,
  fn: FunctionNode,
  call: TSESTree.CallExpression,
): Node[] | undefined {
  const values = passedValues(call);
  const own = values.filter((value) => isParameter(fn, value)).map((value) => textOf(source, value));
  const isInOrder =
    own.length === fn.params.length &&
    fn.params.every((parameter, index) => parameter.type === 'Identifier' && parameter.name === own[index]);
  const added = values.filter((value) => !isParameter(fn, value));
  const isFixed = (value: Node): boolean =>
    value.type === 'Literal' || localFunctionOf(value, scopesOf(source))?.type === 'FunctionDeclaration';
  return isInOrder && added.every(isFixed) ? added : undefined;
}

/** Whether the argument's text means the same as a property's value. A function there would get a name. */
function canBeSpliced(source: Source, argument: Node): boolean {
  const isOdd = ['SpreadElement', 'SequenceExpression', 'ClassExpression'].includes(argument.type);
  return !isOdd && !isFunction(argument) && !textOf(source, argument).includes('\n');
}

function spelledOut(source: Source, argument: Node, textFor: (value: Node) => string): string {
  if (argument.type !== 'ObjectExpression') return textFor(argument);
  const entries = argument.properties.filter(isPlainProperty).map(({ key, value }) => {
    const [name, text] = [textOf(source, key), textFor(value)];
    return name === text && key.type === 'Identifier' ? name : `${name}: ${text}`;
  });
  const style = styleOf(source);
  return inline(style, { open: '{', items: objectEntries(style, entries), close: '}' });
}

/** Puts the wrapper's `call`, with the caller's arguments for its parameters, in the place of the caller's. */
export function soleCallEdit(
  source: Source,
  fn: FunctionNode,
  call: TSESTree.CallExpression,
  use: Node,
): Edit | undefined {
  const [{ parent: caller }, scopes] = [use, scopesOf(source)];
  if (caller?.type !== 'CallExpression' || caller.callee !== use || caller.typeArguments) return undefined;
  const given = caller.arguments;
  const isPlain = given.length === fn.params.length && given.every((each) => canBeSpliced(source, each));
  const values = passedValues(call);
  const isReachable = [call.callee, ...values.filter((value) => !isParameter(fn, value))].every(
    (node) =>
      node.type !== 'Identifier' ||
      lookUp({ scopes, first: use }, node.name) === lookUp({ scopes, first: call }, node.name),
  );
  if (!isPlain || !isReachable || commentsIn(source, caller.range).length > 0) return undefined;
  const own = values.filter((value) => isParameter(fn, value));
  const textFor = (value: Node): string => textOf(source, given[own.indexOf(value)] ?? value);
  const items = call.arguments.map((argument) => spelledOut(source, argument, textFor));
  const list = { open: `${textOf(source, call.callee)}(`, items, close: ')' };
  return { range: caller.range, text: layOut(styleOf(source), indentAt(source, caller.range[0]), list) };
}
