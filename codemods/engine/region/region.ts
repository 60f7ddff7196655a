import { contains, isFunction, type Node, type Range } from '../../syntax/ast.js';
import { flowGraphOf } from '../../syntax/flow/graph.js';
import {
  containerOf,
  destinationOf,
  destinationsAfter,
  isElseIf,
  nextSibling,
  statementsOf,
  targetOf,
  type Container,
} from '../../syntax/flow/jumps.js';
import { Passage } from '../../syntax/flow/passage.js';
import { lastName } from '../../syntax/function-name.js';
import { isHookName } from '../../syntax/pinned/index.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, startWithGuard, withComments, withoutGuardSemicolon } from '../../syntax/edit/trivia.js';
import { classHomeFor } from './class-context.js';
import { adoptDeclarations, withDeclaringCall } from './declarations.js';
import type { ModuleGraph } from '../../syntax/modules/graph.js';
import { neverThrows } from './never-throws.js';
import { hazardOf } from './hazards.js';
import { isCallersHeading } from './heading.js';
import { functionHomes, type Home } from './home.js';
import { mentionsOf, type Outline } from './mentions.js';
import { obstacleTo } from './obstacles.js';
import { refuse, type ExtractionReason, type ExtractionRefusal } from './refusals.js';
import { chooseShape, type Shape } from './shape.js';
import { needsStrictMode } from './strictness.js';
import { traitsOf } from './traits.js';
import { isAssertion } from './values.js';
import { roleOf, type Role } from './variables.js';

export const MAX_PARAMETERS = 5;
const MAX_OUTPUTS = 3;
/** Past `MAX_PARAMETERS`, up to this many values travel as one destructured object. */
const MAX_BUNDLED = 8;

/** Code that has been proved movable, and what its helper needs. */
export interface Region extends Outline {
  readonly kind: 'region';
  readonly home: Home;
  readonly shape: Shape;
  /** Every variable that the helper could not otherwise see, in the order of first use. */
  readonly roles: readonly Role[];
  readonly inputs: readonly Variable[];
  readonly outputs: readonly Variable[];
  /** Variables whose declarations move along from further up. */
  readonly adopted: readonly Variable[];
  /** Type parameters and local types that the code names. */
  readonly types: readonly Variable[];
  /** The comment above it is the caller's, and stays at the call. */
  readonly leavesHeading?: boolean;
}

export interface RegionOptions {
  /** The helper must stand outside this node. By default, outside the function that holds the code. */
  readonly outside?: Node;
  /** The one place for the helper, where the caller has chosen it. */
  readonly home?: Home;
  /** Parts that the caller will replace; the variables in them are not inputs. */
  readonly holes?: readonly Range[];
  /** Variables to hand back even though this copy of the code does not need them. */
  readonly outputs?: readonly Variable[];
  /** Treat every jump as leaving, so that copies get one shape wherever they stand. */
  readonly explicitExits?: boolean;
  /** Set to false to leave earlier declarations where they are. */
  readonly adopt?: boolean;
  /** With it, what a call does is read from the function that it calls. Without, it may do anything. */
  readonly graph?: ModuleGraph;
}

function textRangeOf(source: Source, range: Range): Range {
  return [startWithGuard(source, range[0]), withoutGuardSemicolon(source, range)[1]];
}

function outline(
  source: Source,
  nodes: readonly Node[],
  [first, last]: [Node, Node],
  options: RegionOptions,
): Outline {
  const scopes = scopesOf(source);
  const container: Container = containerOf(first);
  const range: Range = [first.range[0], last.range[1]];
  const [traits, { graph }] = [traitsOf(nodes), options];
  const areStatements = statementsOf(first.parent)?.includes(first) ?? isElseIf(first);
  const passage = areStatements
    ? new Passage(
        flowGraphOf(container, scopes),
        first,
        last,
        (call) => !!graph && neverThrows(source, call, graph),
      )
    : undefined;
  const exits = traits.jumps.filter(
    (jump) => jump.type === 'ReturnStatement' || !contains(range, targetOf(jump).range),
  );
  const returnsValue = exits.some((jump) => jump.type === 'ReturnStatement' && jump.argument);
  const equivalent =
    passage && !options.explicitExits
      ? destinationsAfter(last).filter((place) => place !== 'return' || !returnsValue)
      : [];
  const finishingJumps = exits.filter((jump) => equivalent.includes(destinationOf(jump)));
  const leavingJumps = exits.filter((jump) => !finishingJumps.includes(jump));
  const suspends = traits.awaits.length + traits.yields.length > 0;
  const textRange = areStatements ? textRangeOf(source, range) : range;
  return {
    source,
    graph,
    scopes,
    container,
    nodes,
    first,
    range,
    textRange,
    traits,
    passage,
    suspends,
    finishingJumps,
    leavingJumps,
  };
}

