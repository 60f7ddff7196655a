import { isRefusal, type Refusal, type Snapshot } from '../../engine/contract.js';
import { describeRegion, extractFunction, type Region } from '../../engine/extraction/index.js';
import { isConstant } from '../../engine/region/values.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { applyEdits, insertAt } from '../../syntax/edit/edits.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { isFunction, overlaps, rangeOf, type Node, type Range } from '../../syntax/ast.js';
import { startsParagraph, withoutGuardSemicolon } from '../../syntax/edit/trivia.js';
import { isElseIf, isJump, nextSibling, statementsOf } from '../../syntax/flow/jumps.js';
import { codeLines, lineAt, lineStart } from '../../syntax/lines.js';
import { lastName } from '../../syntax/function-name.js';
import { isHookName } from '../../syntax/pinned/index.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';

/** The first and the last line, counted from 1. */
export type Lines = readonly [number, number];

/** Sibling statements, or one expression. */
export type Run = readonly [Node, ...Node[]];

/** Lines that can move into a function, for someone else to choose and name. */
export interface ListedRegion {
  readonly lines: Lines;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly complexity: number;
  /** Its name must then be a hook's. */
  readonly callsHooks: boolean;
}

const MAX_REGIONS = 20;
const MAX_DEPTH = 3;
const MIN_LINES = 3;
/** A function that holds more of the code than this only renames it. */
const MAX_SHARE = 0.85;
/** A region may be longer than a function should be, since others can be cut from it in turn. */
const MAX_LIMITS = 2;
/** Longer runs are listed only where they are whole paragraphs. */
const FREE_RUN = 3;
/** Describing a run costs a pass over its function. */
const MAX_RUNS_DESCRIBED = 300;
/** What a region is worth to a reader, in lines. */
const WORTH = { input: -2, output: -2, encodedExit: -10, staysInside: -12, furtherParagraph: -5 };
/** The share that a region gains by being a unit of the author's. */
const BONUS = { paragraph: 0.3, wholeBlock: 0.3, wholeStatement: 0.2 };
/** Past this, more lines or more branches make no better helper. */
const ENOUGH = { lines: 20, complexity: 10 };
/** Two cuts that share this much of their lines are the same idea. */
const ALIKE = 0.8;
/** Expressions that read as well as a call, and mean the same there. */
const EXPRESSIONS = new Set([
  'ConditionalExpression',
  'LogicalExpression',
  'ObjectExpression',
  'ArrayExpression',
  'JSXElement',
]);
const PLAIN_SHAPES = new Set(['plain', 'tail', 'expression']);

export function rangeOfRun(run: Run): Range {
  return [run[0].range[0], (run.at(-1) ?? run[0]).range[1]];
}

export function linesOfRange(source: Source, range: Range): Lines {
  const [start, end] = withoutGuardSemicolon(source, range);
  return [lineAt(source, start), lineAt(source, end - 1)];
}

export function lastLineOf(source: Source): number {
  return lineAt(source, source.text.replace(/\r?\n$/, '').length);
}

export function rangeOfLines(source: Source, [first, last]: Lines): Range {
  return [lineStart(source, first), lineStart(source, last + 1)];
}

/** The statements of a list that could be part of a function's body. */
export function movableStatements(source: Source, node: Node, range: Range): Node[] {
  return (statementsOf(node) ?? []).filter(
    (statement) =>
      overlaps(withoutGuardSemicolon(source, statement.range), range) &&
      statement.type !== 'EmptyStatement' &&
      !('directive' in statement && statement.directive),
  );
}

/** An `else if`, or an expression of several lines. */
export function standsAlone(source: Source, node: Node): boolean {
  const { parent } = node;
  const isDependencyList =
    node.type === 'ArrayExpression' &&
    parent?.type === 'CallExpression' &&
    isHookName(lastName(parent) ?? '');
  const isExpression = EXPRESSIONS.has(node.type) && parent?.type !== 'TSAsExpression' && !isDependencyList;
  return isElseIf(node) || (isExpression && codeLines(source, node.range) > 1);
}

/** Of a block by itself, as after `case`, what is inside moves, and its `break` stays. */
function withoutBraces(run: Run): Run | undefined {
  if (run.length > 1 || run[0].type !== 'BlockStatement') return run;
  const { body } = run[0];
  const [first, ...rest] = body.at(-1)?.type === 'BreakStatement' ? body.slice(0, -1) : body;
  return first && [first, ...rest];
}

