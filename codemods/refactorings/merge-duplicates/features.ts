import { holdsFunction } from '../../engine/region/values.js';
import type { Features } from '../../engine/candidate.js';
import { partOf, worthwhileLines } from '../../engine/extraction/features.js';
import { interfaceTraits } from '../../engine/extraction/interface-traits.js';
import { emptiesImmediateCall, soleGuard } from '../../engine/extraction/structure-traits.js';
import { renderCall } from '../../engine/extraction/render-call.js';
import { commonWords } from '../../engine/naming/from-copies.js';
import { singular, wordsOf } from '../../engine/naming/words.js';
import { MAX_PARAMETERS, type Region } from '../../engine/region/region.js';
import { closesOthers, seriesCut } from '../../engine/region/series.js';
import type { TraitCounts } from '../../engine/weights.js';
import type { Thresholds } from '../../smells/finding.js';
import { contains, isFunction, overlaps, type Node } from '../../syntax/ast.js';
import { alwaysLeaves } from '../../syntax/flow/completion.js';
import type { Variable } from '../../syntax/scopes.js';
import { enclosingFunction, walk } from '../../syntax/walk.js';
import { declarationOf, ownName } from './declared.js';
import { docOf } from './docs.js';
import { forCall, helpersFor, type Merger } from './helpers.js';
import { customaryKey, isVague } from './hole-names.js';
import type { Hole } from './holes.js';
import { wholeName } from './names.js';
import { linesOf } from './parts.js';
import { mayExport } from './modules/host.js';
import { isOddModule } from './modules/habits.js';
import type { Project } from './project.js';
import { isCallee } from '../../syntax/paths.js';
import { neutralNames } from './renames.js';
import { isPure } from '../../engine/naming/effects.js';
import { at, statementsOf, wholeFunction, type Copy, type Each } from './copy.js';
import { qualityOfTraits } from '../../engine/quality.js';
import type { Home } from '../../engine/region/home.js';

const NODES_PER_LINE = 4;
const LONG_ARGUMENT = 60;
/** An object of options is fine for a function that is this much longer than their list. */
const LINES_PER_OPTION = 5;
/** The lines that a merger must save each copy, to be offered and to be worth a reader's while. */
const SAVING = { least: 2, worthwhile: 5 };

/** One call that is wrapped over many lines is still little code. */
function sizeOf(copies: Each<Copy>): number {
  let nodes = 0;
  for (const root of copies[0].nodes) walk(root, () => ++nodes);
  return Math.min(linesOf(copies), nodes / NODES_PER_LINE);
}

/** The lines that each copy loses. */
function savingOf(merger: Merger): number {
  const draft = forCall(helpersFor(merger, 'shared')[0], merger.described[0]);
  const handling = renderCall({ ...draft, parameters: [] }).split('\n').length;
  return sizeOf(merger.copies) - handling - Math.max(0, draft.parameters.length - 3);
}

function leavesMostOf(clone: Each<Copy>, { copies }: Merger, limit: number): boolean {
  return linesOf(copies) < limit && 2 * linesOf(copies) < linesOf(clone);
}

/** False for a pointless indirection. */
export function isWorthOffering(
  merger: Merger,
  clone: Each<Copy>,
  { duplicate_code: { lines } }: Thresholds,
): boolean {
  return (
    savingOf(merger) >=
    (leavesMostOf(clone, merger, lines) ? Math.min(SAVING.worthwhile, lines / 2) : SAVING.least)
  );
}

function isConstantDeclarator(node: Node | undefined): boolean {
  return node?.type === 'VariableDeclarator' && node.parent.kind === 'const';
}

function isBoolean(node: Node): boolean {
  return node.type === 'Literal' && typeof node.value === 'boolean';
}

function isNumber(node: Node): boolean {
  return node.type === 'Literal' && (typeof node.value === 'number' || typeof node.value === 'bigint');
}

function isThreshold({ places: [[node]] }: Hole): boolean {
  return isNumber(node) && node.parent?.type === 'BinaryExpression' && /^[<>]=?$/.test(node.parent.operator);
}

/** `'a[href="'`, which another string closes. */
function isHalfText(node: Node): boolean {
  const text = node.type === 'Literal' && node.parent.type === 'BinaryExpression' ? String(node.value) : '';
  return text.split(/[[({<]/).length !== text.split(/[\])}>]/).length;
}

