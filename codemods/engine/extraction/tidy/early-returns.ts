import {
  contains,
  isFunction,
  isLoop,
  isUsingDeclaration,
  type Node,
  type TSESTree,
} from '../../../syntax/ast.js';
import type { Edit } from '../../../syntax/edit/edits.js';
import {
  commentsIn,
  isDirectiveComment,
  leadingComments,
  removalRange,
  withComments,
} from '../../../syntax/edit/trivia.js';
import { alwaysLeaves, isProcessExit } from '../../../syntax/flow/completion.js';
import { isJump, nextSibling, statementsOf, targetOf } from '../../../syntax/flow/jumps.js';
import { isOneOf } from '../../../syntax/kinds.js';
import { scopesOf, type Scopes, type Variable } from '../../../syntax/scopes.js';
import { isTypeScript, textOf } from '../../../syntax/source.js';
import { ancestorsOf } from '../../../syntax/walk.js';
import { canLiftOut, declaratorOf, soleDeclaration } from '../../region/declarations.js';
import { isInert } from '../../region/values.js';
import { isNamedByItsVariable, returnEdits } from '../direct-return.js';
import { redrafted, type Draft } from './draft.js';

/** The `return found` that ends a helper. */
interface Ending {
  readonly statement: Node;
  readonly name: Node;
  readonly variable: Variable;
}

function endingOf({ source, body }: Draft): Ending | undefined {
  const statement = body.body.at(-1);
  const name = statement?.type === 'ReturnStatement' ? statement.argument : undefined;
  const variable = name?.type === 'Identifier' ? scopesOf(source).variableOf(name) : undefined;
  return statement && name && variable ? { statement, name, variable } : undefined;
}

function isRemarked({ source }: Draft, { range }: Node): boolean {
  return commentsIn(source, withComments(source, range)).length > 0;
}

/** Whether nothing but jumps lies between the end of `node` and `end`. */
function leadsTo(node: Node, end: Node): boolean {
  const [next, { parent }] = [nextSibling(node), node];
  if (next) return next === end || (next.type === 'BreakStatement' && leadsTo(targetOf(next), end));
  if (parent?.type === 'SwitchCase')
    return parent.parent.cases.at(-1) === parent && leadsTo(parent.parent, end);
  const endsWithIt = isOneOf(parent?.type, [
    'BlockStatement',
    'CatchClause',
    'IfStatement',
    'LabeledStatement',
    'TryStatement',
  ]);
  return parent !== undefined && endsWithIt && leadsTo(parent, end);
}

/** Clean-up that jumps, or throws into a `catch`, would cancel a `return`, and not an assignment. */
function mayBeCancelled({ nodes }: Draft, statement: Node, reads: readonly Node[]): boolean {
  const around = [...ancestorsOf(statement)];
  const [attempt, outer] = around.filter((node) => node.type === 'TryStatement');
  if (!attempt) return false;
  const disposes = nodes.some(isUsingDeclaration);
  if (outer || disposes || around.some(({ type }) => type === 'ForOfStatement')) return true;
  const { finalizer } = attempt;
  return (
    finalizer !== null &&
    [statement, ...reads, ...nodes.filter(isJump)].some(({ range }) => contains(finalizer.range, range))
  );
}

function assignmentTo(target: Node): TSESTree.AssignmentExpression | undefined {
  const { parent } = target;
  const isPlain =
    parent?.type === 'AssignmentExpression' &&
    parent.operator === '=' &&
    parent.left === target &&
    parent.parent.type === 'ExpressionStatement' &&
    parent.parent.range[0] === target.range[0];
  return isPlain && !isNamedByItsVariable(parent.right) ? parent : undefined;
}

