import type { TSESTree } from '../../syntax/ast.js';
import { textOf, type Source } from '../../syntax/source.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { layOut, quoted } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, withComments } from '../../syntax/edit/trivia.js';
import type { TypeImport } from '../type-oracle.js';

function extended(source: Source, declaration: TSESTree.ImportDeclaration, names: readonly string[]): Edit {
  const style = styleOf(source);
  const items = [...declaration.specifiers.map((specifier) => textOf(source, specifier)), ...names];
  const close = `} from ${textOf(source, declaration.source)}`;
  return {
    range: [declaration.range[0], declaration.source.range[1]],
    text: layOut(style, '', { open: 'import type {', items, close }),
  };
}

/** Adds the types to an `import type` from the same module, or imports them below the other imports. */
export function importEdits(source: Source, imports: readonly TypeImport[]): Edit[] {
  const style = styleOf(source);
  const existing = source.program.body.filter((statement) => statement.type === 'ImportDeclaration');
  return [...new Set(imports.map(({ from }) => from))].map((from) => {
    const names = [...new Set(imports.filter((each) => each.from === from).map(({ name }) => name))].sort();
    const same = existing.filter((declaration) => declaration.source.value === from);
    const typeOnly = same.find(
      ({ importKind, specifiers, range }) =>
        importKind === 'type' &&
        specifiers.every(({ type }) => type === 'ImportSpecifier') &&
        commentsIn(source, range).length === 0,
    );
    if (typeOnly) return extended(source, typeOnly, names);
    const line = layOut(style, '', {
      open: 'import type {',
      items: names,
      close: `} from ${quoted(style, from)}${style.semi}`,
    });
    const previous = same.at(-1) ?? existing.at(-1);
    if (previous) return insertAt(withComments(source, previous.range)[1], style.eol + line);
    const first = source.program.body.find((statement) => !('directive' in statement && statement.directive));
    return insertAt(withComments(source, first?.range ?? [0, 0])[0], line + style.eol + style.eol);
  });
}
