import type { Node } from '../../../syntax/ast.js';
import { fits, guard } from '../../../syntax/edit/layout.js';
import { movedText } from '../../../syntax/edit/move.js';
import type { Style } from '../../../syntax/edit/style.js';
import { commentsIn, indentAt, withComments } from '../../../syntax/edit/trivia.js';
import { textOf, type Source } from '../../../syntax/source.js';
import { redrafted, type Draft } from './draft.js';

/** The tests and values of `a ? x : b ? y : z`. The last value has no test. */
function casesOf(node: Node): { readonly test?: Node; readonly value: Node }[] {
  if (node.type !== 'ConditionalExpression') return [{ value: node }];
  return [{ test: node.test, value: node.consequent }, ...casesOf(node.alternate)];
}

/** A value of several lines is laid out from its closing bracket. */
function isMovable(source: Source, value: Node): boolean {
  const text = textOf(source, value);
  return value.type !== 'ConditionalExpression' && (!text.includes('\n') || /\n[ \t]*[\])}]+$/.test(text));
}

/** A chain of `?:` that a helper ends with becomes a `return` for each case. Undefined if it does not end so. */
export function withCasesReturned(draft: Draft, style: Style): Draft | undefined {
  const { source, body } = draft;
  const last = body.body.at(-1);
  if (last?.type !== 'ReturnStatement' || !last.argument) return undefined;
  const [cases, indent] = [casesOf(last.argument), indentAt(source, last.range[0])];
  const fitsHead = (test: string): boolean => !test.includes('\n') && fits(style, indent, `if (${test}) {`);
  const isPlain =
    cases.every(({ test, value }) => isMovable(source, value) && (!test || fitsHead(textOf(source, test)))) &&
    commentsIn(source, [last.range[0], withComments(source, last.range)[1]]).length === 0;
  if (cases.length < 3 || !isPlain) return undefined;
  const returning = ({ range }: Node, at: string): string =>
    `return ${movedText(source, range, at, [], indentAt(source, range[1] - 1))}${style.semi}`;
  const statements = cases.map(({ test, value }) =>
    test
      ? guard(style, indent, textOf(source, test), returning(value, indent + style.indent))
      : returning(value, indent),
  );
  return redrafted(draft, [{ range: last.range, text: statements.join(style.eol + indent) }]);
}
