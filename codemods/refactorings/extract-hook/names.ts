import { CONFIDENCE, SHARE } from '../../engine/naming/confidence.js';
import { callsIn, isLog } from '../../engine/naming/effects.js';
import { walk } from '../../syntax/walk.js';
import { isFreeName } from '../../engine/naming/fresh.js';
import { EMPTY_WORDS, setOf } from '../../engine/naming/vocabulary.js';
import {
  isAdjective,
  isQuestion,
  isTelling,
  isVerb,
  wordsOf,
  type Idea,
  type Words,
} from '../../engine/naming/words.js';
import { linesIn } from '../../engine/react/cluster.js';
import type { Origin } from '../../engine/react/declare.js';
import { functionNamed } from '../../engine/react/evaluation.js';
import { hooksIn, isBuiltInHook, isEffect } from '../../engine/react/hooks.js';
import {
  atMost,
  bestOf,
  doubtingEchoes,
  gistOf,
  ideaOf,
  isPart,
  ownerWords,
  pascalCase,
  phrase,
  sharedWords,
  subjectOf,
  topicOf,
  type Name,
} from '../../engine/react/names.js';
import type { TSESTree } from '../../syntax/ast.js';
import { leadingComments } from '../../syntax/edit/trivia.js';
import { lastName } from '../../syntax/function-name.js';
import type { Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { holdsState, type BodyStatement } from './clusters.js';
import { effectIdeas, idiomIdeas } from './effect-names.js';
import type { HookPlan } from './plan.js';

const { stated, evident, customary, plausible, partial, guess } = CONFIDENCE;

/** They say what form a value has, not what it is about. */
const FORM_WORDS = setOf(
  'is has show should set handle on ref state open opened visible current get memoized internal local',
);
/** State that accompanies other state. */
const COMPANIONS = setOf(
  'loading error pending fetching loaded submitting saving status mounted timer timeout',
);
const EVENT_WORDS = setOf(`
  blur cancel change changed clear click close double down end enter event focus key leave mouse move out over pointer press
  props reset start toggle up wheel`);
/** Enough to tell `selected` and `selection` for one word. */
const STEM_LENGTH = 5;
/** A comment that starts with one of these names its subject next. */
const FILLER_VERBS = setOf(
  'handle handles manage track keep setup set up get compute calculate create build effect use hook',
);
/** Calls by which an effect keeps state up to date. */
const KEEPS_STATE =
  /^(set[A-Z]|clear[A-Z]|(add|remove)\w*Listener$|(un)?(subscribe|observe)$|(on|off|disconnect|then|catch)$)/;
/** They say what sort of hook it is, and not what it acts on. */
const HOOK_SORTS = setOf('action async lazy mutation');
const HEADING_WORDS = setOf('callbacks derived effects handlers hooks refs state values');

function nounFor({ name }: Pick<Variable, 'name'>): string[] {
  return wordsOf(name).filter((word) => !FORM_WORDS.has(word));
}

function isHandler({ name }: Variable): boolean {
  return /^(handle|on)[A-Z]/.test(name);
}

/** A hook stands in the module, where one word needs the component's topic beside it. */
function about(origin: Origin, noun: Words, quality: number): Idea[] {
  if (noun.length === 0) return [];
  const qualified = [topicOf(origin), subjectOf(origin)].map((owner) => phrase(owner, noun));
  const isClear =
    noun.length > 1 && isTelling(noun) && !noun.every((word) => isAdjective([word]) || EMPTY_WORDS.has(word));
  const isEmpty =
    (noun.length > 1 && !isClear) || isAdjective(noun) || noun.every((word) => EVENT_WORDS.has(word));
  return [
    ...ideaOf(isClear ? noun : [], quality),
    ...qualified.flatMap((words) =>
      ideaOf(words.length > 1 ? words : [], Math.min(quality, isEmpty ? plausible : customary)),
    ),
  ];
}

function commentIdeas({ source }: Origin, { cluster, outputs }: HookPlan): Idea[] {
  // A hook that gives a value is called after that, and not after keeping it up to date.
  const isFiller = (word: string): boolean =>
    FILLER_VERBS.has(word) || (word === 'update' && outputs.length > 0);
  const commented = cluster.filter(({ node }) => leadingComments(source, node.range[0]).length > 0);
  return commented.flatMap((step) => {
    const [comment, second] = leadingComments(source, step.node.range[0]);
    const all = second && comment?.type === 'Block' ? [] : gistOf(comment?.value.replace(/^[\s*]+/, ''));
    const start = all.findIndex((word) => !isFiller(word));
    const words = all.slice(Math.max(0, start));
    const covers =
      linesIn(source, [step]) >= SHARE.most * linesIn(source, cluster) ||
      (commented.length === 1 && step === cluster[0]);
    if (words.length < 2 || words.every((word) => HEADING_WORDS.has(word))) return [];
    // It says when the code runs, and not what for.
    if (/^(after|before|on|once|when|whenever)$/.test(words[1] ?? '')) return [];
    // A remark on the code, as against a name for it, has no word in common with it.
    const text = textOf(source, step.node).toLowerCase();
    if (
      !isVerb(words[0]) &&
      !words.some((word) => word.length > 3 && text.includes(word.slice(0, STEM_LENGTH)) && word !== 'react')
    )
      return [];
    return ideaOf(words, covers ? (isVerb(words[0]) ? evident : stated) : partial);
  });
}

/** Whether most of the code that makes the results is about the noun, or only answers events. */
function coversOutputs(source: Source, { cluster, outputs }: HookPlan, noun: Words): boolean {
  const stems = noun.map((word) => word.slice(0, STEM_LENGTH));
  const isAbout = (variable: Variable): boolean =>
    nounFor(variable).some((word) => stems.includes(word.slice(0, STEM_LENGTH)));
  const isForeign = (variable: Variable): boolean =>
    !isAbout(variable) && nounFor(variable).some((word) => !EVENT_WORDS.has(word) && !COMPANIONS.has(word));
  const foreign = outputs.filter(isForeign);
  const own = cluster.flatMap(({ declares }) => declares).filter(isAbout);
  const isStray = ({ hooks, uses }: BodyStatement): boolean =>
    hooks.some(isEffect) && !own.some((each) => uses.has(each));
  const steps = cluster.filter(
    (step) => isStray(step) || step.declares.some((variable) => foreign.includes(variable)),
  );
  const givesIt = outputs.some((output) => isAbout(output) && !isHandler(output));
  return givesIt && linesIn(source, steps) <= (1 - SHARE.most) * linesIn(source, cluster);
}

function stateIdeas(origin: Origin, plan: HookPlan): Idea[] {
  const { cluster, outputs } = plan;
  const values = cluster.filter(holdsState).flatMap(({ declares }) => declares.slice(0, 1));
  const main = values.map(nounFor).filter((noun) => !noun.every((word) => COMPANIONS.has(word)));
  const shared = sharedWords(main);
  const states = hooksIn([origin.holder.body]).filter(({ callee }) => lastName(callee) === 'useState');
  const holdsAllState =
    main.length > 1 &&
    outputs.length > 0 &&
    states.every((call) => cluster.some(({ hooks }) => hooks.includes(call)));
  // `joinError` and `didJoin` tell how some work went, and the hook's job is that work.
  const isFlag =
    values.every(({ name }) => /^(has|did|was)[A-Z]|InProgress$/.test(name)) ||
    COMPANIONS.has(shared.at(-1) ?? '');
  const startsWork = outputs.some(
    ({ identifiers: [name] }) => name && functionNamed(origin.source, name)?.async,
  );
  const isTrue =
    !isFlag && !startsWork && !cluster.some(actsOutside) && coversOutputs(origin.source, plan, shared);
  const noun = shared.length === 1 && (main.length > 1 || outputs.length > 2) ? [...shared, 'state'] : shared;
  // `useHoverState` says no more of itself than `useHover`.
  const named = shared.length === 1 && noun.length > 1 ? phrase(topicOf(origin), noun) : noun;
  const quality = main.length > 1 || named !== shared ? customary : evident;
  return [
    ...about(origin, named, isTrue && !isAdjective(shared) ? quality : plausible),
    ...ideaOf(holdsAllState ? [...ownerWords(origin), 'state'] : [], plausible),
    ...main.flatMap((each) => about(origin, each, partial)),
  ];
}

/** What a handler acts on, where a hook that it uses says so. */
function objectOf(verb: string | undefined, { cluster }: HookPlan): Words {
  const names = cluster.flatMap(({ hooks }) => hooks).map(({ callee }) => wordsOf(lastName(callee)));
  const said = names.find((words) => words[1] === verb)?.slice(2) ?? [];
  return said.filter((word) => !HOOK_SORTS.has(word));
}

/** `useDeleteOrder` for `handleDelete`, or with the word `Handler` where a mutation has that name. */
function handlerIdeas(origin: Origin, plan: HookPlan, handler: Variable, quality: number): Idea[] {
  const noun = nounFor(handler);
  const [verb, object] = noun;
  const lacksObject = !object && isVerb(verb);
  const said = objectOf(verb, plan);
  const subject = said.length > 0 ? said : topicOf(origin);
  const action = lacksObject && !isPart(subject) ? phrase(noun, subject) : noun;
  // That it answers a click is no job for a hook.
  if (action.every((word) => EVENT_WORDS.has(word)))
    return ideaOf([...topicOf(origin), ...noun, 'handler'], plausible);
  const isDeed = action.length > 1 && isVerb(verb);
  // The component's topic is seldom what is submitted or saved, and a handler's name says nothing of an effect beside it.
  const hasEffect = plan.cluster.some(({ hooks }) =>
    hooks.some((call) => /Effect/.test(lastName(call) ?? '')),
  );
  const most = (lacksObject && said.length === 0) || hasEffect ? Math.min(quality, customary) : quality;
  return [
    ...ideaOf(isDeed ? action : [], most),
    ...ideaOf([...action, 'handler'], Math.min(most, isDeed ? evident : customary)),
  ];
}

function valueIdeas(origin: Origin, value: Variable, quality: number): Idea[] {
  const words = wordsOf(value.name);
  if (isQuestion(words) || words[0] === 'show') return ideaOf(words, words.length > 2 ? quality : plausible);
  // What a ref is for shows in the effects around it, and not in its name.
  return about(origin, nounFor(value), words.at(-1) === 'ref' ? plausible : quality);
}

/** The result that the others only accompany, as `isPending` does `handleSubmit`. */
function mainOutput({ outputs }: HookPlan): Variable | undefined {
  const isCompanion = (output: Variable): boolean => nounFor(output).every((word) => COMPANIONS.has(word));
  const [only, other] = outputs.filter((output) => !isCompanion(output));
  return other ? undefined : only;
}

/** `form.setValues(…)` changes another's state. */
function keepsState(call: TSESTree.CallExpression): boolean {
  const name = lastName(call) ?? '';
  const isForeign = call.callee.type === 'MemberExpression' && /^set(?!Interval|Timeout)/.test(name);
  return KEEPS_STATE.test(name) && !isForeign;
}

/** Whether an effect makes a call for its own sake, and not only to set state. */
function actsOutside({ hooks }: BodyStatement): boolean {
  let acts = false;
  for (const effect of hooks.filter(isEffect))
    walk(effect, (node) => {
      const calls = node.type === 'ExpressionStatement' ? callsIn(node.expression) : [];
      acts ||= calls.some((call) => !isLog(call) && !keepsState(call));
    });
  return acts;
}

function outputIdeas(origin: Origin, plan: HookPlan): Idea[] {
  const { outputs, cluster } = plan;
  // A name for what it gives says nothing of an effect that serves something else.
  const isStray = ({ hooks, uses }: BodyStatement): boolean =>
    hooks.some(isEffect) && !cluster.some(({ handle }) => handle && uses.has(handle));
  const quality = cluster.some((step) => isStray(step) || actsOutside(step)) ? plausible : stated;
  const main = mainOutput(plan);
  if (main)
    return isHandler(main) ? handlerIdeas(origin, plan, main, quality) : valueIdeas(origin, main, quality);
  const shared = sharedWords(outputs.map(nounFor));
  if (outputs.length > 1 && outputs.every(isHandler)) {
    return ideaOf(
      [...(shared.length > 0 ? shared : topicOf(origin)), 'handlers'],
      Math.min(quality, customary),
    );
  }
  return about(origin, shared, Math.min(quality, isTelling(shared) ? customary : plausible));
}

/** A bare `visible` or `open` beside other results is a second subject, though it has no noun. */
function hasFurtherFlag({ outputs }: HookPlan): boolean {
  const values = outputs.filter((output) => !isHandler(output) && !/^set[A-Z]|[rR]ef$/.test(output.name));
  return values.length > 1 && values.some(({ name }) => /^(is)?(open|opened|visible)$/i.test(name));
}

/** Whether a comment or an idiom marks the cluster as one concern. */
export function isKnownConcern(origin: Origin, plan: HookPlan): boolean {
  return [...commentIdeas(origin, plan), ...idiomIdeas(origin, plan)].some(
    ({ quality }) => quality >= evident,
  );
}

export function nameHook(origin: Origin, plan: HookPlan): Name {
  const { cluster, inputs, outputs } = plan;
  const effects = cluster.flatMap(({ hooks }) => hooks).filter(isEffect);
  const isOneEffect = effects.length === 1 && outputs.every(({ name }) => /[rR]ef$/.test(name));
  const sort = outputs.length > 0 ? 'state' : 'effect';
  const nouns = [...outputs, ...inputs].map(nounFor).filter(isTelling);
  const ideas = [
    ...commentIdeas(origin, plan),
    ...idiomIdeas(origin, plan),
    ...atMost(hasFurtherFlag(plan) ? plausible : stated, [
      ...outputIdeas(origin, plan),
      ...stateIdeas(origin, plan),
    ]),
    ...atMost(
      isOneEffect ? stated : partial,
      effects.flatMap((effect) => effectIdeas(origin, effect)),
    ),
    ...nouns.flatMap((noun) => ideaOf([...noun, sort], guess)),
  ];
  // A reader would take it for the project's hook of that name.
  const isFree = (name: string): boolean =>
    isFreeName(origin.source, name) && !isBuiltInHook(name) && !origin.snapshot.mentions?.(name);
  return bestOf(doubtingEchoes(origin, ideas), (words) => `use${pascalCase(origin, words)}`, isFree, [
    ...subjectOf(origin),
    sort,
  ]);
}
