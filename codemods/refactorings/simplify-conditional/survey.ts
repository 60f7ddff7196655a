import {
  contains,
  isFunction,
  overlaps,
  type FunctionNode,
  type Node,
  type Range,
} from '../../syntax/ast.js';
import type { Thresholds } from '../../smells/finding.js';
import { conditionOf, countBooleanOperators, functionLines } from '../../smells/metrics/index.js';
import { Tally } from '../../smells/metrics/tally.js';
import { scopesOf } from '../../syntax/scopes.js';
import { lastName } from '../../syntax/function-name.js';
import type { Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { isElseIf } from './arms.js';
import type { Relief } from './step.js';

/** The code that a fix answers for: what has become of the nest, and the helpers made from it. */
export interface Territory {
  /** Where the function that held the nest starts. Undefined for top-level code. */
  readonly holder: number | undefined;
  readonly zones: readonly Range[];
  readonly helpers: readonly string[];
}

/** A statement with its nesting depth, or the owner of a test with its number of operators. */
export interface Measured {
  readonly node: Node;
  readonly value: number;
}

export interface Survey {
  /** The function that held the nest, and the helpers. */
  readonly holders: readonly Node[];
  readonly blocks: readonly Measured[];
  readonly tests: readonly Measured[];
  readonly complexity: number;
  /** How many limits on length and complexity the holders break. */
  readonly overruns: number;
}

export type Limits = Thresholds['complex_conditional'];

function nameOf(fn: FunctionNode): string | undefined {
  const { parent } = fn;
  return fn.id?.name ?? lastName('key' in parent ? parent.key : 'id' in parent ? parent.id : undefined);
}

function holdersOf(source: Source, { holder, zones, helpers }: Territory): Node[] {
  // For the parent links.
  scopesOf(source);
  const holders: Node[] = holder === undefined ? [source.program] : [];
  walk(source.program, (node) => {
    if (node !== source.program && !zones.some((zone) => overlaps(node.range, zone))) return false;
    if (isFunction(node) && (node.range[0] === holder || helpers.includes(nameOf(node) ?? '')))
      holders.push(node);
    return true;
  });
  return holders;
}

export function surveyOf(source: Source, territory: Territory, { long_method: most }: Thresholds): Survey {
  const survey = {
    holders: holdersOf(source, territory),
    blocks: [] as Measured[],
    tests: [] as Measured[],
    complexity: 0,
    overruns: 0,
  };
  const branch = (node: Node, depth: number): void => {
    if (!territory.zones.some(([start, end]) => start <= node.range[0] && node.range[0] < end)) return;
    const test = conditionOf(node);
    if (test) survey.tests.push({ node, value: countBooleanOperators(test) });
    if (node.type !== 'ConditionalExpression' && !isElseIf(node)) survey.blocks.push({ node, value: depth });
  };
  for (const holder of survey.holders) {
    const tally = new Tally({ ancestors: [], function: () => undefined, string: () => undefined, branch });
    tally.addChildren(holder, 0);
    survey.complexity += tally.complexity;
    if (!isFunction(holder)) continue;
    survey.overruns +=
      Number(tally.complexity > most.complexity) +
      Number(functionLines(source, holder, holder.parent) > most.lines);
  }
  return survey;
}

export function over(measured: readonly Measured[], limit: number): Measured[] {
  return measured.filter(({ value }) => value > limit);
}

export function highest(measured: readonly Measured[]): number {
  return measured.reduce((most, { value }) => Math.max(most, value), 0);
}

/** A guess at what the remaining steps will cost, after one with this `relief`. Zero only when nothing is left. */
export function workLeft({ blocks, tests }: Survey, limits: Limits, relief?: Relief): number {
  const depths = blocks.map(({ node, value }) => ({
    node,
    value: value - (relief && 'range' in relief && contains(relief.range, node.range) ? relief.levels : 0),
  }));
  const deep = over(depths, limits.nesting_depth);
  const operators = tests.map(({ node, value }) =>
    relief && 'test' in relief && relief.test === conditionOf(node) ? relief.operators : value,
  );
  const tangles = operators.filter((count) => count > limits.boolean_operators);
  const levels = deep.length === 0 ? 0 : highest(deep) - limits.nesting_depth - 0.3;
  const spread = deep.reduce((sum, { value }) => sum + 0.3 * (value - limits.nesting_depth), 0);
  return (
    levels + spread + tangles.reduce((sum, count) => sum + 1.2 + 0.2 * (count - limits.boolean_operators), 0)
  );
}
