import { scopesOf, type Variable } from '../scopes.js';
import type { Source } from '../source.js';
import type { ModuleGraph } from './graph.js';
import { importsOf } from './imports.js';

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
