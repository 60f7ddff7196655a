import { capturesOf, isReassigned, isSettledAt, isWithin, usesOf } from '../../engine/react/captures.js';
import {
  distinct,
  grown,
  inputOf,
  memberOf,
  outputsOf,
  usesAny,
  type ClusterPlan,
  type Member,
} from '../../engine/react/cluster.js';
import type { Origin } from '../../engine/react/declare.js';
import { canLiftOut } from '../../engine/region/declarations.js';
import { hazardOf } from '../../engine/region/hazards.js';
import { isVisibleAt } from '../../engine/region/home.js';
import { jsxFactoriesFor } from '../../engine/region/mentions.js';
import { needsStrictMode } from '../../engine/region/strictness.js';
import { traitsOf } from '../../engine/region/traits.js';
import { isAssertion, isInert } from '../../engine/region/values.js';
import { isFunction, type Node } from '../../syntax/ast.js';
import { runsFrom } from '../../syntax/flow/closures.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { unwrap } from '../../syntax/paths.js';
import { isHookName } from '../../syntax/pinned/index.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';

/** `state` is a variable that closures change, or a collection that they fill. */
export interface Declaration extends Member {
  readonly role: 'closure' | 'state' | 'constant';
}

export type Cluster = readonly Declaration[];
export type FactoryPlan = ClusterPlan<Declaration>;

const MAX_VALUES = { inputs: 8, outputs: 10 } as const;

/** Only a declaration that does nothing when it is reached may change places with any other statement. */
function roleOf({ node, declares }: Member): Declaration['role'] | undefined {
  if (node.type === 'FunctionDeclaration') return declares.some(isReassigned) ? undefined : 'closure';
  if (node.type !== 'VariableDeclaration' || (node.kind !== 'let' && node.kind !== 'const')) return undefined;
  if (node.declarations.some(({ id }) => id.type !== 'Identifier')) return undefined;
  const values = node.declarations.map(({ init }) => init && unwrap(init));
  if (!values.every((value) => isInert(value) || (value && isFunction(value)))) return undefined;
  if (declares.some(isReassigned)) return 'state';
  if (values.every((value) => value && isFunction(value))) return 'closure';
  return values.some(isCollection) ? 'state' : 'constant';
}

function isCollection(value: Node | null): boolean {
  return ['ArrayExpression', 'NewExpression', 'ObjectExpression'].includes(value?.type ?? '');
}

function isPortable({ source, holder, home }: Origin, { node, declares }: Member): boolean {
  const { this: selves, classBound, newTarget, superCalls } = traitsOf([node]);
  if (selves.length + classBound.length + newTarget.length + superCalls.length > 0) return false;
  if (declares.some(({ defs }) => defs.length > 1) || needsStrictMode([node], home, scopesOf(source)))
    return false;
  return canLiftOut(source, node) && !hazardOf(source, holder, node.range);
}

/** Each piece of state with the closures that use it, the state that those use, and what only they need. */
export function clustersOf(origin: Origin): Cluster[] {
  const members = (statementsOf(origin.holder.body) ?? []).map((node) => memberOf(origin.source, node));
  const movable = members.flatMap((member) => {
    const role = roleOf(member);
    return role && isPortable(origin, member) ? [{ ...member, role }] : [];
  });
  const isStateOf = (state: Declaration, user: Declaration): boolean =>
    state.role === 'state' && usesAny(user, state.declares);
  const servesOnly = (helper: Declaration, cluster: Cluster): boolean => {
    const users = members.filter((member) => usesAny(member, helper.declares));
    return users.length > 0 && users.every((user) => cluster.some(({ node }) => node === user.node));
  };
  const belongs = (next: Declaration, cluster: Cluster): boolean =>
    servesOnly(next, cluster) ||
    cluster.some(
      (member) => isStateOf(member, next) || (next.declares.some(isReassigned) && isStateOf(next, member)),
    );
  const seeds = movable.filter(({ role }) => role === 'state');
  return distinct(seeds.map((seed) => grown(movable, [seed], belongs))).filter((cluster) =>
    cluster.some(({ role }) => role === 'closure'),
  );
}

/** The call needs its inputs to have their last values, and must come before anything that may use its results. */
export function planOf({ source, home }: Origin, cluster: Cluster): FactoryPlan | undefined {
  const ranges = cluster.map(({ node }) => node.range);
  const { values: inputs, types } = capturesOf(source, home, ranges);
  const outputs = outputsOf(cluster);
  if (inputs.size > MAX_VALUES.inputs || outputs.length > MAX_VALUES.outputs) return undefined;
  if (outputs.length === 0 || outputs.some(isReassigned) || outputs.some(isAssertion)) return undefined;
  const factories = cluster.flatMap(({ node }) =>
    jsxFactoriesFor({ scopes: scopesOf(source), first: node, traits: traitsOf([node]) }),
  );
  if (factories.some((factory) => !isVisibleAt(home, factory) && !inputs.has(factory))) return undefined;
  if ([...inputs.keys(), ...outputs].some(({ name }) => isHookName(name))) return undefined;
  const neededFrom = (output: Variable): number[] =>
    usesOf(output)
      .filter((use) => !isWithin(ranges, use))
      .map((use) => runsFrom(use, output, scopesOf(source)));
  const firstNeeded = Math.min(...outputs.flatMap(neededFrom));
  const place = cluster.find(
    ({ node }) =>
      node.range[1] <= firstNeeded && [...inputs.keys()].every((input) => isSettledAt(source, input, node)),
  );
  return (
    place && {
      kind: 'plan',
      cluster,
      place,
      inputs: [...inputs].map(inputOf),
      outputs,
      types,
      lifted: new Map(),
      recalled: new Map(),
    }
  );
}
