import type { Features } from '../../engine/candidate.js';
import { isFilling, isRef } from '../../engine/extraction/interface-traits.js';
import { emptiesImmediateCall } from '../../engine/extraction/structure-traits.js';
import { setOf } from '../../engine/naming/vocabulary.js';
import { isTelling, saysSomething, singular, wordsOf } from '../../engine/naming/words.js';
import { linesOf } from '../../engine/react/size.js';
import { declaratorOf } from '../../engine/region/declarations.js';
import { traitsOf } from '../../engine/region/traits.js';
import { holdsFunction, isInert } from '../../engine/region/values.js';
import { contains, type Node, type Range } from '../../syntax/ast.js';
import { layOut } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt, isStepNumber, leadingComments } from '../../syntax/edit/trivia.js';
import { isOnlyTested } from '../../syntax/flow/truthiness.js';
import { isComponent, lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { isCallee, unwrap } from '../../syntax/paths.js';
import type { Reference, Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { immediateCallOf } from './closures.js';
import {
  addedParameters,
  leavesForwarder,
  parameterCount,
  type Hoist,
  type Lift,
  type Setting,
} from './plan.js';
import { returnsValue } from './render.js';

/** A body that is this share of its holder is the holder, in all but name. */
const NEARLY_ALL = 0.8;

/** The most that reads well as parameters, and the least length that pays for passing them. */
const PASSING = { added: 2, arguments: 2, parameters: 3, lines: 4, linesPerArgument: 2, methods: 5 } as const;
/** The least length that pays for a method or a callback that only forwards. */
const FORWARDED_LINES = 15;

const USUAL_NAME_LENGTH = 24;

const FILLING_VERBS = setOf(
  'add append collect enqueue insert push record register save set store track visit walk',
);

export function rangeOf({ fn, declaration }: Pick<Lift, 'fn' | 'declaration'>): Range {
  return (declaration?.statement ?? fn).range;
}

/** A call that does not fit has a line for each argument. */
function callLines(source: Source, { fn, inputs, relayed }: Lift): number {
  const style = styleOf(source);
  const items = [...inputs, ...relayed].map(({ name }) => name);
  const call = { open: `${'f'.repeat(USUAL_NAME_LENGTH)}(`, items, close: ')' };
  return linesOf(layOut(style, indentAt(source, fn.range[0]) + style.indent, call));
}

function linesSaved({ source }: Setting, lift: Lift): number {
  const { fn, declaration, movesWhole } = lift;
  if (declaration)
    return (
      codeLines(source, declaration.statement.range) -
      (addedParameters(lift) > 0 ? declaration.references.length : 0)
    );
  if (movesWhole) return codeLines(source, fn.range) - 1;
  const head = fn.type === 'ArrowFunctionExpression' ? 1 : 2;
  return codeLines(source, fn.body.range) - callLines(source, lift) - (leavesForwarder(lift) ? head : 0);
}

/** A literal with content, or a module, which a person would move to the module too. */
function holdsTable({ defs: [definition] }: Variable): boolean {
  const init = definition?.type === 'Variable' && definition.parent.kind === 'const' && definition.node.init;
  const value = init ? unwrap(init) : undefined;
  if (value?.type === 'ArrayExpression') return value.elements.length > 0 && isInert(value);
  return value?.type === 'Literal' || (value?.type === 'CallExpression' && lastName(value) === 'require');
}

/** `install`, `doStart`, `onEnd`, `buildData` and `getItems` leave open of what. */
function hasBareName({ declaration }: Lift): boolean {
  const [verb, ...noun] = wordsOf(declaration?.variable.name);
  if (verb === undefined || noun.length > 1) return false;
  return (
    noun.length === 0 ||
    /^(do|handle|on)$/.test(verb) ||
    (verb !== 'render' && !saysSomething(noun)) ||
    (verb === 'get' && !isTelling(singular(noun)))
  );
}

function useCount({ declaration }: Lift): number {
  return declaration ? declaration.calls.length + declaration.references.length : 1;
}

/** Whether what it captured weighs more, as parameters and at its calls, than its leaving is worth. */
function isOverloaded(source: Source, lift: Lift): boolean {
  const added = addedParameters(lift);
  if (added === 0) return false;
  const isCrowded =
    added > PASSING.added ||
    // What it works on would come last, behind more values that are only context.
    (lift.fn.params.length > 0 && added > lift.fn.params.length) ||
    parameterCount(lift) > PASSING.parameters ||
    added * useCount(lift) > PASSING.arguments;
  const lines = codeLines(source, lift.fn.range);
  return isCrowded || lines < PASSING.lines + PASSING.linesPerArgument * added * useCount(lift);
}

/** Many functions that all take one object first are as plain as its methods would be. */
function takeOneValue(lifts: readonly Lift[]): boolean {
  const passed = new Set(
    lifts.flatMap(({ inputs, takesState }) => [...inputs, ...(takesState ? [undefined] : [])]),
  );
  return passed.size === 1 && lifts.length >= PASSING.methods;
}

/** In a component, a closure that acts on its state belongs there, or in a hook. One that works a value out need not. */
function isBoundHandler(lift: Lift): boolean {
  const { fn, inputs, declaration } = lift;
  const isHandler = /^(handle|on)[A-Z]/.test(declaration?.variable.name ?? '') || !returnsValue(fn);
  return inputs.length > 0 && (isHandler || inputs.some(({ name }) => /^(set|on)[A-Z]/.test(name)));
}

/** Markup that needs its component's values is a component's job. */
function rendersCaptured(lift: Lift): boolean {
  return addedParameters(lift) > 0 && traitsOf([lift.fn.body]).markup.length > 0;
}

/** Whether it fills a captured collection, which as an argument nobody would expect of a function of this name. */
function fillsInputUnsaid({ fn, inputs, declaration }: Lift): boolean {
  const fills = ({ identifier: { range, parent } }: Reference): boolean =>
    contains(fn.range, range) && isCallee(parent) && /^(push|unshift|add|set)$/.test(lastName(parent) ?? '');
  const [verb] = wordsOf(declaration?.variable.name);
  const saysSo = FILLING_VERBS.has(verb ?? '');
  return declaration !== undefined && !saysSo && inputs.some(({ references }) => references.some(fills));
}

/** Whether a list is made empty only for one call to fill, where a function would hand it back. */
function fillsNewList({ fn, inputs, declaration }: Lift): boolean {
  const isNewList = (variable: Variable): boolean => {
    const init = declaratorOf(variable)?.init;
    const writes = variable.references.filter(({ identifier }) => isFilling(identifier));
    const isOwn = writes.length > 0 && writes.every(({ identifier }) => contains(fn.range, identifier.range));
    return init?.type === 'ArrayExpression' && init.elements.length === 0 && isOwn;
  };
  const calls = declaration?.calls.filter(({ range }) => !contains(fn.range, range));
  return calls?.length === 1 && inputs.some(isNewList);
}

/** Whether all that it asks of a captured value is yes or no, which would then come before what it works on. */
function takesFlag({ fn, inputs }: Lift): boolean {
  const isFlag = ({ references }: Variable): boolean =>
    references.every(({ identifier }) => !contains(fn.range, identifier.range) || isOnlyTested(identifier));
  return fn.params.length > 0 && inputs.some(isFlag);
}

/** With one more argument, a bare `true` at the call can no longer be placed at a glance. */
function isCalledWithFlag(lift: Lift): boolean {
  const isFlag = (node: Node): boolean => node.type === 'Literal' && typeof node.value === 'boolean';
  return addedParameters(lift) > 0 && !!lift.declaration?.calls.some((call) => call.arguments.some(isFlag));
}

function listsParameters(source: Source, lift: Lift): boolean {
  return leadingComments(source, rangeOf(lift)[0]).some(({ value }) => value.includes('@param'));
}

function stateTraits(lifts: readonly Lift[], state: Hoist['state']): Features['traits'] {
  return {
    'state-object': state !== undefined,
    'lone-state-user': state !== undefined && lifts.filter(({ takesState }) => takesState).length < 2,
    'context-object': state !== undefined && state.constants.length > 0,
    'state-property': state?.changing.length ?? 0,
  };
}

/** What stays in the holder only to call the hoisted function. */
function forwarderTraits(source: Source, lifts: readonly Lift[], isUniform: boolean): Features['traits'] {
  const widened = lifts.filter((lift) => addedParameters(lift) > 0);
  const forwarded = widened.filter(leavesForwarder);
  return {
    'only-relays': lifts.some((lift) => leavesForwarder(lift) && addedParameters(lift) === 0),
    'wrapped-callback': !isUniform && widened.some(({ declaration }) => !!declaration?.references.length),
    'short-forwarder': forwarded.some(({ fn }) => codeLines(source, fn.range) < FORWARDED_LINES),
    'lone-forwarder': lifts.length === 1 && forwarded.length > 0,
  };
}

export function featuresOf(setting: Setting, { lifts, state }: Hoist): Features {
  const { source, holder } = setting;
  const sum = (count: (lift: Lift) => number): number =>
    lifts.reduce((total, lift) => total + count(lift), 0);
  const isMostOfHolder = ({ fn }: Lift): boolean =>
    codeLines(source, fn.body.range) > NEARLY_ALL * codeLines(source, holder.body.range);
  const isUniform = takeOneValue(lifts);
  // Behind a wrapper of the project's own, only its markup shows a component.
  const renders = isComponent(holder) || traitsOf([holder.body]).markup.length > 0;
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
      'many-captures': !isUniform && lifts.some((lift) => isOverloaded(source, lift)),
      'unbound-handler': renders && lifts.some(isBoundHandler),
      'react-as-function': renders && lifts.some(rendersCaptured),
      'passed-function': Math.max(...lifts.map(({ inputs }) => inputs.filter(holdsFunction).length)),
      ...forwarderTraits(source, lifts, isUniform),
      'named-block': lifts.some(immediateCallOf),
      'stale-doc': lifts.some((lift) => addedParameters(lift) > 0 && listsParameters(source, lift)),
      trivial: lifts.every((lift) => codeLines(source, lift.fn.range) === 1),
      'flag-among-arguments': lifts.some((lift) => takesFlag(lift) || isCalledWithFlag(lift)),
      'bare-name': lifts.some(hasBareName),
      'passed-ref': lifts.some(({ fn, inputs }) => inputs.some((input) => isRef(input, fn.range))),
      'unsaid-write': lifts.some(fillsInputUnsaid),
      'empty-collection-passed': lifts.some(fillsNewList),
      'passed-constant': lifts.some(({ inputs }) => inputs.some(holdsTable)),
      'series-cut': lifts.some((lift) => leadingComments(source, rangeOf(lift)[0]).some(isStepNumber)),
      'hollow-holder': lifts.some((lift) => !lift.declaration && isMostOfHolder(lift)),
      'hollow-closure': lifts.some(
        ({ declaration }) => declaration && emptiesImmediateCall([declaration.statement]),
      ),
      ...stateTraits(lifts, state),
    },
  };
}
