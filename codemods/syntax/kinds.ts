import type { TSESTree } from '@typescript-eslint/utils';

export type NodeType = `${TSESTree.Node['type']}`;

/** Whether a tag is among these. One that no node has, or that the tag's union lacks, is a compile error. */
export function isOneOf<Tag extends string>(
  tag: Tag | undefined,
  tags: readonly (`${NoInfer<Tag>}` | NodeType)[],
): boolean {
  return tags.some((each) => each === tag);
}
