import type { Node, TSESTree } from '../../syntax/ast.js';
import { containerOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { textOf, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { hazardOf } from '../../engine/region/hazards.js';

/** Calls whose arguments bundlers, test runners, module loaders and translation tools read without running them. */
const READ_BY_TOOLS =
  /^(require\.\w+|import\.meta\.\w+|(jest|vi)\.\w*([mM]ock|Actual)|define|_{1,2}|\$?t|i18n(ext)?\.t|\w*gettext|URL|(Shared)?Worker)$/;
const BUILD_FLAG = /^(process\.env|import\.meta\.env)\b/;
const EXPORTS = /^(module\.)?exports$/;

/** Where the compiler wants a literal, or where the code runs before the top of the file has. */
const LITERAL_ONLY =
  /^(TSEnumMember|TSInterfaceDeclaration|TSTypeAliasDeclaration|TSTypeAnnotation|ImportAttribute)$/;

function isReadByTools(source: Source, literal: Node): boolean {
  const { parent } = literal;
  switch (parent?.type) {
    case 'CallExpression':
    case 'NewExpression':
      return (
        READ_BY_TOOLS.test(textOf(source, parent.callee)) ||
        parent.arguments.some((value) => EXPORTS.test(textOf(source, value)))
      );
    case 'BinaryExpression':
      return [parent.left, parent.right].some((side) => BUILD_FLAG.test(textOf(source, side)));
    case 'MemberExpression':
      return [BUILD_FLAG, EXPORTS].some((pattern) => pattern.test(textOf(source, parent.object)));
    default:
      return false;
  }
}

function isHoistedMock(source: Source, node: Node): boolean {
  return node.type === 'CallExpression' && /^(jest|vi)\.(mock|hoisted)$/.test(textOf(source, node.callee));
}

/** Frameworks read `export const config = { … }` and the like from the text of a module. */
function isExportedSetting(node: Node): boolean {
  return (
    node.type === 'VariableDeclarator' &&
    node.parent.parent.type === 'ExportNamedDeclaration' &&
    lastName(node.id) === 'config'
  );
}

function isAmbient(node: Node): boolean {
  return LITERAL_ONLY.test(node.type) || ('declare' in node && node.declare === true);
}

/** The literal with the `as const` that only a literal may have. */
function withConstAssertion(literal: Node): Node {
  const { parent } = literal;
  const isAssertion = parent?.type === 'TSAsExpression' || parent?.type === 'TSTypeAssertion';
  const type = isAssertion ? parent.typeAnnotation : undefined;
  return isAssertion && type?.type === 'TSTypeReference' && lastName(type.typeName) === 'const'
    ? parent
    : literal;
}

/** The top-level `const NAME = 'text'` whose value the literal is. */
export function definitionOf(literal: Node): TSESTree.VariableDeclarator | undefined {
  const { parent } = withConstAssertion(literal);
  if (parent?.type !== 'VariableDeclarator' || parent.id.type !== 'Identifier') return undefined;
  const isTop =
    parent.parent.parent.type === 'Program' || parent.parent.parent.type === 'ExportNamedDeclaration';
  return isTop && (parent.parent.kind === 'const' || /^[A-Z\d_]+$/.test(parent.id.name)) ? parent : undefined;
}

/** Whether a name may take this literal's place without anything, program or tool, noticing. */
export function isReplaceable(source: Source, literal: Node): boolean {
  const isFixed = (node: Node): boolean =>
    isAmbient(node) || isHoistedMock(source, node) || isExportedSetting(node);
  if (isReadByTools(source, literal) || definitionOf(literal) || [...ancestorsOf(literal)].some(isFixed))
    return false;
  // `as const` cannot follow a name, and without it the type would widen.
  return withConstAssertion(literal) === literal && hazardOf(source, containerOf(literal)) === undefined;
}
