import { contains, type Node, type TSESTree } from '../../syntax/ast.js';
import { captureOf } from '../../syntax/flow/closures.js';
import { nextSibling, statementsOf } from '../../syntax/flow/jumps.js';
import type { Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import {
  commentsIn,
  startsLine,
  withComments,
  startWithGuard,
  withoutGuardSemicolon,
} from '../../syntax/edit/trivia.js';
import { isInert } from './values.js';
import type { Role, Site } from './variables.js';

export function declaratorOf(variable: Variable): TSESTree.VariableDeclarator | undefined {
  const declarator = variable.identifiers[0]?.parent;
  return declarator?.type === 'VariableDeclarator' && declarator.id === variable.identifiers[0]
    ? declarator
    : undefined;
}

/** The variable's declaration, if it declares nothing else. */
export function soleDeclaration(variable: Variable): TSESTree.VariableDeclaration | undefined {
  const declaration = declaratorOf(variable)?.parent;
  const isSole = variable.defs.length === 1 && declaration?.declarations.length === 1;
  return isSole && statementsOf(declaration.parent) ? declaration : undefined;
}

/** A line that starts so continues the line above it, unless that ends in a semicolon. */
export function continuesLine(text: string): boolean {
  return /^[([`+\-/<*]/.test(text);
}

/** Whether the statement that starts at `start` would continue a line put above it, having no semicolon in front. */
export function isUnguarded(source: Source, start: number): boolean {
  return continuesLine(source.text.charAt(start)) && startWithGuard(source, start) === start;
}

/** Statements that come to stand below a new line, with a semicolon in front where they would continue it. */
export function withGuardSemicolon(above: string | undefined, statements: string): string {
  const start = /^(\s|\/\/.*|\/\*[^]*?\*\/)*/.exec(statements)?.[0].length ?? 0;
  const isJoined = above !== undefined && !/^[^/]*;$/.test(above) && continuesLine(statements.charAt(start));
  return isJoined ? `${statements.slice(0, start)};${statements.slice(start)}` : statements;
}

export function canLiftOut(source: Source, statement: Node): boolean {
  const next = nextSibling(statement);
  const isGuarding = withoutGuardSemicolon(source, statement.range)[1] !== statement.range[1];
  const followedSafely =
    !next || (startsLine(source, next.range[0]) && !continuesLine(source.text[next.range[0]] ?? ''));
  return startsLine(source, statement.range[0]) && !isGuarding && followedSafely;
}

function usesOutside(variable: Variable, site: Site): Node[] {
  const outside = variable.references.filter(
    ({ identifier, init }) => !init && !contains(site.range, identifier.range),
  );
  return outside.map(({ identifier }) => identifier);
}

/** `let total = 0` further up in the same block belongs with the code that is first to use it. */
function canAdopt(source: Source, { variable, input, declaredInside }: Role, site: Site): boolean {
  const declaration = soleDeclaration(variable);
  const block = site.first.parent;
  if (declaredInside || !declaration || declaration.parent !== block || block.type !== 'BlockStatement')
    return false;
  const { init } = declaration.declarations[0];
  const carriesOver = declaration.kind === 'var' && !init && input;
  if (carriesOver || !isInert(init) || declaration.range[1] > site.range[0]) return false;
  return isOnlyUsedLater(variable, site, block) && canLiftOut(source, declaration);
}

function isOnlyUsedLater(variable: Variable, site: Site, block: Node): boolean {
  return usesOutside(variable, site).every(
    (use) =>
      contains([site.range[1], block.range[1]], use.range) &&
      captureOf(use, site.container, site.scopes)?.closure.type !== 'FunctionDeclaration',
  );
}

/** Whether the variable is one of a `let a, b;` in the same block, and the code is first to give each a value. */
function isFirstToAssign(source: Source, { variable }: Role, roles: readonly Role[], site: Site): boolean {
  const [declaration, block] = [declaratorOf(variable)?.parent, site.first.parent];
  if (declaration?.kind !== 'let' || declaration.parent !== block || block.type !== 'BlockStatement')
    return false;
  const isTaken = (declarator: TSESTree.VariableDeclarator): boolean => {
    const role = roles.find((each) => declaratorOf(each.variable) === declarator);
    if (!role || declarator.init || !declaresAnew(role)) return false;
    return role.output === role.usedOutside && isOnlyUsedLater(role.variable, site, block);
  };
  const isBare = commentsIn(source, withComments(source, declaration.range)).length === 0;
  const isAbove = declaration.range[1] <= site.range[0];
  return isAbove && isBare && declaration.declarations.every(isTaken) && canLiftOut(source, declaration);
}

/** The roles, with those marked whose declaration the call can take over. */
export function withDeclaringCall(source: Source, roles: readonly Role[], site: Site): Role[] {
  return roles.map((role) =>
    isFirstToAssign(source, role, roles, site) ? { ...role, isDeclaredByCall: true } : role,
  );
}

/** The roles, with the variables whose declarations move along now counted as declared inside. */
export function adoptDeclarations(
  source: Source,
  roles: readonly Role[],
  site: Site,
): { roles: Role[]; adopted: Variable[] } {
  const adopted: Variable[] = [];
  const isPlain = site.leavingJumps.length === 0;
  let outputs = roles.filter((role) => role.output).length;
  const updated = roles.map((role): Role => {
    if (!canAdopt(source, role, site)) return role;
    const outside = usesOutside(role.variable, site);
    const addsOutput = outside.length > 0 && !role.output;
    if (addsOutput && (outputs > 0 || !isPlain || !isFilled(role.variable, site))) return role;
    if (addsOutput) outputs++;
    adopted.push(role.variable);
    const writtenOutside = outside.some((use) => site.scopes.referenceOf(use)?.isWrite());
    const usedOutside = outside.length > 0;
    return {
      ...role,
      input: false,
      output: usedOutside,
      declaredInside: true,
      declaredOutside: false,
      usedOutside,
      writtenOutside,
    };
  });
  return { roles: updated, adopted };
}

/** An empty array, object, map or set that the code puts things into. */
function isFilled(variable: Variable, site: Site): boolean {
  return variable.references.some(({ identifier }) => {
    const { parent } = identifier;
    if (
      !contains(site.range, identifier.range) ||
      parent.type !== 'MemberExpression' ||
      parent.object !== identifier
    )
      return false;
    const isAssigned = parent.parent.type === 'AssignmentExpression' && parent.parent.left === parent;
    return isAssigned || (!parent.computed && /^(push|unshift|add|set)$/.test(parent.property.name));
  });
}

/** Whether nothing outside these pieces of code reads or assigns the variable, apart from its declaration. */
export function isLeftUnused({ references }: Variable, sites: readonly Site[]): boolean {
  return references.every(
    ({ identifier, init }) => init || sites.some(({ range }) => contains(range, identifier.range)),
  );
}

/** A variable that stays declared outside, and whose earlier value the helper has no use for. */
export function declaresAnew({ input, writtenInside, declaredInside }: Role): boolean {
  return writtenInside && !input && !declaredInside;
}
