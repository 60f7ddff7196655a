import { isFunction, type Node, type TSESTree } from '../../../syntax/ast.js';
import { applyEdits, type Edit } from '../../../syntax/edit/edits.js';
import { isParseFailure, parseOnce } from '../../../syntax/parse.js';
import type { Source } from '../../../syntax/source.js';
import { nodesOf, walk } from '../../../syntax/walk.js';

/** A helper, parsed on its own. */
export interface Draft {
  readonly source: Source;
  readonly body: TSESTree.BlockStatement;
  /** The nodes of the body, without those of the functions in it. */
  readonly nodes: readonly Node[];
}

/** `text` holds one function, and nothing else with a body. */
export function parseDraft(path: string, text: string): Draft | undefined {
  const source = parseOnce(path, text);
  if (isParseFailure(source)) return undefined;
  const body = nodesOf(source).find(isFunction)?.body;
  if (body?.type !== 'BlockStatement') return undefined;
  const nodes: Node[] = [];
  walk(body, (node) => !isFunction(node) && nodes.push(node));
  return { source, body, nodes };
}

export function redrafted({ source }: Draft, edits: readonly Edit[]): Draft | undefined {
  return parseDraft(source.path, applyEdits(source.text, edits));
}
