import type { Node, TSESTree } from '../../syntax/ast.js';
import { containerOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { isOneOf, type NodeType } from '../../syntax/kinds.js';
import { pinAgainstReplacing } from '../../syntax/pinned/index.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { isScopeDynamic } from '../../engine/region/hazards.js';

/** Where the compiler wants a literal, or where the code runs before the top of the file has. */
const LITERAL_ONLY: readonly NodeType[] = [
  'ImportAttribute',
  'TSEnumMember',
  'TSInterfaceDeclaration',
  'TSTypeAliasDeclaration',
  'TSTypeAnnotation',
];

function isAmbient(node: Node): boolean {
  return isOneOf(node.type, LITERAL_ONLY) || ('declare' in node && node.declare === true);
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
  if (
    pinAgainstReplacing(source, literal.range) ||
    definitionOf(literal) ||
    [...ancestorsOf(literal)].some(isAmbient)
  )
    return false;
  // `as const` cannot follow a name, and without it the type would widen.
  return withConstAssertion(literal) === literal && !isScopeDynamic(source, containerOf(literal));
}