/** Undefined unless the variable is only ever assigned on the way out. */
function assignmentEdits(draft: Draft, { statement, name, variable }: Ending): Edit[] | undefined {
  const uses = variable.references.filter(({ identifier, init }) => !init && identifier !== name);
  const reads = uses.filter((use) => use.isReadOnly()).map(({ identifier }) => identifier);
  const isParameter = variable.defs.every(({ type }) => type === 'Parameter');
  const isShared = uses.some(({ from }) => from.variableScope !== variable.scope);
  if (isShared || (reads.length > 0 && !isParameter) || reads.length === uses.length) return undefined;
  const edits = uses
    .filter((use) => use.isWrite())
    .map(({ identifier }) => {
      const assignment = assignmentTo(identifier);
      const own = assignment?.parent;
      return own && leadsTo(own, statement) && !mayBeCancelled(draft, own, reads)
        ? returnEdits(draft.source, own, identifier, assignment.right)
        : undefined;
    });
  return edits.every((each) => each !== undefined) ? edits.flat() : undefined;
}

function isUnreachable(statement: Node): boolean {
  const siblings = statementsOf(statement.parent) ?? [];
  return siblings.slice(0, Math.max(0, siblings.indexOf(statement))).some(alwaysLeaves);
}

function removalOf({ source }: Draft, { range }: Node): Edit {
  return { range: removalRange(source, range), text: '' };
}

/** Takes out the labels that only the `dead` jumps name, since linters and the compiler report an unused one. */
function labelRemovals({ source, nodes }: Draft, dead: readonly Node[]): Edit[] {
  return nodes.flatMap((node) => {
    if (node.type !== 'LabeledStatement') return [];
    const uses = nodes.filter(
      (jump) =>
        isJump(jump) &&
        'label' in jump &&
        jump.label?.name === node.label.name &&
        contains(node.range, jump.range),
    );
    const range = [node.range[0], node.body.range[0]] as const;
    const isLeftOver = uses.length > 0 && uses.every((jump) => dead.includes(jump));
    return isLeftOver && commentsIn(source, range).length === 0 ? [{ range, text: '' }] : [];
  });
}

/** A `switch` that loses its breaks may leave one more behind it that cannot be reached. */
function withoutDeadBreaks(draft: Draft | undefined): Draft | undefined {
  const dead = draft?.nodes.filter((node) => node.type === 'BreakStatement' && isUnreachable(node)) ?? [];
  if (!draft || dead.length === 0) return draft;
  const edits = [...dead.map((node) => removalOf(draft, node)), ...labelRemovals(draft, dead)];
  // What follows a `break` may count on it to end the line before.
  return dead.some((node) => isRemarked(draft, node) || nextSibling(node)?.type === 'ExpressionStatement')
    ? undefined
    : withoutDeadBreaks(redrafted(draft, edits));
}

/** Whether the compiler sees a way past the statement, even if its cases are exhaustive or a call never returns. */
function isPlainlyPassed(node: Node | undefined): boolean {
  if (node?.type === 'IfStatement') return !node.alternate || isPlainlyPassed(node.alternate);
  return node?.type === 'LabeledStatement' ? isPlainlyPassed(node.body) : node !== undefined && isLoop(node);
}

/** Whether the compiler takes it that a variable without a first value may be `undefined` at the end. */
function admitsUndefined(
  { source, body }: Draft,
  { typeAnnotation }: TSESTree.VariableDeclarator['id'],
): boolean {
  if (!typeAnnotation) return !isTypeScript(source) || isPlainlyPassed(body.body.at(-2));
  const { typeAnnotation: type } = typeAnnotation;
  return (type.type === 'TSUnionType' ? type.types : [type]).some((member) =>
    isOneOf(member.type, ['TSAnyKeyword', 'TSUndefinedKeyword', 'TSUnknownKeyword']),
  );
}

/** What the helper gives where it has assigned nothing. Undefined if the variable's type does not admit that. */
function fallbackOf(draft: Draft, { id, init }: TSESTree.VariableDeclarator): string | undefined {
  const { source } = draft;
  if (init) return textOf(source, init).includes('\n') ? undefined : textOf(source, init);
  const isShadowed = scopesOf(source).manager.scopes.some(({ set }) => set.get('undefined')?.defs.length);
  return admitsUndefined(draft, id) && !isShadowed ? 'undefined' : undefined;
}

/** At the head of a function, it would be a directive. */
function isBareString(statement: Node | undefined): boolean {
  return statement?.type === 'ExpressionStatement' && statement.expression.type === 'Literal';
}

