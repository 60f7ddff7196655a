import { isFunction, type Node, type TSESTree } from '../ast.js';
import { isWritten, pathOf } from '../paths.js';
import type { Scopes, Variable } from '../scopes.js';
import { ancestorsOf } from '../walk.js';
import { localFunctionOf, soleResultOf } from './local-calls.js';

// Streams, observables and iterators have methods of the same names as an array's, which run their callback later.
// So a callback counts as eager only where the code shows what it is called on.

const ITERATES = /^(forEach|map|flatMap|filter|reduce|reduceRight|some|every|find|findLast|findIndex|sort)$/;
const KEEPS_COLLECTION = /^(map|flatMap|filter|slice|concat|sort)$/;
const ARRAY_MAKERS =
  /^(Object\.(keys|values|entries|getOwnProperty(Names|Symbols))|Array\.from|Reflect\.ownKeys)$/;
const ONLY_ON_ARRAYS = /^(length|indexOf|includes|join|slice|splice|unshift)$/;
const MAX_ALIASES = 4;

function memberName(node: Node): string {
  return node.type === 'MemberExpression' && !node.computed ? node.property.name : '';
}

/** Whether a call is of a built-in that gives a new array, whatever it is given. */
export function makesArray({ callee, arguments: [first] }: TSESTree.CallExpression): boolean {
  if (callee.type !== 'MemberExpression') return false;
  const [{ object }, method] = [callee, memberName(callee)];
  if (method === 'split') return first?.type === 'Literal';
  return object.type === 'Identifier' && ARRAY_MAKERS.test(`${object.name}.${method}`);
}

function isCollectionType(node: Node | undefined): boolean {
  if (node?.type === 'TSTypeOperator') return node.operator === 'readonly';
  if (node?.type !== 'TSTypeReference') return node?.type === 'TSArrayType';
  return node.typeName.type === 'Identifier' && /^(Readonly)?(Array|Map|Set)$/.test(node.typeName.name);
}

function holdsCollection(
  { identifiers: [name], references }: Variable,
  scopes: Scopes,
  depth: number,
): boolean {
  if (isCollectionType(name?.typeAnnotation?.typeAnnotation) || name?.parent.type === 'RestElement')
    return true;
  if (references.some((reference) => reference.isWrite() && !reference.init)) return false;
  const isUsedAsArray = references.some(({ identifier }) =>
    ONLY_ON_ARRAYS.test(memberName(identifier.parent)),
  );
  return (
    isUsedAsArray ||
    (name?.parent.type === 'VariableDeclarator' && isCollection(name.parent.init, scopes, depth + 1))
  );
}

/** `order.items`, where the code also says `order.items.length` or assigns it an array, and never anything else. */
function isMemberUsedAsArray(node: Node, scopes: Scopes, depth: number): boolean {
  const keys: string[] = [];
  let root = node;
  for (; root.type === 'MemberExpression'; root = root.object) keys.unshift(memberName(root));
  const references = keys.includes('') ? [] : (scopes.variableOf(root)?.references ?? []);
  const uses = references.flatMap(({ identifier }) => {
    const path = [...ancestorsOf(identifier)].slice(0, keys.length);
    return keys.every((key, at) => path[at] && memberName(path[at]) === key) ? path.slice(-1) : [];
  });
  const writes = uses.filter(isWritten);
  const getsArray = ({ parent }: Node): boolean =>
    parent?.type === 'AssignmentExpression' &&
    parent.operator === '=' &&
    depth < MAX_ALIASES &&
    isCollection(parent.right, scopes, depth + 1);
  return (
    references.every((use) => use.init || !use.isWrite()) &&
    writes.every(getsArray) &&
    (writes.length > 0 || uses.some(({ parent }) => parent && ONLY_ON_ARRAYS.test(memberName(parent))))
  );
}

/** `this.items`, where the class declares it as one. */
function isCollectionField(node: TSESTree.MemberExpression): boolean {
  const binder = [...ancestorsOf(node)].find(
    (each) => each.type === 'ClassBody' || (isFunction(each) && each.type !== 'ArrowFunctionExpression'),
  );
  const member = binder?.parent;
  if (member?.type !== 'MethodDefinition' || node.computed) return false;
  return member.parent.body.some(
    (field) =>
      field.type === 'PropertyDefinition' &&
      !field.computed &&
      field.static === member.static &&
      field.key.type === node.property.type &&
      pathOf(field.key) === pathOf(node.property) &&
      isCollectionType(field.typeAnnotation?.typeAnnotation),
  );
}

/** The elements that a selector matches, or the paths that jscodeshift finds. */
function isQuery({ callee, arguments: [first] }: TSESTree.CallExpression): boolean {
  const method = memberName(callee);
  const takesNodeType = first !== undefined && /^(j|jscodeshift)\.[A-Z]\w+$/.test(pathOf(first) ?? '');
  return method === 'querySelectorAll' || (method === 'find' && takesNodeType);
}

function givesCollection(callee: Node, scopes: Scopes, depth: number): boolean {
  const fn = depth < MAX_ALIASES ? localFunctionOf(callee, scopes) : undefined;
  return (
    isCollectionType(fn?.returnType?.typeAnnotation) || isCollection(soleResultOf(fn), scopes, depth + 1)
  );
}

function isCollection(node: Node | null, scopes: Scopes, depth = 0): boolean {
  switch (node?.type) {
    case 'Identifier': {
      const variable = scopes.variableOf(node);
      return variable !== undefined && depth < MAX_ALIASES && holdsCollection(variable, scopes, depth);
    }
    case 'MemberExpression':
      return node.object.type === 'ThisExpression'
        ? isCollectionField(node)
        : isMemberUsedAsArray(node, scopes, depth);
    case 'NewExpression':
      return node.callee.type === 'Identifier' && /^(Array|Map|Set)$/.test(node.callee.name);
    case 'CallExpression': {
      const { callee } = node;
      const keeps = callee.type === 'MemberExpression' && KEEPS_COLLECTION.test(memberName(callee));
      if (keeps) return isCollection(callee.object, scopes, depth);
      return makesArray(node) || isQuery(node) || givesCollection(callee, scopes, depth);
    }
    case 'TSAsExpression':
      return isCollectionType(node.typeAnnotation);
    default:
      return node?.type === 'ArrayExpression';
  }
}

function takesEagerCallback(
  { callee, arguments: [first, second] }: TSESTree.CallExpression,
  fn: Node,
  scopes: Scopes,
): boolean {
  if (callee.type !== 'MemberExpression') return callee === fn;
  if (/^replace(All)?$/.test(memberName(callee)))
    return second === fn && first?.type === 'Literal' && 'regex' in first;
  return first === fn && ITERATES.test(memberName(callee)) && isCollection(callee.object, scopes);
}

/** A callback that has run for the last time when the call that takes it returns. */
export function runsAtOnce(fn: Node, scopes: Scopes): boolean {
  if (!isFunction(fn) || fn.async || fn.generator || fn.id) return false;
  return fn.parent.type === 'CallExpression' && takesEagerCallback(fn.parent, fn, scopes);
}
