import type { Node, TSESTree } from '../../../../codemods/syntax/ast.js';
import { lastName } from '../../../../codemods/syntax/function-name.js';
import { textOf, type Source } from '../../../../codemods/syntax/source.js';

/** An export is a name in the module, an expression, or another module's export. */
export type Export =
  | { readonly kind: 'local'; readonly name: string }
  | { readonly kind: 'value'; readonly node: Node }
  | { readonly kind: 'forwarded'; readonly specifier: string; readonly name: string };

export interface Exports {
  /** The empty name is all of `module.exports`. */
  readonly byName: ReadonlyMap<string, Export>;
  /** The specifiers of `export *`. */
  readonly stars: readonly string[];
}

type Entry = readonly [string, Export];

export function namesBoundBy(pattern: Node | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => namesBoundBy(part.type === 'Property' ? part.value : part));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesBoundBy);
    case 'AssignmentPattern':
      return namesBoundBy(pattern.left);
    case 'RestElement':
      return namesBoundBy(pattern.argument);
    default:
      return [];
  }
}

function exportOf(node: Node): Export {
  const id = node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration' ? node.id : node;
  return id?.type === 'Identifier' ? { kind: 'local', name: id.name } : { kind: 'value', node };
}

function named({ declaration, specifiers, source }: TSESTree.ExportNamedDeclaration): Entry[] {
  if (declaration) {
    const ids = declaration.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
    return ids.flatMap(({ id }) => namesBoundBy(id)).map((name) => [name, { kind: 'local', name }]);
  }
  return specifiers.map(({ local, exported }) => {
    const name = lastName(local) ?? '';
    const target: Export = source
      ? { kind: 'forwarded', specifier: source.value, name }
      : { kind: 'local', name };
    return [lastName(exported) ?? '', target];
  });
}

function assigned(source: Source, node: Node): Entry[] {
  if (node.type !== 'AssignmentExpression') return [];
  const match = /^(?:module\.exports|exports)(?:\.([\w$]+))?$/.exec(textOf(source, node.left));
  if (!match) return [];
  const { right } = node;
  if (match[1] !== undefined || right.type !== 'ObjectExpression') return [[match[1] ?? '', exportOf(right)]];
  return right.properties.map((part): Entry =>
    part.type === 'Property' && !part.computed
      ? [lastName(part.key) ?? '', exportOf(part.value)]
      : ['', exportOf(right)],
  );
}

function entriesOf(source: Source, statement: Node): Entry[] {
  switch (statement.type) {
    case 'ExportNamedDeclaration':
      return statement.exportKind === 'type' ? [] : named(statement);
    case 'ExportDefaultDeclaration':
      return [['default', exportOf(statement.declaration)]];
    case 'ExportAllDeclaration':
      return statement.exported
        ? [[lastName(statement.exported) ?? '', { kind: 'value', node: statement }]]
        : [];
    case 'TSExportAssignment':
      return [['', exportOf(statement.expression)]];
    case 'ExpressionStatement':
      return assigned(source, statement.expression);
    default:
      return [];
  }
}

const exportsBySource = new WeakMap<Source, Exports>();

export function exportsOf(source: Source): Exports {
  const { body } = source.program;
  const found = exportsBySource.get(source) ?? {
    byName: new Map(body.flatMap((statement) => entriesOf(source, statement))),
    stars: body.flatMap((node) =>
      node.type === 'ExportAllDeclaration' && !node.exported ? [node.source.value] : [],
    ),
  };
  exportsBySource.set(source, found);
  return found;
}
