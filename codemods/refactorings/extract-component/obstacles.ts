import type { Refusal } from '../../engine/contract.js';
import { setOf } from '../../engine/naming/vocabulary.js';
import { declaredBy, isWithin, leavesJsxFactory, usesOf } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { evaluationOf } from '../../engine/react/evaluation.js';
import { hooksIn } from '../../engine/react/hooks.js';
import { escapesCompiler, supportsOldReact } from '../../engine/react/project.js';
import type { ReactReason } from '../../engine/react/refusals.js';
import { hazardOf } from '../../engine/region/hazards.js';
import { refuse } from '../../engine/region/refusals.js';
import { traitsOf } from '../../engine/region/traits.js';
import { isFunction, isLoop, type FunctionNode, type Node } from '../../syntax/ast.js';
import { commentsIn, isDirectiveComment } from '../../syntax/edit/trivia.js';
import { alwaysLeaves } from '../../syntax/flow/completion.js';
import { lastName, wrappersOf } from '../../syntax/function-name.js';
import { lineAt, lineStart } from '../../syntax/lines.js';
import { specifiersIn } from '../../syntax/modules/graph.js';
import { unwrap } from '../../syntax/paths.js';
import { scopesOf } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { crossesBoundary } from './boundaries.js';
import {
  attributeOf,
  hasSpread,
  hasStringRef,
  isHost,
  isMarkup,
  listOf,
  markupAround,
  outermostCarrier,
  resultsOf,
  returnerOf,
  rowMakerOf,
  tagOf,
} from './markup.js';
import { isDescription, mayBeInspected } from './parents.js';
import { outcomesOf, sharesChildren, sharesElement, variableAssigned, variableHolding } from './rivals.js';
import type { Site } from './sites.js';

/** They render again when something changes that the wrapped function itself has read. */
const TRACKING_WRAPPERS = setOf('observer reactive reatomComponent track useObserver view');

/** The calls and decorators that wrap a function or a class, where it is defined and where it is named. */
function allWrappersOf(source: Source, owner: Node): Node[] {
  const calls = wrappersOf(owner);
  const held = variableAssigned(source, calls.at(-1) ?? owner);
  const uses = (held ? [held] : declaredBy(source, owner)).flatMap(usesOf);
  const decorators = 'decorators' in owner ? owner.decorators.map(({ expression }) => expression) : [];
  return [...calls, ...uses.flatMap(wrappersOf), ...decorators];
}

function tracksReads({ source, holder, home }: Origin): boolean {
  const wrappers = [holder, ...ancestorsOf(holder)]
    .filter((node) => isFunction(node) || node.type === 'ClassDeclaration' || node.type === 'ClassExpression')
    .flatMap((owner) => allWrappersOf(source, owner));
  return (
    wrappers.some((wrapper) => TRACKING_WRAPPERS.has(lastName(wrapper) ?? '')) ||
    hooksIn([home.anchor], true).some((call) => lastName(call) === 'useSignals') ||
    specifiersIn(source).some((name) => name.startsWith('mobx-'))
  );
}

/** Why no markup at all may leave the holder. */
export function holderObstacle(origin: Origin): ReactReason | undefined {
  if (escapesCompiler(origin)) return 'escapes-compiler';
  const scopesStyles = /<style\s+(global\s+)?jsx\b/.test(textOf(origin.source, origin.home.anchor));
  return scopesStyles || tracksReads(origin) ? 'tracked-reads' : undefined;
}

/** Whether the render changes nothing from `offset` on, nor in any loop or callback around `place`. */
export function isPureFrom(source: Source, place: Node, offset: number): boolean {
  let from = offset;
  for (const node of ancestorsOf(place)) {
    if (isLoop(node)) from = Math.min(from, node.range[0]);
    if (!isFunction(node)) continue;
    if (
      evaluationOf(source, node.body).sideEffects.some(
        ({ at }) => at.range[1] > from && !storesMarkup(at, place),
      )
    )
      return false;
    const variable = variableHolding(source, node);
    from = Math.min(node.range[0], ...(variable ? usesOf(variable) : []).map(({ range }) => range[0]));
  }
  return true;
}

/** `content = <A />`, and the other branches' assignments to the same variable. */
function storesMarkup(at: Node, place: Node): boolean {
  const own = outermostCarrier(markupAround(place).at(-1) ?? place).parent;
  if (at.type !== 'AssignmentExpression' || own?.type !== 'AssignmentExpression') return false;
  return at.left.type === 'Identifier' && own.left.type === 'Identifier' && at.left.name === own.left.name;
}

