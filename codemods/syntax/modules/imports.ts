import type { Node, TSESTree } from '../ast.js';
import { scopesOf, type Variable } from '../scopes.js';
import type { Source } from '../source.js';
import { ancestorsOf } from '../walk.js';
import { frameworkOf } from '../sfc/scripts.js';

export interface ImportedName {
  readonly local: string;
  /** A name, "default", or "*" for the whole module. */
  readonly imported: string;
  readonly specifier: string;
  readonly typeOnly: boolean;
}

export interface Import extends ImportedName {
  readonly statement: Node;
  /** The specifier, property or declarator that binds the name. */
  readonly node: Node;
}

export type ModuleSystem = 'esm' | 'commonjs';

export function requiredSpecifier(node: Node | null | undefined): string | undefined {
  if (node?.type !== 'CallExpression' || node.callee.type !== 'Identifier') return undefined;
  const [argument] = node.arguments;
  const isRequire = node.callee.name === 'require' && argument?.type === 'Literal';
  return isRequire && typeof argument.value === 'string' ? argument.value : undefined;
}

export function isDirective(node: Node): boolean {
  return node.type === 'ExpressionStatement' && node.expression.type === 'Literal';
}

function startsWithRequire(node: Node | null): boolean {
  if (node?.type === 'MemberExpression') return startsWithRequire(node.object);
  if (node?.type !== 'CallExpression') return false;
  return requiredSpecifier(node) !== undefined || startsWithRequire(node.callee);
}

function isImportStatement(node: Node): boolean {
  if (node.type === 'VariableDeclaration')
    return node.declarations.some(({ init }) => startsWithRequire(init));
  if (node.type === 'ExpressionStatement') return startsWithRequire(node.expression);
  return node.type === 'ImportDeclaration' || node.type === 'TSImportEqualsDeclaration';
}

/** The file's first imports that stand together. They are loaded before any of its code runs. */
export function leadingImports({ program }: Source): Node[] {
  const body = program.body.filter((node) => !isDirective(node));
  const declarations = body.filter((node) => node.type === 'ImportDeclaration');
  if (declarations.length > 0) return declarations;
  const end = body.findIndex((node) => !isImportStatement(node));
  return end === -1 ? body : body.slice(0, end);
}

function nameOf(node: Node): string | undefined {
  return node.type === 'Identifier' ? node.name : undefined;
}

function fromDeclaration(statement: TSESTree.ImportDeclaration): Import[] {
  if (statement.attributes?.length > 0) return [];
  return statement.specifiers.flatMap((node) => {
    const whole = node.type === 'ImportDefaultSpecifier' ? 'default' : '*';
    const imported = node.type === 'ImportSpecifier' ? nameOf(node.imported) : whole;
    const typeOnly = statement.importKind === 'type' || ('importKind' in node && node.importKind === 'type');
    const specifier = statement.source.value;
    return imported ? [{ local: node.local.name, imported, specifier, typeOnly, statement, node }] : [];
  });
}

function fromDeclarator(statement: Node, declarator: TSESTree.VariableDeclarator): Import[] {
  const { id, init } = declarator;
  const member = init?.type === 'MemberExpression' && !init.computed ? init : undefined;
  const specifier = requiredSpecifier(member?.object ?? init);
  if (specifier === undefined) return [];
  const common = { specifier, typeOnly: false, statement };
  if (id.type === 'Identifier') {
    return [
      { ...common, local: id.name, imported: (member && nameOf(member.property)) ?? '*', node: declarator },
    ];
  }
  // Without one of the names, a rest element would gain a key.
  if (id.type !== 'ObjectPattern' || member || id.properties.at(-1)?.type === 'RestElement') return [];
  return id.properties.flatMap((node) => {
    const [imported, local] =
      node.type === 'Property' && !node.computed ? [node.key, node.value].map(nameOf) : [];
    return imported && local ? [{ ...common, local, imported, node }] : [];
  });
}

const importsBySource = new WeakMap<Source, Map<Variable, Import>>();

/** The names that the leading imports bind, and that are never given another value. */
export function importsOf(source: Source): ReadonlyMap<Variable, Import> {
  let found = importsBySource.get(source);
  if (found) return found;
  importsBySource.set(source, (found = new Map()));
  for (const statement of leadingImports(source)) {
    const declarators = statement.type === 'VariableDeclaration' ? statement.declarations : [];
    const imports =
      statement.type === 'ImportDeclaration'
        ? fromDeclaration(statement)
        : declarators.flatMap((declarator) => fromDeclarator(statement, declarator));
    for (const variable of scopesOf(source).manager.getDeclaredVariables(statement)) {
      const entry = imports.find(({ local }) => local === variable.name);
      if (entry && !variable.references.some((use) => use.isWrite() && !use.init)) found.set(variable, entry);
    }
  }
  return found;
}

const systemsBySource = new WeakMap<Source, ModuleSystem | undefined>();

/** Undefined for a plain script, and for one that also runs without a module loader. */
export function moduleSystemOf(source: Source): ModuleSystem | undefined {
  if (!systemsBySource.has(source)) systemsBySource.set(source, detectModuleSystem(source));
  return systemsBySource.get(source);
}

/** `typeof module`, or AMD's `require([…], callback)`. */
function showsOtherLoader({ name, parent }: TSESTree.Identifier | TSESTree.JSXIdentifier): boolean {
  return name === 'require'
    ? parent.type === 'CallExpression' && parent.arguments[0]?.type === 'ArrayExpression'
    : parent.type === 'UnaryExpression' && parent.operator === 'typeof';
}

/** As in `if (typeof window === 'undefined') module.exports = …`, which a browser never reaches. */
function isGuarded(use: Node): boolean {
  return [use, ...ancestorsOf(use)].some((node) => {
    const { parent } = node;
    if (parent?.type === 'IfStatement' || parent?.type === 'ConditionalExpression')
      return node !== parent.test;
    return parent?.type === 'TryStatement' || (parent?.type === 'LogicalExpression' && node === parent.right);
  });
}

function detectModuleSystem(source: Source): ModuleSystem | undefined {
  const { path, program } = source;
  if (frameworkOf(path)) return 'esm';
  if (/\.m[jt]s$/.test(path) || program.body.some(({ type }) => /^(Import|Export)/.test(type))) return 'esm';
  if (path.endsWith('.cjs')) return 'commonjs';
  const uses = scopesOf(source).references.filter(
    ({ resolved, identifier }) => !resolved && /^(require|module|exports)$/.test(identifier.name),
  );
  const names = uses.map(({ identifier }) => identifier);
  return names.every(isGuarded) || names.some(showsOtherLoader) ? undefined : 'commonjs';
}

/** Whether the file has an `export *`. A new export of its own would hide one of the same name from there. */
export function passesOnExports({ program }: Source): boolean {
  return program.body.some((node) => node.type === 'ExportAllDeclaration' && !node.exported);
}

/** Classic scripts share one scope, so what one declares in this block all the others see. */
export function isGlobalScope(source: Source, block: Node | undefined): boolean {
  return block?.type === 'Program' && moduleSystemOf(source) === undefined;
}

/** Whether another classic script can assign to the variable. */
export function isOpenGlobal(source: Source, { scope, defs }: Variable): boolean {
  const isMutable = defs.some((each) => each.type === 'Variable' && each.parent.kind !== 'const');
  return isMutable && isGlobalScope(source, scope.block);
}
