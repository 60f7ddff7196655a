import type { Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { textOf } from '../../syntax/source.js';
import type { Region } from '../region/region.js';
import { isAuthorsTopic } from './arms.js';
import { headingOf } from './comments.js';
import { CONFIDENCE, provided } from './confidence.js';
import { effectsOf, isTimer, unwrapped, type Mutation } from './effects.js';
import { isConstructing, mainIteration, occursElsewhere, thingOf } from './setting.js';
import { leavesOut } from './slice.js';
import {
  areSame,
  commonest,
  idea,
  isPlural,
  isQuestion,
  isTelling,
  nounOf,
  plural,
  saysSomething,
  sharedNoun,
  singular,
  withDoubts,
  type Idea,
  type Words,
} from './words.js';

// Names from what the code changes.

const { evident, customary, plausible, guess } = CONFIDENCE;

/** `link` for additions of `link_open` and `link_close`, with or without something between. */
function addedThing(changes: readonly Mutation[]): Words {
  const [first = [], last = first] = [changes[0]?.detail, changes.at(-1)?.detail];
  if (changes.every(({ detail }) => areSame(detail, first))) return first;
  return first.length > 1 && first[0] === last[0] ? first.slice(0, 1) : [];
}

function fromGathering(list: Words): Idea[] {
  return isPlural(list) ? idea('collect', list, plausible) : [];
}

function fromAdditions(changes: readonly Mutation[], object: Words, region: Region): Idea[] {
  const [added, thing, loop] = [addedThing(changes), thingOf(region), mainIteration(region)];
  const isList = isPlural(object) && saysSomething(object);
  const kind = changes.length > 1 || loop ? object : singular(object);
  const isText = /^(lines|parts|chunks|output|out|buffer|code|html)$/.test(object.at(-1) ?? '');
  const verb = isText ? 'append' : 'add';
  const isLabelled = changes.every(
    ({ node }) => node.type === 'CallExpression' && node.arguments[0]?.type !== 'Identifier',
  );

  const gathered = loop && !isText ? fromGathering(object) : [];
  return [
    ...gathered,
    ...(thing.length > 0
      ? idea(
          verb,
          isList && !isText ? [...singular(thing), ...kind] : thing,
          provided(isList && isAuthorsTopic(region), evident),
        )
      : []),
    ...(loop && isTelling(loop.items) ? idea(verb, loop.items, provided(isText, evident)) : []),
    ...idea(verb, loop ? plural(added) : added, provided(isLabelled && added.length > 1 && !loop, customary)),
    ...idea(isList ? 'add' : 'add to', object, plausible),
  ];
}

/** `definePageMethods` for `setPageSize`, `nextPage` and `getPageCount`. */
function fromDefinitions(changes: readonly Mutation[], object: Words): Idea[] {
  const names = changes.map(({ detail }) => (detail.length > 0 ? detail : object));
  const [only = []] = names;
  if (names.every(([first]) => first?.startsWith('on')))
    return idea('attach', object, provided(isTelling(object), evident), ['handlers']);
  if (names.length === 1) return idea('define', only, plausible);
  const shared = sharedNoun(names);
  return [
    ...idea('define', shared, plausible, ['methods']),
    ...idea('define', object, plausible, ['methods']),
  ];
}

function valueAssignedTo({ parent }: Node): Node | undefined {
  return parent?.type === 'AssignmentExpression' && parent.operator === '='
    ? unwrapped(parent.right)
    : undefined;
}

function isCleared({ node, kind }: Mutation): boolean {
  const value = valueAssignedTo(node);
  if (value?.type === 'ArrayExpression') return value.elements.length === 0;
  if (value?.type === 'ObjectExpression') return value.properties.length === 0;
  const isNothing =
    value?.type === 'Literal' ? !value.value : value?.type === 'Identifier' && value.name === 'undefined';
  return isNothing || (kind === 'remove' && lastName(node) === 'clear');
}

function isDefaulted({ node }: Mutation): boolean {
  const value = valueAssignedTo(node);
  if (value?.type === 'LogicalExpression')
    return value.operator !== '&&' && lastName(value.left) === lastName(node);
  return node.parent?.type === 'AssignmentExpression' && /^(\?\?|\|\|)=$/.test(node.parent.operator);
}

function verbForAssignments(changes: readonly Mutation[], region: Region): string {
  if (isConstructing(region)) return 'init';
  return changes.every(isCleared) && !mainIteration(region) && region.outputs.length === 0
    ? 'reset'
    : 'update';
}

function fromAssignments(changes: readonly Mutation[], object: Words, region: Region): Idea[] {
  const details = changes.map(({ detail }) => detail);
  const detail = commonest(details);
  const owner = isTelling(object) && !/^(options|exports|module)$/.test(object.join()) ? object : [];
  // `update…` is true of too much to be kept as it is.
  const verb = verbForAssignments(changes, region);
  const field = detail.share === 1 ? detail.words : sharedNoun(details);
  const areAll = !changes.some(({ node }) => occursElsewhere(region, `${textOf(region.source, node)} = `));
  const named = field.length > 1 && isTelling(field) ? field : [...owner, ...field];

  return [
    ...(changes.length > 1 && changes.every(isDefaulted)
      ? idea('apply', [...singular(object), 'defaults'], evident)
      : []),
    ...(field.length > 0
      ? idea(
          verb,
          named,
          provided(verb !== 'update' && areAll && isTelling(named) && !isQuestion(field), customary),
        )
      : []),
    ...idea(
      verb,
      object,
      provided(verb !== 'update' && areAll && isTelling(owner) && !isQuestion(object), customary),
    ),
    ...idea('apply', thingOf(region), plausible),
  ];
}

function startsTimer({ node }: Mutation): boolean {
  return isTimer(valueAssignedTo(node));
}

/** `startRetryTimer` for `retryTimer = setTimeout(…)`, with whatever it takes to clear or unref it. */
function fromTimer(region: Region): Idea[] {
  const { changes, actions } = effectsOf(region);
  const [timer, ...others] = changes.filter(startsTimer);
  if (!timer || others.length > 0) return [];
  const noun = nounOf(timer.node);
  const isAllAboutIt = [
    ...changes.map(({ node }) => node),
    ...actions.filter((call) => !isTimer(call)),
  ].every((node) => textOf(region.source, node).includes(lastName(timer.node) ?? ''));
  const words = noun.filter((word) => word !== 'id' && word !== 'handle');
  return withDoubts(idea('start', words, provided(words.length > 1, evident)), { coversPart: !isAllAboutIt });
}

function fromChangesTo(object: Words, changes: readonly Mutation[], region: Region): Idea[] {
  const areAll = (kind: Mutation['kind']): boolean => changes.every((change) => change.kind === kind);
  if (areAll('define')) return fromDefinitions(changes, object);
  if (areAll('add')) return fromAdditions(changes, object, region);
  if (!areAll('remove')) return fromAssignments(changes, object, region);
  const isPruning = mainIteration(region) !== undefined && isPlural(object);
  return idea(
    isPruning ? 'prune' : 'remove from',
    object,
    provided(isPruning && isTelling(object), customary),
  );
}

/** For changes to several fields: `resetRetryState` for `retryCount` and `retryTimer`. */
function fromScattered(changes: readonly Mutation[], region: Region): Idea[] {
  const verb = verbForAssignments(changes, region);
  const heading = headingOf(region);
  const shared = sharedNoun(changes.map(({ object }) => object));
  return [
    ...idea(verb === 'update' ? 'apply' : verb, heading, provided(isTelling(heading), customary)),
    ...idea(
      verb,
      shared,
      provided(isTelling(shared) && verb !== 'update', customary),
      verb === 'init' ? [] : ['state'],
    ),
    ...(verb === 'update' ? [] : idea(verb, ['state'], plausible)),
    ...idea(verb, nounOf(changes.at(-1)?.node), guess),
  ];
}

export function fromChanges(region: Region): Idea[] {
  const { changes, actions } = effectsOf(region);
  if (changes.length === 0) return [];
  const { words: object, share } = commonest(changes.map((change) => change.object));
  const own = changes.filter((change) => areSame(change.object, object));
  const nodesOf = (list: readonly Mutation[]): Node[] => list.map(({ node }) => node);
  const others = changes.length - own.length + actions.length;
  const ideas = withDoubts(fromChangesTo(object, own, region), {
    isVague: others > 0,
    coversPart: others >= own.length || leavesOut(region, nodesOf(own)),
  });
  if (share === 1) return [...fromTimer(region), ...ideas];
  return [
    ...fromTimer(region),
    ...ideas,
    ...withDoubts(fromScattered(changes, region), {
      isVague: actions.length > 0,
      coversPart: leavesOut(region, nodesOf(changes)),
    }),
  ];
}
