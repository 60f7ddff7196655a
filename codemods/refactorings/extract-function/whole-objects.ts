import type { FileChange, Fix, Snapshot } from '../../engine/contract.js';
import { passesTypeCheck } from '../../engine/extraction/index.js';
import { freeLocalName } from '../../engine/naming/fresh.js';
import { wordsOf } from '../../engine/naming/words.js';
import { isReassigned, isWithin, usesOf } from '../../engine/react/captures.js';
import { continuesLine } from '../../engine/region/declarations.js';
import { lookUp } from '../../engine/region/mentions.js';
import { PrivateObjects } from './private-objects.js';
import { isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { applyEdits, insertAt, type Edit } from '../../syntax/edit/edits.js';
import { inline } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, indentAt, removalRange, startsLine, withComments } from '../../syntax/edit/trivia.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { Files } from '../../syntax/modules/files.js';
import { ModuleGraph } from '../../syntax/modules/graph.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { nodesOf } from '../../syntax/walk.js';

// A function that takes an object apart, only to pass `{ a, b }` on, passes the object.

type Pattern = TSESTree.ObjectPattern;

/** A pattern of plain names, and the arguments that put some of them together again. */
interface Rebuilt {
  readonly source: Source;
  readonly pattern: Pattern;
  readonly literals: readonly Node[];
  /** The names that other code still uses. */
  readonly kept: readonly string[];
}

function shorthandsIn(source: Source, { properties }: Pattern | TSESTree.ObjectExpression): Variable[] {
  const variables = properties.flatMap((entry) =>
    entry.type === 'Property' && entry.shorthand ? (scopesOf(source).variableOf(entry.value) ?? []) : [],
  );
  return variables.length === properties.length ? variables : [];
}

function rebuiltFrom(source: Source, pattern: Pattern, objects: PrivateObjects): Rebuilt {
  const variables = shorthandsIn(source, pattern);
  const isStandIn = (literal: Node | undefined): literal is Node => {
    if (literal?.type !== 'ObjectExpression' || commentsIn(source, literal.range).length > 0) return false;
    const [members, receiver] = [shorthandsIn(source, literal), objects.receiverOf(source, literal)];
    const keys = receiver && objects.keysRead(receiver.source, receiver.parameter);
    const isPassed = (key: string): boolean => members.some(({ name }) => name === key);
    return members.length > 0 && members.every((each) => variables.includes(each)) && !!keys?.every(isPassed);
  };
  const isFixed = variables.every((variable) => variable.defs.length === 1 && !isReassigned(variable));
  const around = new Set(variables.flatMap(usesOf).map(({ parent }) => parent?.parent));
  const literals =
    isFixed && commentsIn(source, pattern.range).length === 0 ? [...around].filter(isStandIn) : [];
  const ranges = literals.map(({ range }) => range);
  const kept = variables.filter((variable) => usesOf(variable).some((use) => !isWithin(ranges, use)));
  return { source, pattern, literals, kept: kept.map(({ name }) => name) };
}

function patternText({ source, kept }: Rebuilt): string {
  return inline(styleOf(source), { open: '{', items: kept, close: '}' });
}

function replacing({ pattern: { range, typeAnnotation } }: Rebuilt, text: string): Edit {
  return { range: [range[0], typeAnnotation?.range[0] ?? range[1]], text };
}

function passing({ literals }: Rebuilt, name: string): Edit[] {
  return literals.map(({ range }) => ({ range, text: name }));
}

/** `context` for a `TransformContext`. */
function typeNounOf(parameter: Node | undefined): string[] {
  const isTyped = parameter?.type === 'Identifier' || parameter?.type === 'ObjectPattern';
  const type = isTyped ? parameter.typeAnnotation?.typeAnnotation : undefined;
  return type?.type === 'TSTypeReference' ? wordsOf(lastName(type.typeName)).slice(-1) : [];
}

