import { declaringInstead } from '../../../engine/region/sole-assignment.js';
import type { Expression, Node, TSESTree } from '../../../syntax/ast.js';
import { statementsOf } from '../../../syntax/flow/jumps.js';
import { unwrap } from '../../../syntax/paths.js';
import { textOf, type Source } from '../../../syntax/source.js';
import { fits } from '../../../syntax/edit/layout.js';
import { commentsIn, indentAt, startsLine, withoutGuardSemicolon } from '../../../syntax/edit/trivia.js';
import type { FileContext, Rewrite } from '../step.js';
import { isPinned } from '../write.js';

const NEEDS_PARENTHESES = new Set<string>([
  'ConditionalExpression',
  'AssignmentExpression',
  'SequenceExpression',
  'YieldExpression',
  'ArrowFunctionExpression',
  'FunctionExpression',
  'ClassExpression',
]);

/** A branch that only gives a value away. */
interface Choice {
  /** `return` or `name =`. */
  readonly lead: string;
  readonly value: Expression;
  readonly target?: Node;
}

function choiceIn(source: Source, branch: Node | null): Choice | undefined {
  const [only, second] = statementsOf(branch ?? undefined) ?? [branch];
  if (!only || second) return undefined;
  if (only.type === 'ReturnStatement')
    return only.argument ? { lead: 'return', value: only.argument } : undefined;
  if (only.type !== 'ExpressionStatement' || only.expression.type !== 'AssignmentExpression')
    return undefined;
  const { left, operator, right } = only.expression;
  // Any other target, or `+=`, would be read before the test instead of after it.
  return left.type === 'Identifier' && operator === '='
    ? { lead: `${textOf(source, left)} =`, value: right, target: left }
    : undefined;
}

/** An innermost `if`/`else` that only picks one of two short values becomes a conditional expression. */
export function toTernary({ source, style }: FileContext, node: TSESTree.IfStatement): Rewrite | undefined {
  const [first, second] = [choiceIn(source, node.consequent), choiceIn(source, node.alternate)];
  if (!first || first.lead !== second?.lead) return undefined;
  const parts = [node.test, first.value, second.value];
  const [test, yes, no] = parts.map((part) => textOf(source, part));
  const sole = first.target && declaringInstead(source, node, first.target);
  // A first value makes the type `string`, where a constant would have only its two words.
  const declaring = sole?.initial ? undefined : sole;
  const text = `${declaring?.lead ?? first.lead} ${test} ? ${yes} : ${no}${style.semi}`;
  const isPlain = !text.includes('\n') && parts.every((part) => !NEEDS_PARENTHESES.has(unwrap(part).type));
  const isCommented = commentsIn(source, node.range).length > 0 || isPinned(source, node);
  const hasRoom = startsLine(source, node.range[0]) && fits(style, indentAt(source, node.range[0]), text);
  if (!isPlain || isCommented || !hasRoom) return undefined;
  return {
    pattern: 'conditional_expression',
    edits: [
      ...(declaring ? [declaring.removal] : []),
      { range: withoutGuardSemicolon(source, node.range), text },
    ],
    unnests: { range: node.range, levels: 1 },
    complexity: 1,
    traits: { ternary: 1 },
    addedStatements: declaring ? -2 : -1,
  };
}
