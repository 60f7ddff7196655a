import type { Thresholds } from '../../smells/finding.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { contains, isFunction, isLoop, type Node, type Range } from '../../syntax/ast.js';
import { codeLines } from '../../syntax/lines.js';
import { isTypeScript } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import type { Features, Part, Target } from '../candidate.js';
import { soleDeclaration } from '../region/declarations.js';
import { MAX_PARAMETERS, type Region } from '../region/region.js';
import { READY } from '../weights.js';
import { describeHelper } from './helper.js';
import { interfaceTraits } from './interface-traits.js';
import { renderCall } from './render-call.js';
import { structureTraits } from './structure-traits.js';

/** From this many lines a helper is worth having, which depends on how short the project likes its functions. */
export function worthwhileLines({ long_method: { lines } }: Thresholds): number {
  return Math.min(7, Math.max(3, Math.round(lines / 7)));
}

/** The `if`s that a call of this shape needs. */
function branchesOf({ shape }: Region): number {
  if (shape.kind === 'signal') return shape.words.size;
  return shape.kind === 'plain' || shape.kind === 'tail' || shape.kind === 'expression' ? 0 : 1;
}

function nestsIn(node: Node, parent: Node): boolean {
  if (parent.type === 'IfStatement')
    return node !== parent.test && !(node === parent.alternate && node.type === 'IfStatement');
  if (parent.type === 'ConditionalExpression') return node !== parent.test;
  return (
    node.type === 'SwitchCase' || ((isLoop(parent) || parent.type === 'CatchClause') && node === parent.body)
  );
}

/** The levels of cognitive nesting that a node stands under in its function. */
export function nestingOf(node: Node): number {
  const path = [node, ...ancestorsOf(node)];
  const end = path.findIndex((each) => each !== node && isFunction(each));
  return path.slice(0, end).filter((each) => each.parent && nestsIn(each, each.parent)).length;
}

/** The text that leaves the function: the region, and the declarations that go with it. */
export function rangesOf({ range, adopted }: Region): [Range, ...Range[]] {
  const declarations = adopted.flatMap((variable) => soleDeclaration(variable) ?? []);
  return [range, ...declarations.map((declaration) => declaration.range)];
}

export function partOf(region: Region): Part {
  const { source, inputs, outputs, nodes } = region;
  const isWrapped = isTypeScript(source) && inputs.length > 3;
  const head = isWrapped ? 2 + inputs.length * (inputs.length > MAX_PARAMETERS ? 2 : 1) : 1;
  const hasReturn = outputs.length > 0 || branchesOf(region) > 0;
  const moved = rangesOf(region).reduce((sum, range) => sum + codeLines(source, range), 0);
  return {
    lines: moved + head + 1 + Number(hasReturn),
    complexity: cognitiveComplexity(nodes),
    inputs: inputs.length,
    outputs: outputs.length,
  };
}

/** What moving a region into a helper of this name does to the target's holder. */
function isShortClosure({ source, container }: Region): boolean {
  return isFunction(container) && codeLines(source, container.range) <= READY.shortClosure;
}

export function featuresOf(
  region: Region,
  name: string,
  { holder }: Pick<Target, 'holder'>,
  thresholds: Thresholds,
): Features {
  const moved = rangesOf(region).reduce((sum, range) => sum + codeLines(region.source, range), 0);
  const callLines = renderCall(describeHelper(region, name)).split('\n').length;
  const part = partOf(region);
  const nesting = nestingOf(region.first);
  const staysInside = contains(holder.range, region.home.anchor.range) && region.home.kind === 'closure';
  return {
    lines: moved - callLines - (staysInside && isFunction(holder) ? part.lines : 0),
    complexity:
      region.container === holder
        ? cognitiveComplexity(region.nodes, nesting) - branchesOf(region) * (1 + nesting)
        : 0,
    parts: [part],
    traits: {
      ...structureTraits(region),
      'short-closure': region.container !== holder && isShortClosure(region),
      ...interfaceTraits(region, worthwhileLines(thresholds)),
    },
  };
}
