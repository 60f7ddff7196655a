import { textOf } from '../../syntax/source.js';
import { declaratorOf } from '../region/declarations.js';
import type { Region } from '../region/region.js';
import { CONFIDENCE, doubted } from './confidence.js';
import { isPure, unwrapped } from './effects.js';
import { fromComment } from './from-comment.js';
import { fromMembership } from './from-membership.js';
import { nameIdeas } from './index.js';
import { verbForValue } from './output-verbs.js';
import { mainIteration } from './setting.js';
import { FILLER_VERBS, LINKS, MAKERS, QUESTIONS, setOf } from './vocabulary.js';
import {
  areSame,
  idea,
  isAdjective,
  isFragment,
  isPlural,
  isTelling,
  isVerb,
  nounOf,
  saysSomething,
  singular,
  spelledOut,
  verbOf,
  withDoubts,
  wordsOf,
  type Idea,
  type Words,
} from './words.js';

/** The copies of a clone, which one function is to replace. */
export interface Copies {
  readonly regions: readonly [Region, ...Region[]];
  /** The names of the functions that hold them, and whether the copies are all or most of those. */
  readonly holders: readonly (string | undefined)[];
  readonly fillHolders: boolean;
  /** What each copy calls an input, and any variable. */
  readonly inputs: readonly (readonly string[])[];
  readonly variables: readonly (readonly string[])[];
  /** What each copy passes for a parameter. */
  readonly arguments: readonly (readonly string[])[];
  /** False where their comments differ, and so stay at the calls. */
  readonly shareComments: boolean;
}

const LEADS = setOf('from on to use with');
/** Words that say when a function runs, not what it does. */
const OCCASIONS = setOf('apply callback create execute fix handle handler init main render run setup');
const FINDERS = setOf('choose find pick');
/** More copies than this add nothing to what the first ones agree on. */
const COPIES_ASKED = 3;

/** The words that all the names have, in the order of the first. */
export function commonWords(names: readonly (string | undefined)[]): string[] {
  const [first = [], ...others] = names.map(wordsOf);
  const stem = (word: string): string => word.replace(/\d+$/, '');
  return first.flatMap((word) => {
    if (others.every((words) => words.includes(word))) return [word];
    return stem(word) && others.every((words) => words.map(stem).includes(stem(word))) ? [stem(word)] : [];
  });
}

function isLead(word: string): boolean {
  return LEADS.has(word) || QUESTIONS.has(word);
}

/** What the code works on: its one input, its list, what it loops over, or what the copies name after their own case. */
function objectsOf({ inputs, variables, regions }: Copies): Words[] {
  const given = inputs.map((names) => spelledOut(commonWords(names)));
  const lists = given.filter((words) => isPlural(words) && words.at(-1) !== 'options');
  const renamed = variables
    .filter((names) => new Set(names).size > 1)
    .map((names) => commonWords(names).slice(-1));
  return [
    ...(given.length === 1 ? given : []),
    ...renamed.filter(isPlural),
    ...lists,
    mainIteration(regions[0])?.items ?? [],
    ...given,
  ].filter(({ length }) => length > 0);
}

function withObject(verb: Words, copies: Copies, quality: number): Idea[] {
  const [lead = ''] = verb;
  // Methods that are all called `save` have their name from an interface, and not from their work.
  const isGeneric =
    verb.length > 1 || MAKERS.has(lead) || FILLER_VERBS.has(lead) || new Set(copies.holders).size === 1;
  return objectsOf(copies).flatMap((object, index) => {
    const isVague = isGeneric || index > 0 || !saysSomething(object);
    const noun = FINDERS.has(lead) ? singular(object) : object;
    return idea(verb.join(' '), noun, doubted(Math.min(quality, CONFIDENCE.customary), { isVague }));
  });
}

/** `canPoint` has lost its verb, `toAsn1` its subject, and `extractValues` all that told it from others. */
function losesPoint([lead, ...noun]: Words, holders: Copies['holders']): boolean {
  const losesDeed = (name: string | undefined): boolean => {
    const [first, ...rest] = wordsOf(name);
    return first !== lead || (lead === 'can' && rest.some((word) => isVerb(word) && !noun.includes(word)));
  };
  return (
    !saysSomething(noun) ||
    isAdjective(noun) ||
    noun.every((word) => MAKERS.has(word)) ||
    holders.some(losesDeed)
  );
}

