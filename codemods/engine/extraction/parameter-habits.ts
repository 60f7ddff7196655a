import { isFunction, type FunctionNode, type Node } from '../../syntax/ast.js';
import { declaredName } from '../../syntax/function-name.js';
import type { Source } from '../../syntax/source.js';
import { nodesOf } from '../../syntax/walk.js';

/** A parameter of one of the file's named functions, with the names on either side of it. */
interface Use {
  readonly owner: Node;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

/** The end of a signature at which the file keeps a name, and its place among the others there. */
export interface Habit {
  readonly end: 'first' | 'last';
  readonly order: number;
}

const usesBySource = new WeakMap<Source, ReadonlyMap<string, readonly Use[]>>();

function namesOf({ params }: FunctionNode): string[] {
  return params
    .map((parameter) => (parameter.type === 'AssignmentPattern' ? parameter.left : parameter))
    .map((parameter) => (parameter.type === 'Identifier' ? parameter.name : ''));
}

function usesIn(source: Source): ReadonlyMap<string, readonly Use[]> {
  const known = usesBySource.get(source);
  if (known) return known;
  const uses = new Map<string, Use[]>();
  const isNamed = (fn: FunctionNode): boolean =>
    fn.parent.type === 'MethodDefinition' || declaredName(fn) !== undefined;
  for (const owner of nodesOf(source).filter(isFunction)) {
    const names = owner.params.length > 1 && isNamed(owner) ? namesOf(owner) : [];
    for (const [at, name] of names.entries()) {
      const others = uses.get(name) ?? [];
      others.push({ owner, before: names.slice(0, at), after: names.slice(at + 1) });
      uses.set(name, others);
    }
  }
  usesBySource.set(source, uses);
  return uses;
}

/** `req, res` lead and `results, visited` close a signature, where the file's other functions have them so. */
export function habitOf(source: Source, name: string, container: Node): Habit | undefined {
  const uses = usesIn(source).get(name) ?? [];
  const other = uses.find(({ owner }) => owner !== container);
  if (!other) return undefined;
  const agree = (side: 'before' | 'after'): boolean =>
    uses.every((use) => use[side].join() === other[side].join());
  if (agree('before') && (other.before.length === 0 || uses.length > 1))
    return { end: 'first', order: other.before.length };
  return uses.length > 1 && agree('after') ? { end: 'last', order: -other.after.length } : undefined;
}
