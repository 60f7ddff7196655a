import type { FileChange } from '../../../engine/contract.js';
import type { Node } from '../../../syntax/ast.js';
import { applyEdits, insertAt } from '../../../syntax/edit/edits.js';
import { layOut, quoted } from '../../../syntax/edit/layout.js';
import { styleOf } from '../../../syntax/edit/style.js';
import { commentsIn, withComments, withoutGuardSemicolon } from '../../../syntax/edit/trivia.js';
import { lastName } from '../../../syntax/function-name.js';
import { specifiersIn } from '../../../syntax/modules/graph.js';
import { importsOf, leadingImports, type Import } from '../../../syntax/modules/imports.js';
import { removeImports } from '../../../syntax/modules/unused.js';
import { isParseFailure, parseSource } from '../../../syntax/parse.js';
import { scopesOf } from '../../../syntax/scopes.js';
import type { Source } from '../../../syntax/source.js';
import { edited } from '../edited.js';
import type { Project } from '../project.js';
import { removalEdits } from '../removal.js';
import { compilesExports } from './exports.js';

/** The imports that a statement exports under their own names, if the file has no other use for them. */
function passedOnBy(source: Source, statement: Node, names: readonly string[]): Import[] {
  if (statement.type !== 'ExportNamedDeclaration' || statement.source || statement.exportKind === 'type')
    return [];
  scopesOf(source);
  const entries = [...importsOf(source)].flatMap(([{ references }, entry]) => {
    const [use, other] = references.map(({ identifier }) => identifier.parent);
    const isPassedOn =
      use?.type === 'ExportSpecifier' &&
      use.parent === statement &&
      lastName(use.exported) === entry.imported;
    return isPassedOn && !other && !entry.typeOnly && names.includes(entry.local) ? [entry] : [];
  });
  const isAll = entries.length === statement.specifiers.length;
  return isAll && commentsIn(source, withComments(source, statement.range)).length === 0 ? entries : [];
}

/**
 * `export { a } from './a'` below the imports, where the file imports some of `names` only to export them.
 * `loadsNothing` is for a module with no imports of its own, which may then load after the file's other imports.
 */
export function withReExports(
  change: FileChange,
  names: readonly string[],
  loadsNothing: boolean,
  { graph }: Project,
): string {
  if (names.length === 0 || !/\bexport\s*\{/.test(change.text)) return change.text;
  const source = parseSource(change.path, change.text);
  if (isParseFailure(source) || compilesExports(source)) return change.text;
  const statement = source.program.body.find((node) => passedOnBy(source, node, names).length > 0);
  const entries = statement ? passedOnBy(source, statement, names) : [];
  const [imports, [first]] = [leadingImports(source), entries];
  const last = imports.at(-1);
  if (!statement || !first || !last || statement.range[0] < last.range[0]) return change.text;
  const { body } = source.program;
  const later = body
    .slice(
      body.findIndex((node) => node === first.statement) + 1,
      body.findIndex((node) => node === last) + 1,
    )
    .flatMap((node) => specifiersIn(source, node));
  const leadsBack = later.some((specifier) => graph.leadsTo(source.path, specifier, [source.path]));
  if (leadsBack || (later.length > 0 && !loadsNothing)) return change.text;
  const style = styleOf(source);
  const close = `} from ${quoted(style, first.specifier)}${style.semi}`;
  const line = layOut(style, '', { open: 'export {', items: entries.map(({ imported }) => imported), close });
  const without = edited(
    source,
    removalEdits(source, statement, withoutGuardSemicolon(source, statement.range)),
  );
  const added = edited(without, [
    insertAt(
      withComments(source, withoutGuardSemicolon(source, last.range))[1],
      style.eol + style.eol + line,
    ),
  ]);
  const unused = [...importsOf(added).values()].filter(({ local }) =>
    entries.some((entry) => entry.local === local),
  );
  return applyEdits(added.text, removeImports(added, unused));
}
