import { lastName } from '../../syntax/function-name.js';
import { isGlobalScope } from '../../syntax/modules/imports.js';
import { isTypeScript } from '../../syntax/source.js';
import { remembered } from '../../syntax/remembered.js';
import type { Snapshot } from '../contract.js';
import { hasPrivateNames } from '../region/receiver.js';
import type { Region } from '../region/region.js';
import { CONFIDENCE, doubted } from './confidence.js';
import { isCommonplace, isShorthand } from './distinct.js';
import { calleesOf, effectsOf, writesOutside } from './effects.js';
import { isFreeName } from './fresh.js';
import { fromCallback } from './from-callback.js';
import { fromCalls } from './from-calls.js';
import { fromChanges } from './from-changes.js';
import { fromComment } from './from-comment.js';
import { fromDeclaration } from './from-declaration.js';
import { fromMessages } from './from-messages.js';
import { fromOutputs } from './from-outputs.js';
import { fromResult } from './from-result.js';
import { fromScanning } from './from-scanning.js';
import { fromSetting } from './from-setting.js';
import { habitsOf, inOwnWords, synonymsOf } from './habits.js';
import { hasSideEffects } from './honesty.js';
import { hookIdeas } from './hooks.js';
import { mainInput, mainIteration, nearestItem, purposeOf, topicOf } from './setting.js';
import { labelOf } from './situations.js';
import { inOwnSpelling } from './spelling.js';
import {
  BROAD_NOUNS,
  DIVISIBLE_VERBS,
  EMPTY_WORDS,
  FILLER_VERBS,
  QUERY_VERBS,
  QUESTIONS,
  setOf,
  TRANSFORMING_VERBS,
} from './vocabulary.js';
import {
  areSame,
  idea,
  isPlural,
  isTelling,
  isVerb,
  nounOf,
  verbOf,
  withDoubts,
  wordsOf,
  type Idea,
  type Words,
} from './words.js';

export interface ChosenName {
  readonly name: string;
  /** One of the levels of `CONFIDENCE`. */
  readonly quality: number;
}

/** A name for what the code does must also fit how it is called: `if (tryParseDate(text)) return`. */
function asCalled(ideas: readonly Idea[], region: Region): Idea[] {
  const { shape } = region;
  if (shape.kind === 'plain' || shape.kind === 'tail' || shape.kind === 'expression') return [...ideas];
  const saysIfDone =
    shape.kind === 'early-value' || (shape.kind === 'flag' && shape.jumpsOn && writesOutside(region));
  const saysIfFailed = shape.kind === 'flag' && !shape.jumpsOn && /^return (false|null|-1)$/.test(shape.jump);
  if (!saysIfDone) return withDoubts(ideas, { hidesExit: !saysIfFailed });
  return ideas.map(({ words, quality }) => {
    if (words[0] === 'handle' || words[0] === 'find') return { words, quality };
    const isTriable = DIVISIBLE_VERBS.has(words[0] ?? '') && !QUERY_VERBS.has(words[0] ?? '');
    return {
      words: isTriable ? ['try', ...words] : words,
      quality: doubted(quality, { hidesExit: !isTriable }),
    };
  });
}

/** Names from what the code changes or calls say nothing of a value that it also hands back. */
function fromEffects(region: Region): Idea[] {
  const { outputs, inputs, shape, leavingJumps } = region;
  const returnsValue =
    shape.kind === 'tail' &&
    leavingJumps.some(
      (jump) => jump.type === 'ReturnStatement' && jump.argument && jump.argument.type !== 'Literal',
    );
  const isVague = returnsValue || outputs.some((output) => !inputs.includes(output));
  return withDoubts([...fromCalls(region), ...fromChanges(region)], { isVague });
}

