import { contains, type Node, type Range, type TSESTree } from '../ast.js';
import { lastName } from '../function-name.js';
import { scopesOf, type Scopes } from '../scopes.js';
import type { Source } from '../source.js';
import { enclosingFunction, nodesOf } from '../walk.js';

/** How a tool holds on to some parts of a file. */
export interface Hold {
  /**
   * - text: the parts move together or not at all, and no name may stand in for a piece of them.
   * - guard: the same for the first part; values in the others, which it guards, may be replaced.
   * - place: the parts stay where they are, as they are.
   * - binding: the parts may move within their file, but nothing else may stand in for them there.
   * - deferred: the parts run later, again or never, so no piece of them may be worked out beforehand.
   * - folder, file: the parts mean something else in another one.
   */
  readonly kind: 'text' | 'guard' | 'place' | 'binding' | 'deferred' | 'folder' | 'file';
  readonly parts: readonly Range[];
}

export function hold(kind: Hold['kind'], ...parts: readonly { readonly range: Range }[]): Hold {
  return { kind, parts: parts.map(({ range }) => range) };
}

/** The first and the last character of a construct, which stand for its own syntax as against what it holds. */
export function start({ range }: Node): { range: Range } {
  return { range: [range[0], range[0] + 1] };
}

export function end({ range }: Node): { range: Range } {
  return { range: [range[1] - 1, range[1]] };
}

export interface Call {
  readonly node: TSESTree.CallExpression | TSESTree.NewExpression;
  /** The callee as `pathOf` gives it, and the last name in that. */
  readonly path: string;
  readonly name: string;
}

type NodesByType = { [Each in Node as `${Each['type']}`]: Each };

function grouped<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.get(key)?.push(item) === undefined) groups.set(key, [item]);
  }
  return groups;
}

export function unwrapped(node: Node): Node {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'ChainExpression':
      return unwrapped(node.expression);
    default:
      return node;
  }
}

function rootOf(wrapped: Node): Node {
  const node = unwrapped(wrapped);
  if (node.type === 'MemberExpression') return rootOf(node.object);
  return node.type === 'CallExpression' ? rootOf(node.callee) : node;
}

/** A file's nodes by kind, from one walk, for the rows of the table to search. */
export class Survey {
  readonly calls: readonly Call[];
  /** The local names of imports, which alone may stand for another name. */
  private readonly imported: Set<string>;
  private readonly byType: Map<string, Node[]>;
  private callsByName: Map<string, Call[]> | undefined;
  private membersByName: Map<string | undefined, Node[]> | undefined;
  private returnsByFunction: Map<Node | undefined, TSESTree.ReturnStatement[]> | undefined;

  constructor(readonly source: Source) {
    this.byType = grouped(nodesOf(source), ({ type }) => type);
    this.imported = new Set(this.all('ImportSpecifier').map(({ local }) => local.name));
    this.calls = [...this.all('CallExpression'), ...this.all('NewExpression')].map((node) => {
      const path = this.pathOf(node.callee);
      return { node, path, name: path.slice(path.lastIndexOf('.') + 1) };
    });
  }

  get scopes(): Scopes {
    return scopesOf(this.source);
  }

  all<Type extends keyof NodesByType>(type: Type): readonly NodesByType[Type][] {
    return (this.byType.get(type) ?? []) as NodesByType[Type][];
  }

  callsNamed(name: string): readonly Call[] {
    return (this.callsByName ??= grouped(this.calls, (call) => call.name)).get(name) ?? [];
  }

  /** The properties, methods and fields of this name, and the assignments to one. */
  membersNamed(name: string): readonly Node[] {
    this.membersByName ??= grouped(
      [
        ...this.all('Property'),
        ...this.all('MethodDefinition'),
        ...this.all('PropertyDefinition'),
        ...this.all('AssignmentExpression').filter(({ left }) => left.type === 'MemberExpression'),
      ],
      (member) => lastName('key' in member ? member.key : member.left),
    );
    return this.membersByName.get(name) ?? [];
  }

  returnsOf(fn: Node): readonly TSESTree.ReturnStatement[] {
    return (this.returnsByFunction ??= grouped(this.all('ReturnStatement'), enclosingFunction)).get(fn) ?? [];
  }

  /** `jest.mock`, `this.$t` or `Gesture.Pan().onEnd`. What is imported under another name has its own. */
  pathOf(wrapped: Node): string {
    const node = unwrapped(wrapped);
    switch (node.type) {
      case 'Identifier':
      case 'JSXIdentifier': {
        const binding = this.imported.has(node.name)
          ? this.scopes.variableOf(node)?.defs[0]?.node
          : undefined;
        return (binding?.type === 'ImportSpecifier' && lastName(binding.imported)) || node.name;
      }
      case 'ThisExpression':
        return 'this';
      case 'MetaProperty':
        return `${node.meta.name}.${node.property.name}`;
      case 'MemberExpression': {
        const isNamed = !node.computed || node.property.type === 'Literal';
        return `${this.pathOf(node.object)}.${isNamed ? lastName(node.property) : '*'}`;
      }
      case 'CallExpression':
        return `${this.pathOf(node.callee)}()`;
      default:
        return '*';
    }
  }

  /** The declaration that imports the first name of `a.b().c`. */
  importOf(node: Node): TSESTree.ImportDeclaration | undefined {
    const declaration = this.scopes.variableOf(rootOf(node))?.defs[0]?.parent;
    return declaration?.type === 'ImportDeclaration' ? declaration : undefined;
  }

  /** The module that the first name of `a.b().c` comes from, or an empty string. */
  moduleOf(node: Node): string {
    return this.importOf(node)?.source.value ?? '';
  }

  /** The uses of globals whose names pass a test. */
  globals(pattern: RegExp): Node[] {
    return this.scopes.references
      .filter(({ resolved, identifier }) => {
        const isAmbient = resolved?.defs.every(
          ({ parent }) => parent && 'declare' in parent && parent.declare,
        );
        return isAmbient !== false && pattern.test(identifier.name);
      })
      .map(({ identifier }) => identifier);
  }
}

/** The fixed text in a value: its literals, and the text between the substitutions of its templates. */
export function fixedParts(wrapped: Node | null | undefined): Node[] {
  const node = wrapped && unwrapped(wrapped);
  switch (node?.type) {
    case 'Literal':
      return [node];
    case 'TemplateLiteral':
      return node.quasis;
    case 'BinaryExpression':
    case 'LogicalExpression':
      return [node.left, node.right].flatMap(fixedParts);
    case 'ConditionalExpression':
      return [node.consequent, node.alternate].flatMap(fixedParts);
    case 'ArrayExpression':
      return node.elements.flatMap(fixedParts);
    case 'ObjectExpression':
      return node.properties.flatMap((property) =>
        property.type === 'Property' ? fixedParts(property.value) : [],
      );
    case 'JSXExpressionContainer':
      return fixedParts(node.expression);
    default:
      return [];
  }
}

/** The conditions in a value that a compiler wraps in a function. Those in a function of their own stay in that. */
export function deferredConditions(survey: Survey, value: Node): Hold[] {
  return survey
    .all('LogicalExpression')
    .filter(
      (test) => contains(value.range, test.range) && enclosingFunction(test) === enclosingFunction(value),
    )
    .map((test) => hold('deferred', test));
}

/** Ties what a tool recognises a construct by to the fixed text that it then reads. */
export function literalsOf(marker: { readonly range: Range }, values: readonly (Node | null)[]): Hold[] {
  const parts = values.flatMap(fixedParts);
  return parts.length > 0 ? [hold('text', marker, ...parts)] : [];
}
