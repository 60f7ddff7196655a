import type { Refusal } from '../../engine/contract.js';
import { isUsable } from '../../engine/naming/fresh.js';
import {
  capturesOf,
  isSettledAt,
  isWithin,
  leavesJsxFactory,
  variableNamesIn,
} from '../../engine/react/captures.js';
import { inputOf, outputsOf, type ClusterPlan, type Input } from '../../engine/react/cluster.js';
import type { Origin } from '../../engine/react/declare.js';
import { isEffectFree } from '../../engine/react/effect-free.js';
import { evaluationOf, type SideEffect } from '../../engine/react/evaluation.js';
import {
  isEffect,
  isStable,
  listStable,
  reactHook,
  SERVICE_HOOKS,
  type HookCall,
} from '../../engine/react/hooks.js';
import { inReachOf, isInReach } from '../../engine/react/in-reach.js';
import { filesOf, rendersWithReact } from '../../engine/react/project.js';
import type { ReactReason } from '../../engine/react/refusals.js';
import { hazardOf } from '../../engine/region/hazards.js';
import { refuse } from '../../engine/region/refusals.js';
import { isFunction, type Node } from '../../syntax/ast.js';
import { runsFrom } from '../../syntax/flow/closures.js';
import { isComponent, lastName } from '../../syntax/function-name.js';
import { isHookName, pinAgainstReplacing } from '../../syntax/pinned/index.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import type { Cluster, BodyStatement } from './clusters.js';

export type HookPlan = ClusterPlan<BodyStatement>;

/** What a step does that other steps may notice. */
type Conduct =
  'nothing' | 'computes' | 'schedules' | 'uses-ref' | 'calls' | 'unknown-hook' | 'writes' | 'branches';

/** For each conduct, those before it in this list, or itself, with which it may not change places. */
const CONFLICTS: Readonly<Record<Conduct, readonly Conduct[]>> = {
  nothing: [],
  computes: [],
  schedules: ['schedules'],
  'uses-ref': [],
  calls: ['uses-ref', 'calls'],
  'unknown-hook': ['schedules', 'uses-ref', 'calls', 'unknown-hook'],
  writes: ['computes', 'schedules', 'uses-ref', 'calls', 'unknown-hook', 'writes'],
  branches: ['nothing', 'computes', 'schedules', 'uses-ref', 'calls', 'unknown-hook', 'writes', 'branches'],
};
const MAX_VALUES = { inputs: 10, outputs: 12 } as const;

function conductsOf({ source, snapshot }: Origin, { node, hooks }: BodyStatement): Conduct[] {
  if (isFunction(node)) return ['nothing'];
  if (node.type !== 'VariableDeclaration' && node.type !== 'ExpressionStatement') return ['branches'];
  if (node.type === 'VariableDeclaration' && node.declarations.every(({ init }) => !init || isFunction(init)))
    return ['nothing'];
  const { sideEffects, volatile, opaque } = evaluationOf(source, node);
  const ofHooks = hooks.map((call): Conduct => {
    if (isEffectFree(filesOf(snapshot), source, call)) return 'computes';
    return isEffect(call) && reactHook(source, call) !== '' ? 'schedules' : 'unknown-hook';
  });
  const isOwnRef = (variable: Variable | undefined): boolean =>
    variable !== undefined && isStable(source, variable);
  if (!sideEffects.every(({ variable }) => isOwnRef(variable))) return ['writes'];
  const readsOwnRef = (read: Node): boolean =>
    read.type === 'MemberExpression' &&
    isWithin([node.range], read) &&
    isOwnRef(scopesOf(source).variableOf(read.object));
  if (opaque.length > 0 || !volatile.every(readsOwnRef)) return [...ofHooks, 'calls'];
  return [...ofHooks, volatile.length > 0 ? 'uses-ref' : 'computes'];
}

/** Whether the step only makes functions for later. */
function onlyDefers(origin: Origin, step: BodyStatement): boolean {
  const defers = (call: HookCall): boolean =>
    isEffect(call) || reactHook(origin.source, call) === 'useCallback';
  return step.hooks.length > 0 ? step.hooks.every(defers) : conductsOf(origin, step).includes('nothing');
}

/** A ref is also read without `.current`: by a pattern, a function that is given it, or another name for its value. */
function mayRead(
  origin: Origin,
  steps: readonly BodyStatement[],
  reader: BodyStatement,
  writer: BodyStatement,
): boolean {
  const { sideEffects } = evaluationOf(origin.source, writer.node);
  const isReached = ({ variable }: SideEffect): boolean =>
    variable !== undefined && reachedFrom([...reader.uses], steps).includes(variable);
  return sideEffects.some(isReached) && !onlyDefers(origin, reader);
}

function commute(
  origin: Origin,
  steps: readonly BodyStatement[],
  a: BodyStatement,
  b: BodyStatement,
): boolean {
  if (mayRead(origin, steps, a, b) || mayRead(origin, steps, b, a)) return false;
  const [own, others] = [conductsOf(origin, a), conductsOf(origin, b)];
  const clash = (left: readonly Conduct[], right: readonly Conduct[]): boolean =>
    left.some((conduct) => CONFLICTS[conduct].some((each) => right.includes(each)));
  const sharesRef =
    own.includes('uses-ref') &&
    others.includes('uses-ref') &&
    [...a.uses].some((variable) => b.uses.has(variable) && isStable(origin.source, variable));
  return !sharesRef && !clash(own, others) && !clash(others, own);
}

/** Whether a function that stays behind may read the variable before the call at `place` has given it. */
function isNeededSooner(source: Source, variable: Variable, cluster: Cluster, place: BodyStatement): boolean {
  const ranges = cluster.map(({ node }) => node.range);
  return variable.references.some(({ identifier }) => {
    if (isWithin(ranges, identifier)) return false;
    const from = runsFrom(identifier, variable, scopesOf(source));
    return from < place.node.range[0] || ranges.some(([start, end]) => start <= from && from < end);
  });
}

