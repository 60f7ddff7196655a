import { isFunction, type FunctionNode, type Node, type TSESTree } from '../../../../codemods/syntax/ast.js';
import { lastName } from '../../../../codemods/syntax/function-name.js';
import { isOneOf } from '../../../../codemods/syntax/kinds.js';
import { importsOf, isDirective, type Import } from '../../../../codemods/syntax/modules/imports.js';
import { scopesOf, type Variable } from '../../../../codemods/syntax/scopes.js';
import { textOf, type Source } from '../../../../codemods/syntax/source.js';
import { forEachChild, walk } from '../../../../codemods/syntax/walk.js';
import { exportsOf, namesBoundBy } from './exports.js';

/** A top-level function, value or import; a member of a class; or all the other statements of a file. */
export interface Declaration {
  readonly source: Source;
  readonly kind: 'function' | 'value' | 'class' | 'member' | 'import' | 'statements';
  /** Unique in its file, and what people call it. */
  readonly name: string;
  readonly nodes: readonly Node[];
  /** The words by which other code refers to it; a member's begins with a dot. */
  readonly binds: readonly string[];
  /** Gives its value in the module's scope. */
  readonly expression: string;
  readonly isPublic: boolean;
  readonly fn?: FunctionNode | undefined;
  /** The class of a member. */
  readonly owner?: string;
  readonly import?: Import;
}

export const TOP_LEVEL = 'the top level';
type Class = TSESTree.ClassDeclaration | TSESTree.ClassExpression;
type Head = Pick<Declaration, 'name' | 'binds' | 'expression' | 'isPublic'>;

const WRAPPERS = new Set([
  'TSAsExpression',
  'TSSatisfiesExpression',
  'TSNonNullExpression',
  'TSTypeAssertion',
]);
const ERASED = new Set([
  ...['TSTypeAnnotation', 'TSTypeParameterDeclaration', 'TSTypeParameterInstantiation', 'TSClassImplements'],
  ...['TSInterfaceDeclaration', 'TSTypeAliasDeclaration', 'TSDeclareFunction', 'TSIndexSignature'],
  ...['TSAbstractMethodDefinition', 'TSAbstractPropertyDefinition', 'EmptyStatement'],
]);
const TELLING = [
  'name',
  'operator',
  'computed',
  'async',
  'generator',
  'prefix',
  'delegate',
  'await',
  'static',
];

/** Whether nothing of it is left when the code runs. */
export function isErased(node: Node): boolean {
  const isOverload = node.type === 'MethodDefinition' && !node.value.body;
  return ERASED.has(node.type) || isOverload || ('declare' in node && node.declare === true);
}

export function withoutCasts(node: Node): Node {
  return WRAPPERS.has(node.type) ? withoutCasts((node as TSESTree.TSAsExpression).expression) : node;
}

/** Walks the code that runs, and none of the types. */
export function walkCode(root: Node, enter: (node: Node) => unknown): void {
  const visit = (given: Node): void => {
    const node = withoutCasts(given);
    if (!isErased(node) && enter(node) !== false) forEachChild(node, visit);
  };
  visit(root);
}

function leafOf(node: Node): unknown {
  if (node.type === 'Literal') return 'regex' in node ? node.raw : `${typeof node.value} ${node.value}`;
  if (node.type === 'TemplateElement') return node.value.raw;
  if (node.type === 'JSXText') return node.value.replace(/\s*\n\s*/g, '\n');
  if (node.type === 'MemberExpression' || node.type === 'CallExpression') return node.optional;
  if (node.type === 'ArrayPattern' || node.type === 'ArrayExpression') return node.elements.map(Boolean);
  if (node.type === 'ForStatement') return [node.init, node.test, node.update].map(Boolean);
  return 'kind' in node ? node.kind : undefined;
}

/** The same for two pieces of code that differ only in layout, comments and types. */
export function fingerprintOf(given: Node, isLeftOut: (node: Node) => boolean = () => false): string {
  const node = withoutCasts(given);
  if (isErased(node) || isLeftOut(node)) return '';
  let print = `${node.type}${JSON.stringify([leafOf(node), ...TELLING.map((key) => plainField(node, key))])}(`;
  forEachChild(node, (child) => (print += fingerprintOf(child, isLeftOut)));
  return `${print})`;
}

function plainField(node: Node, key: string): unknown {
  const value: unknown = Reflect.get(node, key);
  return typeof value === 'object' ? 0 : value || 0;
}

const mentionsByDeclaration = new WeakMap<Declaration, Map<string, Node[]>>();

