import { textOf } from '../../../syntax/source.js';
import { isRefusal } from '../../../engine/contract.js';
import type { Edit } from '../../../syntax/edit/edits.js';
import { describeHelper, type Helper } from '../../../engine/extraction/helper.js';
import { describeRegion, type Region } from '../../../engine/extraction/index.js';
import { helperEdits } from '../../../engine/extraction/place.js';
import { refuse } from '../../../engine/region/refusals.js';
import { MAX_PARAMETERS } from '../../../engine/region/region.js';
import { declaresReturnType } from '../../../engine/extraction/return-type.js';
import { withTypes } from '../../../engine/extraction/signature.js';
import { isAvailable, spellName } from '../../../engine/naming/index.js';
import { printStatement } from '../condition/render.js';
import { spell } from '../condition/style.js';
import { leavesOf, operatorsIn, type Term } from '../condition/terms.js';
import { mayLoseNarrowing } from '../narrowing.js';
import { WEAK_FROM, type Part } from '../parts.js';
import { fromRefusal, obstacle, type Obstacle } from '../refusals.js';
import type { Draft, Rewrite, Step } from '../step.js';
import { replaceTest, type Tangle } from '../tangle.js';
import { interfaceCost } from './extract.js';
import { costOfSize } from './name.js';

/** Stands for the condition in the helper until the indentation of its line is known. No source file holds it there. */
const PLACEHOLDER = '\0';

function isEvidentlyBoolean(term: Term): boolean {
  if (term.negated) return true;
  if (term.kind === 'group') return term.terms.every(isEvidentlyBoolean);
  return (
    term.kind === 'leaf' &&
    term.node.type === 'BinaryExpression' &&
    /^([=!]==?|[<>]=?|in|instanceof)$/.test(term.node.operator)
  );
}

function callOf({ name, receiver, parameters, typeArguments }: Helper): string {
  const generics = typeArguments.length > 0 ? `<${typeArguments.join(', ')}>` : '';
  return `${receiver === 'method' ? 'this.' : ''}${name}${generics}(${parameters.map(({ argument }) => argument).join(', ')})`;
}

function definitionOf(draft: Draft, helper: Helper, value: Term): Edit[] {
  const printer = { ...draft, replacements: helper.replacements };
  const edits = helperEdits({
    ...helper,
    replacements: [{ range: helper.region.textRange, text: PLACEHOLDER }],
  });
  const line = new RegExp(`([ \\t]*)return ${PLACEHOLDER};?`);
  return edits.map(({ range, text }) => ({
    range,
    text: text.replace(
      line,
      (_, indent: string) => indent + printStatement(printer, 'return', value, indent),
    ),
  }));
}

function writePredicate(draft: Draft, tangle: Tangle, part: Part, region: Region): Rewrite | Obstacle {
  const { source, context } = draft;
  const name = spellName(region, spell(draft.style, part.words));
  if (!isAvailable(region, name, context)) return obstacle('no-honest-name', tangle.test);
  const typed = withTypes(describeHelper(region, name), context.types, {
    returnType: false,
    typeArguments: false,
  });
  if (isRefusal(typed)) return fromRefusal(typed, tangle.test);
  const isDeclared =
    (typed.typing === 'jsdoc' || declaresReturnType(region)) && isEvidentlyBoolean(part.value);
  const helper = { ...typed, returnType: isDeclared ? 'boolean' : undefined };
  const hides = draft.isTypeChecked && mayLoseNarrowing(source, part.value, tangle.owner, 'function');
  return {
    edits: [
      ...definitionOf(draft, helper, part.value),
      replaceTest(draft, tangle, part.rest(callOf(helper))),
    ],
    names: [{ name, kind: 'function', weak: part.penalty >= WEAK_FROM }],
    mayBreakTypes: hides,
    hasNewSignature: true,
    surcharge: hides ? 1 : 0,
  };
}

function appraise(draft: Draft, tangle: Tangle, part: Part, step: Step): Step | Obstacle {
  const nodes = leavesOf(part.value).map(({ node }) => node);
  const region = describeRegion(draft.source, nodes);
  if (isRefusal(region)) return fromRefusal(region, tangle.test);
  const count =
    region.inputs.length + (region.home.kind !== 'method' && region.traits.this.length > 0 ? 1 : 0);
  if (count > MAX_PARAMETERS) return fromRefusal(refuse('too-many-inputs'), tangle.test);
  // A function whose call is no shorter than what it holds has hidden the condition, not explained it.
  const length = nodes.reduce((sum, node) => sum + textOf(draft.source, node).length, 0);
  const callLength = region.inputs.reduce(
    (sum, { name }) => sum + name.length + 2,
    spell(draft.style, part.words).length,
  );
  const cost = step.cost + 1.2 * interfaceCost(region) + (callLength > 0.7 * length ? 1 : 0);
  return { ...step, cost, write: () => writePredicate(draft, tangle, part, region) };
}

/** Moves a part of a condition into a function. It is called where the part stood, so it runs just when the part did. */
export function extractPredicate(draft: Draft, tangle: Tangle, part: Part): Step {
  const step: Step = {
    pattern: 'extract_predicate',
    cost: 2 + (operatorsIn(part.value) === 1 ? 0.4 : 0) + part.penalty + 0.5 * costOfSize(draft, part),
    relief: { test: tangle.test, operators: operatorsIn(part.rest('')) },
    write: () => appraise(draft, tangle, part, step),
  };
  return step;
}
