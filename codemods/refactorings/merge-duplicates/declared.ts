import type { FunctionNode, Node } from '../../syntax/ast.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { nameFunction } from '../../syntax/function-name.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';

export interface Declared {
  readonly variable: Variable;
  /** The declaration, without any `export` around it. */
  readonly statement: Node;
}

/** The variable that a function is declared as, if it never holds anything else. */
export function declarationOf(source: Source, fn: FunctionNode): Declared | undefined {
  const holder = fn.type === 'FunctionDeclaration' ? fn : fn.parent;
  const statement = holder.type === 'VariableDeclarator' ? holder.parent : holder;
  const isSole =
    holder.type === 'FunctionDeclaration' ||
    (holder.type === 'VariableDeclarator' && holder.parent.declarations.length === 1);
  const variable = isSole && holder.id ? scopesOf(source).variableOf(holder.id) : undefined;
  const isFixed =
    variable?.defs.length === 1 && variable.references.every((use) => use.init || !use.isWrite());
  return variable && isFixed ? { variable, statement } : undefined;
}

/** The name of a function or method, unless it is a callback or a constructor. */
export function ownName(fn: FunctionNode): string | undefined {
  const { name } = nameFunction(fn, [...ancestorsOf(fn)].reverse());
  return name.includes(' ') || name === 'constructor' ? undefined : name;
}
