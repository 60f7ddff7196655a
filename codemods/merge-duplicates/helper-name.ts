import { isFunction, type FunctionNode } from '../../src/analysis/ast.js';
import { lastName, nameFunction } from '../../src/analysis/smells/function-name.js';
import { ancestorsOf, walk } from '../../src/analysis/walk.js';
import type { CodemodContext } from '../contract.js';
import type { Region } from '../extract-function/region.js';
import { isAvailable, nameIdeas, spellName, type ChosenName } from '../naming/index.js';
import { camelCase, idea, isVerb, plural, spelledOut, wordsOf, type Idea } from '../naming/words.js';
import { copyOf, wholeFunction, type Each } from './copy.js';
import type { Hole } from './holes.js';
import { commonWords } from './words.js';

const LEADS = /^(is|has|can|should|to|use|on|from|with)$/;
const LINKS = /^(to|from|by|for|of|with|in|on|and|or|as|at)$/;

function ownName(fn: FunctionNode): string | undefined {
  const { name } = nameFunction(fn, [...ancestorsOf(fn)].reverse());
  return name.includes(' ') || name === 'constructor' ? undefined : name;
}

function holderName({ first }: Region): string | undefined {
  return [...ancestorsOf(first)].filter(isFunction).map(ownName).find(Boolean);
}

/** What a function works on: its one parameter, its list, or what it loops over. */
function objectsOf({ inputs, nodes }: Region): string[][] {
  const parameters = inputs.toSorted((a, b) => a.$id - b.$id).map(({ name }) => spelledOut(wordsOf(name)));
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
function fromFunctionNames(regions: Each<Region>, quality: number): Idea[] {
  const [region] = regions;
  const names = regions.map(holderName);
  const words = commonWords(names);
  while (words.length > 1 && LINKS.test(words.at(-1) ?? '')) words.pop();
  const [lead = '', ...noun] = words;
  // A word that every name starts with is a verb, unless the code has a thing of that name.
  const isThing = region.roles.some(({ variable }) =>
    wordsOf(variable.name).some((word) => [lead, `${lead}s`].includes(word)),
  );
  const leads =
    names.every((name) => wordsOf(name)[0] === lead && wordsOf(name).length > words.length) && !isThing;
  if (LEADS.test(lead) ? noun.length === 0 : !isVerb(lead) && !leads) {
    const givesValue = region.shape.kind === 'tail' || region.shape.kind === 'expression';
    const prefix = region.traits.markup.length > 0 ? 'render' : 'get';
    return givesValue && !LEADS.test(lead) ? idea(prefix, words, quality - 0.1) : [];
  }
  const withObject = objectsOf(region).map((object, index) => ({
    words: [...words, ...object.filter((word) => !words.includes(word))],
    quality: quality - 0.12 - 0.05 * index,
  }));
  return [
    ...(noun.length > 0 ? [{ words, quality }] : []),
    ...withObject.filter((each) => each.words.length > words.length),
  ];
}

/** The words that are true of some copies only. */
function particularWords(regions: Each<Region>, holes: readonly Hole[]): Set<string> {
  const spellings = [regions.map(holderName), ...holes.map(({ values }) => values)];
  return new Set(
    spellings.flatMap((names) => names.flatMap(wordsOf).filter((word) => !commonWords(names).includes(word))),
  );
}

function fromCode(regions: Each<Region>, holes: readonly Hole[]): Idea[] {
  const lists = regions.slice(0, 3).map(nameIdeas);
  const particular = particularWords(regions, holes);
  const codeWords = new Set(regions[0].roles.flatMap(({ variable }) => wordsOf(variable.name)));
  const isFalse = (word: string, index: number): boolean =>
    particular.has(word) && !codeWords.has(word) && !(index === 0 && /^(get|build|create)$/.test(word));
  return lists.flat().flatMap(({ words, quality }) => {
    const isAgreed = lists.every((ideas) => ideas.some((other) => other.words.join() === words.join()));
    if (isAgreed) return [{ words, quality }];
    const kept = words.filter((word, index) => !isFalse(word, index));
    return kept.length > 1 && kept[0] === words[0] ? [{ words: kept, quality: quality * 0.8 }] : [];
  });
}

function placeholderFor({ traits, range }: Region): Idea {
  return { words: wordsOf(`${traits.hooks.length > 0 ? 'use' : ''} unnamed at ${range[0]}`), quality: 0 };
}

/** The names that are true of every copy and free in every file, best first. */
export function helperNames(
  regions: Each<Region>,
  holes: readonly Hole[],
  context: CodemodContext,
): ChosenName[] {
  const [region] = regions;
  const areWhole = regions.every(({ source, first, nodes }) => {
    const fn = wholeFunction(copyOf(source, [first, ...nodes.slice(1)]));
    return fn !== undefined && ownName(fn) !== undefined;
  });
  const ideas = [
    ...fromFunctionNames(regions, areWhole ? 0.98 : 0.55),
    ...fromCode(regions, holes),
    ...(context.nameLater ? [placeholderFor(region)] : []),
  ];
  const isHook = region.traits.hooks.length > 0;
  return ideas
    .filter(({ words }) => (words[0] === 'use') === isHook)
    .sort((a, b) => b.quality - a.quality)
    .map(({ words, quality }) => ({ name: spellName(region, camelCase(words)), quality }))
    .filter(({ name }) => regions.every((each) => isAvailable(each, name, context)));
}
