import { contains, type TSESTree } from '../../src/analysis/ast.js';
import { textOf, type Source } from '../../src/analysis/source.js';
import { insertAt, type Edit } from '../edit/edits.js';
import { block, openBrace } from '../edit/layout.js';
import { movedText } from '../edit/move.js';
import { styleOf } from '../edit/style.js';
import {
  indentAt,
  leadingComments,
  startsLine,
  withComments,
  withoutGuardSemicolon,
} from '../edit/trivia.js';
import type { Draft } from '../extract-function/draft.js';
import { insertAtHome, removeStatements } from '../extract-function/place.js';
import { formOf, jsDoc, renderHead } from '../extract-function/render-helper.js';
import { importEdits } from '../extract-function/type-imports.js';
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
  draft: Draft,
  { fn, statement }: InnerFunction,
  indent: string,
  edits: readonly Edit[],
): string {
  const { source } = draft.region;
  const style = styleOf(source);
  const own = fn.params.map((param) => ({ name: textOf(source, param), argument: '' }));
  const ownGenerics = fn.typeParameters?.params.map((param) => textOf(source, param)) ?? [];
  const returnType = fn.returnType && textOf(source, fn.returnType.typeAnnotation);
  const whole = {
    ...draft,
    parameters: [...draft.parameters, ...own],
    typeParameters: [...draft.typeParameters, ...ownGenerics],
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
  const needsDocs = draft.typing === 'jsdoc' && comments.length === 0;
  return [
    ...comments,
    ...(needsDocs ? jsDoc({ ...draft, returnType }) : []),
    definition + end + trailing,
  ].join(style.eol + indent);
}

export function hoistEdits(draft: Draft, inner: InnerFunction): Edit[] {
  const { source, home } = draft.region;
  const indent = indentAt(source, home.anchor.range[0]);
  const names = draft.parameters.map(({ name }) => name);
  const calls = inner.calls.flatMap((call) => [
    ...(home.kind === 'method' ? [{ range: call.callee.range, text: `this.${draft.name}` }] : []),
    ...(names.length > 0 ? [argumentEdit(source, call, names)] : []),
  ]);
  const isRecursive = ({ range }: Edit): boolean => contains(inner.fn.range, range);
  const types = draft.hoistedTypes.map((node) => movedText(source, withComments(source, node.range), indent));
  return [
    ...importEdits(source, draft.imports),
    insertAtHome(source, home, [...types, renderFunction(draft, inner, indent, calls.filter(isRecursive))]),
    ...removeStatements(source, [inner.statement, ...draft.hoistedTypes]),
    ...calls.filter((edit) => !isRecursive(edit)),
    ...(draft.annotations ?? []),
  ];
}
