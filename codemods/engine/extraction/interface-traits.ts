import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { isOneOf } from '../../syntax/kinds.js';
import { contains, isFunction, isLoop, type Node, type Range } from '../../syntax/ast.js';
import { styleOf } from '../../syntax/edit/style.js';
import { leadingComments } from '../../syntax/edit/trivia.js';
import { nextSibling } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import type { Variable } from '../../syntax/scopes.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import { effectsOf, isPure, rootOf } from '../naming/effects.js';
import { hasSideEffects } from '../naming/honesty.js';
import { fillsBlock } from '../naming/setting.js';
import { isIdle, piecesOf, shareForOutputs } from '../naming/slice.js';
import { declaratorOf } from '../region/declarations.js';
import { MAX_PARAMETERS, type Region } from '../region/region.js';
import { needsStrictMode } from '../region/strictness.js';
import { holdsFunction, isBagOfProps, isInert } from '../region/values.js';
import type { TraitCounts } from '../weights.js';
import { customaryThis } from './helper.js';
import { wrapsLoneOutput } from './protocol.js';
import { peerArms } from './twins.js';

// What a helper's signature and call ask of a reader, against what the helper holds.

const NODES_PER_INPUT = 5.5;
const LINES_PER_INPUT = 3;
const LINES_PER_BRANCH = 2;
/** How many times the usual size a part of a statement must be, to be worth a helper. */
const LONE_EXPRESSION = 2.5;
const LEAST_SHARE_FOR_OUTPUTS = 0.4;

/** Whether the code is one statement or expression that spells a value or a call out, and works little out. */
function isPlainData({ nodes, first, source, range }: Region, worthwhileLines: number): boolean {
  const isCompound =
    first.type.endsWith('Statement') && !isOneOf(first.type, ['ExpressionStatement', 'ReturnStatement']);
  if (nodes.length > 1 || isCompound) return false;
  let hasFunction = false;
  walk(first, (node) => !(hasFunction ||= isFunction(node)));
  const substance = codeLines(source, range) + LINES_PER_BRANCH * cognitiveComplexity(nodes);
  return !hasFunction && substance < 2 * worthwhileLines;
}

/** One or two short statements under an `if` are no harder to read than a call. */
function isShortBranch(region: Region): boolean {
  const pieces = piecesOf(region).filter(({ node }) => !isIdle(node));
  const work = pieces.filter(({ isHead }) => !isHead);
  const isBranch = pieces.every(({ isHead, node }) => !isHead || node.type === 'IfStatement');
  return (
    region.shape.kind !== 'expression' &&
    isBranch &&
    pieces.length <= 3 &&
    work.length <= 2 &&
    (work.every(({ lines }) => lines === 1) || (work.length === 1 && work[0]?.node.type === 'ThrowStatement'))
  );
}

/** Literals, and constants of the module. */
function isData(node: Node | null): boolean {
  if (node?.type === 'ArrayExpression') return node.elements.every(isData);
  if (node?.type !== 'ObjectExpression') return node?.type === 'Identifier' || isInert(node);
  return node.properties.every((property) => property.type === 'Property' && isData(property.value));
}

function holdsOnlyLiterals({ nodes, inputs }: Region): boolean {
  const isFixed = inputs.length === 0 ? isData : isInert;
  const isLiteral = (node: Node): boolean =>
    node.type === 'VariableDeclaration'
      ? node.declarations.every(({ init }) => isFixed(init))
      : isFixed(node);
  return nodes.every(isLiteral);
}

function onlyRelays({ nodes, inputs }: Region): boolean {
  let size = 0;
  for (const root of nodes) walk(root, () => ++size);
  return inputs.length >= 3 && size < NODES_PER_INPUT * inputs.length;
}

/** `let count = 0` at the end of a helper belongs to the code after it, as does a `var i` that a later loop uses again. */
function strandedDeclarations({ outputs, range, roles }: Region): number {
  const leftBare = roles.filter(
    (role) => role.declaredInside && !role.declaredOutside && !role.output && role.usedOutside,
  );
  return (
    leftBare.length +
    outputs.filter((output) => {
      const isUsed = output.references.some(
        ({ identifier, init }) => !init && contains(range, identifier.range),
      );
      const declarator = declaratorOf(output);
      return !isUsed && declarator !== undefined && isInert(declarator.init);
    }).length
  );
}

