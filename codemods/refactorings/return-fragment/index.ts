import type {
  Candidate,
  NameSlot,
  Refactoring,
  Rendering,
  RenderOptions,
  Target,
} from '../../engine/candidate.js';
import { isRefusal, type Refusal, type Snapshot } from '../../engine/contract.js';
import { featuresOf, rangesOf } from '../../engine/extraction/features.js';
import { describeHelper, inReadingOrder, type Helper } from '../../engine/extraction/helper.js';
import { riskOf } from '../../engine/extraction/index.js';
import { callEdits, helperEdits } from '../../engine/extraction/place.js';
import { firstAccepted } from '../../engine/extraction/several.js';
import { explicitnessChoices, withTypes } from '../../engine/extraction/signature.js';
import { twinsOf } from '../../engine/extraction/twins.js';
import { bestName, isAvailable, spellName } from '../../engine/naming/index.js';
import { LINKS } from '../../engine/naming/vocabulary.js';
import { camelCase, wordsOf } from '../../engine/naming/words.js';
import { refuse } from '../../engine/region/refusals.js';
import { describeRegion, type Region } from '../../engine/region/region.js';
import { isFunction, rangeOf } from '../../syntax/ast.js';
import { quoted } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { listRuns } from '../extract-function/runs.js';
import { accumulatorsIn, buildsFragment, type Accumulator } from './accumulators.js';

/** True of the code where it stood, and no longer of a helper that only returns its part. */
const WRITING_VERBS = new Set([
  'add',
  'append',
  'push',
  'write',
  'update',
  'emit',
  'insert',
  'accumulate',
  'apply',
]);

const MAKING_VERBS = new Set(['build', 'format', 'render', 'describe', 'collect', 'encode', 'serialize']);

interface Fragment {
  readonly original: Region;
  readonly region: Region;
}

/** The region with the accumulator as a variable of its own, which it hands back. Undefined if it does more than that. */
function asFragment(region: Region, { variable, kind }: Accumulator): Region | undefined {
  const { shape, outputs, inputs, roles, passage, finishingJumps, source, traits } = region;
  const isAlone =
    shape.kind === 'plain' && outputs.every((output) => output === variable) && finishingJumps.length === 0;
  // After a throw, a `catch` or `finally` could look for the part that had been appended.
  const isSeenHalfDone = passage?.isGuarded !== false;
  if (!isAlone || isSeenHalfDone || !inputs.includes(variable) || traits.yields.length > 0) return undefined;
  if (kind === 'items' && !styleOf(source).modern) return undefined;
  const own = {
    input: false,
    output: true,
    writtenInside: false,
    declaredInside: true,
    declaredOutside: false,
  };
  return {
    ...region,
    inputs: inputs.filter((input) => input !== variable),
    outputs: [variable],
    roles: roles.map((role) => (role.variable === variable ? { ...role, ...own } : role)),
  };
}

/** What the code did to the accumulator often says more than what it now returns. */
function slotFor(
  { original, region }: Fragment,
  { kind }: Accumulator,
  snapshot: Snapshot,
): NameSlot | undefined {
  const ideas = [original, region].flatMap((each) => {
    const chosen = bestName(each, snapshot);
    const [verb = '', ...noun] = wordsOf(chosen?.name);
    const writes = WRITING_VERBS.has(verb);
    if (LINKS.has(noun[0] ?? '')) return [];
    if (!chosen || (each === original && !writes && !MAKING_VERBS.has(verb))) return [];
    const words = [kind === 'text' ? 'format' : 'build', ...noun];
    return [writes ? { ...chosen, name: spellName(region, camelCase(words)) } : chosen];
  });
  const [best] = ideas
    .filter(({ name }) => isAvailable(region, name, snapshot))
    .sort((a, b) => b.quality - a.quality);
  return best && { kind: 'function', suggested: best.name, confidence: best.quality, range: region.range };
}

function withStart(helper: Helper, { variable, kind }: Accumulator): Helper | Refusal {
  const style = styleOf(helper.region.source);
  const start = `${style.modern ? 'let' : 'var'} ${variable.name} = ${quoted(style, '')}${style.semi}`;
  if (kind === 'text') return { ...helper, prelude: [start] };
  if (helper.typing !== 'typescript')
    return { ...helper, prelude: [`const ${variable.name} = []${style.semi}`] };
  const type = helper.results[0]?.type;
  return type
    ? { ...helper, prelude: [`const ${variable.name}: ${type} = []${style.semi}`] }
    : refuse('unwritable-type');
}

function render(
  region: Region,
  accumulator: Accumulator,
  name: string,
  snapshot: Snapshot,
  options: RenderOptions,
): Rendering | Refusal {
  const { source } = region;
  const { variable, kind } = accumulator;
  const draft: Helper = {
    ...inReadingOrder(describeHelper(region, name, snapshot.conventions?.(source.path))),
    results: [{ key: variable.name, name: variable.name, declare: undefined, appended: kind }],
    wrapped: false,
  };
  const choices =
    kind === 'items' ? [{ returnType: true, typeArguments: false }] : explicitnessChoices(draft);
  const ways = choices.map((choice) => (): Rendering | Refusal => {
    const typed = withTypes(draft, snapshot.types, choice);
    const helper = isRefusal(typed) ? typed : withStart(typed, accumulator);
    return isRefusal(helper)
      ? helper
      : { kind: 'rendering', edits: [...helperEdits(helper, options.after), ...callEdits(helper)] };
  });
  return firstAccepted(source, snapshot, options, ways);
}

function candidateFor(
  original: Region,
  accumulator: Accumulator,
  target: Target,
  snapshot: Snapshot,
): Candidate[] {
  const region = original.container === target.holder ? asFragment(original, accumulator) : undefined;
  const slot = region && slotFor({ original, region }, accumulator, snapshot);
  if (!slot) return [];
  const features = featuresOf(region, slot.suggested, target, snapshot.thresholds);
  return [
    {
      kind: 'candidate',
      pattern: 'extract_method',
      ranges: rangesOf(region),
      risk: riskOf(region),
      features: { ...features, traits: { ...features.traits, 'returned-fragment': true } },
      slots: [slot],
      twins: twinsOf(region),
      render: ([name = ''], options) => render(region, accumulator, name, snapshot, options),
    },
  ];
}

function* candidates(target: Target, snapshot: Snapshot): Generator<Candidate> {
  const { source, holder } = target;
  const accumulators = isFunction(holder) && !snapshot.inPlaceOnly ? accumulatorsIn(source, holder) : [];
  for (const nodes of accumulators.length > 0 ? listRuns(target, snapshot.thresholds) : []) {
    const accumulator = accumulators.find((each) => buildsFragment(each, rangeOf(nodes)));
    const region = accumulator && describeRegion(source, nodes, { outside: holder });
    if (region && !isRefusal(region)) yield* candidateFor(region, accumulator, target, snapshot);
  }
}

/** Moves code that appends to a string or a list into a function that returns its part, for the caller to append. */
export const returnFragment: Refactoring = {
  smells: ['long_method', 'complex_conditional'],
  addsFunction: true,
  candidates,
};
