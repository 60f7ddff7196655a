import type { Expression, Range, TSESTree } from '../../../syntax/ast.js';
import { isOneOf } from '../../../syntax/kinds.js';
import { lineAt } from '../../../syntax/lines.js';
import { countBooleanOperators } from '../../../smells/metrics/index.js';
import type { Comment, Source } from '../../../syntax/source.js';
import { withCasts } from '../../../syntax/edit/casts.js';
import { commentsIn } from '../../../syntax/edit/trivia.js';
import { emptinessOf, type Emptiness } from './emptiness.js';

export type Connective = '&&' | '||';

interface Common {
  readonly negated: boolean;
  readonly before: readonly Comment[];
  readonly after: readonly Comment[];
}

/** One question of a condition, as it is written. */
export interface Leaf extends Common {
  readonly kind: 'leaf';
  readonly node: Expression;
  /** With its JSDoc casts. */
  readonly range: Range;
  readonly parenthesised: boolean;
  /** Asked only of a leaf that is negated, since it reads the whole function. */
  readonly emptiness?: () => Emptiness | undefined;
}

/** New code that stands for a part which has been given a name. */
export interface Named extends Common {
  readonly kind: 'named';
  readonly text: string;
}

/** `&&` and `||` are associative, so any run of a group's terms has a value of its own. */
export interface Group extends Common {
  readonly kind: 'group';
  readonly operator: Connective;
  readonly terms: readonly Term[];
}

/** A condition as a tree that can be regrouped and negated, with each comment tied to its operand. */
export type Term = Leaf | Named | Group;

const PLAIN = { negated: false, before: [], after: [] };

export function named(text: string): Named {
  return { ...PLAIN, kind: 'named', text };
}

/** Terms that are themselves joined by `operator` lose their parentheses. */
export function join(operator: Connective, terms: readonly Term[]): Term {
  const [only] = terms;
  if (only && terms.length === 1) return only;
  const flat = terms.flatMap((term) =>
    term.kind === 'group' && term.operator === operator && !term.negated && !hasOwnComments(term)
      ? term.terms
      : [term],
  );
  return { ...PLAIN, kind: 'group', operator, terms: flat };
}

function hasOwnComments(term: Term): boolean {
  return term.before.length + term.after.length > 0;
}

export function leavesOf(term: Term): Leaf[] {
  if (term.kind === 'group') return term.terms.flatMap(leavesOf);
  return term.kind === 'leaf' ? [term] : [];
}

export function rangeOf(term: Term): Range {
  const leaves = leavesOf(term);
  return [leaves[0]?.node.range[0] ?? 0, leaves.at(-1)?.node.range[1] ?? 0];
}

export function operatorsIn(term: Term): number {
  if (term.kind !== 'group') return term.kind === 'leaf' ? countBooleanOperators(term.node) : 0;
  return term.terms.reduce((sum, inner) => sum + operatorsIn(inner), term.terms.length - 1);
}

/** Whether a JSDoc cast stands around the whole of it. */
export function isCastWhole({ node, range }: Pick<Leaf, 'node' | 'range'>): boolean {
  return range[1] > node.range[1];
}

export function isEquality(node: Expression): node is TSESTree.BinaryExpression {
  return node.type === 'BinaryExpression' && /^[=!]==?$/.test(node.operator);
}

/** `!(a < b)` is not `a >= b`, since NaN fails both; so such a negation keeps its clumsy form. */
export function isClumsy(term: Term): boolean {
  if (term.kind === 'group') return term.negated || term.terms.some(isClumsy);
  if (term.kind === 'named' || !term.negated || isEquality(term.node) || term.emptiness?.()) return false;
  return isOneOf(term.node.type, [
    'AssignmentExpression',
    'AssignmentPattern',
    'BinaryExpression',
    'ConditionalExpression',
    'LogicalExpression',
    'SequenceExpression',
  ]);
}

/** `done !== false` */
function isDoubleNegative({ node, negated }: Leaf): boolean {
  const isNotFalse =
    node.type === 'BinaryExpression' &&
    node.operator.startsWith('=') &&
    node.right.type === 'Literal' &&
    node.right.value === false;
  return negated && isNotFalse;
}

/** Whether a reader must work it out: it is clumsy, a double negative, or mixes `&&` and `||` over negations. */
export function isHardToRead(term: Term): boolean {
  const hasNegations = (inner: Term): boolean =>
    inner.kind === 'group' && inner.terms.some(({ negated }) => negated);
  return (
    isClumsy(term) ||
    leavesOf(term).some(isDoubleNegative) ||
    (term.kind === 'group' && term.terms.some(hasNegations))
  );
}

