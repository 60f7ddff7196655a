import { contains, isFunction, type Node } from '../../../syntax/ast.js';
import { DEFAULT_THRESHOLDS } from '../../../smells/finding.js';
import { statementsOf } from '../../../syntax/flow/jumps.js';
import { codeLines } from '../../../syntax/lines.js';
import { cognitiveComplexity } from '../../../smells/metrics/index.js';
import { ancestorsOf } from '../../../syntax/walk.js';
import { isRefusal } from '../../../engine/contract.js';
import { hasBlankLineBefore, leadingComments } from '../../../syntax/edit/trivia.js';
import { awkwardnessOf } from '../../../engine/extraction/awkwardness.js';
import { describeRegion, extractFunction, riskOf, type Region } from '../../../engine/extraction/index.js';
import { MAX_PARAMETERS } from '../../../engine/region/region.js';
import { bestName } from '../../../engine/naming/index.js';
import { isJumpOrThrow } from '../completion.js';
import { fromRefusal, obstacle, type Obstacle } from '../refusals.js';
import type { Draft, Rewrite, Step } from '../step.js';
import type { Measured } from '../survey.js';

/** What a reader has to learn about how the helper tells its caller to go on. */
const SHAPE_COST: Readonly<Record<Region['shape']['kind'], number>> = {
  plain: 0,
  expression: 0,
  tail: 0,
  flag: 0.7,
  optional: 1,
  'early-value': 1.1,
  signal: 2,
  boxed: 2.4,
  tagged: 3,
};
const OUTPUT_COST = [0, 0.2, 1.2, 2.2];
const COST = {
  step: 2,
  input: 0.28,
  bundle: 1.8,
  closure: 0.7,
  risk: 0.8,
  name: 3,
  bland: 0.6,
  roundTrip: 0.3,
  size: 0.8,
  midParagraph: 0.25,
  overrun: 4,
};

const BLAND = /^[#_]?(handle|process)/;

/** How many statements before and after the deep one may move with it. */
const REACH = { before: 3, after: 2 };

function sizeCost({ source, range, container }: Region): number {
  const lines = codeLines(source, range);
  const isMostOfIt = isFunction(container) && lines > 0.8 * codeLines(source, container.range);
  return lines <= 3 || isMostOfIt ? COST.size : 0;
}

function overrunCost({ source, context }: Draft, { nodes, range }: Region): number {
  const most = context.thresholds.long_method;
  const isTooBig = codeLines(source, range) + 2 > most.lines || cognitiveComplexity(nodes) > most.complexity;
  return isTooBig ? COST.overrun : 0;
}

export function interfaceCost({ inputs, outputs, home, shape }: Region): number {
  const parameters =
    COST.input * Math.max(0, inputs.length - 1) + (inputs.length > MAX_PARAMETERS ? COST.bundle : 0);
  return (
    parameters +
    COST.roundTrip * outputs.filter((output) => inputs.includes(output)).length +
    (OUTPUT_COST[outputs.length] ?? 0) +
    SHAPE_COST[shape.kind] +
    (home.kind === 'closure' ? COST.closure : 0)
  );
}

/** A nest is easier to read than a helper that costs more. A project that allows less depth accepts more. */
function mostForAHelper({ context }: Draft): number {
  const stricter =
    DEFAULT_THRESHOLDS.complex_conditional.nesting_depth -
    context.thresholds.complex_conditional.nesting_depth;
  return 7.2 + 3 * Math.max(0, stricter);
}

function writeHelper({ context }: Draft, region: Region): Rewrite | Obstacle {
  const extraction = extractFunction(region, context);
  if (isRefusal(extraction)) return fromRefusal(extraction, region.first);
  return { edits: extraction.edits, names: [extraction.name], risk: extraction.risk };
}

/** Describing a region is cheap and typing it is not, so its true cost is worked out before it is written. */
function appraise(draft: Draft, nodes: readonly Node[], step: Step): Step | Obstacle {
  const region = describeRegion(draft.source, nodes);
  if (isRefusal(region)) return fromRefusal(region, nodes[0] ?? draft.source.program);
  const name = bestName(region, draft.context);
  if (!name) return obstacle('no-honest-name', region.first);
  const risk = riskOf(region) === 'low' ? 0 : COST.risk;
  const cost =
    step.cost +
    interfaceCost(region) +
    sizeCost(region) +
    awkwardnessOf(region) +
    COST.name * (1 - name.quality) +
    (BLAND.test(name.name) ? COST.bland : 0) +
    risk;
  if (cost > mostForAHelper(draft)) return obstacle('no-worthwhile-split', region.first);
  return { ...step, cost: cost + overrunCost(draft, region), write: () => writeHelper(draft, region) };
}

function runsAround(list: readonly Node[], index: number): [start: number, end: number][] {
  const last = list.at(-1);
  const beforeJump = last && isJumpOrThrow(last) ? list.length - 1 : list.length;
  const starts = new Set([
    0,
    ...Array.from({ length: REACH.before + 1 }, (_, back) => Math.max(0, index - back)),
  ]);
  const near = Array.from({ length: REACH.after + 1 }, (_, on) => Math.min(list.length, index + 1 + on));
  const ends = new Set([...near, Math.max(index + 1, beforeJump), list.length]);
  return [...starts].flatMap((start) => [...ends].map((end): [number, number] => [start, end]));
}

function stepsAround(draft: Draft, statement: Node, levels: number): Step[] {
  const { source } = draft;
  const list = statementsOf(statement.parent) ?? [];
  const startsParagraph = (node: Node | undefined): boolean =>
    !node ||
    node === list[0] ||
    isJumpOrThrow(node) ||
    hasBlankLineBefore(source, node.range[0]) ||
    leadingComments(source, node.range[0]).length > 0;
  return runsAround(list, list.indexOf(statement)).map(([start, end]) => {
    const nodes = list.slice(start, end);
    const loose = [list[start], list[end]].filter((node) => !startsParagraph(node)).length;
    const range = [nodes[0]?.range[0] ?? 0, nodes.at(-1)?.range[1] ?? 0] as const;
    const cost = COST.step + COST.midParagraph * loose;
    const step: Step = {
      pattern: 'extract_method',
      cost,
      relief: { range, levels },
      write: () => appraise(draft, nodes, step),
    };
    return step;
  });
}

/** Moves a run of statements that holds the deep block into a function, where its depth starts again from nothing. */
export function extractBlocks(draft: Draft, blocks: readonly Measured[], deep: Node): Step[] {
  const statements = [deep, ...ancestorsOf(deep)].filter((node) => statementsOf(node.parent)?.includes(node));
  return statements.flatMap((statement) => {
    const around = blocks.filter(({ node }) => node !== statement && contains(node.range, statement.range));
    return around.length > 0 ? stepsAround(draft, statement, around.length) : [];
  });
}