/** The top-level names and the members that it refers to, each with the places where it does. */
export function mentionsOf(declaration: Declaration): ReadonlyMap<string, readonly Node[]> {
  const known = mentionsByDeclaration.get(declaration);
  if (known) return known;
  const mentions = new Map<string, Node[]>();
  const scopes = scopesOf(declaration.source);
  const wordOf = (node: Node): string | undefined => {
    if (node.type === 'MemberExpression' && !node.computed) return `.${lastName(node.property)}`;
    const reference = scopes.referenceOf(node);
    const isTopLevel =
      reference && (!reference.resolved || reference.resolved.scope.block.type === 'Program');
    return isTopLevel && !reference.init ? reference.identifier.name : undefined;
  };
  for (const root of declaration.nodes) {
    walkCode(root, (node) => {
      const word = wordOf(node);
      if (word !== undefined) mentions.set(word, [...(mentions.get(word) ?? []), node]);
    });
  }
  mentionsByDeclaration.set(declaration, mentions);
  return mentions;
}

export function holdsFunction({ nodes }: Declaration): boolean {
  let holds = false;
  for (const root of nodes) walk(root, (node) => !(holds ||= isFunction(node)));
  return holds;
}

const MUTATORS = new Set(['push', 'pop', 'shift', 'unshift', 'splice', 'set', 'add', 'delete', 'clear']);

function isWritten({ references }: Variable): boolean {
  return references.some((reference) => {
    let node: Node = reference.identifier;
    while (node.parent?.type === 'MemberExpression' && node.parent.object === node) node = node.parent;
    const { parent } = node;
    if (reference.from.variableScope.block.type === 'Program') return false;
    if (parent?.type === 'CallExpression')
      return parent.callee === node && MUTATORS.has(lastName(node) ?? '');
    return (
      parent?.type === 'UpdateExpression' || (parent?.type === 'AssignmentExpression' && parent.left === node)
    );
  });
}

/** Whether it is a variable of the module that some function changes. */
export function isState({ kind, source, nodes: [node] }: Declaration): boolean {
  return (
    kind === 'value' &&
    node !== undefined &&
    scopesOf(source).manager.getDeclaredVariables(node).some(isWritten)
  );
}

function functionIn(node: Node | null | undefined): FunctionNode | undefined {
  const value = node && withoutCasts(node);
  return value && isFunction(value) ? value : undefined;
}