function pushNegation(term: Term): Term {
  if (term.kind !== 'group' || term.negated) return { ...term, negated: !term.negated };
  return { ...term, operator: term.operator === '&&' ? '||' : '&&', terms: term.terms.map(pushNegation) };
}

/** True exactly when `term` is false, with the same operands evaluated in the same order. */
export function negate(term: Term): Term {
  const pushed = pushNegation(term);
  return isClumsy(pushed) ? { ...term, negated: !term.negated } : pushed;
}

function operandsOf(source: Source, node: Expression, operator: Connective): Expression[] {
  const operands: Expression[] = [];
  let rest = node;
  const isOpen = (): boolean => !isCastWhole({ node: rest, range: withCasts(source, rest.range) });
  for (; rest.type === 'LogicalExpression' && rest.operator === operator && isOpen(); rest = rest.left)
    operands.push(rest.right);
  return [rest, ...operands.reverse()];
}

function isParenthesised({ text }: Source, range: Range): boolean {
  return text[range[0] - 1] === '(' && text[range[1]] === ')';
}

/** The comments between two operands: first those that belong to the left one, then those of the right. */
function shareComments(source: Source, gap: Range): [Comment[], Comment[]] {
  const comments = commentsIn(source, gap);
  const isOneLine = lineAt(source, gap[0]) === lineAt(source, gap[1]);
  const trails = ({ range }: Comment): boolean =>
    isOneLine
      ? !/&&|\|\|/.test(source.text.slice(gap[0], range[0]))
      : lineAt(source, range[0]) === lineAt(source, gap[0]);
  return [comments.filter(trails), comments.filter((comment) => !trails(comment))];
}

function withEdgeComments(term: Term, before: readonly Comment[], after: readonly Comment[]): Term {
  return { ...term, before: [...before, ...term.before], after: [...term.after, ...after] };
}

function readGroup(source: Source, node: Expression, operator: Connective): Group {
  const operands = operandsOf(source, node, operator);
  const ranges = operands.map(({ range }) => withCasts(source, range));
  const gaps = ranges.map((range, index) =>
    shareComments(source, [range[1], ranges[index + 1]?.[0] ?? node.range[1]]),
  );
  const terms = operands.map((operand, index) => {
    const range = ranges[index] ?? operand.range;
    const before = gaps[index - 1]?.[1] ?? commentsIn(source, [node.range[0], range[0]]);
    const term = readTerm(source, operand, isParenthesised(source, range));
    return withEdgeComments(term, before, gaps[index]?.[0] ?? []);
  });
  return { ...PLAIN, kind: 'group', operator, terms };
}

function readTerm(source: Source, node: Expression, parenthesised: boolean): Term {
  const leaf: Leaf = { ...PLAIN, kind: 'leaf', node, range: withCasts(source, node.range), parenthesised };
  if (isCastWhole(leaf)) return leaf;
  if (node.type === 'LogicalExpression' && node.operator !== '??')
    return readGroup(source, node, node.operator);
  if (node.type !== 'UnaryExpression' || node.operator !== '!')
    return commentsIn(source, node.range).length > 0
      ? leaf
      : { ...leaf, emptiness: () => emptinessOf(source, node) };
  const { argument } = node;
  const [inner, range] = [readTerm(source, argument, false), withCasts(source, argument.range)];
  // The author's `!!a` stays as it is, and so does `!(a.length > 0)`.
  if (inner.negated) return { ...leaf, node: argument, range, parenthesised: false, negated: true };
  const before = commentsIn(source, [node.range[0], range[0]]);
  const negated =
    inner.kind === 'leaf' ? { ...inner, emptiness: undefined, negated: true } : { ...inner, negated: true };
  return withEdgeComments(negated, before, commentsIn(source, [range[1], node.range[1]]));
}

/** `within` is the inside of the statement's parentheses, whose comments belong to the condition too. */
export function readCondition(source: Source, test: Expression, within?: Range): Term {
  const range = withCasts(source, test.range);
  const term = readTerm(source, test, false);
  const before = commentsIn(source, [(within ?? range)[0], range[0]]);
  const after = commentsIn(source, [range[1], (within ?? range)[1]]);
  if (term.kind !== 'group' || term.negated) return withEdgeComments(term, before, after);
  const last = term.terms.length - 1;
  const terms = term.terms.map((inner, index) =>
    withEdgeComments(inner, index === 0 ? before : [], index === last ? after : []),
  );
  return { ...term, terms };
}
