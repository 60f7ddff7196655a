import { isLoop, type Node, type TSESTree } from '../../../syntax/ast.js';
import { statementsOf } from '../../../syntax/flow/jumps.js';
import { insertAt } from '../../../syntax/edit/edits.js';
import { indentAt, startsLine } from '../../../syntax/edit/trivia.js';
import type { TraitCounts } from '../../../engine/weights.js';
import { armsOf, bodyOf, ladderRange } from '../arms.js';
import { lexicalsOf } from '../clashes.js';
import { printHead } from '../condition/render.js';
import { isClumsy, join, negate, operatorsIn, type Term } from '../condition/terms.js';
import { exitOf, exitTraits, repeatable, type Exit } from '../exits.js';
import { pathsIn } from '../../../engine/naming/condition.js';
import { mayNarrowTooFar } from '../narrowing.js';
import { areOfOneList } from '../parts.js';
import type { FileContext, Rewrite } from '../step.js';
import { replaceTest, type Tangle } from '../tangle.js';
import { bodyLines, braced, isPinned, printIf, spacesGuards } from '../write.js';

/** A condition cut in two between neighbouring operands. */
interface Cut {
  readonly first: Term;
  readonly second: Term;
  readonly traits: TraitCounts;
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
      traits: {
        'split-condition': 1,
        'parted-list': areOfOneList(previous, term),
        'shared-subject': Math.min(shared, 4),
        'uneven-halves': imbalance,
      },
    };
  });
  return cuts.filter(({ first }) => operatorsIn(first) <= limit);
}

/** A new `if` above the old one, which takes the first operands. */
function guardAbove(file: FileContext, tangle: Tangle, cut: Cut, test: Term, exit: Exit): Rewrite {
  const { source, style } = file;
  const { owner } = tangle;
  const indent = indentAt(source, owner.range[0]);
  const gap = style.eol.repeat(spacesGuards(source, owner) ? 2 : 1) + indent;
  const guard = insertAt(owner.range[0], printIf(file, indent, test, [exit.text]) + gap);
  const isMixed = test.kind === 'group' && test.terms.some(({ kind }) => kind === 'group');
  const isConjunction = tangle.condition.kind === 'group' && tangle.condition.operator === '&&';
  return {
    pattern: 'split_condition',
    edits: [guard, replaceTest(file, tangle, cut.second)],
    shortens: { range: tangle.test.range, operators: operatorsIn(cut.second) },
    complexity: -1,
    traits: {
      ...cut.traits,
      ...exitTraits(exit, 1),
      'clumsy-negation': isClumsy(test) || isMixed,
      'half-guard': isConjunction,
    },
    guardClauses: 1,
    addedStatements: 1,
    mayBreakTypes: exit.mayBreakTypes,
  };
}

const SHORT_JUMP = 24;

function soleJump({ source, isTypeChecked }: FileContext, owner: Node, branch: Node): Exit | undefined {
  const [only, second] = statementsOf(branch) ?? [branch];
  const text = only && !second ? repeatable(source, only, Infinity) : undefined;
  if (text === undefined) return undefined;
  const mayBreakTypes = isTypeChecked && mayNarrowTooFar(source, branch, owner);
  return { text, repeats: text.length > SHORT_JUMP ? 'expression' : 'value', mayBreakTypes };
}

/** The last resort: two ifs, one inside the other. */
function nest(
  file: FileContext,
  tangle: Tangle,
  owner: TSESTree.IfStatement,
  { first, second, traits }: Cut,
): Rewrite {
  const { source, style } = file;
  const indent = indentAt(source, owner.range[0]);
  const deeper = indent + style.indent;
  const lines = armsOf(source, owner).flatMap(({ body }) => bodyLines(source, body, deeper + style.indent));
  const inner = printHead(file, 'if', second, deeper) + braced(file, deeper, lines);
  const text = printHead(file, 'if', first, indent) + braced(file, indent, [inner]);
  return {
    pattern: 'split_condition',
    edits: [{ range: ladderRange(source, owner), text }],
    shortens: { range: tangle.test.range, operators: operatorsIn(second) },
    unnests: { range: owner.range, levels: -1 },
    complexity: -2,
    traits: { ...traits, 'added-nesting': 1 },
    addedStatements: 0,
  };
}

function splitIf(
  file: FileContext,
  tangle: Tangle,
  owner: TSESTree.IfStatement,
  cuts: readonly Cut[],
): Rewrite[] {
  const { source } = file;
  const standsAlone =
    statementsOf(owner.parent) !== undefined &&
    startsLine(source, owner.range[0]) &&
    !isPinned(source, owner);
  if (tangle.condition.kind === 'group' && tangle.condition.operator === '||') {
    const jump = standsAlone ? soleJump(file, owner, owner.consequent) : undefined;
    return jump ? cuts.map((cut) => guardAbove(file, tangle, cut, cut.first, jump)) : [];
  }
  const failure = owner.alternate ? soleJump(file, owner, owner.alternate) : exitOf(file, owner);
  const guards =
    standsAlone && failure
      ? cuts.map((cut) => guardAbove(file, tangle, cut, negate(cut.first), failure))
      : [];
  return [...guards, ...(owner.alternate ? [] : cuts.map((cut) => nest(file, tangle, owner, cut)))];
}

/** `while (a && b) {` becomes `while (a) { if (!b) break;`. */
function splitLoop(
  file: FileContext,
  tangle: Tangle,
  body: TSESTree.BlockStatement,
  cuts: readonly Cut[],
): Rewrite[] {
  const { source, style } = file;
  const [start] = bodyOf(source, body).range;
  const declared = lexicalsOf(source, body).map(({ name }) => name);
  if (body.body.length === 0 || !startsLine(source, start)) return [];
  return cuts
    .filter(({ second }) => !pathsIn(second).some((path) => declared.includes(path)))
    .map(({ first, second, traits }) => {
      const indent = indentAt(source, start);
      const guard = printIf(file, indent, negate(second), [`break${style.semi}`]) + style.eol + indent;
      return {
        pattern: 'split_condition',
        edits: [replaceTest(file, tangle, first), insertAt(start, guard)],
        shortens: { range: tangle.test.range, operators: operatorsIn(first) },
        complexity: -2,
        traits: { ...traits, 'half-guard': 1, 'added-exit': 1, 'clumsy-negation': isClumsy(negate(second)) },
        guardClauses: 1,
        addedStatements: 1,
      };
    });
}

/** The ways to ask a long condition in two goes. They keep every operand where the compiler can see it. */
export function splitCondition(file: FileContext, tangle: Tangle): Rewrite[] {
  const { owner, condition } = tangle;
  const cuts = cutsOf(tangle, file.context.thresholds.complex_conditional.boolean_operators);
  if (owner.type === 'IfStatement') return splitIf(file, tangle, owner, cuts);
  const isConjunction = condition.kind === 'group' && condition.operator === '&&';
  if (
    !isConjunction ||
    !isLoop(owner) ||
    owner.type === 'DoWhileStatement' ||
    owner.body.type !== 'BlockStatement'
  )
    return [];
  return splitLoop(file, tangle, owner.body, cuts);
}
