import type { Features } from '../../engine/candidate.js';
import { isFilling } from '../../engine/extraction/interface-traits.js';
import { linesIn, type Input } from '../../engine/react/cluster.js';
import { definitionText, type Origin } from '../../engine/react/declare.js';
import { isForwardedHook, takesAllProps } from '../../engine/react/forwarded.js';
import {
  hookBehind,
  isBuiltInHook,
  isEffect,
  isStable,
  onlyKeepsValue,
  onlyReads,
  reactHook,
} from '../../engine/react/hooks.js';
import { usesOf } from '../../engine/react/captures.js';
import { QUERY_VERBS } from '../../engine/naming/vocabulary.js';
import { areSame, wordsOf, type Words } from '../../engine/naming/words.js';
import { holdsFunction, isBagOfProps } from '../../engine/region/values.js';
import { callText, draftOf } from '../../engine/react/render-cluster.js';
import { complexityLost, linesOf } from '../../engine/react/size.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { contains, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import type { Reference } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { type BodyStatement } from './clusters.js';
import { isKnownConcern } from './names.js';
import { type HookPlan } from './plan.js';

// What a new hook asks of a reader, and what it gives them.

/** The lines that a hook should take out of the holder, and more for each value passed. */
const WORTHWHILE = { lines: 6, valuesPerLine: 2 } as const;
const FEW = { inputs: 4, outputs: 4, unexplained: 2 } as const;
/** With less than this share of its lines left, the holder has only been renamed. */
const BARE_HOLDER = 0.2;
/** A library's hooks, whose options say what they are for. */
const GENERAL_HOOK =
  /(Query|Queries|Mutation|SWR\w*|Form|Formik|Table|Dropzone|Drag|Drop|Editor|Selector|Store|Request|Async\w*|Spring|Style|Virtualizer|Floating|Memo|Callback)$/;
/** They only tell the user how some other work went. */
const NOTICE_HOOK = /^use\w*(Toasts?|Snackbar|Notify|Notifications?|Alerts?)$/;

/** A setter, or a ref that holds no element or is written to: the state is then in one place and its use in another. */
function isHandle({ source }: Origin, { variable: input, uses }: Input): boolean {
  const isAssigned = ({ parent }: Node): boolean =>
    parent?.parent?.type === 'AssignmentExpression' && parent.parent.left === parent;
  const holdsElement = input.references.some(
    ({ identifier }) => identifier.parent.type === 'JSXExpressionContainer',
  );
  const isRef = input.identifiers[0]?.parent.type === 'VariableDeclarator';
  const isHandleByName = /^set[A-Z]|Ref$/.test(input.name) && hookBehind(input) !== undefined;
  return (isStable(source, input) || isHandleByName) && (!isRef || !holdsElement || uses.some(isAssigned));
}

/** State that only the hook reads, though it is set outside. */
function isSetForHook({ source }: Origin, { variable, uses }: Input): boolean {
  const isState = reactHook(source, hookBehind(variable)) === 'useState';
  return isState && usesOf(variable).every((use) => uses.includes(use));
}

/** Whether all the length of the call is in choosing what to pass. */
function picksArgument({ arguments: passed }: TSESTree.CallExpression): boolean {
  return passed.length === 1 && passed[0]?.type === 'ConditionalExpression';
}

/** `useMergeTag(…)` says what it is for, which `useMutation(…)` does not. */
function isNamedForJob(source: Source, call: TSESTree.CallExpression): boolean {
  return reactHook(source, call) === '' && !isEffect(call) && !GENERAL_HOOK.test(lastName(call) ?? '');
}

/** Whether `prevPage` would stay behind the hook that took `nextPage`. */
function leavesCounterpart({ cluster }: HookPlan, steps: readonly BodyStatement[]): boolean {
  const functionsOf = (some: readonly BodyStatement[]): string[][] =>
    some.flatMap(({ declares }) => declares.filter(holdsFunction)).map(({ name }) => wordsOf(name));
  const left = steps.filter((step) => !cluster.includes(step));
  const arePair = ([first = '', ...rest]: Words, [other = '', ...others]: Words): boolean =>
    rest.length > 0 && areSame(rest, others) && ![first, other].includes('set');
  return functionsOf(cluster).some((own) => functionsOf(left).some((other) => arePair(own, other)));
}

