import { lastName } from '../../syntax/function-name.js';
import type { Variable } from '../../syntax/scopes.js';
import type { Region } from '../region/region.js';
import { kindOf } from './arms.js';
import { headingOf } from './comments.js';
import { CONFIDENCE, provided } from './confidence.js';
import { isBoolean, isClosure, nounFor, valuesOf, verbFor } from './output-verbs.js';
import {
  fillsBlock,
  mainInput,
  mainIteration,
  occursElsewhere,
  purposeOf,
  situationOfRegion,
} from './setting.js';
import { FILLER_VERBS, setOf, TRANSFORMING_VERBS } from './vocabulary.js';
import {
  camelCase,
  idea,
  isAdjective,
  isPlural,
  isQuestion,
  isTelling,
  isVerb,
  nounOf,
  plural,
  saysSomething,
  singular,
  verbOf,
  withDoubts,
  type Idea,
  type Words,
} from './words.js';

// Names for code that works out the value of one variable.

const { evident, customary, plausible, guess } = CONFIDENCE;

/** They tell a variable from an earlier one, and mean nothing in a function's name. */
const VERSIONS = setOf(
  'actual cached current final full local maybe memoized my new raw returned temp the tmp',
);
/** They say that a value comes about, and not how. */
const PLAIN_VERBS = setOf('build create get load resolve');
/** After another verb, a reader takes these for verbs too. */
const SURE_VERBS = setOf('add check create get make update');
const SHORTHAND = 3;
/** What a function is called after its verb: `getState` is a state getter. */
const AGENTS = new Map(
  Object.entries({
    compare: 'comparator',
    format: 'formatter',
    get: 'getter',
    load: 'loader',
    parse: 'parser',
    resolve: 'resolver',
    select: 'selector',
    serialize: 'serializer',
    validate: 'validator',
  }),
);
/** The name of the variable's declared type. */
function typeNoun(variable: Variable): Words {
  const declared = variable.identifiers[0]?.typeAnnotation?.typeAnnotation;
  const type = declared?.type === 'TSArrayType' ? declared.elementType : declared;
  const name = type?.type === 'TSTypeReference' ? type.typeName : undefined;
  if (
    !name ||
    (lastName(name) ?? '') in globalThis ||
    /^(Record|Partial|Readonly\w*)$/.test(lastName(name) ?? '')
  )
    return [];
  return type === declared ? nounOf(name) : plural(nounOf(name));
}

function classNoun(variable: Variable, region: Region): Words {
  const made = valuesOf(variable, region).find((value) => value.type === 'NewExpression');
  return made && !((lastName(made.callee) ?? '') in globalThis) ? nounOf(made.callee) : [];
}

/** What the rest of the function calls a value: the key that it is stored under. */
function destinationNoun({ references }: Variable): Words {
  const places = references.flatMap(({ identifier, identifier: { parent } }) => {
    if (parent.type === 'Property' && parent.value === identifier && !parent.computed)
      return [nounOf(parent.key)];
    return parent.type === 'AssignmentExpression' &&
      parent.right === identifier &&
      parent.left.type === 'MemberExpression'
      ? [nounOf(parent.left)]
      : [];
  });
  return places.length === 1 ? (places[0] ?? []) : [];
}

/** Nouns for a value whose own name says too little, best first. */
function qualified(noun: Words, variable: Variable, region: Region): Idea[] {
  const items = mainIteration(region)?.items ?? [];
  const own = saysSomething(noun) ? noun : [];
  const authors = [typeNoun(variable), destinationNoun(variable), headingOf(region)].filter(
    (words) => isTelling(words) && own.every((word) => words.includes(word)),
  );
  if (isAdjective(noun))
    return [
      {
        words: [...noun, ...(items.length > 0 ? items : mainInput(region))],
        quality: plausible,
      },
    ];
  const owners = [headingOf(region)].filter((words) => isTelling(words) && words.length < 3);
  return [
    ...authors.map((words) => ({ words, quality: evident })),
    ...[classNoun(variable, region)].filter(isTelling).map((words) => ({ words, quality: customary })),
    ...(own.length > 0 ? owners.map((words) => ({ words: [...words, ...own], quality: customary })) : []),
    ...(own.length > 0 && isTelling(items)
      ? [{ words: [...singular(items), ...own], quality: plausible }]
      : []),
    {
      words: own.length > 0 ? own : [...purposeOf(region).noun, ...noun],
      quality: own.length > 0 ? plausible : guess,
    },
  ];
}