/** A comment at the very top tells of all that follows, and can stay. */
function isExplained(draft: Draft, declaration: Node): boolean {
  const { source, body } = draft;
  const [, end] = withComments(source, declaration.range);
  const isInsideOrBeside = commentsIn(source, [declaration.range[0], end]).length > 0;
  const isForTool = leadingComments(source, declaration.range[0]).some(isDirectiveComment);
  return body.body[0] === declaration ? isInsideOrBeside || isForTool : isRemarked(draft, declaration);
}

function isSteadyParameter({ source }: Draft, value: Node | null): boolean {
  const variable = value?.type === 'Identifier' ? scopesOf(source).variableOf(value) : undefined;
  const isParameter =
    variable?.defs.every(({ type }) => type === 'Parameter') === true && variable.defs.length > 0;
  return isParameter && variable.references.every((use) => use.isReadOnly());
}

/** Whether the compiler sees no way past the statement: it leaves, or ends the process. */
function leavesOrExits(node: Node | null | undefined, scopes: Scopes): boolean {
  if (!node) return false;
  switch (node.type) {
    case 'BlockStatement':
      return leavesOrExits(node.body.at(-1), scopes);
    case 'IfStatement':
      return leavesOrExits(node.consequent, scopes) && leavesOrExits(node.alternate, scopes);
    case 'TryStatement':
      return leavesOrExits(node.block, scopes) && (!node.handler || leavesOrExits(node.handler.body, scopes));
    default:
      return isProcessExit(node, scopes) || alwaysLeaves(node);
  }
}

/** Should `process.exit` be replaced by one that returns, running off the end gives the `undefined` that the variable held. */
function isNeedless({ source, body }: Draft, { statement, variable }: Ending): boolean {
  const declarator = declaratorOf(variable);
  const isUnset = declarator?.id.typeAnnotation !== undefined && !declarator.init;
  return isUnreachable(statement) || (isUnset && leavesOrExits(body.body.at(-2), scopesOf(source)));
}

/** Takes out the variable, which nothing assigns any more. A parameter stays. */
function endingEdits(draft: Draft, ending: Ending): Edit[] | undefined {
  const { statement, name, variable } = ending;
  const isDead = isNeedless(draft, ending);
  if (isDead && isRemarked(draft, statement)) return undefined;
  const dead = isDead ? [removalOf(draft, statement)] : [];
  if (variable.defs.every(({ type }) => type === 'Parameter')) return dead;
  const declaration = soleDeclaration(variable);
  if (declaration?.parent !== draft.body || isExplained(draft, declaration)) return undefined;
  if (declaration.kind === 'const' || isBareString(nextSibling(declaration))) return undefined;
  const [declarator] = declaration.declarations;
  const keepsValue = isInert(declarator.init) || isSteadyParameter(draft, declarator.init);
  if (!keepsValue || !canLiftOut(draft.source, declaration)) return undefined;
  const next = nextSibling(declaration);
  const removal: Edit =
    next && isRemarked(draft, declaration)
      ? { range: [declaration.range[0], withComments(draft.source, next.range)[0]], text: '' }
      : removalOf(draft, declaration);
  if (isDead) return [removal, ...dead];
  const fallback = fallbackOf(draft, declarator);
  return fallback === undefined ? undefined : [removal, { range: name.range, text: fallback }];
}

/**
 * `let found = false; for (…) { found = true; break; } return found;` says `return true` where it knows. Undefined if
 * the helper is not of that form.
 */
export function withEarlyReturns(draft: Draft, hasReturnType: boolean): Draft | undefined {
  const ending = endingOf(draft);
  const { parent: fn } = draft.body;
  // An async generator awaits what it returns, which a `catch` around the assignment would begin to see.
  if (!ending || (isFunction(fn) && fn.async && fn.generator)) return undefined;
  // An annotation types the values.
  if (declaratorOf(ending.variable)?.id.typeAnnotation && !hasReturnType) return undefined;
  const returns = assignmentEdits(draft, ending);
  const returning = returns && withoutDeadBreaks(redrafted(draft, returns));
  const left = returning && endingOf(returning);
  const edits = left && endingEdits(returning, left);
  return returning && edits && redrafted(returning, edits);
}