function isEmptyCollection(init: Node | null | undefined): boolean {
  if (init?.type === 'NewExpression') return init.arguments.length === 0;
  return (
    (init?.type === 'ArrayExpression' && init.elements.length === 0) ||
    (init?.type === 'ObjectExpression' && init.properties.length === 0)
  );
}

function changedInputs(region: Region): Variable[] {
  const changed = effectsOf(region).changes.map(({ node }) => region.scopes.variableOf(rootOf(node)));
  return region.inputs.filter((input) => changed.includes(input));
}

/** A collection that nothing has used yet, and that nothing but this code fills, in one go. */
function isFilledHereAlone(input: Variable, { range, first }: Region): boolean {
  const declarator = declaratorOf(input);
  if (!declarator || !isEmptyCollection(declarator.init)) return false;
  const block = declarator.parent.parent;
  const isUsedElsewhere = input.references.some(({ identifier: { range: own, parent }, init }) =>
    own[0] > range[1] ? block !== first.parent && lastName(parent) === 'push' : !init && own[0] < range[0],
  );
  const around = [...ancestorsOf(first)];
  const between = around.slice(0, around.indexOf(block));
  const isRepeated = between.some((node) => isLoop(node) || isFunction(node));
  return !isUsedElsewhere && !isRepeated;
}

/** Under its own name, or as the `self` of older code. */
function passesThis({ home, traits, source, inputs }: Region): boolean {
  const isAlias = (input: Variable): boolean => declaratorOf(input)?.init?.type === 'ThisExpression';
  return (home.kind !== 'method' && traits.this.length > 0 && !customaryThis(source)) || inputs.some(isAlias);
}

export function isFilling(use: Node): boolean {
  const { parent } = use;
  if (parent?.type === 'MemberExpression' && parent.object === use)
    return /^(push|splice)$/.test(lastName(parent) ?? '') || isFilling(parent);
  return (
    parent?.type === 'AssignmentExpression' &&
    parent.left === use &&
    (use.type !== 'Identifier' || parent.operator === '+=')
  );
}

/** Whether most of what the code gives its caller is a change to an argument. One arm of several may, a step with a heading, or a loop that appends. */
function onlyFillsArgument(region: Region, changed: readonly Variable[]): boolean {
  if (changed.length === 0) return false;
  const isHeaded = leadingComments(region.source, region.first.range[0]).length > 0;
  const isArm = fillsBlock(region) && peerArms(region.first).length > 1;
  const { actions, changes } = effectsOf(region);
  const mostlyActs = actions.length > changes.length;
  const isAppendingLoop =
    region.nodes.length === 1 &&
    isLoop(region.first) &&
    changed.length === 1 &&
    actions.length === 0 &&
    changes.every(({ kind }) => kind === 'add');
  const isExcused = isArm || isHeaded || mostlyActs || isAppendingLoop;
  return region.outputs.length === 0 && !isExcused;
}

/** Whether the caller goes on to fill in what the helper has begun. */
function isFinishedLater({ references }: Variable, { range, nodes, first }: Region): boolean {
  const next = nextSibling(nodes.at(-1) ?? first);
  if (references.some((use) => use.isWrite() && use.identifier.parent.parent === next)) return true;
  const later = references.filter(
    ({ identifier }) => identifier.range[0] > range[1] && isFilling(identifier),
  );
  return later.length > 1;
}

function isInput(node: Node | null | undefined, { inputs, scopes }: Region): boolean {
  return node?.type === 'Identifier' && inputs.some((input) => input === scopes.variableOf(node));
}

