import type { Helper, Parameter } from '../../engine/extraction/helper.js';
import { endOf, formOf, jsDoc, renderHead } from '../../engine/extraction/render-helper.js';
import { continuesLine, withGuardSemicolon } from '../../engine/region/declarations.js';
import { traitsOf } from '../../engine/region/traits.js';
import { contains, type FunctionNode, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { block, layOut, openBrace } from '../../syntax/edit/layout.js';
import { movedInBrackets, movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import {
  codeAfter,
  commentsIn,
  indentAt,
  leadingComments,
  startsLine,
  withComments,
} from '../../syntax/edit/trivia.js';
import { isOneOf } from '../../syntax/kinds.js';
import { textOf, type Source } from '../../syntax/source.js';
import { immediateCallOf, isOnlyCalledThere } from './closures.js';
import { addedParameters, type Lift } from './plan.js';
import { needsAnnotation } from './signature.js';

/** A closure with the signature that it will have. */
export interface Signed {
  readonly lift: Lift;
  readonly helper: Helper;
  /** What it captured follows its own parameters, though `helper` lists it first. */
  readonly addsLast: boolean;
}

function addedArguments({ lift, helper }: Signed): string[] {
  return helper.parameters.slice(0, addedParameters(lift)).map(({ argument }) => argument);
}

function calleeOf({ helper: { receiver, name, typeArguments } }: Signed): string {
  const generics = typeArguments.length > 0 ? `<${typeArguments.join(', ')}>` : '';
  return `${receiver === 'method' ? 'this.' : ''}${name}${generics}`;
}

function argumentEdit(source: Source, call: TSESTree.CallExpression, names: readonly string[]): Edit {
  const [first] = call.arguments;
  let open = (call.typeArguments ?? call.callee).range[1];
  while (source.text[open] !== '(')
    open = source.comments.find(({ range }) => range[0] === open)?.range[1] ?? open + 1;
  if (!first) return insertAt(open + 1, names.join(', '));
  const padding = /^ */.exec(source.text.slice(open + 1, first.range[0]))?.[0] ?? '';
  if (!startsLine(source, first.range[0]))
    return insertAt(open + 1 + padding.length, `${names.join(', ')}, `);
  const lineBreak = styleOf(source).eol + indentAt(source, first.range[0]);
  return insertAt(open + 1, names.map((name) => `${lineBreak}${name},`).join(''));
}

function lastArgumentEdit(source: Source, call: TSESTree.CallExpression, names: readonly string[]): Edit {
  const { range } = call.arguments.at(-1) ?? call;
  const gap = startsLine(source, range[0]) ? styleOf(source).eol + indentAt(source, range[0]) : ' ';
  return insertAt(range[1], names.map((name) => `,${gap}${name}`).join(''));
}

function inOrder({ lift, addsLast }: Signed, parameters: readonly Parameter[]): Parameter[] {
  const start = addsLast ? addedParameters(lift) : 0;
  return [...parameters.slice(start), ...parameters.slice(0, start)];
}

function parameterName(param: Node): string {
  if (param.type === 'RestElement') return `...${parameterName(param.argument)}`;
  return param.type === 'Identifier' ? param.name : '';
}

/** What stands where the function was handed on: its new name, or an arrow that adds what it captured. */
function referenceEdit(source: Source, signed: Signed, use: Node): Edit {
  const { fn } = signed.lift;
  const [added, names] = [addedArguments(signed), fn.params.map(parameterName)];
  const key = use.parent?.type === 'Property' && use.parent.shorthand ? `${textOf(source, use)}: ` : '';
  if (added.length === 0) return { range: use.range, text: key + signed.helper.name };
  const isCallback = isOnlyCalledThere(use);
  const params = isCallback ? names : fn.params.map((param) => textOf(source, param));
  const head = `${fn.async && !isCallback ? 'async ' : ''}(${params.join(', ')})`;
  return {
    range: use.range,
    text: `${key}${head} => ${calleeOf(signed)}(${[...added, ...names].join(', ')})`,
  };
}

export function returnsValue({ body }: FunctionNode): boolean {
  return (
    body.type !== 'BlockStatement' ||
    traitsOf([body]).jumps.some((jump) => jump.type === 'ReturnStatement' && jump.argument)
  );
}

function callOf(source: Source, signed: Signed, indent: string, [before, after] = ['', '']): string {
  return layOut(styleOf(source), indent, {
    open: `${before}${calleeOf(signed)}(`,
    items: signed.helper.parameters.map(({ argument }) => argument),
    close: `)${after}`,
  });
}

/** The call that takes the place of a function that was called on the spot. */
function immediateEdit(source: Source, signed: Signed, { range }: Node): Edit {
  const indent = indentAt(source, range[0]);
  const lead = source.text.slice(source.text.lastIndexOf('\n', range[0]) + 1 + indent.length, range[0]);
  return { range, text: callOf(source, signed, indent, [lead, '']).slice(lead.length) };
}

/** The call that takes the place of a body. */
function relayEdit(source: Source, signed: Signed): Edit {
  const { fn } = signed.lift;
  const style = styleOf(source);
  const indent = indentAt(source, fn.range[0]);
  const call = (before: string, after: string): string =>
    callOf(source, signed, indent + style.indent, [before, after]);
  if (fn.type !== 'ArrowFunctionExpression') {
    const statement = call(fn.async || returnsValue(fn) ? 'return ' : '', style.semi);
    return {
      range: fn.body.range,
      text: `{${style.eol}${indent}${style.indent}${statement}${style.eol}${indent}}`,
    };
  }
  const start = source.text.lastIndexOf('=>', fn.body.range[0]) + '=>'.length;
  const column = start - source.text.lastIndexOf('\n', start);
  const gap = column + call('', '),').length > style.width ? style.eol + indent + style.indent : ' ';
  // A line that starts with a bracket could not continue the body, but would continue the call.
  const next = codeAfter(source, fn.range[1]);
  return { range: [start, fn.range[1]], text: gap + call('', '') + (continuesLine(next) ? ';' : '') };
}

/** What changes where the function stood and where it is used, apart from the removal of its declaration. */
export function useEdits(source: Source, signed: Signed): Edit[] {
  const { fn, declaration, movesWhole } = signed.lift;
  const immediate = immediateCallOf(signed.lift);
  if (immediate) return [immediateEdit(source, signed, immediate)];
  if (!declaration)
    return [movesWhole ? { range: fn.range, text: signed.helper.name } : relayEdit(source, signed)];
  const added = addedArguments(signed);
  return [
    ...declaration.calls.flatMap((call) => [
      { range: call.callee.range, text: call.typeArguments ? signed.helper.name : calleeOf(signed) },
      ...(added.length > 0 ? [(signed.addsLast ? lastArgumentEdit : argumentEdit)(source, call, added)] : []),
    ]),
    ...declaration.references.map((use) => referenceEdit(source, signed, use)),
  ];
}

function within(range: Range, edits: readonly Edit[]): Edit[] {
  return edits.filter((edit) => contains(range, edit.range));
}

function writtenParameters({ lift, helper }: Signed, indent: string, edits: readonly Edit[]): Parameter[] {
  const { source } = helper.region;
  const added = addedParameters(lift);
  return helper.parameters.map((parameter, index) => {
    const param = lift.movesWhole ? lift.fn.params[index - added] : undefined;
    if (!param) return parameter;
    const depth = startsLine(source, param.range[0]) || added > 0 ? styleOf(source).indent : '';
    const name = movedText(source, param.range, indent + depth, within(param.range, edits));
    return { name, argument: '', type: needsAnnotation(lift, param) ? parameter.type : undefined };
  });
}

/** An arrow's expression, after `return`. Lines that stood level with its first need brackets to stay so. */
function returned(source: Source, body: Node, indent: string, edits: readonly Edit[]): string {
  const isLevel = isOneOf(body.type, ['BinaryExpression', 'LogicalExpression', 'JSXElement', 'JSXFragment']);
  if (!isLevel || !startsLine(source, body.range[0]) || !textOf(source, body).includes('\n'))
    return movedText(source, body.range, indent, edits);
  return movedInBrackets(source, body.range, indent, edits);
}

/** What follows the `=>` of an arrow without braces, where it can stay so. With no semicolon it could run into the next line. */
function conciseBody({ lift, helper }: Signed, indent: string, edits: readonly Edit[]): string | undefined {
  const [{ source }, { fn, constants }] = [helper.region, lift];
  const isConcise = fn.body.type !== 'BlockStatement' && formOf(helper) === 'arrow' && constants.length === 0;
  if (!isConcise || !styleOf(source).semi || commentsIn(source, [fn.range[0], fn.body.range[0]]).length > 0)
    return undefined;
  const start = source.text.lastIndexOf('=>', fn.body.range[0]) + '=>'.length;
  return movedText(source, [start, fn.range[1]], indent, within(fn.body.range, edits));
}

function renderBody({ lift, helper }: Signed, indent: string, edits: readonly Edit[]): string {
  const { source } = helper.region;
  const [style, { body }] = [styleOf(source), lift.fn];
  const inner = indent + style.indent;
  const items = lift.constants.map(({ name }) => name);
  const close = `} = ${helper.parameters[0]?.name}${style.semi}`;
  const unpacking = items.length > 0 ? [layOut(style, inner, { open: 'const {', items, close })] : [];
  const own = within(body.range, edits);
  if (body.type !== 'BlockStatement')
    return block(style, indent, '', [
      ...unpacking,
      `return ${returned(source, body, inner, own)}${style.semi}`,
    ]);
  const rest = movedText(source, [body.range[0] + 1, body.range[1]], indent, own);
  const end = /^[ \t]*\r?\n/.test(rest) || style.semi ? '' : ';';
  const [head] = unpacking.map((line) => style.eol + inner + line + end);
  return openBrace(style, indent) + (head ?? '') + withGuardSemicolon(head, rest);
}

/** The function as it stands at its home. `edits` are the changes to the code in it. */
export function renderFunction(signed: Signed, indent: string, edits: readonly Edit[]): string {
  const { lift, helper } = signed;
  const { source } = helper.region;
  const style = styleOf(source);
  const form = formOf(helper);
  const parameters = inOrder(signed, writtenParameters(signed, indent, edits));
  const head = renderHead({ ...helper, parameters }, form, indent);
  const range = lift.declaration?.statement.range;
  const comments = range
    ? leadingComments(source, range[0]).map((each) => movedText(source, each.range, indent))
    : [];
  const trailing = range ? source.text.slice(range[1], withComments(source, range)[1]) : '';
  const documented = { ...helper, parameters: inOrder(signed, helper.parameters).filter(({ type }) => type) };
  return [
    ...(comments.length > 0 ? comments : jsDoc(documented)),
    head +
      (conciseBody(signed, indent, edits) ?? renderBody(signed, indent, edits)) +
      endOf(form, style) +
      trailing,
  ].join(style.eol + indent);
}
