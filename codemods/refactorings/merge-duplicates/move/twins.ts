import { offsetBefore } from '../../../engine/extraction/place.js';
import { traitsOf } from '../../../engine/region/traits.js';
import { holdsFunction } from '../../../engine/region/values.js';
import { statementOf, type Node, type Range } from '../../../syntax/ast.js';
import { withComments, withoutGuardSemicolon } from '../../../syntax/edit/trivia.js';
import { codeLines } from '../../../syntax/lines.js';
import { topLevel } from '../../../syntax/modules/origins.js';
import type { Source } from '../../../syntax/source.js';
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

export function nameOf({ variables }: Twin): string {
  return variables[0].name;
}

export function isFunctionTwin({ variables }: Twin): boolean {
  return holdsFunction(variables[0]);
}

export function hasMarkup(twins: readonly Twin[]): boolean {
  return traitsOf(twins.map(({ declarations }) => declarations[0])).markup.length > 0;
}

export function linesOfTwin({ declarations }: Twin, [{ source }]: Each<Copy>): number {
  return codeLines(source, declarations[0].range);
}

/** A declaration with its `export` and its comments. */
export function extentOf(source: Source, declaration: Node): Range {
  const statement = statementOf(declaration);
  return [
    offsetBefore(source, statement),
    withComments(source, withoutGuardSemicolon(source, statement.range))[1],
  ];
}

function twinOf(found: readonly (Variable | undefined)[]): Twin | undefined {
  const variables = allOf(found);
  const declarations = variables && allOf(variables.map(movableDeclaration));
  const areApart = variables && new Set(variables).size === variables.length;
  return declarations && areApart && agree(variables, ({ name }) => name)
    ? { variables, declarations }
    : undefined;
}

function declaredBy(source: Source, statement: Node): Variable | undefined {
  const declaration = ('declaration' in statement && statement.declaration) || statement;
  return scopesOf(source).manager.getDeclaredVariables(declaration)[0];
}

/** The variables that a copy is the value of, or declares. */
function variablesOf(copy: Copy): (Variable | undefined)[] {
  const fn = wholeFunction(copy);
  return fn
    ? [declarationOf(copy.source, fn)?.variable]
    : copy.nodes.map((node) => declaredBy(copy.source, node));
}

/** The declarations of one name that every copy is or has, and whether the copies are nothing else. */
export function twinsIn(copies: Each<Copy>): { roots: Twin[]; areAll: boolean } {
  const declared = each(copies, variablesOf);
  const roots = declared[0].flatMap(
    (own) => twinOf(declared.map((list) => list.find((other) => own && other?.name === own.name))) ?? [],
  );
  return { roots, areAll: declared.every(({ length }) => length === roots.length) };
}

/** The declarations of one name anywhere at the top of the copies' files. */
export function twinsAround(copies: Each<Copy>): Twin[] {
  const [{ source: first }] = copies;
  return first.program.body.flatMap((statement) => {
    const name = declaredBy(first, statement)?.name;
    return (name && twinOf(copies.map(({ source }) => topLevel(source, name)))) || [];
  });
}

/** The twin, followed by the declarations that it relies on, if all are the same in every file. */
export function withNeeds(root: Twin, copies: Each<Copy>, outlook: Outlook): Each<Twin> | undefined {
  const twins = new Map([[root.variables[0], root]]);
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
  return allOf([...twins.values()]);
}

/** Each twin once, in the order of the first file. */
export function inFileOrder(groups: readonly Each<Twin>[]): Twin[] {
  const distinct = new Map(groups.flat().map((twin) => [twin.variables[0], twin]));
  return [...distinct.values()].sort((a, b) => a.declarations[0].range[0] - b.declarations[0].range[0]);
}
