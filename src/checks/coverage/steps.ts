import type { Node, Range } from '../../../codemods/syntax/ast.js';
import { lineAt, lineStart } from '../../../codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import type { Source } from '../../../codemods/syntax/source.js';
import { walk } from '../../../codemods/syntax/walk.js';

function stepOf(node: Node): Node | null | undefined {
  switch (node.type as string) {
    case 'BlockStatement':
    case 'EmptyStatement':
      return undefined;
    case 'ExpressionStatement':
      return (node as { directive?: string }).directive ? undefined : node;
    case 'VariableDeclarator':
      return (node as { init?: Node }).init;
    case 'PropertyDefinition':
      return (node as { value?: Node }).value;
    case 'ArrowFunctionExpression': {
      const { body } = node as { body: Node };
      return body.type === 'BlockStatement' ? undefined : body;
    }
    default:
      return node.type.endsWith('Statement') ? node : undefined;
  }
}

/**
 * The parts of a file that do something when they run, outer ones first: statements, initial values and the
 * bodies of short arrows. Comments, braces and function headers are no steps, so they never count as covered.
 */
export function stepsOf(source: Source): Range[] {
  const steps: Range[] = [];
  walk(source.program, (node) => {
    const step = stepOf(node);
    if (step) steps.push(step.range);
  });
  return steps;
}

/** The same for two texts whose steps all start at the same line and column. */
export function shapeOf(path: string, text: string): string {
  const source = parseSource(path, text);
  if (isParseFailure(source)) return '';
  const placeOf = ([start]: Range): number[] => [
    lineAt(source, start),
    start - lineStart(source, lineAt(source, start)),
  ];
  return stepsOf(source).flatMap(placeOf).join();
}
