import { armsOf, soleIf } from './arms.js';
import { extend, type Plan } from './plan.js';
import { isObstacle } from './refusals.js';
import { liftArm } from './steps/lift.js';

/** The ladder that the last guard has just uncovered, turned into a guard too if that takes no new jump. */
function nextGuard(plan: Plan): Plan | undefined {
  const { draft, survey, taken } = plan;
  const [edit, other] = taken.at(-1)?.edits ?? [];
  if (!edit || other || taken.at(-1)?.pattern !== 'guard_clauses' || taken.at(-1)?.addedStatements !== 0)
    return undefined;
  const end = edit.range[0] + edit.text.length;
  const ladder = survey.blocks.find(
    ({ node }) => node.range[0] > edit.range[0] && node.range[1] === end,
  )?.node;
  const arm = ladder?.type === 'IfStatement' && armsOf(draft.source, ladder).find(({ body }) => soleIf(body));
  const step = arm ? liftArm(draft, ladder, arm.node) : undefined;
  const rewrite = step && !isObstacle(step) ? step.write() : undefined;
  if (!rewrite || isObstacle(rewrite) || rewrite.addedStatements !== 0 || rewrite.surcharge) return undefined;
  return extend(plan, { ...rewrite, pattern: 'guard_clauses' }, 0);
}

/** A pyramid of checks that is only half turned into guards reads worse than either form, so this goes on to its top. */
export function finishPyramid(plan: Plan): Plan {
  const next = nextGuard(plan);
  return next &&
    next.survey.complexity < plan.survey.complexity &&
    next.survey.overruns <= plan.survey.overruns
    ? finishPyramid(next)
    : plan;
}
