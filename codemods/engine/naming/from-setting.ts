import { contains, isFunction, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { ancestorsOf, enclosingFunction, walk } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { traitsOf } from '../region/traits.js';
import { armOf, eventAskedBy, handlesEvent, isNameable, verbOfSiblings } from './arms.js';
import { headingOf } from './comments.js';
import { CONFIDENCE, provided } from './confidence.js';
import { effectsIn, effectsOf, isLog, writesOutside } from './effects.js';
import {
  fillsBlock,
  itemOfBody,
  mainIteration,
  mainStatement,
  ownNameOf,
  purposeOf,
  thingOf,
} from './setting.js';
import { labelOf } from './situations.js';
import { DIVISIBLE_VERBS, FILLER_VERBS, setOf } from './vocabulary.js';
import {
  areSame,
  idea,
  isAdjective,
  isPlural,
  isTelling,
  isVerb,
  nounOf,
  plural,
  saysSomething,
  singular,
  withDoubts,
  withoutQuestion,
  type Idea,
  type Words,
} from './words.js';

// Names from the place where the code stands: an arm of a dispatcher, the body of a loop, a handler.

const { evident, customary, plausible, guess } = CONFIDENCE;

/** Too broad to name a value by, but a fair object for the function's own verb: `parseLine`. */
const PIECES = setOf('element entry line node part');

/** They say that items are gone through, and not what for. */
const WALKING = setOf('analyze inspect match read scan traverse visit walk');

/** Verbs that cannot stand as nouns, as `install` does in `handleInstallError`. */
const ACTS = new Map(
  Object.entries({
    execute: 'execution',
    create: 'creation',
    validate: 'validation',
    connect: 'connection',
    resolve: 'resolution',
  }),
);

/** Whether the code gives nothing, and assigns to what it is passed. */
function onlyFillsIn(region: Region): boolean {
  const { outputs, shape, home } = region;
  const assigns = effectsOf(region).changes.some(({ kind }) => kind === 'assign');
  return outputs.length === 0 && shape.kind === 'plain' && home.kind !== 'method' && assigns;
}

/** Where to render is to give markup, a part that has none renders nothing. */
function onlyPreparesMarkup({ container, traits }: Region): boolean {
  return traits.markup.length === 0 && isFunction(container) && traitsOf([container.body]).markup.length > 0;
}

/** The function's own verb with a part of its work: `parseHeader` in `parse`. */
function asPartOfWork(region: Region, part: Words, quality: number): Idea[] {
  const { verb, noun } = purposeOf(region);
  if (!DIVISIBLE_VERBS.has(verb) || (isVerb(part[0]) && part.length === 1)) return [];
  if (verb === 'render' && onlyPreparesMarkup(region)) return [];
  const words = isAdjective(part.slice(-1)) ? [...part, ...singular(noun).slice(-1)] : part;
  // `array` and `object` say nothing of a variable, but they do name a kind.
  const ideas =
    saysSomething(words) || words.length === 0
      ? idea(verb, words, quality)
      : [{ words: [verb, ...words], quality }];
  return withDoubts(ideas, { isVague: isAdjective(words) || (verb === 'parse' && onlyFillsIn(region)) });
}

/** An arm within an arm is a detail of one case, and no case of the function's work. */
function isTopLevel(question: Node, { container }: Region): boolean {
  const around = [...ancestorsOf(question)].slice(1).filter(({ range }) => contains(container.range, range));
  return !around.some(
    (node) =>
      node.type === 'BlockStatement' && node.parent.type === 'IfStatement' && node.parent.consequent === node,
  );
}

function fromArm(region: Region): Idea[] {
  const arm = armOf(region);
  if (!arm || arm.kind.length === 0) return [];
  const { kind, siblings, question } = arm;
  const isDispatch = siblings.length > 0;
  const givesValue = region.outputs.length > 0 || (region.shape.kind !== 'plain' && !writesOutside(region));
  const verb = verbOfSiblings(arm);
  const ideas = [
    ...(verb ? idea(verb, kind, evident) : []),
    ...asPartOfWork(region, kind, provided(isDispatch && isTopLevel(question, region), evident)),
    ...(isDispatch
      ? idea(
          'handle',
          kind.length > 1 ? kind : [...kind, ...eventAskedBy(question)],
          provided(
            !givesValue && isTelling(kind) && handlesEvent(region, question),
            siblings.length > 1 ? evident : customary,
          ),
        )
      : []),
  ];
  return withDoubts(ideas, { isVague: !isNameable(kind) });
}

/**
 * Code that never looks at the error cleans up, code that gives a value makes one, and code that may throw hides that:
 * none merely handles it.
 */
function fromRecovery(region: Region, catcher: Node, attempt: Words): Idea[] {
  const { inputs, first, shape, outputs, nodes } = region;
  const takesError = inputs.some(({ scope }) => scope.block === catcher);
  const isAll = statementsOf(first.parent)?.[0] === first && fillsBlock(region);
  const onlyActs =
    shape.kind === 'plain' && outputs.length === 0 && effectsIn(region, nodes).checks.length === 0;
  const isAct = attempt.length > 0 && !DIVISIBLE_VERBS.has(attempt.join()) && purposeOf(region).verb !== '';
  const { calls } = effectsOf(region);
  const verb =
    onlyActs && calls.length === 1 && calls.every(isLog) && !writesOutside(region) ? 'log' : 'handle';
  return idea(verb, attempt, provided(takesError && isAll && onlyActs && isAct, evident), ['error']);
}

/** For the body of a listener, after what it listens for. */
function fromListener(fn: FunctionNode, region: Region): Idea[] {
  const [verb, ...noun] = ownNameOf(fn);
  if (verb === 'on') return idea('handle', noun, provided(isTelling(noun), customary));
  if (verb === 'get') return idea('compute', noun, plausible);
  if (fn.parent.type !== 'CallExpression') return [];
  const method = lastName(fn.parent) ?? '';
  if (method === 'catch') return fromRecovery(region, fn, purposeOf(region).noun);
  const event = labelOf(fn.parent.arguments[0] ?? null);
  if (!/^(on|once|add\w*Listener|subscribe)$/.test(method) || event.length === 0) return [];
  const source = fn.parent.callee.type === 'MemberExpression' ? nounOf(fn.parent.callee.object) : [];
  return idea('handle', event.length === 1 && isTelling(source) ? [...source, ...event] : event, customary);
}

/** What a `try` attempts: its only call of note, or else the work of its function. */
function attemptedBy({ block }: TSESTree.TryStatement, region: Region): Words {
  const awaited: Node[] = [];
  walk(block, (node) => (node.type === 'AwaitExpression' && awaited.push(node.argument), !isFunction(node)));
  const calls = awaited.length > 0 ? awaited : effectsIn(region, [block]).actions;
  const call = calls.length === 1 ? nounOf(calls[0]) : [];
  if (isVerb(call[0]) && !FILLER_VERBS.has(call[0]) && call.length < 3) return call;
  const { verb, noun } = purposeOf(region);
  return noun.length > 0 ? noun.slice(-2) : [ACTS.get(verb) ?? verb];
}

function fromLoopBody(region: Region, item: Words): Idea[] {
  const { verb, noun } = purposeOf(region);
  // The body of the loop in `installPackages` installs a package.
  const isEach =
    verb &&
    !FILLER_VERBS.has(verb) &&
    !areSame(noun, singular(noun)) &&
    singular(noun).at(-1) === item.at(-1);
  const gives = /^(get|find|collect|extract|compute|prepare)$/.test(verb);
  return [
    ...(isEach && !gives ? idea(verb, singular(noun), evident) : []),
    ...asPartOfWork(
      region,
      item,
      provided(
        !WALKING.has(verb) && (isTelling(item.slice(-1)) || (PIECES.has(item.join()) && verb !== 'check')),
        evident,
      ),
    ),
  ];
}

function fromBlock(block: Node, region: Region): Idea[] {
  const { parent } = block;
  if (parent?.type === 'CatchClause') return fromRecovery(region, parent, attemptedBy(parent.parent, region));
  if (parent?.type === 'TryStatement' && parent.finalizer === block)
    return idea('clean up after', attemptedBy(parent, region), plausible);
  const item = itemOfBody(block);
  // A body that is all one `if` deals with some items only, and its work is not the function's.
  const main = mainStatement(region);
  const isSelective = main?.type === 'IfStatement' && !main.alternate;
  if (item.length > 0) return withDoubts(fromLoopBody(region, item), { isVague: isSelective });
  return parent && isFunction(parent) && enclosingFunction(parent) ? fromListener(parent, region) : [];
}

function fromMain(region: Region): Idea[] {
  const [main, loop, heading] = [mainStatement(region), mainIteration(region), headingOf(region)];
  const items =
    loop &&
    (isTelling(loop.item) && !(isTelling(loop.items) && isPlural(loop.items))
      ? plural(loop.item)
      : loop.items);
  // A loop deep in a function does some chore; one at its top is a phase of its work.
  const isPhase = region.first.parent?.parent === region.container;
  const ideas = [
    ...asPartOfWork(region, heading, provided(isTelling(heading), customary)),
    ...(items
      ? asPartOfWork(
          region,
          items,
          provided(
            isTelling(items.slice(-1)) &&
              isPhase &&
              items.join() !== 'options' &&
              !WALKING.has(purposeOf(region).verb),
            evident,
          ),
        )
      : []),
    ...asPartOfWork(region, thingOf(region), plausible),
  ];
  if (main?.type !== 'SwitchStatement') return ideas;
  const { discriminant } = main;
  const isField =
    discriminant.type === 'MemberExpression' && /^(type|kind|tag|op)$/.test(lastName(discriminant) ?? '');
  const subject = withoutQuestion(nounOf(isField ? discriminant.object : discriminant));
  return [...ideas, ...asPartOfWork(region, subject, plausible), ...idea('dispatch', subject, guess)];
}

export function fromSetting(region: Region): Idea[] {
  const block = region.first.parent;
  if (!block || region.shape.kind === 'expression') return [];
  const parts = [...(fillsBlock(region) ? fromBlock(block, region) : []), ...fromMain(region)];
  // What the helper is a part of says nothing of a value that it hands back.
  const isVague = region.outputs.some((output) => !region.inputs.includes(output));
  return [...fromArm(region), ...withDoubts(parts, { isVague })];
}