/** True of the code, and enough for a person to recognise it by. */
function plainDescriptions(region: Region): Idea[] {
  const { verb, noun } = purposeOf(region);
  const { actions } = effectsOf(region);
  // `run('migrate')` migrates.
  const deeds = actions.map((call) =>
    FILLER_VERBS.has(nounOf(call)[0] ?? '') ? labelOf(call.arguments[0] ?? null) : nounOf(call),
  );
  const deed = deeds.findLast(([first]) => isVerb(first)) ?? [];
  const subjects = [
    topicOf(region),
    mainIteration(region)?.items ?? [],
    nearestItem(region),
    mainInput(region),
    noun,
  ];
  const work = [verb, ...noun].filter((word) => word && !FILLER_VERBS.has(word));
  const prefixes = [
    deed.length > 1 ? [...deed, 'for'] : deed,
    FILLER_VERBS.has(verb) ? [] : [verb],
    [writesOutside(region) ? 'apply' : 'evaluate'],
    work.length > 1 ? [...work, 'for'] : work,
  ].filter((prefix) => prefix.join('') !== '');
  return [
    ...prefixes.flatMap((prefix) =>
      subjects.flatMap((subject) => idea(prefix.join(' '), subject, CONFIDENCE.guess)),
    ),
    ...idea('call', nounOf(actions.at(-1)), CONFIDENCE.guess),
  ];
}

/** A `check` may report what it finds; any other query or question must change nothing. */
function liesAboutWriting([verb = '']: Words, region: Region): boolean {
  if (verb === 'check') return effectsOf(region).changes.some(({ kind }) => kind === 'assign');
  return (QUESTIONS.has(verb) || QUERY_VERBS.has(verb)) && hasSideEffects(region);
}

/** `normalizeDetail` promises a new form of it, which code that only checks does not give. */
function changesNothing([verb = '']: Words, region: Region): boolean {
  const onlyChecks = effectsOf(region).checks.length > 0 && !writesOutside(region);
  return (
    TRANSFORMING_VERBS.has(verb) && onlyChecks && region.shape.kind === 'plain' && region.outputs.length === 0
  );
}

/** `buildResult` in `createResult`, or around a call of `createFullResult`, is hard to tell from the other. */
function echoesHolder([verb = '', ...noun]: Words, region: Region): boolean {
  const verbs = [verb, ...synonymsOf(verb)];
  const holder = purposeOf(region);
  const echoes = ([own = '', ...rest]: Words): boolean =>
    verbs.includes(own) && noun.every((word) => rest.includes(word));
  return (areSame(noun, holder.noun) && verbs.includes(holder.verb)) || calleesOf(region).some(echoes);
}

/** `resolveOldContent`, `resolveInputValue` and `collectFilteredTags` say which variable is filled, and not with what. */
function onlyNamesVariable([verb = '', ...noun]: Words): boolean {
  const [first = ''] = noun;
  const isDeed = first.endsWith('ed') && TRANSFORMING_VERBS.has(verbOf(first) ?? '');
  const isBroad = noun.every((word) => FORMS.has(word) || EMPTY_WORDS.has(word) || BROAD_NOUNS.has(word));
  return (
    RESULT_VERBS.has(verb) && noun.length > 1 && (isDeed || isBroad || /^(old|prev|previous)$/.test(first))
  );
}

/** Reviewers keep few names with these verbs, which say that something is done and not what. */
const BLAND_VERBS = setOf('attach define fetch find get load prune reset select transform');
const RESULT_VERBS = setOf('build collect get parse resolve');
const FORMS = setOf('array json object');
const CONTAINERS = setOf('array list map object set');
/** These need a noun of two words. */
const BROAD_VERBS = setOf('add apply clean format resolve');

function hasBlandNoun([verb = '', ...noun]: Words): boolean {
  const [first = '', ...rest] = noun;
  // In `buildClonedNode` and `resolveFilteredItems`, the deed is in the second word.
  const isPassive = rest.length > 0 && /..(ed|ing)$/.test(first) && (verb === 'build' || !isTelling(rest));
  const saysOnlyForm =
    noun.at(-1) === 'copy' || (noun.length === 2 && (first === 'all' || CONTAINERS.has(rest.join())));
  // What is collected is several things, and `collectMatrix` leaves open which.
  const collectsOne = verb === 'collect' && !noun.some((word) => isPlural([word]));
  return isPassive || saysOnlyForm || collectsOne || (BROAD_VERBS.has(verb) && noun.length === 1);
}

function byQuality(a: Idea, b: Idea): number {
  return b.quality - a.quality;
}

function fitsOtherCode({ words, quality }: Idea, region: Region): boolean {
  return (
    (quality < CONFIDENCE.stated && BLAND_VERBS.has(words[0] ?? '')) || isCommonplace(words.slice(1), region)
  );
}

