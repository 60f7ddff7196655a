import { contains, isFunction, statementOf, type Node } from '../../syntax/ast.js';
import { applyEdits, type Edit } from '../../syntax/edit/edits.js';
import { removalRange, withComments } from '../../syntax/edit/trivia.js';
import { isOneOf } from '../../syntax/kinds.js';
import { isGlobalScope } from '../../syntax/modules/imports.js';
import { scopesOf } from '../../syntax/scopes.js';
import { shareScript } from '../../syntax/sfc/scripts.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';

/** The statement that declares the function of that name, if nothing else in the file can bear it. */
export function soleFunction(source: Source, name: string): Node | undefined {
  const [variable, other] = scopesOf(source).manager.scopes.flatMap(({ set }) => set.get(name) ?? []);
  const [definition, overload] = variable?.defs ?? [];
  if (!variable || other || overload || variable.references.some((use) => use.isWrite() && !use.init))
    return undefined;
  // The node of a parameter's definition is its function.
  const node = definition?.type === 'Parameter' ? undefined : definition?.node;
  if (node?.type === 'FunctionDeclaration') return node;
  const isFunctionConstant =
    node?.type === 'VariableDeclarator' &&
    node.id.type === 'Identifier' &&
    node.init &&
    isFunction(node.init);
  return isFunctionConstant && node.parent.declarations.length === 1 ? node.parent : undefined;
}

/** Whether lines may be given this name although the file has it, in the hope that they make the same function. */
export function mayReuse(source: Source, name: string): boolean {
  // Another script can replace a global.
  return soleFunction(source, name) !== undefined && !isGlobalScope(source, source.program);
}

/** Its words, with each of its own variables as a number. Keys and the names of classes stay, since callers see them. */
function formOf(source: Source, declaration: Node): string {
  const scopes = scopesOf(source);
  const numbers = new Map<unknown, number>();
  const edits = new Map<number, Edit>();
  walk(declaration, (node) => {
    const variable = isOneOf(node.type, ['Identifier', 'JSXIdentifier'])
      ? scopes.variableOf(node)
      : undefined;
    const [own] = variable?.identifiers ?? [];
    if (!variable || !own || !contains(declaration.range, own.range)) return;
    if (variable.defs[0]?.type === 'ClassName') return;
    numbers.set(variable, numbers.get(variable) ?? numbers.size);
    const [start] = node.range;
    const property = [...ancestorsOf(node)].find(({ type }) => type !== 'AssignmentPattern');
    const isKey = property?.type === 'Property' && property.shorthand && property.range[0] === start;
    const text = `${isKey ? `${variable.name}: ` : ''}\0${numbers.get(variable)}`;
    edits.set(start, { range: [start, start + variable.name.length], text });
  });
  const [start, end] = declaration.range;
  return applyEdits(source.text.slice(0, end), [...edits.values()]).slice(start);
}

/**
 * Drops the new helper `twin` in favour of the function `name`. They must stand side by side and be written alike, but
 * for the names of their own variables, so that every word in them means the same. Undefined where they are not.
 */
export function editsToShare(source: Source, twin: string, name: string): Edit[] | undefined {
  const [dropped, kept] = [soleFunction(source, twin), soleFunction(source, name)];
  if (!dropped || !kept || dropped.parent !== statementOf(kept).parent) return undefined;
  if (!shareScript(source, dropped.range, kept.range)) return undefined;
  const headingOf = ({ range }: Node): string => source.text.slice(withComments(source, range)[0], range[0]);
  const losesComment = ![headingOf(statementOf(kept)), ''].includes(headingOf(dropped));
  // A constant is not there until its line has run.
  const isReady = kept.type === 'FunctionDeclaration' || kept.range[0] < dropped.range[0];
  if (!isReady || losesComment || formOf(source, dropped) !== formOf(source, kept)) return undefined;
  const edits = [{ range: removalRange(source, withComments(source, dropped.range)), text: '' }];
  walk(source.program, (node) => {
    if (node.type === 'Identifier' && node.name === twin) edits.push({ range: node.range, text: name });
    return node !== dropped;
  });
  return edits;
}
