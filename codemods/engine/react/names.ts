import { setOf } from '../naming/vocabulary.js';
import { isFunction, unexported } from '../../syntax/ast.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { CONFIDENCE, doubted } from '../naming/confidence.js';
import { isHookName } from '../../syntax/pinned/index.js';
import {
  areSame,
  isFragment,
  isTelling,
  isVerb,
  withDoubts,
  wordsOf,
  type Idea,
  type Words,
} from '../naming/words.js';
import type { Origin } from './declare.js';
import { declaredName } from '../../syntax/function-name.js';

/** The last word of a component's name that says what sort of thing it is, and not what it shows. */
const SORTS = setOf(
  'component container content impl inner list page panel screen section tab view widget wrapper',
);
const ACTIONS = setOf('add configurable create default edit manage new with');
const PARTS = new Set([
  ...SORTS,
  ...setOf(
    'action actions bar body button card columns dialog drawer fields footer form handler header manager modal provider row table',
  ),
]);
const MAX_TOPIC_WORDS = 3;
const ARTICLES = setOf('a an the your my our this');
/** With one of these a text is a sentence, not a label. */
const SENTENCE_WORDS = setOf(`
  and are be because but can do does for from has have if in is it must not of on only or should so that todo fixme
  use was we were when which will with you`);
const CLAUSE = /\s(?:after|because|before|if|on|once|only|so|when|whenever|while)\s/i;
const MAX_LABEL_WORDS = 4;

