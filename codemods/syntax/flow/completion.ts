import { isFunction, isLoop, type Node, type TSESTree } from '../ast.js';
import { isJump, statementsOf } from './jumps.js';
import { requiredSpecifier } from '../modules/imports.js';
import { pathOf, unwrap } from '../paths.js';
import { isAmbient, type Scopes, type Variable } from '../scopes.js';
import { walk } from '../walk.js';

export function isJumpOrThrow(node: Node): boolean {
  return isJump(node) || node.type === 'ThrowStatement';
}

/** Whether a variable of the file holds Node's `process`, and not some other thing of that name. */
function holdsProcess(variable: Variable): boolean {
  const isModule = (specifier: string | undefined): boolean => /^(node:)?process$/.test(specifier ?? '');
  return (
    isAmbient(variable) ||
    variable.defs.every(({ node, parent }) =>
      parent?.type === 'ImportDeclaration'
        ? isModule(parent.source.value)
        : node.type === 'VariableDeclarator' && isModule(requiredSpecifier(node.init)),
    )
  );
}

/** A call of Node's `process.exit`, or a statement that is one. */
export function isProcessExit(node: Node | undefined, scopes: Scopes): boolean {
  const call = node?.type === 'ExpressionStatement' ? node.expression : node;
  const callee = call?.type === 'CallExpression' ? unwrap(call.callee) : undefined;
  if (callee?.type !== 'MemberExpression' || pathOf(callee) !== 'process.exit') return false;
  const variable = scopes.variableOf(unwrap(callee.object));
  return !variable || holdsProcess(variable);
}

/** Whether a statement is a call that the compiler knows never to return, as far as its own file shows. */
export function neverReturns(statement: Node | undefined, scopes: Scopes): boolean {
  const call = statement?.type === 'ExpressionStatement' ? statement.expression : undefined;
  const definitions = call?.type === 'CallExpression' ? scopes.variableOf(call.callee)?.defs : undefined;
  const isNever = definitions?.some(
    ({ type, node }) => type === 'FunctionName' && node.returnType?.typeAnnotation.type === 'TSNeverKeyword',
  );
  return isNever === true || isProcessExit(statement, scopes);
}

/** Whether a `break` may end this loop or switch. One with a label is assumed to. */
function isBrokenOutOf(root: Node): boolean {
  let found = false;
  const search = (start: Node, plainCounts: boolean): void =>
    walk(start, (node) => {
      if (node.type === 'BreakStatement') found ||= plainCounts || node.label !== null;
      const catchesBreaks =
        node !== start && plainCounts && (isLoop(node) || node.type === 'SwitchStatement');
      if (catchesBreaks) search(node, false);
      return !catchesBreaks && !isFunction(node);
    });
  search(root, true);
  return found;
}

function tryAlwaysLeaves({ block, handler, finalizer }: TSESTree.TryStatement): boolean {
  if (finalizer && alwaysLeaves(finalizer)) return true;
  return alwaysLeaves(block) && (!handler || alwaysLeaves(handler.body));
}

function switchAlwaysLeaves(node: TSESTree.SwitchStatement): boolean {
  const lastLeaves = node.cases.at(-1)?.consequent.some(alwaysLeaves) ?? false;
  return lastLeaves && node.cases.some(({ test }) => !test) && !isBrokenOutOf(node);
}

/** True only when control is sure never to reach the end of the statement. */
export function alwaysLeaves(node: Node): boolean {
  switch (node.type) {
    case 'BlockStatement':
      return node.body.some(alwaysLeaves);
    case 'IfStatement':
      return node.alternate !== null && alwaysLeaves(node.consequent) && alwaysLeaves(node.alternate);
    case 'TryStatement':
      return tryAlwaysLeaves(node);
    case 'SwitchStatement':
      return switchAlwaysLeaves(node);
    case 'WhileStatement':
    case 'ForStatement':
      return (
        (!node.test || (node.test.type === 'Literal' && node.test.value === true)) && !isBrokenOutOf(node)
      );
    default:
      return isJumpOrThrow(node);
  }
}

/** The statements of the same list that run after this one. */
export function followersOf(node: Node): Node[] {
  const list = statementsOf(node.parent) ?? [];
  const runs = ({ type }: Node): boolean =>
    type !== 'EmptyStatement' && (type !== 'FunctionDeclaration' || !isFunctionBody(node.parent));
  return list.slice(list.indexOf(node) + 1).filter(runs);
}

function isFunctionBody(node: Node | undefined): boolean {
  return node?.parent !== undefined && isFunction(node.parent);
}