function fromWords(common: Words, copies: Copies, quality: number): Idea[] {
  const {
    regions: [region],
    holders,
  } = copies;
  const words = common.slice(0, common.findLastIndex((word, index) => index === 0 || !LINKS.has(word)) + 1);
  const [lead = '', ...noun] = words;
  // A word that every name starts with is a verb, unless the code has a thing of that name.
  const names = [...region.roles.map(({ variable }) => variable.name), ...copies.variables.flat()];
  const isThing = names.flatMap(wordsOf).some((word) => [lead, `${lead}s`].includes(word));
  const isAction =
    isVerb(lead) || (!isPlural([lead]) && holders.every((name) => wordsOf(name)[0] === lead) && !isThing);
  const named = [{ words, quality: doubted(quality, { isVague: losesPoint(words, holders) }) }];
  // `isColour(colour)` has lost what it asked.
  const asksNothing = lead === 'is' && copies.inputs.some((names) => areSame(commonWords(names), noun));
  if (isLead(lead)) return noun.length > 0 ? withDoubts(named, { isVague: asksNothing }) : [];
  if (!isAction) {
    const isQuery = isPure(region) && region.traits.awaits.length === 0;
    const givesValue = (region.shape.kind === 'tail' || region.shape.kind === 'expression') && isQuery;
    const prefix = region.traits.markup.length > 0 ? 'render' : 'get';
    return givesValue ? idea(prefix, words, doubted(quality, { isVague: !isTelling(words) })) : [];
  }
  if (noun.length > 0) return [...named, ...withObject(words, copies, quality)];
  return OCCASIONS.has(lead) && new Set(holders).size === 1 ? [] : withObject(words, copies, quality);
}

/** In `hasOllamaPath` for code that tests any path, a word is true only of what the callers pass. */
function isCallersTopic(
  [, ...noun]: Words,
  { regions: [region], holders, arguments: passed }: Copies,
): boolean {
  if (noun.length < 2 || passed.length === 0 || new Set(holders).size === 1) return false;
  const code = region.nodes
    .map((node) => textOf(region.source, node))
    .join(' ')
    .toLowerCase();
  return noun.some((word) => !LINKS.has(word) && !code.includes(singular([word]).join()));
}

/** `hasPage` from `hasNextPage` and `hasPreviousPage`. */
function fromHolders(copies: Copies): Idea[] {
  const quality = copies.fillHolders ? CONFIDENCE.stated : CONFIDENCE.partial;
  const words = commonWords(copies.holders);
  // Copies in one function share all of its name, which is true of none of them.
  if (
    new Set(copies.regions.map(({ container }) => container)).size === 1 ||
    (!copies.fillHolders && new Set(copies.holders).size === 1)
  )
    return [];
  // `sizeOf` and `weightOf` share nothing to go by.
  if (words.every((word) => LINKS.has(word) && !isLead(word))) return [];
  // `handleJobEnded` is only another word for `onJobEnded`.
  const isOwnName = copies.holders.some((name) => areSame(wordsOf(name), words));
  if (words[0] === 'on' && words.length > 1)
    return idea('handle', words.slice(1), doubted(quality, { isVague: words.length === 2 || isOwnName }));
  // `groupBy(rows, key)`: the word that differed has become the parameter.
  const readsOn =
    words.length > 1 && /^(by|for|of|to|with|as)$/.test(words.at(-1) ?? '') && copies.arguments.length > 0;
  const ideas = [...(readsOn ? [{ words, quality }] : []), ...fromWords(words, copies, quality)];
  return withDoubts(ideas, { isVague: isCallersTopic(words, copies) });
}

/** The words that are true of some copies only. */
function particularWords({ holders, variables, arguments: values }: Copies): Set<string> {
  const spellings = [holders, ...variables, ...values];
  const common = new Set(spellings.flatMap(commonWords));
  return new Set(spellings.flatMap((names) => names.flatMap(wordsOf)).filter((word) => !common.has(word)));
}

