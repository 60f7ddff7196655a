import { isFunction } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { textOf } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import type { Snapshot } from '../../engine/contract.js';
import type { Region } from '../../engine/region/region.js';
import { isPure } from '../../engine/naming/effects.js';
import { fromComment } from '../../engine/naming/from-comment.js';
import {
  isAvailable,
  nameIdeas,
  placeholdersFor,
  spellName,
  type ChosenName,
} from '../../engine/naming/index.js';
import {
  camelCase,
  idea,
  isVerb,
  plural,
  saysSomething,
  singular,
  spelledOut,
  wordsOf,
  type Idea,
} from '../../engine/naming/words.js';
import { agree, wholeFunction, type Copy, type Each } from './copy.js';
import { ownName } from './declared.js';
import type { Merger } from './helpers.js';
import { commonWords, LINKS } from './words.js';

const LEADS = /^(is|has|can|should|to|use|on|from|with)$/;
/** Words that say when a function runs, not what it does. */
const OCCASIONS = /^(create|fix|apply|run|execute|handler?|init|main|render|setup|callback)$/;
/** After these verbs comes what a function gives, not what it takes. */
const MAKERS = /^(get|create|build|make|generate|compute)$/;
/** Verbs that fit any code. */
const FILLERS = /^(process|handle|perform|finish|run)$/;
const LAST_RESORT = 0.4;

function holderName({ first }: Region): string | undefined {
  return [...ancestorsOf(first)].filter(isFunction).map(ownName).find(Boolean);
}

/** What a function works on: its one parameter, its list, or what it loops over. */
function objectsOf({ inputs, copies: [{ nodes }] }: Merger): string[][] {
  const parameters = inputs.map((slot) => spelledOut(commonWords(slot.map(({ name }) => name))));
  const items: string[][] = [];
  for (const root of nodes) {
    walk(root, (node) => {
      const declaration =
        node.type === 'ForOfStatement' && node.left.type === 'VariableDeclaration' ? node.left : undefined;
      const item = wordsOf(lastName(declaration?.declarations[0].id));
      if (item.join('').length > 2) items.push(plural(item));
    });
  }
  const lists = parameters.filter((words) => /[^s]s$/.test(words.at(-1) ?? '') && words.at(-1) !== 'options');
  return [...(parameters.length === 1 ? parameters : lists), ...items, ...parameters];
}

/** `hasPage` from `hasNextPage` and `hasPreviousPage`. */
function fromFunctionNames(merger: Merger, quality: number): Idea[] {
  const names = merger.regions.map(holderName);
  const words = commonWords(names);
  // `sizeOf` and `weightOf` share nothing to go by.
  if (words.every((word) => LINKS.test(word) && !LEADS.test(word))) return [];
  if (words[0] === 'on' && words.length > 1) return idea('handle', words.slice(1), quality);
  // `groupBy(rows, key)`: the word that differed has become the parameter.
  const readsOn =
    words.length > 1 && /^(by|for|of|to|with|as)$/.test(words.at(-1) ?? '') && merger.parameters.size > 0;
  if (readsOn) return [{ words, quality }, ...ideasFrom(words.slice(0, -1), names, merger, quality - 0.05)];
  return ideasFrom(words, names, merger, quality);
}

function ideasFrom(
  common: readonly string[],
  names: readonly (string | undefined)[],
  merger: Merger,
  quality: number,
): Idea[] {
  const [region] = merger.regions;
  const words = [...common];
  while (words.length > 1 && LINKS.test(words.at(-1) ?? '')) words.pop();
  const [lead = '', ...noun] = words;
  // A word that every name starts with is a verb, unless the code has a thing of that name.
  const isThing = region.roles.some(({ variable }) =>
    wordsOf(variable.name).some((word) => [lead, `${lead}s`].includes(word)),
  );
  const leads = names.every((name) => wordsOf(name)[0] === lead) && !isThing;
  if (LEADS.test(lead) ? noun.length === 0 : !isVerb(lead) && !leads) {
    const givesValue = /^(tail|expression)$/.test(region.shape.kind) && isPure(region);
    const prefix = region.traits.markup.length > 0 ? 'render' : 'get';
    return givesValue && !LEADS.test(lead) ? idea(prefix, words, quality - 0.1) : [];
  }
  if (noun.length === 0 && OCCASIONS.test(lead) && agree(names)) return [];
  const objects = objectsOf(merger).map((object) =>
    /^(find|pick|choose)$/.test(lead) ? singular(object) : object,
  );
  const withObject = objects.map((object, index) => ({
    words: [...words, ...object.filter((word) => !words.includes(word))],
    quality: quality - (MAKERS.test(lead) ? 0.5 : merger.inputs.length > 2 ? 0.3 : 0.15) - 0.05 * index,
  }));
  return [
    ...(noun.length > 0 ? [{ words, quality }] : []),
    ...withObject.filter((each) => each.words.length > words.length),
  ];
}

