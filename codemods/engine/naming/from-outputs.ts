import type { Variable } from '../../syntax/scopes.js';
import type { Region } from '../region/region.js';
import { isQuestion, withoutQuestion } from './situations.js';
import { commonest, effectsOf, isPure, iterationOf } from './effects.js';
import { isClosure, isCondition, isFlag, nounFor, verbsFor } from './output-verbs.js';
import { mainStatement, purposeOf, situationAround, situationWithin } from './setting.js';
import { shareForOutputs } from './slice.js';
import { idea, isAdjective, isVerb, plural, saysSomething, wordsOf, type Idea, type Words } from './words.js';

/** A name after the result misleads when the code does much else besides. */
function honesty(region: Region): number {
  const { changes, calls } = effectsOf(region);
  const purity = isPure(region) ? 1 : Math.max(0.45, 0.82 - 0.07 * (changes.length + calls.length));
  return purity * (0.2 + 0.8 * shareForOutputs(region));
}

function itemsOf(region: Region): Words {
  const main = mainStatement(region);
  return (main && iterationOf(main)?.items) ?? [];
}

function situationOf(region: Region): Words {
  return (
    [situationWithin(region), situationAround(region.first.parent), itemsOf(region)].find(saysSomething) ?? []
  );
}

/** `valid` and `ranked` want the noun that they describe, and `result` says nothing without one. */
function completed(noun: Words, region: Region): Words {
  const { noun: purpose } = purposeOf(region);
  if (isAdjective(noun))
    return [...noun, ...([itemsOf(region), purpose].find((words) => words.length > 0) ?? [])];
  return saysSomething(noun) ? noun : [...purpose, ...noun];
}

function updatedOutput(variable: Variable, region: Region, quality: number): Idea[] {
  // An updated `i` or `cur` says nothing but that the code moves through something.
  if (!saysSomething(wordsOf(variable.name))) return idea('scan', itemsOf(region), quality * 0.75);
  const [noun, situation] = [nounFor(variable), situationOf(region)];
  const [verb = 'update', ...others] = verbsFor(variable, region);
  return [
    ...(verb === 'append to' ? idea('append', situation, quality) : []),
    ...idea(verb, completed(noun, region), quality * 0.82),
    ...(situation.length > 0 ? idea(verb, [...noun, 'for', ...situation], quality * 0.8) : []),
    ...others.flatMap((other) => idea(other, completed(noun, region), quality * 0.72)),
  ];
}

/** The variable keeps its name, so the helper asks the same thing in other words. */
function question(noun: Words, quality: number): Idea[] {
  const [first, ...rest] = noun;
  if (!saysSomething(noun)) return [];
  if (first === 'need') return idea('needs', rest, quality);
  if (isVerb(first)) return idea('should', noun, quality);
  if (first === 'should') return idea('needs to', rest, quality * 0.7);
  return [
    ...(isQuestion(noun) ? [] : idea('is', noun, quality * 0.85)),
    ...idea('check', withoutQuestion(noun), quality * 0.8),
  ];
}

function newOutput(variable: Variable, region: Region, quality: number): Idea[] {
  const [noun, situation] = [nounFor(variable), situationOf(region)];
  // A flag that reports on work is not what the work is for.
  if (variable.name.length < 2 || (isFlag(variable, region) && !isPure(region))) return [];
  if (isQuestion(noun) || isFlag(variable, region) || isCondition(variable, region))
    return question(noun, quality);
  if (noun[0] === 'on' && isClosure(variable, region))
    return idea('create', noun.slice(1), quality, ['handler']);
  const [verb = 'get', ...others] = verbsFor(variable, region);
  return [
    ...idea(verb, completed(noun, region), quality * (saysSomething(noun) ? 1 : 0.8)),
    ...(situation.length > 0 ? idea(verb, [...situation, ...noun], quality * 0.8) : []),
    ...others.flatMap((other) => idea(other, completed(noun, region), quality * 0.72)),
  ];
}

