import type { Node, Range } from '../../syntax/ast.js';
import { withComments } from '../../syntax/edit/trivia.js';
import { codeLines } from '../../syntax/lines.js';
import type { Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { declaredBy, isWithin, referencesIn, usesOf } from './captures.js';
import type { InReach } from './in-reach.js';

/** A statement at the top of a function. */
export interface Member {
  readonly node: Node;
  readonly declares: readonly Variable[];
  readonly uses: ReadonlySet<Variable>;
}

/** A parameter of the new function. */
export interface Input {
  readonly name: string;
  /** What the call passes: a variable, or a property of the props. */
  readonly argument: string;
  readonly variable: Variable;
  /** What stands for it in the cluster. */
  readonly uses: readonly Node[];
}

/** Statements from here and there that become one hook or factory, proved safe. */
export interface ClusterPlan<T extends Member = Member> extends InReach {
  readonly kind: 'plan';
  readonly cluster: readonly T[];
  /** The member whose place the call takes. */
  readonly place: T;
  readonly inputs: readonly Input[];
  readonly outputs: readonly Variable[];
  readonly types: readonly Variable[];
}

export function memberOf(source: Source, node: Node): Member {
  const declares = declaredBy(source, node);
  const named = referencesIn(source, node.range).flatMap(({ resolved }) => resolved ?? []);
  return { node, declares, uses: new Set(named.filter((variable) => !declares.includes(variable))) };
}

export function inputOf([variable, uses]: readonly [Variable, readonly Node[]]): Input {
  return { name: variable.name, argument: variable.name, variable, uses };
}

export function usesAny({ uses }: Member, variables: readonly Variable[]): boolean {
  return variables.some((variable) => uses.has(variable));
}

export function linesIn(source: Source, cluster: readonly Member[]): number {
  return cluster.reduce((sum, { node }) => sum + codeLines(source, node.range), 0);
}

export function spanOf(cluster: readonly Member[]): Range {
  return [cluster[0]?.node.range[0] ?? 0, cluster.at(-1)?.node.range[1] ?? 0];
}

export function outputsOf(cluster: readonly Member[]): Variable[] {
  const ranges = cluster.map(({ node }) => node.range);
  return cluster
    .flatMap(({ declares }) => declares)
    .filter((variable) => usesOf(variable).some((use) => !isWithin(ranges, use)));
}

/** Adds from `all`, in their order, for as long as one fits. */
export function grown<T>(
  all: readonly T[],
  start: readonly T[],
  fits: (member: T, cluster: readonly T[]) => boolean,
): T[] {
  const cluster = [...start];
  for (;;) {
    const next = all.find((member) => !cluster.includes(member) && fits(member, cluster));
    if (!next) return all.filter((member) => cluster.includes(member));
    cluster.push(next);
  }
}

export function distinct<T extends readonly Member[]>(clusters: readonly T[]): T[] {
  const keyOf = (cluster: T): string => cluster.map(({ node }) => node.range[0]).join();
  return [...new Map(clusters.map((cluster) => [keyOf(cluster), cluster])).values()];
}

/** All that leaves the holder, beginning with the place of the call. */
export function rangesOf(source: Source, { cluster, place, lifted }: ClusterPlan): [Range, ...Range[]] {
  const others = [
    ...cluster.filter((member) => member !== place).map(({ node }) => node),
    ...lifted.values(),
  ];
  return [withComments(source, place.node.range), ...others.map(({ range }) => withComments(source, range))];
}
