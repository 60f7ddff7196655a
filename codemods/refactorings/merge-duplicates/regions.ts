import type { Range } from '../../syntax/ast.js';
import type { Variable } from '../../syntax/scopes.js';
import { isRefusal, type Refusal } from '../../engine/contract.js';
import { orphansVariable } from '../../engine/extraction/several.js';
import { soleDeclaration } from '../../engine/region/declarations.js';
import { describeRegion, type Region } from '../../engine/region/region.js';
import { agree, allOf, at, each, type Copy, type Each } from './copy.js';
import { refuse } from './refusals.js';
import type { Matcher } from './unify/match.js';
import type { Placement } from './placement.js';

/** One copy as the extraction engine sees it, when it hands back all that any of the copies needs. */
export interface Described {
  readonly region: Region;
  /** The outputs that this copy needs. */
  readonly needs: readonly Variable[];
  /** True when the helper says whether it left early, and here that makes no difference. */
  readonly ignoresExits?: boolean;
}

interface Overrides {
  readonly outputs?: readonly Each<Variable>[];
  readonly explicitExits?: boolean;
  readonly adopt?: boolean;
}

function describeAll(
  copies: Each<Copy>,
  placement: Placement,
  matcher: Matcher,
  overrides: Overrides,
): Each<Region> | Refusal {
  const outcomes = each(copies, ({ source, nodes }, index) => {
    const holes: Range[] = matcher.differences.map((difference) => at(difference.nodes, index).range);
    const outputs = overrides.outputs?.map((slot) => at(slot, index));
    return describeRegion(source, nodes, {
      adopt: false,
      ...overrides,
      home: at(placement.homes, index),
      holes,
      outputs,
    });
  });
  return (
    allOf(outcomes.map((outcome) => (isRefusal(outcome) ? undefined : outcome))) ??
    outcomes.find((outcome) => isRefusal(outcome)) ??
    refuse('differing-flow')
  );
}

/** What a caller relies on: the shape, and which jumps come to which end. */
function protocolOf({ shape, traits, finishingJumps, leavingJumps }: Region): string {
  const detail = shape.kind === 'signal' ? [...shape.words.values()] : [];
  const jumps = traits.jumps.map(
    (jump) => Number(finishingJumps.includes(jump)) + 2 * Number(leavingJumps.includes(jump)),
  );
  return [shape.kind, ...detail, ...jumps, traits.awaits.length > 0].join();
}

/** Every copy tests the helper's result in the way that suits all of them. */
function withOneShape(regions: Each<Region>): Each<Region> {
  const [{ shape: first }] = regions;
  const truthy = regions.every(({ shape }) => shape.kind === 'early-value' && shape.truthy);
  return each(regions, (region): Region => {
    const { shape } = region;
    if (shape.kind === 'flag' && first.kind === 'flag')
      return { ...region, shape: { ...shape, jumpsOn: first.jumpsOn } };
    return shape.kind === 'early-value' ? { ...region, shape: { ...shape, truthy } } : region;
  });
}

/** The helper is written from the first copy, so that must take in whatever another one does. */
function takesAllInputs(regions: Each<Region>, { bindings }: Matcher): boolean {
  const [first] = regions;
  return regions.every((region, index) =>
    region.roles.every(({ variable, input, declaredInside }) => {
      const own = bindings.slotOf(index, variable)?.[0];
      const isTaken = own !== undefined && first.inputs.includes(own);
      return declaredInside ? input === isTaken : isTaken || (!input && own !== undefined);
    }),
  );
}

/** Where each copy only gives a value to a bare `let` of its own function, the calls can declare that. */
function withDeclarations(regions: Each<Region>, adopting: () => Each<Region> | Refusal): Each<Region> {
  const fillsBareLet = ({ outputs: [output, other], inputs, shape }: Region): boolean => {
    const declaration = output && !other && !inputs.includes(output) ? soleDeclaration(output) : undefined;
    return shape.kind === 'plain' && declaration?.kind === 'let' && !declaration.declarations[0]?.init;
  };
  const typeOf = ({ source, outputs }: Region): string =>
    source.text.slice(...(outputs[0]?.identifiers[0]?.typeAnnotation?.range ?? [0, 0]));
  const areApart = new Set(regions.map(({ container }) => container)).size === regions.length;
  const taken = areApart && regions.every(fillsBareLet) && agree(regions, typeOf) ? adopting() : regions;
  const takesIt = ({ adopted, outputs }: Region): boolean =>
    adopted.length === 1 && adopted[0] === outputs[0];
  return !isRefusal(taken) && taken.every(takesIt) ? taken : regions;
}

function describeAlike(
  copies: Each<Copy>,
  placement: Placement,
  matcher: Matcher,
  explicitExits: boolean,
): Each<Described> | Refusal {
  const own = describeAll(copies, placement, matcher, { explicitExits });
  if (isRefusal(own)) return own;
  const slots = own.flatMap((region, index) =>
    region.outputs.map((output) => matcher.bindings.slotOf(index, output)),
  );
  const outputs = [...new Set(slots)].filter((slot) => slot !== undefined);
  const isEven = own.every((region) => region.outputs.length === outputs.length);
  const regions = isEven ? own : describeAll(copies, placement, matcher, { explicitExits, outputs });
  if (isRefusal(regions)) return regions;
  const handsBackAll =
    !slots.includes(undefined) && regions.every((region) => region.outputs.length === outputs.length);
  if (
    !handsBackAll ||
    orphansVariable(regions) ||
    !agree(regions, protocolOf) ||
    !takesAllInputs(regions, matcher)
  )
    return refuse('differing-flow');
  const declaring = withDeclarations(regions, () =>
    describeAll(copies, placement, matcher, { explicitExits, adopt: true }),
  );
  return each(withOneShape(declaring), (region, index) => ({ region, needs: at(own, index).outputs }));
}

/** Describes each copy to the extraction engine, and checks that one helper would serve them all. */
export function describeCopies(
  copies: Each<Copy>,
  placement: Placement,
  matcher: Matcher,
): Each<Described> | Refusal {
  const described = describeAlike(copies, placement, matcher, false);
  const mayEndAlike = isRefusal(described) && described.reason === 'differing-flow';
  const explicit = mayEndAlike ? describeAlike(copies, placement, matcher, true) : described;
  if (!mayEndAlike || isRefusal(explicit)) return explicit;
  const own = describeAll(copies, placement, matcher, {});
  return each(explicit, (copy, index) => ({
    ...copy,
    ignoresExits:
      copy.region.shape.kind === 'flag' && !isRefusal(own) && at(own, index).shape.kind === 'plain',
  }));
}