/** A tree that is handed to a function, as to a toast, is rendered at another time, or never. */
function isPartOfRender(source: Source, place: Node): boolean {
  const root = outermostCarrier(markupAround(place).at(-1) ?? place);
  return returnerOf(root) !== undefined || variableAssigned(source, root) !== undefined;
}

function evaluationObstacle(source: Source, { nodes, places, range }: Site): ReactReason | undefined {
  const evaluations = nodes.map((node) => evaluationOf(source, node));
  const around = places.flatMap(markupAround).filter((element) => tagOf(element) !== '' && !isHost(element));
  if (
    evaluations.some(({ sideEffects }) =>
      sideEffects.some(({ variable }) => !variable?.identifiers.some((name) => isWithin([range], name))),
    )
  )
    return 'impure-render';
  // A component between may mount its children long after they were made.
  const readsLate = evaluations.some(({ volatile }) =>
    volatile.some((node) => around.length > 0 || node.type === 'CallExpression'),
  );
  if (
    readsLate ||
    !places.every((place) => isPartOfRender(source, place) && isPureFrom(source, place, place.range[0]))
  )
    return 'impure-render';
  return crossesBoundary(source, nodes, places) ? 'crosses-boundary' : undefined;
}

function isNeverUndefined(result: Node | null): boolean {
  const node = result && unwrap(result);
  if (node?.type === 'ConditionalExpression')
    return [node.consequent, node.alternate].every(isNeverUndefined);
  return node !== null && (isMarkup(node) || node.type === 'Literal' || rowMakerOf(node) !== undefined);
}

function mayGiveUndefined(fn: FunctionNode): boolean {
  return !(fn.expression || alwaysLeaves(fn.body)) || !resultsOf(fn).every(isNeverUndefined);
}

function readsArguments(source: Source, site: Site): boolean {
  const scope = site.kind === 'function' ? scopesOf(source).manager.acquire(site.fn, true) : undefined;
  return Boolean(scope?.set.get('arguments')?.references.length);
}

function isBoundToPlace({ source, home }: Origin, site: Site): boolean {
  const traits = traitsOf(site.nodes);
  if (traits.classBound.length + traits.newTarget.length + traits.stackReads.length > 0) return true;
  if (hasStringRef(site.nodes) || readsArguments(source, site)) return true;
  if (leavesJsxFactory(source, home, site.nodes[0])) return true;
  const key = site.kind === 'element' ? attributeOf(site.element, 'key') : undefined;
  const marked = [
    ...(site.kind === 'children' ? site.nodes.slice(0, 1) : site.places),
    ...(key ? [key] : []),
  ];
  return marked.some(({ range: [start] }) =>
    commentsIn(source, [lineStart(source, Math.max(1, lineAt(source, start) - 1)), start]).some(
      isDirectiveComment,
    ),
  );
}

/** A key that cannot be left at the call: one that is spread in, or stands on a part of what moves. */
function hidesKey(source: Source, site: Site): boolean {
  const isRow = site.places.some((place) => listOf(place) !== undefined);
  if (site.kind === 'element') return isRow && hasSpread(site.element) && !attributeOf(site.element, 'key');
  const isKeyed = (node: Node): boolean => isMarkup(node) && attributeOf(node, 'key') !== undefined;
  if (site.kind === 'children') return site.nodes.some(isKeyed);
  return isRow || (site.kind === 'function' && outcomesOf(source, resultsOf(site.fn)).some(isKeyed));
}

function placeObstacle({ source, snapshot }: Origin, site: Site): ReactReason | undefined {
  const isShared =
    site.kind === 'children' ? sharesChildren(source, site.parent) : sharesElement(source, site.places);
  if (isShared || hidesKey(source, site)) return 'shared-element';
  const mayBeEmpty = site.kind === 'function' || site.kind === 'children';
  const isRead =
    outcomesOf(source, site.kind === 'children' ? site.nodes : site.places).some(isDescription) ||
    site.places.some((place) => mayBeInspected(snapshot, source, place, mayBeEmpty));
  return isRead ? 'inspected-child' : undefined;
}

/** Why this code cannot become a component, whatever its props would be. */
export function obstacleTo(origin: Origin, site: Site): ReactReason | Refusal | undefined {
  const { source, snapshot, holder } = origin;
  const hazard = hazardOf(source, holder, site.range);
  if (hazard) return refuse(hazard);
  if (hooksIn(site.nodes, true).length > 0) return 'hook-in-markup';
  if (isBoundToPlace(origin, site)) return 'bound-to-place';
  if (site.kind === 'function' && mayGiveUndefined(site.fn) && supportsOldReact(source, snapshot))
    return 'undefined-result';
  return evaluationObstacle(source, site) ?? placeObstacle(origin, site);
}
