import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { styleOf } from '../../syntax/edit/style.js';
import { codeLines } from '../../syntax/lines.js';
import type { Variable } from '../../syntax/scopes.js';
import { walk } from '../../syntax/walk.js';
import { effectsOf, isPure, rootOf } from '../naming/effects.js';
import { piecesOf, shareForOutputs } from '../naming/slice.js';
import { declaratorOf } from '../region/declarations.js';
import { MAX_PARAMETERS, type Region } from '../region/region.js';
import { isInert } from '../region/values.js';
import type { TraitCounts } from '../weights.js';
import { wrapsLoneOutput } from './protocol.js';

// What a helper's signature and call ask of a reader, against what the helper holds.

const FEW_LINES = 8;
const NODES_PER_INPUT = 5.5;
const LINES_PER_INPUT = 3;
const LEAST_SHARE_FOR_OUTPUTS = 0.4;

/** Nodes that make a statement more than one call or one empty collection with its arguments wrapped. */
const SUBSTANCE = new Set<string>([
  'ConditionalExpression',
  'LogicalExpression',
  'BinaryExpression',
  'TemplateLiteral',
  'Property',
  'JSXElement',
  'ArrayExpression',
]);

function isOnlyWrapped({ nodes, first }: Region): boolean {
  if (nodes.length > 1 || (first.type !== 'ExpressionStatement' && first.type !== 'VariableDeclaration'))
    return false;
  let hasSubstance = false;
  walk(first, (node) => !(hasSubstance ||= isFunction(node) || SUBSTANCE.has(node.type)));
  return !hasSubstance;
}

/** One or two short statements under an `if` are no harder to read than a call. */
function isShortBranch(region: Region): boolean {
  const pieces = piecesOf(region);
  const work = pieces.filter(({ isHead }) => !isHead);
  const isBranch = pieces.every(({ isHead, node }) => !isHead || node.type === 'IfStatement');
  return (
    region.shape.kind !== 'expression' &&
    isBranch &&
    pieces.length <= 3 &&
    work.length <= 2 &&
    work.every(({ lines }) => lines === 1)
  );
}

function holdsOnlyLiterals({ nodes, source, range }: Region): boolean {
  const isLiteral = (node: Node): boolean =>
    node.type === 'VariableDeclaration'
      ? node.declarations.every(({ init }) => isInert(init))
      : isInert(node);
  return nodes.every(isLiteral) && codeLines(source, range) <= FEW_LINES;
}

function onlyRelays({ nodes, inputs }: Region): boolean {
  let size = 0;
  for (const root of nodes) walk(root, () => ++size);
  return inputs.length >= 3 && size < NODES_PER_INPUT * inputs.length;
}

function holdsFunction({ defs }: Variable): boolean {
  return defs.some(
    ({ node, type }) => type === 'FunctionName' || ('init' in node && node.init && isFunction(node.init)),
  );
}

/** `let count = 0` at the end of a helper belongs to the code after it. */
function strandedDeclarations({ outputs, range }: Region): number {
  return outputs.filter((output) => {
    const isUsed = output.references.some(
      ({ identifier, init }) => !init && contains(range, identifier.range),
    );
    const declarator = declaratorOf(output);
    return !isUsed && declarator !== undefined && isInert(declarator.init);
  }).length;
}

function isEmptyCollection(init: Node | null | undefined): boolean {
  if (init?.type === 'NewExpression') return init.arguments.length === 0;
  return (
    (init?.type === 'ArrayExpression' && init.elements.length === 0) ||
    (init?.type === 'ObjectExpression' && init.properties.length === 0)
  );
}

function changedInputs(region: Region): Variable[] {
  const changed = effectsOf(region).changes.map(({ node }) => region.scopes.variableOf(rootOf(node)));
  return region.inputs.filter((input) => changed.includes(input));
}

/** A collection that nothing has used yet, and that nothing but this code fills, in one go. */
function isFilledHereAlone(input: Variable, { range, first }: Region): boolean {
  const declarator = declaratorOf(input);
  const isUsedBefore = input.references.some(
    ({ identifier, init }) => !init && identifier.range[0] < range[0],
  );
  return isEmptyCollection(declarator?.init) && !isUsedBefore && declarator?.parent.parent === first.parent;
}

function outputTraits(region: Region): TraitCounts {
  const { outputs, inputs, roles, first, source, shape } = region;
  const reassigned = roles.filter((role) => role.output && !role.declaredInside).length;
  const isUnpacked = outputs.length > 1 && (reassigned > 0 || !styleOf(source).modern);
  const changed = changedInputs(region);
  const declares =
    isUnpacked ||
    outputs.length > reassigned ||
    !(
      shape.kind === 'plain' ||
      shape.kind === 'tail' ||
      shape.kind === 'flag' ||
      shape.kind === 'expression'
    );
  return {
    'loose-outputs': outputs.length > 2 || (outputs.length === 2 && shape.kind !== 'plain'),
    'reassigned-outputs': isUnpacked,
    'assigned-result': reassigned,
    'round-trip': outputs.filter((output) => inputs.includes(output)).length,
    'hidden-write': outputs.length > 0 && changed.some((input) => !outputs.includes(input)),
    'empty-collection-passed': inputs.some((input) => isFilledHereAlone(input, region)),
    'stranded-declaration': strandedDeclarations(region),
    'incidental-output': outputs.length > 0 && shareForOutputs(region) < LEAST_SHARE_FOR_OUTPUTS,
    'declaration-in-case': first.parent?.type === 'SwitchCase' && declares,
    'makes-closures': outputs.some(holdsFunction),
  };
}

function exitTraits(region: Region): TraitCounts {
  const { shape, outputs } = region;
  switch (shape.kind) {
    case 'plain':
    case 'expression':
      return {};
    case 'tail':
      return { 'never-returns': region.leavingJumps.length === 0 };
    case 'flag':
      return { 'status-result': 1, 'status-with-effects': !isPure(region) };
    case 'optional':
      return { 'status-result': 1, 'boxed-result': outputs.length === 1 && wrapsLoneOutput(region) };
    case 'early-value':
      return { 'status-result': shape.truthy ? 1 : 2, 'status-with-effects': !isPure(region) };
    case 'signal':
    case 'boxed':
    case 'tagged':
      return { 'status-result': 1, 'boxed-result': 1 };
  }
}

export function interfaceTraits(region: Region, worthwhileLines: number): TraitCounts {
  const { inputs, outputs, source, range, nodes } = region;
  const lines = codeLines(source, range);
  const substance = lines + cognitiveComplexity(nodes);
  return {
    ...outputTraits(region),
    ...exitTraits(region),
    'many-inputs': inputs.length >= MAX_PARAMETERS - 1 && substance < LINES_PER_INPUT * inputs.length,
    'bundled-inputs': inputs.length > MAX_PARAMETERS,
    trivial: substance < worthwhileLines || isOnlyWrapped(region) || isShortBranch(region),
    'missing-line': Math.max(0, Math.max(worthwhileLines, inputs.length + 2 * outputs.length) - lines),
    'only-literals': holdsOnlyLiterals(region),
    'only-relays': onlyRelays(region),
  };
}
