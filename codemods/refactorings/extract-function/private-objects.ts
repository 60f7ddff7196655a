import { isFunction, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { calleeOf, type Declared } from '../../syntax/modules/callees.js';
import type { ModuleGraph } from '../../syntax/modules/graph.js';
import { isOpenGlobal } from '../../syntax/modules/imports.js';
import { exportedName, isTopLevel } from '../../syntax/modules/origins.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { isReassigned, usesOf } from '../../engine/react/captures.js';

// An object that is made in plain sight and only ever taken apart holds the same values whenever it is read.

type Call = TSESTree.CallExpression;

/** How many calls an object is followed through. It also ends a recursion. */
const MAX_DEPTH = 5;

/** The call that a node is an argument of, where its position is sure. */
function callGiven(node: Node): Call | undefined {
  const call =
    node.parent?.type === 'CallExpression' && node.parent.callee !== node ? node.parent : undefined;
  return call?.arguments.some(({ type }) => type === 'SpreadElement') ? undefined : call;
}

/** Unless the function may also reach it through `arguments`. */
function parameterOf({ source, fn }: Declared, index: number): Node | undefined {
  const isAliased = scopesOf(source).manager.acquire(fn, true)?.set.get('arguments')?.references.length;
  return isAliased ? undefined : fn.params.filter((param) => lastName(param) !== 'this')[index];
}

function joined(lists: readonly (readonly string[] | undefined)[]): string[] | undefined {
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

function keyOf(entry: Node): string[] | undefined {
  return entry.type === 'Property' && !entry.computed && entry.key.type === 'Identifier'
    ? [entry.key.name]
    : undefined;
}

function isPlainLiteral(node: Node | null | undefined): boolean {
  const isPlain = (entry: Node): boolean =>
    entry.type === 'Property' && entry.kind === 'init' && keyOf(entry)?.includes('__proto__') === false;
  return node?.type === 'ObjectExpression' && node.properties.every(isPlain);
}

export class PrivateObjects {
  constructor(private readonly graph: ModuleGraph) {}

  /** The parameter that an argument becomes. */
  receiverOf(source: Source, argument: Node): (Declared & { readonly parameter: Node }) | undefined {
    const call = callGiven(argument);
    const callee = call && calleeOf(source, call, this.graph);
    const index = call?.arguments.findIndex((each) => each === argument) ?? -1;
    const parameter = callee && parameterOf(callee, index);
    return parameter && { ...callee, parameter };
  }

  /** The properties that are read from a parameter or a pattern. Undefined if anything else may be done with its value. */
  keysRead(source: Source, target: Node, depth = 0): string[] | undefined {
    if (target.type === 'ObjectPattern') return joined(target.properties.map(keyOf));
    const variable = scopesOf(source).variableOf(target);
    if (!variable || variable.defs.length > 1 || depth > MAX_DEPTH) return undefined;
    return joined(
      usesOf(variable).map((use) => {
        const { parent } = use;
        if (parent?.type === 'VariableDeclarator' && parent.id.type === 'ObjectPattern')
          return this.keysRead(source, parent.id);
        const receiver = this.receiverOf(source, use);
        return receiver && this.keysRead(receiver.source, receiver.parameter, depth + 1);
      }),
    );
  }

  /** Whether every object that a function gets for this parameter is one that nothing can change. */
  isPrivate(source: Source, parameter: Node, depth = 0): boolean {
    const fn = parameter.parent;
    if (!fn || !isFunction(fn) || depth > MAX_DEPTH || !this.keysRead(source, parameter)) return false;
    const index = fn.params.findIndex((each) => each === parameter);
    const callers = parameterOf({ source, fn }, index) === parameter ? this.callersOf(source, fn) : undefined;
    return !!callers?.uses.every(({ parent }, at) => {
      const isCalled = parent?.type === 'CallExpression' && parent.callee === callers.uses[at];
      const value = isCalled ? parent.arguments[index] : undefined;
      return !!value && !!callGiven(value) && this.isPrivateValue(callers.source, value, depth);
    });
  }

  private isPrivateValue(source: Source, value: Node, depth: number): boolean {
    const variable = scopesOf(source).variableOf(value);
    const [definition, other] = variable?.defs ?? [];
    if (!variable || !definition || other) return isPlainLiteral(value);
    if (definition.type === 'Parameter') return this.isPrivate(source, definition.name, depth + 1);
    const isOwn = !isTopLevel(variable) && usesOf(variable).length === 1;
    const declarator = definition.type === 'Variable' ? definition.node : undefined;
    return isOwn && declarator?.id === definition.name && isPlainLiteral(declarator.init);
  }

  /** Every use of the name that a function goes by: its own, or that of the parameter which it is passed for. */
  private callersOf(source: Source, fn: FunctionNode): { source: Source; uses: Node[] } | undefined {
    const receiver = fn.type === 'ArrowFunctionExpression' ? this.receiverOf(source, fn) : undefined;
    const home = receiver?.source ?? source;
    const variable = scopesOf(home).variableOf(receiver?.parameter ?? nameOf(fn) ?? fn);
    return variable && isClosed(home, variable) ? { source: home, uses: usesOf(variable) } : undefined;
  }
}

function nameOf(fn: FunctionNode): Node | null {
  if (fn.type === 'FunctionDeclaration') return fn.id;
  return fn.parent.type === 'VariableDeclarator' && !fn.id ? fn.parent.id : null;
}

/** Whether all of its uses are in its file. */
function isClosed(source: Source, variable: Variable): boolean {
  const isShared = isTopLevel(variable) && exportedName(variable) !== undefined;
  return (
    variable.defs.length === 1 && !isReassigned(variable) && !isShared && !isOpenGlobal(source, variable)
  );
}
