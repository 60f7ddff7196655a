import type { Node } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { textOf, type Source } from '../../syntax/source.js';
import { leadingComments, startsParagraph } from '../../syntax/edit/trivia.js';
import type { Region } from './region.js';

/** Equal for statements that do the same to the same object: `a.x = 1` and `a.y = 2`, two calls of `a.on`, or two checks. */
export function patternOf(source: Source, statement: Node): string | undefined {
  if (statement.type === 'ThrowStatement') return 'throw';
  if (statement.type === 'IfStatement') {
    const [only, ...others] = statementsOf(statement.consequent) ?? [statement.consequent];
    const pattern = only && others.length === 0 && !statement.alternate && patternOf(source, only);
    return pattern ? `if ${pattern.replace('if ', '')}` : undefined;
  }
  const value = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
  if (value?.type === 'CallExpression') return lastName(value) && `call ${textOf(source, value.callee)}`;
  const target = value?.type === 'AssignmentExpression' ? value.left : undefined;
  return target?.type === 'MemberExpression' ? `assign ${textOf(source, target.object)}` : undefined;
}

/** How many of a region's two edges cut through a run of like statements in one paragraph. */
export function seriesCut({ source, nodes, first }: Region): number {
  const siblings = statementsOf(first.parent) ?? [];
  const start = siblings.indexOf(first);
  const cutsBefore = (index: number): boolean => {
    const [above, below] = [siblings[index - 1], siblings[index]];
    if (!above || !below) return false;
    // Blocks are set apart by habit, so only a comment parts two of them.
    const [start] = below.range;
    if (
      below.type === 'IfStatement'
        ? leadingComments(source, start).length > 0
        : startsParagraph(source, start)
    )
      return false;
    const pattern = patternOf(source, above);
    return pattern !== undefined && pattern === patternOf(source, below);
  };
  return start === -1 ? 0 : [start, start + nodes.length].filter(cutsBefore).length;
}

const OPENING_VERBS = ['begin', 'enter', 'open', 'start'];
const OPENS = new RegExp(`^(${OPENING_VERBS.join('|')})(?=[A-Z])`);
const CLOSES = /^(close|end|exit|leave)(?=[A-Z])/;

/** Whether the code calls `endSequence()` before, or without, the `startSequence()` that its function has. */
export function closesOthers({ source, nodes, container }: Region): boolean {
  let depth = 0;
  return nodes.some((node) => {
    const name =
      (node.type === 'ExpressionStatement' &&
        node.expression.type === 'CallExpression' &&
        lastName(node.expression)) ||
      '';
    if (OPENS.test(name)) depth++;
    if (!CLOSES.test(name) || depth-- > 0) return false;
    const openers = OPENING_VERBS.map((verb) => name.replace(CLOSES, verb));
    return openers.some((opener) => textOf(source, container).includes(`${opener}(`));
  });
}
