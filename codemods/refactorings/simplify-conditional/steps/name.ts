import { contains, rangeOf, type Node, type Range } from '../../../syntax/ast.js';
import { scopesOf } from '../../../syntax/scopes.js';
import { textOf, type Source } from '../../../syntax/source.js';
import { enclosingFunction } from '../../../syntax/walk.js';
import { insertAt } from '../../../syntax/edit/edits.js';
import { indentAt, leadingComments, startsLine } from '../../../syntax/edit/trivia.js';
import { hasTwin } from '../../../engine/extraction/twins.js';
import { claimOfTerm } from '../../../engine/naming/condition-meaning.js';
import { isFreeName } from '../../../engine/naming/fresh.js';
import { refuse } from '../../../engine/region/refusals.js';
import { constantKeyword } from '../../../engine/top-level.js';
import type { TraitCounts } from '../../../engine/weights.js';
import { pinAgainstNaming } from '../../../syntax/pinned/index.js';
import { printStatement } from '../condition/render.js';
import { spell } from '../condition/style.js';
import { leavesOf, operatorsIn, type Term } from '../condition/terms.js';
import { canRunEarly, insertionPointOf } from '../hoisting.js';
import { mayLoseNarrowing } from '../narrowing.js';
import type { Part } from '../parts.js';
import { blocked } from '../refusals.js';
import type { Blocked } from '../../../engine/candidate.js';
import type { FileContext, Rewrite } from '../step.js';
import { replaceTest, type Tangle } from '../tangle.js';
import { isPinned } from '../write.js';

/** A name for one of two like questions suggests a difference where there is none. */
function isAskedAgain(source: Source, { value }: Part): boolean {
  const nodes = leavesOf(value).map(({ node }) => node);
  const holder = nodes[0] && enclosingFunction(nodes[0]);
  const bare = (node: { readonly range: Range }): string => textOf(source, node).replace(/[\s()]/g, '');
  return holder !== undefined && bare(holder).split(bare({ range: rangeOf(nodes) })).length > 2;
}

function startsWithNullCheck(term: Term): boolean {
  const [first] = term.kind === 'group' && term.operator === '&&' ? term.terms : [];
  return first !== undefined && claimOfTerm(first)?.kind === 'exists';
}

/** `a && a.b && a.b.c` asks one thing. */
function onlyWalksPath(source: Source, { value }: Part): boolean {
  const paths = leavesOf(value).map(({ node }) => textOf(source, node));
  return paths.slice(1).every((path, index) => path.startsWith(`${paths[index]}.`));
}

/** A list of alternatives asks one thing, however long it is. */
function asksSeveralThings({ value }: Part): boolean {
  return value.kind === 'group' && value.operator === '&&';
}

/** A name should cover much; but one for more than the limit allows has explained the condition, not shortened it. */
export function traitsOfPart({ source, context }: FileContext, { owner }: Tangle, part: Part): TraitCounts {
  const operators = operatorsIn(part.value);
  const excess = operators - context.thresholds.complex_conditional.boolean_operators;
  return {
    'twin-left': isAskedAgain(source, part) || hasTwin(source, owner),
    'short-part': operators === 1,
    'lone-question': (operators === 1 && startsWithNullCheck(part.value)) || onlyWalksPath(source, part),
    'long-part': part.isPurpose ? Math.max(0, excess) : 0,
    'remaining-operator': operatorsIn(part.rest('')),
  };
}

/** Why a part of a condition must stay where a tool reads it. */
export function pinOfPart({ source }: FileContext, { value }: Part): Blocked | undefined {
  const range = rangeOf(leavesOf(value).map(({ node }) => node));
  const reason = leavesOf(value)
    .map((leaf) => pinAgainstNaming(source, leaf.range))
    .find(Boolean);
  return reason && { kind: 'blocked', range, refusal: refuse(reason) };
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
export function nameWithConstant(file: FileContext, tangle: Tangle, part: Part): Rewrite | Blocked {
  const { source, style } = file;
  const point = insertionPointOf(tangle.test);
  const isSafe =
    point && ((point.isImmediate && part.isFirst) || canRunEarly(source, part.value, point.statement));
  const name = spell(file.style, part.words);
  if (!point || !isSafe) {
    const { refusal, ...rest } = blocked('evaluation-order', tangle.test);
    return {
      ...rest,
      refusal: { ...refusal, steps: [...refusal.steps, `One part could be called \`${name}\`.`] },
    };
  }
  const { statement } = point;
  const isInCase = statement.parent?.type === 'SwitchCase' && style.modern;
  if (isInCase || !startsLine(source, statement.range[0])) return blocked('unusual-layout', statement);
  if (isPinned(source, statement)) return blocked('tool-comment', statement);
  if (!isFreeAround(source, statement, name)) return blocked('no-honest-name', tangle.test);
  const keyword = constantKeyword(source, statement.parent);
  const rest = part.rest(name);
  const indent = indentAt(source, statement.range[0]);
  const declaration = printStatement(file, `${keyword} ${name} =`, part.value, indent);
  const isDeclaration = statement.type.endsWith('Declaration');
  const docComment = leadingComments(source, statement.range[0]).find(
    ({ value }) => isDeclaration && value.startsWith('*'),
  );
  const traits = traitsOfPart(file, tangle, part);
  return (
    pinOfPart(file, part) ?? {
      pattern: 'name_condition',
      edits: [
        insertAt(docComment?.range[0] ?? statement.range[0], declaration + style.eol + indent),
        replaceTest(file, tangle, rest),
      ],
      shortens: { range: tangle.test.range, operators: operatorsIn(rest) },
      traits: {
        ...traits,
        'named-condition': 1,
        'condition-only-moved':
          operatorsIn(rest) === 0 && (Boolean(traits['long-part']) || asksSeveralThings(part)),
      },
      slots: [{ kind: 'variable', suggested: name, confidence: part.confidence, range: tangle.test.range }],
      addedStatements: 1,
      mayBreakTypes: file.isTypeChecked && mayLoseNarrowing(source, part.value, tangle.owner, keyword),
    }
  );
}
