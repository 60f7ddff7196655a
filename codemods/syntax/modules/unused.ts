import type { Node, Range } from '../ast.js';
import { scopesOf, type Variable } from '../scopes.js';
import { textOf, type Source } from '../source.js';
import type { Edit } from '../edit/edits.js';
import { layOut } from '../edit/layout.js';
import { styleOf } from '../edit/style.js';
import { commentsIn, indentAt, removalRange, withoutGuardSemicolon } from '../edit/trivia.js';
import type { Files } from './files.js';
import { importsOf, type Import } from './imports.js';
import { jsxFactoriesOf } from './jsx-factory.js';

function isUsed(source: Source, variable: Variable): boolean {
  // A JSDoc type names an import with no reference to show for it.
  const inComment = new RegExp(`\\{[^}]*(?<![\\w$])${variable.name.replaceAll('$', '\\$')}(?![\\w$])`);
  return (
    variable.references.some((use) => !use.init) || source.comments.some(({ value }) => inComment.test(value))
  );
}

function usedImports(source: Source): Set<string> {
  scopesOf(source);
  return new Set(
    [...importsOf(source).keys()].filter((name) => isUsed(source, name)).map(({ name }) => name),
  );
}

/** Takes items out of a comma-separated list, of which at least one stays. */
function removeItems(items: readonly Node[], gone: (item: Node) => boolean): Range[] {
  const lastKept = items.findLastIndex((item) => !gone(item));
  return items.flatMap((item, index): Range[] => {
    const [previous, next] = [items[index - 1], items[index + 1]];
    if (!gone(item)) return [];
    if (index < lastKept && next) return [[item.range[0], next.range[0]]];
    return previous ? [[previous.range[1], item.range[1]]] : [];
  });
}

function fromImport(source: Source, specifiers: readonly Node[], gone: (item: Node) => boolean): Range[] {
  const [first, ...named] = specifiers;
  if (first?.type !== 'ImportDefaultSpecifier' || named[0]?.type !== 'ImportSpecifier') {
    return removeItems(specifiers, gone);
  }
  if (named.every(gone)) return [[first.range[1], source.text.indexOf('}', named.at(-1)?.range[1]) + 1]];
  const lead: Range[] = gone(first) ? [[first.range[0], source.text.indexOf('{', first.range[1])]] : [];
  return [...lead, ...removeItems(named, gone)];
}

function removals(source: Source, statement: Node, unused: ReadonlySet<Node>): Range[] {
  const parts = (item: Node): readonly Node[] =>
    item.type === 'VariableDeclarator' && item.id.type === 'ObjectPattern' ? item.id.properties : [item];
  const gone = (item: Node): boolean => parts(item).every((part) => unused.has(part));
  const declarators = statement.type === 'VariableDeclaration' ? statement.declarations : [];
  const items: readonly Node[] = statement.type === 'ImportDeclaration' ? statement.specifiers : declarators;
  if (items.every(gone)) return [removalRange(source, withoutGuardSemicolon(source, statement.range))];
  if (statement.type === 'ImportDeclaration') return fromImport(source, items, gone);
  const kept = items.filter((item) => !gone(item));
  return [...removeItems(items, gone), ...kept.flatMap((item) => removeItems(parts(item), gone))];
}

/** `import type { A }` for what would be left as `import { type A }`. */
function asTypeImport(source: Source, statement: Node, unused: ReadonlySet<Node>): Edit | undefined {
  if (statement.type !== 'ImportDeclaration' || commentsIn(source, statement.range).length > 0)
    return undefined;
  const kept = statement.specifiers.filter((node) => !unused.has(node));
  if (kept.length === 0 || !kept.every((node) => 'importKind' in node && node.importKind === 'type'))
    return undefined;
  const items = kept.map((node) => textOf(source, node).replace(/^type\s+/, ''));
  const list = { open: 'import type {', items, close: `} from ${textOf(source, statement.source)}` };
  return {
    range: [statement.range[0], statement.source.range[1]],
    text: layOut(styleOf(source), indentAt(source, statement.range[0]), list),
  };
}

/** The imports that were used `before`, and that nothing uses now. */
export function newlyUnused(source: Source, before: Source, files: Files): Import[] {
  const [usedBefore, factories] = [usedImports(before), jsxFactoriesOf(source, before, files)];
  return [...importsOf(source)]
    .filter(([{ name }]) => usedBefore.has(name) && !factories.includes(name))
    .filter(([variable]) => !isUsed(source, variable))
    .map(([, entry]) => entry);
}

/** Removes these names from their statements, and a statement with its last name. Comments among them stay. */
export function removeImports(source: Source, imports: readonly Import[]): Edit[] {
  const unused = new Set(imports.map(({ node }) => node));
  const statements = new Set(imports.map(({ statement }) => statement));
  const rewritten = [...statements].flatMap((statement) => asTypeImport(source, statement, unused) ?? []);
  const others = [...statements].filter(({ range }) => !rewritten.some((edit) => edit.range[0] === range[0]));
  const ranges = others.flatMap((statement) => removals(source, statement, unused));
  let end = 0;
  const cuts = ranges
    .filter((range) => commentsIn(source, range).length === 0)
    .sort((a, b) => a[0] - b[0])
    .map((range): Edit => ({ range: [Math.max(range[0], end), (end = range[1])], text: '' }));
  return [...rewritten, ...cuts];
}
