import { isLoop, type Node } from '../../../syntax/ast.js';
import { movedText } from '../../../syntax/edit/move.js';
import { startsLine } from '../../../syntax/edit/trivia.js';
import { isElseIf } from '../arms.js';
import type { FileContext, Rewrite } from '../step.js';
import { extentOf, slotInBraces } from '../write.js';

function isBareBody(node: Node): boolean {
  const { parent } = node;
  const isBody = parent && (isLoop(parent) ? parent.body === node : parent.type === 'IfStatement');
  return isBody === true && node.type !== 'BlockStatement' && !isElseIf(node);
}

/** Gains nothing by itself, but only statements in braces can be extracted or joined by a guard. */
export function addBraces(file: FileContext, blocks: readonly Node[]): Rewrite[] {
  return blocks.filter(isBareBody).flatMap((node): Rewrite[] => {
    const slot = slotInBraces(file, node);
    if (!slot) return [];
    const text = movedText(file.source, extentOf(file.source, node), slot.indent);
    const edits = [slot.fill(text)];
    const traits = {
      'added-braces': 1,
      'parted-heads': node.type === 'IfStatement' && !startsLine(file.source, node.range[0]),
    };
    return [{ pattern: 'flatten_else', edits, prepares: true, traits, addedStatements: 0 }];
  });
}
