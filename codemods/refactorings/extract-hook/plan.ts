import type { Refusal } from '../../engine/contract.js';
import { capturesOf, isSettledAt } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { evaluationOf } from '../../engine/react/evaluation.js';
import { isEffect, onlyKeepsValue, reactHook } from '../../engine/react/hooks.js';
import type { ReactReason } from '../../engine/react/refusals.js';
import { hazardOf } from '../../engine/region/hazards.js';
import { refuse } from '../../engine/region/refusals.js';
import { traitsOf } from '../../engine/region/traits.js';
import { isFunction, type Node } from '../../syntax/ast.js';
import { isHookName } from '../../syntax/pinned/index.js';
import type { Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { outputsOf, type Cluster, type Step } from './clusters.js';

/** One new hook, proved safe. */
export interface Plan {
  readonly kind: 'plan';
  readonly cluster: Cluster;
  /** The step whose place the call takes. */
  readonly place: Step;
  /** Each with the names that stand for it in the cluster. */
  readonly inputs: ReadonlyMap<Variable, readonly Node[]>;
  readonly outputs: readonly Variable[];
  readonly types: readonly Variable[];
}

/** What a step does that other steps may notice. */
type Conduct = 'nothing' | 'computes' | 'schedules' | 'calls' | 'unknown-hook' | 'writes' | 'branches';

/** For each conduct, those that may not change places with it. The relation is symmetric. */
const CONFLICTS: Readonly<Record<Conduct, readonly Conduct[]>> = {
  nothing: ['branches'],
  computes: ['writes', 'branches'],
  schedules: ['schedules', 'unknown-hook', 'writes', 'branches'],
  calls: ['calls', 'unknown-hook', 'writes', 'branches'],
  'unknown-hook': ['schedules', 'calls', 'unknown-hook', 'writes', 'branches'],
  writes: ['computes', 'schedules', 'calls', 'unknown-hook', 'writes', 'branches'],
  branches: ['nothing', 'computes', 'schedules', 'calls', 'unknown-hook', 'writes', 'branches'],
};
const MAX_VALUES = { inputs: 8, outputs: 10 } as const;

function conductsOf(source: Source, { node, hooks }: Step): Conduct[] {
  if (isFunction(node)) return ['nothing'];
  if (node.type !== 'VariableDeclaration' && node.type !== 'ExpressionStatement') return ['branches'];
  if (node.type === 'VariableDeclaration' && node.declarations.every(({ init }) => !init || isFunction(init)))
    return ['nothing'];
  const { sideEffects, volatile, opaque } = evaluationOf(source, node);
  const ofHooks = hooks.map((call): Conduct => {
    if (onlyKeepsValue(source, call) || reactHook(source, call) === 'useContext') return 'computes';
    return isEffect(call) && reactHook(source, call) !== '' ? 'schedules' : 'unknown-hook';
  });
  if (sideEffects.length > 0) return ['writes'];
  return [...ofHooks, volatile.length + opaque.length > 0 ? 'calls' : 'computes'];
}

function commute(source: Source, a: Step, b: Step): boolean {
  const others = conductsOf(source, b);
  return !conductsOf(source, a).some((conduct) => CONFLICTS[conduct].some((each) => others.includes(each)));
}

/** Whether every step can come to `place`, past the steps between, with its variables still ahead of their uses. */
function gathersAt(source: Source, steps: readonly Step[], cluster: Cluster, place: Step): boolean {
  const at = steps.indexOf(place);
  const declared = cluster.flatMap(({ declares }) => declares);
  const isOutside = (step: Step): boolean => !cluster.includes(step);
  if (steps.slice(0, at).some((step) => isOutside(step) && declared.some((each) => step.uses.has(each))))
    return false;
  return cluster.every((member) => {
    const own = steps.indexOf(member);
    const passed = steps.slice(Math.min(own, at), Math.max(own, at)).filter(isOutside);
    return passed.every((step) => commute(source, member, step));
  });
}

/** A function that is declared further down may read what is not yet initialised, if it is called sooner. */
function isReady(source: Source, variable: Variable, cluster: Cluster, place: Step): boolean {
  const isLater = (variable.identifiers[0]?.range[0] ?? 0) > place.node.range[0];
  return isSettledAt(source, variable, place.node) && !(isLater && place !== cluster.at(-1));
}

export function planOf(
  origin: Origin,
  steps: readonly Step[],
  cluster: Cluster,
): Plan | ReactReason | Refusal {
  const { source, holder, home } = origin;
  const nodes = cluster.map(({ node }) => node);
  const hazard = nodes.map(({ range }) => hazardOf(source, holder, range)).find(Boolean);
  if (hazard) return refuse(hazard);
  const earlier = steps.filter(({ node }) => node.range[1] <= (nodes.at(-1)?.range[0] ?? 0));
  if (traitsOf(earlier.map(({ node }) => node)).jumps.some(({ type }) => type === 'ReturnStatement'))
    return refuse('conditional-hook');
  const { values: inputs, types } = capturesOf(
    source,
    home,
    nodes.map(({ range }) => range),
  );
  const outputs = outputsOf(cluster);
  if (inputs.size > MAX_VALUES.inputs || outputs.length > MAX_VALUES.outputs) return 'too-many-values';
  if ([...inputs.keys(), ...outputs].some(({ name }) => isHookName(name))) return 'bound-to-place';
  const places = cluster.filter((step) => gathersAt(source, steps, cluster, step));
  const place = places.find((step) =>
    [...inputs.keys()].every((input) => isReady(source, input, cluster, step)),
  );
  if (!place) return places.length > 0 ? 'unsettled-value' : 'hook-order';
  return { kind: 'plan', cluster, place, inputs, outputs, types };
}
