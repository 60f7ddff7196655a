import { contains, type Node, type Range, type TSESTree } from '../ast.js';
import { lastName } from '../function-name.js';
import { isOneOf, isStatement } from '../kinds.js';
import { requiredSpecifier } from '../modules/imports.js';
import { isWritten, pathOf } from '../paths.js';
import type { Scopes, Variable } from '../scopes.js';
import { ancestorsOf, enclosingFunction } from '../walk.js';
import { captureOf, ownerOf } from './closures.js';
import { fixedListOf } from './fixed-lists.js';
import { isLogging } from './logging.js';
import type { Point } from './points.js';

/** Globals whose functions work on their arguments alone, or only print them. */
const SELF_CONTAINED =
  /^(JSON|Math|Number|String|Boolean|BigInt|Array|Object|console|\w*Error|parse(Int|Float))$/;
/** Of those, the ones that look into an object that they are given. */
const INSPECTS = new Set(['JSON', 'Array', 'Object']);
/** Calls that give a value which nobody else has. */
const GIVES_OWN_VALUE = new Set(['parse', 'json', 'text', 'readFile', 'readdir', 'arrayBuffer', 'stringify']);

/** What a response or a finished process reports. Unlike the state of an object, it is settled once it has arrived. */
const REPORTED = /^(ok|status(Text|Code)?|headers|text|data|body|error|std(out|err)|exitCode)$/;

/** They tell what kind of thing a prompt or a request gave, by that value alone. */
const KIND_TEST = /^(\w+\.)?is(Cancel|AxiosError)$/;

/** The project's own function or method of such a name may ask some state, as `job.isCancel(id)` would. */
function isKindTest({ callee, arguments: values }: TSESTree.CallExpression, scopes: Scopes): boolean {
  if (values.length !== 1 || !KIND_TEST.test(pathOf(callee) ?? '')) return false;
  const root = callee.type === 'MemberExpression' ? callee.object : callee;
  const isImported = ({ type, node }: Variable['defs'][number]): boolean =>
    type === 'ImportBinding' ||
    (node.type === 'VariableDeclarator' && requiredSpecifier(node.init) !== undefined);
  return root.type === 'Identifier' && (scopes.variableOf(root)?.defs ?? []).every(isImported);
}

/** Whether the node is a call that only logs or tests the kind of a value, or leads to the function of such a call. */
function isHarmlessCall(node: Node, scopes: Scopes): boolean {
  if (node.type === 'CallExpression') return isLogging(node, scopes) || isKindTest(node, scopes);
  const { parent } = node;
  const leadsOn =
    parent?.type === 'MemberExpression'
      ? parent.object === node
      : parent?.type === 'CallExpression' && parent.callee === node;
  return leadsOn && parent !== undefined && isHarmlessCall(parent, scopes);
}

function isReported(node: Node | undefined, scopes: Scopes): boolean {
  if (node?.type !== 'MemberExpression' || node.computed || !REPORTED.test(lastName(node) ?? ''))
    return false;
  const writes = scopes.variableOf(node.object)?.references.filter((use) => use.isWrite()) ?? [];
  const isAssigned = node.parent.type === 'AssignmentExpression' && node.parent.left === node;
  return (
    !isAssigned && writes.length > 0 && writes.every(({ writeExpr }) => writeExpr?.type === 'AwaitExpression')
  );
}

function globalAt(node: Node, scopes: Scopes): string | undefined {
  if (node.type === 'MemberExpression') return globalAt(node.object, scopes);
  return node.type === 'Identifier' && !scopes.variableOf(node) ? node.name : undefined;
}

/** Whether the variable's value is only ever looked into, filled, copied or returned, by its own function. */
export function isKeptToItself(variable: Variable, scopes: Scopes): boolean {
  return variable.references.every(
    ({ identifier, init }) =>
      init ||
      (isOneOf(identifier.parent.type, [
        'ForOfStatement',
        'MemberExpression',
        'ReturnStatement',
        'SpreadElement',
      ]) &&
        !captureOf(identifier, ownerOf(variable), scopes)?.escapes),
  );
}

/** A constant that is made here, and that no other code gets. */
function holdsOwnValue(variable: Variable, scopes: Scopes): boolean {
  const node = variable.defs[0]?.node;
  const isDeclared =
    node?.type === 'VariableDeclarator' && node.parent.kind === 'const' && node.id.type === 'Identifier';
  if (!isDeclared || !node.init || !isOwn(node.init, scopes, variable)) return false;
  const isText = node.init.type === 'Literal' || node.init.type === 'TemplateLiteral';
  return isText || isKeptToItself(variable, scopes);
}

