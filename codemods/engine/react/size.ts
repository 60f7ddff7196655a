import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { isLoop, type FunctionNode, type Node } from '../../syntax/ast.js';
import { ancestorsOf, enclosingFunction } from '../../syntax/walk.js';

const NESTS = new Set(['IfStatement', 'ConditionalExpression', 'SwitchStatement', 'CatchClause']);

/** The code lines of a text that has not been parsed. */
export function linesOf(text: string): number {
  return text.split('\n').filter((line) => /^\s*(?!\/[/*]|\*[ /])\S/.test(line)).length;
}

/** What the holder's complexity falls by when this code leaves it. */
export function complexityLost(holder: FunctionNode, nodes: readonly Node[]): number {
  const own = nodes.filter((node) => enclosingFunction(node) === holder);
  const nestingOf = (node: Node): number => {
    const around = [...ancestorsOf(node)];
    return around.slice(0, around.indexOf(holder)).filter((each) => NESTS.has(each.type) || isLoop(each))
      .length;
  };
  return own.reduce((sum, node) => sum + cognitiveComplexity([node], nestingOf(node)), 0);
}
