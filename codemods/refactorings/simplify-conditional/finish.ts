import type { TSESTree } from '../../syntax/ast.js';
import { armsOf, soleIf } from './arms.js';
import { extend, type Plan } from './plan.js';
import { isObstacle, type Obstacle } from './refusals.js';
import type { Step } from './step.js';
import { liftArm } from './steps/lift.js';
import { mergeArm } from './steps/merge.js';

const MOST_COST = 1.2;

/** The steps of the same kind as the last one, for a ladder that it has uncovered. */
function sequelsAt(
  { draft, taken }: Plan,
  ladder: TSESTree.IfStatement,
  start: number,
): (Step | Obstacle | undefined)[] {
  const arms = armsOf(draft.source, ladder);
  const stairs = arms.filter(({ body, node }) => soleIf(body) && node.range[0] > start);
  const pattern = taken.at(-1)?.pattern;
  const merges = stairs
    .map(({ node }) => mergeArm(draft, ladder, node))
    .filter((step) => step && 'pattern' in step && step.pattern === pattern);
  const isUncovered = pattern !== 'merge_conditions' && arms.length === 2 && ladder.range[0] > start;
  return [
    ...merges,
    ...(isUncovered ? [...stairs, ...arms] : []).map(({ node }) => liftArm(draft, ladder, node)),
  ];
}

function nextStep(plan: Plan): Plan | undefined {
  const last = plan.taken.at(-1);
  const [edit, other] = last?.edits ?? [];
  if (!edit || other || last?.addedStatements !== 0 || !/^(guard|merge|flatten)/.test(last.pattern))
    return undefined;
  const end = edit.range[0] + edit.text.length;
  const ladders = plan.survey.blocks.map(({ node }) => node).filter((node) => node.range[1] === end);
  const sequels = ladders.flatMap((node) =>
    node.type === 'IfStatement' ? sequelsAt(plan, node, edit.range[0]) : [],
  );
  for (const step of sequels) {
    if (!step || isObstacle(step) || step.cost > MOST_COST) continue;
    const rewrite = step.write();
    if (!('edits' in rewrite) || rewrite.addedStatements !== 0 || rewrite.surcharge) continue;
    return extend(plan, { ...rewrite, pattern: step.pattern }, 0);
  }
  return undefined;
}

/** A pyramid of checks that is half flattened reads worse than either form, so this goes on while that costs nothing. */
export function finishPyramid(plan: Plan): Plan {
  const next = nextStep(plan);
  const isBetter =
    next && next.survey.complexity < plan.survey.complexity && next.survey.overruns <= plan.survey.overruns;
  return isBetter ? finishPyramid(next) : plan;
}
