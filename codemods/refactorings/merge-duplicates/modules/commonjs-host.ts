import { offsetBefore } from '../../../engine/extraction/place.js';
import type { Node, TSESTree } from '../../../syntax/ast.js';
import { applyEdits, insertAt } from '../../../syntax/edit/edits.js';
import { objectEntries } from '../../../syntax/edit/layout.js';
import { styleOf } from '../../../syntax/edit/style.js';
import { commentsIn, hasBlankLineBefore, indentAt, startsLine } from '../../../syntax/edit/trivia.js';
import { lastName } from '../../../syntax/function-name.js';
import { importsOf, requiredSpecifier } from '../../../syntax/modules/imports.js';
import { pathOf } from '../../../syntax/paths.js';
import { scopesOf } from '../../../syntax/scopes.js';
import type { Source } from '../../../syntax/source.js';
import { nodesOf } from '../../../syntax/walk.js';
import type { Project } from '../project.js';
import { filesMentioning } from './importers.js';
import type { SharedModule } from './shared-module.js';

/** The object of `module.exports = { … }`, if that ends the file and is all that it does with its exports. */
function exportList(host: Source): TSESTree.ObjectExpression | undefined {
  const last = host.program.body.at(-1);
  const assignment = last?.type === 'ExpressionStatement' ? last.expression : undefined;
  const mentions = scopesOf(host).references.filter(({ identifier }) =>
    /^(module|exports)$/.test(identifier.name),
  );
  if (assignment?.type !== 'AssignmentExpression' || assignment.operator !== '=' || mentions.length !== 1)
    return undefined;
  const { left, right } = assignment;
  if (pathOf(left) !== 'module.exports' || right.type !== 'ObjectExpression') return undefined;
  return right.properties.every((each) => each.type === 'Property' && !each.computed) ? right : undefined;
}

/** Whether only members that are named are taken from the value, so that one more cannot show. */
function isPickedFrom(source: Source, value: Node): boolean {
  const { parent } = value;
  if (parent?.type === 'MemberExpression') return !parent.computed;
  if (parent?.type !== 'VariableDeclarator') return false;
  if (parent.id.type === 'ObjectPattern')
    return parent.id.properties.every(({ type }) => type === 'Property');
  const uses = scopesOf(source).variableOf(parent.id)?.references;
  const isMember = ({ parent: user }: Node): boolean => user?.type === 'MemberExpression' && !user.computed;
  return uses?.every(({ init, identifier }) => init || isMember(identifier)) === true;
}

/** Any other mention of its path may pass its exports on, or replace them in a test. */
function isOnlyPickedFrom(host: Source, project: Project): boolean {
  return filesMentioning(host.path, project).every((path) => {
    const source = project.files.source(path);
    if (!source) return false;
    scopesOf(source);
    return nodesOf(source).every((node) => {
      const isPath = node.type === 'Literal' && typeof node.value === 'string' && node.value.includes('/');
      if (!isPath || project.graph.resolve(path, String(node.value)) !== host.path) return true;
      return requiredSpecifier(node.parent) !== undefined && isPickedFrom(source, node.parent);
    });
  });
}

/** Otherwise a file would gain a second `require` of it. */
function isDestructuredBy(source: Source, host: Source, { graph }: Project): boolean {
  return [...importsOf(source).values()].some(
    ({ node, specifier }) => node.type === 'Property' && graph.resolve(source.path, specifier) === host.path,
  );
}

/** The text of a CommonJS module that exports the code too. Undefined where that could change anything else. */
export function withExported(
  host: Source,
  { code, exports, isStrict, sources }: Omit<SharedModule, 'path'>,
  project: Project,
): string | undefined {
  const [list, statement] = [exportList(host), host.program.body.at(-1)];
  const last = list?.properties.at(-1);
  if (!list || !last || !statement || scopesOf(host).scopeAround(statement).isStrict !== isStrict)
    return undefined;
  const isListed = list.properties.some(
    (each) => 'key' in each && exports.includes(lastName(each.key) ?? ''),
  );
  const endsWithComment = commentsIn(host, [last.range[1], list.range[1]]).length > 0;
  const isWanted = sources.every((source) => isDestructuredBy(source, host, project));
  if (isListed || endsWithComment || !isWanted || !isOnlyPickedFrom(host, project)) return undefined;
  const style = styleOf(host);
  const gap = startsLine(host, last.range[0]) ? style.eol + indentAt(host, last.range[0]) : ' ';
  const start = offsetBefore(host, statement);
  const above = start === 0 || hasBlankLineBefore(host, start) ? '' : style.eol;
  const entries = objectEntries(style, exports).map((entry) => `,${gap}${entry}`);
  return applyEdits(host.text, [
    insertAt(start, above + code.replace(/\r?\n/g, style.eol) + style.eol + style.eol),
    insertAt(last.range[1], entries.join('')),
  ]);
}
