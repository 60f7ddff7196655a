import type { Node } from '../../../syntax/ast.js';
import { commentsIn, withComments } from '../../../syntax/edit/trivia.js';
import { textOf } from '../../../syntax/source.js';
import { redrafted, type Draft } from './draft.js';
import { isSurelyBoolean } from '../../../syntax/flow/truthiness.js';

function returns(statement: Node | undefined, value: boolean): boolean {
  if (statement?.type === 'BlockStatement')
    return statement.body.length === 1 && returns(statement.body[0], value);
  return (
    statement?.type === 'ReturnStatement' &&
    statement.argument?.type === 'Literal' &&
    statement.argument.value === value
  );
}

/** `if (a > b) return true; return false;` says `return a > b`. Undefined if the helper does not end so. */
export function withReturnedTest(draft: Draft, semi: string): Draft | undefined {
  const { source, body } = draft;
  const [question, last] = [body.body.at(-2), body.body.at(-1)];
  if (question?.type !== 'IfStatement' || question.alternate || !last) return undefined;
  const range = [question.range[0], withComments(source, last.range)[1]] as const;
  const test = textOf(source, question.test);
  const isPlain =
    isSurelyBoolean(question.test) && !test.includes('\n') && commentsIn(source, range).length === 0;
  return isPlain && returns(question.consequent, true) && returns(last, false)
    ? redrafted(draft, [{ range, text: `return ${test}${semi}` }])
    : undefined;
}
