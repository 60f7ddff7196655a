import { contains, isFunction, isLoop, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { isOneOf } from '../../syntax/kinds.js';
import { isOpenGlobal } from '../../syntax/modules/imports.js';
import { pinAgainstReplacing } from '../../syntax/pinned/index.js';
import { isAmbient, scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { leavesOf, type Term } from './condition/terms.js';

/** The statement before which a part of a test could be worked out. */
export interface InsertionPoint {
  readonly statement: Node;
  /** True when the statement evaluates that test before anything else, and exactly once. */
  readonly isImmediate: boolean;
}

/** Whether, when `parent` is evaluated, nothing that could be noticed happens before `child` is. */
function startsWith(parent: Node, child: Node): boolean {
  switch (parent.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
      return parent.test === child;
    case 'LogicalExpression':
    case 'BinaryExpression':
      return parent.left === child;
    case 'AssignmentExpression':
      return parent.operator === '=' && parent.left.type === 'Identifier';
    case 'VariableDeclarator':
      return parent.init === child;
    case 'VariableDeclaration':
      return parent.declarations[0] === child;
    default:
      return isOneOf(parent.type, [
        'AwaitExpression',
        'ExportNamedDeclaration',
        'ExpressionStatement',
        'ReturnStatement',
        'ThrowStatement',
        'TSAsExpression',
      ]);
  }
}

const CLOSED = [
  'WithStatement',
  'ClassBody',
  'ClassDeclaration',
  'ClassExpression',
  'SwitchStatement',
  'SwitchCase',
] as const;

/** Undefined for a loop's test, and where a function or a class stands between the test and its statement. */
export function insertionPointOf(test: Node): InsertionPoint | undefined {
  let isImmediate = true;
  for (let node = test; node.parent; node = node.parent) {
    if (statementsOf(node.parent)) return { statement: node, isImmediate };
    if (isFunction(node.parent) || isLoop(node.parent) || isOneOf(node.parent.type, CLOSED)) return undefined;
    isImmediate &&= startsWith(node.parent, node);
  }
  return undefined;
}

function isInitialisedAt(variable: Variable, statement: Node): boolean {
  const [definition] = variable.defs;
  if (definition?.type === 'Parameter')
    return variable.scope.isStrict || !variable.scope.set.get('arguments')?.references.length;
  // What is only declared may not be there at all, as a `typeof` before it suspects.
  if (definition?.type !== 'Variable' || isAmbient(variable)) return false;
  if (definition.parent.kind === 'var') return true;
  const between = [...ancestorsOf(statement)].filter(
    (node) => node !== variable.scope.block && contains(variable.scope.block.range, node.range),
  );
  // A function declaration can be called, and a case entered, from above the variable's declaration.
  const isSkippable =
    variable.scope.type === 'switch' || between.some(({ type }) => type === 'FunctionDeclaration');
  return !isSkippable && definition.node.range[1] <= statement.range[0];
}

/** Whether reading the variable before `statement` gives what reading it at the end of `skipped` would. */
function isSteady(source: Source, identifier: TSESTree.Identifier, statement: Node, skipped: Range): boolean {
  const { variableOf, scopeAround } = scopesOf(source);
  const variable = variableOf(identifier);
  if (!variable) return identifier.name === 'undefined';
  // A derived value or a prop changes, though it is declared with `const`, and a call may set a script's global.
  if (pinAgainstReplacing(source, identifier.range) || isOpenGlobal(source, variable)) return false;
  const here = scopeAround(identifier).variableScope;
  const writes = variable.references.filter((reference) => reference.isWrite());
  const isOwn = variable.scope.variableScope === here;
  const isConstant = variable.defs.every((def) => def.type === 'Variable' && def.parent.kind === 'const');
  const isUndisturbed = writes.every(
    ({ from, identifier: { range } }) => isOwn && from.variableScope === here && !contains(skipped, range),
  );
  return (isConstant || isUndisturbed) && (isOwn || isConstant) && isInitialisedAt(variable, statement);
}

/** Property reads may throw or run getters, and `<` or `==` may call `valueOf`; these can do nothing of the kind. */
function isInert(node: Node, isSteadyName: (name: TSESTree.Identifier) => boolean): boolean {
  switch (node.type) {
    case 'Literal':
      return true;
    case 'Identifier':
      return isSteadyName(node);
    case 'UnaryExpression':
      return (
        node.argument.type === 'Literal' ||
        (/^(!|typeof)$/.test(node.operator) && isInert(node.argument, isSteadyName))
      );
    case 'BinaryExpression': {
      const isNullCheck =
        /^[=!]=$/.test(node.operator) && node.right.type === 'Literal' && node.right.raw === 'null';
      return (
        (isNullCheck || /^[=!]==$/.test(node.operator)) &&
        isInert(node.left, isSteadyName) &&
        isInert(node.right, isSteadyName)
      );
    }
    default:
      return false;
  }
}

/** Whether no program could tell if the part were evaluated before `statement`, even when it used to be skipped. */
export function canRunEarly(source: Source, part: Term, statement: Node): boolean {
  return leavesOf(part).every(({ node }) =>
    isInert(node, (name) => isSteady(source, name, statement, [statement.range[0], node.range[1]])),
  );
}

/** Whether the statement always evaluates the node, and before that only looks up what stays as it is. */
export function runsFirst(source: Source, node: Node, statement: Node): boolean {
  const { parent } = node;
  if (node === statement || !parent) return true;
  if (parent.type !== 'CallExpression' && parent.type !== 'NewExpression') {
    const isLookedInto = parent.type === 'MemberExpression' && parent.object === node;
    return (isLookedInto || startsWith(parent, node)) && runsFirst(source, parent, statement);
  }
  const isFixed = (name: TSESTree.Identifier): boolean => {
    const [definition] = scopesOf(source).variableOf(name)?.defs ?? [];
    const mayChange =
      definition?.type === 'Parameter' ||
      (definition?.type === 'Variable' && definition.parent.kind !== 'const');
    // What is called is not swapped for another by its own argument.
    const isCalled = contains(parent.callee.range, name.range) && !mayChange;
    return isCalled || isSteady(source, name, statement, statement.range);
  };
  const { callee } = parent;
  const earlier = [
    callee.type === 'MemberExpression' && !callee.computed ? callee.object : callee,
    ...parent.arguments,
  ];
  const isClear =
    callee === node || earlier.every((each) => each.range[0] >= node.range[0] || isInert(each, isFixed));
  return isClear && runsFirst(source, parent, statement);
}
