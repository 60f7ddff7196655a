import { setOf } from '../../engine/naming/vocabulary.js';
import { CONFIDENCE, SHARE } from '../../engine/naming/confidence.js';
import { isFreeName } from '../../engine/naming/fresh.js';
import { isVerb, saysSomething, wordsOf, type Idea, type Words } from '../../engine/naming/words.js';
import type { Origin } from '../../engine/react/declare.js';
import { functionNamed } from '../../engine/react/evaluation.js';
import { hooksIn, isBuiltInHook, isEffect, type HookCall } from '../../engine/react/hooks.js';
import {
  bestOf,
  ideaOf,
  labelWords,
  ownerWords,
  pascalCase,
  phrase,
  subjectOf,
  type Name,
} from '../../engine/react/names.js';
import { isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { leadingComments } from '../../syntax/edit/trivia.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { pathOf } from '../../syntax/paths.js';
import type { Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import type { Cluster, Step } from './clusters.js';
import type { Plan } from './plan.js';

const { stated, evident, customary, plausible, partial, guess } = CONFIDENCE;

/** They say what form a value has, not what it is about. */
const FORM_WORDS = setOf(
  'is has show should set handle on ref state open opened visible current get memoized internal local',
);
/** Any component may have one. */
const SHAPES = setOf(`
  alert client columns config data disabled form items key label list name options query rows table title type value`);
/** State that accompanies other state. */
const COMPANIONS = setOf(
  'loading error pending fetching loaded submitting saving status mounted timer timeout',
);
const EVENT_WORDS = setOf(`
  blur cancel change clear click close down end enter focus key leave mouse move out over pointer props reset start toggle up`);
/** Enough to tell `selected` and `selection` for one word. */
const STEM_LENGTH = 5;
/** A comment that starts with one of these names its subject next. */
const FILLER_VERBS = setOf(
  'handle handles manage track keep setup set up get compute calculate create build effect use hook',
);

function nounFor({ name }: Variable): string[] {
  return wordsOf(name).filter((word) => !FORM_WORDS.has(word));
}

function linesOf(source: Source, steps: Cluster): number {
  return steps.reduce((sum, { node }) => sum + codeLines(source, node.range), 0);
}

/** A lone word needs the component's subject beside it, unless it is that subject. */
function about(origin: Origin, noun: Words, quality: number): Idea[] {
  if (!saysSomething(noun) || noun.every((word) => SHAPES.has(word)))
    return ideaOf(noun.length > 0 ? phrase(subjectOf(origin), noun) : [], Math.min(quality, customary));
  const qualified = phrase(subjectOf(origin).slice(-2), noun);
  return [...ideaOf(noun, quality), ...ideaOf(qualified, Math.min(quality, customary))];
}

function commentIdeas({ source }: Origin, { cluster }: Plan): Idea[] {
  const commented = cluster.filter(({ node }) => leadingComments(source, node.range[0]).length > 0);
  return commented.flatMap((step) => {
    const [comment, second] = leadingComments(source, step.node.range[0]);
    const all = second ? [] : labelWords(comment?.value.replace(/^[\s*]+/, ''), true);
    const words = all.slice(
      Math.max(
        0,
        all.findIndex((word) => !FILLER_VERBS.has(word)),
      ),
    );
    const covers =
      linesOf(source, [step]) >= SHARE.most * linesOf(source, cluster) ||
      (commented.length === 1 && step === cluster[0]);
    const isHeading = /^(state|effects?|refs?|handlers?|callbacks?|hooks?)$/.test(words.join());
    return ideaOf(
      isHeading || words.length < 2 ? [] : words,
      covers ? (isVerb(words[0]) ? evident : stated) : partial,
    );
  });
}

function sharedWords(nouns: readonly Words[]): Words {
  const stem = (word: string): string => word.replace(/(ing|ed|s)$/, '');
  return nouns[0]?.filter((word) => nouns.every((noun) => noun.map(stem).includes(stem(word)))) ?? [];
}

/** Whether most of the code that makes the results is about the noun, or only answers events. */
function coversOutputs(source: Source, { cluster, outputs }: Plan, noun: Words): boolean {
  const stems = noun.map((word) => word.slice(0, STEM_LENGTH));
  const isForeign = (output: Variable): boolean => {
    const words = nounFor(output).filter((word) => !EVENT_WORDS.has(word) && !COMPANIONS.has(word));
    return words.length > 0 && !words.some((word) => stems.includes(word.slice(0, STEM_LENGTH)));
  };
  const foreign = outputs.filter(isForeign);
  const own = cluster.flatMap(({ declares }) => declares).filter((variable) => !isForeign(variable));
  const isStray = ({ hooks, uses }: Step): boolean =>
    hooks.some(isEffect) && !own.some((each) => uses.has(each));
  const steps = cluster.filter(
    (step) => isStray(step) || step.declares.some((variable) => foreign.includes(variable)),
  );
  return (
    foreign.length < outputs.length && linesOf(source, steps) <= (1 - SHARE.most) * linesOf(source, cluster)
  );
}

function stateIdeas(origin: Origin, plan: Plan): Idea[] {
  const { cluster, outputs } = plan;
  const held = cluster.filter(({ handle }) => handle);
  const isState = ({ declares, handle }: Step): boolean => declares[0] !== handle;
  const values = (held.some(isState) ? held.filter(isState) : held).flatMap(({ declares }) =>
    declares.slice(0, 1),
  );
  const main = values.map(nounFor).filter((noun) => !noun.every((word) => COMPANIONS.has(word)));
  const shared = sharedWords(main);
  const states = hooksIn([origin.holder.body]).filter(({ callee }) => lastName(callee) === 'useState');
  const holdsAllState =
    main.length > 1 &&
    outputs.length > 0 &&
    states.every((call) => cluster.some(({ hooks }) => hooks.includes(call)));
  const isAdjective = shared.length === 1 && /(ed|ing)$/.test(shared[0] ?? '');
  const suffix = isAdjective || (main.length > 1 && shared.length === 1) ? ['state'] : [];
  const isFlag = values.every(({ name }) => /^(has|did|was)[A-Z]/.test(name));
  const isTelling = outputs.length > 0 && held.some(isState) && !isFlag && !isAdjective;
  const quality = isTelling && coversOutputs(origin.source, plan, shared) ? evident : plausible;
  return [
    ...about(
      origin,
      shared.length > 0 ? [...shared, ...suffix] : [],
      main.length > 1 ? Math.min(quality, customary) : quality,
    ),
    ...ideaOf(holdsAllState ? [...ownerWords(origin), 'state'] : [], customary),
    ...main.flatMap((noun) => about(origin, noun, partial)),
  ];
}

function outputIdeas(origin: Origin, { outputs, cluster }: Plan): Idea[] {
  const [only, other] = outputs;
  const isHandler = ({ identifiers: [name] }: Variable): boolean =>
    !!name && !!functionNamed(origin.source, name);
  // A name for what it gives says nothing of an effect that serves something else.
  const hasStrayEffect = cluster.some(
    ({ hooks, uses }) => hooks.some(isEffect) && !cluster.some(({ handle }) => handle && uses.has(handle)),
  );
  const isFlag = outputs.every(({ name }) => /^(is|has)[A-Z][a-z]+$/.test(name));
  const quality = hasStrayEffect || isFlag ? plausible : stated;
  if (only && !other) {
    if (nounFor(only).length === 0) return [];
    const isEvent = isHandler(only) && /^(handle|on)[A-Z]/.test(only.name);
    return about(
      origin,
      [...nounFor(only), ...(isEvent ? ['handler'] : [])],
      isEvent ? Math.min(quality, customary) : quality,
    );
  }
  const shared = sharedWords(outputs.map(nounFor));
  const suffix = outputs.every(isHandler) ? ['handlers'] : [];
  return about(origin, shared.length > 0 ? [...shared, ...suffix] : [], Math.min(quality, customary));
}

function callsIn(root: Node): TSESTree.CallExpression[] {
  const calls: TSESTree.CallExpression[] = [];
  walk(root, (node) => void (node.type === 'CallExpression' && calls.push(node)));
  return calls;
}

function listenerIdeas(calls: readonly TSESTree.CallExpression[]): Idea[] {
  const events = calls
    .filter(({ callee }) => /^(add(Event)?Listener|on|onMessage|subscribe)$/.test(lastName(callee) ?? ''))
    .map(({ arguments: [event], callee }) => ({
      event: event?.type === 'Literal' ? wordsOf(String(event.value)) : [],
      callee,
    }));
  const [first, second] = events;
  if (!first) return [];
  if (!second) return ideaOf(first.event.length > 0 ? [...first.event, 'listener'] : [], customary);
  const shared = sharedWords(events.map(({ event }) => event));
  const target = sharedWords(
    events.map(({ callee }) =>
      wordsOf(
        pathOf(callee)
          ?.replace(/\.?\w+$/, '')
          .replace('.current', ''),
      ),
    ),
  );
  const noun =
    shared.length > 0
      ? shared
      : target.filter((word) => !/^(window|document|el|element|node|ref)$/.test(word));
  return ideaOf(noun.length > 0 ? [...noun, 'listeners'] : [], customary);
}

function effectIdeas(origin: Origin, effect: HookCall): Idea[] {
  const [callback] = effect.arguments;
  if (!callback || !isFunction(callback)) return [];
  const calls = callsIn(callback.body);
  const inner = calls
    .flatMap(({ callee, arguments: given }) => [callee, ...given])
    .filter((name) => {
      const fn = functionNamed(origin.source, name);
      return (
        fn &&
        codeLines(origin.source, fn.range) * 2 >= codeLines(origin.source, callback.range) &&
        fn.range[0] > callback.range[0] &&
        fn.range[1] < callback.range[1]
      );
    });
  const own = wordsOf(lastName(inner[0])).filter((word) => !/^(handle|on|handler)$/.test(word));
  const [sole, second] = calls.map(({ callee }) => wordsOf(lastName(callee)));
  return [
    ...ideaOf(wordsOf(callback.id?.name), stated),
    ...ideaOf(own.length > 1 ? own : [], evident),
    ...listenerIdeas(calls),
    ...ideaOf(sole && !second && sole.length > 1 && isVerb(sole[0]) ? sole : [], customary),
  ];
}

export function nameHook(origin: Origin, plan: Plan): Name {
  const effects = plan.cluster.flatMap(({ hooks }) => hooks).filter(isEffect);
  const limit = effects.length === 1 && plan.outputs.length === 0 ? stated : partial;
  const ideas = [
    ...commentIdeas(origin, plan),
    ...outputIdeas(origin, plan),
    ...stateIdeas(origin, plan),
    ...effects
      .flatMap((effect) => effectIdeas(origin, effect))
      .map((each) => ({ ...each, quality: Math.min(each.quality, limit) })),
    ...[...plan.outputs, ...plan.inputs.keys()].flatMap((variable) =>
      ideaOf([...nounFor(variable), plan.outputs.length > 0 ? 'state' : 'effect'], guess),
    ),
  ];
  const isFree = (name: string): boolean => isFreeName(origin.source, name) && !isBuiltInHook(name);
  return bestOf(ideas, (words) => `use${pascalCase(origin, words)}`, isFree, [...subjectOf(origin), 'state']);
}
