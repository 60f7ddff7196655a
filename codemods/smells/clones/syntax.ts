import { isFunction, type FunctionNode, type Node } from '../../syntax/ast.js';
import { nameFunction } from '../../syntax/function-name.js';
import { hashText } from './layout.js';
import { isOneOf } from '../../syntax/kinds.js';

/** The keywords and punctuation of each kind of node, where that is not one token. */
const TOKENS: Record<number, string> = {
  0: 'ChainExpression TemplateElement JSXElement JSXEmptyExpression TemplateLiteral',
  2: `ArrayExpression ArrayPattern BlockStatement BreakStatement ClassBody ConditionalExpression ContinueStatement
      JSXExpressionContainer JSXOpeningElement ObjectExpression ObjectPattern Property ReturnStatement SwitchCase
      ThrowStatement VariableDeclaration CallExpression`,
  3: `ArrowFunctionExpression CatchClause FunctionDeclaration FunctionExpression IfStatement JSXClosingElement
      NewExpression WhileStatement`,
  4: 'ForInStatement ForOfStatement',
  5: 'DoWhileStatement ForStatement SwitchStatement',
};

export interface Kind {
  readonly hash: number;
  readonly tokens: number;
}

const kinds = new Map<string, Kind>();

export function kindOf(type: string): Kind {
  let kind = kinds.get(type);
  if (!kind) {
    const count = Object.entries(TOKENS).find(([, types]) => types.split(/\s+/).includes(type))?.[0];
    // A copy is still a copy when it has been made an arrow function.
    const family = isOneOf(type, [
      'ArrowFunctionExpression',
      'FunctionDeclaration',
      'FunctionExpression',
      'TSEmptyBodyFunctionExpression',
    ])
      ? 'Function'
      : type;
    kinds.set(type, (kind = { hash: hashText(family), tokens: Number(count ?? 1) }));
  }
  return kind;
}

function isRequire(node: Node | null): boolean {
  if (node?.type === 'MemberExpression') return isRequire(node.object);
  if (node?.type !== 'CallExpression') return false;
  if (node.callee.type === 'Identifier' && node.callee.name === 'require') return true;
  return node.arguments.length === 1 && isRequire(node.arguments[0] ?? null);
}

const WITHOUT_LOGIC = new Set([
  'EmptyStatement',
  'ExportAllDeclaration',
  'ImportDeclaration',
  'TSDeclareFunction',
  'TSEnumDeclaration',
  'TSImportEqualsDeclaration',
  'TSInterfaceDeclaration',
  'TSTypeAliasDeclaration',
]);

/** Imports, lists of exports, directives and types, which are never part of a clone. */
export function isBoilerplate(node: Node): boolean {
  switch (node.type) {
    case 'ExportNamedDeclaration':
      return !node.declaration || isBoilerplate(node.declaration);
    case 'VariableDeclaration':
      return node.declarations.every(({ init }) => isRequire(init));
    case 'ExpressionStatement': {
      const { expression } = node;
      const value = expression.type === 'AssignmentExpression' ? expression.right : expression;
      return expression.type === 'Literal' || isRequire(value);
    }
    default:
      return WITHOUT_LOGIC.has(node.type);
  }
}

export function declaresFunction(node: Node | null | undefined): boolean {
  switch (node?.type) {
    case undefined:
      return false;
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return declaresFunction(node?.declaration);
    case 'VariableDeclaration':
      return node.declarations.length === 1 && declaresFunction(node.declarations[0]?.init);
    case 'ExpressionStatement':
      return node.expression.type === 'AssignmentExpression' && declaresFunction(node.expression.right);
    default:
      return node != null && isFunction(node);
  }
}

/** The name that a function has, or is given by the node that holds it. */
export function functionName(fn: FunctionNode, holder: Node): string | undefined {
  const { name } = nameFunction(fn, [holder]);
  return name.includes(' ') ? undefined : name;
}
