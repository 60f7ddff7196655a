import type { FunctionNode, Node, TSESTree } from './ast.js';

const TRANSPARENT = new Set([
  'TSAsExpression',
  'TSSatisfiesExpression',
  'TSNonNullExpression',
  'TSTypeAssertion',
  'LogicalExpression',
  'ConditionalExpression',
  'JSXExpressionContainer',
]);

export interface FunctionName {
  /** For people: "parse", or "forEach callback". */
  readonly name: string;
  /** What else tells it from its siblings: its class or object, or a callback's label and parameters. */
  readonly qualifier: string;
}

/** The last name in `a.b.c`, or the text of a literal key. */
export function lastName(node: Node | null | undefined): string | undefined {
  switch (node?.type) {
    case 'Identifier':
    case 'JSXIdentifier':
      return node.name;
    case 'PrivateIdentifier':
      return `#${node.name}`;
    case 'Literal':
      return String(node.value);
    case 'MemberExpression':
      return lastName(node.property);
    case 'CallExpression':
      return lastName(node.callee);
    default:
      return undefined;
  }
}

/** The name that `holder` gives to the value in it. */
function nameGivenBy(holder: Node | undefined): string | undefined {
  switch (holder?.type) {
    case 'VariableDeclarator':
    case 'ClassDeclaration':
    case 'ClassExpression':
      return lastName(holder.id);
    case 'Property':
    case 'MethodDefinition':
    case 'PropertyDefinition':
      return lastName(holder.key);
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return lastName(holder.left);
    case 'JSXAttribute':
      return lastName(holder.name);
    case 'ExportDefaultDeclaration':
      return 'default export';
    default:
      return undefined;
  }
}

function ownerName(ancestors: readonly Node[], holderIndex: number): string {
  const holder = ancestors[holderIndex];
  if (holder?.type === 'AssignmentExpression' && holder.left.type === 'MemberExpression') {
    const { object } = holder.left;
    const isPrototype = object.type === 'MemberExpression' && lastName(object) === 'prototype';
    return lastName(isPrototype ? object.object : object) ?? '';
  }
  const isMember = holder !== undefined && 'key' in holder;
  return isMember ? (nameGivenBy(ancestors[holderIndex - 2]) ?? '') : '';
}

export function nameFunction(fn: FunctionNode, ancestors: readonly Node[]): FunctionName {
  const index = ancestors.findLastIndex((node) => !TRANSPARENT.has(node.type));
  const holder = ancestors[index];
  const name = fn.id?.name ?? nameGivenBy(holder);
  if (name !== undefined) {
    const accessor = holder && 'key' in holder && 'kind' in holder ? holder.kind : '';
    return { name, qualifier: `${ownerName(ancestors, index)} ${/^[gs]et$/.test(accessor) ? accessor : ''}` };
  }
  const isCall = holder?.type === 'CallExpression' || holder?.type === 'NewExpression';
  const callee = isCall ? lastName(holder.callee) : undefined;
  if (!isCall || callee === undefined) return { name: 'anonymous function', qualifier: '' };
  const label =
    holder.arguments[0]?.type === 'Literal' ? lastName(holder.arguments[0]) : lastName(fn.params[0]);
  return {
    name: `${callee} callback`,
    qualifier: `${nameGivenBy(ancestors[index - 1]) ?? ''} ${label ?? ''}`,
  };
}

/** The calls that wrap a function where it is defined, innermost first: `forwardRef`, then `memo`. */
export function wrappersOf(fn: Node): TSESTree.CallExpression[] {
  const calls: TSESTree.CallExpression[] = [];
  for (let node = fn; node.parent?.type === 'CallExpression'; node = node.parent) {
    if (node.parent.callee === node) break;
    calls.push(node.parent);
  }
  return calls;
}

/** The name of a function, or of the variable that holds it with its wrappers. */
export function declaredName(fn: FunctionNode): string | undefined {
  const holder = (wrappersOf(fn).at(-1) ?? fn).parent;
  return fn.id?.name ?? (holder.type === 'VariableDeclarator' ? lastName(holder.id) : undefined);
}

/** Whether React calls it, going by its name and its wrappers. */
export function isComponent(fn: FunctionNode): boolean {
  const wrappers = wrappersOf(fn).map(({ callee }) => lastName(callee) ?? '');
  if (wrappers.length > 0) return /^(memo|forwardRef|observer|with[A-Z]\w*)$/.test(wrappers[0] ?? '');
  const name = declaredName(fn);
  return name === undefined ? fn.parent.type === 'ExportDefaultDeclaration' : /^[A-Z]/.test(name);
}
