import { contains, type Node, type Range } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { isTopLevel } from '../../syntax/modules/origins.js';
import { isJumpRepeated } from '../../engine/region/shape.js';
import { lookUp } from '../../engine/region/mentions.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Variable } from '../../syntax/scopes.js';
import { textOf } from '../../syntax/source.js';
import { isRefusal, type Conventions, type Refusal } from '../../engine/contract.js';
import { styleOf } from '../../syntax/edit/style.js';
import {
  describeHelper,
  isCallback,
  type Helper,
  type Parameter,
  type Result,
} from '../../engine/extraction/helper.js';
import { wrapsResults } from '../../engine/extraction/protocol.js';
import { MAX_PARAMETERS, type Region } from '../../engine/region/region.js';
import { planComments, type CommentPlan } from './comments.js';
import { at, each, type Copy, type Each } from './copy.js';
import { nameHoles } from './hole-names.js';
import { argumentFor, gatherHoles, holeEdits, type Hole } from './holes.js';
import { recursionAmong, recursionEdits } from './recursion.js';
import { neverLeaves } from './stand-in-test.js';
import { refuse } from './refusals.js';
import { describeCopies, type Described } from './regions.js';
import { neutralNames, renameEdits } from './renames.js';
import type { GivenSignature } from './signature.js';
import { freeReferences } from './unify/deferred.js';
import type { Matcher } from './unify/match.js';
import type { Placement } from './placement.js';
import { dependencyEdits, lacksDependency } from '../../engine/region/hook-dependencies.js';
import { refuse as refuseExtraction } from '../../engine/region/refusals.js';
import { pinAgainstLeavingFile, type PinReason } from '../../syntax/pinned/index.js';

const MAX_CALLBACKS = 2;
/** A call whose arguments are more than this share of what it replaces hides nothing. */
const MOST_PASSED = 0.35;
/** Past `MAX_PARAMETERS`, up to this many values travel as one object. */
const MAX_BUNDLED = 7;
/** React or a styling library keeps these from a component, and `props={props}` says nothing. */
export const RESERVED_PROPS: ReadonlySet<string> = new Set(['key', 'ref', 'css', 'tw', 'props']);

/** Copies that one helper can serve, and all that is known of it but its name and types. */
export interface Merger {
  readonly copies: Each<Copy>;
  readonly placement: Placement;
  readonly matcher: Matcher;
  readonly described: Each<Described>;
  readonly regions: Each<Region>;
  /** The variables that are passed, in the order of their declarations. */
  readonly inputs: readonly Each<Variable>[];
  /** The helper is the first copy's own function. */
  readonly isReused?: boolean;
  /** The holes that become parameters, with their names. */
  readonly parameters: ReadonlyMap<Hole, string>;
  readonly typeHoles: readonly Hole[];
  /** Where each copy calls itself. */
  readonly recursion: Hole | undefined;
  readonly comments: CommentPlan;
  /** The helper is a component, and each copy becomes an element. */
  readonly isComponent?: boolean;
  readonly signature?: GivenSignature;
  /** A user has written the helper's doc comment. */
  readonly hasGivenDoc?: boolean;
  /** Variables of the first copy that a user has named. */
  readonly givenNames?: readonly string[];
}

function rank({ kind, places }: Hole): number {
  return kind === 'callback' ? 1 : -Number(places[0][0].type === 'ThisExpression');
}

function holesOf(copies: Each<Copy>, matcher: Matcher, { shape, leavingJumps }: Region): Hole[] {
  // With these shapes each caller repeats its own jump, so what differs in it is not the helper's business.
  const repeated = isJumpRepeated(shape) ? leavingJumps : [];
  const differences = matcher.differences.filter(
    ({ nodes }) => !repeated.some(({ range }) => contains(range, nodes[0].range)),
  );
  return gatherHoles(differences, copies, matcher.bindings).sort((a, b) => rank(a) - rank(b));
}

function differsTooMuch(holes: readonly Hole[], copies: Each<Copy>): boolean {
  const passed = holes.filter(({ kind }) => kind !== 'type');
  const callbacks = passed.filter(({ kind }) => kind === 'callback');
  const size = (text: string): number => text.replace(/\s+/g, '').length;
  const isBulky = (copy: Copy, index: number): boolean =>
    size(passed.map((hole) => argumentFor(hole, index, copy)).join()) >
    size(textOf(copy.source, copy)) * MOST_PASSED;
  return passed.length > MAX_PARAMETERS || callbacks.length > MAX_CALLBACKS || copies.some(isBulky);
}

