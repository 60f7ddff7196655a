import { isFunction, type Node } from '../../../syntax/ast.js';
import { statementsOf } from '../../../syntax/flow/jumps.js';
import { textOf } from '../../../syntax/source.js';
import { isRefusal, type Refusal } from '../../../engine/contract.js';
import type { Edit } from '../../../syntax/edit/edits.js';
import { describeHelper, type Helper } from '../../../engine/extraction/helper.js';
import { describeRegion } from '../../../engine/extraction/index.js';
import { helperEdits } from '../../../engine/extraction/place.js';
import { inlineCall } from '../../../engine/extraction/render-call.js';
import { refuse } from '../../../engine/region/refusals.js';
import { MAX_PARAMETERS } from '../../../engine/region/region.js';
import { declaresReturnType } from '../../../engine/extraction/return-type.js';
import { withTypes } from '../../../engine/extraction/signature.js';
import { TypeSource } from '../../../engine/extraction/type-source.js';
import { isAvailable, spellName } from '../../../engine/naming/index.js';
import { printStatement } from '../condition/render.js';
import { spell } from '../condition/style.js';
import { leavesOf, operatorsIn, type Term } from '../condition/terms.js';
import { mayLoseNarrowing, needsNarrowing } from '../narrowing.js';
import type { Part } from '../parts.js';
import { blocked } from '../refusals.js';
import type { Blocked, Candidate, Rendering } from '../../../engine/candidate.js';
import type { FileContext } from '../step.js';
import { replaceTest, type Tangle } from '../tangle.js';
import { pinOfPart, traitsOfPart } from './name.js';
import { isComparison } from '../../../syntax/flow/truthiness.js';

/** Stands for the condition in the helper until the indentation of its line is known. No source file holds it there. */
const PLACEHOLDER = '\0';

function isEvidentlyBoolean(term: Term): boolean {
  if (term.negated) return true;
  if (term.kind === 'group') return term.terms.every(isEvidentlyBoolean);
  return term.kind === 'leaf' && isComparison(term.node);
}

function definitionOf(file: FileContext, helper: Helper, value: Term): Edit[] {
  const printer = { ...file, replacements: helper.replacements };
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

function render(file: FileContext, tangle: Tangle, part: Part, plain: Helper): Rendering | Refusal {
  const { source, context } = file;
  const types = file.isTypeChecked && new TypeSource(source, context.types);
  if (types && needsNarrowing(source, part.value, tangle.owner, types))
    return blocked('narrowing-lost', tangle.test).refusal;
  const typed = withTypes(plain, context.types, { returnType: false, typeArguments: false });
  if (isRefusal(typed)) return typed;
  const isDeclared =
    (typed.typing === 'jsdoc' ||
      declaresReturnType(plain.region) ||
      context.conventions?.(source.path).explicitReturnTypes) &&
    isEvidentlyBoolean(part.value);
  const helper = { ...typed, returnType: isDeclared ? 'boolean' : undefined };
  const edits = [
    ...definitionOf(file, helper, part.value),
    replaceTest(file, tangle, part.rest(inlineCall(helper))),
  ];
  return { kind: 'rendering', edits };
}

/** The function's own name says then what the condition is for. */
function isAllOfFunction({ parent }: Node): boolean {
  const statements = parent?.parent && isFunction(parent.parent) ? (statementsOf(parent) ?? []) : [];
  return (
    statements.filter(({ type }) => type !== 'VariableDeclaration' && type !== 'ReturnStatement').length === 1
  );
}

/** A function whose call is nearly as long as what it holds has hidden the condition, not explained it. */
const LONGEST_CALL = 0.7;

/** Moves a part of a condition into a function. It is called where the part stood, so it runs just when the part did. */
export function extractPredicate(file: FileContext, tangle: Tangle, part: Part): Candidate | Blocked {
  const { source, context } = file;
  const { range } = tangle.test;
  const nodes = leavesOf(part.value).map(({ node }) => node);
  const region = describeRegion(source, nodes);
  if (isRefusal(region)) return { kind: 'blocked', range, refusal: region };
  const inputs =
    region.inputs.length + Number(region.home.kind !== 'method' && region.traits.this.length > 0);
  if (inputs > MAX_PARAMETERS) return { kind: 'blocked', range, refusal: refuse('too-many-inputs') };
  const name = spellName(region, spell(file.style, part.words));
  if (!isAvailable(region, name, context)) return blocked('no-honest-name', tangle.test);
  const hides = file.isTypeChecked && mayLoseNarrowing(source, part.value, tangle.owner, 'function');
  if (hides && !context.types) return blocked('narrowing-lost', tangle.test);
  const length = nodes.reduce((sum, node) => sum + textOf(source, node).length, 0);
  const callLength = region.inputs.reduce((sum, input) => sum + input.name.length + 2, name.length);
  const traits = {
    ...traitsOfPart(file, tangle, part),
    'named-condition': 1,
    trivial: callLength > LONGEST_CALL * length || operatorsIn(part.value) === 1,
    'many-inputs': inputs >= MAX_PARAMETERS - 1,
    'hollow-holder': operatorsIn(part.rest('')) === 0 && isAllOfFunction(tangle.owner),
    'inner-helper': region.home.kind === 'closure',
    'hidden-input': inputs === 0 && region.home.kind !== 'method',
    'doubtful-types': hides ? 2 : 0,
  };
  const shortens = { range, operators: operatorsIn(part.rest('')) };
  return (
    pinOfPart(file, part) ?? {
      kind: 'candidate',
      pattern: 'extract_predicate',
      ranges: [range],
      risk: 'low',
      features: {
        lines: 0,
        complexity: 0,
        shortens,
        parts: [{ lines: 3, complexity: 0, inputs, outputs: 1 }],
        traits,
      },
      slots: [{ kind: 'function', suggested: name, confidence: part.confidence, range }],
      render: ([chosen = name]) =>
        render(file, tangle, part, describeHelper(region, chosen, context.conventions?.(source.path))),
    }
  );
}
