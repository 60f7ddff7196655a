import type { TSESTree } from '../../src/analysis/ast.js';
import { armsOf, soleIf } from './arms.js';
import { extend, type Plan } from './plan.js';
import { isObstacle, type Obstacle } from './refusals.js';
import type { Step } from './step.js';
import { liftArm } from './steps/lift.js';
import { mergeArm } from './steps/merge.js';

const MOST_COST = 1.2;

/** The step of the same kind as the last one, for a ladder that it has uncovered. */
function sequelsAt({ draft, taken }: Plan, ladder: TSESTree.IfStatement): (Step | Obstacle | undefined)[] {
  const arms = armsOf(draft.source, ladder);
  const stairs = arms.filter(({ body }) => soleIf(body));
  if (taken.at(-1)?.pattern === 'merge_conditions')
    return stairs.map(({ node }) => mergeArm(draft, ladder, node));
  const candidates = arms.length === 2 ? [...stairs, ...arms] : [];
  return candidates.map(({ node }) => liftArm(draft, ladder, node));
}

function nextStep(plan: Plan): Plan | undefined {
  const last = plan.taken.at(-1);
  const [edit, other] = last?.edits ?? [];
  if (!edit || other || last?.addedStatements !== 0 || !/^(guard|merge|flatten)/.test(last.pattern))
    return undefined;
  const end = edit.range[0] + edit.text.length;
  const ladder = plan.survey.blocks.find(
    ({ node }) => node.range[0] >= edit.range[0] && node.range[1] === end,
  )?.node;
  for (const step of ladder?.type === 'IfStatement' ? sequelsAt(plan, ladder) : []) {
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
