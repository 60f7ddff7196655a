import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { isContainer, type Container } from '../../syntax/flow/jumps.js';
import { scopesOf, type Scopes } from '../../syntax/scopes.js';
import { lastName } from '../../syntax/function-name.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import type { ExtractionReason } from './refusals.js';

/** Calls that send a function's text to a browser, a worker or a database. */
const SHIPS_SOURCE =
  /^(String|evaluate\w*|\$\$?eval|execute(Async)?(Script)?|addInitScript|waitForFunction|mapReduce|serialize\w*|workerize|greenlet|useWorker)$/;

const hazards = new WeakMap<Container, ExtractionReason | null>();

function isTurnedIntoText(node: Node): boolean {
  const { parent } = node;
  switch (parent?.type) {
    case 'MemberExpression':
      return parent.object === node && lastName(parent) === 'toString';
    case 'TemplateLiteral':
      return parent.parent.type !== 'TaggedTemplateExpression';
    case 'BinaryExpression':
    case 'AssignmentExpression':
      return parent.operator.startsWith('+');
    case 'CallExpression': {
      const { callee } = parent;
      const viaCall = callee.type === 'MemberExpression' && lastName(callee.object) === 'toString';
      return callee !== node && (viaCall || SHIPS_SOURCE.test(lastName(callee) ?? ''));
    }
    case 'Property':
      return lastName(parent.key) === 'func';
    case 'ArrayExpression':
      return parent.parent.type === 'MemberExpression' && lastName(parent.parent) === 'join';
    default:
      return false;
  }
}

function isSerialised(fn: Node, source: Source): boolean {
  const scopes = scopesOf(source);
  if (isFunction(fn) && fn.body.type === 'BlockStatement') {
    if (fn.body.body.some((node) => 'directive' in node && node.directive === 'worklet')) return true;
  }
  const holder = fn.type === 'FunctionDeclaration' || fn.type === 'ClassDeclaration' ? fn : fn.parent;
  const id = holder && 'id' in holder ? holder.id : undefined;
  const uses = id ? (scopes.variableOf(id)?.references ?? []) : [];
  const member = holder && 'key' in holder ? lastName(holder.key) : undefined;
  if (member && source.text.includes(`.${member}.toString()`)) return true;
  return [fn, ...uses.map(({ identifier }) => identifier)].some(isTurnedIntoText);
}

function hasDynamicScope(container: Container, scopes: Scopes): boolean {
  let found = false;
  walk(container, (node) => {
    const isEval =
      node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'eval';
    // Outside strict mode, such a function is also assigned to a hidden `var`.
    const isBlockFunction =
      node.type === 'FunctionDeclaration' &&
      !isContainer(node.parent) &&
      !isFunction(node.parent.parent ?? node);
    found ||= isEval || node.type === 'WithStatement' || (isBlockFunction && leaksFromBlock(node, scopes));
    return !found;
  });
  return found || [...ancestorsOf(container)].some((node) => node.type === 'WithStatement');
}

function leaksFromBlock(fn: Node & { id: { name: string } | null }, scopes: Scopes): boolean {
  const scope = scopes.scopeAround(fn);
  if (scope.isStrict || !fn.parent || fn.parent.type.startsWith('Export')) return false;
  const owner = scope.variableScope.block.range;
  return scopes.references.some(
    ({ identifier }) =>
      identifier.name === fn.id?.name &&
      contains(owner, identifier.range) &&
      !contains(scope.block.range, identifier.range),
  );
}

/** Why nothing at all may move out of this function. */
export function hazardOf(source: Source, container: Container): ExtractionReason | undefined {
  let hazard = hazards.get(container);
  if (hazard === undefined) {
    const holders = [container, ...ancestorsOf(container)].filter(
      (node) => isFunction(node) || node.type.startsWith('Class'),
    );
    const outermost = holders.findLast(isFunction) ?? container;
    hazard = holders.some((node) => isSerialised(node, source)) ? 'serialised' : null;
    if (hasDynamicScope(outermost, scopesOf(source))) hazard = 'dynamic-scope';
    hazards.set(container, hazard);
  }
  return hazard ?? undefined;
}
