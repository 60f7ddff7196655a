import type { Blocked, Candidate, Features, Refactoring, Target } from '../../engine/candidate.js';
import { isRefusal, type Snapshot } from '../../engine/contract.js';
import { featuresOf, rangesOf, worthwhileLines } from '../../engine/extraction/features.js';
import { riskOf } from '../../engine/extraction/index.js';
import { orphansVariable } from '../../engine/extraction/several.js';
import type { Home } from '../../engine/region/home.js';
import type { ExtractionRefusal } from '../../engine/region/refusals.js';
import { describeRegion, type Region } from '../../engine/region/region.js';
import { isJumpRepeated } from '../../engine/region/shape.js';
import type { Trait } from '../../engine/weights.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { contains, isFunction, rangeOf, type Node } from '../../syntax/ast.js';
import { dispatchesIn, type Arm, type Dispatch } from '../../syntax/flow/dispatch.js';
import { codeLines } from '../../syntax/lines.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { nameArms, type Cut } from './names.js';
import { openingCast, renderSplit, type Split } from './render.js';

const FEWEST_CUTS = 2;
/** An arm of fewer lines than this is no longer than its call would be. */
const FEWEST_LINES = 3;
/** An arm that has this share of the size of one that moves is its peer, and should move too. */
const PEER_SIZE = 0.7;

/** What is wrong with an arm's helper whether or not it has siblings. Its edges and its size are the dispatch's. */
const OWN_TRAITS: readonly Trait[] = [
  'inner-helper',
  'helper-among-steps',
  'passed-this',
  'passed-closure',
  'redundant-input',
  'passed-counter',
  'threaded-variable',
  'restated-directive',
  'never-returns',
  'many-inputs',
  'bundled-inputs',
  'loose-outputs',
  'reassigned-outputs',
  'round-trip',
  'status-result',
  'status-with-effects',
  'boxed-result',
  'hidden-write',
  'only-relays',
  'react-as-function',
];

function sizeOf(source: Source, { statements }: Arm): number {
  return statements.length > 0 ? codeLines(source, rangeOf(statements)) + cognitiveComplexity(statements) : 0;
}

/** A `return` or `continue` that only ends the arm stays with it, where the reader looks for it. */
function workOf({ statements }: Arm): readonly Node[] {
  const last = statements.at(-1);
  const isBare = last?.type === 'ContinueStatement' || (last?.type === 'ReturnStatement' && !last.argument);
  return isBare ? statements.slice(0, -1) : statements;
}

function isNamedAtCall({ references }: Variable, { shape, leavingJumps }: Region): boolean {
  const repeated = isJumpRepeated(shape) ? leavingJumps : [];
  return references.some(({ identifier }) => repeated.some(({ range }) => contains(range, identifier.range)));
}

function regionFor({ source, holder }: Target, arm: Arm, home?: Home): Region | ExtractionRefusal {
  const options = { outside: isFunction(holder) ? holder : undefined, home, adopt: false };
  const [cast, work] = [openingCast(source, arm), workOf(arm)];
  const rest = cast && work.length > 1 ? describeRegion(source, work.slice(1), options) : undefined;
  const variable = cast && scopesOf(source).variableOf(cast.id);
  const takesCast =
    rest &&
    !isRefusal(rest) &&
    rest.inputs.some((input) => input === variable && !isNamedAtCall(input, rest));
  return takesCast ? rest : describeRegion(source, work, options);
}

/** All arms go to one place: the class if any needs it, else the innermost place that any needs. */
function commonHome(regions: readonly Region[]): Home | undefined {
  const homes = regions.map(({ home }) => home);
  return (
    homes.find(({ kind }) => kind === 'method') ??
    homes.toSorted((a, b) => b.anchor.range[0] - a.anchor.range[0])[0]
  );
}

/** A constant that only the call uses gets braces instead. */
function declaresInCase({ first, roles }: Region): boolean {
  return first.parent?.type === 'SwitchCase' && roles.some((role) => role.output && role.declaredInside);
}