/** These variables, and all that their declarations among `steps` use. */
function reachedFrom(variables: readonly Variable[], steps: readonly BodyStatement[]): Variable[] {
  const reached = new Set(variables);
  for (const variable of reached)
    for (const used of steps.find(({ declares }) => declares.includes(variable))?.uses ?? [])
      reached.add(used);
  return [...reached];
}

/** Whether every step can come to `place`, past the steps between, with its variables still ahead of their uses. */
function gathersAt(
  origin: Origin,
  steps: readonly BodyStatement[],
  cluster: Cluster,
  place: BodyStatement,
): boolean {
  const at = steps.indexOf(place);
  const declared = cluster.flatMap(({ declares }) => declares);
  const isOutside = (step: BodyStatement): boolean => !cluster.includes(step);
  if (steps.slice(0, at).some((step) => isOutside(step) && declared.some((each) => step.uses.has(each))))
    return false;
  if (declared.some((variable) => isNeededSooner(origin.source, variable, cluster, place))) return false;
  return cluster.every((member) => {
    const own = steps.indexOf(member);
    const passed = steps.slice(Math.min(own, at), Math.max(own, at)).filter(isOutside);
    return passed.every((step) => commute(origin, steps, member, step));
  });
}

/** A function that is declared further down may read what is not yet initialised, if it is called sooner. */
function isReady(source: Source, variable: Variable, cluster: Cluster, place: BodyStatement): boolean {
  const isLater = (variable.identifiers[0]?.range[0] ?? 0) > place.node.range[0];
  return isSettledAt(source, variable, place.node) && !(isLater && place !== cluster.at(-1));
}

/** The props that the cluster reads by name. React's never change, so the call may read them sooner. */
function propsRead(
  { source, snapshot, holder }: Origin,
  taken: ReadonlySet<string>,
  { variable, uses }: Input,
): Input[] | undefined {
  const reads = uses.flatMap(({ parent }) =>
    parent?.type === 'MemberExpression' && !parent.computed && !parent.optional ? [parent] : [],
  );
  const isProps =
    isComponent(holder) && variable.identifiers[0] === holder.params[0] && rendersWithReact(source, snapshot);
  if (!isProps || reads.length < uses.length || reads.some(({ range }) => pinAgainstReplacing(source, range)))
    return undefined;
  const names = [...new Set(reads.map((read) => lastName(read) ?? ''))];
  if (names.some((name) => taken.has(name) || !isUsable(name))) return undefined;
  return names.map((name) => ({
    name,
    argument: `${variable.name}.${name}`,
    variable,
    uses: reads.filter((read) => lastName(read) === name),
  }));
}

/** A parameter is `onSave` by custom where its value is `handleSave`, unless a dependency list is to gain that name. */
function asCallback(origin: Origin, cluster: Cluster, taken: ReadonlySet<string>, input: Input): Input {
  const name = input.name.replace(/^handle(?=[A-Z])/, 'on');
  const calls = cluster.flatMap(({ hooks }) => hooks);
  const isKept =
    name === input.name || taken.has(name) || listStable(origin, calls, [input.variable]).length > 0;
  return isKept ? input : { ...input, name };
}

export function planOf(
  origin: Origin,
  steps: readonly BodyStatement[],
  cluster: Cluster,
): HookPlan | ReactReason | Refusal {
  const { source, holder, home } = origin;
  const nodes = cluster.map(({ node }) => node);
  const hazard = nodes.map(({ range }) => hazardOf(source, holder, range)).find(Boolean);
  if (hazard) return refuse(hazard);
  if (nodes.some((node) => leavesJsxFactory(source, home, node))) return 'bound-to-place';
  const ranges = nodes.map(({ range }) => range);
  const { values, types } = capturesOf(source, home, ranges);
  const inReach = inReachOf(origin, values.keys(), ranges, (hook) => SERVICE_HOOKS.has(hook));
  const taken = new Set([...home.scope.set.keys(), ...variableNamesIn(source, ranges)]);
  const inputs = [...values]
    .filter(([variable]) => !isInReach(inReach, variable))
    .map(inputOf)
    .flatMap((input) => propsRead(origin, taken, input) ?? asCallback(origin, cluster, taken, input));
  if (new Set(inputs.map(({ name }) => name)).size < inputs.length) return 'bound-to-place';
  const outputs = outputsOf(cluster);
  if (inputs.length > MAX_VALUES.inputs || outputs.length > MAX_VALUES.outputs) return 'too-many-values';
  if ([...inputs, ...outputs].some(({ name }) => isHookName(name))) return 'bound-to-place';
  const places = cluster.filter((step) => gathersAt(origin, steps, cluster, step));
  const needed = [...inputs.map(({ variable }) => variable), ...inReach.recalled.keys()];
  const staying = steps.filter((step) => !cluster.includes(step));
  const reached = reachedFrom(needed, staying);
  // An input that is a function may be called at once, and then reads what it names.
  const passesNeeded = (step: BodyStatement): boolean =>
    steps
      .slice(steps.indexOf(step), steps.indexOf(cluster.at(-1) ?? step))
      .some((each) => staying.includes(each) && each.declares.some((variable) => reached.includes(variable)));
  const place = places.find(
    (step) => !passesNeeded(step) && needed.every((input) => isReady(source, input, cluster, step)),
  );
  if (!place) return places.length > 0 ? 'unsettled-value' : 'hook-order';
  return { ...inReach, kind: 'plan', cluster, place, inputs, outputs, types };
}