/** The variable keeps its name, so the helper asks the same thing in other words. */
function fromQuestion(noun: Words, region: Region): Idea[] {
  const [first = '', ...rest] = noun;
  const subject = region.inputs.length === 1 ? mainInput(region) : [];
  if (!isQuestion(noun)) {
    if (first === 'need') return idea('needs', rest, customary);
    if (isVerb(first)) return idea('should', noun, provided(rest.length > 0 && rest.length < 3, evident));
    return idea('is', noun, provided(rest.length > 0 && isAdjective(noun.slice(-1)), customary));
  }
  const rewordings: Readonly<Record<string, Idea[]>> = {
    has: idea('contains', rest, provided(mainIteration(region) !== undefined, customary)),
    needs: idea('requires', rest, customary),
    is: isAdjective(rest) && isTelling(subject) ? idea('is', [...subject, ...rest], evident) : [],
    should: rest.length === 1 && isTelling(subject) ? idea('should', [...rest, ...subject], evident) : [],
  };
  return [...(rewordings[first] ?? []), ...idea('check', noun, plausible)];
}

function fromClosure(noun: Words): Idea[] {
  const [first, ...rest] = noun;
  if (first === 'on' || first === 'handle') return idea('create', rest, evident, ['handler']);
  const agent = AGENTS.get(first ?? '');
  if (agent) return idea('create', rest, provided(isTelling(rest), customary), [agent]);
  const isThing =
    isTelling(noun) &&
    !isVerb(first) &&
    !isQuestion(noun) &&
    /(er|or|callback|middleware|hook|thunk)$/.test(noun.at(-1) ?? '');
  return idea('create', noun, provided(isThing, evident));
}

/** Names in which the variable's own words give the verb: `sortItems`, `countErrors`, `groupRowsByDay`. */
export function fromOwnVerb(noun: Words, verb: string, region: Region): Idea[] {
  const [first = '', ...rest] = noun;
  const loop = mainIteration(region);
  const made = first.endsWith('ed') ? (verbOf(first) ?? '') : '';
  if (TRANSFORMING_VERBS.has(made)) {
    const object =
      [rest, loop?.items ?? [], region.inputs.length === 1 ? mainInput(region) : []].find(saysSomething) ??
      [];
    return idea(made, object, provided(isTelling(object), evident));
  }
  const isCount = noun.length > 1 && (noun.at(-1) === 'count' || first === 'num');
  if (verb === 'compute' && loop && isCount)
    return idea('count', plural(noun.filter((word) => word !== 'count' && word !== 'num')), evident);
  if (verb !== 'build' || noun.indexOf('by') < 1 || !loop) return [];
  return idea(isPlural(noun.slice(0, noun.indexOf('by'))) ? 'group' : 'index', noun, evident);
}

/** Whether other branches give the variable its value too, so that this code makes only one kind of it. */
export function isOneOfSeveral(variable: Variable, region: Region): boolean {
  const role = region.roles.find((each) => each.variable === variable);
  const holder = region.first.parent?.parent;
  const isBranch =
    holder?.type === 'IfStatement'
      ? holder.alternate !== null
      : holder?.type === 'SwitchCase' || holder?.type === 'SwitchStatement';
  return isBranch && fillsBlock(region) && role?.writtenOutside === true && !role.declaredInside;
}

/** `newFile` may stand beside an `oldFile`, and `new` is half of what `newConfig` says. */
export function withoutVersion(words: Words, region: Region): Words {
  const [first = '', ...rest] = words;
  const isContrasted =
    first === 'new' &&
    (rest.length === 1 || ['old', ` ${camelCase(rest)} `].some((word) => occursElsewhere(region, word)));
  return rest.length > 0 && VERSIONS.has(first) && !isContrasted ? rest : words;
}

/** Whether the words can stand before a noun to say which sort it is. What `typeof` gives cannot. */
function isKind(words: Words): boolean {
  return (
    isTelling(words) && !isVerb(words[0]) && !/^(function|object|string|number|boolean)$/.test(words.join())
  );
}

