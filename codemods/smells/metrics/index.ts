import type { FunctionNode, Node } from '../../syntax/ast.js';
import { codeLines } from '../../syntax/lines.js';
import type { Source } from '../../syntax/source.js';
import { pathTo } from '../../syntax/walk.js';
import type { Thresholds } from '../descriptors.js';
import { Tally } from './tally.js';
import { legacyScoreOf } from './legacy.js';

export { conditionOf, countBooleanOperators } from './conditions.js';

export type FunctionMetrics = {
  /** As ESLint's max-lines-per-function counts, with blank lines and comments skipped. */
  readonly lines: number;
  /** Cognitive complexity, without the functions nested in this one. */
  readonly complexity: number;
  readonly cyclomatic: number;
  readonly parameters: number;
};

function tallyOf(nodes: readonly Node[], nesting: number): Tally {
  const tally = new Tally();
  tally.addAll(nodes, nesting);
  return tally;
}

/** What these nodes add to their function when they stand `nesting` levels deep. Functions among them add nothing. */
export function cognitiveComplexity(nodes: readonly Node[], nesting = 0): number {
  return tallyOf(nodes, nesting).complexity;
}

/** The deepest block among these nodes, as ESLint's max-depth counts: a lone `if` is 1. */
export function nestingDepth(nodes: readonly Node[]): number {
  return tallyOf(nodes, 0).deepest;
}

/** A method's lines start at its decorators and name, which its function node leaves out. */
export function functionLines(source: Source, fn: FunctionNode, parent: Node | undefined): number {
  const isMethod =
    parent?.type === 'MethodDefinition' ||
    (parent?.type === 'Property' && (parent.method || parent.kind !== 'init'));
  return codeLines(source, isMethod && parent.value === fn ? parent.range : fn.range);
}

export function metricsFrom(fn: FunctionNode, lines: number, tally: Tally): FunctionMetrics {
  const parameters = fn.params.filter((param) => param.type !== 'Identifier' || param.name !== 'this').length;
  return { lines, complexity: tally.complexity, cyclomatic: tally.decisions + 1, parameters };
}

function parentOf(source: Source, fn: FunctionNode): Node | undefined {
  if (fn.parent || fn.type !== 'FunctionExpression') return fn.parent;
  const path = pathTo(source.program, fn.range);
  return path[path.indexOf(fn) - 1];
}

export function measureFunction(source: Source, fn: FunctionNode): FunctionMetrics {
  const tally = new Tally();
  tally.addChildren(fn, 0);
  return metricsFrom(fn, functionLines(source, fn, parentOf(source, fn)), tally);
}

/** A function's cognitive complexity in either way of counting. */
export function measureComplexity(
  source: Source,
  fn: FunctionNode,
  counting: Thresholds['counting'],
): number {
  return (counting === 'sonar-legacy' ? legacyScoreOf(source, fn) : measureFunction(source, fn)).complexity;
}