/** An early `return x` in the helper must name the right `x`, and see its last value. */
function canReturnAt(jump: Node, outputs: readonly Variable[], { scopes, range }: Outline): boolean {
  const around = [...ancestorsOf(jump)].filter((node) => contains(range, node.range));
  if (outputs.length > 0 && around.some((node) => node.type === 'TryStatement' && node.finalizer))
    return false;
  return outputs.every((output) => {
    const isShadowed = around.some((node) => scopes.manager.acquire(node, true)?.set.has(output.name));
    const isLexical = output.defs.some(
      ({ parent }) => parent?.type !== 'VariableDeclaration' || parent.kind !== 'var',
    );
    return !isShadowed && !(isLexical && output.identifiers.some((name) => name.range[0] > jump.range[0]));
  });
}

/** Every jump returns one input, which the code has another use for, and which nothing can change while it runs. */
function sameReturnOf(
  { source, scopes, range, container, leavingJumps }: Outline,
  inputs: readonly Variable[],
): string | undefined {
  const values = leavingJumps.map((jump) => (jump.type === 'ReturnStatement' ? jump.argument : null));
  const [variable, ...others] = new Set(
    values.map((value) => (value?.type === 'Identifier' ? scopes.variableOf(value) : undefined)),
  );
  if (!variable || others.length > 0 || !inputs.includes(variable)) return undefined;
  const isSteady = variable.references.every(
    (use) =>
      !use.isWrite() ||
      (!contains(range, use.identifier.range) && use.from.variableScope.block === container),
  );
  const isUsed = variable.references.some(
    ({ identifier }) => contains(range, identifier.range) && !values.some((value) => value === identifier),
  );
  const isBare = leavingJumps.every((jump) => commentsIn(source, jump.range).length === 0);
  return isSteady && isUsed && isBare && variable.scope.variableScope.block === container
    ? `return ${variable.name}`
    : undefined;
}

function shapeOf(
  site: Outline,
  { inputs, outputs }: Pick<Region, 'inputs' | 'outputs'>,
  { explicitExits, home }: RegionOptions,
): Shape | undefined {
  const { source, nodes, passage, finishingJumps, leavingJumps, traits, container } = site;
  const last = nodes.at(-1);
  if (!passage || !last) return { kind: 'expression' };
  if (!finishingJumps.every((jump) => canReturnAt(jump, outputs, site))) return undefined;
  const shape = chooseShape({
    source,
    statements: nodes,
    leaving: leavingJumps,
    finishes: passage.completes || finishingJumps.length > 0,
    endsFunction: !explicitExits && !nextSibling(last) && destinationsAfter(last).includes('return'),
    hasOutputs: outputs.length > 0,
    isAsync: traits.awaits.length > 0,
    // Copies that share a helper may each have a name of their own for it.
    sameReturn: home || explicitExits ? undefined : sameReturnOf(site, inputs),
  });
  const returns = shape?.kind === 'tail' || leavingJumps.some(({ type }) => type === 'ReturnStatement');
  const returnsFromModule = returns && !isFunction(container);
  return returnsFromModule ? undefined : shape;
}

function inputLimit({ source, scopes, nodes }: Outline, home: Home): number {
  // A function with a destructured parameter cannot say "use strict".
  return styleOf(source).modern && !needsStrictMode(nodes, home, scopes) ? MAX_BUNDLED : MAX_PARAMETERS;
}

function isHook({ name, references }: Variable): boolean {
  return (
    isHookName(name) &&
    references.some(
      ({ identifier: { parent } }) => parent.type === 'CallExpression' && lastName(parent) === name,
    )
  );
}

