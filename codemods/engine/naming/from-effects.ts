import { contains, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { ancestorsOf } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { DEVELOPMENT, isState, labelOf } from './situations.js';
import { commonest, effectsOf, isPure, iterationOf, unwrapped, type Mutation } from './effects.js';
import {
  isConstructing,
  mainStatement,
  nearestItem,
  purposeOf,
  situationAround,
  situationWithin,
  shareOfBlock,
} from './setting.js';
import { shareServing } from './slice.js';
import {
  idea,
  isAdjective,
  isVerb,
  nounOf,
  plural,
  saysSomething,
  singular,
  spelledOut,
  wordsOf,
  type Idea,
  type Words,
} from './words.js';

function isTested(node: Node, { range }: Region): boolean {
  return [node, ...ancestorsOf(node)].some((each) => {
    const { parent } = each;
    const isAsserted =
      parent?.type === 'CallExpression' && /^(assert|invariant)/.test(lastName(parent) ?? '');
    return (
      parent && contains(range, parent.range) && (isAsserted || ('test' in parent && parent.test === each))
    );
  });
}

/** What the region's conditions are about: one property, if they all test it, or else the variable tested most. */
export function testedSubject(region: Region): Words {
  const tests = region.inputs.flatMap((input) =>
    input.references
      .map(({ identifier }) => identifier)
      .filter((use) => contains(region.range, use.range) && isTested(use, region)),
  );
  const properties = tests.map((use) =>
    use.parent.type === 'MemberExpression' && use.parent.parent.type !== 'CallExpression'
      ? nounOf(use.parent)
      : nounOf(use),
  );
  const property = commonest(properties);
  if (property.share > 0.7 && saysSomething(property.words)) return property.words;
  const variable = commonest(tests.map(nounOf));
  return variable.share >= 0.5 ? variable.words : [];
}

function fromChecks(region: Region): Idea[] {
  const { checks, calls, changes } = effectsOf(region);
  const onlyWarns =
    calls.length > 0 &&
    changes.length === 0 &&
    calls.every((call) => /^(warn|warning|error)$/.test(lastName(call) ?? ''));
  if ((checks.length === 0 || !isPure(region)) && !onlyWarns) return [];
  const subject = testedSubject(region);
  const { noun, verb } = purposeOf(region);
  const quality = region.outputs.length > 0 || region.leavingJumps.length > 0 ? 0.42 : 0.88;
  // Code that always throws, or that decides whether to throw again, checks nothing.
  if (region.shape.kind === 'tail' || region.first.parent?.parent?.type === 'CatchClause') return [];
  if (onlyWarns)
    return [
      ...idea('warn about', subject, quality * 0.85),
      ...idea('warn about', noun, quality * 0.6, ['problems']),
    ];
  return [
    ...idea('validate', subject, quality),
    ...idea(
      'validate',
      [...(noun.length > 0 ? noun : [verb]), ...(subject.length > 0 ? subject : ['input'])],
      quality * 0.8,
    ),
    ...idea('check', subject, quality * 0.7),
  ];
}

/** What sets this code apart from other code that changes the same thing. */
function topicOf(region: Region): Words {
  const main = mainStatement(region);
  const around = shareOfBlock(region) > 0.7 ? situationAround(region.first.parent) : [];
  const items = main && iterationOf(main);
  return (
    [
      situationWithin(region),
      around,
      items ? plural(items.item) : [],
      shareOfBlock(region) > 0.5 ? nearestItem(region) : [],
    ].find(saysSomething) ?? []
  );
}

function isPlural(words: Words): boolean {
  return plural(words).join() === words.join();
}

function fromAdditions(object: Words, added: Words, topic: Words, quality: number): Idea[] {
  const plain = idea(isPlural(object) ? 'add' : 'add to', object, quality * 0.82);
  if (!saysSomething(object)) return [...idea('add', added.length > 0 ? added : topic, quality), ...plain];
  if (topic.length === 0 || topic === DEVELOPMENT)
    return [...(added.length > 0 ? idea('add', [...added, 'to', ...object], quality * 0.95) : []), ...plain];
  return [
    ...idea('add', isPlural(object) ? [...singular(topic), ...object] : [...topic, 'to', ...object], quality),
    ...plain,
  ];
}

/** `definePageMethods` for `setPageSize`, `nextPage` and `getPageCount`. */
function fromDefinitions(changes: readonly Mutation[], object: Words, quality: number): Idea[] {
  const names = changes.map(({ detail }) => detail);
  if (names.length === 1) return idea('define', names[0], quality * 0.9);
  const isCommon = (word: string): boolean =>
    !isVerb(word) &&
    !/^(is|can|has|toggle)$/.test(word) &&
    names.filter((name) => name.includes(word)).length >= 0.7 * names.length;
  const topic = [...new Set(names.flat())].filter(isCommon).slice(0, 2);
  return [
    ...idea('define', topic, quality * 1.1, ['methods']),
    ...idea('define', object, quality * 0.8, ['methods']),
  ];
}

/** `link` for additions of `link_open` and `link_close`, with or without something between. */
function sharedStart(changes: readonly Mutation[]): Words {
  const [first = [], last = first] = [changes[0]?.detail, changes.at(-1)?.detail];
  if (changes.every(({ detail }) => detail.join() === first.join())) return first;
  return first.length > 1 && first[0] === last[0] ? first.slice(0, 1) : [];
}

function fromChange(changes: readonly Mutation[], object: Words, region: Region, quality: number): Idea[] {
  const topic = [topicOf(region)].find((words) => singular(words).join() !== singular(object).join()) ?? [];
  const detail = commonest(changes.map((change) => change.detail));
  const only = detail.share === 1 ? detail.words : [];
  if (changes.every(({ kind }) => kind === 'define')) return fromDefinitions(changes, object, quality);
  if (changes.every(({ kind }) => kind === 'add'))
    return fromAdditions(object, sharedStart(changes), topic, quality);
  if (changes.every(({ kind }) => kind === 'remove'))
    return idea(isPlural(object) ? 'remove' : 'remove from', object, quality * 0.9);
  const owner = saysSomething(object) ? object : [];
  const verb = isConstructing(region) ? 'init' : 'update';
  return [
    ...(only.length > 0 ? idea(verb, [...owner, ...only], quality) : []),
    ...idea(verb, object, quality * (isAdjective(object) ? 0.6 : 0.88)),
    ...(topic.length > 0 ? idea(verb, [...object, 'for', ...topic], quality * 0.85) : []),
  ];
}

/** How much of the code is about these nodes, as a factor for a name that is taken from them. */
function focusOn(region: Region, nodes: readonly Node[]): number {
  return Math.min(1, 0.25 + 0.85 * shareServing(region, nodes));
}

function fromChanges(region: Region): Idea[] {
  const { changes, calls } = effectsOf(region);
  const { words: object, share } = commonest([
    ...changes.map((change) => change.object),
    ...calls.map(() => []),
  ]);
  if (share <= 0.5) return [];
  const own = changes.filter((change) => change.object.join() === object.join());
  return fromChange(
    own,
    object,
    region,
    (0.5 + 0.28 * share) *
      focusOn(
        region,
        own.map(({ node }) => node),
      ),
  );
}

/** `notify listeners` for `listeners.notify()`, `emit change` for `emit('change')`. */
function actionOf(call: TSESTree.CallExpression): Words {
  const callee = unwrapped(call.callee);
  const words = spelledOut(wordsOf(lastName(callee)));
  if (words[0] === 'on' && words.length > 1)
    return ['notify', ...words.slice(1).filter((word) => !/^props?$/.test(word))];
  if (/^(call|apply|then|catch|assign|define|log)$/.test(words[0] ?? '') || !isVerb(words[0])) return [];
  const receiver =
    callee.type === 'MemberExpression' &&
    !/^(console|process|api|client|db|io|fs|app|service|utils?)$/.test(lastName(callee.object) ?? '')
      ? nounOf(callee.object).filter((word) => word !== 'get')
      : [];
  const label = labelOf(call.arguments[0] ?? null);
  return words.length > 1
    ? words
    : [...words, ...([label.length < 3 ? label : [], receiver].find(saysSomething) ?? [])];
}

function fromCalls(region: Region): Idea[] {
  const { changes, calls } = effectsOf(region);
  const actions = calls.map(actionOf);
  const others = changes.map(() => []);
  const action = commonest([...actions, ...others]);
  const verb = commonest([...actions.map((words) => words.slice(0, 1)), ...others]);
  const topic = topicOf(region);
  const main = mainStatement(region);
  const [name = '', ...noun] = action.words;
  const focus = focusOn(
    region,
    calls.filter((_, index) => actions[index]?.[0] === verb.words[0]),
  );
  const ideas =
    verb.share > 0.6 && topic.length > 0 && !isState(topic)
      ? idea(verb.words.join(), topic, (0.5 + 0.22 * verb.share) * focus)
      : [];
  if (action.share <= 0.5 || noun.length === 0) return ideas;
  const quality = (0.45 + 0.27 * action.share) * focus;
  if (main && iterationOf(main))
    return [
      ...ideas,
      ...idea(name, plural(noun), quality),
      ...idea(name, [...noun, 'for', ...topic], quality * 0.8),
    ];
  const isConditional = main?.type === 'IfStatement' && !main.alternate;
  return [
    ...ideas,
    ...idea(name, noun, quality),
    ...(isConditional ? idea(name, noun, quality * 0.95, ['if', 'needed']) : []),
  ];
}

export function fromEffects(region: Region): Idea[] {
  const decides = region.leavingJumps.length > 0 && region.shape.kind !== 'flag';
  const weight = (decides ? 0.5 : 1) * (region.outputs.length > 0 ? 0.8 : 1);
  const doing = [...fromChanges(region), ...fromCalls(region)].map(({ words, quality }) => ({
    words,
    quality: quality * weight,
  }));
  return [...fromChecks(region), ...doing];
}