/** Whether no other task can reach the value. What a collection made here holds may well be shared. */
function isOwn(node: Node, scopes: Scopes, defining?: Variable): boolean {
  switch (node.type) {
    case 'Literal':
    case 'TemplateLiteral':
    case 'ArrayExpression':
    case 'ObjectExpression':
      return true;
    case 'AwaitExpression':
      return isOwn(node.argument, scopes, defining);
    case 'TSAsExpression':
      return isOwn(node.expression, scopes, defining);
    case 'MemberExpression':
      return isReported(node, scopes);
    case 'CallExpression':
      return GIVES_OWN_VALUE.has(lastName(node) ?? '');
    default: {
      const variable = defining ? undefined : scopes.variableOf(node);
      return variable !== undefined && (holdsOwnValue(variable, scopes) || !!fixedListOf(node, scopes));
    }
  }
}

function namesClass({ parent, range }: Node): boolean {
  const isTested = parent?.type === 'BinaryExpression' && parent.operator === 'instanceof';
  return isTested ? parent.right.range === range : parent?.type === 'NewExpression';
}

function isSharedVariable(variable: Variable, offset: number, scopes: Scopes): boolean {
  const owner = ownerOf(variable);
  const uses = variable.references.map((use) => ({
    use,
    isCaptured: captureOf(use.identifier, owner, scopes)?.escapes,
  }));
  const changes =
    uses.some(({ use }) => use.isWrite() && !use.init) || variable.defs[0]?.type === 'ImportBinding';
  // An import is nearly always a function or a constant, and then it is the call that counts.
  const isCalled = uses.some(
    ({ use: { identifier } }) =>
      identifier.range[0] === offset && (namesClass(identifier) || isHarmlessCall(identifier, scopes)),
  );
  return changes && !isCalled && uses.some(({ isCaptured }) => isCaptured);
}

function callsOut(call: Node & { callee: Node; arguments: Node[] }, scopes: Scopes): boolean {
  const name = globalAt(call.callee, scopes) ?? '';
  if (call.type === 'NewExpression' && lastName(call.callee)?.endsWith('Error')) return false;
  if (SELF_CONTAINED.test(name))
    return (
      INSPECTS.has(name) &&
      lastName(call) !== 'parse' &&
      !call.arguments.every((value) => isOwn(value, scopes))
    );
  const takesFunction = call.arguments.some(
    ({ type }) => type === 'ArrowFunctionExpression' || type === 'FunctionExpression',
  );
  return call.callee.type !== 'MemberExpression' || takesFunction || !isOwn(call.callee.object, scopes);
}

/** Whether a step reads or changes something that another task could change or see. */
export function touchesSharedState({ event, variable, node, offset }: Point, scopes: Scopes): boolean {
  if (variable) return isSharedVariable(variable, offset, scopes);
  if (node && isHarmlessCall(node, scopes)) return false;
  if (node?.type === 'CallExpression' || node?.type === 'NewExpression') return callsOut(node, scopes);
  if (event !== 'access' || !node || isReported(node.parent, scopes)) return false;
  return !SELF_CONTAINED.test(globalAt(node, scopes) ?? '') && !isOwn(node, scopes);
}

/** Methods that give a value as text, and change nothing. */
const FORMATS = /^(join|stringify|toString|toFixed|toISOString)$/;

/** `names.join(', ')` does, and `socket.join(room)` does not. */
function formats(call: Node): boolean {
  if (call.type !== 'CallExpression' || !FORMATS.test(lastName(call) ?? '')) return false;
  const joinsPath = pathOf(call.callee) === 'path.join';
  return lastName(call) !== 'join' || joinsPath || call.arguments.every(({ type }) => type === 'Literal');
}

/** Whether a step only reads a value to print it, so that no later step relies on what it saw. */
export function onlyFeedsLog({ event, node }: Point, scopes: Scopes): boolean {
  if (!node?.parent) return false;
  const isRead = event === 'access' ? !isWritten(node.parent) : formats(node);
  // An assignment on the way keeps the value for later.
  const user = [...ancestorsOf(node)].find(
    (each) => isStatement(each) || each.type === 'AssignmentExpression',
  );
  return isRead && user?.type === 'ExpressionStatement' && isLogging(user.expression, scopes);
}

/** Whether the step is on a variable that only this range knows, and that only the callbacks of its awaited calls share. */
export function tracksAwaitedCall({ variable }: Point, range: Range, scopes: Scopes): boolean {
  if (!variable?.identifiers.every((name) => contains(range, name.range))) return false;
  const isAwaited = (use: Node): boolean =>
    [...ancestorsOf(use)].some(
      (node) =>
        node.type === 'AwaitExpression' &&
        contains(range, node.range) &&
        enclosingFunction(node) === ownerOf(variable),
    );
  return variable.references.every(
    ({ identifier }) =>
      contains(range, identifier.range) &&
      (!captureOf(identifier, ownerOf(variable), scopes)?.escapes || isAwaited(identifier)),
  );
}
