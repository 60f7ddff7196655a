import type { Node } from '../ast.js';
import { lastName } from '../function-name.js';
import { scopesOf, type Variable } from '../scopes.js';
import type { Source } from '../source.js';
import type { ModuleGraph } from './graph.js';
import { importsOf, moduleSystemOf } from './imports.js';

export function topLevel(source: Source, name: string): Variable | undefined {
  const { manager } = scopesOf(source);
  return manager.acquire(source.program, true)?.set.get(name);
}

export function isTopLevel(variable: Variable): boolean {
  return variable.scope.block.type === 'Program';
}

/** The name under which an ES module exports one of its variables. */
export function exportedName(variable: Variable): string | undefined {
  const [definition] = variable.defs;
  const statement = definition?.type === 'Variable' ? definition.parent : definition?.node;
  if (statement?.parent?.type === 'ExportNamedDeclaration') return variable.name;
  if (statement?.parent?.type === 'ExportDefaultDeclaration') return 'default';
  for (const { identifier } of variable.references) {
    const { parent } = identifier;
    if (parent.type === 'ExportDefaultDeclaration') return 'default';
    if (parent.type === 'ExportSpecifier' && parent.exported.type === 'Identifier')
      return parent.exported.name;
  }
  return undefined;
}

/** Equal for two top-level variables, of whatever files, only if they are one thing. */
export function originOf(source: Source, variable: Variable, graph: ModuleGraph): string {
  const entry = importsOf(source).get(variable);
  if (entry) return `${graph.identify(source.path, entry.specifier)} ${entry.imported}`;
  return `./${source.path} ${exportedName(variable) ?? `(private) ${variable.name}`}`;
}

/** Where a statement passes a name on from: the module, and what the name is there. */
function passedOn(statement: Node, name: string): [specifier: string, name: string] | undefined {
  if (statement.type === 'ExportAllDeclaration')
    return statement.exported ? undefined : [statement.source.value, name];
  if (statement.type !== 'ExportNamedDeclaration' || !statement.source) return undefined;
  const local = lastName(statement.specifiers.find(({ exported }) => lastName(exported) === name)?.local);
  return local === undefined ? undefined : [statement.source.value, local];
}

function exportsAs(variable: Variable, name: string): boolean {
  const isListed = variable.references.some(
    ({ identifier: { parent } }) => parent.type === 'ExportSpecifier' && lastName(parent.exported) === name,
  );
  return isListed || exportedName(variable) === name;
}

/** In CommonJS: the export is spelled as a member more often than its one definition needs. */
function isAssignedAgain({ text }: Source, name: string): boolean {
  const definitions = /module\.exports\s*=\s*\{/.test(text) ? 0 : 1;
  return text.split(`exports.${name}`).length - 1 > definitions || text.includes(`this.${name} =`);
}

/** Whether a module may give one of its exports another value, which those who import it then see. */
function isLiveExport(
  from: string,
  specifier: string,
  name: string,
  graph: ModuleGraph,
  seen = new Set<string>(),
): boolean {
  const path = graph.resolve(from, specifier);
  const source = path === undefined || seen.has(`${path} ${name}`) ? undefined : graph.files.source(path);
  if (!source) return false;
  seen.add(`${source.path} ${name}`);
  if (moduleSystemOf(source) === 'commonjs') return isAssignedAgain(source, name);
  const variables = scopesOf(source).manager.acquire(source.program, true)?.variables ?? [];
  const variable = variables.find((each) => exportsAs(each, name));
  const entry = variable && importsOf(source).get(variable);
  if (entry) return isLiveExport(source.path, entry.specifier, entry.imported, graph, seen);
  if (variable) return variable.references.some((use) => use.isWrite() && !use.init);
  return source.program.body.some((statement) => {
    const origin = passedOn(statement, name);
    return origin !== undefined && isLiveExport(source.path, ...origin, graph, seen);
  });
}

/** Whether `name` or `namespace.name` reads an import that its module may change. */
export function readsLiveImport(source: Source, node: Node, graph: ModuleGraph): boolean {
  const variable = scopesOf(source).variableOf(node.type === 'MemberExpression' ? node.object : node);
  const entry = variable?.defs[0]?.type === 'ImportBinding' ? importsOf(source).get(variable) : undefined;
  const name = entry?.imported === '*' && node.type === 'MemberExpression' ? lastName(node) : entry?.imported;
  return entry !== undefined && name !== undefined && isLiveExport(source.path, entry.specifier, name, graph);
}

/** Whether `const { name } = require(…)` holds what an export happened to be when this file loaded. */
export function copiesLiveExport(source: Source, variable: Variable, graph: ModuleGraph): boolean {
  const entry = variable.defs[0]?.type === 'Variable' ? importsOf(source).get(variable) : undefined;
  return entry !== undefined && isLiveExport(source.path, entry.specifier, entry.imported, graph);
}
