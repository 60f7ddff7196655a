import { contains, isFunction, isLoop, type FunctionNode, type Node } from '../../syntax/ast.js';
import { isJump, statementsOf } from '../../syntax/flow/jumps.js';
import { codeLines } from '../../syntax/lines.js';
import { nameFunction } from '../../syntax/function-name.js';
import { ancestorsOf } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { caseOf, situationOf } from './situations.js';
import { isForEach, iterationOf } from './effects.js';
import { isVerb, spelledOut, wordsOf, type Words } from './words.js';

// What the code around a region says about it.

export interface Purpose {
  /** Empty when the function's name starts with no verb. */
  readonly verb: string;
  readonly noun: Words;
}

export function ownNameOf(fn: FunctionNode): Words {
  const { name } = nameFunction(fn, [...ancestorsOf(fn)].reverse());
  return name.includes(' ') ? [] : spelledOut(wordsOf(name));
}

/** The verb and the noun of the nearest function that has a name. */
export function purposeOf({ first, source }: Region): Purpose {
  const names = [...ancestorsOf(first)].filter(isFunction).map(ownNameOf);
  const fileName = wordsOf(/([^/.]+)[^/]*$/.exec(source.path.replace(/\/index\.\w+$/, ''))?.[1]);
  const words =
    names.find((name) => name.length > 0 && !/^(exports|constructor)$/.test(name.join())) ?? fileName;
  // In `closeWithCallback`, what follows the link tells this function from its siblings and no more.
  const link = words.findIndex((word, index) => index > 0 && /^(with|or|and|if|when|using)$/.test(word));
  const own = link === -1 ? words : words.slice(0, link);
  const [verb, ...noun] = own;
  return isVerb(verb) ? { verb, noun } : { verb: '', noun: verb === 'use' || verb === 'on' ? noun : own };
}

/** The share of a list's lines that the region covers, leaving out a closing jump. */
export function shareOfBlock({ first, source, range }: Region): number {
  const siblings = statementsOf(first.parent) ?? [];
  const closing = siblings.at(-1);
  const last = closing && isJump(closing) && !contains(range, closing.range) ? siblings.at(-2) : closing;
  return siblings[0] && last
    ? codeLines(source, range) / codeLines(source, [siblings[0].range[0], last.range[1]])
    : 0;
}

/** The statement that makes up most of the region, if one does. */
export function mainStatement({ nodes, source, range }: Region): Node | undefined {
  const total = codeLines(source, range);
  return nodes.find((node) => codeLines(source, node.range) >= total * 0.6);
}

/** The situation in which a block, a case or a branch runs. */
export function situationAround(block: Node | undefined): Words {
  const parent = block?.parent;
  if (block?.type === 'SwitchCase') return caseOf(block.parent.discriminant, block.test);
  if (parent?.type === 'SwitchCase') return situationAround(parent);
  return parent?.type === 'IfStatement' ? situationOf(parent.test, parent.consequent === block) : [];
}

/** The situation that the region's main `if` deals with, when it has no `else`. */
export function situationWithin(region: Region): Words {
  const main = mainStatement(region);
  return main?.type === 'IfStatement' && !main.alternate ? situationOf(main.test) : [];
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

/** Whether the code stands in a constructor, of a class or of the older kind. */
export function isConstructing({ container, traits }: Region): boolean {
  if (container.parent?.type === 'MethodDefinition') return container.parent.kind === 'constructor';
  return (
    container.type === 'FunctionDeclaration' &&
    /^[A-Z]/.test(container.id?.name ?? '') &&
    traits.this.length > 0
  );
}