/** A handler with the mutation that it starts, or a value with its query, is a hook's usual job. A getter is a plain function's. */
function wrapsHook({ cluster, outputs: [output, other] }: HookPlan): boolean {
  const isLibrarys = (call: TSESTree.CallExpression): boolean =>
    !isBuiltInHook(lastName(call) ?? '') && !onlyReads(call) && !NOTICE_HOOK.test(lastName(call) ?? '');
  if (!output || other || (holdsFunction(output) && QUERY_VERBS.has(wordsOf(output.name)[0] ?? '')))
    return false;
  return cluster.some(({ hooks }) => hooks.some(isLibrarys));
}

/** The work in a lone memo or callback is a plain function's. */
function isTrivial(source: Source, { cluster, inputs, outputs }: HookPlan, lines: number): boolean {
  const isBare = (call: TSESTree.CallExpression): boolean =>
    onlyKeepsValue(source, call) || picksArgument(call) || isNamedForJob(source, call);
  if (cluster.length === 1 && cluster.every(({ hooks }) => hooks.every(isBare))) return true;
  return lines < WORTHWHILE.lines + (inputs.length + outputs.length) / WORTHWHILE.valuesPerLine;
}

/** The holder's statements, and the hooks that this fix has made so far. */
export interface Surroundings {
  readonly steps: readonly BodyStatement[];
  readonly made: readonly string[];
}

export function featuresOf(
  origin: Origin,
  plan: HookPlan,
  name: string,
  { steps, made }: Surroundings,
): Features {
  const { source, holder } = origin;
  const { cluster, inputs, outputs } = plan;
  const nodes = cluster.map(({ node }) => node);
  const lines = linesIn(origin.source, cluster) - linesOf(callText(origin, plan, name));
  const hasState = cluster.some(({ handle }) => handle);
  const hooks = cluster.flatMap((step) => step.hooks);
  const isStateless = !hasState && !hooks.some(isEffect) && !wrapsHook(plan);
  const moved = nodes.map(({ range }) => range);
  const isFilledOutside = ({ identifier }: Reference): boolean =>
    isFilling(identifier) && !moved.some((range) => contains(range, identifier.range));
  const part = {
    lines: linesOf(definitionText(origin, draftOf(origin, plan, name))),
    complexity: cognitiveComplexity(nodes),
  };
  return {
    lines,
    complexity: complexityLost(holder, nodes),
    parts: [{ ...part, inputs: inputs.length, outputs: outputs.length }],
    traits: {
      'own-state': hasState && cluster.length > 1,
      'hook-result': Math.max(0, outputs.length - 1),
      'wide-hook': Math.max(0, inputs.length - FEW.inputs) + Math.max(0, outputs.length - FEW.outputs),
      'state-left-behind': inputs.some((input) => isHandle(origin, input) || isSetForHook(origin, input)),
      'tied-hook': Math.max(inputs.length, outputs.length) > FEW.unexplained && !isKnownConcern(origin, plan),
      'forwarded-hook': inputs.some(({ variable }) => isForwardedHook(source, variable, moved)),
      'twin-left': leavesCounterpart(plan, steps),
      'hidden-handle': hooks.some(({ callee }) => lastName(callee) === 'useImperativeHandle'),
      'half-built': !hasState && outputs.some(({ references }) => references.some(isFilledOutside)),
      'stateless-hook': isStateless,
      'many-inputs': inputs.length > (isStateless ? FEW.inputs : FEW.inputs + 1),
      'render-function-prop':
        inputs.length > 1 &&
        inputs.some(({ name: own, variable }) => own === variable.name && isBagOfProps(variable)),
      'wrapped-again': hooks.some(({ callee }) => made.includes(lastName(callee) ?? '')),
      continuation:
        lines > (1 - BARE_HOLDER) * codeLines(source, holder.body.range) ||
        (inputs.length > 1 && !hooks.some(isEffect) && takesAllProps(holder, inputs)),
      trivial: isTrivial(source, plan, lines),
    },
  };
}
