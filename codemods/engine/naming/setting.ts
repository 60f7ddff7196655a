import { contains, isFunction, isLoop, type FunctionNode, type Node } from '../../syntax/ast.js';
import { isJump, statementsOf } from '../../syntax/flow/jumps.js';
import { nameFunction } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { remembered } from '../../syntax/remembered.js';
import type { Region } from '../region/region.js';
import { headingOf } from './comments.js';
import { SHARE } from './confidence.js';
import { isForEach, iterationOf } from './effects.js';
import { caseOf, DEVELOPMENT, isCharacter, isState, labelOf, situationOf } from './situations.js';
import { isAllFor } from './slice.js';
import { LINKS, setOf } from './vocabulary.js';
import {
  commonest,
  isAdjective,
  isTelling,
  isVerb,
  nounOf,
  saysSomething,
  sharedNoun,
  spelledOut,
  wordsOf,
  type Words,
} from './words.js';

// What the code around a region says about it.

export interface Purpose {
  /** Empty when the function's name starts with no verb. */
  readonly verb: string;
  readonly noun: Words;
}

/** They tell a function from the wrapper that calls it. */
const TWINS = setOf('core impl inner internal sync');
const ANONYMOUS = setOf('exports constructor default,export main');

export function ownNameOf(fn: FunctionNode): Words {
  const { name } = nameFunction(fn, [...ancestorsOf(fn)].reverse());
  return name.includes(' ') ? [] : spelledOut(wordsOf(name));
}

/** The verb and the noun of the nearest function that has a name. */
export const purposeOf = remembered(({ first, source }: Region): Purpose => {
  const names = [...ancestorsOf(first)].filter(isFunction).map(ownNameOf);
  const fileName = wordsOf(/([^/.]+)[^/]*$/.exec(source.path.replace(/\/index\.\w+$/, ''))?.[1]);
  const words = names.find((name) => name.length > 0 && !ANONYMOUS.has(name.join())) ?? fileName;
  // In `closeWithCallback`, what follows the link tells this function from its siblings and no more.
  const link = words.findIndex((word, index) => index > 0 && LINKS.has(word));
  const own = (link === -1 ? words : words.slice(0, link)).filter((word) => !TWINS.has(word));
  const [verb, ...noun] = own;
  return isVerb(verb) ? { verb, noun } : { verb: '', noun: verb === 'use' || verb === 'on' ? noun : own };
});

/** A jump that works nothing out on its way. */
function isBareJump(node: Node): boolean {
  if (node.type !== 'ReturnStatement' && node.type !== 'ThrowStatement') return isJump(node);
  return !node.argument || node.argument.type === 'Identifier' || node.argument.type === 'Literal';
}

/** Whether the region is all of its block, or nearly, leaving out a closing jump. */
export const fillsBlock = remembered(({ first, source, range }: Region): boolean => {
  const siblings = statementsOf(first.parent) ?? [];
  const closing = siblings.at(-1);
  const last = closing && isBareJump(closing) && !contains(range, closing.range) ? siblings.at(-2) : closing;
  if (!siblings[0] || !last) return false;
  return (
    codeLines(source, range) >= SHARE.nearlyAll * codeLines(source, [siblings[0].range[0], last.range[1]])
  );
});

/** The statement that makes up most of the region, where the rest only prepares for it. */
export const mainStatement: (region: Region) => Node | undefined = remembered((region) => {
  const { nodes, range } = region;
  const [only, ...others] = nodes.filter(
    ({ type }) => type !== 'VariableDeclaration' && type !== 'ReturnStatement',
  );
  const isLarge = ({ range: [start, end] }: Node): boolean =>
    end - start >= (range[1] - range[0]) * SHARE.most;
  const main = only && others.length === 0 && iterationOf(only) ? only : nodes.find(isLarge);
  return main && (nodes.length === 1 || isAllFor(region, main)) ? main : undefined;
});

