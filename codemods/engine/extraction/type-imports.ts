import type { TSESTree } from '../../syntax/ast.js';
import { scopesOf } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { layOut, quoted } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, indentAt } from '../../syntax/edit/trivia.js';
import { compareAlphabetically, orderedPosition } from '../../syntax/modules/import-order.js';
import { addImports } from '../../syntax/modules/write-imports.js';
import type { Conventions } from '../contract.js';
import type { TypeImport } from '../type-oracle.js';

type Declaration = TSESTree.ImportDeclaration;
/** As the conventions have it, or "plain": `import { Item }`, with nothing to say that it is a type. */
type TypeImports = Conventions['typeImports'] | 'plain';

function declarationsOf({ program }: Source): Declaration[] {
  return program.body.filter((statement) => statement.type === 'ImportDeclaration');
}

/** How the file's own imports bring in types, where they show it. */
function habitOf(source: Source): TypeImports {
  const declarations = declarationsOf(source);
  const specifiers = declarations.flatMap((declaration) => declaration.specifiers);
  if (specifiers.some((specifier) => 'importKind' in specifier && specifier.importKind === 'type'))
    return 'inline';
  const typeOnly = declarations.filter(({ importKind }) => importKind === 'type');
  const isDoubled = (own: Declaration): boolean =>
    declarations.some((other) => other.importKind !== 'type' && other.source.value === own.source.value);
  if (typeOnly.length > 0) return typeOnly.some(isDoubled) ? 'separate' : undefined;
  const isType = ({ local }: TSESTree.ImportClause): boolean => {
    const uses = scopesOf(source).variableOf(local)?.references ?? [];
    return uses.length > 0 && uses.every(({ isValueReference }) => !isValueReference);
  };
  return specifiers.some(isType) ? 'plain' : undefined;
}

/** The new items in their places, if the old ones stand in alphabetical order; else behind them. */
function merged(old: readonly string[], added: readonly string[]): string[] {
  const compare = (a: string, b: string): number =>
    compareAlphabetically(a.replace(/^type /, ''), b.replace(/^type /, ''));
  const isSorted = old.toSorted(compare).join() === old.join();
  return isSorted ? [...old, ...added].sort(compare) : [...old, ...added];
}

function extended(source: Source, declaration: Declaration, names: readonly string[]): Edit {
  const texts = (type: string): string[] =>
    declaration.specifiers.filter((each) => each.type === type).map((each) => textOf(source, each));
  const lead = texts('ImportDefaultSpecifier').map((name) => `${name}, `);
  const list = {
    open: `import ${declaration.importKind === 'type' ? 'type ' : ''}${lead.join('')}{`,
    items: merged(texts('ImportSpecifier'), names),
    close: `} from ${textOf(source, declaration.source)}`,
  };
  return {
    range: [declaration.range[0], declaration.source.range[1]],
    text: layOut(styleOf(source), indentAt(source, declaration.range[0]), list),
  };
}

function canTakeNames(source: Source, { specifiers, importKind, range }: Declaration): boolean {
  // `import type` takes a default or names, never both.
  const allowed = ['ImportSpecifier', ...(importKind === 'type' ? [] : ['ImportDefaultSpecifier'])];
  return (
    specifiers.length > 0 &&
    specifiers.every(({ type }) => allowed.includes(type)) &&
    commentsIn(source, range).length === 0
  );
}

function importEdit(source: Source, from: string, names: readonly string[], way: TypeImports): Edit {
  const style = styleOf(source);
  const open = declarationsOf(source).filter(
    (declaration) => declaration.source.value === from && canTakeNames(source, declaration),
  );
  const typeOnly = open.find(({ importKind }) => importKind === 'type');
  if (typeOnly) return extended(source, typeOnly, names);
  if (open[0] && way !== 'separate')
    return extended(source, open[0], way === 'plain' ? names : names.map((name) => `type ${name}`));
  // A line of its own always says `import type`, so that it can never load the module.
  const line = layOut(style, '', {
    open: 'import type {',
    items: names,
    close: `} from ${quoted(style, from)}${style.semi}`,
  });
  return addImports(source, [line], orderedPosition(source, from), from);
}

/** Imports the types that the file lacks: in its import from the same module, or else where its order has them. */
export function importEdits(
  source: Source,
  imports: readonly TypeImport[],
  { typeImports }: Conventions = {},
): Edit[] {
  const bound = declarationsOf(source).flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name));
  const lacking = imports.filter(({ name }) => !bound.includes(name));
  const modules = [...new Set(lacking.map(({ from }) => from))].sort(compareAlphabetically);
  return modules.map((from) => {
    const names = new Set(lacking.filter((each) => each.from === from).map(({ name }) => name));
    const habit = habitOf(source);
    const way = typeImports === 'marked' && habit !== 'plain' ? habit : (typeImports ?? habit);
    return importEdit(source, from, [...names].sort(compareAlphabetically), way);
  });
}
