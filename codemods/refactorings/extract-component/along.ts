import { declaredBy, isWithin, referencesIn, usesOf } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { evaluationOf } from '../../engine/react/evaluation.js';
import { hooksIn, isStable, onlyKeepsValue, reactHook, type HookCall } from '../../engine/react/hooks.js';
import { isComponent, lastName } from '../../syntax/function-name.js';
import { isConstantDeclaration, isPortable, liftableStatement } from '../../engine/react/in-reach.js';
import { filesOf } from '../../engine/react/project.js';
import { lookUp } from '../../engine/region/mentions.js';
import { isFunction, isLoop, type FunctionNode, type Node } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import type { Files } from '../../syntax/modules/files.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, enclosingFunction } from '../../syntax/walk.js';
import { crossesBoundary, throwsBeforeGuard } from './boundaries.js';
import { definitionOfCallee } from '../../engine/react/definitions.js';
import {
  attributeOf,
  hasSpread,
  hasStringRef,
  isHost,
  isMarkup,
  resultsOf,
  returnerOf,
  tagOf,
} from './markup.js';
import { isPureFrom } from './obstacles.js';
import { showsChangeInPlace, showsOutsideState } from './outside-state.js';
import { rangesOf, type Moved } from './interface.js';
import type { Site } from './sites.js';

/** An effect that runs again whenever the holder renders would miss the renders that its state caused. */
function runsOnEveryRender(source: Source, call: Node): boolean {
  const list = call.type === 'CallExpression' ? call.arguments[1] : undefined;
  if (list?.type !== 'ArrayExpression') return true;
  return list.elements.some((element) => {
    const variable = element && scopesOf(source).variableOf(element);
    const [definition] = variable?.defs ?? [];
    if (!variable || !definition || isStable(source, variable)) return false;
    const init = definition.type === 'Variable' ? definition.node.init : undefined;
    return definition.type === 'FunctionName' || (!!init && hooksIn([init]).length === 0);
  });
}

/** Hooks of libraries that tell one render from the next. */
const COUNTS_RENDERS = /(Prev|Previous|Renders?|FirstMount)([A-Z]|$)/;

/** Whether a hook that this function calls, or one of theirs, would miss a render. */
function noticesRenders(files: Files, source: Source, fn: FunctionNode, seen = new Set([fn])): boolean {
  return hooksIn([fn.body]).some((call) => {
    const name = lastName(call) ?? '';
    if (COUNTS_RENDERS.test(name) || (name.endsWith('Effect') && runsOnEveryRender(source, call)))
      return true;
    const hook = definitionOfCallee(files, source, call);
    if (hook?.kind !== 'function' || seen.has(hook.fn)) return false;
    const { sideEffects, volatile } = evaluationOf(hook.source, hook.fn.body);
    const keepsCount = sideEffects.length > 0 && volatile.length > 0;
    return keepsCount || noticesRenders(files, hook.source, hook.fn, seen.add(hook.fn));
  });
}

/** Whether a component at the site is mounted exactly as long as the holder, so that either can keep its state. */
function livesAsLongAsHolder(origin: Origin, site: Site): boolean {
  const { source, holder, snapshot } = origin;
  const [place, other] = site.places;
  const start = place.parent?.type === 'JSXExpressionContainer' ? place.parent : place;
  if (!isComponent(holder) || resultsOf(holder).length > 1 || (other && site.kind !== 'children'))
    return false;
  let root: Node = start;
  for (; isMarkup(root.parent); root = root.parent) {
    const { parent } = root;
    const isPlain = isHost(parent) || tagOf(parent) === '';
    if (!isPlain || attributeOf(parent, 'key') || hasSpread(parent)) return false;
  }
  if (root === start || returnerOf(root) !== holder || root.parent?.parent !== holder.body) return false;
  const { sideEffects, volatile } = evaluationOf(source, holder.body);
  if (sideEffects.length + volatile.length > 0 || showsOutsideState(origin, site)) return false;
  return !noticesRenders(filesOf(snapshot), source, holder);
}

