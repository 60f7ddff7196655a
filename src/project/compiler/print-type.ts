import type { ts } from './compiler.js';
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
