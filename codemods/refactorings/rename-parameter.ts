import type { FileChange, Fix, Snapshot } from '../engine/contract.js';
import { Vocabulary, whyNotUsable } from '../engine/given-names.js';
import { jsxFactoriesFor } from '../engine/region/mentions.js';
import { traitsOf } from '../engine/region/traits.js';
import { contains, isFunction, overlaps, type Node, type TSESTree } from '../syntax/ast.js';
import { applyEdits, insertAt, type Edit } from '../syntax/edit/edits.js';
import { leadingComments } from '../syntax/edit/trivia.js';
import { isParseFailure, parseSource } from '../syntax/parse.js';
import { pinAgainstNaming } from '../syntax/pinned/index.js';
import { scopesOf, type Variable } from '../syntax/scopes.js';
import type { Source } from '../syntax/source.js';
import { ancestorsOf, walk } from '../syntax/walk.js';
import { badChoice, isBadChoice, type BadChoice } from './give-names.js';

type Helper = TSESTree.FunctionDeclaration | TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression;

/** The function that a merge has made. Only the fix's own files know of it, so every call is at hand. */
interface Shared {
  readonly source: Source;
  readonly helper: Helper;
  readonly calls: readonly { readonly source: Source; readonly call: TSESTree.CallExpression }[];
  readonly parameters: readonly Variable[];
}

function mentionsOf(changes: readonly FileChange[], name: string): { source: Source; node: Node }[] {
  const mentions: { source: Source; node: Node }[] = [];
  for (const { path, text } of changes) {
    const source = parseSource(path, text);
    if (isParseFailure(source)) continue;
    scopesOf(source);
    walk(source.program, (node) => {
      if ('name' in node && node.name === name) mentions.push({ source, node });
    });
  }
  return mentions;
}

function helperNamedBy({ parent }: Node): Helper | undefined {
  const value = parent?.type === 'VariableDeclarator' ? parent.init : parent;
  return value && isFunction(value) ? value : undefined;
}

function callNamedBy(name: Node): TSESTree.CallExpression | undefined {
  return name.parent?.type === 'CallExpression' && name.parent.callee === name ? name.parent : undefined;
}

/** Undefined unless the helper is new, and is only declared, imported, exported and called. */
function sharedBy({ changes, sharedMethod: name }: Fix, { read }: Snapshot): Shared | undefined {
  if (!name || changes.some(({ path }) => new Vocabulary([{ path, text: read(path) ?? '' }]).has(name)))
    return undefined;
  const mentions = mentionsOf(changes, name);
  const isPlain = ({ node }: { node: Node }): boolean =>
    node.parent?.type === 'ImportSpecifier' ||
    node.parent?.type === 'Property' ||
    (callNamedBy(node) ?? helperNamedBy(node)) !== undefined;
  const declaration = mentions.find(({ node }) => helperNamedBy(node));
  const helper = declaration && helperNamedBy(declaration.node);
  if (!helper || !mentions.every(isPlain)) return undefined;
  const variables = scopesOf(declaration.source).manager.getDeclaredVariables(helper);
  return {
    source: declaration.source,
    helper,
    calls: mentions.flatMap(({ source, node }) =>
      [callNamedBy(node) ?? []].flat().map((call) => ({ source, call })),
    ),
    parameters: variables.filter(({ defs }) => defs.some(({ type }) => type === 'Parameter')),
  };
}

/** The parameters that `renameParameter` takes. */
export function parametersOf(fix: Fix, snapshot: Snapshot): string[] {
  return sharedBy(fix, snapshot)?.parameters.map(({ name }) => name) ?? [];
}

/** An identifier's range takes in its type annotation. */
function respell({ range: [start] }: Node, old: string, name: string): Edit {
  return { range: [start, start + old.length], text: name };
}

function isShorthand(node: Node): boolean {
  const { parent } = node;
  const holder = parent?.type === 'AssignmentPattern' && parent.left === node ? parent.parent : parent;
  return holder?.type === 'Property' && holder.shorthand;
}

/** In the helper's doc comment, and as a member of the type of its options. */
function descriptionEdits(
  { source, helper }: Shared,
  { name: old, identifiers }: Variable,
  name: string,
): Edit[] {
  const statement = [helper, ...ancestorsOf(helper)].findLast(({ parent }) => parent);
  const tag = new RegExp(`(?<=@param .*[ .])${old.replaceAll('$', '\\$')}\\b(?![^{]*\\})`, 'g');
  const edits = leadingComments(source, (statement ?? helper).range[0]).flatMap(({ range }) =>
    [...source.text.slice(...range).matchAll(tag)].map(({ index }): Edit => ({
      range: [range[0] + index, range[0] + index + old.length],
      text: name,
    })),
  );
  const written = helper.params.find(
    ({ type, range }) => type === 'ObjectPattern' && identifiers.some((each) => contains(range, each.range)),
  ) as TSESTree.ObjectPattern | undefined;
  const type = written?.typeAnnotation?.typeAnnotation;
  const declared =
    type?.type === 'TSTypeReference' ? scopesOf(source).variableOf(type.typeName)?.defs[0]?.node : type;
  if (!declared) return edits;
  walk(declared, (node) => {
    if (node.type !== 'TSPropertySignature') return true;
    if (node.key.type === 'Identifier' && node.key.name === old) edits.push(respell(node.key, old, name));
    return false;
  });
  return edits;
}

