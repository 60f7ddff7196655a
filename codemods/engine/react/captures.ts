import { contains, isFunction, type Node, type Range } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { lastName } from '../../syntax/function-name.js';
import { activationOf, captureOf, ownerOf, sharingLoop } from '../../syntax/flow/closures.js';
import { scopesOf, type Reference, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { setOf } from '../naming/vocabulary.js';
import { isVisibleAt, type Home } from '../region/home.js';
import { lookUp, losesJsxFactory } from '../region/mentions.js';
import { traitsOf } from '../region/traits.js';
import { endOfWrite } from '../region/variables.js';

/** Those that Node.js lacks, and that an author might also call an inner function. */
const BROWSER_GLOBALS = setOf(`
  alert blur close confirm event find focus history length location name open origin parent print prompt screen scroll
  scrollBy scrollTo self status stop top`);

/** What some code names from around it that could not be seen from its new home. */
export interface Captures {
  /** In the order of their declarations, each with the names that stand for it in the code. */
  readonly values: ReadonlyMap<Variable, readonly Node[]>;
  readonly types: readonly Variable[];
}

export function isWithin(ranges: readonly Range[], { range }: { readonly range: Range }): boolean {
  return ranges.some((outer) => contains(outer, range));
}

export function referencesIn(source: Source, [start, end]: Range): Reference[] {
  const { references } = scopesOf(source);
  const indexAt = (offset: number): number => {
    let [low, high] = [0, references.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((references[middle]?.identifier.range[0] ?? offset) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return references.slice(indexAt(start), indexAt(end));
}

/** The names of all that the code declares or refers to. */
export function variableNamesIn(source: Source, ranges: readonly Range[]): string[] {
  const declared = scopesOf(source)
    .manager.scopes.flatMap(({ variables }) => variables)
    .filter(({ identifiers }) => identifiers.some((name) => isWithin(ranges, name)));
  const used = ranges.flatMap((range) => referencesIn(source, range)).map(({ identifier }) => identifier);
  return [...declared, ...used].map(({ name }) => name);
}

/** The variables that a statement declares for the statements beside it. */
export function declaredBy(source: Source, statement: Node): Variable[] {
  const declared = scopesOf(source).manager.getDeclaredVariables(statement);
  return declared.filter(({ scope }) => scope.block !== statement);
}

/** Every use of a variable but the one that gives it its first value. */
export function usesOf({ references }: Variable): Node[] {
  return references.filter(({ init }) => !init).map(({ identifier }) => identifier);
}

export function isReassigned({ references }: Variable): boolean {
  return references.some((reference) => reference.isWrite() && !reference.init);
}

/** Whether a declaration at the top of the file could have this name, and neither hide nor be hidden by another. */
export function isUnbound(source: Source, name: string, own?: Variable): boolean {
  const { manager, references } = scopesOf(source);
  return (
    !(name in globalThis) &&
    !BROWSER_GLOBALS.has(name) &&
    manager.scopes.every((scope) => (scope.set.get(name) ?? own) === own) &&
    references.every(({ identifier, resolved }) => identifier.name !== name || (own && resolved === own))
  );
}

/** Gives a use of a variable another name, also where it is a shorthand property. */
export function renamed(use: Node, name: string): Edit {
  const isShorthand = use.parent?.type === 'Property' && use.parent.shorthand;
  return { range: use.range, text: isShorthand ? `${lastName(use)}: ${name}` : name };
}

/** `left` are parts of the `ranges` that stay behind. */
export function capturesOf(
  source: Source,
  home: Home,
  ranges: readonly Range[],
  left: readonly Range[] = [],
): Captures {
  const values = new Map<Variable, Node[]>();
  const types = new Set<Variable>();
  for (const reference of ranges.flatMap((range) => referencesIn(source, range))) {
    const { resolved: variable, identifier } = reference;
    if (!variable || isWithin(left, identifier) || isVisibleAt(home, variable)) continue;
    if (isWithin(ranges, variable.identifiers[0] ?? variable.scope.block)) continue;
    if (!reference.isValueReference || !variable.isValueVariable) types.add(variable);
    else values.set(variable, [...(values.get(variable) ?? []), identifier]);
  }
  const declaredAt = ([variable]: [Variable, Node[]]): number => variable.identifiers[0]?.range[0] ?? 0;
  return { values: new Map([...values].sort((a, b) => declaredAt(a) - declaredAt(b))), types: [...types] };
}

/** Whether the variable can be named at `place`, and by then holds the value that it will keep. */
export function isSettledAt(source: Source, variable: Variable, place: Node): boolean {
  const scopes = scopesOf(source);
  const [definition, other] = variable.defs;
  if (!definition || other || lookUp({ scopes, first: place }, variable.name) !== variable) return false;
  if (!['Variable', 'Parameter', 'FunctionName', 'CatchClause'].includes(definition.type)) return false;
  // What takes the place of a function runs there, and not when the function did.
  const closure = captureOf(isFunction(place) ? place.parent : place, ownerOf(variable), scopes)?.closure;
  const from = closure
    ? activationOf(closure, variable, scopes)
    : (sharingLoop(place, variable) ?? place.range)[0];
  if (definition.type === 'Variable' && definition.node.range[1] > from) return false;
  // Solid's compiler assigns such a variable, from `ref={element}`.
  if (definition.type === 'Variable' && !variable.references.some((use) => use.isWrite())) return false;
  return variable.references
    .filter((reference) => reference.isWrite() && !reference.init)
    .every(
      (write) =>
        write.from.variableScope === variable.scope.variableScope && endOfWrite(write.identifier) <= from,
    );
}

/** Whether its markup is compiled to calls of a variable, such as a plugin's `React`, that `home` cannot see. */
export function leavesJsxFactory(source: Source, home: Home, node: Node): boolean {
  return losesJsxFactory(
    { scopes: scopesOf(source), first: node, range: node.range, traits: traitsOf([node]) },
    home,
  );
}
