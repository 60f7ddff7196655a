import { measure, over } from '../../engine/burden.js';
import type { Target } from '../../engine/candidate.js';
import { worthwhileLines } from '../../engine/extraction/features.js';
import type { Thresholds } from '../../smells/finding.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { contains, isFunction, rangeOf, type Node, type Range } from '../../syntax/ast.js';
import { startsParagraph } from '../../syntax/edit/trivia.js';
import { isElseIf, statementsOf } from '../../syntax/flow/jumps.js';
import { codeLines } from '../../syntax/lines.js';
import type { Source } from '../../syntax/source.js';
import { pathTo, walk } from '../../syntax/walk.js';

type Run = readonly Node[];

/** A helper that holds more of the body than this only renames the function. */
const MOST_OF_BODY = 0.8;
const FEWEST_LINES = 3;
/** Describing a run costs more in a longer function, so a longer one gets fewer. The rest is reached as it shrinks. */
const RUNS_TIMES_LINES = 100_000;
const FEWEST_RUNS = 100;
/** In a list that has paragraphs or is long, runs of more statements than this start and end where a paragraph does. */
const FREE_RUN = 5;
const LONG_LIST = 30;

function isEdge(node: Node): boolean {
  return (
    node.type !== 'EmptyStatement' &&
    node.type !== 'BlockStatement' &&
    !('directive' in node && node.directive)
  );
}

/** An expression that reads well as a call: markup, a record, or a tree of choices. */
function isWorthNaming(node: Node): boolean {
  const { parent } = node;
  const isWhole =
    parent?.type === 'ReturnStatement' ||
    (parent?.type === 'VariableDeclarator' && parent.parent.declarations.length === 1);
  if (isWhole || parent?.type === 'JSXAttribute' || parent?.type === 'TSAsExpression') return false;
  if (node.type === 'ConditionalExpression') return parent?.type !== 'ConditionalExpression';
  if (node.type === 'ArrayExpression') return parent?.type === 'ArrowFunctionExpression';
  return node.type === 'JSXElement' || node.type === 'ObjectExpression';
}

/** The run of statements, or else the expression, that covers exactly this range. */
function runAt(source: Source, range: Range): Run[] {
  const path = pathTo(source.program, range).reverse();
  const runs = path.map((node) =>
    (statementsOf(node) ?? []).filter((statement) => contains(range, statement.range)),
  );
  const covers = (nodes: Run): boolean =>
    nodes[0]?.range[0] === range[0] && nodes.at(-1)?.range[1] === range[1];
  return [...runs, path.slice(0, 1)].filter(covers).slice(0, 1);
}

class RunLister {
  private readonly complexities = new Map<Node, number>();
  private readonly mostLines: number;
  /** For a nest, the blocks that are too deep. A run helps only if it holds one. */
  private readonly deep: readonly Range[] | undefined;

  constructor(
    private readonly target: Target,
    private readonly thresholds: Thresholds,
  ) {
    const { source, holder, finding } = target;
    const isNest = finding.type === 'complex_conditional';
    this.mostLines =
      isNest || !isFunction(holder) ? Infinity : (codeLines(source, holder.body.range) - 2) * MOST_OF_BODY;
    const depth = thresholds.complex_conditional.nesting_depth;
    this.deep = isNest ? over(measure(target).blocks, depth).map(({ node }) => node.range) : undefined;
  }

  /** Those that keep to the author's paragraphs come first, should not all be described. */
  list(): Run[] {
    const { source, holder, range } = this.target;
    const runs: Run[] = [];
    walk(holder, (node) => {
      const isOwnBody = !node.parent || !isFunction(node.parent) || node === node.parent.body;
      if (!isOwnBody || (this.deep && !this.deep.some((block) => contains(node.range, block))))
        return node === holder;
      if (!this.deep || (contains(range, node.range) && node.parent !== holder))
        runs.push(...this.runsIn(statementsOf(node) ?? []));
      const isNameable = isElseIf(node) || (!this.deep && isWorthNaming(node));
      if (
        isNameable &&
        this.fits([node], true) &&
        this.isSubstantial([node], worthwhileLines(this.thresholds) + 1)
      )
        runs.push([node]);
      return true;
    });
    const most = Math.max(FEWEST_RUNS, RUNS_TIMES_LINES / codeLines(source, range));
    return runs.length <= most
      ? runs
      : runs.toSorted((a, b) => this.looseEdges(a) - this.looseEdges(b)).slice(0, most);
  }

  private looseEdges(run: Run): number {
    const siblings = statementsOf(run[0]?.parent) ?? [];
    const start = run[0] ? siblings.indexOf(run[0]) : 0;
    const edges = run.length === 1 ? [] : [start === 0 ? undefined : run[0], siblings[start + run.length]];
    return edges.filter(
      (node) => node && !startsParagraph(this.target.source, node.range[0]) && node !== siblings.at(-1),
    ).length;
  }

  private runsIn(statements: Run): Run[] {
    const { source } = this.target;
    const hasParagraphs = statements.filter((node) => startsParagraph(source, node.range[0])).length > 2;
    const isFree = !hasParagraphs && statements.length <= LONG_LIST;
    const isWanted = (run: Run): boolean =>
      (isFree || run.length <= FREE_RUN || this.looseEdges(run) <= Number(run.length <= 2 * FREE_RUN)) &&
      (this.deep?.some((block) => contains(rangeOf(run), block)) ?? this.isSubstantial(run, FEWEST_LINES));
    return statements.flatMap((_, start) => [...this.runsFrom(statements, start)].filter(isWanted));
  }

  private *runsFrom(statements: Run, start: number): Generator<Run> {
    for (let end = start; end < statements.length; end++) {
      const [run, last] = [statements.slice(start, end + 1), statements[end]];
      const isWhole = end === start || (start === 0 && end >= statements.length - 2);
      if (!last || !isEdge(run[0] ?? last)) return;
      if (last.type === 'BreakStatement' || last.type === 'ContinueStatement') return;
      if (start > 0 && !this.fits(run, isWhole)) return;
      if (isEdge(last) && !(last.type === 'ReturnStatement' && !last.argument) && this.fits(run, isWhole))
        yield run;
    }
  }

  /** One whole statement or block may be past the limits itself, since it can be split in its turn. */
  private fits(run: Run, isWhole: boolean): boolean {
    const lines = codeLines(this.target.source, rangeOf(run));
    const limits = this.thresholds.long_method;
    const complexity = run.reduce((sum, node) => sum + this.complexityOf(node), 0);
    return (
      lines <= this.mostLines && (isWhole || (lines <= limits.lines - 2 && complexity <= limits.complexity))
    );
  }

  private isSubstantial(run: Run, lines: number): boolean {
    const complexity = run.reduce((sum, node) => sum + this.complexityOf(node), 0);
    return codeLines(this.target.source, rangeOf(run)) >= lines || complexity >= FEWEST_LINES;
  }

  private complexityOf(node: Node): number {
    const complexity = this.complexities.get(node) ?? cognitiveComplexity([node]);
    this.complexities.set(node, complexity);
    return complexity;
  }
}

/** The runs of statements, and the expressions, that might make a helper. */
export function listRuns(target: Target, thresholds: Thresholds): Run[] {
  return target.only ? runAt(target.source, target.only) : new RunLister(target, thresholds).list();
}
