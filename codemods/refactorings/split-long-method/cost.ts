import { contains, isFunction } from '../../syntax/ast.js';
import { isElseIf, isJump, nextSibling, statementsOf } from '../../syntax/flow/jumps.js';
import { codeLines } from '../../syntax/lines.js';
import { textOf } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { styleOf } from '../../syntax/edit/style.js';
import { leadingComments, startsParagraph } from '../../syntax/edit/trivia.js';
import { awkwardnessOf } from '../../engine/extraction/awkwardness.js';
import { declaratorOf } from '../../engine/region/declarations.js';
import { MAX_PARAMETERS, type Region } from '../../engine/region/region.js';
import type { Shape } from '../../engine/region/shape.js';
import { isInert } from '../../engine/region/values.js';
import { slicesOf } from '../../engine/naming/cohesion.js';
import type { Target } from './move.js';

const SHAPE_COST: Record<Shape['kind'], number> = {
  plain: 0,
  tail: 0.1,
  expression: 0.2,
  flag: 0.35,
  'early-value': 0.55,
  optional: 0.6,
  signal: 0.9,
  boxed: 1,
  tagged: 1.3,
};
const OUTPUT_COST = [0, 0, 0.45, 0.9];

export function inputCost(count: number): number {
  return 0.06 * count + 0.12 * Math.max(0, count - 3) + (count > MAX_PARAMETERS ? 0.4 : 0);
}

function interfaceCost({ inputs, outputs, roles, first, source }: Region): number {
  const handedBack = roles.filter((role) => role.output);
  const reassigned = handedBack.filter((role) => !role.declaredInside).length;
  const isMixed = styleOf(source).modern ? reassigned > 0 && reassigned < outputs.length : outputs.length > 1;
  const declaresInCase = first.parent?.type === 'SwitchCase' && isMixed;
  return (
    inputCost(inputs.length) +
    (OUTPUT_COST[outputs.length] ?? 0) +
    0.12 * reassigned +
    (isMixed ? 0.4 : 0) +
    (declaresInCase ? 0.8 : 0)
  );
}

/** `let count = 0` at the end of a helper belongs to the code after it. */
function strandedDeclarations({ outputs, range }: Region): number {
  return outputs.filter((output) => {
    const uses = output.references.filter(
      ({ identifier, init }) => !init && contains(range, identifier.range),
    );
    const declarator = declaratorOf(output);
    return uses.length === 0 && declarator !== undefined && isInert(declarator.init);
  }).length;
}

/** Cuts belong where the author left a blank line or a comment, or where a block ends. */
function boundaryCost({ source, nodes, first, shape }: Region): number {
  if (shape.kind === 'expression') return 0;
  // Half of a ladder is seldom a thing of its own.
  if (isElseIf(first)) return 1.1;
  const next = nextSibling(nodes.at(-1) ?? first);
  const opens = statementsOf(first.parent)?.[0] === first || startsParagraph(source, first.range[0]);
  const closes = !next || isJump(next) || startsParagraph(source, next.range[0]);
  const headings = nodes.slice(1).filter((node) => leadingComments(source, node.range[0]).length > 0).length;
  return (opens ? 0 : 0.15) + (closes ? 0 : 0.15) + 0.06 * headings;
}

/** One plain call or one empty collection is long only because its arguments or its type are wrapped. */
function isOnlyWrapped({ nodes, first, shape }: Region): boolean {
  let hasSubstance = nodes.length > 1 || shape.kind === 'expression';
  walk(first, (node) => {
    const isBranching =
      node !== first &&
      /Statement$|^(Conditional|Logical|Binary)Expression$|^TemplateLiteral$/.test(node.type);
    hasSubstance ||=
      isBranching || isFunction(node) || /^(Property|JSXElement|ArrayExpression)$/.test(node.type);
    return !hasSubstance;
  });
  return !hasSubstance && (first.type === 'ExpressionStatement' || first.type === 'VariableDeclaration');
}

/** A vague name costs more than a second helper with a good one. */
function nameCost(quality: number): number {
  return 3 * (1 - quality) + 6 * Math.max(0, 0.56 - quality);
}

/** Wrapping a call that an earlier move left behind adds a layer, and relaying its exits is worse. */
export function rewrapCost(region: Region, helpers: Target['helpers']): number {
  const words = helpers.size > 0 ? (textOf(region.source, region).match(/[#\w$]+/g) ?? []) : [];
  return words
    .flatMap((word) => helpers.get(word) ?? [])
    .reduce((sum, { isEncoded }) => sum + (isEncoded ? 1.2 : 0.3), 0);
}

/** How much a reviewer would mind this extraction under a name of this quality. */
export function costOf(region: Region, nameQuality: number, worthwhileLines: number): number {
  const lines = codeLines(region.source, region.range);
  const clutter = region.inputs.length + 2 * region.outputs.length;
  return (
    0.5 +
    nameCost(nameQuality) +
    awkwardnessOf(region) +
    (isOnlyWrapped(region) ? 1.8 : 0) +
    SHAPE_COST[region.shape.kind] +
    interfaceCost(region) +
    boundaryCost(region) +
    0.8 * strandedDeclarations(region) +
    0.3 * Math.min(4, slicesOf(region).length - 1) +
    0.12 * Math.max(0, Math.max(worthwhileLines, clutter) - lines) +
    (region.home.kind === 'closure' ? 0.7 : 0)
  );
}
