import { contains } from '../ast.js';
import { isParseFailure, parseSource } from '../parse.js';
import { scopesOf, type Reference } from '../scopes.js';
import type { Source } from '../source.js';
import { frameworkOf, markupOf, scriptsOf } from './scripts.js';
import { isReactiveStatement, namesInMarkup } from './unseen.js';

/** The uses, in the script that runs once, of what the other one declares. They share a tree, but not a scope. */
export function usesAcrossScripts(source: Source): Reference[] {
  const scripts = scriptsOf(source);
  const [instance, module] = [true, false].map((kind) => scripts.find((each) => each.isInstance === kind));
  if (!instance || !module) return [];
  return scopesOf(source).references.filter(
    ({ identifier, resolved }) =>
      contains(module.range, identifier.range) &&
      resolved?.identifiers.some(({ range }) => contains(instance.range, range)),
  );
}

function declares(source: Source, name: string): boolean {
  return scopesOf(source).manager.acquire(source.program, true)?.set.has(name) === true;
}

/** For each `$:` statement, the top-level variables that it names, which are what makes it run. */
function dependenciesOf(source: Source): string {
  const uses = scopesOf(source).references.filter(({ resolved }) => resolved?.scope.block === source.program);
  const lists = source.program.body.filter(isReactiveStatement).map(({ range }) => {
    const own = uses.filter(({ identifier }) => contains(range, identifier.range));
    return [...new Set(own.map(({ identifier }) => identifier.name))].sort().join();
  });
  return lists.join(';');
}

/** What a refactoring of an SFC's scripts has done that it may not, if anything. */
export function damageTo(path: string, oldText: string | undefined, newText: string): string | undefined {
  if (!frameworkOf(path) || oldText === undefined) return undefined;
  const [before, after] = [parseSource(path, oldText), parseSource(path, newText)];
  if (isParseFailure(before) || isParseFailure(after)) return undefined;
  if (markupOf(before).join('\0') !== markupOf(after).join('\0')) return 'it edits the markup or the styles';
  const rebound = [...namesInMarkup(before)].find((name) => declares(before, name) !== declares(after, name));
  if (rebound !== undefined) return `\`${rebound}\` would no longer mean the same in the markup`;
  if (usesAcrossScripts(after).length > usesAcrossScripts(before).length)
    return "the module's script would use what only the instance's script has";
  return dependenciesOf(before) === dependenciesOf(after)
    ? undefined
    : 'a `$:` statement would run at other times';
}