/** The statements or the expression that start and end on these lines of code; the outermost, if several do. */
export function runOnLines(source: Source, lines: Lines): Run | undefined {
  const range = rangeOfLines(source, lines);
  const fits = (run: Run): boolean => linesOfRange(source, rangeOfRun(run)).join() === lines.join();
  let found: Run | undefined;
  scopesOf(source);
  walk(source.program, (node) => {
    if (found || !overlaps(node.range, range)) return false;
    const [first, ...rest] = standsAlone(source, node) ? [node] : movableStatements(source, node, range);
    if (first && fits([first, ...rest])) found = [first, ...rest];
    return true;
  });
  return found && withoutBraces(found);
}

function operandsOf(node: Node, operator: string): Node[] {
  return node.type === 'LogicalExpression' && node.operator === operator
    ? [...operandsOf(node.left, operator), node.right]
    : [node];
}

/** Where the lines hold some operands of a chain, `a && b && c` becomes `a && (b && c)`, which means the same. */
export function groupOperands(source: Source, lines: Lines): Source {
  if (runOnLines(source, lines)) return source;
  const range = rangeOfLines(source, lines);
  let grouped: Source | undefined;
  walk(source.program, (node) => {
    if (grouped || !overlaps(node.range, range)) return false;
    if (node.type !== 'LogicalExpression') return true;
    const operands = operandsOf(node, node.operator).filter((operand) => overlaps(operand.range, range));
    const [first, last] = [operands[0], operands.at(-1)];
    if (first && last && first !== last) grouped = withBrackets(source, node.operator, operands, lines);
    return true;
  });
  return grouped ?? source;
}

/** Undefined unless the brackets hold just these operands: one that has brackets of its own would pair with them. */
function withBrackets(
  source: Source,
  operator: string,
  operands: readonly Node[],
  lines: Lines,
): Source | undefined {
  const [start, end] = rangeOf(operands);
  const between = operands
    .slice(1)
    .map(({ range }, index) => source.text.slice(operands[index]?.range[1], range[0]));
  if (between.some((text) => text.trim() !== operator)) return undefined;
  const grouped = parseSource(
    source.path,
    applyEdits(source.text, [insertAt(start, '('), insertAt(end, ')')]),
  );
  return !isParseFailure(grouped) && runOnLines(grouped, lines) ? grouped : undefined;
}

function isParagraph(source: Source, run: Run): boolean {
  const [first] = run;
  const next = nextSibling(run.at(-1) ?? first);
  const opens = statementsOf(first.parent)?.[0] === first || startsParagraph(source, first.range[0]);
  return opens && (!next || next.type === 'BreakStatement' || startsParagraph(source, next.range[0]));
}

function runsOfList(source: Source, statements: readonly Node[], maxLines: number): Run[] {
  return statements.flatMap((first, start) => {
    const runs: Run[] = [];
    for (let end = start; end < statements.length && statements[end]?.type !== 'BreakStatement'; end++) {
      const run: Run = [first, ...statements.slice(start + 1, end + 1)];
      if (codeLines(source, rangeOfRun(run)) > maxLines) break;
      if (run.length <= FREE_RUN || isParagraph(source, run) || isWholeBlock(run)) runs.push(run);
    }
    return runs;
  });
}

/** `let count = 0;` is no step. */
function setsUpVariables(node: Node): boolean {
  return (
    node.type === 'VariableDeclaration' && node.declarations.every(({ init }) => !init || isConstant(init))
  );
}

/** Those in the author's own units come first. */
function runsWithin(source: Source, range: Range, maxLines: number): Run[] {
  const runs: Run[] = [];
  scopesOf(source);
  walk(source.program, (node) => {
    if (!overlaps(node.range, range)) return false;
    const isInside = ({ range: own }: Node): boolean => range[0] <= own[0] && own[1] <= range[1];
    runs.push(...runsOfList(source, movableStatements(source, node, range).filter(isInside), maxLines));
    const isWhole = node.parent?.type === 'ReturnStatement' || node.parent?.type === node.type;
    if (isInside(node) && !isWhole && standsAlone(source, node) && node.type !== 'JSXElement')
      runs.push([node]);
    return true;
  });
  const sizeOf = (run: Run): number => codeLines(source, rangeOfRun(run));
  const rankOf = (run: Run): number => (run.length === 1 || isParagraph(source, run) ? 0 : 1);
  return runs
    .filter((run) => sizeOf(run) >= MIN_LINES && sizeOf(run) <= maxLines && !isFunction(run[0]))
    .filter((run) => run.length === 1 || !run.every(setsUpVariables))
    .sort((a, b) => rankOf(a) - rankOf(b) || sizeOf(b) - sizeOf(a));
}