/** `watchOptions` is one; `handleResize`, `checkExist` and `inputHydrated` are not. */
export function isNounPhrase(words: Words): boolean {
  const [first = '', second = ''] = words;
  const lead = first === 'new' ? second : first;
  const isDeed = words.length === 1 ? isVerb(first) : FILLER_VERBS.has(lead) || SURE_VERBS.has(lead);
  return !isDeed && !(words.length > 1 && /..ed$/.test(words.at(-1) ?? '') && isAdjective(words.slice(-1)));
}

/** One noun is clear inside its function. Beside the file's other functions, `buildHeaders` leaves open which. */
function inContext(noun: Words, verb: string, region: Region): Idea[] {
  const own = {
    words: noun,
    quality: provided(isNounPhrase(noun), evident),
  };
  // So short a word is as often the author's shorthand.
  if (noun.length > 1 || (!PLAIN_VERBS.has(verb) && noun.join().length > SHORTHAND)) return [own];
  const purpose = purposeOf(region);
  // A name of one word may as well be a verb that the vocabulary lacks.
  const known = purpose.verb !== '' || purpose.noun.length > 1 ? purpose.noun : [];
  const subject = known.map((word) => singular([word]).join());
  const isConditional = region.first.parent?.parent !== region.container;
  // `resolveUsage` in `describeUsage` claims all of the work.
  if (!isConditional && subject.includes(singular(noun).join()))
    return withDoubts([own], { isVague: verb === 'resolve' && subject.at(-1) === singular(noun).join() });
  const owner = isConditional ? kindOf(region) : subject.filter((word) => isTelling([word])).slice(-1);
  const isOwner =
    (isKind(owner) || (!isConditional && owner.length > 0 && purpose.verb !== '')) &&
    noun.join().length >= SHORTHAND;
  return [
    ...(isOwner ? [{ words: [...owner, ...noun], quality: customary }] : []),
    { ...own, quality: plausible },
  ];
}

/** `applyOptionDefaults`, for `{ retries: 3, ...options }`. */
export function fromDefaults(variable: Variable, region: Region): Idea[] {
  const [value, ...others] = valuesOf(variable, region);
  const last = value?.type === 'ObjectExpression' ? value.properties.at(-1) : undefined;
  const given = last?.type === 'SpreadElement' && others.length === 0 ? nounOf(last.argument) : [];
  const isSettings = /^(options|config|settings)$/.test(given.at(-1) ?? '') && region.nodes.length === 1;
  return isSettings ? idea('apply', [...singular(given.slice(-1)), 'defaults'], evident) : [];
}

/** `let start = false` that goes on to hold an index answers no question. */
function holdsAnswer(variable: Variable, region: Region): boolean {
  const values = valuesOf(variable, region);
  const [first, ...later] = values;
  const isFalseForNone =
    lastName(first) === 'false' &&
    later.length > 0 &&
    !later.some((value) => isBoolean(value) || value.type === 'CallExpression');
  return values.some(isBoolean) && !isFalseForNone;
}

/** Names for code that works out the value of a variable. */
export function fromNewValue(variable: Variable, region: Region): Idea[] {
  const noun = withoutVersion(nounFor(variable), region);
  if (isClosure(variable, region))
    return withDoubts(fromClosure(noun), { isVague: isOneOfSeveral(variable, region) });
  const verb = verbFor(variable, region);
  const isQuality =
    /(ed|ble)$/.test(noun.join('')) &&
    isAdjective(noun.slice(-1)) &&
    valuesOf(variable, region).every(({ type }) => type === 'LogicalExpression');
  if (isQuestion(noun) || (isQuality && noun.length > 1) || holdsAnswer(variable, region))
    return fromQuestion(noun, region);
  const nouns = isTelling(noun[0] === 'new' && noun.length === 2 ? [] : noun)
    ? inContext(noun, verb, region)
    : qualified(noun, variable, region);
  const ideas = [
    ...fromOwnVerb(noun, verb, region),
    ...nouns.flatMap((each) => idea(verb, each.words, each.quality)),
  ];
  const situation = situationOfRegion(region);
  if (!isOneOfSeveral(variable, region))
    return [...ideas, ...(situation.length > 0 ? idea(verb, [...situation, ...noun], plausible) : [])];
  const kind = kindOf(region);
  const isNamed = isTelling(noun) && noun[0] !== 'new' && isKind(kind);
  return [
    ...(isNamed ? idea(verb, [...kind, ...noun], customary) : []),
    ...withDoubts(ideas, { isVague: true }),
  ];
}
