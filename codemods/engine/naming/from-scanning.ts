import { isLoop, type Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { walk } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { CONFIDENCE } from './confidence.js';
import { effectsOf } from './effects.js';
import { idea, isQuestion, nounOf, wordsOf, type Idea, type Words } from './words.js';

const CURSOR = /^([ijk]|position|index|offset|cursor|char|code)$/;
const SKIPPABLE = /^(white)?spaces?$|^(blank|digit|comment|newline)s?$/;

/** What the region's loops pass over: `space` for `while (isSpace(ch))`. */
function skippedIn(region: Region): Words {
  let skipped: Words = [];
  const note = (node: Node): void => {
    const words = node.type === 'CallExpression' ? wordsOf(lastName(node.callee)) : [];
    const subject = isQuestion(words) ? words.slice(1).join('') : '';
    if (skipped.length === 0 && SKIPPABLE.test(subject)) skipped = [subject];
  };
  for (const root of region.nodes) walk(root, (node) => (isLoop(node) ? (walk(node, note), false) : true));
  return skipped;
}

/** `skipWhitespace`, for a loop that does nothing but move a cursor. */
export function fromScanning(region: Region): Idea[] {
  const { changes, calls, checks } = effectsOf(region);
  const moved = [
    ...region.outputs.map(({ identifiers }) => nounOf(identifiers[0])),
    ...changes.map(({ object, detail }) => (detail.length > 0 ? detail : object)),
  ];
  const onlyMoves = moved.length > 0 && moved.every((words) => CURSOR.test(words.at(-1) ?? ''));
  if (!onlyMoves || calls.length + checks.length + region.leavingJumps.length > 0) return [];
  const [skipped] = skippedIn(region);
  return skipped
    ? idea('skip', [skipped === 'whitespace' ? skipped : skipped.replace(/s?$/, 's')], CONFIDENCE.evident)
    : [];
}
