import type { Blocked, Candidate, Features, NameSlot, Refactoring, Target } from '../../engine/candidate.js';
import type { Snapshot } from '../../engine/contract.js';
import { CONFIDENCE } from '../../engine/naming/confidence.js';
import { isUsable } from '../../engine/naming/fresh.js';
import { camelCase } from '../../engine/naming/words.js';
import { isComponent } from '../../engine/react/hooks.js';
import { MAX_PARAMETERS } from '../../engine/region/region.js';
import { traitsOf } from '../../engine/region/traits.js';
import { contains, isFunction, type Range } from '../../syntax/ast.js';
import { leadingComments } from '../../syntax/edit/trivia.js';
import { codeLines } from '../../syntax/lines.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { renderHoist } from './assemble.js';
import { Groups, type Group } from './groups.js';
import { nameSlot, ownName, slotFor, subjectOf } from './names.js';
import { addedParameters, parameterCount, type Hoist, type Lift, type Setting } from './plan.js';
import { refuse, type HoistReason } from './refusals.js';
import { givesValue } from './render.js';
import { regionOf } from './signature.js';
import { declarationsOf } from './state.js';

/** A body that is this share of its holder is the holder, in all but name. */
const NEARLY_ALL = 0.8;

/** The most that reads well as parameters, and the least length that pays for passing them. */
const PASSING = { added: 2, parameters: 4, lines: 4, linesPerArgument: 1 } as const;

function rangeOf({ fn, declaration }: Pick<Lift, 'fn' | 'declaration'>): Range {
  return (declaration?.statement ?? fn).range;
}

function linesSaved({ source }: Setting, lift: Lift): number {
  const { fn, declaration, movesWhole } = lift;
  if (declaration)
    return (
      codeLines(source, declaration.statement.range) -
      (addedParameters(lift) > 0 ? declaration.references.length : 0)
    );
  const kept = fn.type === 'ArrowFunctionExpression' ? 2 : 3;
  return movesWhole ? codeLines(source, fn.range) - 1 : codeLines(source, fn.body.range) - kept;
}

function holdsFunction({ defs: [definition] }: Variable): boolean {
  const value = definition?.node.type === 'VariableDeclarator' ? definition.node.init : undefined;
  return definition?.type === 'FunctionName' || Boolean(value && isFunction(value));
}

function useCount({ declaration }: Lift): number {
  return declaration ? declaration.calls.length + declaration.references.length : 1;
}

/** Whether what it captured weighs more, as parameters and at its calls, than its leaving is worth. */
function isOverloaded(source: Source, lift: Lift): boolean {
  const added = addedParameters(lift);
  if (added === 0) return false;
  const isCrowded = added > PASSING.added || parameterCount(lift) > PASSING.parameters;
  const lines = codeLines(source, lift.fn.range);
  return isCrowded || lines < PASSING.lines + PASSING.linesPerArgument * added * useCount(lift);
}

/** In a component, a closure that acts on its state belongs there, or in a hook. One that works a value out need not. */
function isBoundHandler(lift: Lift): boolean {
  const { fn, inputs, declaration } = lift;
  const isHandler = /^(handle|on)[A-Z]/.test(declaration?.variable.name ?? '') || !givesValue(fn);
  return inputs.length > 0 && (isHandler || inputs.some(({ name }) => /^(set|on)[A-Z]/.test(name)));
}

function featuresOf(setting: Setting, { lifts, state }: Hoist): Features {
  const { source, holder } = setting;
  const sum = (count: (lift: Lift) => number): number =>
    lifts.reduce((total, lift) => total + count(lift), 0);
  const isMostOfHolder = ({ fn }: Lift): boolean =>
    codeLines(source, fn.body.range) > NEARLY_ALL * codeLines(source, holder.body.range);
  return {
    lines: sum((lift) => linesSaved(setting, lift)) - (state ? 2 + state.constants.length : 0),
    complexity: 0,
    // A closure's branches were always counted apart from its holder's, so moving it adds none.
    parts: lifts.map((lift) => ({
      lines: codeLines(source, lift.fn.range),
      complexity: 0,
      inputs: parameterCount(lift),
      outputs: 0,
    })),
    traits: {
      'existing-function': sum(({ movesWhole }) => Number(movesWhole)),
      'self-contained': sum((lift) => Number(addedParameters(lift) === 0)),
      'threaded-argument': sum((lift) => addedParameters(lift) * useCount(lift)),
      'many-captures': lifts.some((lift) => isOverloaded(source, lift)),
      'unbound-handler': isComponent(holder) && lifts.some(isBoundHandler),
      'only-relays': lifts.some((lift) => !lift.movesWhole && addedParameters(lift) === 0),
      'passed-function': Math.max(...lifts.map(({ inputs }) => inputs.filter(holdsFunction).length)),
      'wrapped-callback': lifts.some(
        (lift) => addedParameters(lift) > 0 && !!lift.declaration?.references.length,
      ),
      'hollow-holder': lifts.some((lift) => !lift.declaration && isMostOfHolder(lift)),
      'state-object': state !== undefined,
      'lone-state-user': state !== undefined && lifts.filter(({ takesState }) => takesState).length < 2,
      'context-object': state !== undefined && state.constants.length > 0,
      'state-property': state?.changing.length ?? 0,
    },
  };
}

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
      ({ fn, declaration, movesWhole }) => fn.async && (!movesWhole || declaration?.references.length),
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
      (state !== undefined || !lift.declaration || lift.declaration.references.length > 0) &&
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
