import { contains, type Node } from '../syntax/ast.js';
import { spanOf, type Finding, type Thresholds } from './finding.js';
import { conditionOf, countBooleanOperators } from './metrics/index.js';
import { textOf, type Source } from '../syntax/source.js';
import { distinctKey, findingId } from './identity.js';
import { describeMeasures, grade } from './severity.js';

/** An outermost nesting statement, or a conditional expression outside any. */
export interface Nest {
  readonly node: Node;
  depth: number;
  operators: number;
  /** The condition with the most operators. */
  condition: Node | undefined;
}

/** Takes a function's branches in the order of the walk, and groups them into `nests`. */
export function recordBranch(nests: Nest[], node: Node, depth: number): void {
  let nest = nests.at(-1);
  if (!nest || nest.depth === 0 || !contains(nest.node.range, node.range)) {
    nests.push((nest = { node, depth, operators: 0, condition: undefined }));
  }
  nest.depth = Math.max(nest.depth, depth);
  const condition = conditionOf(node);
  const operators = condition ? countBooleanOperators(condition) : 0;
  if (operators > nest.operators || !nest.condition) Object.assign(nest, { operators, condition });
}

function headOf(node: Node): Node | undefined {
  if (node.type === 'SwitchStatement') return node.discriminant;
  if (node.type === 'ForInStatement' || node.type === 'ForOfStatement') return node.right;
  return conditionOf(node);
}

/** The kind of statement and how its head begins: kept when the nest grows, and when its neighbours go. */
function signatureOf(source: Source, node: Node): string {
  let head = headOf(node);
  while (head?.type === 'LogicalExpression') head = head.left;
  const words = head ? textOf(source, head).match(/[\p{L}\d_$]+/gu) : null;
  return `${node.type} ${words?.slice(0, 6).join(' ') ?? ''}`;
}

export function complexConditionals(
  source: Source,
  holder: { readonly name: string; readonly key: string; readonly nests: readonly Nest[] },
  limits: Thresholds['complex_conditional'],
): Finding[] {
  const seen = new Map<string, number>();
  return holder.nests.flatMap((nest): Finding[] => {
    const depth = { metric: 'nesting_depth', value: nest.depth, limit: limits.nesting_depth };
    const operators = { metric: 'boolean_operators', value: nest.operators, limit: limits.boolean_operators };
    const graded = grade(depth, operators);
    if (!graded) return [];
    const measures = describeMeasures(graded.worst, [
      [depth, `blocks nested ${nest.depth} deep`],
      [operators, `a condition with ${nest.operators} boolean operators`],
    ]);
    const key = `${holder.key} ${distinctKey(seen, signatureOf(source, nest.node))}`;
    const length = nest.condition ? textOf(source, nest.condition).replace(/\s+/g, ' ').length : 0;
    return [
      {
        id: findingId('complex_conditional', source.path, key),
        type: 'complex_conditional',
        ...graded,
        span: spanOf(source, nest.node.range),
        others: [],
        subject: holder.name,
        description: `${holder.name} has ${measures}`,
        metrics: {
          nesting_depth: nest.depth,
          boolean_operators: nest.operators,
          boolean_expression_length: length,
        },
      },
    ];
  });
}
