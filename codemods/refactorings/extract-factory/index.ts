import type { Candidate, Features, Refactoring } from '../../engine/candidate.js';
import { linesIn, rangesOf, spanOf } from '../../engine/react/cluster.js';
import { definitionText, originOf, type Origin } from '../../engine/react/declare.js';
import { hooksIn } from '../../engine/react/hooks.js';
import { callText, draftOf, renderCluster } from '../../engine/react/render-cluster.js';
import { linesOf } from '../../engine/react/size.js';
import { styleOf } from '../../syntax/edit/style.js';
import { codeLines } from '../../syntax/lines.js';
import { nameFactory } from './names.js';
import { clustersOf, planOf, type FactoryPlan } from './plan.js';

/** The lines that a factory should take out of the holder, and those that each value passed should add to that. */
const WORTHWHILE = { lines: 8, perValue: 1 } as const;
const FEW = { inputs: 3, outputs: 5 } as const;
/** A cluster that is this share of its holder is the holder, in all but name. */
const NEARLY_ALL = 0.8;

function featuresOf(origin: Origin, plan: FactoryPlan, name: string): Features {
  const { source, holder } = origin;
  const { cluster, inputs, outputs } = plan;
  const lines = linesIn(source, cluster) - linesOf(callText(origin, plan, name));
  const size = linesOf(definitionText(origin, draftOf(origin, plan, name)));
  const handsBackState = cluster.some(
    ({ role, declares }) => role !== 'closure' && declares.some((variable) => outputs.includes(variable)),
  );
  return {
    lines,
    complexity: 0,
    parts: [{ lines: size, complexity: 0, inputs: inputs.length, outputs: outputs.length }],
    traits: {
      'own-state': !handsBackState,
      'lone-state-user': cluster.filter(({ role }) => role === 'closure').length < 2,
      'factory-result': outputs.length - 1,
      'loose-outputs': handsBackState || outputs.length > FEW.outputs,
      'many-inputs': inputs.length > FEW.inputs,
      continuation: lines > NEARLY_ALL * codeLines(source, holder.body.range),
      trivial: lines < WORTHWHILE.lines + WORTHWHILE.perValue * (inputs.length + outputs.length),
    },
  };
}

function candidateOf(origin: Origin, plan: FactoryPlan): Candidate {
  const { name, confidence } = nameFactory(origin, plan);
  return {
    kind: 'candidate',
    pattern: 'extract_factory',
    ranges: rangesOf(origin.source, plan),
    risk: 'low',
    features: featuresOf(origin, plan, name),
    slots: [{ kind: 'function', suggested: name, confidence, range: spanOf(plan.cluster) }],
    render: ([chosen = name], options) => renderCluster(origin, plan, chosen, options),
  };
}

/** Makes a smaller factory of some variables and the closures that share them. */
export const extractFactory: Refactoring = {
  smells: ['long_method'],
  addsFunction: true,
  candidates({ source, holder }, snapshot) {
    const origin = snapshot.inPlaceOnly ? undefined : originOf(source, snapshot, holder);
    if (!origin || !styleOf(source).modern || hooksIn([origin.holder.body]).length > 0) return [];
    const plans = clustersOf(origin).flatMap((cluster) => planOf(origin, cluster) ?? []);
    return plans.map((plan) => candidateOf(origin, plan));
  },
};
