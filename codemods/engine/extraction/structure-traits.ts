import { contains, isFunction, isLoop, type Node } from '../../syntax/ast.js';
import { commentsIn, isStepNumber, leadingComments, startsParagraph } from '../../syntax/edit/trivia.js';
import { isElseIf, isJump, nextSibling, statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { isCallee, pathOf } from '../../syntax/paths.js';
import { textOf } from '../../syntax/source.js';
import { alwaysLeaves } from '../../syntax/flow/completion.js';
import { soleDeclaration } from '../region/declarations.js';
import type { Variable } from '../../syntax/scopes.js';
import { enclosingFunction, walk } from '../../syntax/walk.js';
import { slicesOf } from '../naming/cohesion.js';
import { isForEach, isPure, unwrapped } from '../naming/effects.js';
import type { Region } from '../region/region.js';
import { closesOthers, seriesCut } from '../region/series.js';
import type { TraitCounts } from '../weights.js';
import { peerArms } from './twins.js';

// How well a region's edges follow the structure that its author gave the code.

const OUTSIZED = 2.5;
/** A list this long that has no blank line or comment says nothing about where its paragraphs are. */
const FEW_STATEMENTS = 3;
/** With this share of its lines gone, a function is a shell. */
const BULK = 0.75;
/** A comment of this many lines explains more than one statement. */
const LONG_COMMENT = 3;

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

/** Whether it takes the bulk of a function that has a name of its own. */
function hollowsOut({ container, source, range }: Region): boolean {
  if (!isFunction(container) || isCallback(container) || !enclosingFunction(container)) return false;
  return codeLines(source, range) >= BULK * (codeLines(source, container.body.range) - 2);
}

/** Whether a function that is called on the spot would keep at most one statement besides those that leave. */
export function emptiesImmediateCall(leaving: readonly Node[]): boolean {
  const block = leaving[0]?.parent;
  if (block?.type !== 'BlockStatement' || !isFunction(block.parent)) return false;
  return isCallee(block.parent) && block.body.length <= leaving.length + 1;
}

/** Whether some of the function's numbered comments would leave it, and others stay. */
function partsNumberedSteps({ source, container, range, leavesHeading }: Region): boolean {
  const steps = commentsIn(source, container.range).filter(isStepNumber);
  const heading = leavesHeading ? [] : leadingComments(source, range[0]);
  const moved = steps.filter((step) => contains(range, step.range) || heading.includes(step));
  return moved.length > 0 && moved.length < steps.length;
}

/** The heading points back, or it is one of a ladder's, whose others stand at the foot of the arm before theirs. */
function movesPointer({ source, range, first, leavesHeading }: Region): boolean {
  const heading = leavesHeading ? [] : leadingComments(source, range[0]);
  const arm = first.type === 'IfStatement' && first.alternate ? first.consequent : undefined;
  const isOfArm = arm !== undefined && leadingComments(source, arm.range[1] - 1).length > 0;
  return heading.some(({ value }) => isOfArm || /\babove\b/i.test(value));
}

export function soleGuard({ nodes, first }: Region): Node | undefined {
  return nodes.length === 1 && first.type === 'IfStatement' && !first.alternate ? first.test : undefined;
}

/** Whether a parameter would only tell the helper to do nothing. */
function takesSwitch(region: Region): boolean {
  const guard = soleGuard(region);
  if (!guard) return false;
  const onlyGuards = ({ references }: Variable): boolean =>
    references.every(
      ({ identifier: { range } }) => !contains(region.range, range) || contains(guard.range, range),
    );
  return region.inputs.some(onlyGuards);
}

/** `let rest = path;` above the code, and for it alone, belongs in the helper. So does a `let` that only the code assigns. */
function leavesAlias({ inputs, outputs, range, first }: Region): boolean {
  return inputs.some((input) => {
    const declaration = soleDeclaration(input);
    const isAlias =
      declaration?.declarations[0].init?.type === 'Identifier' ||
      (!outputs.includes(input) && input.references.some((use) => use.isWrite() && !use.init));
    const isOwn = input.references.every(({ identifier, init }) => init || contains(range, identifier.range));
    return isAlias && isOwn && declaration?.parent === first.parent;
  });
}

/** Whether the paragraph's first statement stays, and with it a long comment that tells of the rest too. */
function leavesExplanation({ source, first, inputs }: Region): boolean {
  const siblings = statementsOf(first.parent) ?? [];
  const previous = siblings[siblings.indexOf(first) - 1];
  if (!previous || startsParagraph(source, first.range[0])) return false;
  const feedsIt = inputs.some(({ identifiers: [name] }) => name && contains(previous.range, name.range));
  return feedsIt && leadingComments(source, previous.range[0]).length >= LONG_COMMENT;
}

/** `this.ssl` in `this.ssl.key = …`. */
function fieldsAssignedIn(nodes: readonly Node[]): Set<string> {
  const fields = new Set<string>();
  for (const root of nodes)
    walk(root, (node) => {
      const path = node.type === 'AssignmentExpression' ? pathOf(node.left)?.split('.') : undefined;
      if (path && path.length > 1) fields.add(path.slice(0, 2).join('.'));
      return !isFunction(node);
    });
  return fields;
}

/** Whether the code sets up one field, and the `if` that comes next does more to it. */
function leavesTopic({ nodes, first, source, outputs }: Region): boolean {
  const next = nextSibling(nodes.at(-1) ?? first);
  if (next?.type !== 'IfStatement' || outputs.length > 0 || alwaysLeaves(next.consequent)) return false;
  const [field, other] = fieldsAssignedIn(nodes);
  const holdsField = (node: Node): boolean => textOf(source, node).includes(field ?? '');
  return field !== undefined && !other && [next.test, next.consequent].every(holdsField);
}

function assignsField(node: Node | undefined): boolean {
  const value = node?.type === 'ExpressionStatement' ? node.expression : undefined;
  return value?.type === 'AssignmentExpression' && value.left.type === 'MemberExpression';
}

/** Of a row of `this.x = …`, a reader wants to see every field set in one place. */
function hidesAssignment({ nodes, first }: Region): boolean {
  const siblings = statementsOf(first.parent) ?? [];
  return nodes.length === 1 && assignsField(first) && siblings.filter(assignsField).length > 2;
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
    'hollow-closure': hollowsOut(region),
    'numbered-steps': partsNumberedSteps(region),
    'pointing-comment': movesPointer(region),
    'hidden-condition': soleGuard(region) !== undefined,
    'switch-argument': takesSwitch(region),
    'alias-left': leavesAlias(region),
    'left-explanation': leavesExplanation(region),
    'hidden-assignment': hidesAssignment(region),
    'topic-left': leavesTopic(region),
    'half-ladder': isElseIf(first),
    'whole-loop': isWholeLoop(region),
    'pure-computation':
      (isExpression || isWholeCallback(region) || (shape.kind === 'plain' && outputs.length === 1)) &&
      isPure(region),
    'unbalanced-calls': closesOthers(region),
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
