import type { Node, Range } from '../../../syntax/ast.js';
import { quoted } from '../../../syntax/edit/layout.js';
import { styleOf } from '../../../syntax/edit/style.js';
import { lastName } from '../../../syntax/function-name.js';
import { textOf } from '../../../syntax/source.js';
import { childrenOf, needsWholeText } from '../../extract-component/markup.js';
import { agree, at, each, type Copy, type Each } from '../copy.js';

/** The words in which some texts differ, and where those stand in the first copy. */
export interface Wording {
  readonly range: Range;
  readonly values: Each<string>;
  /** What to write before and after the value. In markup, a line break is a space only between two words. */
  readonly spaces: readonly [string, string];
}

function contentRange(node: Node): Range {
  const [start, end] = node.range;
  return node.type === 'TemplateElement' ? [start + 1, end - (node.tail ? 1 : 2)] : node.range;
}

/** Whether a word that all the copies have may stay beside the value. A component must get its text in one piece. */
function mayStay({ parent }: Node, word: string): boolean {
  if (parent?.type !== 'JSXElement' || !needsWholeText(parent)) return true;
  return word.trim() === '' && (word.includes('\n') || childrenOf(parent).length > 1);
}

/** For the text of template literals or of markup; undefined if what differs is no plain string. */
export function wordingOf(nodes: Each<Node>, copies: Each<Copy>): Wording | undefined {
  const isMarkup = nodes[0].type === 'JSXText';
  const lists = each(nodes, (node, index): readonly string[] => {
    const text = textOf(at(copies, index).source, { range: contentRange(node) });
    // A word with a dash or a colon in it may be a class name, which tools must find whole.
    return (
      text.match(
        /\\(?:u\{\w+\}|u\w{4}|x\w{2}|[^])|&#?\w+;|[\p{L}\p{N}_]+(?:[-:/.[\]#%]+[\p{L}\p{N}_\]]+)*|\s+|[^]/gu,
      ) ?? []
    );
  });
  const same = (index: number): boolean =>
    mayStay(nodes[0], lists[0].at(index) ?? '') &&
    agree(lists, (list) => (isMarkup ? list.at(index)?.replace(/\s*\n\s*/, '\n') : list.at(index)));
  const shortest = Math.min(...lists.map(({ length }) => length));
  let [before, after] = [0, 0];
  while (before < shortest && same(before)) before++;
  while (before + after < shortest && same(-after - 1)) after++;
  const values = each(lists, (list) => list.slice(before, list.length - after).join(''));
  // Half a sentence, with the spaces at its ends, makes no sense as an argument.
  if (values.some((value) => /[\\\r\n&]/.test(value) || !/^\S(.{0,40}\S)?$/.test(value))) return undefined;
  const [head, tail] = [lists[0].slice(0, before).join(''), lists[0].slice(lists[0].length - after).join('')];
  const start = contentRange(nodes[0])[0] + head.length;
  const space = (isLost: boolean): string =>
    isMarkup && isLost ? `{${quoted(styleOf(copies[0].source), ' ')}}` : '';
  const spaces = [space(/\S\s*\n\s*$/.test(head)), space(/^\s*\n\s*\S/.test(tail))] as const;
  return { range: [start, start + values[0].length], values, spaces };
}

/** Whether a node is a string that is thrown or printed. */
export function isMessage(node: Node): boolean {
  const { parent } = node;
  const isCall = parent?.type === 'NewExpression' || parent?.type === 'CallExpression';
  const isText = node.type === 'Literal' && typeof node.value === 'string' && node.value.includes(' ');
  return isText && isCall && /Error$|^(log|warn|error|info|debug)$/.test(lastName(parent.callee) ?? '');
}

/** The text before and after `words`, where each copy's message is the same but for its own one of them. */
export function sidesAround(nodes: Each<Node>, words: readonly (string | undefined)[]): string[] | undefined {
  const texts = nodes.map((node) =>
    node.type === 'Literal' && isMessage(node) ? node.raw.slice(1, -1) : '',
  );
  const [text = '', word = ''] = [texts[0], words[0]];
  if (!/^\w+$/.test(word) || /[\\`$]/.test(text)) return undefined;
  const sides = text.split(new RegExp(`\\b${word}\\b`));
  const isSame = texts.every((each, index) => words[index] && each === sides.join(words[index]));
  return sides.length > 1 && isSame ? sides : undefined;
}
