import { isConstant } from '../../engine/region/values.js';
import { contains, isFunction, rangeOf, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, isDirectiveComment, withComments } from '../../syntax/edit/trivia.js';
import type { Arm, Dispatch } from '../../syntax/flow/dispatch.js';
import { destinationsAfter, nextSibling, statementsOf } from '../../syntax/flow/jumps.js';
import { scopesOf } from '../../syntax/scopes.js';
import { isTypeScript, textOf, type Comment, type Source } from '../../syntax/source.js';
import type { TableReason } from './refusals.js';
import { pinAgainstReplacing } from '../../syntax/pinned/index.js';

export interface Entry {
  readonly key: Node;
  readonly value: Node;
  readonly comments: readonly Comment[];
}

/** A dispatch whose arms only pick a value. */
export interface Table {
  readonly subject: Node;
  readonly entries: readonly Entry[];
  /** The variable that the arms assign; without one, they return. */
  readonly target: TSESTree.Identifier | undefined;
  /** What any other key gives: a value, a `throw`, or, at the end of a function, nothing. */
  readonly otherwise: Node | undefined;
  /** The statements that the look-up replaces. */
  readonly nodes: readonly Node[];
}

interface Pick {
  readonly value: Node;
  readonly target: TSESTree.Identifier | undefined;
}

/** With fewer, the arms are as easy to read as a table. */
const FEWEST_ENTRIES = 4;

function pickOf(statements: readonly Node[]): Pick | undefined {
  const [only, ...rest] = statements;
  if (rest.length > 0) return undefined;
  if (only?.type === 'ReturnStatement')
    return only.argument ? { value: only.argument, target: undefined } : undefined;
  const value = only?.type === 'ExpressionStatement' ? only.expression : undefined;
  return value?.type === 'AssignmentExpression' && value.operator === '=' && value.left.type === 'Identifier'
    ? { value: value.right, target: value.left }
    : undefined;
}

function isLiteral(node: Node): boolean {
  return node.type === 'UnaryExpression'
    ? node.operator === '-' && node.argument.type === 'Literal' && typeof node.argument.value === 'number'
    : isConstant(node);
}

/** Equal for two keys that are `===`. */
function identityOf(node: Node): unknown {
  if (node.type === 'UnaryExpression') return -Number(identityOf(node.argument));
  if (node.type === 'TemplateLiteral') return node.quasis[0]?.value.cooked;
  return node.type === 'Literal' ? node.value : undefined;
}

function entriesOf(source: Source, arm: Arm, value: Node, from: number): Entry[] {
  const comments = commentsIn(source, [from, withComments(source, arm.node.range)[1]]);
  return arm.labels.map((key, index) => ({ key, value, comments: index === 0 ? comments : [] }));
}

function entryObstacle(entries: readonly Entry[]): TableReason | undefined {
  if (!entries.every(({ key, value }) => isLiteral(key) && isLiteral(value))) return 'computed-entry';
  if (new Set(entries.map(({ key }) => identityOf(key))).size < entries.length) return 'repeated-key';
  const isMissing = ({ value }: Entry): boolean => (identityOf(value) ?? undefined) === undefined;
  return entries.some(isMissing) ? 'missing-value' : undefined;
}

function dispatchObstacle(
  source: Source,
  { nodes, subject, arms, isExact }: Dispatch,
): TableReason | undefined {
  // A ladder reads its subject again for each arm, which a getter would notice.
  const isReadOnce = nodes[0].type === 'SwitchStatement' || subject.type === 'Identifier';
  if (!isExact || !isReadOnce) return 'loose-comparison';
  if (arms.some(({ fallsThrough }) => fallsThrough)) return 'falls-through';
  return styleOf(source).modern ? undefined : 'old-syntax';
}

/** The default arm, or the statement after arms that all return. */
function fallbackOf(
  { nodes, arms }: Dispatch,
  target: Node | undefined,
): { statements: readonly Node[]; nodes: readonly Node[] } {
  const last = nodes.at(-1) ?? nodes[0];
  const arm = arms.find(({ isDefault }) => isDefault);
  const next = arm || target ? undefined : nextSibling(last);
  return next
    ? { statements: [next], nodes: [...nodes, next] }
    : { statements: arm?.statements ?? [], nodes };
}

