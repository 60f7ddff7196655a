import type { Finding, Thresholds } from '../smells/finding.js';
import { conditionOf, countBooleanOperators, functionLines } from '../smells/metrics/index.js';
import { Tally } from '../smells/metrics/tally.js';
import { SUGGESTION_PERCENT } from '../smells/severity.js';
import { contains, isFunction, type Node } from '../syntax/ast.js';
import { isElseIf } from '../syntax/flow/jumps.js';
import type { Candidate, Part, Target } from './candidate.js';
import { BURDEN } from './weights.js';
import { legacyScoreOf } from '../smells/metrics/legacy.js';

/** A statement with its nesting depth, or the owner of a test with its number of operators. */
export interface Measured {
  readonly node: Node;
  readonly value: number;
}

/** The metrics of a target's holder, with the blocks and tests in its range. */
export interface Measures {
  readonly lines: number;
  readonly complexity: number;
  readonly blocks: readonly Measured[];
  readonly tests: readonly Measured[];
  /** The functions in it that add to its complexity, where the way of counting has them do so. */
  readonly nested?: readonly Measured[];
}

const measured = new WeakMap<object, Measures>();

export function measure(target: Pick<Target, 'source' | 'holder' | 'range'>): Measures {
  const known = measured.get(target);
  if (known) return known;
  const { source, holder, range } = target;
  const [blocks, tests]: [Measured[], Measured[]] = [[], []];
  const branch = (node: Node, depth: number): void => {
    if (node.range[0] < range[0] || node.range[0] >= range[1]) return;
    const test = conditionOf(node);
    if (test) tests.push({ node, value: countBooleanOperators(test) });
    if (node.type !== 'ConditionalExpression' && !isElseIf(node)) blocks.push({ node, value: depth });
  };
  const tally = new Tally({ ancestors: [], function: () => undefined, branch });
  tally.addChildren(holder, 0);
  const own = isFunction(holder)
    ? { lines: functionLines(source, holder, holder.parent), complexity: tally.complexity }
    : { lines: 0, complexity: 0 };
  const measures = { ...own, blocks, tests };
  measured.set(target, measures);
  return measures;
}

export function over(all: readonly Measured[], limit: number): Measured[] {
  return all.filter(({ value }) => value > limit);
}

export function highest(all: readonly Measured[]): number {
  return all.reduce((most, { value }) => Math.max(most, value), 0);
}

/** The limits to get under. A suggestion is within the project's already, so it is aimed lower. */
export function limitsFor({ type, worst }: Finding, thresholds: Thresholds): Thresholds {
  if (worst.value > worst.limit || (type !== 'long_method' && type !== 'complex_conditional'))
    return thresholds;
  const limit =
    type === 'long_method' ? Math.ceil((SUGGESTION_PERCENT * worst.limit) / 100) - 1 : worst.value - 1;
  return { ...thresholds, [type]: { ...thresholds[type], [worst.metric]: limit } };
}

function isMovedBy({ features, ranges }: Candidate, node: Node): boolean {
  return features.parts.length > 0 && ranges.some((range) => contains(range, node.range));
}

function levelsRemoved(candidate: Candidate, { node, value }: Measured): number {
  const { features } = candidate;
  if (features.unnests) return contains(features.unnests.range, node.range) ? features.unnests.levels : 0;
  return isMovedBy(candidate, node) ? value : 0;
}

function operatorsLeft({ features }: Candidate, { node, value }: Measured): number {
  const test = (conditionOf(node) ?? node).range;
  if (features.shortens) return contains(features.shortens.range, test) ? features.shortens.operators : value;
  return value;
}

