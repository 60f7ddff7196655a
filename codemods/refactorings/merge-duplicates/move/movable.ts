import { isFunction, type Node } from '../../../syntax/ast.js';
import { isOneOf } from '../../../syntax/kinds.js';
import type { Variable } from '../../../syntax/scopes.js';
import { lastName } from '../../../syntax/function-name.js';
import { isConstant } from '../../../engine/region/values.js';
import { isCallee, isWritten } from '../../../syntax/paths.js';

const READING_METHOD =
  /^(has|get|includes|indexOf|test|exec|join|some|every|map|filter|find|hasOwnProperty)$/;
const READING_FUNCTION = /^(hasOwn|keys|values|entries|replace|replaceAll|match|split|search)$/;
const TAKES_CALLBACK = /^(map|flatMap|filter|find|findIndex|some|every|forEach|reduce|sort|then|replace)$/;

/** A pattern without state, or an array, object or set of constants. */
function isTable(node: Node): boolean {
  if (node.type === 'Literal') return 'regex' in node && !/[gy]/.test(node.regex.flags);
  if (node.type === 'ArrayExpression')
    return node.elements.every((element) => element !== null && isConstant(element));
  if (node.type === 'NewExpression')
    return lastName(node.callee) === 'Set' && node.arguments.length === 1 && node.arguments.every(isTable);
  return (
    node.type === 'ObjectExpression' &&
    node.properties.every((each) => each.type === 'Property' && !each.computed && isConstant(each.value))
  );
}

function onlyReads(use: Node): boolean {
  const { parent } = use;
  if (parent?.type === 'MemberExpression' && parent.object === use) {
    return isCallee(parent) ? READING_METHOD.test(lastName(parent) ?? '') : !isWritten(parent);
  }
  if (parent?.type === 'CallExpression') return READING_FUNCTION.test(lastName(parent) ?? '');
  return (
    isOneOf(parent?.type, ['ForInStatement', 'ForOfStatement', 'SpreadElement', 'TSTypeQuery']) ||
    (parent?.type === 'BinaryExpression' && parent.operator === 'in')
  );
}

/** As `map` and `then` do, which have no other use for it. */
export function callsItsArgument(call: Node): boolean {
  return TAKES_CALLBACK.test(lastName(call) ?? '');
}

/** Uses that cannot tell one function from an equal one. */
function onlyCalls(use: Node): boolean {
  const { parent } = use;
  if (parent?.type === 'CallExpression') return parent.callee === use || callsItsArgument(parent);
  const holder = parent?.type === 'Property' ? parent.parent.parent : parent;
  const isExported =
    holder?.type === 'AssignmentExpression' &&
    [holder.left, 'object' in holder.left ? holder.left.object : undefined].some(
      (node) => lastName(node) === 'exports',
    );
  const isWholeExport = isExported && holder === parent && lastName(holder.left) === 'exports';
  return (
    (isExported && !isWholeExport) ||
    isOneOf(parent?.type, [
      'ExportAllDeclaration',
      'ExportDefaultDeclaration',
      'ExportNamedDeclaration',
      'ExportSpecifier',
      'JSXClosingElement',
      'JSXOpeningElement',
      'TSTypeQuery',
    ])
  );
}

/** The top-level declaration of a variable, if two files could share one in place of each having its own. */
export function movableDeclaration(variable: Variable): Node | undefined {
  const [definition, ...others] = variable.defs;
  const node = definition?.node;
  const declaration = node?.type === 'VariableDeclarator' ? node.parent : node;
  const holder = declaration?.parent?.type === 'ExportNamedDeclaration' ? declaration.parent : declaration;
  if (!node || others.length > 0 || holder?.parent?.type !== 'Program') return undefined;
  const uses = variable.references.filter((use) => !use.init);
  if (uses.some((use) => use.isWrite())) return undefined;
  if (isOneOf(node.type, ['TSInterfaceDeclaration', 'TSTypeAliasDeclaration'])) return declaration;
  const isSole =
    node.type === 'VariableDeclarator' &&
    node.id.type === 'Identifier' &&
    node.parent.declarations.length === 1;
  const value = isSole ? node.init : node;
  const all = (test: (use: Node) => boolean): boolean => uses.every(({ identifier }) => test(identifier));
  if (!value) return undefined;
  if (isFunction(value)) return all(onlyCalls) ? declaration : undefined;
  return isConstant(value) || (isTable(value) && holder === declaration && all(onlyReads))
    ? declaration
    : undefined;
}
