import { contains, isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import { scopesOf, type Scope, type Variable } from '../../syntax/scopes.js';
import { isModuleWrapper } from '../../smells/long-method.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, enclosingFunction } from '../../syntax/walk.js';

export type ClassMember = TSESTree.MethodDefinition | TSESTree.PropertyDefinition;

/** Where a helper can stand: a function before the statement `anchor`, or a method after the member `anchor`. */
export type Home =
  { readonly kind: 'module' | 'closure'; readonly anchor: Node; readonly scope: Scope } | MethodHome;
export type MethodHome = { readonly kind: 'method'; readonly anchor: ClassMember; readonly scope: Scope };

function isModuleBody(node: Node | undefined): boolean {
  if (node?.type === 'Program' || node?.type === 'TSModuleBlock') return true;
  const fn = node?.type === 'BlockStatement' ? node.parent : undefined;
  if (!fn || !isFunction(fn) || fn.async || fn.generator) return false;
  const ancestors = [...ancestorsOf(fn)].reverse();
  const isValue = ancestors.some(({ type }) =>
    isOneOf(type, [
      'ClassBody',
      'ClassDeclaration',
      'ClassExpression',
      'ExportAllDeclaration',
      'ExportDefaultDeclaration',
      'ExportNamedDeclaration',
      'ExportSpecifier',
      'Property',
      'PropertyDefinition',
    ]),
  );
  return !isValue && !enclosingFunction(fn) && isModuleWrapper(fn, ancestors);
}

/** The places for a function that serves code in `inner` and stands outside it, outermost first. */
export function functionHomes(source: Source, inner: Node): Home[] {
  const homes: Home[] = [];
  for (const anchor of [inner, ...ancestorsOf(inner)]) {
    const block = anchor.parent;
    const isModule = isModuleBody(block);
    if (isModule || (block?.type === 'BlockStatement' && isFunction(block.parent))) {
      homes.unshift({
        kind: isModule ? 'module' : 'closure',
        anchor,
        scope: scopesOf(source).scopeAround(anchor),
      });
    }
    if (isModule) break;
  }
  return homes;
}

/** The function or class member that gives `node` its `this`. */
export function thisBinder(node: Node): Node | undefined {
  for (const ancestor of ancestorsOf(node)) {
    if (
      isOneOf(ancestor.type, ['AccessorProperty', 'FunctionDeclaration', 'PropertyDefinition', 'StaticBlock'])
    )
      return ancestor;
    if (ancestor.type === 'FunctionExpression')
      return ancestor.parent.type === 'MethodDefinition' ? ancestor.parent : ancestor;
  }
  return undefined;
}

export function bodyOf({ value }: ClassMember): Node | null {
  return value && 'body' in value ? (value.body ?? null) : value;
}

export function methodHome(source: Source, node: Node): MethodHome | undefined {
  const anchor = thisBinder(node);
  if (anchor?.type !== 'MethodDefinition' && anchor?.type !== 'PropertyDefinition') return undefined;
  return { kind: 'method', anchor, scope: scopesOf(source).scopeAround(anchor) };
}

/** `var f = function f() {}` and `class C {}` bind their name twice; from outside, the outer binding serves. */
function outerTwin(variable: Variable): Variable | undefined {
  const { block, upper } = variable.scope;
  const twin = upper?.set.get(variable.name);
  const writes = twin?.references.filter((reference) => reference.isWrite()) ?? [];
  if (variable.scope.type === 'function-expression-name') {
    return writes.length === 1 && writes[0]?.writeExpr === block ? twin : undefined;
  }
  if (block.type !== 'ClassDeclaration' || writes.length > 0) return undefined;
  // Static initialisers run while the outer binding is still unset.
  const runsEarly = block.body.body.some(
    (member) =>
      member.type === 'StaticBlock' ||
      (member.type === 'PropertyDefinition' && member.static && mayCall(member.value)),
  );
  return runsEarly ? undefined : twin;
}

function mayCall(value: Node | null): boolean {
  return value !== null && !isFunction(value) && value.type !== 'Literal';
}

export function isVisibleAt(home: Home, variable: Variable): boolean {
  // A new function has `arguments` of its own.
  if (variable.name === 'arguments' && variable.defs.length === 0) return false;
  const { scope } = outerTwin(variable) ?? variable;
  if (!contains(scope.block.range, home.anchor.range)) return scope.block.type === 'Program';
  for (let current: Scope | null = home.scope; current; current = current.upper)
    if (current === scope) return true;
  return false;
}
