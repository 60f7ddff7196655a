import { contains, isUsingDeclaration, type Expression, type Node } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { frameworkOf } from '../../syntax/sfc/scripts.js';
import { textOf, type Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import type { NewName } from '../../engine/contract.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { isFreeName } from '../../engine/naming/fresh.js';
import { camelCase, wordsOf } from '../../engine/naming/words.js';
import { jsxFactoriesFor } from '../../engine/region/mentions.js';
import { traitsOf } from '../../engine/region/traits.js';
import { unwrap } from '../../syntax/paths.js';
import { blocked } from './refusals.js';
import type { Blocked } from '../../engine/candidate.js';
import { pinAgainstNaming } from '../../syntax/pinned/index.js';

export interface Renaming {
  readonly edits: readonly Edit[];
  readonly names: readonly NewName[];
}

/** Blocks of these alone are common, and spare working out the scopes of the whole file. */
const DECLARES_NOTHING = new Set<string>(['ExpressionStatement', 'IfStatement', 'ReturnStatement']);

/** What a block declares for itself alone. */
export function lexicalsOf(source: Source, block: Node): readonly Variable[] {
  const mayDeclare =
    block.type === 'BlockStatement' && block.body.some(({ type }) => !DECLARES_NOTHING.has(type));
  const scope = mayDeclare ? scopesOf(source).manager.acquire(block) : null;
  return scope?.variables ?? [];
}

/** Whether this markup, if it stood beside the variable, might be compiled to calls of it, as of an `h`. */
export function mayBeFactoryOf(source: Source, variable: Variable, markup: Node[]): boolean {
  const [first] = variable.identifiers;
  const traits = { ...traitsOf([]), markup };
  return (
    first !== undefined && jsxFactoriesFor({ scopes: scopesOf(source), first, traits }).includes(variable)
  );
}

/** Whether the variable, once declared in `target`, would collide with a name there or capture a use of another. */
function clashes(source: Source, variable: Variable, target: Node): boolean {
  const { manager, references } = scopesOf(source);
  const block = variable.scope.block.range;
  const isInner = (other: Variable | null): boolean =>
    other !== null && other.scope.block !== target && contains(target.range, other.scope.block.range);
  // In Svelte, `$user` reads the store `user`.
  const names = [variable.name, ...(frameworkOf(source.path) === 'svelte' ? [`$${variable.name}`] : [])];
  const isUsed = references.some(
    ({ identifier: { name, range }, resolved }) =>
      names.includes(name) && contains(target.range, range) && !contains(block, range) && !isInner(resolved),
  );
  // Outer names count too: taking one over, even harmlessly, invites mistakes.
  const isDeclared = manager.scopes.some(
    (scope) =>
      scope.set.has(variable.name) &&
      contains(scope.block.range, target.range) &&
      scope.variableScope === variable.scope.variableScope,
  );
  const markup = traitsOf([target]).markup.filter(({ range }) => !contains(block, range));
  return isUsed || isDeclared || mayBeFactoryOf(source, variable, markup);
}

function namesIn(node: Node | null | undefined): string[] {
  const names: string[] = [];
  if (!node) return names;
  walk(node, (inner) => {
    const isCallee = inner.parent?.type === 'CallExpression' && inner.parent.callee === inner;
    const isData = inner.type === 'MemberExpression' && !isCallee && inner.property.type === 'Identifier';
    if (isData) names.push((inner.property as { name: string }).name);
  });
  return names;
}

/** The old name, qualified by a property that its value or its branch is about: `label` becomes `teamLabel`. */
function newNameFor(source: Source, variable: Variable, test: Expression | undefined): string | undefined {
  const declarator = variable.defs[0]?.node;
  if (declarator?.type !== 'VariableDeclarator' || declarator.id.type !== 'Identifier') return undefined;
  // A function or class takes its `name` from the variable.
  const values = variable.references.flatMap(({ writeExpr }) => (writeExpr ? [unwrap(writeExpr).type] : []));
  if (values.some((type) => /Function|Class/.test(type)) || !/^[a-z]/.test(variable.name)) return undefined;
  if (variable.references.some(({ identifier }) => pinAgainstNaming(source, identifier.range)))
    return undefined;
  if (mayBeFactoryOf(source, variable, traitsOf([variable.scope.block]).markup)) return undefined;
  const [own, asked] = [namesIn(declarator.init), namesIn(test)];
  const words = wordsOf(variable.name);
  return [...own.filter((name) => asked.includes(name)), ...own, ...asked]
    .map(wordsOf)
    .filter((qualifier) => !qualifier.some((word) => words.includes(word) || word === 'length'))
    .map((qualifier) => camelCase([...qualifier, ...words]))
    .find((name) => isFreeName(source, name));
}

function renameEdits(source: Source, variable: Variable, name: string): Edit[] {
  const uses = [...variable.identifiers, ...variable.references.map(({ identifier }) => identifier)];
  return [...new Map(uses.map((use) => [use.range[0], use])).values()].map((use) => {
    const owner =
      use.parent.type === 'AssignmentPattern' && use.parent.left === use ? use.parent.parent : use.parent;
    const isShorthand = owner.type === 'Property' && owner.shorthand;
    const range = [use.range[0], use.range[0] + variable.name.length] as const;
    return { range, text: isShorthand ? `${textOf(source, { range })}: ${name}` : name };
  });
}

/** A function in a block is hoisted by rules of its own, and `using` lasts as long as its block. */
function isTiedToBlock({ defs }: Variable): boolean {
  return defs.some(
    (def) => def.type === 'FunctionName' || (def.type === 'Variable' && isUsingDeclaration(def.parent)),
  );
}

/** What it takes for the declarations of `block` to stand beside `statement`, in the block that holds it. */
export function liftDeclarations(
  source: Source,
  block: Node,
  statement: Node,
  test?: Expression,
): Renaming | Blocked {
  const variables = lexicalsOf(source, block);
  const target = statement.parent ?? statement;
  const isOpen =
    isOneOf(target.type, ['Program', 'SwitchCase', 'TSModuleBlock']) ||
    /\beval\(/.test(textOf(source, target));
  const tied = variables.find((variable) => isOpen || isTiedToBlock(variable));
  if (tied) return blocked('declaration-cannot-move', block, tied.name);
  const renaming = { edits: [] as Edit[], names: [] as NewName[] };
  for (const variable of variables.filter((candidate) => clashes(source, candidate, target))) {
    const name = newNameFor(source, variable, test);
    const isFresh = name !== undefined && renaming.names.every((other) => other.name !== name);
    if (!isFresh) return blocked('declaration-cannot-move', block, variable.name);
    renaming.edits.push(...renameEdits(source, variable, name));
    renaming.names.push({ name, kind: 'variable', weak: true });
  }
  return renaming;
}
