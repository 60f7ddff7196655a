import { contains, type Node, type Range } from '../../syntax/ast.js';
import type { Jump } from '../../syntax/flow/jumps.js';
import type { Scope, Variable } from '../../syntax/scopes.js';
import { isVisibleAt, type Home } from './home.js';
import type { ExtractionReason } from './refusals.js';
import type { Site } from './variables.js';
import type { Source } from '../../syntax/source.js';
import type { Traits } from './traits.js';

/** Code that might move, before anything is known of its helper. */
export interface Outline extends Site {
  readonly source: Source;
  /** Sibling statements, or one expression. */
  readonly nodes: readonly Node[];
  /** The text that moves, without the comments around it. */
  readonly textRange: Range;
  readonly traits: Traits;
  readonly finishingJumps: readonly Jump[];
  readonly leavingJumps: readonly Jump[];
}

/** The names in some code that a helper could not see, or that the code around it would lose. */
export interface Mentions {
  readonly values: Variable[];
  readonly types: Variable[];
}

const JSX_FACTORIES = ['React', 'h', 'jsx', 'createElement'];

export function referencedIn(
  { scopes: { references }, range }: Site,
  holes: readonly Range[],
): Set<Variable> {
  let [low, high] = [0, references.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((references[middle]?.identifier.range[0] ?? 0) < range[0]) low = middle + 1;
    else high = middle;
  }
  const found = new Set<Variable>();
  for (
    let reference = references[low];
    reference && reference.identifier.range[0] < range[1];
    reference = references[++low]
  ) {
    const { identifier, resolved } = reference;
    if (resolved && !holes.some((hole) => contains(hole, identifier.range))) found.add(resolved);
  }
  return found;
}

/** The scopes that reach into the code from around it, as far as those of its own function. */
function scopesAround({ scopes, first }: Outline): Scope[] {
  const around: Scope[] = [];
  const innermost = scopes.scopeAround(first);
  for (let scope: Scope | null = innermost; scope; scope = scope.upper) {
    around.push(scope);
    if (scope === innermost.variableScope) break;
  }
  return around;
}

/** The variable that `name` means where the code stands. */
export function lookUp(site: Pick<Outline, 'scopes' | 'first'>, name: string): Variable | undefined {
  for (let scope: Scope | null = site.scopes.scopeAround(site.first); scope; scope = scope.upper) {
    const variable = scope.set.get(name);
    if (variable) return variable;
  }
  return undefined;
}

/** The variables that markup may be compiled to calls of, though it does not name them. */
export function jsxFactoriesFor(site: Pick<Outline, 'scopes' | 'first' | 'traits'>): Variable[] {
  return site.traits.markup.length > 0 ? JSX_FACTORIES.flatMap((name) => lookUp(site, name) ?? []) : [];
}

/** Whether markup that moves to `home` would leave behind such a variable, which nothing in `range` names. */
export function losesJsxFactory(
  site: Pick<Outline, 'scopes' | 'first' | 'traits' | 'range'>,
  home: Home,
): boolean {
  const isNamed = ({ identifiers, references }: Variable): boolean =>
    [...identifiers, ...references.map(({ identifier }) => identifier)].some(({ range }) =>
      contains(site.range, range),
    );
  return jsxFactoriesFor(site).some((factory) => !isVisibleAt(home, factory) && !isNamed(factory));
}

export function isValue({ defs }: Variable): boolean {
  return defs.length === 0 || defs.some(({ type }) => type !== 'Type');
}

/** A class or enum of the function's own, named as a type on the other side of the cut. */
function splitsLocalType(variable: Variable, range: Range): boolean {
  const isInside = variable.identifiers.some((name) => contains(range, name.range));
  const crossing = variable.references.filter(
    ({ identifier }) => contains(range, identifier.range) !== isInside,
  );
  if (variable.defs.some(({ type }) => type === 'TSEnumName')) return crossing.length > 0;
  return (
    (isInside || isValue(variable)) &&
    crossing.some((reference) => reference.isTypeReference && !reference.isValueReference)
  );
}

export function mentionsOf(site: Outline, home: Home, holes: readonly Range[]): Mentions | ExtractionReason {
  const { range } = site;
  const isDeclaredHere = (variable: Variable): boolean =>
    variable.identifiers.some((name) => contains(range, name.range));
  const declared = scopesAround(site).flatMap((scope) => scope.variables.filter(isDeclaredHere));
  if (declared.some((variable) => isVisibleAt(home, variable))) return 'module-level';
  const isForeign = (variable: Variable): boolean =>
    !contains(range, variable.scope.block.range) && !isVisibleAt(home, variable);
  const variables = [...new Set([...[...referencedIn(site, holes)].filter(isForeign), ...declared])];
  if (variables.some((variable) => splitsLocalType(variable, range))) return 'local-type';
  if (jsxFactoriesFor(site).some((factory) => isForeign(factory) && !variables.includes(factory)))
    return 'dynamic-scope';
  return {
    values: variables.filter(isValue),
    types: variables.filter((variable) => !isValue(variable) && !isDeclaredHere(variable)),
  };
}