function pinOnLeaving(
  copies: Each<Copy>,
  { module }: Placement,
  { differences }: Matcher,
): PinReason | undefined {
  const pins = copies.map(({ source, range }, index) => {
    const holes = differences.map(({ nodes }) => at(nodes, index).range);
    return module && pinAgainstLeavingFile(source, range, `${module.folder}/module`, holes);
  });
  return pins.find(Boolean);
}

function usesOf({ places }: Hole): Range[] {
  return places.map(([{ range }]) => range);
}

/** A function or a collection is new in every render, so a hook that depended on it would run every time. */
function canBeListed(hole: Hole, region: Region): boolean {
  const isMadeAnew =
    hole.kind === 'callback' ||
    hole.places[0].some(
      (node) => isOneOf(node.type, ['ArrayExpression', 'ObjectExpression']) || 'regex' in node,
    );
  return !isMadeAnew || !lacksDependency(region, usesOf(hole));
}

/** Whether the helper can name a callback's arguments where it calls it: the first copy may hide one there. */
function canBeCalled({ places, slots }: Hole, { scopes }: Region): boolean {
  return places.every(([first]) => slots.every(([own]) => lookUp({ scopes, first }, own.name) === own));
}

/** ES5 has no computed keys. */
function canBeWritten({ kind, places }: Hole, copies: Each<Copy>): boolean {
  const needsComputedKey = kind === 'key' && places.some(([node]) => node.parent?.type === 'Property');
  return !needsComputedKey || copies.every(({ source }) => styleOf(source).modern);
}

export function planMerger(copies: Each<Copy>, placement: Placement, matcher: Matcher): Merger | Refusal {
  if (differsTooMuch(gatherHoles(matcher.differences, copies, matcher.bindings), copies))
    return refuse('too-many-differences');
  const described = describeCopies(copies, placement, matcher);
  if (isRefusal(described)) return described;
  const regions = each(described, ({ region }) => region);
  const holes = holesOf(copies, matcher, regions[0]);
  const pin = pinOnLeaving(copies, placement, matcher);
  if (pin) return refuseExtraction(pin);
  if (holes.some((hole) => !canBeListed(hole, regions[0]))) return refuse('unstable-dependency');
  if (!holes.every((hole) => canBeCalled(hole, regions[0]) && canBeWritten(hole, copies)))
    return refuse('differing-effects');
  const position = ([{ identifiers }]: Each<Variable>): number => identifiers[0]?.range[0] ?? 0;
  const inputs = matcher.bindings.slots
    .filter(([own]) => regions[0].inputs.includes(own))
    .sort((a, b) => position(a) - position(b));
  const passed = holes.filter(({ kind }) => kind !== 'type');
  const isPositional =
    inputs.length + passed.length <= MAX_PARAMETERS + 1 && !passed.some((hole) => rank(hole) < 0);
  const recursion = isPositional ? recursionAmong(passed, copies, inputs) : undefined;
  const parameters = nameHoles(
    passed.filter((hole) => hole !== recursion),
    copies[0],
  );
  const isModern = copies.every(({ source }) => styleOf(source).modern);
  const mayBundle =
    isModern &&
    (placement.sharesThis ||
      placement.homes[0].scope.isStrict ||
      !regions[0].scopes.scopeAround(regions[0].first).isStrict);
  if (!parameters || inputs.length + parameters.size > (mayBundle ? MAX_BUNDLED : MAX_PARAMETERS))
    return refuse('too-many-differences');
  const comments = planComments(regions, matcher);
  if (!comments) return refuse('differing-directives');
  const typeHoles = holes.filter(({ kind }) => kind === 'type');
  return {
    copies,
    placement,
    matcher,
    described,
    regions,
    inputs,
    parameters,
    typeHoles,
    recursion,
    comments,
  };
}

/** A function that is there already takes its inputs one by one and in its own order, and a recursive call passes them so. */
function hasFixedSignature({ isReused, recursion }: Merger): boolean {
  return isReused === true || recursion !== undefined;
}

