import type { Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';

/** Lower-case words, in order. */
export type Words = readonly string[];

/** A possible name, and how likely it is to say what the code does, from 0 to 1. */
export interface Idea {
  readonly words: Words;
  readonly quality: number;
}

const setOf = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

const VERBS = setOf(`
  abort accept accumulate acquire add adjust advance allocate announce append apply assemble assert assign attach
  bind boot broadcast build cache calculate call cancel capture check choose clamp clean cleanup clear clone close coerce
  collect combine commit compact compare compile complete compress compute configure connect construct consume convert
  copy count create decode decorate decrement dedupe deduplicate define delete derive describe destroy detach detect
  determine disable discard dispatch dispose draw drop emit enable encode enqueue ensure escape evaluate evict execute
  expand expose extend extract fetch fill filter finalize find finish fire fix flatten flush format forward gather generate get
  group handle hide hydrate increment infer init initialise initialize inject insert install invalidate invoke join
  load locate log lookup make map mark match measure memoize merge migrate move normalise normalize notify open override pad parse
  patch persist pick populate prepare prepend print process propagate prune publish push put read rebuild recompute record
  redirect reduce refetch refresh register reject release remove rename render reorder replace report reset resize resolve restore
  resume retrieve retry revert rewrite run sanitize save scale scan schedule search select send serialise serialize set setup shift
  show skip sort split start stop store stringify strip subscribe sum swap sync terminate tokenize track transform translate traverse
  trigger trim truncate unescape unsubscribe unwrap update upgrade validate verify visit wait walk warn wrap write
`);

/** Words that fit any code. */
const EMPTY_WORDS = setOf(`
  arr array buf cur curr current data el elem fn func i idx it item j k len n next o obj ok object out output prev res
  promise result results ret rv self state str t temp that this tmp val value values x y cb ctx arg args v a b c e p s r
`);

const SHORT_WORDS = setOf('as at by db fs id in io ip js lf ms of on or os to ts ui up x y z');

const ABBREVIATIONS: Record<string, string> = {
  opts: 'options',
  opt: 'option',
  err: 'error',
  msg: 'message',
  obj: 'object',
  arr: 'array',
  val: 'value',
  str: 'string',
  idx: 'index',
  len: 'length',
  pos: 'position',
  cfg: 'config',
  ctx: 'context',
  req: 'request',
  buf: 'buffer',
  cb: 'callback',
  ch: 'char',
  q: 'queue',
};

export function wordsOf(name: string | undefined): string[] {
  const words = name?.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g) ?? [];
  return words.map((word) => word.toLowerCase());
}

/** The words of the last name in an expression, with the usual abbreviations spelled out. */
export function nounOf(node: Node | null | undefined): string[] {
  if (
    node?.type === 'ChainExpression' ||
    node?.type === 'TSNonNullExpression' ||
    node?.type === 'TSAsExpression'
  )
    return nounOf(node.expression);
  if (node?.type === 'MemberExpression') {
    // `kHeaders` is by custom a symbol that stands for a field's name.
    if (node.computed && /^k[A-Z]/.test(lastName(node.property) ?? '')) return nounOf(node.property).slice(1);
    if (node.computed && !(node.property.type === 'Literal' && typeof node.property.value === 'string'))
      return singular(nounOf(node.object));
    if (/^(length|size|current)$/.test(lastName(node) ?? '')) return nounOf(node.object);
  }
  return spelledOut(wordsOf(lastName(node)));
}

export function spelledOut(words: Words): string[] {
  return words.map((word) => (Object.hasOwn(ABBREVIATIONS, word) ? (ABBREVIATIONS[word] ?? word) : word));
}

export function isVerb(word: string | undefined): word is string {
  return word !== undefined && VERBS.has(word);
}

export function saysSomething(words: Words): boolean {
  return words
    .map((word) => word.replace(/\d+$/, ''))
    .some((word) => word.length > 2 && !EMPTY_WORDS.has(word));
}

/** `parsed` or `valid`, with no noun to describe. */
export function isAdjective(words: Words): boolean {
  const [word = ''] = words;
  const isNoun = /^(id|string|heading|shipping|padding|setting|encoding|table|grid|request|test)$/.test(word);
  return words.length === 1 && /(ed|id|ble|ing|ive|own|est)$/.test(word) && !isNoun;
}

function withLast(words: Words, change: (word: string) => string): string[] {
  return words.map((word, index) => (index === words.length - 1 ? change(word) : word));
}

export function singular(words: Words): string[] {
  return withLast(words, (word) =>
    word
      .replace(/^children$/, 'child')
      .replace(/ies$/, 'y')
      .replace(/(ss|x|ch|sh)es$/, '$1')
      .replace(/([^siu])s$/, '$1'),
  );
}

export function plural(words: Words): string[] {
  return withLast(words, (word) => {
    if (word === 'child') return 'children';
    if (/(ss|us|x|ch|sh)$/.test(word)) return `${word}es`;
    return /(s|ed|ing|data|ren)$/.test(word) ? word : `${word.replace(/([^aeiou])y$/, '$1ie')}s`;
  });
}

export function lowerFirst(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}

export function camelCase(words: Words): string {
  return words
    .map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
    .join('');
}

/** The `o` of `token_o` only tells it from its neighbours. */
function withoutTags(noun: Words): Words {
  return noun.filter((word, index) => index === 0 || !/^[a-z]{1,2}$/.test(word) || SHORT_WORDS.has(word));
}

/** `prefix` and `noun` as one idea, unless the noun is missing. A noun that says little lowers the quality. */
export function idea(prefix: string, noun: Words | undefined, quality: number, suffix: Words = []): Idea[] {
  if (!noun || noun.length === 0 || noun.every((word) => word.length < 2)) return [];
  const words = [...wordsOf(prefix), ...withoutTags(noun), ...suffix].filter(
    (word, index, all) => all.indexOf(word) === index,
  );
  const length = Math.max(0, words.length - 4) * 0.08;
  return words.length > 1 ? [{ words, quality: quality * (saysSomething(noun) ? 1 : 0.65) - length }] : [];
}
