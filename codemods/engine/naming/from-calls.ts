import { isFunction, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { textOf } from '../../syntax/source.js';
import type { Region } from '../region/region.js';
import { CONFIDENCE, provided } from './confidence.js';
import { effectsOf, rootOf, tagOf, unwrapped } from './effects.js';
import { mainIteration, mainStatement, occursElsewhere, thingOf, topicOf } from './setting.js';
import { labelOf } from './situations.js';
import { leavesOut } from './slice.js';
import { FILLER_VERBS, setOf } from './vocabulary.js';
import {
  areSame,
  commonest,
  idea,
  isFragment,
  isTelling,
  isVerb,
  nounOf,
  plural,
  saysSomething,
  sharedNoun,
  singular,
  withDoubts,
  wordsOf,
  type Idea,
  type Words,
} from './words.js';

// Names from the calls that the code makes for their effect.

type Call = TSESTree.CallExpression;

const { evident, customary, plausible, guess } = CONFIDENCE;

const LISTENS = setOf('on once addListener addEventListener');
const UNLISTENS = setOf('off removeListener removeEventListener removeAllListeners');
const RESPONDS = setOf('writeHead setHeader end write status json send');
const TIMERS = setOf('setTimeout setInterval setImmediate queueMicrotask requestAnimationFrame nextTick');
const ANNOUNCES = setOf('emit dispatch send publish trigger fire broadcast report');
/** Receivers that only hold a function, and are not what it works on. */
const NAMESPACES = setOf('process api client db io fs app service util utils object self context');
const HTTP_STATUSES = new Map(
  Object.entries({
    400: 'bad request',
    401: 'unauthorized',
    403: 'forbidden',
    404: 'not found',
    405: 'method not allowed',
    413: 'payload too large',
    500: 'server error',
  }),
);

function receiverOf({ callee }: Call): Words {
  const target = unwrapped(callee);
  const noun =
    target.type === 'MemberExpression' && target.object.type !== 'CallExpression'
      ? nounOf(target.object)
      : [];
  return NAMESPACES.has(noun.join()) ? [] : noun;
}

/** What is announced: `saved` for `'saved'`, `{ type: 'saved' }` or `saved(id)`. */
function eventOf({ arguments: [first] }: Call): Words {
  if (first?.type === 'CallExpression') return nounOf(first.callee);
  // `EVENT_TEST_END` is the event `test end`.
  return [...labelOf(first ?? null), ...tagOf(first)].filter((word, index) => index > 0 || word !== 'event');
}

/** `notify listeners` for `listeners.notify()`, `emit change` for `emit('change')`. */
function actionOf(call: Call): Words {
  const words = nounOf(lastName(call) === 'forEach' ? call.arguments[0] : unwrapped(call.callee));
  const [verb = '', ...noun] = words;
  if (verb === 'on' && noun.length > 0) return ['notify', ...noun];
  if (!isVerb(verb) || FILLER_VERBS.has(verb) || (/^(apply|assign|define)$/.test(verb) && noun.length === 0))
    return [];
  if (noun.length > 0) return isFragment(noun) ? [] : words;
  return [verb, ...([ANNOUNCES.has(verb) ? eventOf(call) : [], receiverOf(call)].find(saysSomething) ?? [])];
}

function fromListeners(calls: readonly Call[], region: Region): Idea[] {
  const verb = calls.every((call) => UNLISTENS.has(lastName(call) ?? '')) ? 'remove' : 'add';
  const events = calls.map(eventOf);
  const receiver = commonest(
    calls.map((call) =>
      nounOf(rootOf(call.callee).type === 'ThisExpression' ? undefined : rootOf(call.callee)),
    ),
  );
  const [event = []] = events;
  if (calls.length === 1)
    return idea(
      verb,
      [...(event.length > 1 || !isTelling(receiver.words) ? [] : receiver.words), ...event],
      event.length > 0 ? plausible : guess,
      ['listener'],
    );
  const target = receiver.share === 1 ? receiver.words : [];
  const areAllOnTarget = !calls.some(({ callee }) =>
    occursElsewhere(region, `${textOf(region.source, callee)}(`),
  );
  // Where the listeners are written out, a reader wants to know what they do.
  const quality = calls.some((call) => call.arguments.some(isFunction)) ? customary : evident;
  return [
    ...idea(verb, sharedNoun(events), quality, ['listeners']),
    ...idea(verb, target, provided(areAllOnTarget, quality), ['listeners']),
    ...idea(verb, ['event'], plausible, ['listeners']),
  ];
}

function fromResponse(calls: readonly Call[], region: Region): Idea[] {
  const topic = topicOf(region);
  if (calls.every((call) => lastName(call) === 'setHeader')) {
    const shared = sharedNoun(calls.map(eventOf));
    const subject = shared.join(' ').startsWith('access control')
      ? ['cors']
      : [shared, thingOf(region)].find(isTelling);
    return idea('set', subject ?? ['response'], provided(subject !== undefined, evident), ['headers']);
  }
  const statuses = calls.flatMap((call) => {
    const inner = unwrapped(call.callee);
    const chained =
      inner.type === 'MemberExpression' && inner.object.type === 'CallExpression' ? [inner.object] : [];
    return [call, ...chained].flatMap(({ arguments: [code] }) =>
      code?.type === 'Literal' && typeof code.value === 'number' ? [code.raw] : [],
    );
  });
  const status = new Set(statuses).size === 1 ? HTTP_STATUSES.get(statuses[0] ?? '') : undefined;
  return [
    ...(status ? idea('send', wordsOf(status), evident, ['response']) : []),
    ...idea('send', topic, provided(isTelling(topic) && statuses.length === 1, customary), ['response']),
    ...idea('send', ['response'], guess),
  ];
}

/** `scheduleRetry`, after what the timer's callback does. */
function fromTimer([call, ...others]: readonly Call[], region: Region): Idea[] {
  const [callback] = call?.arguments ?? [];
  const work = callback && !isFunction(callback) && others.length === 0 ? nounOf(callback) : [];
  return [
    ...idea('schedule', work, isVerb(work[0]) && work.length > 1 ? plausible : customary),
    ...idea('schedule', thingOf(region), plausible),
    ...idea('schedule', ['callback'], guess),
  ];
}

/** For a loop that does one thing with each item: `closeSockets`, `notifyObservers`. */
function fromRepeated(calls: readonly Call[], { item, items }: { item: Words; items: Words }): Idea[] {
  const all = isTelling(items) && areSame(plural(items), items) ? items : plural(item);
  const quality = provided(isTelling(all), evident);
  if (calls.every((call) => areSame(nounOf(call.callee), item)))
    return idea(/^(listener|observer|subscriber)$/.test(item.at(-1) ?? '') ? 'notify' : 'run', all, quality);
  const action = commonest(calls.map(actionOf));
  const [verb = '', ...noun] = action.words;
  if (action.share < 1) return [];
  const isOnItem =
    noun.length === 0 || verb === 'notify' || areSame(noun, item) || noun.at(-1) === singular(all).at(-1);
  return isOnItem
    ? idea(verb, all, provided(verb !== 'report', quality))
    : [...idea(verb, plural(noun), plausible), ...idea(verb, all, plausible)];
}

/** `emitRequestFailed`, where this code alone announces that. */
function fromAnnouncement([call]: readonly Call[], verb: string, event: Words, region: Region): Idea[] {
  const label = call && /(['"])[^'"]+\1/.exec(textOf(region.source, call))?.[0];
  const isAlone = !label || !occursElsewhere(region, label);
  return idea(verb, event, provided(isAlone && event.length > 1 && !isFragment(event), evident));
}

function fromActions(calls: readonly Call[], region: Region): Idea[] {
  const actions = calls.map(actionOf);
  const [loop, thing] = [mainIteration(region), thingOf(region)];
  const action = commonest(actions);
  const [verb = '', ...noun] = action.words;
  if (!verb) return [];
  if (ANNOUNCES.has(verb) && action.share === 1 && calls.every((call) => eventOf(call).length > 0))
    return fromAnnouncement(calls, verb, noun[0] === 'no' ? noun.slice(1) : noun, region);
  if (loop) return fromRepeated(calls, loop);
  const shared = sharedNoun(actions);
  if (action.share < 1)
    return [
      ...idea(verb, plural(shared), plausible),
      ...idea(verb, thing, plausible),
      ...idea(verb, noun, guess),
    ];
  return calls.length > 1 ? fromLikeCalls(calls, action.words, region) : fromOneCall(action.words, region);
}

function isRepeatedElsewhere([call]: readonly Call[], region: Region): boolean {
  return call !== undefined && occursElsewhere(region, `${textOf(region.source, call.callee)}(`);
}

/** `registerRoutes` for a row of `registerRoute(…)`. */
function fromLikeCalls(calls: readonly Call[], [verb = '', ...noun]: Words, region: Region): Idea[] {
  const isRow = new Set(calls.map(({ parent }) => parent.parent)).size === 1;
  const isNamed = isRow && nounOf(calls[0]?.callee).length > 1 && isTelling(noun);
  const thing = singular(thingOf(region));
  return [
    ...(thing.length > 0 ? idea(verb, [...thing, ...plural(noun)], provided(isNamed, customary)) : []),
    ...idea(verb, plural(noun), provided(isNamed && !isRepeatedElsewhere(calls, region), customary)),
  ];
}

/** `refetchQueryIfNeeded`, for a call with its guard. */
function fromOneCall([verb = '', ...noun]: Words, region: Region): Idea[] {
  const main = mainStatement(region);
  const isGuarded = main?.type === 'IfStatement' && !main.alternate && region.shape.kind === 'plain';
  return [
    ...(isGuarded ? idea(verb, noun, plausible, ['if', 'needed']) : []),
    ...idea(verb, noun, plausible),
    ...idea(verb, thingOf(region), plausible),
  ];
}

/** What tells calls of one sort from others: the sort's name, or else the call's verb. */
function sortOf(call: Call): string {
  const name = lastName(call) ?? '';
  if (LISTENS.has(name) || UNLISTENS.has(name)) return 'listener';
  if (RESPONDS.has(name) && /^(res|response|reply)$/.test(lastName(rootOf(call)) ?? '')) return 'response';
  return TIMERS.has(name) ? 'timer' : (actionOf(call)[0] ?? 'other');
}

const BY_SORT: ReadonlyMap<string, (calls: readonly Call[], region: Region) => Idea[]> = new Map([
  ['listener', fromListeners],
  ['response', fromResponse],
  ['timer', fromTimer],
]);

export function fromCalls(region: Region): Idea[] {
  const { actions, changes } = effectsOf(region);
  const [sort] = commonest(actions.map((call) => [sortOf(call)])).words;
  if (!sort) return [];
  const calls = actions.filter((call) => sortOf(call) === sort);
  const others = actions.length - calls.length + changes.length;
  return withDoubts((BY_SORT.get(sort) ?? fromActions)(calls, region), {
    isVague: others > 0 && sort !== 'response' && (changes.length > 0 || calls.length < 3 * others),
    coversPart: others > calls.length || leavesOut(region, calls),
  });
}
