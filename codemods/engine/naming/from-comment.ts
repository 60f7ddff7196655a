import { isLoop, type Node } from '../../syntax/ast.js';
import { textOf, type Source } from '../../syntax/source.js';
import { hasBlankLineBefore, isDirectiveComment, leadingComments } from '../../syntax/edit/trivia.js';
import type { Region } from '../region/region.js';
import { idea, isVerb, singular, spelledOut, wordsOf, type Idea, type Words } from './words.js';

const OPENER =
  /^(?:(?:we|now|then|first|next|finally|also|just|so|need to|have to|let's|always|only|step \d+|\d+)\W+)*/i;
const FILLER =
  /^(a|an|the|all|any|our|its|their|each|every|some|this|these|those|that|it|them|itself|ourselves|themselves|up|out|off|over|through|back|down)$/;
const CLAUSE =
  /^(if|when|whether|while|unless|until|because|since|so|for|to|from|with|without|in|into|on|of|at|by|as|and|or|but|which|what|where|how|before|after|using|via|based|is|are|was|be|has|have|we|you|here|now|too|first|again|not|no|only|instead|once|per|like|will|can|should)$/;

function commentAbove(source: Source, node: Node): string {
  const comments = leadingComments(source, node.range[0]).filter((comment) => !isDirectiveComment(comment));
  return comments
    .map(({ value }) => value.replace(/^[\s*]+/gm, ''))
    .join('\n')
    .trim();
}

/** `["boot", "tree"]` for "Boot the tree for this method if it doesn't exist yet". */
function commandIn(comment: string): Words {
  const clause = comment
    .replace(OPENER, '')
    .replace(/^make sure\b/i, 'ensure')
    .replace(/^(set|clean|look) up\b/i, '$1up');
  const [verb = '', ...rest] = (clause.split(/[.,:;(!?\n]| - /)[0] ?? '').trim().split(/\s+/);
  const stem = [verb.toLowerCase(), verb.toLowerCase().replace(/s$/, '')].find(isVerb);
  const start = rest.findIndex((word) => !FILLER.test(word.toLowerCase()));
  const phrase = start === -1 ? [] : rest.slice(start);
  const end = phrase.findIndex(
    (word) =>
      CLAUSE.test(word.toLowerCase()) ||
      FILLER.test(word.toLowerCase()) ||
      !/^`?[A-Za-z][\w-]*`?$/.test(word),
  );
  const words = phrase.slice(0, end === -1 ? undefined : end);
  // In "a view wrapping the bytes", the last word taken begins a clause.
  const opensClause =
    /^(a|an|the|to)$/.test(phrase[end] ?? '') &&
    /ing$/.test(words.at(-1) ?? '') &&
    !/string$/i.test(words.at(-1) ?? '');
  const noun = (opensClause ? words.slice(0, -1) : words).flatMap(wordsOf);
  // "Cache entries are…" is a statement about cache entries, not a command.
  const isStatement = /^(is|are|was|has|have|will|can|should)$/.test(phrase[end] ?? '') && start === 0;
  return stem && noun.length > 0 && noun.length <= 4 && !isStatement ? [stem, ...noun] : [];
}

/** A heading such as "Retry delay". */
function topicIn(comment: string): Words {
  const words = /^[A-Za-z]+( [A-Za-z\d]+){0,2}[.:]?$/.test(comment) ? wordsOf(comment) : [];
  const isPlain = words.every(
    (word) =>
      !CLAUSE.test(word) &&
      !FILLER.test(word) &&
      !/^(todo|fixme|deprecated|hack|noop|nothing|ignore|skip|do|else|otherwise)$/.test(word),
  );
  return isPlain && !isVerb(words[0]) ? words : [];
}

/** A comment speaks up to the next comment or blank line, or to the first block that does not mention its subject. */
function changesSubject(source: Source, node: Node, previous: Node | undefined, subject: Words): boolean {
  if (commentAbove(source, node) !== '' || hasBlankLineBefore(source, node.range[0])) return true;
  const areBlocks = [previous, node].every((each) => each && (each.type === 'IfStatement' || isLoop(each)));
  const head = singular(subject.slice(0, 1)).join();
  return (
    areBlocks && !spelledOut(wordsOf(textOf(source, node))).some((word) => singular([word]).join() === head)
  );
}

export function fromComment({ source, nodes, first, shape }: Region): Idea[] {
  if (shape.kind === 'expression') return [];
  const inner =
    nodes.length === 1 &&
    first.type === 'IfStatement' &&
    !first.alternate &&
    first.consequent.type === 'BlockStatement'
      ? first.consequent.body
      : [];
  const headed = commentAbove(source, first) ? nodes : inner;
  const [head, ...rest] = headed;
  if (!head) return [];
  const comment = commentAbove(source, head);
  const [verb = '', ...noun] = commandIn(comment);
  const next = rest.find((node, index) =>
    changesSubject(source, node, headed[index], [...noun, ...topicIn(comment)]),
  );
  const end = headed.at(-1)?.range[1] ?? 0;
  const covered = ((next?.range[0] ?? end) - head.range[0]) / (end - head.range[0]);
  const trust =
    next && rest.some((node) => commentAbove(source, node) !== '') ? covered * 0.8 : 0.25 + covered * 0.75;
  return [...idea(verb, noun, 0.92 * trust), ...idea('handle', topicIn(comment), 0.72 * trust)];
}
