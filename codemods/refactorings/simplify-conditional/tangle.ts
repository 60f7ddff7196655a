import type { Expression, Node } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { continuesLine } from '../../engine/region/declarations.js';
import { lineAt, lineStart } from '../../syntax/lines.js';
import { conditionOf } from '../../smells/metrics/index.js';
import type { Source } from '../../syntax/source.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { isCast, withCasts } from '../../syntax/edit/casts.js';
import { commentsIn, indentAt, isDirectiveComment, leadingComments } from '../../syntax/edit/trivia.js';
import { conditionIn, isElseIf, testRange, type Parenthesised } from './arms.js';
import { printInline, printTest } from './condition/render.js';
import { readCondition, type Term } from './condition/terms.js';
import type { FileContext } from './step.js';

/** A condition with too many operators, and the statement or conditional expression that it belongs to. */
export interface Tangle {
  readonly owner: Node;
  readonly test: Expression;
  readonly condition: Term;
}

function hasParentheses(node: Node): node is Parenthesised {
  return node.type === 'IfStatement' || node.type === 'WhileStatement' || node.type === 'DoWhileStatement';
}

export function tangleOf(source: Source, owner: Node): Tangle | undefined {
  const test = conditionOf(owner);
  if (!test) return undefined;
  return {
    owner,
    test,
    condition: hasParentheses(owner) ? conditionIn(source, owner) : readCondition(source, test),
  };
}

/** Whether a comment that a tool reads would no longer apply to its code once the test is laid out anew. */
export function isPinnedTest(source: Source, { test }: Tangle): boolean {
  const line = lineStart(source, lineAt(source, test.range[0]));
  const start = line + indentAt(source, line).length;
  const inside = commentsIn(source, [start, lineStart(source, lineAt(source, test.range[1]) + 1)]);
  const keepsPlace = ({ value }: { value: string }): boolean => /^\s*(istanbul|c8|v8) /.test(value);
  return [...leadingComments(source, start), ...inside].some(
    (comment) => isDirectiveComment(comment) && !isCast(comment) && !keepsPlace(comment),
  );
}

/** Whether a statement of a list starts here, and has no semicolon in front for the sake of its first sign. */
function startsUnguarded({ source, style }: FileContext, test: Node, offset: number): boolean {
  const starts = (node: Node): boolean => node.range[0] === offset && statementsOf(node.parent) !== undefined;
  return (
    style.semi === '' && !continuesLine(source.text.charAt(offset)) && [...ancestorsOf(test)].some(starts)
  );
}

/** Puts another condition in the place of a test. */
export function replaceTest(file: FileContext, { owner, test }: Tangle, condition: Term): Edit {
  const { source } = file;
  if (hasParentheses(owner)) {
    const [open, close] = testRange(source, owner);
    const indent = indentAt(source, open);
    const keyword = isElseIf(owner)
      ? '} else if'
      : { IfStatement: 'if', WhileStatement: 'while', DoWhileStatement: '} while' }[owner.type];
    return {
      range: [open - 1, close + 1],
      text: printTest(file, keyword, condition, indent),
    };
  }
  const range = withCasts(source, test.range);
  const indent = indentAt(source, range[0]);
  const before = source.text.slice(lineStart(source, lineAt(source, range[0])) + indent.length, range[0]);
  const after = /^.*/.exec(source.text.slice(range[1], range[1] + 200))?.[0] ?? '';
  const text = printInline(file, condition, indent, [before, after]);
  return { range, text: continuesLine(text) && startsUnguarded(file, test, range[0]) ? `;${text}` : text };
}
