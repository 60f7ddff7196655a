import type { Blocked, Candidate, NameSlot, Refactoring, Target } from '../../engine/candidate.js';
import type { Snapshot } from '../../engine/contract.js';
import { CONFIDENCE } from '../../engine/naming/confidence.js';
import { isUsable } from '../../engine/naming/fresh.js';
import { camelCase } from '../../engine/naming/words.js';
import { MAX_PARAMETERS } from '../../engine/region/region.js';
import { traitsOf } from '../../engine/region/traits.js';
import { contains, isFunction } from '../../syntax/ast.js';
import { leadingComments } from '../../syntax/edit/trivia.js';
import { scopesOf } from '../../syntax/scopes.js';
import { isTypeScript } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { renderHoist } from './assemble.js';
import { immediateCallOf } from './closures.js';
import { featuresOf, rangeOf } from './features.js';
import { Groups, type Group } from './groups.js';
import { nameSlot, ownName, slotFor, subjectOf } from './names.js';
import { addedParameters, leavesForwarder, type Hoist, type Lift, type Setting } from './plan.js';
import { refuse, type HoistReason } from './refusals.js';
import { regionOf } from './signature.js';
import { declarationsOf } from './state.js';

function rangesOf({ lifts, state }: Hoist, { seeds }: Group): Candidate['ranges'] {
  const moved = [...new Set([...seeds, ...lifts].map(rangeOf))];
  const others = [
    ...lifts.flatMap(({ declaration }) =>
      declaration ? [...declaration.calls.map(({ callee }) => callee), ...declaration.references] : [],
    ),
    ...(state?.changing.flatMap(({ references }) => references.map(({ identifier }) => identifier)) ?? []),
    ...(state ? declarationsOf(state) : []),
  ].map(({ range }) => range);
  const [first = [0, 0] as const, ...rest] = moved;
  return [first, ...rest, ...others.filter((range) => !moved.some((each) => contains(each, range)))];
}

/** A name that nothing in the holder declares or uses. */
function stateName({ source, holder }: Setting, words: readonly (readonly string[])[]): string {
  const { manager, references } = scopesOf(source);
  const isFree = (name: string): boolean =>
    !references.some(
      ({ identifier }) => identifier.name === name && contains(holder.range, identifier.range),
    ) &&
    !manager.scopes.some(
      ({ block, set }) =>
        set.has(name) && (contains(holder.range, block.range) || contains(block.range, holder.range)),
    );
  const wishes = words.map(camelCase).filter(isUsable);
  for (let count = 1; ; count++) {
    const name = wishes.map((wish) => (count === 1 ? wish : `${wish}${count}`)).find(isFree);
    if (name) return name;
  }
}

function stateNames(setting: Setting, { state }: Hoist): { name: string; slots: NameSlot[] } {
  if (!state) return { name: '', slots: [] };
  const [subject, kind] = [subjectOf(setting.holder), state.constants.length > 0 ? 'context' : 'state'];
  const name = stateName(setting, [[kind], [...subject.slice(-1), kind], ['shared', kind]]);
  const ideas = [
    [...subject, kind],
    [...subject, 'shared', kind],
  ].map((words) => ({
    name: camelCase(['', ...words]),
    quality: subject.length > 0 ? CONFIDENCE.evident : CONFIDENCE.plausible,
  }));
  const slot = { ...slotFor(setting.source, ideas, state.before.range, []), kind: 'variable' as const };
  return { name, slots: isTypeScript(setting.source) ? [slot] : [] };
}

/** New `@param` tags cannot be worked into a comment that is there already. */
function disturbsDocs({ source }: Setting, { lifts, state }: Hoist, { types }: Snapshot): boolean {
  const isDocumented = (lift: Lift): boolean =>
    leadingComments(source, rangeOf(lift)[0]).length > 0 || (lift.movesWhole && lift.fn.params.length > 0);
  const disturbs =
    state !== undefined || lifts.some((lift) => addedParameters(lift) > 0 && isDocumented(lift));
  return disturbs && !isTypeScript(source) && types?.checks(source.path) === true;
}

function candidateFor(
  setting: Setting,
  group: Group,
  hoist: Hoist,
  snapshot: Snapshot,
): Candidate | HoistReason {
  const { source } = setting;
  if (disturbsDocs(setting, hoist, snapshot)) return 'commented-signature';
  const own = hoist.lifts
    .map((lift) => ownName(lift, regionOf(source, hoist.home, lift), snapshot))
    .map((name, index, all) => (all.indexOf(name) === index ? name : undefined));
  const unnamed = hoist.lifts.filter((_, index) => own[index] === undefined);
  if (unnamed.some(({ fn }) => hoist.home.kind === 'method' || traitsOf([fn.body]).hooks.length > 0))
    return 'name-in-use';
  const slots: NameSlot[] = [];
  for (const lift of unnamed)
    slots.push(
      nameSlot(
        setting,
        lift,
        snapshot,
        slots.map(({ suggested }) => suggested),
      ),
    );
  const state = stateNames(setting, hoist);
  return {
    kind: 'candidate',
    pattern: 'extract_method',
    ranges: rangesOf(hoist, group),
    // An async function that hands on another's promise settles a little later.
    risk: hoist.lifts.some(
      (lift) => lift.fn.async && (leavesForwarder(lift) || lift.declaration?.references.length),
    )
      ? 'medium'
      : 'low',
    features: featuresOf(setting, hoist),
    slots: [...slots, ...state.slots],
    twins: group.twins.map(rangeOf),
    render(names, options) {
      const functions = hoist.lifts.map((lift, index) => own[index] ?? names[unnamed.indexOf(lift)] ?? '');
      return renderHoist(
        source,
        hoist,
        { functions, state: state.name, stateType: names[slots.length] ?? '' },
        snapshot,
        options,
      );
    },
  };
}

/** The callbacks of a component or a hook have dependency lists, and are left to the refactorings for React. */
function isReactCallback({ lifts, state }: Hoist): boolean {
  const inHookUser = ({ fn }: Lift): boolean =>
    [...ancestorsOf(fn)].some((node) => isFunction(node) && traitsOf([node.body]).hooks.length > 0);
  return lifts.some(
    (lift) =>
      (state !== undefined || (lift.declaration?.references.length ?? Number(!immediateCallOf(lift))) > 0) &&
      inHookUser(lift),
  );
}

function* candidates({ source, holder, only }: Target, snapshot: Snapshot): Generator<Candidate | Blocked> {
  if (!isFunction(holder) || snapshot.inPlaceOnly) return;
  const maxParameters = Math.min(
    MAX_PARAMETERS,
    snapshot.conventions?.(source.path).maxParameters ?? Infinity,
  );
  const setting = { source, holder, maxParameters };
  for (const group of new Groups(setting).list(only)) {
    const { outcome, seeds } = group;
    if (typeof outcome !== 'string' && isReactCallback(outcome)) continue;
    const candidate = typeof outcome === 'string' ? outcome : candidateFor(setting, group, outcome, snapshot);
    const [seed] = seeds;
    if (typeof candidate !== 'string') yield candidate;
    else if (seed && seeds.length === 1)
      yield { kind: 'blocked', range: rangeOf(seed), refusal: refuse(candidate) };
  }
}

/** Moves the closures of a long function out of it, and passes them what they captured. */
export const hoistFunction: Refactoring = { smells: ['long_method'], candidates };