function otherwiseOf(
  source: Source,
  statements: readonly Node[],
  nodes: readonly Node[],
  target: Node | undefined,
): Node | undefined | TableReason {
  const [first] = statements;
  const { variableOf } = scopesOf(source);
  if (first?.type === 'ThrowStatement' && statements.length === 1 && !target) return first;
  const pick = pickOf(statements);
  const placeOf = (name: Node | undefined): unknown => name && (variableOf(name) ?? textOf(source, name));
  if (pick && placeOf(pick.target) === placeOf(target)) return pick.value;
  // To keep its value, the look-up would read the variable, and so make a Svelte effect depend on it.
  if (first || (target && pinAgainstReplacing(source, target.range))) return 'no-default';
  const last = nodes.at(-1);
  const endsFunction =
    last !== undefined &&
    isFunction(last.parent?.parent ?? last) &&
    destinationsAfter(last).includes('return');
  return target ?? (endsFunction && !isTypeScript(source) ? undefined : 'no-default');
}

function losesComment(source: Source, range: Range, entries: readonly Entry[]): boolean {
  if (commentsIn(source, withComments(source, range)).some(isDirectiveComment)) return true;
  const kept = entries.flatMap(({ comments }) => comments);
  return commentsIn(source, range).some(
    (comment) => !kept.includes(comment) || /\n|@ts-|eslint|ignore/.test(textOf(source, comment)),
  );
}

/** The table that a dispatch is, why it cannot be one, or undefined if its arms do more than pick. */
export function tableIn(source: Source, dispatch: Dispatch): Table | TableReason | undefined {
  const { variableOf } = scopesOf(source);
  const arms = dispatch.arms.filter(({ isDefault }) => !isDefault);
  const picks = arms.flatMap(({ statements }) => pickOf(statements) ?? []);
  const target = picks[0]?.target;
  const variable = target && variableOf(target);
  const isAlike = picks.every((pick) =>
    pick.target ? variable && variableOf(pick.target) === variable : !target,
  );
  if (
    picks.length < Math.max(arms.length, FEWEST_ENTRIES) ||
    !isAlike ||
    !statementsOf(dispatch.nodes[0].parent)
  )
    return undefined;
  const entries = arms.flatMap((arm, index) => {
    const previous = dispatch.arms[dispatch.arms.indexOf(arm) - 1];
    const from = previous ? withComments(source, previous.node.range)[1] : dispatch.subject.range[1];
    return entriesOf(source, arm, picks[index]?.value ?? arm.node, from);
  });
  const { statements, nodes } = fallbackOf(dispatch, target);
  const otherwise = otherwiseOf(source, statements, nodes, target);
  const defaultKeys = dispatch.arms.filter(({ isDefault }) => isDefault).flatMap(({ labels }) => labels);
  const unused = defaultKeys.map((key) => ({ key, value: picks[0]?.value ?? key, comments: [] }));
  const obstacle = dispatchObstacle(source, dispatch) ?? entryObstacle([...entries, ...unused]);
  if (obstacle !== undefined) return obstacle;
  if (typeof otherwise === 'string') return otherwise;
  const range = rangeOf(nodes);
  const inside = entries.map((entry) => ({
    ...entry,
    comments: entry.comments.filter((each) => contains(range, each.range)),
  }));
  return losesComment(source, range, inside)
    ? 'commented-arms'
    : { subject: dispatch.subject, entries: inside, target, otherwise, nodes };
}

export function isAlwaysTruthy({ entries }: Table): boolean {
  return entries.every(({ value }) => Boolean(identityOf(value)));
}

/** The primitive types of some keys or values. */
export function primitiveTypes(nodes: readonly Node[]): string[] {
  return [...new Set(nodes.map(identityOf).map((value) => (value === null ? 'null' : typeof value)))];
}