/** The declarations that are evaluated once for each time that the site is, at most. */
function declarationsAround({ holder }: Origin, site: Site): Node[] {
  const [place, ...others] = site.places;
  const fn = enclosingFunction(place);
  if (others.length > 0 && site.kind !== 'children') return [];
  const path = [place, ...ancestorsOf(place)];
  const end = path.findIndex((node) => node === fn || isLoop(node));
  return path
    .slice(0, end)
    .flatMap((node) => statementsOf(node) ?? [])
    .filter((statement) => isConstantDeclaration(statement) && isWithin([holder.range], statement))
    .filter((statement) => !isWithin([statement.range], place) && !isWithin([statement.range], site))
    .filter((statement) => statement.type === 'FunctionDeclaration' || statement.range[1] <= place.range[0]);
}

/** State that nothing reads is set only to render the whole holder again. */
function forcesRender(source: Source, call: HookCall): boolean {
  if (!['useState', 'useReducer'].includes(reactHook(source, call))) return false;
  const id = call.parent.type === 'VariableDeclarator' ? call.parent.id : undefined;
  const value = id?.type === 'ArrayPattern' ? id.elements[0] : id;
  const variable = value && scopesOf(source).variableOf(value);
  return variable ? usesOf(variable).length === 0 : !value;
}

/** Whether a name that it declares or uses is another variable's where the site's own code stands. */
function isHiddenAt(source: Source, site: Site, statement: Node): boolean {
  const body = site.kind === 'function' ? site.fn.body : undefined;
  const inner = { scopes: scopesOf(source), first: statementsOf(body)?.[0] ?? body ?? site.places[0] };
  const free = referencesIn(source, statement.range).filter(
    ({ resolved }) =>
      !resolved || !isWithin([statement.range], resolved.identifiers[0] ?? resolved.scope.block),
  );
  return (
    declaredBy(source, statement).some((variable) => lookUp(inner, variable.name) !== variable) ||
    free.some(({ identifier, resolved }) => lookUp(inner, identifier.name)?.defs[0] !== resolved?.defs[0])
  );
}

function canGoAlong(origin: Origin, site: Site, statement: Node): boolean {
  const { source } = origin;
  const hooks = hooksIn([statement], true);
  const keepsState =
    hooks.length === hooksIn([statement]).length &&
    hooks.every((call) => onlyKeepsValue(source, call) && !forcesRender(source, call)) &&
    !showsChangeInPlace(origin, statement);
  if (hooks.length > 0 && !(keepsState && livesAsLongAsHolder(origin, site))) return false;
  if (!isPortable(origin, statement) || hasStringRef([statement]) || isHiddenAt(source, site, statement))
    return false;
  if (isFunction(statement)) return true;
  if (crossesBoundary(source, [statement], site.places) || throwsBeforeGuard(statement, site.places[0]))
    return false;
  const { sideEffects, volatile, opaque } = evaluationOf(source, statement);
  const isPure = sideEffects.length + volatile.length + opaque.length === 0;
  return isPure && isPureFrom(source, site.places[0], statement.range[0]);
}

function servesOnly(source: Source, statement: Node, moved: Moved): boolean {
  const uses = declaredBy(source, statement)
    .flatMap(usesOf)
    .filter((use) => !isWithin([statement.range], use));
  const ranges = rangesOf(moved);
  return uses.length > 0 && uses.every((use) => isWithin(ranges, use) && !isWithin(moved.left, use));
}

/** All the declarations that serve nothing but the site and may go with it, except the `kept` ones. */
export function declarationsFor(origin: Origin, bare: Moved, kept: ReadonlySet<Node>): Node[] {
  const { source } = origin;
  const pending = new Set(declarationsAround(origin, bare.site).filter((statement) => !kept.has(statement)));
  const along: Node[] = [];
  for (;;) {
    const next = [...pending].findLast((statement) => servesOnly(source, statement, { ...bare, along }));
    if (!next) return along.sort((a, b) => a.range[0] - b.range[0]);
    pending.delete(next);
    const isLifted = declaredBy(source, next).some((variable) => liftableStatement(origin, variable));
    if (!isLifted && canGoAlong(origin, bare.site, next)) along.push(next);
  }
}