/** What the region's main loop goes through, under a guard or not. */
export const mainIteration = remembered((region: Region): ReturnType<typeof iterationOf> => {
  const main = mainStatement(region);
  const guarded =
    main?.type === 'IfStatement' && !main.alternate
      ? (statementsOf(main.consequent) ?? [main.consequent])
      : [];
  const loop = guarded.length === 1 ? guarded[0] : main;
  return loop && iterationOf(loop);
});

/** The situation in which a block, a case or a branch runs. Cases that share their code share a word, or have no name. */
export function situationAround(block: Node | undefined): Words {
  const parent = block?.parent;
  if (parent?.type === 'SwitchCase' && block?.type === 'BlockStatement') return situationAround(parent);
  if (parent?.type === 'IfStatement' && block?.type !== 'IfStatement')
    return situationOf(parent.test, parent.consequent === block);
  if (block?.type !== 'SwitchCase') return [];
  const { cases, discriminant } = block.parent;
  const end = cases.indexOf(block);
  const start = cases.findLastIndex(({ consequent }, index) => index < end && consequent.length > 0) + 1;
  if (start === end) return caseOf(discriminant, block.test);
  const labels = cases.slice(start, end + 1).map(({ test }) => labelOf(test));
  return sharedNoun(labels);
}

/** The situation that all of the region is for: that of its main `if`, or of the branch that it fills. */
export const situationOfRegion = remembered((region: Region): Words => {
  const main = mainStatement(region);
  const within = main?.type === 'IfStatement' && !main.alternate ? situationOf(main.test) : [];
  if (saysSomething(within)) return within;
  return fillsBlock(region) ? situationAround(region.first.parent) : [];
});

/** What sets this code apart from its neighbours: the author's heading, or else its situation. */
export function topicOf(region: Region): Words {
  const heading = headingOf(region);
  return heading.length > 0 ? heading : situationOfRegion(region);
}

/** A topic that can stand as the object of a verb: not `missing user`, `enabled` or `skip checks`. */
export function thingOf(region: Region): Words {
  const topic = topicOf(region);
  const isThing = isTelling(topic) && !isState(topic) && !isCharacter(topic) && topic !== DEVELOPMENT;
  return isThing && !isVerb(topic[0]) && !isAdjective(topic.slice(-1)) ? topic : [];
}

/** The item of the loop whose body this block is. */
export function itemOfBody(block: Node | undefined): Words {
  const parent = block?.parent;
  const loop = parent && isFunction(parent) && isForEach(parent.parent) ? parent.parent : parent;
  return (loop && (isLoop(loop) || isForEach(loop)) && iterationOf(loop)?.item) || [];
}

export function nearestItem({ first, container }: Region): Words {
  const blocks = [...ancestorsOf(first)].filter((node) => contains(container.range, node.range));
  return blocks.map(itemOfBody).find((item) => item.length > 0) ?? [];
}

/** The input that the code mentions most. */
export function mainInput({ inputs, range }: Region): Words {
  const uses = inputs.flatMap(({ references }) =>
    references.filter(({ identifier }) => contains(range, identifier.range)),
  );
  return commonest(uses.map(({ identifier }) => nounOf(identifier)).filter(saysSomething)).words;
}

/** Whether the rest of the function has this text too, so that a name made from it would not tell the region apart. */
export function occursElsewhere({ source, container, range }: Region, text: string): boolean {
  const before = source.text.slice(container.range[0], range[0]);
  return before.includes(text) || source.text.slice(range[1], container.range[1]).includes(text);
}

/** Whether the code stands in a constructor, of a class or of the older kind. */
export function isConstructing({ container, traits }: Region): boolean {
  if (container.parent?.type === 'MethodDefinition') return container.parent.kind === 'constructor';
  return (
    container.type === 'FunctionDeclaration' &&
    /^[A-Z]/.test(container.id?.name ?? '') &&
    traits.this.length > 0
  );
}