function argumentTraits({ parameters, inputs }: Merger): TraitCounts {
  const count = (test: (hole: Hole) => boolean): number => [...parameters.keys()].filter(test).length;
  const numbers = count(({ places: [nodes] }) => nodes.every(isNumber));
  return {
    'value-argument': count(({ kind }) => kind === 'value'),
    'key-argument': count(({ kind, values }) => kind === 'key' && !customaryKey(values)),
    'flag-argument': count(({ places: [nodes] }) => nodes.every(isBoolean)),
    'number-argument': numbers > 1 || (numbers === 1 && count(isThreshold) === parameters.size),
    'function-argument': count(
      ({ kind, places }) => kind === 'value' && places.some(([node]) => isCallee(node)),
    ),
    'passed-instance': count(({ places: [[node]] }) => node.type === 'ThisExpression'),
    'text-argument': count(({ kind, places }) =>
      places.some(([node]) => (kind === 'text' && node.type === 'TemplateElement') || isHalfText(node)),
    ),
    'tag-argument': count(({ places }) =>
      places.some(([node]) => node.parent?.type === 'JSXOpeningElement' && node.parent.name === node),
    ),
    'lambda-argument': count(({ kind }) => kind === 'callback'),
    'relayed-value': count(
      ({ kind, places }) => kind === 'value' && places.some(([{ parent }]) => isConstantDeclarator(parent)),
    ),
    'long-argument': count(({ values }) => values.some(({ length }) => length > LONG_ARGUMENT)),
    'vague-parameter': [...parameters.values()].filter(isVague).length,
    'misnamed-input': inputs.filter((slot) => commonWords(slot.map(({ name }) => name)).length === 0).length,
    'passed-closure': inputs.filter(([own]) => holdsFunction(own)).length,
  };
}

/** No merger of these copies has more to its credit. */
export function bestTraitsOf(copies: Each<Copy>): TraitCounts {
  return { 'shared-line': sizeOf(copies), 'whole-function': copies.every(wholeName) };
}

export function holds(outer: Merger, { copies: [inner] }: Merger): boolean {
  return outer.copies.some(({ source, range }) => source === inner.source && contains(range, inner.range));
}

/** Whether one of the `longer` mergers takes in much more, with arguments that a reviewer would accept. */
function isFragment(merger: Merger, longer: readonly Merger[], isClonedStill: boolean): boolean {
  return longer.some((outer) => {
    const more = linesOf(outer.copies) - linesOf(merger.copies);
    const takesMore = outer.copies.every(wholeName) ? more > 0 : isClonedStill && more >= SAVING.worthwhile;
    return takesMore && holds(outer, merger) && qualityOfTraits(argumentTraits(outer)).concerns.length === 0;
  });
}

/** Whether another copy in the same function could be merged too, if with a worse signature. */
function leavesNeighbour(merger: Merger, longer: readonly Merger[]): boolean {
  const isLeftBeside = ({ container, range }: Region): boolean =>
    merger.regions.some((own) => own.container === container) &&
    !merger.regions.some((own) => own.container === container && overlaps(own.range, range));
  return longer.some((outer) => holds(outer, merger) && outer.regions.some(isLeftBeside));
}

/** Whether the code starts by checking what the statement above it fetched, and then goes on to other work. */
function partsCheck({ first, nodes, inputs }: Region): boolean {
  const siblings = statementsOf(first.parent ?? first) ?? [];
  const previous = siblings[siblings.indexOf(first) - 1];
  if (first.type !== 'IfStatement' || !alwaysLeaves(first.consequent) || !previous) return false;
  const isChecked = ({ identifiers: [name], references }: Variable): boolean =>
    name !== undefined &&
    contains(previous.range, name.range) &&
    references.some(({ identifier }) => contains(first.test.range, identifier.range));
  return nodes.some(({ type }) => type !== 'IfStatement') && inputs.some(isChecked);
}

/** Whether each copy is one `if`, and what tells when it applies would be passed to the helper. */
function passesOwnGuard({ regions: [region], parameters, copies }: Merger): boolean {
  const test = soleGuard(region);
  if (!test || copies.every(wholeName)) return false;
  return [...parameters.keys()].some(({ places }) =>
    places.every(([node]) => contains(test.range, node.range)),
  );
}

function ignoresResult({ outputs, range }: Region): boolean {
  const isUsedLater = ({ references }: Variable): boolean =>
    references.some((use) => use.isRead() && !contains(range, use.identifier.range));
  return outputs.length > 0 && !outputs.some(isUsedLater);
}

function hasClosures({ anchor }: Home): boolean {
  return (statementsOf(anchor.parent ?? anchor) ?? []).some((statement) =>
    statement.type === 'VariableDeclaration'
      ? statement.declarations.some(({ init }) => init && isFunction(init))
      : isFunction(statement),
  );
}

function containerName(copy: Copy, { container }: Region): string | undefined {
  return wholeName(copy) ?? (isFunction(container) ? ownName(container) : undefined);
}

/** Whether a variable of the helper is called after the first copy alone, as `paddings` would be for margins. */
function keepsOneCopysName({ matcher, copies, regions, parameters }: Merger, name: string): boolean {
  const { slots } = matcher.bindings;
  const renamed = neutralNames(slots, copies[0], regions[0], parameters, []);
  const [own = [], ...others] = copies.map((copy, index) =>
    [
      containerName(copy, at(regions, index)),
      ...[...parameters.keys()].map(({ values }) => at(values, index)),
    ].flatMap(wordsOf),
  );
  const particular = own.filter(
    (word) => !wordsOf(name).includes(word) && others.some((words) => !words.includes(word)),
  );
  const isOneSided = ([first, ...rest]: Each<Variable>): boolean =>
    !renamed.has(first) &&
    rest.some((other) => other.name !== first.name) &&
    wordsOf(first.name).some((word) => particular.includes(singular([word]).join()));
  return slots.some(isOneSided);
}

