import type { Api, ts } from './compiler.js';
import type { Place } from './specifiers.js';

/** The compiler was stopped in mid-work, so its program must not be used again. */
export class TypeTooLarge extends Error {}

/** What the compiler puts in place of the parts of a type that it leaves out. */
export const CUT_OFF = /\.\.\.(?![\w$[{(])/;

/** Far more than a readable type has. A recursive conditional type would take all the memory there is. */
const MOST_NODES = 3000;

/** `typeToString`, whose own limit does not hold for conditional types. Throws `TypeTooLarge`. */
export function printType(
  { checker, node }: Pick<Place, 'checker'> & Partial<Place>,
  type: ts.Type,
  flags: ts.TypeFormatFlags,
): string {
  let nodes = 0;
  const token: ts.CancellationToken = {
    isCancellationRequested: () => nodes > MOST_NODES,
    throwIfCancellationRequested: () => {
      if (++nodes > MOST_NODES) throw new TypeTooLarge();
    },
  };
  return checker.runWithCancellationToken(token, () => checker.typeToString(type, node, flags));
}

/** A printed type with its unions and members sorted: the compiler's order depends on what it has met before. */
export function canonicalType(api: Api, text: string): string {
  const file = api.createSourceFile('type.ts', `type T = ${text}`, api.ScriptTarget.Latest);
  const spell = (node: ts.Node): string => {
    const parts: string[] = [];
    api.forEachChild(node, (child) => void parts.push(spell(child)));
    if (parts.length === 0) return node.getText(file);
    const isUnordered = api.isUnionTypeNode(node) || api.isTypeLiteralNode(node);
    const operator = api.isTypeOperatorNode(node) ? node.operator : '';
    return `${node.kind}:${operator}(${(isUnordered ? parts.sort() : parts).join()})`;
  };
  return spell(file);
}