export function isPrivateMember(node: Node): boolean {
  const name = ('key' in node && lastName(node.key)) || '';
  const accessibility = 'accessibility' in node ? node.accessibility : undefined;
  return /^[#_]/.test(name) || accessibility === 'private' || accessibility === 'protected';
}

class Collector {
  readonly found: Declaration[] = [];
  private readonly statements: Node[] = [];
  private readonly exported: ReadonlySet<string>;
  private readonly imports: readonly Import[];

  constructor(private readonly source: Source) {
    const exports = [...exportsOf(source).byName.values()];
    this.exported = new Set(exports.flatMap((entry) => (entry.kind === 'local' ? [entry.name] : [])));
    this.imports = [...importsOf(source).values()];
    for (const entry of this.imports.filter(({ typeOnly }) => !typeOnly))
      this.found.push({ ...this.variable([entry.local]), source, kind: 'import', nodes: [], import: entry });
    for (const statement of source.program.body) this.statement(statement);
    const head = { name: TOP_LEVEL, binds: [], expression: 'undefined', isPublic: true };
    this.found.push({ ...head, source, kind: 'statements', nodes: this.statements });
  }

  private variable(names: readonly string[]): Head {
    // What a script declares is anyone's to call.
    const isScript = this.source.program.sourceType !== 'module' && exportsOf(this.source).byName.size === 0;
    const isPublic = isScript || names.some((name) => this.exported.has(name));
    const expression = names.length === 1 ? String(names[0]) : `[${names.join(', ')}]`;
    return { name: names.join(', '), binds: names, expression, isPublic };
  }

  private statement(node: Node): void {
    if (isErased(node) || isDirective(node)) return;
    switch (node.type) {
      case 'ImportDeclaration':
      case 'ExportAllDeclaration':
        return;
      case 'ExportNamedDeclaration':
        return node.declaration ? this.statement(node.declaration) : undefined;
      case 'ExportDefaultDeclaration':
        return this.defaultExport(node.declaration);
      case 'FunctionDeclaration':
      case 'ClassDeclaration':
      case 'TSEnumDeclaration':
        return this.value(this.variable(namesBoundBy(node.id)), node, node);
      case 'VariableDeclaration':
        return node.declarations.forEach((declarator) => this.declarator(declarator));
      default:
        if (node.type !== 'ExpressionStatement' || !this.assignment(node.expression))
          this.statements.push(node);
    }
  }

  private declarator(node: TSESTree.VariableDeclarator): void {
    const names = namesBoundBy(node.id);
    if (this.imports.some(({ local }) => names.includes(local))) return;
    this.value(this.variable(names), node, node.init);
  }

  private defaultExport(node: Node): void {
    if (node.type === 'Identifier' || isErased(node)) return;
    if (node.type.endsWith('Declaration') && 'id' in node && node.id) return this.statement(node);
    this.value({ name: 'default', binds: [], expression: 'exports.default', isPublic: true }, node, node);
  }

  /** `exports.parse = …`, `module.exports = { … }` and `Parser.prototype.next = …`. */
  private assignment(node: Node): boolean {
    if (node.type !== 'AssignmentExpression' || node.operator !== '=') return false;
    const expression = textOf(this.source, node.left);
    const [, owner, member] = /^([\w$]+)\.prototype\.([\w$]+)$/.exec(expression) ?? [];
    if (owner !== undefined && member !== undefined) {
      const head = {
        name: `${owner}.${member}`,
        binds: [`.${member}`],
        expression,
        isPublic: !member.startsWith('_'),
      };
      this.found.push({
        ...head,
        source: this.source,
        kind: 'member',
        nodes: [node],
        fn: functionIn(node.right),
        owner,
      });
      return true;
    }
    const isExport = /^(module\.)?exports(\.[\w$]+)?$/.test(expression);
    if (!isExport && !(/^[\w$.]+\.[\w$]+$/.test(expression) && functionIn(node.right))) return false;
    const parts = isExport && expression.endsWith('exports') ? this.partsOf(node.right) : undefined;
    for (const [path, value] of parts ?? [[expression, node.right] as const]) this.assigned(path, value);
    return true;
  }

  private partsOf(value: Node): (readonly [string, Node])[] | undefined {
    if (value.type !== 'ObjectExpression') return undefined;
    const parts = value.properties.flatMap((part) =>
      part.type === 'Property' && part.key.type === 'Identifier' && !part.computed
        ? [[`module.exports.${part.key.name}`, part.value] as const]
        : [],
    );
    return parts.length === value.properties.length ? parts : undefined;
  }

  private assigned(expression: string, value: Node): void {
    if (value.type === 'Identifier') return;
    const name = expression.replace(/^(module\.)?exports\./, '');
    this.value({ name, binds: [`.${name.split('.').at(-1)}`], expression, isPublic: true }, value, value);
  }

  private value(head: Head, node: Node, given: Node | null): void {
    const { source } = this;
    const value = given && withoutCasts(given);
    if (value?.type === 'ClassDeclaration' || value?.type === 'ClassExpression')
      return this.class(head, value);
    const fn = functionIn(value);
    this.found.push({ ...head, source, kind: fn ? 'function' : 'value', nodes: [node], fn });
  }

  private class(head: Head, node: Class): void {
    const { source } = this;
    this.found.push({ ...head, source, kind: 'class', nodes: node.superClass ? [node.superClass] : [] });
    for (const member of node.body.body.filter((each) => !isErased(each))) this.member(head, member);
  }

  private member(head: Head, member: TSESTree.ClassElement): void {
    const key = ('key' in member && lastName(member.key)) || 'static';
    const computed = 'key' in member && member.computed ? `[${textOf(this.source, member.key)}]` : undefined;
    const accessor = 'kind' in member && isOneOf(member.kind, ['get', 'set']) ? `${member.kind} ` : '';
    const holder = 'static' in member && member.static ? head.expression : `${head.expression}.prototype`;
    const isMethod = member.type === 'MethodDefinition' && member.kind === 'method';
    this.found.push({
      source: this.source,
      kind: 'member',
      name: `${accessor}${head.name}${computed ?? `.${key}`}`,
      nodes: [member],
      binds: key === 'constructor' ? head.binds : [`.${key}`],
      expression: isMethod
        ? holder + (computed ?? `[${JSON.stringify(key.replace('#', () => '$_'))}]`)
        : 'undefined',
      isPublic: !isPrivateMember(member),
      fn: functionIn('value' in member ? member.value : undefined),
      owner: head.name,
    });
  }
}

const declarationsBySource = new WeakMap<Source, Declaration[]>();

export function declarationsOf(source: Source): readonly Declaration[] {
  const found = declarationsBySource.get(source) ?? new Collector(source).found;
  declarationsBySource.set(source, found);
  return found;
}
