import type { Node } from '../../../syntax/ast.js';
import { scopesOf, type Variable } from '../../../syntax/scopes.js';
import { agree, allOf, at, copyOf, each, wholeFunction, type Copy, type Each } from '../copy.js';
import { declarationOf } from '../declared.js';
import type { Outlook } from '../unify/bindings.js';
import { Matcher } from '../unify/match.js';
import { movableDeclaration } from './movable.js';

/** Top-level declarations of one name, one in each copy's file. */
export interface Twin {
  readonly variables: Each<Variable>;
  readonly declarations: Each<Node>;
}

function twinOf(found: readonly (Variable | undefined)[]): Twin | undefined {
  const variables = allOf(found);
  const declarations = variables && allOf(variables.map(movableDeclaration));
  const areApart = variables && new Set(variables).size === variables.length;
  return declarations && areApart && agree(variables, ({ name }) => name)
    ? { variables, declarations }
    : undefined;
}

/** The variables that a copy is the value of, or declares. */
function declaredBy(copy: Copy): (Variable | undefined)[] {
  const fn = wholeFunction(copy);
  if (fn) return [declarationOf(copy.source, fn)?.variable];
  const { manager } = scopesOf(copy.source);
  return copy.nodes.map(
    (node) => manager.getDeclaredVariables(('declaration' in node && node.declaration) || node)[0],
  );
}

/** The declarations that the copies are, with those that they rely on, if all are the same in every file. */
export function findTwins(copies: Each<Copy>, outlook: Outlook): Twin[] | undefined {
  const declared = each(copies, declaredBy);
  const roots = allOf(declared[0].map((_, position) => twinOf(declared.map((list) => list[position]))));
  if (!roots || !agree(declared, ({ length }) => length)) return undefined;
  const twins = new Map(roots.map((twin) => [twin.variables[0], twin]));
  const sees: Outlook['sees'] = (identifiers, variables) => {
    const twin = twinOf(variables);
    if (twin && !twins.has(twin.variables[0])) twins.set(twin.variables[0], twin);
    return twin !== undefined || outlook.sees(identifiers, variables);
  };
  for (const { declarations } of twins.values()) {
    const own = each(declarations, (node, index) => copyOf(at(copies, index).source, [node]));
    const matcher = new Matcher(own, { ...outlook, sees });
    if (!matcher.match(declarations) || matcher.differences.length > 0) return undefined;
  }
  return [...twins.values()].sort((a, b) => a.declarations[0].range[0] - b.declarations[0].range[0]);
}
