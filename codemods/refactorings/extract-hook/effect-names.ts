import { CONFIDENCE } from '../../engine/naming/confidence.js';
import { setOf } from '../../engine/naming/vocabulary.js';
import { isTelling, isVerb, nounOf, withDoubts, wordsOf, type Idea } from '../../engine/naming/words.js';
import type { Origin } from '../../engine/react/declare.js';
import { functionNamed } from '../../engine/react/evaluation.js';
import { isEffect, type HookCall } from '../../engine/react/hooks.js';
import { ideaOf, phrase, sharedWords, topicOf } from '../../engine/react/names.js';
import { contains, isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { pathOf } from '../../syntax/paths.js';
import { walk } from '../../syntax/walk.js';
import type { HookPlan } from './plan.js';

const { stated, evident, customary } = CONFIDENCE;

/** Hooks that everyone knows by name, each with the words and strings that its code has, and how long it gets.
 * A dash stands for the component's topic. */
const IDIOMS: readonly (readonly [name: string, marks: string, lines: number])[] = [
  ['dismiss', 'addEventListener contains Escape mousedown|click|pointerdown', 40],
  ['clickOutside', 'addEventListener contains mousedown|click|pointerdown', 30],
  ['escapeKey', 'addEventListener Escape', 20],
  ['keyboardShortcuts', 'addEventListener keydown key|code', 80],
  ['copyToClipboard', 'writeText|setCopied|setIsCopied setTimeout', 30],
  ['autoScroll', 'useEffect|useLayoutEffect scrollIntoView|scrollToIndex|scrollToEnd', 20],
  ['-animation', 'useEffect|useLayoutEffect Animated timing|spring', 60],
  ['autoFocus', 'useEffect focus', 10],
];
const LIFETIMES = [
  ['setup', 'cleanup', 'setup'],
  ['register', 'unregister', 'registration'],
  ['subscribe', 'unsubscribe', 'subscription'],
  ['connect', 'disconnect', 'connection'],
  ['start', 'stop', 'lifecycle'],
  ['enable', 'disable', 'lifecycle'],
] as const;
const LISTENS = setOf('addEventListener addListener on onMessage subscribe');
/** They say how a listener is attached, and not to what. */
const PLUMBING = setOf('client current dom document el element emitter node ref socket target window');

function nodesIn(roots: readonly Node[]): Node[] {
  const nodes: Node[] = [];
  for (const root of roots) walk(root, (node) => void nodes.push(node));
  return nodes;
}

export function idiomIdeas(origin: Origin, { cluster, outputs }: HookPlan): Idea[] {
  const { source } = origin;
  const nodes = cluster.map(({ node }) => node);
  if (cluster.flatMap(({ hooks }) => hooks).filter(isEffect).length > 1) return [];
  const words = new Set(nodesIn(nodes).map(lastName));
  const length = nodes.reduce((sum, { range }) => sum + codeLines(source, range), 0);
  const [name, , lines = 0] =
    IDIOMS.find(([, marks]) =>
      marks.split(' ').every((mark) => mark.split('|').some((word) => words.has(word))),
    ) ?? [];
  const ideas = ideaOf(phrase(name?.startsWith('-') ? topicOf(origin) : [], wordsOf(name)), stated);
  // Under a name that everyone knows, a hook that hands back state of its own is a surprise.
  const isGeneric = name?.startsWith('-') || name === 'copyToClipboard' || outputs.length === 0;
  return length > lines ? [] : withDoubts(ideas, { isVague: !isGeneric });
}

function listenerIdeas(origin: Origin, calls: readonly TSESTree.CallExpression[]): Idea[] {
  const listeners = calls.filter(({ callee }) => LISTENS.has(lastName(callee) ?? ''));
  const events = listeners.map(({ arguments: [event] }) =>
    wordsOf(event?.type === 'Literal' ? lastName(event) : ''),
  );
  const targets = listeners.map(({ callee }) => wordsOf(pathOf(callee)?.replace(/\.?\w+$/, '')));
  const nouns = [sharedWords(events), sharedWords(targets).filter((word) => !PLUMBING.has(word))];
  const noun = nouns.find(isTelling) ?? [];
  const sort = listeners.length > 1 ? 'listeners' : 'listener';
  if (noun.length === 0 && listeners.length < 2) return [];
  return [noun, phrase(topicOf(origin), noun)]
    .filter((words) => words.length > 0)
    .flatMap((words) => ideaOf([...words, sort], customary));
}

/** An effect that only copies values into one piece of state keeps that in step. */
function syncIdeas(calls: readonly TSESTree.CallExpression[]): Idea[] {
  const acting = calls.filter(({ parent }) => parent.type === 'ExpressionStatement');
  const [[verb, ...noun] = [], other] = [...new Set(acting.map(lastName))].map(wordsOf);
  if (other || !isVerb(verb) || !isTelling(noun) || noun.includes('listener')) return [];
  return ideaOf([verb === 'set' ? 'sync' : verb, ...noun], customary);
}

/** `setupClient` with `cleanupClient`, or `store.subscribe` with `store.unsubscribe`. */
function lifetimeIdeas(calls: readonly TSESTree.CallExpression[]): Idea[] {
  const named = calls.map(({ callee }) => {
    const [verb = '', ...noun] = wordsOf(lastName(callee));
    return {
      verb,
      noun: noun.length > 0 || callee.type !== 'MemberExpression' ? noun : nounOf(callee.object),
    };
  });
  return LIFETIMES.flatMap(([start, end, sort]) => {
    const nouns = [start, end].map((wanted) => named.find(({ verb }) => verb === wanted)?.noun ?? []);
    const noun = sharedWords(nouns);
    return ideaOf(isTelling(noun) ? [...noun, sort] : [], customary);
  });
}

export function effectIdeas(origin: Origin, { arguments: [callback] }: HookCall): Idea[] {
  const { source } = origin;
  if (!callback || !isFunction(callback)) return [];
  const calls = nodesIn([callback.body]).filter((node) => node.type === 'CallExpression');
  const isMostOfIt = (name: Node): boolean => {
    const range = functionNamed(source, name)?.range;
    return (
      !!range &&
      contains(callback.range, range) &&
      codeLines(source, range) * 2 >= codeLines(source, callback.range)
    );
  };
  const inner = calls.flatMap(({ callee, arguments: given }) => [callee, ...given]).find(isMostOfIt);
  const own = wordsOf(lastName(inner)).filter((word) => !/^(handle|on|handler)$/.test(word));
  return [
    ...ideaOf(wordsOf(callback.id?.name), stated),
    ...(own.length < 2
      ? []
      : isVerb(own[0])
        ? ideaOf(own, evident)
        : ideaOf([...own, 'listener'], customary)),
    ...listenerIdeas(origin, calls),
    ...lifetimeIdeas(calls),
    ...syncIdeas(calls),
  ];
}
