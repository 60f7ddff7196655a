import type { Node } from '../../../codemods/syntax/ast.js';
import type { SmellType } from '../../../codemods/smells/finding.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { walk } from '../../../codemods/syntax/walk.js';
import { checkProgram, type Failure } from './check.js';

function without(text: string, { range }: Node): string {
  return text.slice(0, range[0]).trimEnd() + text.slice(range[1]);
}

/** The program with one statement, branch or operand less, biggest cuts first. */
function smallerThan(text: string): string[] {
  const source = parseSource('orders.cjs', text);
  const smaller: string[] = [];
  if (isParseFailure(source)) return smaller;
  walk(source.program, (node) => {
    const statements =
      node.type === 'BlockStatement' ? node.body : node.type === 'SwitchCase' ? node.consequent : [];
    smaller.push(...statements.map((statement) => without(text, statement)));
    if (node.type === 'IfStatement' && node.alternate) {
      smaller.push(text.slice(0, node.consequent.range[1]) + text.slice(node.range[1]));
    }
    // The first operand of a loop's test is what ends the loop.
    if (node.type === 'LogicalExpression' || node.type === 'BinaryExpression') {
      const isLoopTest = /\bindex\d+ < 3$/.test(text.slice(...node.range));
      if (!isLoopTest)
        smaller.push(
          text.slice(0, node.range[0]) + text.slice(...node.left.range) + text.slice(node.range[1]),
        );
    }
  });
  return smaller.sort((a, b) => a.length - b.length);
}

/** Cuts a failing program down for as long as it goes on failing. */
export async function shrink(smell: SmellType, failure: Failure): Promise<Failure> {
  for (const program of smallerThan(failure.before)) {
    const verdict = await checkProgram(smell, program).catch(() => undefined);
    if (verdict?.failure) return shrink(smell, verdict.failure);
  }
  return failure;
}