/** Without those that lie, in the file's own words, and as a hook's where the code calls hooks. */
function fitted(ideas: readonly Idea[], region: Region, mustStandOut = true): Idea[] {
  const habits = habitsOf(region);
  const worded = ideas
    .filter(({ words }) => !liesAboutWriting(words, region))
    .map(({ words, quality }) => ({
      words: inOwnWords(habits, words),
      quality: doubted(quality, {
        isVague:
          quality > CONFIDENCE.plausible &&
          (echoesHolder(words, region) ||
            isShorthand(words.slice(1)) ||
            onlyNamesVariable(words) ||
            changesNothing(words, region) ||
            (quality < CONFIDENCE.stated && hasBlandNoun(words)) ||
            (mustStandOut && fitsOtherCode({ words, quality }, region))),
      }),
    }));
  return region.traits.hooks.length > 0 ? hookIdeas(region, worded) : worded;
}

/** Of equally good ideas, the one from the earlier source wins. */
const reasonedIdeas = remembered((region: Region): Idea[] => {
  const deeds = [fromComment, fromSetting, fromMessages, fromEffects].flatMap((source) => source(region));
  const ideas = [
    ...fromOutputs(region),
    ...fromCallback(region),
    ...fromScanning(region),
    ...asCalled(deeds, region),
    ...fromResult(region),
  ];
  return [...fitted(ideas, region), ...fitted(fromDeclaration(region), region, false)].sort(byQuality);
});

/** Possible names for a region's helper, best first, whether or not they are free.  */
export function nameIdeas(region: Region): Idea[] {
  return [...reasonedIdeas(region), ...fitted(plainDescriptions(region), region)].sort(byQuality);
}

/** Worked out only as far as asked. Where a name is taken, a synonym is free; but a reader cannot tell `makeTotal` from `createTotal`. */
function* choicesFor(region: Region, { nameLater }: Snapshot): Generator<Idea> {
  const ideas = reasonedIdeas(region);
  yield* ideas.filter(({ quality }) => quality >= CONFIDENCE.plausible);
  const others = ideas.flatMap(({ words: [verb = '', ...noun], quality }) =>
    synonymsOf(verb).map((synonym) => ({ words: [synonym, ...noun], quality })),
  );
  yield* [...ideas, ...withDoubts(others, { isVague: true })].sort(byQuality);
  yield* fitted(plainDescriptions(region), region);
  if (nameLater) yield* placeholdersFor(region);
}

/** `#name` only where the method uses such names already: a proxy or a borrowed `this` has none. */
export function spellName({ home, source, first }: Region, name: string): string {
  const bare = name.replace(/^[#_]/, '');
  if (home.kind !== 'method') return name.replace(/^#/, '');
  if (hasPrivateNames(first, home.anchor)) return `#${bare}`;
  const methods = home.anchor.parent.body.flatMap((member) =>
    member.type === 'MethodDefinition' ? (lastName(member.key) ?? []) : [],
  );
  // A component's methods are no interface, so nothing need mark one as private.
  const needsMark = !isTypeScript(source) && !methods.includes('render');
  return needsMark || methods.some((method) => method.startsWith('_')) ? `_${bare}` : bare;
}

export function isAvailable(region: Region, name: string, { mentions }: Snapshot): boolean {
  const { home, source } = region;
  const isSeenElsewhere =
    home.kind === 'method' ? !name.startsWith('#') : isGlobalScope(source, home.anchor.parent);
  return isFreeName(source, name) && !(isSeenElsewhere && mentions?.(name));
}

/** The best name that is free and not `reserved`, in the file's own spelling. Below `READY.confidence` it needs a person's eye. */
export function bestName(
  region: Region,
  context: Snapshot,
  reserved: readonly string[] = [],
): ChosenName | undefined {
  const [{ isSnakeCase, marksPrivate }, isHook] = [habitsOf(region), region.traits.hooks.length > 0];
  const isSnake = isSnakeCase && !isHook;
  const prefix = marksPrivate && !isHook ? '_' : '';
  for (const { words, quality } of choicesFor(region, context)) {
    const name = spellName(
      region,
      prefix + (isSnake ? words.join('_') : inOwnSpelling(region.source, words)),
    );
    if (!reserved.includes(name) && isAvailable(region, name, context)) return { name, quality };
  }
  return undefined;
}

export function placeholdersFor({ traits, range }: Region): Idea[] {
  const words = wordsOf(`${traits.hooks.length > 0 ? 'use' : ''} unnamed at ${range[0]} to ${range[1]}`);
  return [{ words, quality: CONFIDENCE.placeholder }];
}
