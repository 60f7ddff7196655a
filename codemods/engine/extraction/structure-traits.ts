import { isFunction, isLoop, type Node } from '../../syntax/ast.js';
import { leadingComments, startsParagraph } from '../../syntax/edit/trivia.js';
import { isElseIf, isJump, nextSibling, statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { walk } from '../../syntax/walk.js';
import { slicesOf } from '../naming/cohesion.js';
import { isForEach, isPure, unwrapped } from '../naming/effects.js';
import type { Region } from '../region/region.js';
import { seriesCut } from '../region/series.js';
import type { TraitCounts } from '../weights.js';
import { peerArms } from './twins.js';

// How well a region's edges follow the structure that its author gave the code.

const OUTSIZED = 2.5;
/** A list this long that has no blank line or comment says nothing about where its paragraphs are. */
const FEW_STATEMENTS = 3;

function isIteration(node: Node): boolean {
  return isLoop(node) || (node.type === 'ExpressionStatement' && isForEach(unwrapped(node.expression)));
}

function isWholeLoop({ nodes }: Region): boolean {
  const last = nodes.at(-1);
  return (
    last !== undefined &&
    isIteration(last) &&
    nodes.slice(0, -1).every(({ type }) => type === 'VariableDeclaration')
  );
}

function callsItsOwnFunction({ container, nodes }: Region): boolean {
  const name = isFunction(container)
    ? lastName(container.id ?? ('id' in container.parent ? container.parent.id : undefined))
    : undefined;
  let calls = false;
  for (const root of name ? nodes : [])
    walk(
      root,
      (node) =>
        !(calls ||=
          node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === name),
    );
  return calls;
}

/** The last steps of a function, cut off from the first only to make it shorter. */
function isContinuation({ shape, first, container, nodes, inputs, source }: Region): boolean {
  const isAtTop = first.parent?.parent === container && statementsOf(first.parent)?.[0] !== first;
  const paragraphs = nodes.filter((node) => startsParagraph(source, node.range[0])).length;
  return shape.kind === 'tail' && isAtTop && (paragraphs > 2 || (nodes.length > 1 && inputs.length > 3));
}

function isCallback({ parent }: Node): boolean {
  return parent?.type === 'CallExpression' || parent?.type === 'NewExpression' || parent?.type === 'Property';
}

function isWholeCallback({ container, first, nodes }: Region): boolean {
  const isAll = first.parent?.parent === container && statementsOf(first.parent)?.length === nodes.length;
  return isAll && isCallback(container);
}

function edgeTraits(region: Region): TraitCounts {
  const { source, nodes, first, range } = region;
  const siblings = statementsOf(first.parent) ?? [];
  const next = nextSibling(nodes.at(-1) ?? first);
  const [isFirst, isLast] = [siblings[0] === first, !next || isJump(next)];
  const opens = isFirst || startsParagraph(source, first.range[0]);
  const closes = !next || isLast || startsParagraph(source, next.range[0]);
  const hasParagraphs = siblings.slice(1).some((node) => startsParagraph(source, node.range[0]));
  const isOneThing = nodes.length === 1 || isWholeLoop(region);
  const looseEdges = Number(!opens) + Number(!closes);
  const headings = nodes.slice(1).filter((node) => leadingComments(source, node.range[0]).length > 0).length;
  const isWhole = isFirst && isLast && first.parent?.parent !== region.container;
  const arms = isWhole ? peerArms(first) : [];
  return {
    'loose-edge':
      isOneThing || (!hasParagraphs && siblings.length > FEW_STATEMENTS) ? looseEdges / 2 : looseEdges,
    'further-heading': headings,
    'commented-block': leadingComments(source, first.range[0]).length > 0 && closes && headings === 0,
    'whole-block': isWhole,
    'hollow-closure':
      isFirst && !next && first.parent?.parent === region.container && !isCallback(region.container),
    'outsized-arm':
      arms.length > 1 && arms.every((arm) => OUTSIZED * codeLines(source, arm) <= codeLines(source, range)),
  };
}

/** Beside a factory's other inner functions, one more is in its place. */
function standsAmongSteps({ home: { kind, anchor } }: Region): boolean {
  const value = anchor.type === 'VariableDeclaration' ? anchor.declarations[0].init : anchor;
  return kind === 'closure' && !(value && isFunction(value));
}

export function structureTraits(region: Region): TraitCounts {
  const { shape, first, outputs, traits, home } = region;
  const isExpression = shape.kind === 'expression';
  const isWhole = isExpression || isElseIf(first) ? undefined : edgeTraits(region);
  return {
    ...isWhole,
    'hidden-condition': region.nodes.length === 1 && first.type === 'IfStatement' && !first.alternate,
    'half-ladder': isElseIf(first),
    'whole-loop': isWholeLoop(region),
    'pure-computation':
      (isExpression || isWholeCallback(region) || (shape.kind === 'plain' && outputs.length === 1)) &&
      isPure(region),
    'series-cut': seriesCut(region),
    'further-job':
      isWhole?.['whole-block'] || isWholeCallback(region) ? 0 : Math.min(4, slicesOf(region).length - 1),
    continuation: isContinuation(region),
    'inner-helper': home.kind === 'closure',
    'helper-among-steps': standsAmongSteps(region),
    'mutual-recursion': callsItsOwnFunction(region),
    'react-as-function': traits.hooks.length > 0 || traits.markup.length > 0,
  };
}