/** The statements, with the comments that go where they go. */
export function movedRange({ source, textRange, leavesHeading }: Region): Range {
  const [start, end] = withComments(source, textRange);
  return [leavesHeading ? textRange[0] : start, end];
}

function withDeclarations(
  site: Outline,
  found: Role[],
  { adopt, home }: RegionOptions,
): Pick<Region, 'roles' | 'adopted'> {
  if (adopt === false || !site.passage) return { roles: found, adopted: [] };
  const { roles, adopted } = adoptDeclarations(site.source, found, site);
  // Copies that share a helper may leave the declarations around them as they are.
  return { roles: home ? roles : withDeclaringCall(site.source, roles, site), adopted };
}

function settle(site: Outline, home: Home, options: RegionOptions): Region | ExtractionReason {
  const mentions = mentionsOf(site, home, options.holes ?? []);
  if (typeof mentions === 'string') return mentions;
  const found: Role[] = [];
  for (const variable of mentions.values) {
    const role = roleOf(variable, site, options.outputs?.includes(variable));
    if (typeof role === 'string') return role;
    found.push(role);
  }
  const { roles, adopted } = withDeclarations(site, found, options);
  const inputs = roles.filter((role) => role.input).map((role) => role.variable);
  const outputs = roles.filter((role) => role.output).map((role) => role.variable);
  if (inputs.some(isHook)) return 'hook-name';
  if (site.traits.awaits.length > 0 && outputs.some(({ name }) => name === 'then')) return 'thenable-result';
  if (outputs.some(isAssertion)) return 'type-error';
  if (outputs.length > MAX_OUTPUTS) return 'too-many-outputs';
  if (inputs.length > inputLimit(site, home)) return 'too-many-inputs';
  const shape = shapeOf(site, { inputs, outputs }, options);
  // A tagged result has a `done` of its own.
  if (!shape || (shape.kind === 'tagged' && outputs.some(({ name }) => name === 'done')))
    return 'mixed-exits';
  const leavesHeading = !options.home && isCallersHeading(site);
  return {
    ...site,
    kind: 'region',
    home,
    shape,
    roles,
    inputs,
    outputs,
    adopted,
    types: mentions.types,
    leavesHeading,
  };
}

function homesFor(site: Outline, { outside, home, holes }: RegionOptions): Home[] | ExtractionReason {
  const { source, first, container, traits } = site;
  const classHome = classHomeFor(source, first, traits);
  if (typeof classHome === 'string') return classHome;
  const isBound = traits.classBound.some(({ range }) => !holes?.some((hole) => contains(hole, range)));
  if (home) return home.kind !== 'method' && classHome && isBound ? 'needs-class' : [home];
  const homes = functionHomes(source, outside ?? (isFunction(container) ? container : first));
  if (!classHome) return traits.hooks.length > 0 ? homes.slice(0, 1) : homes;
  if (outside && contains(outside.range, classHome.anchor.range) && outside !== classHome.anchor.value)
    return traits.classBound.length > 0 ? 'needs-class' : homes;
  return [classHome];
}

/** Works out what a helper for a run of sibling statements, or for one expression, would need. */
export function describeRegion(
  source: Source,
  nodes: readonly Node[],
  options: RegionOptions = {},
): Region | ExtractionRefusal {
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (!first || !last) throw new Error('a region holds at least one node');
  const site = outline(source, nodes, [first, last], options);
  const obstacle =
    hazardOf(source, site.container, site.passage ? withComments(source, site.range) : site.range) ??
    obstacleTo(source, nodes, site, site.traits, site.textRange);
  const homes = obstacle ?? homesFor(site, options);
  if (typeof homes === 'string') return refuse(homes);
  const outcomes: (Region | ExtractionReason)[] = [];
  for (const home of homes) {
    const outcome = settle(site, home, options);
    if (typeof outcome !== 'string' && outcome.inputs.length <= MAX_PARAMETERS) return outcome;
    outcomes.push(outcome);
  }
  const best = outcomes.find((outcome) => typeof outcome !== 'string') ?? outcomes.at(-1) ?? 'module-level';
  return typeof best === 'string' ? refuse(best) : best;
}