/** The name of the outermost component, hook or class around the holder, or else of its file. */
function ownerName({ holder, home, source }: Origin): string {
  const anchor = unexported(home.anchor);
  const outermost = [holder, ...ancestorsOf(holder)].filter(isFunction).at(-1) ?? holder;
  const own = anchor.type === 'ClassDeclaration' ? anchor.id?.name : declaredName(outermost);
  const file = source.path
    .replace(/(\/(index|page))?\.\w+$/, '')
    .split('/')
    .findLast((part) => !/^[[(]/.test(part));
  // A router calls each of its screens `Page`, and tells them apart by their folders.
  const isRoute = own === 'Page' && /\/page\.\w+$/.test(source.path) && file !== 'app';
  return (isRoute ? file : own) ?? file ?? '';
}

export function ownerWords(origin: Origin): string[] {
  const words = wordsOf(ownerName(origin));
  return words[0] === 'use' ? words.slice(1) : words;
}

/** What the owner is about: `request` for `RequestList`. */
export function subjectOf(origin: Origin): string[] {
  const words = ownerWords(origin);
  return words.length > 1 && SORTS.has(words.at(-1) ?? '') && words.at(-2) !== 'side'
    ? words.slice(0, -1)
    : words;
}

/** Whether the words name a part of a screen, and not what it shows. */
export function isPart(words: Words): boolean {
  return words.every((word) => PARTS.has(word));
}

/** The thing that the owner deals with, without how it shows it: `order` for `EditOrderFormModal`. */
export function topicOf(origin: Origin): string[] {
  const words = subjectOf(origin);
  const end = words.findLastIndex((word) => !ACTIONS.has(word) && !PARTS.has(word)) + 1;
  const things = words.slice(0, end).filter((word) => !ACTIONS.has(word));
  const topic = (isVerb(things[0]) ? things.slice(1) : things).slice(-MAX_TOPIC_WORDS);
  if (topic.length > 0 && !isFragment(topic) && !topic.includes('or')) return topic;
  return things.length > 0 ? things : words;
}

/** The words of a text that is short enough to be a name, and is no sentence. */
export function labelWords(text: string | undefined): string[] {
  // The last part of a translation's key is its text in short.
  const shown = text?.trim().replace(/^[\w.-]+\.(?=[\w-]+$)/, '');
  const head = shown?.split(/[(:,.…!?]|\s[-–—]\s/)[0] ?? '';
  if (/[^\x20-\x7e\s]/.test(head)) return [];
  const words = wordsOf(head).filter((word) => !ARTICLES.has(word));
  const isLabel = words.length <= MAX_LABEL_WORDS && !words.some((word) => SENTENCE_WORDS.has(word));
  return isLabel && /^[a-z]/.test(words[0] ?? '') ? words : [];
}

/** A comment that is a label, or what one that gives an order says to do, without when and why. */
export function gistOf(comment: string | undefined): string[] {
  const label = labelWords(comment);
  const order = labelWords(comment?.split(CLAUSE)[0]);
  const isOrder = isVerb(order[0]) && isTelling(order.slice(1)) && !isFragment(order);
  return label.length > 0 || !isOrder ? label : order;
}

function stemOf(word: string): string {
  return word.replace(/(ing|ed|s)$/, '');
}

/** The lists of words in a row, with no word twice. The last says what the thing is, and stays last. */
export function phrase(...parts: readonly Words[]): string[] {
  const words = parts.flat();
  const stems = words.map((word) => word.replace(/s$/, ''));
  return words.filter((_, index) => {
    const stem = stems[index] ?? '';
    return index === (stem === stems.at(-1) ? words.length - 1 : stems.indexOf(stem));
  });
}

export function sharedWords(nouns: readonly Words[]): Words {
  return nouns[0]?.filter((word) => nouns.every((noun) => noun.map(stemOf).includes(stemOf(word)))) ?? [];
}

export function atMost(limit: number, ideas: readonly Idea[]): Idea[] {
  return ideas.map(({ words, quality }) => ({ words, quality: Math.min(quality, limit) }));
}

export function ideaOf(words: Words, quality: number): Idea[] {
  return words.length > 0 ? [{ words, quality }] : [];
}

/** With acronyms in capitals where the owner's name has them so. */
export function pascalCase(origin: Origin, words: Words): string {
  const acronyms: readonly string[] = ownerName(origin).match(/[A-Z]{2,}(?![a-z])/g) ?? [];
  const spell = (word: string): string =>
    acronyms.includes(word.toUpperCase()) ? word.toUpperCase() : word.charAt(0).toUpperCase() + word.slice(1);
  return words.map(spell).join('');
}

export interface Name {
  readonly name: string;
  readonly confidence: number;
}

const MAX_NAME_WORDS = 5;

/** `LocalesButtonMenu` in `LocalesMenuButton`, or `useAutoScroll` in `useThreadAutoScroll`, says nothing that its owner did not. */
export function doubtingEchoes(origin: Origin, ideas: readonly Idea[]): Idea[] {
  const own = ownerWords(origin);
  const isHook = isHookName(ownerName(origin));
  const echoes = (words: Words): boolean =>
    words.every((word) => own.includes(word)) || (isHook && areSame(words.slice(0, -1), own));
  return ideas.flatMap((each) => withDoubts([each], { isVague: echoes(each.words) }));
}

/** No name can start with the `404` of a page's file, or the date of a migration's. */
export function fromFirstLetter(words: Words): string[] {
  const first = words.findIndex((word) => /^[a-z]/i.test(word));
  return first === -1 ? [] : words.slice(first);
}

/** The likeliest idea whose name is free. With none, a placeholder for a person to replace. */
export function bestOf(
  ideas: readonly Idea[],
  spell: (words: Words) => string,
  isFree: (name: string) => boolean,
  fallback: Words,
): Name {
  const named = ideas
    .filter(({ words }) => words.length > 0)
    .map(({ words, quality }) => ({
      name: spell(words),
      confidence: doubted(quality, { isLong: words.length > MAX_NAME_WORDS }),
    }))
    .sort((a, b) => b.confidence - a.confidence);
  const best = named.find(({ name }) => isFree(name));
  for (let count = 1; !best; count++) {
    const name = spell(fromFirstLetter(fallback)) + (count > 1 ? count : '');
    if (isFree(name)) return { name, confidence: CONFIDENCE.placeholder };
  }
  return best;
}
