import {
  isDirectiveComment,
  isStepNumber,
  leadingComments,
  startsParagraph,
} from '../../syntax/edit/trivia.js';
import { followersOf } from '../../syntax/flow/completion.js';
import { textOf } from '../../syntax/source.js';
import type { Outline } from './mentions.js';

/** A shorter word is too likely to be part of some name by chance. */
const TELLING_WORD = /[a-z]{6,}/g;

/** Whether the comment's first sentence speaks of something in the rest of the paragraph, and not in the code. */
function speaksOfSequel({ source, nodes, first, range }: Outline, comment: string): boolean {
  const followers = followersOf(nodes.at(-1) ?? first);
  const end = followers.findIndex((node) => startsParagraph(source, node.range[0]));
  const sequel = followers
    .slice(0, end === -1 ? undefined : end)
    .map((node) => textOf(source, node).toLowerCase());
  const own = textOf(source, { range }).toLowerCase();
  const words = comment.toLowerCase().split(/\.\s/)[0]?.match(TELLING_WORD) ?? [];
  return words.some((word) => !own.includes(word) && sequel.some((text) => text.includes(word)));
}

/** Whether the comment above the code belongs to the caller: it is a numbered step, or tells what the result is for. */
export function isCallersHeading(site: Outline): boolean {
  const comments = leadingComments(site.source, site.textRange[0]);
  const [only, ...more] = comments;
  if (!only || !site.passage || comments.some(isDirectiveComment)) return false;
  if (more.length === 0 && isStepNumber(only)) return true;
  return (
    comments.every(({ type }) => type === 'Line') &&
    speaksOfSequel(site, comments.map(({ value }) => value).join(''))
  );
}
