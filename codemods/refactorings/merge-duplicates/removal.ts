import { isUnguarded } from '../../engine/region/declarations.js';
import { unexported, type Node, type Range } from '../../syntax/ast.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { removalRange } from '../../syntax/edit/trivia.js';
import { nextSibling, statementsOf } from '../../syntax/flow/jumps.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Source } from '../../syntax/source.js';

function canBeContinued({ text }: Source, statement: Node): boolean {
  return (
    text[statement.range[1] - 1] !== ';' &&
    !isOneOf(unexported(statement).type, ['ClassDeclaration', 'FunctionDeclaration', 'ImportDeclaration'])
  );
}

/** Takes out a statement, which fills `extent`. An `(async () => …)()` below it gets the semicolon that it then needs. */
export function removalEdits(source: Source, statement: Node, extent: Range): Edit[] {
  const siblings = statementsOf(statement.parent) ?? [];
  const [previous, start] = [siblings[siblings.indexOf(statement) - 1], nextSibling(statement)?.range[0]];
  const isExposed = start !== undefined && isUnguarded(source, start);
  const guard = isExposed && previous && canBeContinued(source, previous) ? [insertAt(start, ';')] : [];
  return [{ range: removalRange(source, extent), text: '' }, ...guard];
}