function sharedNoun(nouns: readonly Words[]): Words {
  const [first = []] = nouns;
  const shared = first.filter(
    (word) =>
      !isVerb(word) &&
      !/^(is|has|can|should|use|on|to|of)$/.test(word) &&
      nouns.every((noun) => noun.includes(word)),
  );
  return saysSomething(shared) ? shared : [];
}

/** `createSelectors` for functions whose names end alike, else `createQueryFunctions`. */
function severalClosures(nouns: readonly Words[], quality: number): Idea[] {
  const shared = sharedNoun(nouns);
  const leading = commonest(nouns.map((noun) => noun.slice(0, 1)));
  const verb = leading.share === 1 && isVerb(leading.words[0]) ? leading.words : [];
  if (leading.share === 1 && /^(on|handle)$/.test(leading.words.join()))
    return idea('create', shared.length > 0 ? shared : ['event'], quality * 0.9, ['handlers']);
  if (endsAlike(nouns, shared)) return idea('create', plural(shared), quality * 0.9);
  return [
    ...idea('create', shared, quality * 0.8, ['functions']),
    ...idea('create', verb, quality * 0.75, ['functions']),
  ];
}

function endsAlike(nouns: readonly Words[], shared: Words): boolean {
  return shared.length > 0 && nouns.every((noun) => noun.at(-1) === shared.at(-1));
}

function sharedVerb(region: Region): string {
  const { outputs, inputs } = region;
  const [verb, ...others] = new Set(outputs.map((output) => verbsFor(output, region)[0]));
  if (verb && others.length === 0 && verb !== 'append to') return verb;
  return outputs.some((output) => inputs.includes(output)) ? 'update' : 'compute';
}

/** Of several outputs, the only one that is new is the point; a position that moves along means that it was read. */
function fromNewcomer(region: Region, quality: number): Idea[] {
  const [fresh, ...others] = region.roles.filter((role) => role.output && role.declaredInside);
  if (!fresh || others.length > 0) return [];
  const movesOn = region.outputs.some(
    (output) =>
      region.inputs.includes(output) && /^([ijk]|pos)$|(index|offset|position|cursor)$/i.test(output.name),
  );
  return idea(
    movesOn ? 'read' : (verbsFor(fresh.variable, region)[0] ?? 'get'),
    nounFor(fresh.variable),
    quality * (movesOn ? 0.95 : 0.65),
  );
}

function severalOutputs(region: Region, quality: number): Idea[] {
  const nouns = region.outputs.map(nounFor);
  if (region.outputs.every((output) => isClosure(output, region))) return severalClosures(nouns, quality);
  const [shared, verb, telling] = [sharedNoun(nouns), sharedVerb(region), nouns.filter(saysSomething)];
  const [one = [], two = []] = telling;
  const pairQuality = quality * (nouns.length === 2 ? 0.8 : 0.6);
  return [
    ...(endsAlike(nouns, shared)
      ? idea(verb, plural(shared), quality * 0.85)
      : idea(verb, shared, quality * 0.85, ['state'])),
    ...(telling.length === 2 ? idea(verb, [...one, 'and', ...two], pairQuality) : []),
    ...fromNewcomer(region, quality),
    ...(telling.length === 1 ? idea(verb, one, quality * 0.55) : []),
    ...idea(verb, purposeOf(region).noun, quality * 0.5, [verb === 'update' ? 'state' : 'details']),
  ];
}

export function fromOutputs(region: Region): Idea[] {
  const [only, ...others] = region.outputs;
  if (!only) return [];
  const quality = 0.88 * honesty(region) * (region.shape.kind === 'plain' ? 1 : 0.9);
  if (others.length > 0) return severalOutputs(region, quality);
  return (region.inputs.includes(only) ? updatedOutput : newOutput)(only, region, quality);
}