function isFieldOfInput(variable: Variable, region: Region): boolean {
  const [definition] = variable.defs;
  const { id, init } = definition?.type === 'Variable' ? definition.node : {};
  if (init?.type === 'MemberExpression' && !init.computed && lastName(init) === variable.name)
    return isInput(init.object, region);
  return id?.type === 'ObjectPattern' && isInput(init, region);
}

/** A loop's `i` or a callback's `f` is clear only under the line that introduces it, and `out` in the function that gives it. */
function saysNothingAsParameter({ name, defs: [definition] }: Variable): boolean {
  const isCounter = definition?.parent?.parent?.type === 'ForStatement';
  const isItem = definition?.type === 'Parameter' && definition.node.parent.type === 'CallExpression';
  return /^(out|ret|retval|rv|tmp|temp)$/.test(name) || (/^[^etxyz]$/.test(name) && (isCounter || isItem));
}

function isIndexOfInput({ defs: [definition], references }: Variable, region: Region): boolean {
  const isIndex = ({ parent }: Node): boolean =>
    parent?.type === 'BinaryExpression'
      ? isIndex(parent)
      : parent?.type === 'MemberExpression' && parent.computed && isInput(parent.object, region);
  return (
    definition?.parent?.parent?.type === 'ForStatement' &&
    references.some(({ identifier }) => contains(region.range, identifier.range) && isIndex(identifier))
  );
}

/** `x = helper(x)` reads well only where the helper makes the new value out of the old one, and does no more. */
function isThreaded(region: Region): boolean {
  const isRead = ({ references }: Variable): boolean =>
    references.some((use) => use.isRead() && contains(region.range, use.identifier.range));
  const passed = region.outputs.filter((output) => region.inputs.includes(output));
  const startsEmpty = (variable: Variable): boolean => lastName(declaratorOf(variable)?.init) === 'null';
  return passed.length > 0 && (hasSideEffects(region) || !passed.every(isRead) || passed.some(startsEmpty));
}

function outputTraits(region: Region): TraitCounts {
  const { outputs, inputs, roles, first, source, shape } = region;
  const reassigned = roles.filter((role) => role.output && !role.declaredInside).length;
  const isUnpacked = outputs.length > 1 && (reassigned > 0 || !styleOf(source).modern);
  const changed = changedInputs(region);
  const declares =
    isUnpacked ||
    outputs.length > reassigned ||
    !(
      shape.kind === 'plain' ||
      shape.kind === 'tail' ||
      shape.kind === 'flag' ||
      shape.kind === 'expression'
    );
  return {
    'loose-outputs': outputs.length > 2 || (outputs.length === 2 && shape.kind !== 'plain'),
    'reassigned-outputs': isUnpacked,
    'assigned-result': reassigned,
    'round-trip': outputs.filter((output) => inputs.includes(output)).length,
    'threaded-variable': isThreaded(region),
    'half-built': outputs.some((output) => !inputs.includes(output) && isFinishedLater(output, region)),
    'hidden-write': outputs.length > 0 && changed.some((input) => !outputs.includes(input)),
    'empty-collection-passed': inputs.some((input) => isFilledHereAlone(input, region)),
    'filled-argument': onlyFillsArgument(region, changed),
    'stranded-declaration': strandedDeclarations(region),
    'incidental-output': outputs.length > 0 && shareForOutputs(region) < LEAST_SHARE_FOR_OUTPUTS,
    'declaration-in-case': first.parent?.type === 'SwitchCase' && declares,
    'makes-closures': outputs.some(holdsFunction),
  };
}

/** Whether its one way out is a closing test of its result, which the caller must then make again. */
function repeatsCheck({ nodes, leavingJumps, outputs, scopes }: Region): boolean {
  const [last, [declaration]] = [nodes.at(-1), nodes.slice(-2)];
  const tested =
    last?.type === 'IfStatement' && last.test.type === 'UnaryExpression' ? last.test.argument : undefined;
  const init = declaration?.type === 'VariableDeclaration' ? declaration.declarations[0].init : undefined;
  const isResult = tested !== undefined && scopes.variableOf(tested) === outputs[0];
  // After a call, the helper's own test is tidied away.
  return isResult && leavingJumps.length === 1 && init?.type !== 'CallExpression';
}

