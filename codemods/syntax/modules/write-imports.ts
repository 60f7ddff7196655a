import type { Node } from '../ast.js';
import { isOneOf } from '../kinds.js';
import type { Source } from '../source.js';
import { conditionalAt, pastConditional } from '../edit/conditional.js';
import { insertAt, type Edit } from '../edit/edits.js';
import { layOut, quoted } from '../edit/layout.js';
import { styleOf, type Style } from '../edit/style.js';
import {
  FILE_COMMENT,
  indentAt,
  leadingComments,
  startsLine,
  withComments,
  withoutGuardSemicolon,
} from '../edit/trivia.js';
import type { ModuleGraph } from './graph.js';
import { opensGroup } from './import-order.js';
import { importsOf, isDirective, leadingImports, type ImportedName, type ModuleSystem } from './imports.js';
import { scriptsOf } from '../sfc/scripts.js';

function esmLines(style: Style, from: string, names: readonly ImportedName[]): string[] {
  const keyword = names.every(({ typeOnly }) => typeOnly) ? 'import type' : 'import';
  const close = ` from ${from}${style.semi}`;
  const named = names.filter(({ imported }) => imported !== '*' && imported !== 'default');
  const lead =
    named.length > 0
      ? names.find(({ imported, typeOnly }) => imported === 'default' && !typeOnly)
      : undefined;
  const lines = names
    .filter((name) => name !== lead && !named.includes(name))
    .map(
      ({ imported, local, typeOnly }) =>
        `import ${typeOnly ? 'type ' : ''}${imported === '*' ? `* as ${local}` : local}${close}`,
    );
  const items = named.map(({ imported, local, typeOnly }) => {
    const prefix = typeOnly && keyword === 'import' ? 'type ' : '';
    return prefix + (imported === local ? local : `${imported} as ${local}`);
  });
  const open = `${keyword} ${lead ? `${lead.local}, ` : ''}{`;
  return items.length > 0 ? [...lines, layOut(style, '', { open, items, close: `}${close}` })] : lines;
}

function requireLines(style: Style, from: string, names: readonly ImportedName[]): string[] {
  const keyword = style.modern ? 'const' : 'var';
  const single = names.filter(({ imported }) => imported === '*' || !style.modern);
  const lines = single.map(({ imported, local }) => {
    return `${keyword} ${local} = require(${from})${imported === '*' ? '' : `.${imported}`}${style.semi}`;
  });
  const items = names
    .filter((name) => !single.includes(name))
    .map(({ imported, local }) => (imported === local ? local : `${imported}: ${local}`));
  const close = `} = require(${from})${style.semi}`;
  return items.length > 0 ? [...lines, layOut(style, '', { open: 'const {', items, close })] : lines;
}

/** The statements that bind these names, one or two for each module, in the order given. */
export function importLines(style: Style, system: ModuleSystem, names: readonly ImportedName[]): string[] {
  const write = system === 'esm' ? esmLines : requireLines;
  return [...new Set(names.map(({ specifier }) => specifier))].flatMap((specifier) => {
    const own = names.filter((name) => name.specifier === specifier);
    return write(style, quoted(style, specifier), own);
  });
}

function endOf(source: Source, statement: Node): number {
  return withComments(source, withoutGuardSemicolon(source, statement.range))[1];
}

/** Above the first statement and the comment that belongs to it, but below a licence or a pragma. */
function startOfCode(source: Source, statement: Node): number {
  const start = conditionalAt(source, statement.range[0])?.[0] ?? statement.range[0];
  const comments = leadingComments(source, start);
  const header = comments.findLastIndex(
    ({ value }) => FILE_COMMENT.test(value) || /^[!/]|licen[cs]e|eslint[- ]\w.*:/i.test(value),
  );
  return comments[header + 1]?.range[0] ?? start;
}

/** Adds import statements after the first `position` of the file's own. Between two groups, `specifier` says which they join. */
export function addImports(
  source: Source,
  lines: readonly string[],
  position: number,
  specifier?: string,
): Edit {
  const { eol } = styleOf(source);
  const imports = leadingImports(source);
  const previous = imports[position - 1];
  const next = imports[0] ?? source.program.body.find((node) => !isDirective(node));
  // The script of an SFC may be indented.
  const newLine = eol + indentAt(source, (previous ?? next)?.range[0] ?? 0);
  const text = lines.join(eol).replaceAll(eol, newLine);
  const below = specifier && opensGroup(source, specifier, position) ? imports[position] : undefined;
  const start = below && startOfCode(source, below);
  if (previous && start !== undefined && start === below?.range[0]) return insertAt(start, text + newLine);
  if (previous) return insertAt(pastConditional(source, endOf(source, previous)), newLine + text);
  const [script] = scriptsOf(source);
  if (script && !next) return insertAt(script.range[0], eol + text);
  return insertAt(
    next ? startOfCode(source, next) : source.text.length,
    text + (imports[0] ? '' : eol) + newLine,
  );
}

/** Adds plain names to the braces in which the file imports from `path` already, if it does. */
export function extendImport(
  source: Source,
  path: string,
  names: readonly Omit<ImportedName, 'specifier'>[],
  graph: ModuleGraph,
): Edit | undefined {
  const last = [...importsOf(source).values()].findLast(
    ({ node, specifier, typeOnly }) =>
      !typeOnly &&
      !conditionalAt(source, node.range[0]) &&
      isOneOf(node.type, ['ImportSpecifier', 'Property']) &&
      graph.resolve(source.path, specifier) === path,
  );
  if (!last || names.some(({ local, imported, typeOnly }) => typeOnly || local !== imported))
    return undefined;
  const { range } = last.node;
  const gap = startsLine(source, range[0]) ? styleOf(source).eol + indentAt(source, range[0]) : ' ';
  return insertAt(range[1], names.map(({ local }) => `,${gap}${local}`).join(''));
}