/** The names that the code of every copy suggests, once the words that are true of it alone are gone. */
function fromCode(copies: Copies): Idea[] {
  const particular = particularWords(copies);
  const regions = copies.regions.slice(0, COPIES_ASKED);
  const lists = regions.map(nameIdeas);
  const neutral = (ideas: readonly Idea[]): Idea[] =>
    ideas.flatMap(({ words, quality }) => {
      const kept = words.filter((word, index) => index === 0 || !particular.has(word));
      const isVague = !isTelling(kept.slice(1));
      return saysSomething(kept.slice(1)) && !isFragment(kept.slice(1))
        ? [{ words: kept, quality: doubted(quality, { isVague }) }]
        : [];
    });
  const agreed = ([first = [], ...others]: readonly Idea[][]): Idea[] =>
    first.filter(({ words }) => others.every((ideas) => ideas.some((other) => areSame(other.words, words))));
  // Only one copy may have a comment to go by.
  const commented = copies.shareComments ? regions.flatMap(fromComment) : [];
  return [
    ...agreed(lists),
    ...agreed(lists.map(neutral)),
    ...commented.filter(({ words }) => !words.some((word) => particular.has(word))),
  ];
}

/** `ensureSocketRecord` for `const record = ensureEntry(…)` in `onSocketOpen` and `onSocketClose`. */
function fromTopic({ regions: [region], holders }: Copies): Idea[] {
  const [{ outputs, nodes }, topic] = [
    region,
    commonWords(holders).filter((word) => !isLead(word) && !isVerb(word) && !LINKS.has(word)),
  ];
  const init =
    outputs.length === 1 && nodes.length === 1 && outputs[0] ? declaratorOf(outputs[0])?.init : undefined;
  const call = init && unwrapped(init);
  const [verb] = call?.type === 'CallExpression' ? nounOf(call) : [];
  const isOwnTopic = topic.length > 0 && new Set(holders).size > 1;
  if (!isOwnTopic || !isVerb(verb) || FILLER_VERBS.has(verb)) return [];
  const noun = [...topic, ...wordsOf(outputs[0]?.name)];
  // `mapTagMappings` says one word twice.
  const isEchoed = noun.some((word) => verbOf(singular([word]).join()) === verb);
  return idea((isEchoed && call && verbForValue(call)) || verb, noun, CONFIDENCE.customary);
}

function fromMemberships({ regions: [first, ...others] }: Copies): Idea[] {
  const isTrueOf = (words: Words, region: Region): boolean =>
    fromMembership(region).some((other) => areSame(other.words, words));
  return fromMembership(first).filter(({ words }) => others.every((region) => isTrueOf(words, region)));
}

/** `BaseMenu` for `BuyerMenu` and `SellerMenu`, and `AccountMenu` where both have those two words. */
export function componentIdeas({ holders }: Copies): Idea[] {
  const words = commonWords(holders);
  return [
    ...(words.length > 1 ? [{ words, quality: CONFIDENCE.stated }] : []),
    // Copies of one name want one component, and not a base behind each.
    ...idea('base', words, doubted(CONFIDENCE.customary, { isVague: new Set(holders).size === 1 })),
    ...idea('base', wordsOf(holders[0]), CONFIDENCE.guess),
  ];
}

/** Possible names for the function that replaces the copies, best first. Each is true of all of them. */
export function sharedIdeas(copies: Copies): Idea[] {
  const [region] = copies.regions;
  const isHook = region.traits.hooks.length > 0;
  const lastResorts = objectsOf(copies).flatMap((object) =>
    idea(isHook ? 'use' : 'process', object, CONFIDENCE.guess),
  );
  const ofFirst = nameIdeas(region).map(({ words }) => ({ words, quality: CONFIDENCE.guess }));
  return [
    ...fromHolders(copies),
    ...fromTopic(copies),
    ...fromMemberships(copies),
    ...fromCode(copies),
    ...lastResorts,
    ...ofFirst,
  ]
    .filter(({ words }) => (words[0] === 'use') === isHook)
    .sort((a, b) => b.quality - a.quality);
}