/** Each once, though one that has a default, or that a `var` declares again, is listed twice. */
function occurrencesOf({ identifiers, references }: Variable): Node[] {
  return [...new Set([...identifiers, ...references.map(({ identifier }) => identifier)])];
}

function helperEdits(shared: Shared, parameter: Variable, name: string): Edit[] {
  const { name: old, identifiers } = parameter;
  const keepsKey = (node: Node): boolean => node !== identifiers[0] && isShorthand(node);
  return [
    ...occurrencesOf(parameter).map((node) =>
      keepsKey(node) ? insertAt(node.range[1], `: ${name}`) : respell(node, old, name),
    ),
    ...descriptionEdits(shared, parameter, name),
  ];
}

function whyNotRenamed(
  shared: Shared,
  parameter: Variable,
  name: string,
  snapshot: Snapshot,
): string | undefined {
  const { source, helper } = shared;
  const uses = occurrencesOf(parameter);
  if (uses.some(({ range }) => pinAgainstNaming(source, range) === 'translation-key'))
    return `cannot replace ${parameter.name}, which is part of a message that is translated`;
  const body = { scopes: scopesOf(source), first: helper.body, traits: traitsOf([helper.body]) };
  if (jsxFactoriesFor(body).includes(parameter))
    return `cannot replace ${parameter.name}, which the markup may be compiled to call`;
  const kind = uses.some(({ parent }) => parent?.type === 'JSXOpeningElement') ? 'component' : 'plain';
  return whyNotUsable(name, { kind, isMember: false }, vocabularyOf(shared), snapshot);
}

function callEdits(
  { arguments: values }: TSESTree.CallExpression,
  position: number,
  old: string,
  name: string,
): Edit[] {
  const options = values[position];
  return (options?.type === 'ObjectExpression' ? options.properties : []).flatMap((property) => {
    if (property.type !== 'Property' || property.key.type !== 'Identifier' || property.key.name !== old)
      return [];
    return property.shorthand ? insertAt(property.range[0], `${name}: `) : respell(property.key, old, name);
  });
}

/** The words that the helper uses, declares or can see. What only other functions declare is free. */
function vocabularyOf({ source, helper }: Shared): Vocabulary {
  const { manager, references } = scopesOf(source);
  const declared = manager.scopes
    .filter(({ block }) => overlaps(block.range, helper.range))
    .flatMap(({ variables }) => variables.filter(({ defs }) => defs.length > 0));
  const used = references
    .map(({ identifier }) => identifier)
    .filter(({ range }) => contains(helper.range, range));
  const vocabulary = new Vocabulary([]);
  for (const { name } of [...declared, ...used]) vocabulary.variables.add(name);
  return vocabulary;
}

/** Renames a parameter of the helper that a merge has made; as one of its options, also at each call. */
export function renameParameter(fix: Fix, old: string, name: string, snapshot: Snapshot): Fix | BadChoice {
  const shared = sharedBy(fix, snapshot);
  const parameter = shared?.parameters.find((each) => each.name === old);
  const [declaration] = parameter?.identifiers ?? [];
  if (!shared || !parameter || !declaration)
    return badChoice(`The helper has no parameter ${JSON.stringify(old)}.`);
  const problem = name === old ? undefined : whyNotRenamed(shared, parameter, name, snapshot);
  if (problem) return badChoice(`The name ${JSON.stringify(name)} ${problem}.`);
  const position = shared.helper.params.findIndex(({ range }) => contains(range, declaration.range));
  const calls = isShorthand(declaration) ? shared.calls : [];
  const changes = fix.changes.map(({ path, text }) => {
    const edits = [
      ...(path === shared.source.path ? helperEdits(shared, parameter, name) : []),
      ...calls.flatMap(({ source, call }) =>
        source.path === path ? callEdits(call, position, old, name) : [],
      ),
    ];
    return { path, text: applyEdits(text, edits) };
  });
  return { ...fix, changes };
}

/** `names` gives the new name for each old one. */
export function renameParameters(
  fix: Fix,
  names: Readonly<Record<string, string>>,
  snapshot: Snapshot,
): Fix | BadChoice {
  return Object.entries(names).reduce<Fix | BadChoice>(
    (renamed, [old, name]) =>
      isBadChoice(renamed) ? renamed : renameParameter(renamed, old, name, snapshot),
    fix,
  );
}
