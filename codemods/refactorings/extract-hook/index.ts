import type { Blocked, Candidate, Refactoring, Target } from '../../engine/candidate.js';
import { linesIn, rangesOf, spanOf } from '../../engine/react/cluster.js';
import { originOf, type Origin } from '../../engine/react/declare.js';
import { escapesCompiler } from '../../engine/react/project.js';
import { blocked } from '../../engine/react/refusals.js';
import { renderCluster } from '../../engine/react/render-cluster.js';
import { contains } from '../../syntax/ast.js';
import {
  clustersOf,
  stepsOf,
  withoutFirstForeignHook,
  type Cluster,
  type BodyStatement,
} from './clusters.js';
import { featuresOf, type Surroundings } from './features.js';
import { nameHook } from './names.js';
import { planOf, type HookPlan } from './plan.js';

/** A cluster of fewer lines reads better where it is. */
const MIN_LINES = 6;

function candidateOf(origin: Origin, plan: HookPlan, around: Surroundings): Candidate {
  const { name, confidence } = nameHook(origin, plan);
  return {
    kind: 'candidate',
    pattern: 'extract_hook',
    ranges: rangesOf(origin.source, plan),
    risk: 'low',
    supersedes: 'react-as-function',
    features: featuresOf(origin, plan, name, around),
    slots: [{ kind: 'function', suggested: name, confidence, range: spanOf(plan.cluster) }],
    render: ([chosen = name], options) => renderCluster(origin, plan, chosen, options),
  };
}

/** Where hooks from elsewhere cannot be gathered, the first of them stay behind. */
function planInOrder(
  origin: Origin,
  steps: readonly BodyStatement[],
  cluster: Cluster,
): ReturnType<typeof planOf> {
  const plan = planOf(origin, steps, cluster);
  const rest = plan === 'hook-order' ? withoutFirstForeignHook(origin.source, cluster) : undefined;
  return rest ? planInOrder(origin, steps, rest) : plan;
}

function* candidatesIn(origin: Origin, { only, made }: Target): Generator<Candidate | Blocked> {
  const steps = stepsOf(origin);
  for (const cluster of clustersOf(origin.source, steps)) {
    const isWanted = !only || cluster.some(({ node }) => contains(only, node.range));
    if (!isWanted || linesIn(origin.source, cluster) < MIN_LINES) continue;
    const plan = escapesCompiler(origin) ? 'escapes-compiler' : planInOrder(origin, steps, cluster);
    yield typeof plan !== 'string' && plan.kind === 'plan'
      ? candidateOf(origin, plan, { steps, made })
      : blocked(spanOf(cluster), plan);
  }
}

/** Makes a custom hook of some state, effects and handlers that belong together. */
export const extractHooks: Refactoring = {
  smells: ['long_method'],
  candidates(target, snapshot) {
    const { source, holder, range } = target;
    const mayCallHooks = !snapshot.inPlaceOnly && /\buse[A-Z]/.test(source.text.slice(...range));
    const origin = mayCallHooks ? originOf(source, snapshot, holder) : undefined;
    return origin && !origin.holder.async && !origin.holder.generator ? candidatesIn(origin, target) : [];
  },
};