/** What the holder is expected to measure once a candidate is taken. */
export function predict(
  { lines, complexity, blocks, tests, nested }: Measures,
  candidate: Candidate,
): Measures {
  const moved = nested
    ?.filter(({ node }) => isMovedBy(candidate, node))
    .reduce((sum, { value }) => sum + value, 0);
  return {
    nested,
    lines: lines - candidate.features.lines,
    complexity: Math.max(0, complexity - candidate.features.complexity - (moved ?? 0)),
    blocks: blocks.map((block) => ({
      node: block.node,
      value: block.value - levelsRemoved(candidate, block),
    })),
    tests: tests.map((test) => ({ node: test.node, value: operatorsLeft(candidate, test) })),
  };
}

function curve(value: number, limit: number, atLimit: number, pastLimit: number): number {
  const share = value / Math.max(1, limit);
  return share <= 1 ? atLimit * share ** 2 : atLimit + pastLimit * (share - 1);
}

type Size = Pick<Part, 'lines' | 'complexity'>;

/** What one smell weighs, and when it is gone. */
export class Goal {
  constructor(
    readonly smell: 'long_method' | 'complex_conditional',
    readonly limits: Thresholds,
    /** How many times as much it weighs to be past a limit. A higher one pays for dearer steps. */
    private readonly urgency = 1,
  ) {}

  /** As `measure`, in the project's way of counting. */
  measure(target: Pick<Target, 'source' | 'holder' | 'range'>): Measures {
    const isLegacy = this.limits.counting === 'sonar-legacy';
    return isLegacy
      ? { ...measure(target), ...legacyScoreOf(target.source, target.holder) }
      : measure(target);
  }

  /** How many of the limits on length and complexity a function breaks. */
  overruns({ lines, complexity }: Size): number {
    const limits = this.limits.long_method;
    return Number(lines > limits.lines) + Number(complexity > limits.complexity);
  }

  /** The smell's metrics that are over their limits. */
  excess(measures: Measures): Map<string, number> {
    const { lines, complexity, blocks, tests } = measures;
    const values: Record<string, number> = {
      lines,
      complexity,
      nesting_depth: highest(blocks),
      boolean_operators: highest(tests),
    };
    const limits = Object.entries(this.limits[this.smell]);
    return new Map(
      limits.flatMap(([name, limit]) => ((values[name] ?? 0) > limit ? [[name, values[name] ?? 0]] : [])),
    );
  }

  isMetBy(measures: Measures): boolean {
    return this.excess(measures).size === 0;
  }

  /** Only the blocks and tests that weigh anything. */
  relevant({ lines, complexity, blocks, tests }: Measures): Measures {
    const { nesting_depth: depth, boolean_operators: operators } = this.limits.complex_conditional;
    return { lines, complexity, blocks: over(blocks, depth), tests: over(tests, operators) };
  }

  sizeBurden(size: Size): number {
    const fixed = BURDEN.branch * size.complexity + this.urgency * BURDEN.brokenLimit * this.overruns(size);
    if (this.smell !== 'long_method') return fixed;
    const { lines, complexity } = this.limits.long_method;
    return (
      fixed +
      curve(size.lines, lines, BURDEN.lines, this.urgency * BURDEN.linesPastLimit) +
      curve(size.complexity, complexity, BURDEN.complexity, this.urgency * BURDEN.complexityPastLimit)
    );
  }

  burden(measures: Measures): number {
    const { nesting_depth: depth, boolean_operators: operators } = this.limits.complex_conditional;
    const sum = (all: readonly Measured[], weigh: (value: number) => number): number =>
      all.reduce((total, { value }) => total + weigh(value), 0);
    const { blocks, tests } = this.relevant(measures);
    const nest =
      (blocks.length > 0 ? BURDEN.deepNest + BURDEN.deepestLevel * (highest(blocks) - depth) : 0) +
      sum(blocks, (value) => BURDEN.blockLevel * (value - depth)) +
      sum(tests, (value) => BURDEN.longCondition + BURDEN.operator * (value - operators));
    return (
      this.sizeBurden(measures) +
      nest * (this.smell === 'long_method' ? BURDEN.nestShareOfLongMethod : this.urgency)
    );
  }
}
