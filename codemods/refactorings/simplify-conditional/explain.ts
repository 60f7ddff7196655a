import type { Node } from '../../syntax/ast.js';
import { spanOf } from '../../smells/finding.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import type { Refusal } from '../../engine/contract.js';
import { spell } from './condition/style.js';
import { partsOf } from './parts.js';
import type { Plan } from './plan.js';
import { obstacle, type Obstacle } from './refusals.js';
import type { Encounter } from './search.js';
import type { Draft } from './step.js';
import { over, workLeft, type Survey } from './survey.js';
import { tangleOf } from './tangle.js';

const MOST_STEPS = 4;

/** Obstacles that other steps usually get round, so that they are seldom the real reason. The most telling first. */
const COMMONPLACE = ['code-follows', 'evaluation-order', 'unusual-layout'];

function linesOf(source: Source, node: Node): string {
  const { startLine, endLine } = spanOf(source, node.range);
  return startLine === endLine ? `line ${startLine}` : `lines ${startLine}-${endLine}`;
}

function stepsForDepth({ source, context }: Draft, { blocks }: Survey): string[] {
  const limit = context.thresholds.complex_conditional.nesting_depth;
  const tooDeep = blocks.filter(({ value }) => value === limit + 1).map(({ node }) => node);
  const parents = tooDeep.map(
    (node) => [...ancestorsOf(node)].find((outer) => blocks.some((block) => block.node === outer)) ?? node,
  );
  return [...new Set(parents)].map(
    (node) =>
      `Move ${linesOf(source, node)} into a function named after what they do, and flatten it with guard clauses.`,
  );
}

function stepsForOperators({ source, context, style }: Draft, { tests }: Survey): string[] {
  return over(tests, context.thresholds.complex_conditional.boolean_operators).flatMap(({ node }) => {
    const tangle = tangleOf(source, node);
    if (!tangle) return [];
    const [best] = partsOf(tangle.condition, node, false).sort((a, b) => a.penalty - b.penalty);
    const example = best ? `, such as \`${spell(style, best.words)}\`` : '';
    return [
      `Give the parts of the condition on ${linesOf(source, tangle.test)} names that say what they mean${example}.`,
    ];
  });
}

/** What most often stood in the way of the plans that came nearest to the goal. */
function mainObstacle(start: Plan, met: readonly Encounter[]): Obstacle | undefined {
  const limits = start.draft.context.thresholds.complex_conditional;
  const least = met.reduce((left, { plan }) => Math.min(left, workLeft(plan.survey, limits)), Infinity);
  const nearest = met.filter(({ plan }) => workLeft(plan.survey, limits) === least);
  const weights = new Map<string, number>();
  for (const { reason } of nearest.map((each) => each.obstacle)) {
    weights.set(
      reason,
      COMMONPLACE.includes(reason) ? -COMMONPLACE.indexOf(reason) : (weights.get(reason) ?? 0) + 1,
    );
  }
  const [main] = nearest.sort(
    (a, b) => (weights.get(b.obstacle.reason) ?? 0) - (weights.get(a.obstacle.reason) ?? 0),
  );
  // Only the file as it stands has lines that mean anything to the user.
  return main && (main.plan === start ? main.obstacle : { ...main.obstacle, node: nestOf(start) });
}

function nestOf({ survey, draft }: Plan): Node {
  return survey.blocks[0]?.node ?? survey.tests[0]?.node ?? draft.source.program;
}

/** `wouldGrow` says that there were plans, but each made a function too big. */
export function explain(start: Plan, met: readonly Encounter[], wouldGrow: boolean): Refusal {
  const { draft, survey } = start;
  const found = wouldGrow ? obstacle('grows-function', nestOf(start)) : mainObstacle(start, met);
  const { reason, cause, remedy, node } = found ?? obstacle('too-intricate', nestOf(start));
  const steps = [...stepsForDepth(draft, survey), ...stepsForOperators(draft, survey)].slice(0, MOST_STEPS);
  return {
    kind: 'refusal',
    reason,
    message: `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`,
    steps: [`${remedy} (${linesOf(draft.source, node)}).`, ...steps],
  };
}
