import { isFunction } from '../../src/analysis/ast.js';
import { lastName } from '../../src/analysis/smells/function-name.js';
import { ancestorsOf, walk } from '../../src/analysis/walk.js';
import type { CodemodContext } from '../contract.js';
import type { Region } from '../extract-function/region.js';
import { isAvailable, nameIdeas, placeholdersFor, spellName, type ChosenName } from '../naming/index.js';
import {
  camelCase,
  idea,
  isVerb,
  plural,
  singular,
  spelledOut,
  wordsOf,
  type Idea,
} from '../naming/words.js';
import { wholeFunction, type Copy, type Each } from './copy.js';
import { ownName } from './declared.js';
import type { Merger } from './drafts.js';
import { commonWords } from './words.js';

const LEADS = /^(is|has|can|should|to|use|on|from|with)$/;
const LINKS = /^(to|from|by|for|of|with|in|on|and|or|as|at)$/;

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
      if (declaration) items.push(plural(wordsOf(lastName(declaration.declarations[0].id))));
    });
  }
  const lists = parameters.filter((words) => /[^s]s$/.test(words.at(-1) ?? '') && words.at(-1) !== 'options');
  return [...(parameters.length === 1 ? parameters : lists), ...items, ...parameters];
}

/** `hasPage` from `hasNextPage` and `hasPreviousPage`. */
function fromFunctionNames(merger: Merger, quality: number): Idea[] {
  const { regions } = merger;
  const [region] = regions;
  const names = regions.map(holderName);
  const words = commonWords(names);
  while (words.length > 1 && LINKS.test(words.at(-1) ?? '')) words.pop();
  const [lead = '', ...noun] = words;
  // A word that every name starts with is a verb, unless the code has a thing of that name.
  const isThing = region.roles.some(({ variable }) =>
    wordsOf(variable.name).some((word) => [lead, `${lead}s`].includes(word)),
  );
  const leads = names.every((name) => wordsOf(name)[0] === lead) && !isThing;
  if (LEADS.test(lead) ? noun.length === 0 : !isVerb(lead) && !leads) {
    const givesValue = region.shape.kind === 'tail' || region.shape.kind === 'expression';
    const prefix = region.traits.markup.length > 0 ? 'render' : 'get';
    return givesValue && !LEADS.test(lead) ? idea(prefix, words, quality - 0.1) : [];
  }
  const objects = objectsOf(merger).map((object) =>
    /^(find|pick|choose)$/.test(lead) ? singular(object) : object,
  );
  const withObject = objects.map((object, index) => ({
    words: [...words, ...object.filter((word) => !words.includes(word))],
    quality: quality - 0.12 - 0.05 * index,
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

function fromCode(merger: Merger): Idea[] {
  const lists = merger.regions.slice(0, 3).map(nameIdeas);
  const particular = particularWords(merger);
  const isTrue = (word: string, index: number): boolean =>
    !particular.has(word) || (index === 0 && /^(get|build|create)$/.test(word));
  return lists.flat().flatMap(({ words, quality }) => {
    const isAgreed = lists.every((ideas) => ideas.some((other) => other.words.join() === words.join()));
    if (isAgreed) return [{ words, quality }];
    const kept = words.filter(isTrue);
    const isWhole = kept.length > 1 && kept[0] === words[0] && !LINKS.test(kept.at(-1) ?? '');
    return isWhole ? [{ words: kept, quality: quality * 0.8 }] : [];
  });
}

function wholeName(copy: Copy): string | undefined {
  const fn = wholeFunction(copy);
  return fn && ownName(fn);
}

/** True for `postSlug` and `categorySlug`: were one to call the other, its name would mislead. */
export function areSiblings(copies: Each<Copy>): boolean {
  const names = copies.map(wholeName);
  const common = commonWords(names);
  return common.length > 0 && names.every((name) => wordsOf(name).length > common.length);
}

/** The names that are true of every copy and free in every file, best first. */
export function helperNames(merger: Merger, context: CodemodContext): ChosenName[] {
  const { regions, copies } = merger;
  const [region] = regions;
  const ideas = [
    ...fromFunctionNames(merger, copies.every(wholeName) ? 0.98 : 0.55),
    ...fromCode(merger),
    ...(context.nameLater ? placeholdersFor(region) : []),
  ];
  const isHook = region.traits.hooks.length > 0;
  return ideas
    .filter(({ words }) => (words[0] === 'use') === isHook)
    .sort((a, b) => b.quality - a.quality)
    .map(({ words, quality }) => ({ name: spellName(region, camelCase(words)), quality }))
    .filter(({ name }) => regions.every((each) => isAvailable(each, name, context)));
}