function isClosure(fn: Node | undefined): boolean {
  return fn !== undefined && enclosingFunction(fn) !== undefined;
}

/** Whether functions would stay only to call one of another name: two of one name, or closures that keep their docs. */
function leavesIdleWrappers({ copies, parameters }: Merger, name: string): boolean {
  const names = copies.flatMap((copy) => {
    const fn = wholeFunction(copy);
    return (fn && declarationOf(copy.source, fn)?.variable.name) ?? [];
  });
  const stayForDocs = copies.every((copy) => docOf(copy) && isClosure(wholeFunction(copy)));
  return (
    parameters.size === 0 && !names.includes(name) && (new Set(names).size < names.length || stayForDocs)
  );
}

/** Whether one function has only a guard besides its copy, and so does for the others what the new one would. */
function hollowsOneHolder({ regions, parameters }: Merger): boolean {
  const isAllButGuard = ({ container, first, nodes }: Region): boolean => {
    const body =
      isFunction(container) && first.parent === container.body ? (statementsOf(container.body) ?? []) : [];
    const [guard, ending, more] = body.filter((statement) => !nodes.includes(statement));
    const onlyReturns =
      !ending || (ending.type === 'ReturnStatement' && ending.argument?.type === 'Identifier');
    return guard?.type === 'IfStatement' && alwaysLeaves(guard.consequent) && onlyReturns && !more;
  };
  return parameters.size === 0 && regions.filter(isAllButGuard).length === 1;
}

/** What a merger is judged against. */
export interface Surroundings {
  /** The finding's copies, of which the merger may take some, or a part. */
  readonly clone: Each<Copy>;
  /** The mergers of longer parts, and of more copies. */
  readonly longer: readonly Merger[];
  readonly thresholds: Thresholds;
  readonly project: Project;
}

export function featuresOf(
  merger: Merger,
  name: string,
  { clone, longer, thresholds, project }: Surroundings,
): Features {
  const { copies, regions, placement, inputs, parameters, isComponent } = merger;
  const [region] = regions;
  const [saving, limit] = [savingOf(merger), thresholds.duplicate_code.lines];
  const count = inputs.length + parameters.size;
  const isWhole = copies.every(wholeName);
  const isClonedStill = linesOf(clone) - saving >= limit;
  const traits: TraitCounts = {
    ...(isWhole || isComponent
      ? {}
      : interfaceTraits(region, Math.min(worthwhileLines(thresholds), limit / 2))),
    // A hook's effects are its job as much as its result is.
    ...(region.traits.hooks.length > 0 ? { 'incidental-output': false } : {}),
    // What each caller adds to the result is how the copies differ.
    'half-built': false,
    'twin-left': leavesNeighbour(merger, longer),
    ...argumentTraits(merger),
    ...bestTraitsOf(copies),
    fragment: isFragment(merger, longer, isClonedStill),
    'odd-module':
      placement.module !== undefined &&
      !mayExport(placement.module, name) &&
      isOddModule(name, placement.module, project),
    'orphaned-comment': merger.comments.kept.some((kept, index) =>
      kept.some(({ range }) => contains(at(regions, index).range, range)),
    ),
    'unused-result': regions.some(ignoresResult) && isPure(region),
    ...(passesOwnGuard(merger) && { 'hidden-condition': true }),
    'parted-check': regions.every(partsCheck),
    'one-sided-name': keepsOneCopysName(merger, name),
    'idle-wrapper': leavesIdleWrappers(merger, name) || hollowsOneHolder(merger),
    'hollow-closure': regions.some(({ nodes }) => emptiesImmediateCall(nodes)),
    'lone-closure': placement.homes[0].kind === 'closure' && !hasClosures(placement.homes[0]),
    'shared-line': saving,
    'unbalanced-calls': closesOthers(region),
    'series-cut': seriesCut(region),
    'little-shared': saving < Math.min(SAVING.worthwhile, limit / 2),
    'clone-stays': isClonedStill && leavesMostOf(clone, merger, limit),
    ...(!isComponent && count >= MAX_PARAMETERS && { 'many-inputs': true }),
    'bundled-inputs': !isComponent && count > MAX_PARAMETERS && saving < LINES_PER_OPTION * count,
    'new-module': placement.module !== undefined,
    'inner-helper': placement.homes[0].kind === 'closure',
    'react-as-function': !isComponent && region.traits.markup.length > 0 && !returnsMarkupAlready(merger),
  };
  return { lines: saving, complexity: 0, parts: [{ ...partOf(region), inputs: count }], traits };
}

/** The authors' own functions that return markup, unlike components and callbacks, may share another such. */
function returnsMarkupAlready({ regions }: Merger): boolean {
  return regions.every(
    ({ container, traits }) =>
      isFunction(container) && traits.hooks.length === 0 && /^[a-z]/.test(ownName(container) ?? ''),
  );
}
