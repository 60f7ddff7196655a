import { contains, type TSESTree } from '../../syntax/ast.js';
import { textOf, type Source } from '../../syntax/source.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { block, openBrace } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import {
  indentAt,
  leadingComments,
  startsLine,
  withComments,
  withoutGuardSemicolon,
} from '../../syntax/edit/trivia.js';
import type { Helper } from '../../engine/extraction/helper.js';
import { insertAtHome, removeStatements } from '../../engine/extraction/place.js';
import { formOf, jsDoc, renderHead } from '../../engine/extraction/render-helper.js';
import { importEdits } from '../../engine/extraction/type-imports.js';
import type { InnerFunction } from './hoist.js';

/** The captured values go first, where optional and rest parameters cannot get in their way. */
function argumentEdit(source: Source, call: TSESTree.CallExpression, names: readonly string[]): Edit {
  const [first] = call.arguments;
  const open = source.text.indexOf('(', call.callee.range[1]) + 1;
  if (!first) return insertAt(open, names.join(', '));
  if (!startsLine(source, first.range[0])) return insertAt(open, `${names.join(', ')}, `);
  const lineBreak = styleOf(source).eol + indentAt(source, first.range[0]);
  return insertAt(open, names.map((name) => `${lineBreak}${name},`).join(''));
}

function renderFunction(
  helper: Helper,
  { fn, statement }: InnerFunction,
  indent: string,
  edits: readonly Edit[],
): string {
  const { source } = helper.region;
  const style = styleOf(source);
  const own = fn.params.map((param) => ({ name: textOf(source, param), argument: '' }));
  const ownGenerics = fn.typeParameters?.params.map((param) => textOf(source, param)) ?? [];
  const returnType = fn.returnType && textOf(source, fn.returnType.typeAnnotation);
  const whole = {
    ...helper,
    parameters: [...helper.parameters, ...own],
    typeParameters: [...helper.typeParameters, ...ownGenerics],
    returnType,
  };
  const form = formOf(whole);
  const head = renderHead(whole, form, indent);
  const end = form === 'declaration' || form === 'method' ? '' : style.semi;
  const trailing = source.text.slice(
    withoutGuardSemicolon(source, statement.range)[1],
    withComments(source, statement.range)[1],
  );
  const comments = leadingComments(source, statement.range[0]).map(({ range }) =>
    movedText(source, range, indent),
  );
  const definition =
    fn.body.type === 'BlockStatement'
      ? head +
        openBrace(style, indent) +
        movedText(source, [fn.body.range[0] + 1, fn.body.range[1]], indent, edits)
      : block(style, indent, head, [
          `return ${movedText(source, fn.body.range, indent + style.indent, edits)}${style.semi}`,
        ]);
  const needsDocs = helper.typing === 'jsdoc' && comments.length === 0;
  return [
    ...comments,
    ...(needsDocs ? jsDoc({ ...helper, returnType }) : []),
    definition + end + trailing,
  ].join(style.eol + indent);
}

export function hoistEdits(helper: Helper, inner: InnerFunction): Edit[] {
  const { source, home } = helper.region;
  const indent = indentAt(source, home.anchor.range[0]);
  const names = helper.parameters.map(({ name }) => name);
  const calls = inner.calls.flatMap((call) => [
    ...(home.kind === 'method' ? [{ range: call.callee.range, text: `this.${helper.name}` }] : []),
    ...(names.length > 0 ? [argumentEdit(source, call, names)] : []),
  ]);
  const isRecursive = ({ range }: Edit): boolean => contains(inner.fn.range, range);
  const types = helper.hoistedTypes.map((node) =>
    movedText(source, withComments(source, node.range), indent),
  );
  return [
    ...importEdits(source, helper.imports),
    insertAtHome(source, home, [...types, renderFunction(helper, inner, indent, calls.filter(isRecursive))]),
    ...removeStatements(source, [inner.statement, ...helper.hoistedTypes]),
    ...calls.filter((edit) => !isRecursive(edit)),
    ...(helper.annotations ?? []),
  ];
}
