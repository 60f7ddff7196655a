import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { codeLines } from '../../syntax/lines.js';
import { walk } from '../../syntax/walk.js';
import { isPure } from '../naming/effects.js';
import { isClosure } from '../naming/output-verbs.js';
import { piecesOf, shareForOutputs } from '../naming/slice.js';
import { wrapsLoneOutput } from './protocol.js';
import type { Region } from '../region/region.js';
import { seriesCut } from '../region/series.js';
import { isInert } from '../region/values.js';

// What a reviewer would send back in any helper, whichever smell it is meant to fix. An ordinary helper costs about 1.

const FEW_LINES = 8;
const NODES_PER_INPUT = 5.5;

/** One short statement under an `if` is no harder to read than a call. */
function trivialCost(region: Region): number {
  const pieces = piecesOf(region);
  const work = pieces.filter(({ isHead }) => !isHead);
  const isShort = work.length <= 2 && work.every(({ lines }) => lines === 1);
  const isBranch = pieces.every(({ isHead, node }) => !isHead || node.type === 'IfStatement');
  if (!isShort || !isBranch || pieces.length > 3 || region.shape.kind === 'expression') return 0;
  return work.length === 1 ? 2.4 : 1.5;
}

/** A few starting values say more where they are used. */
function literalCost({ nodes, source, range }: Region): number {
  const isLiteral = (node: Node): boolean =>
    node.type === 'VariableDeclaration'
      ? node.declarations.every(({ init }) => isInert(init))
      : isInert(node);
  return nodes.every(isLiteral) && codeLines(source, range) <= FEW_LINES ? 1.5 : 0;
}

/** Code that does one thing, and hands back a variable that it only happened to declare. */
function incidentalCost(region: Region): number {
  return region.outputs.length > 0 ? 3 * Math.max(0, 0.45 - shareForOutputs(region)) : 0;
}

/** A function that makes a function is roundabout, unless it holds state or the function is handed on. */
function factoryCost(region: Region): number {
  const closures = region.outputs.filter((output) => isClosure(output, region));
  const holdsOnlyFunctions = region.nodes.every((node) => {
    const value = node.type === 'VariableDeclaration' ? node.declarations[0].init : node;
    return value !== null && (isFunction(value) || value.type === 'TSDeclareFunction');
  });
  const isOnlyCalled = closures.every(({ references }) =>
    references.every(
      ({ identifier: use, init }) =>
        init || (use.parent.type === 'CallExpression' && use.parent.callee === use),
    ),
  );
  if (closures.length === 0) return 0;
  if (!holdsOnlyFunctions) return closures.length < region.outputs.length || !isPure(region) ? 0.8 : 0;
  return isOnlyCalled || region.inputs.length === 0 ? 2.6 : 0;
}

/** `{ key } | null`, unpacked at once, or a `const` in a bare `case`. */
function callCost(region: Region): number {
  const { shape, outputs, first } = region;
  const isBoxedAlone = shape.kind === 'optional' && outputs.length === 1 && wrapsLoneOutput(region);
  const declaresInCase = first.parent?.type === 'SwitchCase' && !/^(plain|tail|flag)$/.test(shape.kind);
  return (isBoxedAlone ? 0.7 : 0) + (declaresInCase ? 0.8 : 0);
}

/** A helper that only hands its parameters on is no shorter to call than to read. */
function relayCost({ nodes, inputs }: Region): number {
  let size = 0;
  for (const root of nodes) walk(root, () => ++size);
  return inputs.length >= 3 && size < NODES_PER_INPUT * inputs.length ? 3.2 : 0;
}

/** A hook gives state, and a component markup. */
function hookCost({ traits, leavingJumps }: Region): number {
  const returnsMarkup = traits.markup.some(({ range }) =>
    leavingJumps.some((jump) => contains(jump.range, range)),
  );
  return traits.hooks.length > 0 && returnsMarkup ? 3 : 0;
}

const COSTS = [trivialCost, literalCost, incidentalCost, factoryCost, callCost, relayCost, hookCost];

export function awkwardnessOf(region: Region): number {
  return COSTS.reduce((sum, cost) => sum + cost(region), 1.2 * seriesCut(region));
}