function exitTraits(region: Region): TraitCounts {
  const { shape, outputs } = region;
  switch (shape.kind) {
    case 'plain':
      return { 'boxed-result': outputs.length === 1 && wrapsLoneOutput(region) };
    case 'expression':
      return {};
    case 'tail':
      return { 'never-returns': region.leavingJumps.length === 0 };
    case 'flag':
      return { 'status-result': 1, 'status-with-effects': !isPure(region) };
    case 'optional':
      return {
        'status-result': 1,
        'repeated-check': repeatsCheck(region),
        'boxed-result': outputs.length === 1 && wrapsLoneOutput(region),
      };
    case 'early-value':
      return { 'status-result': shape.truthy ? 1 : 2, 'status-with-effects': !isPure(region) };
    case 'signal':
    case 'boxed':
    case 'tagged':
      return { 'status-result': 1, 'boxed-result': 1 };
  }
}

/** The last but one is allowed only to a long computation. */
function hasManyInputs(region: Region, substance: number): boolean {
  const { length } = region.inputs;
  if (length !== MAX_PARAMETERS - 1) return length >= MAX_PARAMETERS;
  const isComputation = isPure(region) && !region.outputs.some((output) => region.inputs.includes(output));
  return !isComputation || substance < LINES_PER_INPUT * length || isOneRecord(region);
}

/** `const props = { … }` has its name already. */
function isOneRecord({ nodes, first }: Region): boolean {
  const value = first.type === 'VariableDeclaration' ? first.declarations[0].init : first;
  return nodes.length === 1 && value?.type === 'ObjectExpression';
}

/** By how it is made, or else by how the code uses it. */
export function isRef(input: Variable, range: Range): boolean {
  const uses = input.references.filter(({ identifier }) => contains(range, identifier.range));
  return (
    lastName(declaratorOf(input)?.init) === 'useRef' ||
    (input.name.endsWith('Ref') && uses.every(({ identifier }) => lastName(identifier.parent) === 'current'))
  );
}

/** The `onSave` of a component's props. To call it is the component's own business. */
function isListener({ name, defs: [definition] }: Variable): boolean {
  return /^on[A-Z]/.test(name) && definition?.name.parent?.type === 'Property';
}

function isSetter({ name, defs: [definition] }: Variable): boolean {
  return (
    /^set[A-Z]/.test(name) && definition?.type === 'Variable' && definition.node.id.type === 'ArrayPattern'
  );
}

export function interfaceTraits(region: Region, worthwhileLines: number): TraitCounts {
  const { inputs, outputs, source, range, nodes, home, scopes, shape } = region;
  const lines = codeLines(source, range);
  const substance = lines + cognitiveComplexity(nodes);
  return {
    ...outputTraits(region),
    ...exitTraits(region),
    'many-inputs': hasManyInputs(region, substance),
    'passed-ref': inputs.some((input) => isRef(input, region.range)),
    'setter-passed': inputs.filter(isSetter).length,
    'passed-this': passesThis(region),
    'redundant-input': inputs.some((input) => isFieldOfInput(input, region)),
    'render-function-prop': inputs.some(isBagOfProps),
    'passed-counter': inputs.some((input) => isIndexOfInput(input, region)),
    'mute-parameter': inputs.some(saysNothingAsParameter),
    'passed-closure': inputs.some((input) => holdsFunction(input) || isListener(input)),
    'restated-directive': needsStrictMode(nodes, home, scopes),
    'lone-expression':
      shape.kind === 'expression' &&
      region.first.parent !== region.container &&
      substance < LONE_EXPRESSION * worthwhileLines,
    'bundled-inputs': inputs.length > MAX_PARAMETERS,
    trivial: substance < worthwhileLines || isPlainData(region, worthwhileLines) || isShortBranch(region),
    'missing-line': Math.max(0, Math.max(worthwhileLines, inputs.length + 2 * outputs.length) - lines),
    'only-literals': holdsOnlyLiterals(region),
    'only-relays': onlyRelays(region),
  };
}
