import { isLoop, type Node } from '../../../syntax/ast.js';
import { ancestorsOf } from '../../../syntax/walk.js';
import { movedText } from '../../../syntax/edit/move.js';
import { withoutGuardSemicolon } from '../../../syntax/edit/trivia.js';
import { isElseIf } from '../arms.js';
import type { Draft, Step } from '../step.js';
import { slotInBraces } from '../write.js';

function isBareBody(node: Node): boolean {
  const { parent } = node;
  const isBody = parent && (isLoop(parent) ? parent.body === node : parent.type === 'IfStatement');
  return isBody === true && node.type !== 'BlockStatement' && !isElseIf(node);
}

/** Gains nothing by itself, but only statements in braces can be extracted or joined by a guard. */
export function addBraces(draft: Draft, deep: Node, blocks: readonly Node[]): Step[] {
  const bare = [deep, ...ancestorsOf(deep)].filter((node) => blocks.includes(node) && isBareBody(node));
  return bare.flatMap((node): Step[] => {
    const slot = slotInBraces(draft, node);
    if (!slot) return [];
    const text = movedText(draft.source, withoutGuardSemicolon(draft.source, node.range), slot.indent);
    const relief = { range: node.range, levels: 0 };
    return [
      {
        pattern: 'flatten_else',
        cost: 0.2,
        relief,
        write: () => ({ edits: [slot.fill(text)], addedStatements: 0 }),
      },
    ];
  });
}
