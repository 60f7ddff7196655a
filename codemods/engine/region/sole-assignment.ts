import { contains, type Node, type Range } from '../../syntax/ast.js';
import { commentsIn, removalRange, withComments } from '../../syntax/edit/trivia.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { canLiftOut, declaratorOf, soleDeclaration } from './declarations.js';

/** How one assignment takes the place of the `let` above it too. */
export interface Declaring {
  /** `const label: Label =` */
  readonly lead: string;
  readonly removal: Edit;
  /** The literal that the `let` began with. */
  readonly initial: Node | undefined;
}

/** With `null` or a flag in it, the variable's type may be wider than that of what it is given later. */
function isWordOrNumber(node: Node): boolean {
  return node.type === 'Literal' && ['string', 'number'].includes(typeof node.value);
}

/** A function declaration further down can be called from above. */
function mayRunEarlier(use: Node, later: Range): boolean {
  return [...ancestorsOf(use)].some(
    ({ type, range }) => type === 'FunctionDeclaration' && contains(later, range),
  );
}

/** Whether the statement has every assignment to the variable, and every read comes after it. */
function isSetOnlyBy({ references }: Variable, statement: Node, block: Node): boolean {
  const later: Range = [statement.range[1], block.range[1]];
  return references.every((use) =>
    use.isWrite()
      ? use.init === true || (!use.isRead() && contains(statement.range, use.identifier.range))
      : contains(later, use.identifier.range) && !mayRunEarlier(use.identifier, later),
  );
}

/**
 * For a statement that becomes one assignment to `target`. Where that would be the only one, and follow `let target;`
 * in the same block, `prefer-const` would object. After `let target = 0;` the first value would be dead.
 */
export function declaringInstead(source: Source, statement: Node, target: Node): Declaring | undefined {
  const variable = scopesOf(source).variableOf(target);
  const declarator = variable && declaratorOf(variable);
  const initial = declarator?.init ?? undefined;
  if (!declarator || declarator.definite || (initial && !isWordOrNumber(initial))) return undefined;
  const [declaration, block] = [soleDeclaration(variable), statement.parent];
  if (declaration?.kind !== 'let' || declaration.parent !== block || block.type !== 'BlockStatement')
    return undefined;
  const isRemarked = commentsIn(source, withComments(source, declaration.range)).length > 0;
  if (isRemarked || !isSetOnlyBy(variable, statement, block) || !canLiftOut(source, declaration))
    return undefined;
  const removal = { range: removalRange(source, declaration.range), text: '' };
  return { lead: `const ${textOf(source, declarator.id)} =`, removal, initial };
}
