import { contains, isFunction, isUsingDeclaration, type Node, type Range } from '../../syntax/ast.js';
import { cleanUpAround, cleanUpsOf } from '../../syntax/flow/clean-up.js';
import {
  destinationsAfter,
  isElseIf,
  isInFinally,
  type Container,
  type Jump,
} from '../../syntax/flow/jumps.js';
import { isModuleSyntax, isOneOf, isStatement } from '../../syntax/kinds.js';
import type { Source } from '../../syntax/source.js';
import { commentsIn, startsLine, withComments } from '../../syntax/edit/trivia.js';
import { isPrivateList } from './private-lists.js';
import type { ExtractionReason } from './refusals.js';
import type { Traits } from './traits.js';
import { isNotThenable } from './values.js';
import type { Site } from './variables.js';
import type { Passage } from '../../syntax/flow/passage.js';
import type { Point } from '../../syntax/flow/points.js';
import { onlyFeedsLog, touchesSharedState, tracksAwaitedCall } from '../../syntax/flow/shared-state.js';

function statementObstacle(node: Node): ExtractionReason | undefined {
  if (
    isModuleSyntax(node) ||
    isOneOf(node.type, ['TSModuleDeclaration', 'TSImportEqualsDeclaration', 'TSExportAssignment']) ||
    ('declare' in node && node.declare)
  )
    return 'module-level';
  if ('directive' in node && node.directive) return 'module-level';
  return isUsingDeclaration(node) ? 'disposes-resource' : undefined;
}

/** `eslint-disable` … `eslint-enable` and the like must move as a pair or not at all. */
function splitsToolRegion(source: Source, range: Range): boolean {
  const count = (pattern: RegExp): number =>
    commentsIn(source, range).filter(({ value }) => pattern.test(value)).length;
  return count(/^\s*(eslint-disable(\s|$)|#region)/) !== count(/^\s*(eslint-enable|#endregion)/);
}

function layoutObstacle(source: Source, first: Node, range: Range): ExtractionReason | undefined {
  const whole = withComments(source, range);
  const endsLine = /^[ \t]*(\r?\n|$)/.test(source.text.slice(whole[1], whole[1] + 200));
  const isOwnLine = isElseIf(first) ? whole[0] === range[0] : startsLine(source, whole[0]);
  return isOwnLine && endsLine && !splitsToolRegion(source, whole) ? undefined : 'shared-line';
}

function mayMoveHooks(first: Node, container: Container, exits: readonly Jump[] | readonly Node[]): boolean {
  return isFunction(container) && first.parent === container.body && exits.length === 0;
}

/** With nothing after it, a helper that did not suspend delays no work, only the function's own promise. */
function endsFunction(nodes: readonly Node[], { leavingJumps, finishingJumps, passage }: Site): boolean {
  const last = nodes.at(-1);
  const goesOn = leavingJumps.some(({ type }) => type !== 'ReturnStatement');
  if (!last || goesOn || cleanUpAround(last)) return false;
  const alwaysReturns = passage?.completes === false && finishingJumps.length === 0;
  return alwaysReturns || destinationsAfter(last).includes('return');
}

/** Whether a `return` here releases a resource, which does not wait for a promise that is returned. */
function holdsResource({ first, range, passage }: Site): boolean {
  return cleanUpsOf(first).some((node) => {
    if (node.type !== 'ForOfStatement') return isUsingDeclaration(node) && node.range[1] <= range[0];
    // Code that can finish hands the promise back in a box, and its caller does not wait for it.
    return isUsingDeclaration(node.left) || (node.await && !passage?.completes);
  });
}

function mayReturnPromise(jump: Node): boolean {
  return jump.type === 'ReturnStatement' && jump.argument !== null && !isNotThenable(jump.argument);
}

/** An async generator waits for what it returns before a `catch` or `finally` runs, and a helper would not. */
function needsAsyncGenerator({ container, leavingJumps, range }: Site, { yields }: Traits): boolean {
  if (!isFunction(container) || !container.async || !container.generator) return false;
  const isGuarded = (jump: Node): boolean => cleanUpsOf(jump).some((node) => contains(range, node.range));
  return yields.length > 0 || leavingJumps.filter(mayReturnPromise).some(isGuarded);
}

function splitsTurn(source: Source, passage: Passage, { scopes, range, graph }: Site): boolean {
  const copiesOwnList = ({ event, node }: Point): boolean =>
    event === 'access' &&
    node?.parent?.type === 'SpreadElement' &&
    !!graph &&
    isPrivateList(source, node, graph);
  const touches = (point: Point): boolean => touchesSharedState(point, scopes) && !copiesOwnList(point);
  const leads = (point: Point): boolean =>
    touches(point) && !onlyFeedsLog(point, scopes) && !tracksAwaitedCall(point, range, scopes);
  return passage.sharesTurn(leads, touches);
}

function suspensionObstacle(
  source: Source,
  nodes: readonly Node[],
  site: Site,
  traits: Traits,
): ExtractionReason | undefined {
  const { passage, leavingJumps } = site;
  if (needsAsyncGenerator(site, traits)) return 'async-generator';
  if (traits.yields.some((node) => isInFinally(node, site.range))) return 'yields-in-finally';
  if (traits.awaits.length + traits.yields.length === 0) return undefined;
  if (!passage) return 'may-not-suspend';
  if (traits.awaits.length === 0) return undefined;
  // Before its first `await`, the function's caller is part of the turn.
  if (!passage.alwaysSuspends && !passage.followsAwait && !endsFunction(nodes, site))
    return 'may-not-suspend';
  if (splitsTurn(source, passage, site)) return passage.alwaysSuspends ? 'splits-turn' : 'may-not-suspend';
  const returnsUnknown = leavingJumps.some(mayReturnPromise);
  return returnsUnknown && (passage.isGuarded || holdsResource(site)) ? 'returns-promise-in-try' : undefined;
}

/** What stops this code from moving, whatever its variables are. */
export function obstacleTo(
  source: Source,
  nodes: readonly Node[],
  site: Site,
  traits: Traits,
  range: Range,
): ExtractionReason | undefined {
  if (traits.newTarget.length > 0) return 'uses-new-target';
  if (traits.stackReads.length > 0) return 'reads-call-stack';
  if (traits.superCalls.length > 0) return 'needs-class';
  if (traits.awaits.length > 0 && traits.contextEntries.length > 0 && !endsFunction(nodes, site))
    return 'enters-async-context';
  // The whole body of a branch without braces has no room for the statements of a call.
  if (!site.passage && isStatement(site.first)) return 'shared-line';
  const exits = site.leavingJumps.filter((jump) => jump !== nodes.at(-1));
  if (traits.hooks.length > 0 && !mayMoveHooks(site.first, site.container, exits)) return 'conditional-hook';
  const ofStatements =
    site.passage && (nodes.map(statementObstacle).find(Boolean) ?? layoutObstacle(source, site.first, range));
  return ofStatements ?? suspensionObstacle(source, nodes, site, traits);
}