/** `({ a, b }) => {` becomes `(context) => {`, named after its type. */
function parameterEdits(rebuilt: Rebuilt, objects: PrivateObjects): Edit[] {
  const { source, pattern, literals, kept } = rebuilt;
  const body = isFunction(pattern.parent) ? pattern.parent.body : undefined;
  const [first] = statementsOf(body) ?? [];
  if (!body || !first || ('directive' in first && first.directive)) return [];
  if (continuesLine(source.text.charAt(first.range[0]))) return [];
  const start = withComments(source, first.range)[0];
  const isUsedInBody = shorthandsIn(source, pattern)
    .flatMap(usesOf)
    .every((use) => isWithin([body.range], use));
  if (!isUsedInBody || pattern.optional || !startsLine(source, start) || !objects.isPrivate(source, pattern))
    return [];
  const nouns = [pattern, ...literals.map((each) => objects.receiverOf(source, each)?.parameter)].flatMap(
    typeNounOf,
  );
  const name = freeLocalName(source, first, [...nouns, 'context', 'options']);
  const { eol, semi } = styleOf(source);
  const unpacking = `const ${patternText(rebuilt)} = ${name}${semi}${eol}${eol}${indentAt(source, start)}`;
  return [
    replacing(rebuilt, name),
    ...(kept.length > 0 ? [insertAt(start, unpacking)] : []),
    ...passing(rebuilt, name),
  ];
}

/** `const { a, b } = context;` keeps the names that are still used. */
function declarationEdits(
  rebuilt: Rebuilt,
  { init, parent }: TSESTree.VariableDeclarator,
  objects: PrivateObjects,
): Edit[] {
  const { source, literals, kept } = rebuilt;
  const scopes = scopesOf(source);
  const whole = init ? scopes.variableOf(init) : undefined;
  const [parameter] = whole?.identifiers ?? [];
  if (!whole || !parameter || parent.kind !== 'const' || parent.declarations.length > 1) return [];
  const isInSight = literals.every((first) => lookUp({ scopes, first }, whole.name) === whole);
  if (!isInSight || !objects.isPrivate(source, parameter)) return [];
  const removal = { range: removalRange(source, parent.range), text: '' };
  return [
    kept.length > 0 ? replacing(rebuilt, patternText(rebuilt)) : removal,
    ...passing(rebuilt, whole.name),
  ];
}

function editsFor(source: Source, node: Node, helpers: readonly string[], objects: PrivateObjects): Edit[] {
  if (node.type !== 'ObjectPattern') return [];
  const rebuilt = rebuiltFrom(source, node, objects);
  if (!rebuilt.literals.some(({ parent }) => helpers.includes(lastName(parent) ?? ''))) return [];
  return node.parent.type === 'VariableDeclarator'
    ? declarationEdits(rebuilt, node.parent, objects)
    : parameterEdits(rebuilt, objects);
}

/** One pattern at a time, so that each new name is chosen in sight of those before it. */
function rewritten(source: Source, helpers: readonly string[], objects: PrivateObjects): string {
  scopesOf(source);
  for (const node of nodesOf(source)) {
    const edits = editsFor(source, node, helpers, objects);
    const next = edits.length > 0 && parseSource(source.path, applyEdits(source.text, edits));
    if (next && !isParseFailure(next)) return rewritten(next, helpers, objects);
  }
  return source.text;
}

/** Where a new function is passed parts of an object that nothing can change, it gets that object. */
export function withWholeObjects(fix: Fix, { read, resolve, types }: Snapshot): Fix {
  const texts = new Map(fix.changes.map(({ path, text }) => [path, text]));
  const files = new Files((path) => texts.get(path) ?? read(path), resolve);
  const objects = new PrivateObjects(new ModuleGraph(files));
  const helpers = fix.names.map(({ name }) => name);
  const passes = (change: FileChange): boolean =>
    !types?.checks(change.path) || passesTypeCheck(types, change);
  const changes = fix.changes.map((change) => {
    const source = files.source(change.path);
    const tidy = { ...change, text: source ? rewritten(source, helpers, objects) : change.text };
    // A file that needs the fix's other files cannot be judged here, and is checked with them later.
    return tidy.text === change.text || passes(tidy) || !passes(change) ? tidy : change;
  });
  return { ...fix, changes };
}
