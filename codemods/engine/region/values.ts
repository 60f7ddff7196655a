import { isFunction, type Node } from '../../syntax/ast.js';
import { makesArray } from '../../syntax/flow/eager-callbacks.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Reference, Variable } from '../../syntax/scopes.js';
import { lastName } from '../../syntax/function-name.js';

// What can be told about a value from its expression alone.

function everyBranch(node: Node | null | undefined, test: (branch: Node) => boolean): boolean {
  if (!node) return false;
  if (node.type === 'TSAsExpression' || node.type === 'TSSatisfiesExpression')
    return everyBranch(node.expression, test);
  if (node.type !== 'ConditionalExpression') return test(node);
  return everyBranch(node.consequent, test) && everyBranch(node.alternate, test);
}

export function isConstant(node: Node): boolean {
  if (node.type === 'UnaryExpression') return node.operator !== 'delete' && isConstant(node.argument);
  if (node.type === 'TemplateLiteral') return node.expressions.length === 0;
  return node.type === 'Literal'
    ? !('regex' in node)
    : node.type === 'Identifier' && node.name === 'undefined';
}

/** Evaluating it later, or elsewhere, changes nothing. */
export function isInert(node: Node | null): boolean {
  if (!node) return true;
  switch (node.type) {
    case 'ArrayExpression':
      return node.elements.every(isInert);
    case 'ObjectExpression':
      return node.properties.every(
        (property) => property.type === 'Property' && !property.computed && isInert(property.value),
      );
    case 'NewExpression':
      return (
        node.arguments.length === 0 &&
        node.callee.type === 'Identifier' &&
        /^(Weak)?(Map|Set)$/.test(node.callee.name)
      );
    default:
      return isConstant(node);
  }
}

/** A built-in that gives a new array. */
export function givesList(node: Node): boolean {
  if (node.type !== 'CallExpression') return false;
  const [name = '', { callee }, [first]] = [lastName(node), node, node.arguments];
  if (name === 'readdirSync') return true;
  if (callee.type !== 'MemberExpression' || callee.computed || !first) return false;
  // A class's own `filter` may give anything.
  if (isOneOf(callee.object.type, ['Super', 'ThisExpression'])) return false;
  return makesArray(node) || (/^(map|flatMap|filter)$/.test(name) && isFunction(first));
}

export function isNewList(node: Node): boolean {
  return node.type === 'ArrayExpression' || (node.type === 'CallExpression' && makesArray(node));
}

export function isTruthy(node: Node | null | undefined): boolean {
  return everyBranch(node, (branch) => {
    if (givesList(branch)) return true;
    if (branch.type === 'Literal') return Boolean(branch.value);
    if (branch.type === 'TemplateLiteral') return branch.quasis.some((quasi) => quasi.value.cooked);
    return isOneOf(branch.type, [
      'ArrayExpression',
      'ArrowFunctionExpression',
      'FunctionExpression',
      'JSXElement',
      'JSXFragment',
      'NewExpression',
      'ObjectExpression',
    ]);
  });
}

function isPrimitive(node: Node): boolean {
  return isOneOf(node.type, [
    'BinaryExpression',
    'Literal',
    'TemplateLiteral',
    'UnaryExpression',
    'UpdateExpression',
  ]);
}

export function isDefined(node: Node | null | undefined): boolean {
  const isVoid = (branch: Node): boolean => branch.type === 'UnaryExpression' && branch.operator === 'void';
  return everyBranch(node, (branch) => isTruthy(branch) || (isPrimitive(branch) && !isVoid(branch)));
}

/** Returning it from an async function hands back this very value. */
export function isNotThenable(node: Node | null | undefined): boolean {
  return everyBranch(node, (branch) => {
    if (branch.type === 'LogicalExpression') return isNotThenable(branch.left) && isNotThenable(branch.right);
    if (branch.type === 'ObjectExpression') {
      return branch.properties.every(
        (property) => property.type === 'Property' && !property.computed && lastName(property.key) !== 'then',
      );
    }
    return (
      isPrimitive(branch) ||
      isInert(branch) ||
      isOneOf(branch.type, ['AwaitExpression', 'ArrayExpression', 'JSXElement', 'JSXFragment'])
    );
  });
}

/** Whether the value that a write leaves passes the test. */
export function assigns({ identifier: { parent } }: Reference, test: (value: Node) => boolean): boolean {
  if (parent.type === 'VariableDeclarator') return parent.init !== null && test(parent.init);
  if (parent.type !== 'AssignmentExpression') return parent.type === 'UpdateExpression' && test(parent);
  return /^(&&|\|\||\?\?|)=$/.test(parent.operator) ? test(parent.right) : test === isNotThenable;
}

/** Whether every value that is ever assigned to the variable passes the test. */
export function alwaysHolds({ defs, references }: Variable, test: (value: Node) => boolean): boolean {
  return (
    defs.every(({ type }) => type === 'Variable') &&
    references.every((reference) => !reference.isWrite() || assigns(reference, test))
  );
}

/** TypeScript calls an assertion function only by its declaration, and not through a variable that is inferred. */
export function isAssertion({ defs }: Variable): boolean {
  return defs.some(({ type, node }) => {
    const result = type === 'FunctionName' ? node.returnType?.typeAnnotation : undefined;
    return result?.type === 'TSTypePredicate' && result.asserts;
  });
}

export function isBagOfProps({ name, identifiers }: Variable): boolean {
  return name === 'props' || identifiers[0]?.parent.type === 'RestElement';
}

/** A variable that is declared as a function or a class, or with a function for its first value, as React's callbacks and setters have. */
export function holdsFunction({ defs, name }: Variable): boolean {
  return defs.some(({ node, type }) => {
    if (node.type !== 'VariableDeclarator' || !node.init)
      return type === 'FunctionName' || type === 'ClassName';
    const hook = node.init.type === 'CallExpression' ? lastName(node.init) : undefined;
    return isFunction(node.init) || hook === 'useCallback' || (hook === 'useState' && /^set[A-Z]/.test(name));
  });
}
