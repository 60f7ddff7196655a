import { contains, isFunction, isLoop, type Node } from '../../syntax/ast.js';
import { codeLines } from '../../syntax/lines.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { lastName } from '../../syntax/function-name.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import { isRefusal, type Snapshot } from '../../engine/contract.js';
import { leadingComments } from '../../syntax/edit/trivia.js';
import { soleDeclaration } from '../../engine/region/declarations.js';
import { describeHelper } from '../../engine/extraction/helper.js';
import { functionHomes } from '../../engine/region/home.js';
import { refuse, type ExtractionRefusal } from '../../engine/region/refusals.js';
import { describeRegion, type Region } from '../../engine/region/region.js';
import { renderCall } from '../../engine/extraction/render-call.js';
import { bestName, spellName } from '../../engine/naming/index.js';
import { costOf, inputCost, rewrapCost } from './cost.js';
import { describeHoist, innerFunctionAt } from './hoist.js';
import type { Move, Target } from './move.js';
import { listRuns, worthwhileLines } from './runs.js';

/** Code that would have helped, and why it cannot move. */
export interface Blocked {
  readonly source: Source;
  readonly nodes: readonly Node[];
  readonly refusal: ExtractionRefusal;
}

export interface Candidates {
  readonly moves: Move[];
  readonly blocked: Blocked[];
}

/** The `if`s that a call of this shape needs. */
function branchesOf({ shape }: Region): number {
  if (shape.kind === 'signal') return shape.words.size;
  return /^(plain|tail|expression)$/.test(shape.kind) ? 0 : 1;
}

function nestsIn(node: Node, parent: Node): boolean {
  if (parent.type === 'IfStatement')
    return node !== parent.test && !(node === parent.alternate && node.type === 'IfStatement');
  if (parent.type === 'ConditionalExpression') return node !== parent.test;
  return (
    node.type === 'SwitchCase' || ((isLoop(parent) || parent.type === 'CatchClause') && node === parent.body)
  );
}

function complexityGain(region: Region, { fn }: Target): number {
  if (region.container !== fn) return 0;
  const path = [region.first, ...ancestorsOf(region.first)];
  const nesting = path
    .slice(0, path.indexOf(fn))
    .filter((node) => node.parent && nestsIn(node, node.parent)).length;
  return cognitiveComplexity(region.nodes, nesting) - branchesOf(region) * (1 + nesting);
}

/** `nearby` keeps the helper beside the target, where it needs no parameters for what they both can see. */
export function extractionOf(
  target: Target,
  nodes: readonly Node[],
  context: Snapshot,
  nearby = false,
): Move | ExtractionRefusal {
  const { source, fn } = target;
  const region = describeRegion(source, nodes, {
    outside: fn,
    home: nearby ? functionHomes(source, fn).at(-1) : undefined,
  });
  if (isRefusal(region)) return region;
  const chosen = bestName(region, context);
  if (!chosen) return refuse('no-honest-name');
  const footprint = [
    region.range,
    ...region.adopted.flatMap((variable) => soleDeclaration(variable) ?? []).map(({ range }) => range),
  ];
  const callLines = renderCall(describeHelper(region, chosen.name)).split('\n').length;
  const lines = footprint.reduce((sum, range) => sum + codeLines(source, range), 0) - callLines;
  return {
    kind: 'extract',
    region,
    name: chosen.name,
    footprint,
    lines,
    complexity: complexityGain(region, target),
    cost:
      costOf(region, chosen.quality, worthwhileLines(context.thresholds.long_method)) +
      rewrapCost(region, target.helpers),
  };
}

/** A method's name must also be new among the members of its class, and of those that extend it. */
function hoistedName(region: Region, own: string, context: Snapshot): string | undefined {
  if (region.home.kind !== 'method') return own;
  const name = spellName(region, own);
  const isMember = new RegExp(`[.#]_?${own.replaceAll('$', '\\$&')}\\b`).test(region.source.text);
  const isDeclared = region.home.anchor.parent.body.some(
    (member) => 'key' in member && lastName(member.key) === name,
  );
  const isChecked = name.startsWith('#') || (isTypeScript(region.source.path) && context.types !== undefined);
  const isUnknownElsewhere = name !== own && !context.mentions?.(name);
  return !isMember && !isDeclared && (isChecked || isUnknownElsewhere) ? name : undefined;
}

export function hoistOf(target: Target, statement: Node, context: Snapshot): Move | undefined {
  const { source } = target;
  const inner = innerFunctionAt(source, statement);
  const region = inner && describeHoist(target, inner);
  const name = region && hoistedName(region, inner.variable.name, context);
  if (!region || !name) return undefined;
  // New `@param` tags cannot be worked into a comment that is there already.
  const isDocumented = leadingComments(source, statement.range[0]).length > 0 || inner.fn.params.length > 0;
  if (
    region.inputs.length > 0 &&
    isDocumented &&
    !isTypeScript(source.path) &&
    context.types?.checks(source.path)
  )
    return undefined;
  const lines = codeLines(source, statement.range);
  // Passing one inner function to another reads worse than hoisting that one first.
  const passedFunctions = region.inputs.filter(({ defs }) =>
    defs.some(
      ({ node, type }) => type === 'FunctionName' || ('init' in node && node.init && isFunction(node.init)),
    ),
  );
  const churn = 0.04 * region.inputs.length * inner.calls.length + 0.4 * passedFunctions.length;
  const cost =
    0.8 + inputCost(region.inputs.length + inner.fn.params.length) + churn + 0.1 * Math.max(0, 5 - lines);
  return {
    kind: 'hoist',
    region,
    name,
    footprint: [statement.range],
    lines,
    complexity: 0,
    cost,
  };
}

/** The lines that a helper has beyond the moved ones: its head, its closing brace and its `return`. */
function overhead({ region }: Move): number {
  const isWrapped = isTypeScript(region.source.path) && region.inputs.length > 3;
  const head = isWrapped ? 2 + region.inputs.length * (region.inputs.length > 5 ? 2 : 1) : 1;
  return head + 1 + region.adopted.length + (region.outputs.length > 0 || branchesOf(region) > 0 ? 1 : 0);
}

function fitsLimit(move: Move, limit: number): boolean {
  return codeLines(move.region.source, move.region.range) + Math.min(overhead(move), limit / 4) <= limit;
}

function movesFor(target: Target, nodes: readonly Node[], context: Snapshot): (Move | ExtractionRefusal)[] {
  const move = extractionOf(target, nodes, context);
  if (isRefusal(move) || move.region.home.kind !== 'module' || move.region.traits.hooks.length > 0)
    return [move];
  const takesFromOutside = move.region.inputs.some(
    ({ scope }) => !contains(target.fn.range, scope.block.range),
  );
  const nearby = takesFromOutside ? extractionOf(target, nodes, context, true) : undefined;
  return nearby && !isRefusal(nearby) && nearby.region.home.kind === 'closure' ? [move, nearby] : [move];
}

export function listCandidates(target: Target, context: Snapshot): Candidates {
  const limits = context.thresholds.long_method;
  const candidates: Candidates = { moves: [], blocked: [] };
  for (const nodes of listRuns(target, limits)) {
    for (const move of movesFor(target, nodes, context)) {
      if (isRefusal(move)) candidates.blocked.push({ source: target.source, nodes, refusal: move });
      else if (fitsLimit(move, limits.lines)) candidates.moves.push(move);
    }
  }
  walk(target.fn.body, (node) => {
    const move = hoistOf(target, node, context);
    if (move) candidates.moves.push(move);
  });
  return candidates;
}
