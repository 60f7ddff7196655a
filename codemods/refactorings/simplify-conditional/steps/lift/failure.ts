import { wordsOf } from '../../../../engine/naming/words.js';
import { setOf } from '../../../../engine/naming/vocabulary.js';
import { nestingDepth } from '../../../../smells/metrics/index.js';
import type { Node, TSESTree } from '../../../../syntax/ast.js';
import { statementsOf } from '../../../../syntax/flow/jumps.js';
import { codeLines } from '../../../../syntax/lines.js';
import { textOf, type Source } from '../../../../syntax/source.js';
import { isGuardClause, type Arm, type Body } from '../../arms.js';
import { isLong, MOST_GUARD_LINES, type Lift } from './plan.js';

// Whether the other branches of a ladder only say that the work cannot be done. They are guards in all but place.

const FAILURES = setOf(`
  alert danger denied err error fail failed failure fatal forbidden invalid missing reject unauthorized unsupported warn warning
`);
const FAILED_ANSWER = /\b(status|writeHead|sendStatus)\(\s*[45]\d\d\b|\b(success|ok)\W+false\b/;
/** `setError(null)` and `showAlert('success')` tell of none. */
const NO_FAILURE = /(err|error)\w*\s*[(:=]\s*(null|undefined|false|''|"")|\bsuccess\b(?!\W+false)/i;
const MOST_REPORT_LINES = 8;
const MOST_ASIDE_LINES = 2;

function reportsFailure(source: Source, { statements, range }: Pick<Body, 'statements' | 'range'>): boolean {
  if (nestingDepth(statements) > 0 || codeLines(source, range) > MOST_REPORT_LINES) return false;
  const code = statements.map((statement) => textOf(source, statement)).join('\n');
  if (statements.at(-1)?.type === 'ThrowStatement' || FAILED_ANSWER.test(code)) return true;
  return wordsOf(code).some((word) => FAILURES.has(word)) && !NO_FAILURE.test(code);
}

function isAside(source: Source, { statements, range }: Body): boolean {
  return (
    statements.length > 0 && nestingDepth(statements) === 0 && codeLines(source, range) <= MOST_ASIDE_LINES
  );
}

/** Whether `arm` is the main path, beside far shorter branches that each report a failure, or a long `else` after a line or two. */
export function isMainPath(source: Source, arm: Arm, others: readonly Body[]): boolean {
  const lines = codeLines(source, arm.body.range);
  const isLongElse = !arm.head && others.length === 1 && isLong(source, arm);
  const isWayOut = (body: Body): boolean =>
    (2 * codeLines(source, body.range) <= lines && reportsFailure(source, body)) ||
    (isLongElse && isAside(source, body));
  return lines > MOST_GUARD_LINES && others.length > 0 && others.every(isWayOut);
}

function firstCallee(source: Source, branch: Node): string | undefined {
  const [first] = statementsOf(branch) ?? [branch];
  return first?.type === 'ExpressionStatement' ? /^[^(]+\(/.exec(textOf(source, first))?.[0] : undefined;
}

/** Whether a shorter `else` reports a failure by the same call as a guard clause above it, and so is one more of a row. */
export function failsLikeGuard(source: Source, ladder: TSESTree.IfStatement): boolean {
  const { consequent, alternate } = ladder;
  const callee = alternate && firstCallee(source, alternate);
  if (!callee || codeLines(source, consequent.range) <= codeLines(source, alternate.range)) return false;
  const siblings = statementsOf(ladder.parent) ?? [];
  const isAlike = (node: Node): boolean =>
    isGuardClause(node) && firstCallee(source, node.consequent) === callee;
  const statements = statementsOf(alternate) ?? [alternate];
  return (
    reportsFailure(source, { statements, range: alternate.range }) &&
    siblings.slice(0, siblings.indexOf(ladder)).some(isAlike)
  );
}

export function guardsFailures(source: Source, lift: Lift): boolean {
  const { ladder, arm, earlier, otherwise } = lift;
  const others = [...earlier.map(({ body }) => body), ...(otherwise ? [otherwise] : [])];
  return isMainPath(source, arm, others) || (arm.head === ladder && failsLikeGuard(source, ladder));
}