function featuresFor(
  { source, dispatch, cuts }: Split,
  names: readonly string[],
  target: Target,
  snapshot: Snapshot,
): Features {
  const each = cuts.map(({ region }, index) =>
    featuresOf(region, names[index] ?? '', target, snapshot.thresholds),
  );
  const sizes = cuts.map(({ arm }) => sizeOf(source, arm));
  // A default is one more case only where it does as much as they do.
  const isCase = (arm: Arm): boolean =>
    !arm.isDefault || sizeOf(source, arm) > PEER_SIZE * Math.min(...sizes);
  const left = dispatch.arms.filter((arm) => isCase(arm) && !cuts.some((cut) => cut.arm === arm));
  const peers = left.map((arm) => sizeOf(source, arm)).filter((size) => size >= FEWEST_LINES);
  const worthwhile = worthwhileLines(snapshot.thresholds);
  const worst = OWN_TRAITS.map((trait): [Trait, number] => [
    trait,
    Math.max(...each.map(({ traits }) => Number(traits[trait] ?? 0))),
  ]);
  const casts = cuts.filter(({ arm, region }) => arm.statements[0] !== region.first).length;
  return {
    lines: each.reduce((sum, { lines }) => sum + lines, casts),
    complexity: each.reduce((sum, { complexity }) => sum + complexity, 0),
    parts: each.flatMap(({ parts }) => parts),
    traits: {
      ...Object.fromEntries(worst),
      'declaration-in-case': cuts.some(({ region }) => declaresInCase(region)),
      'dispatcher-arm': cuts.length,
      'twin-left':
        peers.some((size) => size > PEER_SIZE * Math.min(...sizes)) ||
        // Where all arms are short, to move some parts one table into two styles.
        (peers.length > 0 && sizes.every((size) => size < 2 * worthwhile)),
      trivial: 2 * sizes.filter((size) => size < worthwhile).length > sizes.length,
    },
  };
}

function candidateFor(split: Split, target: Target, snapshot: Snapshot): Candidate {
  const { dispatch, cuts } = split;
  const slots = nameArms(dispatch, cuts, snapshot);
  const names = slots.map(({ suggested }) => suggested);
  const [first = rangeOf(dispatch.nodes), ...rest] = cuts.flatMap(({ arm, region }) => [
    rangeOf(arm.statements),
    ...rangesOf(region).slice(1),
  ]);
  return {
    kind: 'candidate',
    pattern: 'extract_method',
    ranges: [first, ...rest],
    risk: cuts.some(({ region }) => riskOf(region) === 'medium') ? 'medium' : 'low',
    features: featuresFor(split, names, target, snapshot),
    slots,
    render: (chosen, options) => renderSplit(split, chosen, snapshot, options),
  };
}

/** The sizes from which arms might move: the least that is worth a call, and each that is well above the one before. */
function cutOffs(sizes: readonly number[]): number[] {
  const sorted = sizes.filter((size) => size >= FEWEST_LINES).sort((a, b) => a - b);
  return sorted.filter((size, index) => (sorted[index - 1] ?? 0) <= PEER_SIZE * size);
}

function canMoveTogether(cuts: readonly Cut[]): boolean {
  return cuts.length >= FEWEST_CUTS && !orphansVariable(cuts.map(({ region }) => region));
}

function* splitsOf(dispatch: Dispatch, target: Target, snapshot: Snapshot): Generator<Candidate | Blocked> {
  const { source } = target;
  const arms = dispatch.arms.filter((arm) => sizeOf(source, arm) >= FEWEST_LINES && workOf(arm).length > 0);
  if (arms.length < FEWEST_CUTS) return;
  const outcomes = arms.map((arm) => ({ arm, region: regionFor(target, arm) }));
  const home = commonHome(outcomes.flatMap(({ region }) => (isRefusal(region) ? [] : [region])));
  const cuts: Cut[] = [];
  for (const { arm, region: own } of outcomes) {
    const region = isRefusal(own) || own.home.anchor === home?.anchor ? own : regionFor(target, arm, home);
    if (isRefusal(region)) yield { kind: 'blocked', range: rangeOf(arm.statements), refusal: region };
    else cuts.push({ arm, region });
  }
  for (const least of cutOffs(cuts.map(({ arm }) => sizeOf(source, arm)))) {
    const taken = cuts.filter(({ arm }) => sizeOf(source, arm) >= least);
    // What is done by default is often no peer of the cases, and has no name of its own.
    const labelled = taken.filter(({ arm }) => !arm.isDefault);
    for (const each of labelled.length < taken.length ? [labelled, taken] : [taken])
      if (canMoveTogether(each)) yield candidateFor({ source, dispatch, cuts: each }, target, snapshot);
  }
}

function* candidates(target: Target, snapshot: Snapshot): Generator<Candidate | Blocked> {
  for (const dispatch of snapshot.inPlaceOnly ? [] : dispatchesIn(target.holder)) {
    const range = rangeOf(dispatch.nodes);
    if (contains(target.range, range) && contains(range, target.only ?? range))
      yield* splitsOf(dispatch, target, snapshot);
  }
}

/** Gives each substantial arm of a dispatch a function of its own, all named by one pattern. */
export const splitDispatcher: Refactoring = {
  smells: ['long_method', 'complex_conditional'],
  addsFunction: true,
  candidates,
};
