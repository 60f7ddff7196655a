import type { Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { doubted, type Doubts } from './confidence.js';
import {
  ABBREVIATIONS,
  ADJECTIVES,
  BROAD_NOUNS,
  EMPTY_WORDS,
  FALSE_ADJECTIVES,
  LINKS,
  QUESTIONS,
  SHORT_WORDS,
  VERBS,
} from './vocabulary.js';

/** Lower-case words, in order. */
export type Words = readonly string[];

/** A possible name, and how likely a maintainer is to keep it: one of the levels of `CONFIDENCE`. */
export interface Idea {
  readonly words: Words;
  readonly quality: number;
}

const MOST_WORDS = 5;
const MOST_LETTERS = 36;

export function wordsOf(name: string | undefined): string[] {
  const words = name?.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+(?:\d+[a-z]?(?![a-z])|\d*)|\d+/g) ?? [];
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
  return words.map((word) => ABBREVIATIONS.get(word) ?? word);
}

export function isVerb(word: string | undefined): word is string {
  return word !== undefined && VERBS.has(word);
}

export function saysSomething(words: Words): boolean {
  return words
    .map((word) => word.replace(/\d+$|^(new|old|tmp|temp)(?=...)/g, ''))
    .some((word) => word.length > 2 && !EMPTY_WORDS.has(word));
}

/** `with middleware` and `replace with` break off. */
export function isFragment(words: Words): boolean {
  return LINKS.has(words[0] ?? '') || LINKS.has(words.at(-1) ?? '');
}

/** Whether a noun tells one thing from the others in a function, in words that a reader knows. */
export function isTelling(noun: Words): boolean {
  const isCryptic = (word: string): boolean =>
    (word.length < 3 || !/[aeiouy]/.test(word) || /^[a-z]{5,}\d$|^.{15}/.test(word)) &&
    !SHORT_WORDS.has(word);
  const own = noun.filter((word) => !/^(curr?|tmp|temp)$/.test(word));
  const isBroad = own.length === 1 && (BROAD_NOUNS.has(singular(own).join()) || isAdjective(noun));
  return saysSomething(noun) && !isBroad && !isFragment(noun) && !noun.some(isCryptic);
}

/** `parsed` or `valid`, with no noun to describe. */
export function isAdjective(words: Words): boolean {
  const [word = ''] = words;
  const looksSo = /..(ed|ble|ing|ive|ous|ful|less)$/.test(word) && !FALSE_ADJECTIVES.has(word);
  return words.length === 1 && (looksSo || ADJECTIVES.has(word));
}

export function isQuestion(words: Words): boolean {
  return words.length > 1 && QUESTIONS.has(words[0] ?? '');
}

export function withoutQuestion(words: Words): Words {
  return isQuestion(words) ? words.slice(1) : words;
}

/** `sort` for `sorted`, `sorting` or `sorts`. */
export function verbOf(word: string): string | undefined {
  const stem = word.replace(/(ed|ing|e?s)$/, '');
  return [word, `${stem}e`, stem, stem.replace(/(.)\1$/, '$1'), stem.replace(/i$/, 'y')].find(isVerb);
}

export function areSame(a: Words, b: Words): boolean {
  return a.length === b.length && a.every((word, index) => word === b[index]);
}

export function isPlural(words: Words): boolean {
  return !areSame(singular(words), words);
}

/** The most frequent of some phrases, and its share of them. */
export function commonest(phrases: readonly Words[]): { words: Words; share: number } {
  const counts = new Map<string, number>();
  for (const phrase of phrases)
    if (phrase.length > 0) counts.set(phrase.join(' '), (counts.get(phrase.join(' ')) ?? 0) + 1);
  const [phrase, count] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? ['', 0];
  return { words: phrase ? phrase.split(' ') : [], share: count / Math.max(1, phrases.length) };
}

/** The nouns that all of some names have: `page` for `setPage` and `getPageCount`. */
export function sharedNoun(names: readonly Words[]): Words {
  const isNoun = (word: string): boolean =>
    !isVerb(word) && !QUESTIONS.has(word) && !/^(use|on|to|of)$/.test(word);
  const shared = (names[0] ?? []).filter(
    (word) => isNoun(word) && names.every((name) => name.includes(word)),
  );
  return saysSomething(shared) ? shared : [];
}

function withLast(words: Words, change: (word: string) => string): string[] {
  return words.map((word, index) => (index === words.length - 1 ? change(word) : word));
}

export function singular(words: Words): string[] {
  return withLast(words, (word) =>
    word
      .replace(/^children$/, 'child')
      .replace(/^(cache|cookie)s$|^(alias|status)(?:es)?$/, '$1$2 ')
      .replace(/ies$/, 'y')
      .replace(/(ss|x|ch|sh)es$/, '$1')
      .replace(/([^siu])s$/, '$1')
      .trim(),
  );
}

export function plural(words: Words): string[] {
  return withLast(words, (word) => {
    if (word === 'child') return 'children';
    if (word === 'index') return 'indexes';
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

/** `prefix` and `noun` as one idea, unless the noun is missing. */
export function idea(prefix: string, noun: Words | undefined, quality: number, suffix: Words = []): Idea[] {
  if (!noun || noun.every((word) => word.length < 2)) return [];
  const lead = wordsOf(prefix);
  // Of `header headers`, `users user name` and `user user name`, the later word stays.
  const rest = [...withoutTags(noun), ...suffix].filter(
    (word, index, all) =>
      !(index === 0 && lead.includes(word)) &&
      singular([word])[0] !== all[index + 1] &&
      !all.slice(index + 1).some((later) => later === word || singular([later])[0] === word),
  );
  const words = [...lead, ...rest];
  const isLong = words.length > MOST_WORDS || words.join('').length > MOST_LETTERS;
  const stutters = rest.some((word) => word.endsWith('ed') && verbOf(word) === lead[0]);
  return rest.length > 0 && words.length > 1
    ? [{ words, quality: doubted(quality, { isVague: !saysSomething(noun) || stutters, isLong }) }]
    : [];
}

export function withDoubts(ideas: readonly Idea[], doubts: Doubts): Idea[] {
  return ideas.map(({ words, quality }) => ({ words, quality: doubted(quality, doubts) }));
}
