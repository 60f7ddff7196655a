import { contains, type Node } from '../../../syntax/ast.js';
import { scopesOf } from '../../../syntax/scopes.js';
import { textOf, type Source } from '../../../syntax/source.js';
import { enclosingFunction } from '../../../syntax/walk.js';
import { insertAt } from '../../../syntax/edit/edits.js';
import { indentAt, startsLine } from '../../../syntax/edit/trivia.js';
import { isFreeName } from '../../../engine/naming/fresh.js';
import { printStatement } from '../condition/render.js';
import { spell } from '../condition/style.js';
import { operatorsIn } from '../condition/terms.js';
import { canRunEarly, perchOf } from '../hoisting.js';
import { mayLoseNarrowing } from '../narrowing.js';
import { WEAK_FROM, type Part } from '../parts.js';
import { obstacle, type Obstacle } from '../refusals.js';
import type { Draft, Rewrite, Step } from '../step.js';
import { replaceTest, type Tangle } from '../tangle.js';
import { isPinned } from '../write.js';

/** A name should cover much; but one for more than the limit allows has explained the condition, not shortened it. */
export function costOfSize(draft: Draft, part: Part): number {
  const excess = operatorsIn(part.value) - draft.context.thresholds.complex_conditional.boolean_operators;
  if (excess <= 0) return -0.07 * excess;
  return part.penalty > 0 ? 0.4 + 0.1 * excess : 0;
}

/** Whether a variable can be declared at `statement` without meeting, hiding or being hidden by another. */
function isFreeAround(source: Source, statement: Node, name: string): boolean {
  const holder = enclosingFunction(statement);
  if (isFreeName(source, name) || !holder) return isFreeName(source, name);
  const isVisible = scopesOf(source).manager.scopes.some(
    ({ set, block }) => set.has(name) && contains(block.range, holder.range),
  );
  return !isVisible && !(name in globalThis) && !textOf(source, holder).includes(name);
}

/** Works a part of a condition out beforehand, in a constant that says what it means. */
export function nameWithConstant(draft: Draft, tangle: Tangle, part: Part): Step | Obstacle {
  const { source, style } = draft;
  const perch = perchOf(tangle.test);
  const isSafe =
    perch && ((perch.isImmediate && part.isFirst) || canRunEarly(source, part.value, perch.statement));
  if (!perch || !isSafe) return obstacle('evaluation-order', tangle.test);
  const { statement } = perch;
  const name = spell(draft.style, part.words);
  const isInCase = statement.parent?.type === 'SwitchCase' && style.modern;
  if (isInCase || !startsLine(source, statement.range[0])) return obstacle('unusual-layout', statement);
  if (isPinned(source, statement)) return obstacle('tool-comment', statement);
  if (!isFreeAround(source, statement, name)) return obstacle('no-honest-name', tangle.test);
  const rest = part.rest(name);
  const write = (): Rewrite => {
    const indent = indentAt(source, statement.range[0]);
    const declaration = printStatement(
      draft,
      `${style.modern ? 'const' : 'var'} ${name} =`,
      part.value,
      indent,
    );
    return {
      edits: [
        insertAt(statement.range[0], declaration + style.eol + indent),
        replaceTest(draft, tangle, rest),
      ],
      // A name that another function uses too is not new to the file.
      names: isFreeName(source, name) ? [{ name, kind: 'variable', weak: part.penalty >= WEAK_FROM }] : [],
      addedStatements: 1,
      mayBreakTypes: draft.isTypeChecked && mayLoseNarrowing(source, part.value, tangle.owner, 'constant'),
    };
  };
  const relief = { test: tangle.test, operators: operatorsIn(rest) };
  return {
    pattern: 'name_condition',
    cost: 1.2 + (operatorsIn(part.value) === 1 ? 0.3 : 0) + part.penalty + costOfSize(draft, part),
    relief,
    write,
  };
}
