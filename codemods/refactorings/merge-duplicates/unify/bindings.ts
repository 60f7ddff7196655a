import { contains, type Node } from '../../../syntax/ast.js';
import { scopesOf, type Variable } from '../../../syntax/scopes.js';
import { agree, allOf, at, type Copy, type Each } from '../copy.js';
import type { ModuleGraph } from '../../../syntax/modules/graph.js';

/** What the helper can reach from the place where it will stand. */
export interface Outlook {
  readonly graph: ModuleGraph;
  /** Whether these names, one from each copy, all mean one thing that the helper can name itself. */
  sees(identifiers: Each<Node>, variables: readonly (Variable | undefined)[]): boolean;
  /** Whether a variable is one that extraction hands to the helper. */
  isLocal(variable: Variable): boolean;
  /** Whether the helper is a method of the class that holds every copy. */
  readonly sharesThis: boolean;
  /** Properties that differ are read by a callback, and not by their key. */
  readonly defersKeys?: boolean;
  /** False when the copies stand in different files. */
  readonly sharesFile: boolean;
  /** Whether a path relative to each copy's file names the same thing from the helper's. */
  readonly sharesFolder: boolean;
}

export function isDeclaredIn({ range }: { range: Copy['range'] }, variable: Variable): boolean {
  const isImplicit = variable.identifiers.length === 0 && contains(range, variable.scope.block.range);
  return isImplicit || variable.identifiers.some((identifier) => contains(range, identifier.range));
}

/** Which variable of each copy answers to which of the others. Their names play no part. */
export class Bindings {
  readonly slots: Each<Variable>[] = [];
  private readonly indexes: Each<Map<Variable, number>>;

  constructor(
    private readonly copies: Each<Copy>,
    private readonly outlook: Outlook,
  ) {
    this.indexes = [new Map(), ...copies.slice(1).map(() => new Map<Variable, number>())];
  }

  slotOf(copy: number, variable: Variable): Each<Variable> | undefined {
    return this.slots[at(this.indexes, copy).get(variable) ?? -1];
  }

  /** True if the identifiers can all be written as the first one is. */
  unite(identifiers: Each<Node>): boolean {
    const { copies, outlook } = this;
    const found = identifiers.map((node, index) => scopesOf(at(copies, index).source).variableOf(node));
    const inside = found.map((variable, index) => !!variable && isDeclaredIn(at(copies, index), variable));
    if (!inside.includes(true) && outlook.sees(identifiers, found)) return true;
    const variables = allOf(found);
    if (!variables || !variables.every((variable, index) => inside[index] || outlook.isLocal(variable)))
      return false;
    return agree(inside) && this.bind(variables);
  }

  private bind(variables: Each<Variable>): boolean {
    const known = variables.map((variable, index) => at(this.indexes, index).get(variable));
    if (!agree(known)) return false;
    if (known[0] !== undefined) return true;
    variables.forEach((variable, index) => at(this.indexes, index).set(variable, this.slots.length));
    this.slots.push(variables);
    return true;
  }

  /** Forgets the slots from this one on. */
  truncate(length: number): void {
    for (const slot of this.slots.splice(length)) {
      slot.forEach((variable, index) => at(this.indexes, index).delete(variable));
    }
  }
}
