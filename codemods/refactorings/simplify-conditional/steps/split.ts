import { isLoop, type Node, type TSESTree } from '../../../syntax/ast.js';
import { statementsOf } from '../../../syntax/flow/jumps.js';
import { insertAt } from '../../../syntax/edit/edits.js';
import { indentAt, startsLine, withoutGuardSemicolon } from '../../../syntax/edit/trivia.js';
import { armsOf, bodyOf } from '../arms.js';
import { lexicalsOf } from '../clashes.js';
import { printHead } from '../condition/render.js';
import { isClumsy, join, negate, operatorsIn, type Term } from '../condition/terms.js';
import { exitOf, repeatable, type Exit } from '../exits.js';
import { pathsIn } from '../../../engine/naming/condition.js';
import { areOfOneList } from '../parts.js';
import type { Draft, Rewrite, Step } from '../step.js';
import { replaceTest, type Tangle } from '../tangle.js';
import { bodyLines, braced, isPinned, printIf, spacesGuards } from '../write.js';

/** A condition cut in two between neighbouring operands. */
interface Cut {
  readonly first: Term;
  readonly second: Term;
  /** For cutting between two questions about one thing. */
  readonly penalty: number;
}

function cutsOf({ condition }: Tangle, limit: number): Cut[] {
  if (condition.kind !== 'group' || condition.negated) return [];
  const { operator, terms } = condition;
  const cuts = terms.slice(1).map((term, index) => {
    const [first, second] = [
      join(operator, terms.slice(0, index + 1)),
      join(operator, terms.slice(index + 1)),
    ];
    const previous = terms[index];
    const shared = previous ? pathsIn(term).filter((path) => pathsIn(previous).includes(path)).length : 0;
    const imbalance = Math.abs(operatorsIn(first) - operatorsIn(second));
    return {
      first,
      second,
      penalty: (areOfOneList(previous, term) ? 1.5 : 0.15 * Math.min(shared, 4)) + 0.08 * imbalance,
    };
  });
  return cuts.filter(({ first }) => operatorsIn(first) <= limit);
}

/** A new `if` above the old one, which takes the first operands. */
function guardAbove(draft: Draft, tangle: Tangle, cut: Cut, test: Term, exit: Exit): Step {
  const { source, style } = draft;
  const { owner } = tangle;
  const write = (): Rewrite => {
    const indent = indentAt(source, owner.range[0]);
    const gap = style.eol.repeat(spacesGuards(source, owner) ? 2 : 1) + indent;
    const guard = insertAt(owner.range[0], printIf(draft, indent, test, [exit.text]) + gap);
    return { edits: [guard, replaceTest(draft, tangle, cut.second)], guards: 1, addedStatements: 1 };
  };
  const isMixed = test.kind === 'group' && test.terms.some(({ kind }) => kind === 'group');
  const cost = 1.4 + exit.cost + cut.penalty + (isClumsy(test) || isMixed ? 0.6 : 0);
  return {
    pattern: 'split_condition',
    cost,
    relief: { test: tangle.test, operators: operatorsIn(cut.second) },
    write,
  };
}

function soleJump({ source }: Draft, branch: Node): Exit | undefined {
  const [only, second] = statementsOf(branch) ?? [branch];
  const text = only && !second ? repeatable(source, only, Infinity) : undefined;
  return text === undefined ? undefined : { text, cost: Math.max(0.3, text.length / 30) };
}

/** The last resort: two ifs, one inside the other. */
function nest(
  draft: Draft,
  tangle: Tangle,
  owner: TSESTree.IfStatement,
  { first, second, penalty }: Cut,
): Step {
  const { source, style } = draft;
  const write = (): Rewrite => {
    const indent = indentAt(source, owner.range[0]);
    const deeper = indent + style.indent;
    const lines = armsOf(source, owner).flatMap(({ body }) => bodyLines(source, body, deeper + style.indent));
    const inner = printHead(draft, 'if', second, deeper) + braced(draft, deeper, lines);
    const text = printHead(draft, 'if', first, indent) + braced(draft, indent, [inner]);
    return { edits: [{ range: withoutGuardSemicolon(source, owner.range), text }], addedStatements: 0 };
  };
  return {
    pattern: 'split_condition',
    cost: 5 + penalty,
    relief: { test: tangle.test, operators: operatorsIn(second) },
    write,
  };
}

function splitIf(draft: Draft, tangle: Tangle, owner: TSESTree.IfStatement, cuts: readonly Cut[]): Step[] {
  const { source } = draft;
  const standsAlone =
    statementsOf(owner.parent) !== undefined &&
    startsLine(source, owner.range[0]) &&
    !isPinned(source, owner);
  if (tangle.condition.kind === 'group' && tangle.condition.operator === '||') {
    const jump = standsAlone ? soleJump(draft, owner.consequent) : undefined;
    return jump ? cuts.map((cut) => guardAbove(draft, tangle, cut, cut.first, jump)) : [];
  }
  const failure = owner.alternate ? soleJump(draft, owner.alternate) : exitOf(draft, owner);
  const guards =
    standsAlone && failure
      ? cuts.map((cut) => guardAbove(draft, tangle, cut, negate(cut.first), failure))
      : [];
  return [...guards, ...(owner.alternate ? [] : cuts.map((cut) => nest(draft, tangle, owner, cut)))];
}

/** `while (a && b) {` becomes `while (a) { if (!b) break;`. */
function splitLoop(
  draft: Draft,
  tangle: Tangle,
  body: TSESTree.BlockStatement,
  cuts: readonly Cut[],
): Step[] {
  const { source, style } = draft;
  const [start] = bodyOf(source, body).range;
  const declared = lexicalsOf(source, body).map(({ name }) => name);
  if (body.body.length === 0 || !startsLine(source, start)) return [];
  return cuts
    .filter(({ second }) => !pathsIn(second).some((path) => declared.includes(path)))
    .map(({ first, second, penalty }) => {
      const write = (): Rewrite => {
        const indent = indentAt(source, start);
        const guard = printIf(draft, indent, negate(second), [`break${style.semi}`]) + style.eol + indent;
        return {
          edits: [replaceTest(draft, tangle, first), insertAt(start, guard)],
          guards: 1,
          addedStatements: 1,
        };
      };
      const cost = 2.4 + penalty + (isClumsy(negate(second)) ? 0.6 : 0);
      return {
        pattern: 'split_condition',
        cost,
        relief: { test: tangle.test, operators: operatorsIn(second) },
        write,
      };
    });
}

/** The ways to ask a long condition in two goes. They keep every operand where the compiler can see it. */
export function splitCondition(draft: Draft, tangle: Tangle): Step[] {
  const { owner, condition } = tangle;
  const cuts = cutsOf(tangle, draft.context.thresholds.complex_conditional.boolean_operators);
  if (owner.type === 'IfStatement') return splitIf(draft, tangle, owner, cuts);
  const isConjunction = condition.kind === 'group' && condition.operator === '&&';
  if (
    !isConjunction ||
    !isLoop(owner) ||
    owner.type === 'DoWhileStatement' ||
    owner.body.type !== 'BlockStatement'
  )
    return [];
  return splitLoop(draft, tangle, owner.body, cuts);
}
