import type { Node, TSESTree } from '../../../codemods/syntax/ast.js';
import { lastName } from '../../../codemods/syntax/function-name.js';
import type { Files } from '../../../codemods/syntax/modules/files.js';
import { textOf, type Source } from '../../../codemods/syntax/source.js';
import { isRecord } from './decode.js';

/** Ends the reading of constants or modules that name each other. */
const MOST_NODES = 50_000;
const MOST_LEVELS = 100;

function defaultExportIn(source: Source): Node | undefined {
  const values = source.program.body.map((statement) => {
    if (statement.type === 'ExportDefaultDeclaration') return statement.declaration;
    const value = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
    const isExport =
      value?.type === 'AssignmentExpression' && textOf(source, value.left) === 'module.exports';
    return isExport ? value.right : undefined;
  });
  return values.findLast(Boolean);
}

type Binding = TSESTree.VariableDeclarator | { readonly from: string; readonly imported: string };

function binds({ id }: TSESTree.VariableDeclarator, name: string): boolean {
  const shorthands = id.type === 'ObjectPattern' ? id.properties : [];
  return (
    (id.type === 'Identifier' && id.name === name) ||
    shorthands.some((each) => each.type === 'Property' && each.shorthand && lastName(each.key) === name)
  );
}

/** Not by scope analysis, whose library would add much to the time of a cached `check`. */
function bindingIn({ program }: Source, name: string): Binding | undefined {
  return program.body.flatMap((statement): Binding[] => {
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    if (node?.type === 'VariableDeclaration') return node.declarations.filter((each) => binds(each, name));
    if (node?.type !== 'ImportDeclaration') return [];
    return node.specifiers
      .filter(({ local }) => local.name === name)
      .map((each) => ({
        from: node.source.value,
        imported: ('imported' in each && lastName(each.imported)) || '*',
      }));
  })[0];
}

/**
 * Works out what a config module exports without running it, from its literals, its constants and the project's
 * modules that it imports. A call counts as the list of its arguments, as `defineConfig(a, b)` is. The rest is undefined.
 */
export class StaticReader {
  private nodes = 0;
  private levels = 0;

  constructor(private readonly files: Files) {}

  exportOf(path: string | undefined, name = 'default'): unknown {
    const source = path === undefined ? undefined : this.files.source(path);
    if (!source) return undefined;
    const whole = defaultExportIn(source);
    if (name === 'default' || name === '*') return this.valueOf(source, whole);
    return bindingIn(source, name) ? this.variable(source, name) : member(this.valueOf(source, whole), name);
  }

  private imported(source: Source, specifier: string, name: string): unknown {
    return this.exportOf(this.files.resolve?.(source.path, specifier), name);
  }

  private variable(source: Source, name: string): unknown {
    const binding = bindingIn(source, name);
    if (binding && 'from' in binding) return this.imported(source, binding.from, binding.imported);
    const value = this.valueOf(source, binding?.init);
    return binding?.id.type === 'ObjectPattern' ? member(value, name) : value;
  }

  private valueOf(source: Source, node: Node | null | undefined): unknown {
    if (!node || this.nodes++ > MOST_NODES || this.levels > MOST_LEVELS) return undefined;
    this.levels++;
    const value = this.evaluate(source, node);
    this.levels--;
    return value;
  }

  private evaluate(source: Source, node: Node): unknown {
    switch (node.type) {
      case 'Literal':
        return node.value;
      case 'Identifier':
        return this.variable(source, node.name);
      case 'MemberExpression':
        return member(this.valueOf(source, node.object), this.keyOf(source, node.property, node.computed));
      case 'ArrayExpression':
        return this.listOf(source, node.elements);
      case 'ObjectExpression':
        return Object.fromEntries(node.properties.flatMap((each) => this.entriesOf(source, each)));
      case 'CallExpression': {
        const values = this.listOf(source, node.arguments);
        return lastName(node.callee) === 'require' ? this.imported(source, String(values[0]), '*') : values;
      }
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
        return this.valueOf(source, node.expression);
      default:
        return undefined;
    }
  }

  private keyOf(source: Source, key: Node, isComputed: boolean): string {
    return String(isComputed || key.type === 'Literal' ? this.valueOf(source, key) : lastName(key));
  }

  private listOf(source: Source, items: readonly (Node | null)[]): unknown[] {
    return items.flatMap((item) =>
      item?.type === 'SpreadElement' ? this.valueOf(source, item.argument) : [this.valueOf(source, item)],
    );
  }

  private entriesOf(source: Source, node: TSESTree.ObjectLiteralElement): [string, unknown][] {
    if (node.type === 'Property')
      return [[this.keyOf(source, node.key, node.computed), this.valueOf(source, node.value)]];
    const spread = this.valueOf(source, node.argument);
    return isRecord(spread) ? Object.entries(spread) : [];
  }
}

function member(value: unknown, key: string): unknown {
  return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}
