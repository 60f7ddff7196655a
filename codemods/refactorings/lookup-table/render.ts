import type { Rendering } from '../../engine/candidate.js';
import type { Refusal, Snapshot } from '../../engine/contract.js';
import { TypeSource } from '../../engine/extraction/type-source.js';
import { freeLocalName } from '../../engine/naming/fresh.js';
import { continuesLine, declaratorOf } from '../../engine/region/declarations.js';
import { lookUp as variableAt } from '../../engine/region/mentions.js';
import { refuse } from '../../engine/region/refusals.js';
import { declaringInstead, type Declaring } from '../../engine/region/sole-assignment.js';
import { importEdits } from '../../engine/extraction/type-imports.js';
import { namesIn } from '../../engine/extraction/generics.js';
import { contains, rangeOf, type Node } from '../../syntax/ast.js';
import { block, guard } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import { applyEdits, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { codeAfter, indentAt, withoutGuardSemicolon } from '../../syntax/edit/trivia.js';
import { isOneOf } from '../../syntax/kinds.js';
import { scopesOf } from '../../syntax/scopes.js';
import { isTypeScript, textOf, type Source } from '../../syntax/source.js';
import { unionOf } from '../../syntax/type-text.js';
import { enclosingFunction, nodesOf } from '../../syntax/walk.js';
import { declareConstant, moduleBody } from '../extract-constant/declare.js';
import { isAlwaysTruthy, primitiveTypes, type Entry, type Table } from './table.js';

/** These bind more loosely than `??`, or may not stand beside it. */
const NEEDS_BRACKETS = new Set([
  'ArrowFunctionExpression',
  'AssignmentExpression',
  'ConditionalExpression',
  'LogicalExpression',
  'SequenceExpression',
  'YieldExpression',
  'TSAsExpression',
  'TSSatisfiesExpression',
]);

/** Whether the file is written for engines that have `??`. */
function hasNullish(source: Source): boolean {
  const shows = (node: Node): boolean =>
    node.type === 'ChainExpression' || ('operator' in node && node.operator?.startsWith('??') === true);
  return isTypeScript(source) || nodesOf(source).some(shows);
}

function lookUp(
  source: Source,
  table: Table,
  name: string,
  indent: string,
  declaring: Declaring | undefined,
): string[] {
  const { subject, target } = table;
  // Without a default, a variable that is declared here keeps only the value that it began with.
  const otherwise = declaring && table.otherwise === target ? declaring.initial : table.otherwise;
  const style = styleOf(source);
  const key =
    subject.type === 'SequenceExpression' ? `(${textOf(source, subject)})` : textOf(source, subject);
  const [found, taker] = [`${name}.get(${key})`, declaring?.lead ?? (target ? `${target.name} =` : 'return')];
  if (!otherwise) return [`${taker} ${found}${style.semi}`];
  const rest = movedText(source, withoutGuardSemicolon(source, otherwise.range), indent);
  const value = freeLocalName(source, subject, ['value', 'found', 'entry']);
  const declaration = `const ${value} = ${found}${style.semi}`;
  if (otherwise.type === 'ThrowStatement') {
    const exit = guard(style, indent, `${value} !== undefined`, `return ${value}${style.semi}`);
    return [declaration, exit, rest];
  }
  const isNullish = hasNullish(source);
  const fallback = NEEDS_BRACKETS.has(otherwise.type) ? `(${rest})` : rest;
  if (!isNullish && !isAlwaysTruthy(table))
    return [declaration, `${taker} ${value} === undefined ? ${fallback} : ${value}${style.semi}`];
  return [`${taker} ${found} ${isNullish ? '??' : '||'} ${fallback}${style.semi}`];
}

/** The type that the author gave the result, which may be narrower than `string`. */
function valueType(source: Source, { target, subject }: Table): string | undefined {
  const fn = enclosingFunction(subject);
  const declared = target
    ? scopesOf(source).variableOf(target)?.identifiers[0]?.typeAnnotation
    : fn?.returnType;
  const type = declared?.typeAnnotation;
  const text = type && textOf(source, type);
  return (target ?? !fn?.async) && type?.type !== 'TSTypePredicate' && !text?.includes('\n')
    ? text
    : undefined;
}

function typeArguments(source: Source, table: Table, types: TypeSource): string | undefined {
  const { subject, entries } = table;
  const plain = (nodes: readonly Node[]): string => unionOf(primitiveTypes(nodes));
  const [keys, values] = [plain(entries.map(({ key }) => key)), plain(entries.map(({ value }) => value))];
  const key = types.at(subject, subject.range[0]) ?? (types.hasCompiler ? keys : undefined);
  const value = valueType(source, table) ?? values;
  const isInferred = key === keys && value === values && !`${keys}${values}`.includes('|');
  return key && (isInferred ? '' : `<${key}, ${value}>`);
}

/** Whether the last arm may count on what the others rule out, as `assertNever(key)` does. */
function reliesOnNarrowing(source: Source, { subject, otherwise }: Table, types: TypeSource): boolean {
  if (!otherwise || /^(string|number)$/.test(types.at(subject, subject.range[0]) ?? '')) return false;
  const uses = scopesOf(source).variableOf(subject)?.references ?? [];
  return uses.some(
    ({ identifier: { range, parent } }) =>
      contains(otherwise.range, range) && !isOneOf(parent.type, ['BinaryExpression', 'TemplateLiteral']),
  );
}

/** With no default, the look-up reads a variable that only a `switch` with every case was known to assign. */
function readsUnset(source: Source, { target, otherwise }: Table): boolean {
  const variable = target && otherwise === target ? scopesOf(source).variableOf(target) : undefined;
  const declarator = variable && declaratorOf(variable);
  const type = declarator?.init ? undefined : declarator?.id.typeAnnotation;
  return type !== undefined && !/\b(undefined|any|unknown)\b/.test(textOf(source, type));
}

/** The compiler gives a function that returns `'up'` or `'down'` just that type, and its callers may count on it. */
function widensResult({ target, subject, entries }: Table): boolean {
  const isWord = ({ value }: Entry): boolean =>
    value.type === 'Literal' && /^['"][a-z][\w-]*['"]$/.test(value.raw);
  return !target && !enclosingFunction(subject)?.returnType && entries.every(isWord);
}

/** No error in the project shows that, where the callers are outside it. */
function widensExport(
  { path, text }: Source,
  table: Table,
  edits: readonly Edit[],
  { types }: Snapshot,
): boolean {
  if (!widensResult(table) || !types?.checks(path)) return false;
  return !types.keepsExportedTypes({ path, text: applyEdits(text, edits) });
}

/** What a compiler would object to, where there is none to ask. `top` is a statement beside the table. */
function typeObstacle(
  source: Source,
  table: Table,
  generics: string,
  top: Node,
  types: TypeSource,
): Refusal | undefined {
  if (types.hasCompiler || !isTypeScript(source)) return undefined;
  const meaningAt = (first: Node, name: string): unknown =>
    variableAt({ scopes: scopesOf(source), first }, name);
  if (namesIn(generics).some((name) => meaningAt(table.subject, name) !== meaningAt(top, name)))
    return refuse('local-type');
  return reliesOnNarrowing(source, table, types) || readsUnset(source, table) || widensResult(table)
    ? refuse('unwritable-type')
    : undefined;
}

/** Right under a `case`, a declaration would be in scope in the other cases too, which linters forbid. */
function lookUpText(
  source: Source,
  table: Table,
  name: string,
  indent: string,
  declaring: Declaring | undefined,
): string {
  const style = styleOf(source);
  const lines = lookUp(source, table, name, indent, declaring);
  if (lines.length === 1 || table.nodes[0]?.parent?.type !== 'SwitchCase')
    return lines.join(style.eol + indent);
  return block(style, indent, '', lookUp(source, table, name, indent + style.indent, declaring)).trimStart();
}

export function renderTable(
  source: Source,
  table: Table,
  name: string,
  snapshot: Snapshot,
): Rendering | Refusal {
  const style = styleOf(source);
  const types = new TypeSource(source, snapshot.types);
  const generics = isTypeScript(source) ? typeArguments(source, table, types) : '';
  if (generics === undefined) return refuse('unwritable-type');
  const body = moduleBody(source, table.nodes);
  const obstacle = typeObstacle(source, table, generics, body[0] ?? source.program, types);
  if (obstacle) return obstacle;
  const outer = indentAt(source, body[0]?.range[0] ?? 0);
  const rows = table.entries.flatMap((entry) => [
    ...entry.comments.map((comment) => textOf(source, comment)),
    `[${textOf(source, entry.key)}, ${textOf(source, entry.value)}]${entry !== table.entries.at(-1) || style.trailingComma ? ',' : ''}`,
  ]);
  const definition = `${name} = new Map${generics}([${rows.map((row) => style.eol + outer + style.indent + row).join('')}${style.eol}${outer}])`;
  const range = withoutGuardSemicolon(source, rangeOf(table.nodes));
  const indent = indentAt(source, range[0]);
  const end = !style.semi && continuesLine(codeAfter(source, range[1])) ? ';' : '';
  const declaring = table.target && table.nodes[0] && declaringInstead(source, table.nodes[0], table.target);
  const edits = [
    ...importEdits(
      source,
      types.imports.filter((each) => namesIn(generics).includes(each.name)),
      snapshot.conventions?.(source.path),
    ),
    declareConstant(source, body, table.nodes, definition),
    ...(declaring ? [declaring.removal] : []),
    { range, text: lookUpText(source, table, name, indent, declaring) + end },
  ];
  return widensExport(source, table, edits, snapshot)
    ? refuse('unwritable-type')
    : { kind: 'rendering', edits };
}
