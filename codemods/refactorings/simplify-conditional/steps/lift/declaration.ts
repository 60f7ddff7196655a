import { canLiftOut, declaratorOf, soleDeclaration } from '../../../../engine/region/declarations.js';
import { isInert } from '../../../../engine/region/values.js';
import { contains, type Node, type TSESTree } from '../../../../syntax/ast.js';
import type { Edit } from '../../../../syntax/edit/edits.js';
import { commentsIn, withComments } from '../../../../syntax/edit/trivia.js';
import { scopesOf, type Reference, type Variable } from '../../../../syntax/scopes.js';
import { isTypeScript, textOf, type Source } from '../../../../syntax/source.js';
import { ancestorsOf } from '../../../../syntax/walk.js';
import type { FileContext } from '../../step.js';
import type { Lift } from './plan.js';

// A `let` above a ladder that only the lifted arm uses is declared where that arm assigns it.

export interface Joined {
  readonly variable: Variable;
  readonly declaration: Node;
  /** Makes a declaration of the assignment. */
  readonly edit: Edit;
}

/** A function declaration may be called from above its place. */
function isHoisted({ identifier }: Reference, { range }: Node): boolean {
  return [...ancestorsOf(identifier)].some(
    (node) => node.type === 'FunctionDeclaration' && contains(range, node.range),
  );
}

function plainAssignment(statement: Node): TSESTree.AssignmentExpression | undefined {
  const value = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
  const isPlain = value?.type === 'AssignmentExpression' && value.operator === '=';
  return isPlain && value.range[0] === statement.range[0] ? value : undefined;
}

/** Whether nothing is lost with it. In a checked file, only a written type is sure to stay what it was. */
function canDrop({ source, isTypeChecked }: FileContext, declaration: TSESTree.VariableDeclaration): boolean {
  const [{ id, init, definite }] = declaration.declarations;
  return (
    declaration.kind === 'let' &&
    declaration.parent.type === 'BlockStatement' &&
    isInert(init) &&
    !definite &&
    (Boolean(id.typeAnnotation) || !(isTypeChecked || isTypeScript(source))) &&
    !textOf(source, id).includes('\n') &&
    canLiftOut(source, declaration) &&
    commentsIn(source, withComments(source, declaration.range)).length === 0
  );
}

function joinedAt(file: FileContext, { ladder, arm }: Lift, statement: Node): Joined | undefined {
  const { source } = file;
  const target = plainAssignment(statement)?.left;
  const variable = target && scopesOf(source).variableOf(target);
  const declaration = variable && soleDeclaration(variable);
  if (!target || !variable || !declaration || !canDrop(file, declaration)) return undefined;
  const uses = variable.references.filter((use) => !use.init && use.identifier !== target);
  const isLater = (use: Reference): boolean =>
    contains([statement.range[1], arm.node.range[1]], use.identifier.range) && !isHoisted(use, arm.node);
  const isAbove = declaration.parent === ladder.parent && declaration.range[1] < ladder.range[0];
  if (!isAbove || !uses.every(isLater)) return undefined;
  const keyword = uses.some((use) => use.isWrite()) ? 'let' : 'const';
  const text = `${keyword} ${textOf(source, declaration.declarations[0].id)}`;
  return { variable, declaration, edit: { range: target.range, text } };
}

export function joinedDeclarations(file: FileContext, lift: Lift): Joined[] {
  return lift.arm.body.statements.flatMap((statement) => joinedAt(file, lift, statement) ?? []);
}

/** Whether the one assignment to a `let x;` comes to stand in the block of its declaration, and is not joined with it. */
export function leavesNeedlessLet(
  source: Source,
  { ladder, arm, exit }: Lift,
  joined: readonly Joined[],
): boolean {
  return arm.body.statements.some((statement) => {
    const target = plainAssignment(statement)?.left;
    const variable = target && scopesOf(source).variableOf(target);
    const declaration = variable && declaratorOf(variable)?.parent;
    const isBeside = declaration?.kind === 'let' && declaration.parent === ladder.parent;
    if (!isBeside || !variable || joined.some((each) => each.variable === variable)) return false;
    // A guard that returns the variable would better return its first value.
    const isReturned = exit?.text.replace(/;$/, '') === `return ${variable.name}`;
    return variable.references.filter((use) => use.isWrite() && !(use.init && isReturned)).length === 1;
  });
}
