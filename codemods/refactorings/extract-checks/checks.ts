import { isTruthy } from '../../engine/region/values.js';
import { traitsOf } from '../../engine/region/traits.js';
import { contains, isLoop, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn } from '../../syntax/edit/trivia.js';
import { isJump, statementsOf } from '../../syntax/flow/jumps.js';
import type { ModuleGraph } from '../../syntax/modules/graph.js';
import { scopesOf } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { ancestorsOf, enclosingFunction, walk } from '../../syntax/walk.js';
import { isEarlyValue } from './early-values.js';

/** An `if` that answers and leaves. */
export interface Check {
  readonly statement: TSESTree.IfStatement;
  /** The literals in its answer, in order. */
  readonly literals: readonly Node[];
  /** The answer without them. */
  readonly outline: string;
}

/** Checks that give the same answer in other words, with any declarations between them. */
export interface Run {
  readonly nodes: readonly Node[];
  readonly checks: readonly [Check, ...Check[]];
  /** The places among the literals where the answers differ. */
  readonly varying: readonly number[];
}

const FEWEST_CHECKS = 3;
const MOST_VARYING = 3;
const VERBATIM = new Set(['Literal', 'TemplateElement', 'JSXText']);

function isWording(node: Node): boolean {
  const { parent } = node;
  if (parent && 'key' in parent && parent.key === node) return false;
  if (
    parent?.type === 'TaggedTemplateExpression' ||
    parent?.type === 'TSLiteralType' ||
    parent?.type === 'JSXAttribute'
  )
    return false;
  return (
    node.type === 'TemplateLiteral' ||
    (node.type === 'Literal' && ['string', 'number'].includes(typeof node.value))
  );
}

/** The stretches of a node's text around some of its parts. */
export function around({ range }: Node, parts: readonly Node[]): Range[] {
  const starts = [range[0], ...parts.map((part) => part.range[1])];
  return starts.map((start, index) => [start, parts[index]?.range[0] ?? range[1]]);
}

function checkOf(source: Source, statement: Node): Check | undefined {
  if (statement.type !== 'IfStatement' || statement.alternate) return undefined;
  const answer = statement.consequent;
  const steps = statementsOf(answer) ?? [answer];
  const last = steps.at(-1);
  const isStraight = steps.slice(0, -1).every(({ type }) => type === 'ExpressionStatement');
  if (!last || !isJump(last) || !isStraight || commentsIn(source, answer.range).length > 0) return undefined;
  const literals: Node[] = [];
  // Spaces count in these.
  const verbatim: string[] = [];
  walk(answer, (node) => {
    if (isWording(node)) return !literals.push(node);
    if (VERBATIM.has(node.type)) verbatim.push(textOf(source, node));
    return true;
  });
  const outline = around(answer, literals).map((range) =>
    textOf(source, { range }).replace(/,(?=\s*[)}\]])|\s+/g, ''),
  );
  // Without braces it is the same answer.
  const bare = answer.type === 'BlockStatement' ? outline.join('§').slice(1, -1) : outline.join('§');
  return { statement, literals, outline: JSON.stringify([bare, verbatim]) };
}

/** In ES5 the value is kept in a `var`, which the next turn of a loop assigns before a callback may read it. */
function isReadTooLate(source: Source, value: Node, answer: Node): boolean {
  const isInCallback = enclosingFunction(value) !== enclosingFunction(answer);
  return isInCallback && !styleOf(source).modern && [...ancestorsOf(answer)].some(isLoop);
}

export function valuesOf({ literals }: Check, { varying }: Pick<Run, 'varying'>): Node[] {
  return literals.filter((_, index) => varying.includes(index));
}

function runOf(
  source: Source,
  nodes: readonly Node[],
  checks: readonly Check[],
  graph: ModuleGraph,
): Run | undefined {
  const [first, ...rest] = checks;
  if (!first || checks.length < FEWEST_CHECKS) return undefined;
  const textAt = ({ literals }: Check, index: number): string =>
    textOf(source, literals[index] ?? first.statement);
  const varying = first.literals.flatMap((literal, index) =>
    rest.some((check) => textAt(check, index) !== textAt(first, index)) ||
    (literal.type === 'TemplateLiteral' && literal.expressions.length > 0)
      ? [index]
      : [],
  );
  const isMovable = checks.every((check) => {
    const values = valuesOf(check, { varying });
    const answer = check.statement.consequent;
    const { awaits, yields } = traitsOf([answer]);
    const isTold = values.length > 1 || values.every(isTruthy);
    return (
      isTold &&
      awaits.length + yields.length === 0 &&
      values.every(
        (value) => isEarlyValue(source, value, answer, graph) && !isReadTooLate(source, value, answer),
      )
    );
  });
  return isMovable && varying.length > 0 && varying.length <= MOST_VARYING
    ? { nodes, checks: [first, ...rest], varying }
    : undefined;
}

/** A declaration that only the checks use can go with them. */
function servesOnly(source: Source, statement: Node, range: Range, checks: readonly Check[]): boolean {
  const isInTest = ({ range: use }: Node): boolean =>
    contains(range, use) &&
    checks.every(
      (check) =>
        !contains(check.statement.consequent.range, use) ||
        check.literals.some((literal) => contains(literal.range, use)),
    );
  return scopesOf(source)
    .manager.getDeclaredVariables(statement)
    .every(({ references }) => references.every(({ identifier }) => isInTest(identifier)));
}

function runFrom(source: Source, statements: readonly Node[], graph: ModuleGraph): Run | undefined {
  const checks: Check[] = [];
  for (const statement of statements) {
    const check = checkOf(source, statement);
    if (check && check.outline === (checks[0] ?? check).outline) checks.push(check);
    else if (statement.type !== 'VariableDeclaration' || checks.length === 0) break;
  }
  for (; checks.length >= FEWEST_CHECKS; checks.pop()) {
    const range: Range = [statements[0]?.range[0] ?? 0, checks.at(-1)?.statement.range[1] ?? 0];
    const nodes = statements.filter((statement) => contains(range, statement.range));
    const isClosed = nodes.every(
      (node) => node.type === 'IfStatement' || servesOnly(source, node, range, checks),
    );
    if (isClosed) return runOf(source, nodes, checks, graph);
  }
  return undefined;
}

/** The longest runs of alike checks under `root`. */
export function runsIn(source: Source, root: Node, graph: ModuleGraph): Run[] {
  const runs: Run[] = [];
  walk(root, (node) => {
    const statements = node.type === 'BlockStatement' ? node.body : [];
    for (let index = 0; index < statements.length; index++) {
      const run = runFrom(source, statements.slice(index), graph);
      if (!run) continue;
      runs.push(run);
      index += run.nodes.length - 1;
    }
  });
  return runs;
}
