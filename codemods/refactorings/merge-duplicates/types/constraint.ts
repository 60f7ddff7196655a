import type { Node } from '../../../syntax/ast.js';
import { lastName } from '../../../syntax/function-name.js';
import { walk } from '../../../syntax/walk.js';
import { inline } from '../../../syntax/edit/layout.js';
import { styleOf } from '../../../syntax/edit/style.js';
import type { TypeSource } from '../../../engine/extraction/type-source.js';
import type { Merger } from '../helpers.js';

const MAX_MEMBERS = 5;

/** The object that a node reads properties of, and for each its name and the node that has its type. */
function readsOf(node: Node): { object: Node; members: (readonly [Node, Node])[] } | undefined {
  if (node.type === 'MemberExpression' && !node.computed)
    return { object: node.object, members: [[node.property, node]] };
  if (node.type !== 'ObjectPattern') return undefined;
  const members = node.properties.flatMap((each) =>
    each.type === 'Property' ? [[each.key, each.value] as const] : [],
  );
  return { object: node.parent.type === 'VariableDeclarator' ? (node.parent.init ?? node) : node, members };
}

function member(name: string, type: string): string {
  const defined = type.replace(/ \| undefined$/, '');
  return defined === type ? `${name}: ${type}` : `${name}?: ${defined}`;
}

/** An object type with just what the helper uses of `type`: '' for nothing, undefined if it cannot be written. */
export function structureOf(
  type: string,
  { copies: [copy], parameters }: Merger,
  types: TypeSource,
): string | undefined {
  const replaced = new Map(
    [...parameters.keys()].flatMap((hole) => hole.places.map(([node]) => [node, hole] as const)),
  );
  const found = new Map<string, string | undefined>();
  const visit = (node: Node): boolean => {
    const reads = replaced.has(node) ? undefined : readsOf(node);
    if (!reads || types.at(reads.object, copy.range[0])?.replace(/ \| (null|undefined)/g, '') !== type)
      return !replaced.has(node);
    for (const [key, value] of reads.members) {
      const names = replaced.get(key)?.values ?? [lastName(key) ?? ''];
      for (const name of names.filter((each) => !found.has(each)))
        found.set(name, types.at(value, copy.range[0]));
    }
    return true;
  };
  for (const node of copy.nodes) walk(node, visit);
  const items = [...found].flatMap(([name, each]) => (each ? [member(name, each)] : []));
  if (items.length < found.size || items.length > MAX_MEMBERS) return undefined;
  return items.length === 0
    ? ''
    : inline(styleOf(copy.source), { open: '{', items, close: '}', separator: ';' });
}