/** The words that are true of some copies only. */
function particularWords({ regions, parameters, matcher }: Merger): Set<string> {
  const variables = matcher.bindings.slots.map((slot) => slot.map(({ name }) => name));
  const spellings = [
    regions.map(holderName),
    ...variables,
    ...[...parameters.keys()].map(({ values }) => values),
  ];
  const common = new Set(spellings.flatMap(commonWords));
  return new Set(spellings.flatMap((names) => names.flatMap(wordsOf)).filter((word) => !common.has(word)));
}

/** The names that the code of each copy suggests, once the words that are true of it alone are gone. */
function fromCode(merger: Merger): Idea[] {
  const particular = particularWords(merger);
  const lists = merger.regions.slice(0, 3).map(nameIdeas);
  const neutral = (ideas: readonly Idea[]): Idea[] =>
    ideas.flatMap(({ words, quality }) => {
      const kept = words.filter((word, index) => index === 0 || !particular.has(word));
      return saysSomething(kept.slice(1)) && !LINKS.test(kept.at(-1) ?? '')
        ? [{ words: kept, quality: quality * 0.85 }]
        : [];
    });
  const agreed = ([first = [], ...others]: readonly Idea[][]): Idea[] =>
    first.filter(({ words }) =>
      others.every((ideas) => ideas.some((other) => other.words.join() === words.join())),
    );
  // Only one copy may have a comment to go by.
  const commented = merger.regions
    .slice(0, merger.comments.kept.flat().length > 0 ? 0 : 3)
    .flatMap(fromComment)
    .filter(({ words }) => !words.some((word) => particular.has(word)));
  const [object] = objectsOf(merger);
  return [
    ...agreed(lists),
    ...agreed(lists.map(neutral)),
    ...commented,
    ...idea('process', object, LAST_RESORT),
  ];
}

/** `processParser`, or `reportContext` for `context.report()`: neither says what is done. */
function isFiller({ words: [verb = '', ...noun] }: Idea, { copies: [copy] }: Merger): boolean {
  return FILLERS.test(verb) || textOf(copy.source, copy).includes(`${camelCase(noun)}.${verb}(`);
}

export function wholeName(copy: Copy): string | undefined {
  const fn = wholeFunction(copy);
  return fn && ownName(fn);
}

/** True for `postSlug` and `categorySlug`: were one to call the other, its name would mislead. */
export function areSiblings(copies: Each<Copy>): boolean {
  const names = copies.map(wholeName);
  const common = commonWords(names);
  return common.length > 0 && names.every((name) => wordsOf(name).join() !== common.join());
}

/** The names that are true of every copy and free in every file, best first. */
export function helperNames(merger: Merger, context: Snapshot): ChosenName[] {
  const { regions, copies } = merger;
  const [region] = regions;
  const ideas = [
    ...fromFunctionNames(merger, copies.every(wholeName) ? 0.98 : 0.55),
    ...fromCode(merger).map((each) =>
      isFiller(each, merger) ? { ...each, quality: Math.min(each.quality, LAST_RESORT) } : each,
    ),
    ...(context.nameLater ? placeholdersFor(region) : []),
  ];
  const isHook = region.traits.hooks.length > 0;
  return ideas
    .filter(({ words }) => (words[0] === 'use') === isHook)
    .sort((a, b) => b.quality - a.quality)
    .map(({ words, quality }) => ({ name: spellName(region, camelCase(words)), quality }))
    .filter(({ name }) => regions.every((each) => isAvailable(each, name, context)));
}
