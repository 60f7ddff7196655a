import { isFunction, type Node } from '../../syntax/ast.js';
import { isElseIf, statementsOf } from '../../syntax/flow/jumps.js';
import { codeLines } from '../../syntax/lines.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import type { Thresholds } from '../../smells/finding.js';
import { walk } from '../../syntax/walk.js';
import { startsParagraph } from '../../syntax/edit/trivia.js';
import type { Target } from './move.js';

type Limits = Thresholds['long_method'];

/** A helper that holds more of the body than this only renames the function. */
const MAX_SHARE = 0.8;
const MIN_LINES = 3;
/** Describing a run costs more in a longer function, so a longer one gets fewer. The rest is reached as its front shrinks. */
const RUNS_TIMES_LINES = 150_000;
const MIN_RUNS = 100;
/** In a long list, runs of more statements than this must start and end where a paragraph does. */
const FREE_RUN = 6;
const LONG_LIST = 30;

/** From this many lines a helper is worth having, which depends on how short the project likes its functions. */
export function worthwhileLines(limits: Limits): number {
  return Math.min(7, Math.max(MIN_LINES, Math.round(limits.lines / 7)));
}

function isEdge(node: Node): boolean {
  return (
    node.type !== 'EmptyStatement' &&
    node.type !== 'BlockStatement' &&
    !('directive' in node && node.directive)
  );
}

function* runsFrom(
  statements: readonly Node[],
  start: number,
  fits: (run: readonly Node[]) => boolean,
): Generator<Node[]> {
  for (let end = start; end < statements.length; end++) {
    const run = statements.slice(start, end + 1);
    const last = statements[end];
    if (!last || last.type === 'BreakStatement' || last.type === 'ContinueStatement' || !fits(run)) return;
    if (isEdge(last) && !(last.type === 'ReturnStatement' && !last.argument)) yield run;
  }
}

/** An expression that reads well as a call: markup, a record, or a tree of choices. */
function isWorthNaming(node: Node): boolean {
  const { parent } = node;
  const isWhole =
    parent?.type === 'ReturnStatement' ||
    (parent?.type === 'VariableDeclarator' && parent.parent.declarations.length === 1);
  if (isWhole || parent?.type === 'JSXAttribute' || parent?.type === 'TSAsExpression') return false;
  if (node.type === 'ConditionalExpression') return parent?.type !== 'ConditionalExpression';
  return node.type === 'JSXElement' || node.type === 'ObjectExpression';
}

/** The runs of statements, and the expressions, that would make a helper within the limits. */
export function listRuns({ source, fn }: Target, limits: Limits): (readonly Node[])[] {
  const linesOf = (run: readonly Node[]): number =>
    codeLines(source, [run[0]?.range[0] ?? 0, run.at(-1)?.range[1] ?? 0]);
  const complexities = new Map<Node, number>();
  const complexityOf = (node: Node): number =>
    complexities.get(node) ?? complexities.set(node, cognitiveComplexity([node])).get(node) ?? 0;
  const maxLines = Math.min(limits.lines - 2, (codeLines(source, fn.body.range) - 2) * MAX_SHARE);
  const fits = (run: readonly Node[]): boolean =>
    linesOf(run) <= maxLines && run.reduce((sum, node) => sum + complexityOf(node), 0) <= limits.complexity;
  const isSubstantial = (run: readonly Node[], least: number): boolean =>
    linesOf(run) >= least || cognitiveComplexity(run) >= 3;
  const isParagraphs = (run: readonly Node[], next: Node | undefined): boolean =>
    [run[0], next].every((node) => !node || startsParagraph(source, node.range[0]));
  const maxRuns = Math.max(MIN_RUNS, RUNS_TIMES_LINES / codeLines(source, fn.range));
  const runs: (readonly Node[])[] = [];
  walk(fn.body, (node) => {
    const statements = statementsOf(node) ?? [];
    statements.forEach((statement, start) => {
      if (!isEdge(statement) || runs.length > maxRuns) return;
      const isWanted = (run: readonly Node[]): boolean =>
        statements.length <= LONG_LIST ||
        run.length <= FREE_RUN ||
        isParagraphs(run, statements[start + run.length]);
      runs.push(
        ...[...runsFrom(statements, start, fits)].filter(
          (run) => isWanted(run) && isSubstantial(run, MIN_LINES),
        ),
      );
    });
    if (
      (isWorthNaming(node) || isElseIf(node)) &&
      fits([node]) &&
      isSubstantial([node], worthwhileLines(limits) + 1)
    )
      runs.push([node]);
    return runs.length <= maxRuns && !(node.parent && isFunction(node.parent) && node !== node.parent.body);
  });
  return runs;
}
