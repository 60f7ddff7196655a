import { isReassigned, usesOf } from './captures.js';
import { isFunction, unexported, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import type { Files } from '../../syntax/modules/files.js';
import { ModuleGraph } from '../../syntax/modules/graph.js';
import { pathOf, unwrap } from '../../syntax/paths.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';

type Definition =
  | { readonly kind: 'function'; readonly source: Source; readonly fn: FunctionNode }
  /** `name` is that of a part with its owner's: `DrawerBody` for `Drawer.Body`. */
  | { readonly kind: 'library'; readonly from: string; readonly name: string }
  | { readonly kind: 'host' };

const NAMES = new Set(['Identifier', 'JSXIdentifier']);
/** A path, or an alias that only a bundler knows. */
const OWN_MODULE =
  /^[.~#$/]|^@\/|^@?(app|common|components|features|lib|modules|shared|src|ui|widgets)(\/|$)/;
const MAX_DEPTH = 24;

function exportedBy(statement: Node, name: string): { local: Node; from?: string } | undefined {
  if (statement.type === 'ExportDefaultDeclaration')
    return name === 'default' ? { local: statement.declaration } : undefined;
  if (statement.type !== 'ExportNamedDeclaration') return undefined;
  const specifier = statement.specifiers.find(({ exported }) => lastName(exported) === name);
  if (specifier) return { local: specifier.local, from: statement.source?.value };
  const declaration = unexported(statement);
  const declared = declaration.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
  const id = declared.map((each) => ('id' in each ? each.id : null)).find((each) => lastName(each) === name);
  return id ? { local: id } : undefined;
}

function isAssignCall(node: Node): node is TSESTree.CallExpression {
  return node.type === 'CallExpression' && pathOf(node.callee) === 'Object.assign';
}

function isOffByDefault(source: Source, test: Node): boolean {
  const pattern = scopesOf(source).variableOf(test)?.identifiers[0]?.parent;
  const preset = pattern?.type === 'AssignmentPattern' ? textOf(source, pattern.right) : 'false';
  return lastName(test) === 'asChild' && preset === 'false';
}

/** The value in `Form.Item = Item`. */
function assignedPart(variable: Variable | undefined, part: string | undefined): Node | undefined {
  const members = (variable ? usesOf(variable) : []).flatMap(({ parent }) => parent ?? []);
  return members
    .filter((member) => member.type === 'MemberExpression' && lastName(member) === part)
    .flatMap((member) =>
      member.parent?.type === 'AssignmentExpression' && member.parent.left === member
        ? [member.parent.right]
        : [],
    )
    .at(-1);
}

/** Finds what a tag stands for, through imports, aliases and wrappers. */
class Definitions {
  private steps = 0;
  private readonly asked = new Set<string>();

  constructor(private readonly files: Files) {}

  /** With `part`, the definition of that property: `Item` of `Form`. */
  of(source: Source, written: Node, part?: string): Definition | undefined {
    const node = unwrap(written);
    if (++this.steps > MAX_DEPTH) return undefined;
    if (part !== undefined && !NAMES.has(node.type)) return this.ofPart(source, node, part);
    if (isFunction(node)) return { kind: 'function', source, fn: node };
    switch (node.type) {
      case 'Identifier':
      case 'JSXIdentifier':
        return this.ofVariable(source, scopesOf(source).variableOf(node), part);
      case 'MemberExpression':
      case 'JSXMemberExpression':
        return this.of(source, node.object, lastName(node.property));
      case 'Literal':
        return { kind: 'host' };
      case 'ConditionalExpression':
        // An element that sets `asChild` has been turned down before it gets here.
        return isOffByDefault(source, node.test) ? this.of(source, node.alternate) : undefined;
      default:
        return this.ofWrapped(source, node);
    }
  }

  /** `{ Item }`, or `Object.assign(Root, { Item })`. */
  private ofPart(source: Source, owner: Node, part: string): Definition | undefined {
    const parts = isAssignCall(owner) ? owner.arguments.at(-1) : owner;
    if (parts?.type !== 'ObjectExpression' || parts.properties.some(({ type }) => type !== 'Property'))
      return undefined;
    const own = parts.properties.findLast((each) => 'key' in each && lastName(each.key) === part);
    return own?.type === 'Property' ? this.of(source, own.value) : undefined;
  }

  private ofWrapped(source: Source, node: Node): Definition | undefined {
    if (/^styled(\.[a-z]|\(['"])/.test(textOf(source, node))) return { kind: 'host' };
    if (node.type === 'TaggedTemplateExpression') return this.ofWrapped(source, node.tag);
    if (node.type !== 'CallExpression') return undefined;
    if (node.callee.type === 'CallExpression') return this.ofWrapped(source, node.callee);
    const [wrapped] = node.arguments;
    const isThin = ['memo', 'forwardRef', 'observer', 'styled'].includes(lastName(node.callee) ?? '');
    return wrapped && (isThin || isAssignCall(node)) ? this.of(source, wrapped) : undefined;
  }

  private ofVariable(source: Source, variable: Variable | undefined, part?: string): Definition | undefined {
    const definition = variable?.defs.find(({ isVariableDefinition }) => isVariableDefinition);
    const assigned = part === undefined ? undefined : assignedPart(variable, part);
    if (assigned) return this.of(source, assigned);
    if (variable && isReassigned(variable)) return undefined;
    if (definition?.type === 'FunctionName') return this.of(source, definition.node, part);
    if (definition?.type === 'Variable') {
      const { id, init } = definition.node;
      return init && id === definition.name ? this.of(source, init, part) : undefined;
    }
    if (definition?.parent?.type !== 'ImportDeclaration') return undefined;
    const { node, name, parent } = definition;
    if (node.type === 'ImportNamespaceSpecifier')
      return this.imported(source, parent.source.value, part ?? '');
    const imported = node.type === 'ImportSpecifier' ? lastName(node.imported) : 'default';
    const found = this.imported(source, parent.source.value, imported ?? '', part);
    return found?.kind === 'library'
      ? { ...found, name: found.name.replace(/^default/, lastName(name) ?? '') }
      : found;
  }

  private imported(importer: Source, from: string, name: string, part?: string): Definition | undefined {
    const path = new ModuleGraph(this.files).resolve(importer.path, from);
    if (path === undefined)
      return OWN_MODULE.test(from) ? undefined : { kind: 'library', from, name: name + (part ?? '') };
    const source = this.files.source(path);
    const question = `${path} ${name}`;
    if (!source || this.asked.has(question)) return undefined;
    this.asked.add(question);
    scopesOf(source);
    const { body } = source.program;
    const found = body.map((statement) => exportedBy(statement, name)).find(Boolean);
    if (found?.from) return this.imported(source, found.from, lastName(found.local) ?? '', part);
    if (found) return this.of(source, found.local, part);
    return body
      .filter((statement) => statement.type === 'ExportAllDeclaration')
      .map((statement) => this.imported(source, statement.source.value, name, part))
      .find((each) => each?.kind === 'function');
  }
}

export function definitionOf(
  files: Files,
  source: Source,
  element: TSESTree.JSXElement | TSESTree.JSXFragment,
): Definition | undefined {
  const name = element.type === 'JSXElement' ? element.openingElement.name : undefined;
  const isHost =
    !name || name.type === 'JSXNamespacedName' || (name.type === 'JSXIdentifier' && /^[a-z]/.test(name.name));
  return isHost ? { kind: 'host' } : new Definitions(files).of(source, name);
}

export function definitionOfCallee(
  files: Files,
  source: Source,
  { callee }: TSESTree.CallExpression,
): Definition | undefined {
  return new Definitions(files).of(source, callee);
}
