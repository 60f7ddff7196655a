import { isFunction, type FunctionNode, type Node, type TSESTree } from '../syntax/ast.js';
import { spanOf, type Finding, type Thresholds } from './finding.js';
import { codeLines } from '../syntax/lines.js';
import type { FunctionMetrics } from './metrics/index.js';
import type { Source } from '../syntax/source.js';
import { walk } from '../syntax/walk.js';
import { lastName } from '../syntax/function-name.js';
import { findingId } from './identity.js';
import { describeMeasures, grade } from './severity.js';

export interface MeasuredFunction {
  readonly node: FunctionNode;
  readonly name: string;
  readonly key: string;
  readonly metrics: FunctionMetrics;
}

function calledFunction({ callee }: TSESTree.CallExpression): Node {
  const isBound = callee.type === 'MemberExpression' && /^(call|apply)$/.test(lastName(callee) ?? '');
  return isBound ? callee.object : callee;
}

function firstName(node: Node): string | undefined {
  if (node.type === 'MemberExpression') return firstName(node.object);
  if (node.type === 'TaggedTemplateExpression') return firstName(node.tag);
  return node.type === 'CallExpression' ? firstName(node.callee) : lastName(node);
}

export function isSuiteCallback(parent: Node | undefined): boolean {
  if (parent?.type !== 'CallExpression') return false;
  return [firstName(parent.callee), lastName(parent.callee)].some((name) =>
    /^([fx]?describe|suite)$/.test(name ?? ''),
  );
}

/** For a function outside any other: an IIFE, the factory that is handed to one (UMD), or an AMD module. */
export function isModuleWrapper(fn: FunctionNode, ancestors: readonly Node[]): boolean {
  const call = ancestors.at(ancestors.at(-1)?.type === 'MemberExpression' ? -2 : -1);
  if (call?.type !== 'CallExpression') return false;
  const called = calledFunction(call);
  if (called === fn) return true;
  const takesFactory = isFunction(called) || (called.type === 'Identifier' && called.name === 'define');
  return takesFactory && call.arguments.some((argument) => argument === fn);
}

function onlyResult({ body }: FunctionNode): Node | null {
  if (body.type !== 'BlockStatement') return body;
  const statements = body.body.filter((statement) => !('directive' in statement && statement.directive));
  return statements.length === 1 && statements[0]?.type === 'ReturnStatement' ? statements[0].argument : null;
}

function linesInFunctions(source: Source, literal: Node): number {
  let lines = 0;
  walk(literal, (node) => {
    if (!isFunction(node) || node.body.type !== 'BlockStatement') return true;
    lines += codeLines(source, node.range);
    return false;
  });
  return lines;
}

/** An object that is mostly methods is code, not data. */
function isMarkupOrData(source: Source, node: Node | null): boolean {
  switch (node?.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSTypeAssertion':
      return isMarkupOrData(source, node.expression);
    case 'JSXElement':
    case 'JSXFragment':
    case 'TemplateLiteral':
    case 'TaggedTemplateExpression':
    case 'Literal':
      return true;
    case 'ObjectExpression':
    case 'ArrayExpression':
      return linesInFunctions(source, node) * 2 <= codeLines(source, node.range);
    default:
      return false;
  }
}

export function longMethod(
  source: Source,
  fn: MeasuredFunction,
  limits: Thresholds['long_method'],
): Finding[] {
  const { metrics } = fn;
  const lines = { metric: 'lines', value: metrics.lines, limit: limits.lines };
  const complexity = { metric: 'complexity', value: metrics.complexity, limit: limits.complexity };
  const graded = grade(lines, complexity);
  if (!graded) return [];
  if (metrics.complexity <= limits.complexity && isMarkupOrData(source, onlyResult(fn.node))) return [];
  const measures = describeMeasures(graded.worst, [
    [lines, `${metrics.lines} lines`],
    [complexity, `cognitive complexity ${metrics.complexity}`],
  ]);
  return [
    {
      id: findingId('long_method', source.path, fn.key),
      type: 'long_method',
      ...graded,
      span: spanOf(source, fn.node.range),
      others: [],
      subject: fn.name,
      description: `${fn.name} has ${measures}`,
      metrics,
    },
  ];
}
