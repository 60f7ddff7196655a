import { isFunction, type FunctionNode, type Node } from '../../syntax/ast.js';
import { isElseIf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { enclosingFunction } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { DEVELOPMENT, isQuestion, isState, labelOf, withoutQuestion } from './situations.js';
import { effectsOf, iterationOf } from './effects.js';
import { testedSubject } from './from-effects.js';
import {
  itemOfBody,
  mainStatement,
  nearestItem,
  ownNameOf,
  purposeOf,
  shareOfBlock,
  situationAround,
  situationWithin,
} from './setting.js';
import { shareOfStatement } from './slice.js';
import { idea, isVerb, nounOf, plural, saysSomething, type Idea, type Words } from './words.js';

/** Verbs that are as true of a part of the work as of the whole: parsing a string is part of parsing. */
const DIVISIBLE =
  /^(parse|render|encode|decode|print|format|serialize|stringify|validate|visit|compile|merge|read|write|convert|normalize|normalise|scan|load|emit|match|compare|import|copy|clone)$/;

/** Code behind a test of NODE_ENV is mostly checks and warnings, but not always. */
function inDevelopment(region: Region): Idea[] {
  const { checks, calls, changes } = effectsOf(region);
  const warns = calls.every((call) => /^(warn|warning|error)$/.test(lastName(call) ?? ''));
  const onlyChecks =
    warns &&
    checks.length + calls.length > 0 &&
    changes.length + region.outputs.length + region.leavingJumps.length === 0;
  return onlyChecks
    ? idea('run', [...DEVELOPMENT, 'checks'], 0.75)
    : idea('handle', [...DEVELOPMENT, 'mode'], 0.55);
}

function doing(region: Region, noun: Words, quality: number, fallback = 'handle'): Idea[] {
  const { verb } = purposeOf(region);
  if (noun === DEVELOPMENT) return inDevelopment(region);
  const own =
    DIVISIBLE.test(verb) && !isState(noun) && !isVerb(noun[0]) ? idea(verb, noun, quality + 0.03) : [];
  return [
    ...own,
    ...idea(fallback, noun, quality),
    ...idea(fallback === 'handle' ? 'process' : 'handle', noun, quality - 0.12),
  ];
}

/** For a closure's body, after the closure's own name, which is taken. */
function fromClosureName(name: Words): Idea[] {
  const [verb, ...noun] = name;
  if (isQuestion(name)) return idea('check', name, 0.62);
  if (verb === 'on') return idea('handle', noun, 0.72);
  if (verb === 'get') return idea('compute', noun, 0.68);
  if (verb === 'handle') return idea('process', noun, 0.62);
  if (name.at(-1) === 'reducer')
    return [{ words: ['reduce', ...(name.length > 1 ? name.slice(0, -1) : ['state'])], quality: 0.7 }];
  return [];
}

/** For a callback's body, after what it is called back for. */
function fromCallback(fn: FunctionNode, region: Region): Idea[] {
  if (fn.parent.type !== 'CallExpression') return [];
  if (lastName(fn.parent) === 'catch') return idea('handle', purposeOf(region).noun, 0.7, ['failure']);
  const [first = null] = fn.parent.arguments;
  const isListener = /^(on|once|add\w*|subscribe)$/.test(lastName(fn.parent) ?? '');
  const path =
    isListener && first?.type === 'MemberExpression' ? [...nounOf(first.object), ...nounOf(first)] : [];
  return idea('handle', [labelOf(first), path].find(saysSomething), 0.72);
}

function fromClosure(fn: FunctionNode, region: Region): Idea[] {
  const name = ownNameOf(fn);
  return name.length > 0 ? fromClosureName(name) : fromCallback(fn, region);
}

function fromBlock(block: Node, region: Region): Idea[] {
  const { parent } = block;
  const { verb, noun } = purposeOf(region);
  const work = noun.length > 0 ? noun : [verb];
  if (parent?.type === 'CatchClause') return idea('handle', work, 0.78, ['error']);
  if (parent?.type === 'TryStatement') {
    return parent.finalizer === block
      ? idea('clean up', work, 0.7)
      : idea('perform', [verb, ...noun].filter(Boolean), 0.52);
  }
  const item = itemOfBody(block);
  if (item.length > 0) return doing(region, item, 0.72, 'process');
  const isInner = parent && isFunction(parent) && enclosingFunction(parent) && shareOfBlock(region) > 0.8;
  const situation = situationAround(block);
  // One word from a truth test names what is there, not what happens to it.
  return isInner
    ? fromClosure(parent, region)
    : doing(region, situation, situation.length > 1 || block.type === 'SwitchCase' ? 0.76 : 0.6);
}

function fromMain(region: Region): Idea[] {
  const main = mainStatement(region);
  const iteration = main && iterationOf(main);
  // Every object has keys.
  if (
    iteration &&
    /^(keys?|entr(y|ies))$/.test((saysSomething(iteration.item) ? iteration.item : iteration.items).join())
  )
    return [];
  if (iteration)
    return doing(
      region,
      saysSomething(iteration.item) ? plural(iteration.item) : iteration.items,
      0.6,
      'process',
    );
  if (main?.type === 'SwitchStatement') {
    const { discriminant } = main;
    const isField =
      discriminant.type === 'MemberExpression' && /^(type|kind|tag|op)$/.test(lastName(discriminant) ?? '');
    return doing(region, withoutQuestion(nounOf(isField ? discriminant.object : discriminant)), 0.68);
  }
  const situation = situationWithin(region);
  return doing(
    region,
    situation,
    (situation.length > 1 ? 0.66 : 0.56) * (main ? shareOfStatement(region, main) ** 2 : 0),
  );
}

export function fromSetting(region: Region): Idea[] {
  const block = region.first.parent;
  if (!block || region.shape.kind === 'expression') return [];
  if (isElseIf(region.first) && 'alternate' in region.first && region.first.alternate)
    return idea('handle other', plural(testedSubject(region)), 0.6);
  const share = shareOfBlock(region);
  // A name for the whole block is less true of a part of it.
  const partial =
    share >= 0.55
      ? fromBlock(block, region).map(({ words, quality }) => ({
          words,
          quality: quality * (0.35 + 0.65 * share),
        }))
      : [];
  const item = nearestItem(region);
  const fallback =
    region.nodes.length > 1 && share >= 0.3 && itemOfBody(block).length > 0
      ? doing(region, item, 0.48, 'process')
      : [];
  return [...partial, ...fromMain(region), ...fallback];
}