function parametersFor(
  merger: Merger,
  own: Helper,
  index: number,
  renamed: ReadonlyMap<Variable, string>,
): Parameter[] {
  const inputs = merger.inputs.map((slot) => {
    const variable = at(slot, index);
    const use = variable.references.find(({ identifier }) => contains(own.region.range, identifier.range));
    const typedBy =
      own.parameters.find(({ argument }) => argument === variable.name)?.typedBy ?? use?.identifier;
    const parameter = { name: renamed.get(slot[0]) ?? slot[0].name, argument: variable.name, typedBy };
    return { parameter, place: Number(!hasFixedSignature(merger) && isCallback(slot[0], merger.regions[0])) };
  });
  const holes = [...merger.parameters].map(([hole, name]) => {
    const argument = argumentFor(hole, index, at(merger.copies, index));
    const parameter = { name, argument, typedBy: at(hole.places[0], index) };
    return { parameter, place: rank(hole) };
  });
  return [...inputs, ...holes].sort((a, b) => a.place - b.place).map(({ parameter }) => parameter);
}

/** Lists only what is the same in every render of every copy: anything else would run a hook more often. */
function stableDependencies(
  { copies, regions, inputs, parameters }: Merger,
  renamed: ReadonlyMap<Variable, string>,
): Edit[] {
  const isListed = (variable: Variable, index: number): boolean =>
    dependencyEdits({ ...at(regions, index), inputs: [variable] }).length > 0;
  const isFixed = (node: Node, index: number): boolean =>
    freeReferences(at(copies, index).source, node).every(({ resolved }) => !resolved || isTopLevel(resolved));
  return dependencyEdits(
    { ...regions[0], inputs: inputs.filter((slot) => slot.every(isListed)).map(([own]) => own) },
    [...parameters]
      .filter(([{ places }]) => places[0].every(isFixed))
      .map(([hole, name]) => ({ name, uses: usesOf(hole) })),
    (variable) => renamed.get(variable) ?? variable.name,
  );
}

/** For each copy, the helper as its call sees it. The first is also the one to render the helper from. */
export function helpersFor(merger: Merger, name: string, conventions?: Conventions): Each<Helper> {
  const { regions, matcher, copies, placement } = merger;
  const drafts = each(regions, (region) => describeHelper(region, name, conventions));
  // Every call must agree with the helper.
  const maxParameters = hasFixedSignature(merger)
    ? Infinity
    : Math.max(...drafts.map((draft) => draft.maxParameters));
  const wrapped = drafts.some(wrapsResults);
  const reserved = merger.isComponent ? RESERVED_PROPS : [];
  const slots = matcher.bindings.slots.filter(([own]) => !merger.givenNames?.includes(own.name));
  const renamed = neutralNames(slots, copies[0], regions[0], merger.parameters, reserved);
  const renames = renameEdits(renamed, regions[0], [...merger.parameters.keys()]);
  const calls = merger.recursion
    ? recursionEdits(merger.recursion, name, [...merger.parameters.values()])
    : [];
  const passed = holeEdits(merger.parameters, copies);
  const replacements = [
    ...passed,
    ...renames,
    ...calls,
    ...merger.comments.edits,
    // A list of dependencies that differs is passed whole.
    ...stableDependencies(merger, renamed).filter(
      (edit) => !passed.some(({ range }) => contains(range, edit.range)),
    ),
  ];
  return each(drafts, (draft, index) => {
    const keyOf = (result: Result): string => {
      const variable = draft.region.outputs.find((output) => output.name === result.name);
      const own = variable && matcher.bindings.slotOf(index, variable)?.[0];
      return own ? (renamed.get(own) ?? own.name) : result.key;
    };
    return {
      ...draft,
      wrapped,
      maxParameters: merger.isComponent ? 0 : maxParameters,
      receiver: placement.sharesThis ? 'method' : undefined,
      parameters: parametersFor(merger, draft, index, renamed),
      results: draft.results.map((result) => ({ ...result, key: keyOf(result) })),
      replacements: index === 0 ? replacements : [],
    };
  });
}

/** The draft without the results that this copy has no use for. */
export function forCall(draft: Helper, { needs, ignoresExits }: Described): Helper {
  const isWanted = ({ name }: Result): boolean =>
    draft.region.roles.some(({ variable, declaredInside, usedOutside }) => {
      return variable.name === name && (needs.includes(variable) || (declaredInside && usedOutside));
    });
  const region: Region =
    ignoresExits || neverLeaves(draft) ? { ...draft.region, shape: { kind: 'plain' } } : draft.region;
  return { ...draft, region, results: draft.results.filter(isWanted) };
}