function isWholeBlock(run: Run): boolean {
  const statements = statementsOf(run[0].parent) ?? [];
  return statements[0] === run[0] && statements.slice(run.length).every(isJump);
}

export function areAlike(a: Lines, b: Lines): boolean {
  const shared = Math.min(a[1], b[1]) - Math.max(a[0], b[0]) + 1;
  return shared >= ALIKE * (Math.max(a[1], b[1]) - Math.min(a[0], b[0]) + 1);
}

function worthOf(region: Region, run: Run): number {
  const { source, inputs, outputs, shape, home } = region;
  const paragraphs = run.slice(1).filter(({ range }) => startsParagraph(source, range[0])).length;
  const size =
    Math.min(ENOUGH.lines, codeLines(source, region.range)) +
    Math.min(ENOUGH.complexity, cognitiveComplexity(run));
  const bonus =
    (isParagraph(source, run) ? BONUS.paragraph : 0) +
    (isWholeBlock(run) ? BONUS.wholeBlock : 0) +
    (run.length === 1 ? BONUS.wholeStatement : 0);
  return (
    size * (1 + bonus) +
    WORTH.input * inputs.length +
    WORTH.output * outputs.length +
    (isWholeBlock(run) ? 0 : WORTH.furtherParagraph * paragraphs) +
    (PLAIN_SHAPES.has(shape.kind) ? 0 : WORTH.encodedExit) +
    (home.kind === 'closure' ? WORTH.staysInside : 0)
  );
}

/** Why the function's signature cannot be written. The compiler's verdict on all of it waits until it is chosen. */
export function whyNotRendered(region: Region, snapshot: Snapshot): Refusal | undefined {
  const name = region.traits.hooks.length > 0 ? 'useChosenRegion' : 'chosenRegion';
  const extraction = extractFunction(region, snapshot, { name, checkTypes: false });
  return isRefusal(extraction) ? extraction : undefined;
}

export function canRender(region: Region, snapshot: Snapshot): boolean {
  return !whyNotRendered(region, snapshot);
}

/** So that a short list still covers all the code, only a few of its regions may share a line. */
function addsTo(regions: readonly Region[], { source, range }: Region): boolean {
  const rivals = regions.filter((other) => overlaps(other.range, range)).map((other) => other.range);
  const depthAt = (offset: number): number =>
    rivals.filter(([start, end]) => start <= offset && offset < end).length;
  return (
    [range, ...rivals].every(([start]) => depthAt(Math.max(start, range[0])) < MAX_DEPTH) &&
    !rivals.some((rival) => areAlike(linesOfRange(source, rival), linesOfRange(source, range)))
  );
}

function listed(region: Region): ListedRegion {
  return {
    lines: linesOfRange(region.source, region.range),
    inputs: region.inputs.map(({ name }) => name),
    outputs: region.outputs.map(({ name }) => name),
    complexity: cognitiveComplexity(region.nodes),
    callsHooks: region.traits.hooks.length > 0,
  };
}

/** The regions in `range` that are most worth a function of their own, in the order of the text. */
export function listRegions(
  source: Source,
  range: Range,
  isFunctionBody: boolean,
  snapshot: Snapshot,
): ListedRegion[] {
  const size = codeLines(source, range) * (isFunctionBody ? MAX_SHARE : 1);
  const maxLines = Math.min(size, MAX_LIMITS * snapshot.thresholds.long_method.lines);
  const worth = new Map<Region, number>();
  for (const run of runsWithin(source, range, maxLines).slice(0, MAX_RUNS_DESCRIBED)) {
    // Lines are all that a choice holds, so they must lead back to this very code.
    const isFound = runOnLines(source, linesOfRange(source, rangeOfRun(run)))?.[0] === run[0];
    const region = isFound ? describeRegion(source, run) : undefined;
    if (region && !isRefusal(region)) worth.set(region, worthOf(region, run));
  }
  const ranked = [...worth].sort((a, b) => b[1] - a[1]);
  const regions: Region[] = [];
  for (const [region] of ranked) {
    if (regions.length === MAX_REGIONS) break;
    if (addsTo(regions, region) && canRender(region, snapshot)) regions.push(region);
  }
  return regions.sort((a, b) => a.range[0] - b.range[0] || b.range[1] - a.range[1]).map(listed);
}
