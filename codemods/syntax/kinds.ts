import type { TSESTree } from '@typescript-eslint/utils';

export type NodeType = `${TSESTree.Node['type']}`;

const CASTS = ['TSAsExpression', 'TSNonNullExpression', 'TSSatisfiesExpression', 'TSTypeAssertion'] as const;

/** Whether a tag is among these. One that no node has, or that the tag's union lacks, is a compile error. */
export function isOneOf<Tag extends string>(
  tag: Tag | undefined,
  tags: readonly (`${NoInfer<Tag>}` | NodeType)[],
): boolean {
  return tags.some((each) => each === tag);
}

// ESTree names a type of node after its family, so these hold for syntax that is added later too.

/** A statement or a declaration. */
export function isStatement({ type }: TSESTree.Node): boolean {
  return type.endsWith('Statement') || type.endsWith('Declaration');
}

/** An import, an export, or a part of one. */
export function isModuleSyntax({ type }: TSESTree.Node): boolean {
  return type.startsWith('Import') || type.startsWith('Export');
}

/** TypeScript's own syntax, but for the casts, which hold a value. */
export function isTypeSyntax({ type }: TSESTree.Node): boolean {
  return type.startsWith('TS') && !isOneOf(type, CASTS);
}
